"""The parts that a document is made of."""

from typing import Literal, NamedTuple

Kind = Literal[
    "heading",
    "paragraph",
    "list_item",
    "table_row",
    "form_field",
    "code",
    "caption",
    "note",
    "reference",
    "turn",
]


class Place(NamedTuple):
    """Where a person can find something in the original. All count from 1.

    Attributes:
        line: The line of the file, for plain text and Markdown.
        row: The row of its table.
    """

    page: int | None = None
    line: int | None = None
    row: int | None = None

    def after(self, text: str) -> "Place":
        """The place that a text reaches which starts here."""
        return Place(
            self.page and self.page + text.count("\f"),
            self.line and self.line + text.count("\n"),
            self.row,
        )


class Block(NamedTuple):
    """One part of a document: `document.text[start:end]`, without its list mark or speaker.

    Attributes:
        headings: The headings that it stands under, outermost first.
        level: A heading's rank, or the depth of the list that the block is in. 0 outside lists.
        marker: A list item's bullet or number, such as "-" or "2.".
        is_header: Whether a table's row names its columns.
        unbroken: Stretches, such as inline code, in which a full stop ends no sentence.
        cut_at_start, cut_at_end: Whether a running head interrupts the sentence there.
    """

    kind: Kind
    start: int
    end: int
    place: Place = Place()
    headings: tuple[str, ...] = ()
    speaker: str | None = None
    level: int = 0
    marker: str | None = None
    is_header: bool = False
    unbroken: tuple[tuple[int, int], ...] = ()
    cut_at_start: bool = False
    cut_at_end: bool = False

    def starting_at(self, start: int, text: str) -> "Block":
        """The block without its opening, given the document's text."""
        return self._replace(start=start, place=self.place.after(text[self.start : start]))
