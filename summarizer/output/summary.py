"""A summary, and its sentences with their sources."""

from dataclasses import dataclass, field
from typing import Any

from summarizer.documents.document import Document


@dataclass(frozen=True)
class Sentence:
    """One stretch of a source, `document.text[start:end]`, with its spacing tidied.

    Attributes:
        score: The model's view of the sentence. It compares only within one call.
        document_id: The document's id or, if it has none, a name made from its place.
        page: The page on which the sentence starts, from 1, if the document has pages.
        speaker: Who said it, in a transcript.
        query_words: With `explain=True`, the words of the query that the sentence holds.
        similar: With `explain=True`, sentences of other documents that share its words. They
            are similar, and may well disagree.
    """

    text: str
    document: Document = field(repr=False)
    start: int
    end: int
    score: float
    document_id: str
    page: int | None = None
    speaker: str | None = None
    query_words: tuple[str, ...] | None = None
    similar: tuple["Sentence", ...] | None = None

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The sentence as plain data. Keys that do not apply are left out."""
        document = self.document
        optional = {
            "title": document.title,
            "date": None if document.date is None else str(document.date),
            "page": self.page,
            "speaker": self.speaker,
            "query_words": None if self.query_words is None else list(self.query_words),
            "similar": None if self.similar is None else [s.to_dict() for s in self.similar],
        }
        return {
            "text": self.text,
            "document": self.document_id,
            "start": self.start,
            "end": self.end,
            "score": self.score,
        } | {key: value for key, value in optional.items() if value is not None}


@dataclass(frozen=True)
class Summary:
    """The chosen sentences, in reading order.

    Attributes:
        answers_query: False when there is a query and the documents seem to have nothing on it.
            The sentences are then only the nearest that could be found.
        notices: What a reader should be told, such as why the summary is empty.
    """

    sentences: tuple[Sentence, ...]
    query: str | None = None
    answers_query: bool = True
    notices: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The sentences, joined by spaces."""
        return " ".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data, ready for `json.dumps`."""
        return {
            "text": self.text,
            "query": self.query,
            "answers_query": self.answers_query,
            "notices": list(self.notices),
            "sentences": [sentence.to_dict() for sentence in self.sentences],
        }

    def to_markdown(self) -> str:
        """The summary with a footnote for each source."""
        from summarizer.output.markdown import to_markdown

        return to_markdown([self])

    def to_html(self) -> str:
        """A self-contained page that sets the summary beside its sources."""
        from summarizer.output.html import to_page

        return to_page([self])

    def _repr_html_(self) -> str:
        from summarizer.output.html import to_fragment

        return to_fragment(self)
