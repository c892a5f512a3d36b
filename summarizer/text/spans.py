"""A candidate for a summary, and where it stands."""

from typing import NamedTuple

from summarizer.documents.blocks import Block, Kind, Place


class Span(NamedTuple):
    """A sentence, row, field or listing. `text` is `document.text[start:end]`, tidied.

    Attributes:
        paragraph: Its paragraph's number. A list shares that of the sentence before it.
        lead: The `start` of the span without which it misleads, such as its table's header.
    """

    text: str
    start: int
    end: int
    block: Block
    place: Place
    paragraph: int = 0
    lead: int | None = None

    @property
    def kind(self) -> Kind:
        """The kind of its block."""
        return self.block.kind

    @property
    def headings(self) -> tuple[str, ...]:
        """The headings that it stands under, outermost first."""
        return self.block.headings

    @property
    def speaker(self) -> str | None:
        """Who said it, in a transcript."""
        return self.block.speaker

    @property
    def page(self) -> int | None:
        """The page on which it starts, if the document has pages."""
        return self.place.page
