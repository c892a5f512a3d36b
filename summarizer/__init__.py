"""Query-focused summaries made of the documents' own sentences."""

from summarizer.documents import Document
from summarizer.errors import SummarizerError, SummarizerWarning
from summarizer.examples import Example
from summarizer.summary import Sentence, Summary
from summarizer.version import __version__

__all__ = [
    "Document",
    "Example",
    "Sentence",
    "SummarizerError",
    "SummarizerWarning",
    "Summary",
    "__version__",
]
