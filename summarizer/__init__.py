"""Query-focused summaries made of the documents' own sentences."""

from summarizer.api.estimator import Summarizer
from summarizer.api.jobs import Failure
from summarizer.core.errors import SummarizerError, SummarizerWarning
from summarizer.core.version import __version__
from summarizer.datasets.examples import Example
from summarizer.datasets.reading import read_examples
from summarizer.documents.document import Document
from summarizer.output.summary import Sentence, Summary
from summarizer.readers.files import read_documents
from summarizer.text.sentences import split_sentences

__all__ = [
    "Document",
    "Example",
    "Failure",
    "Sentence",
    "Summarizer",
    "SummarizerError",
    "SummarizerWarning",
    "Summary",
    "__version__",
    "read_documents",
    "read_examples",
    "split_sentences",
]
