"""Query-focused summaries made of the documents' own sentences."""

from summarizer.documents import Document
from summarizer.errors import SummarizerError, SummarizerWarning
from summarizer.examples import Example
from summarizer.jobs import Failure
from summarizer.model import Summarizer
from summarizer.readers.examples import read_examples
from summarizer.readers.files import read_documents
from summarizer.summary import Sentence, Summary
from summarizer.text.sentences import split_sentences
from summarizer.version import __version__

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
