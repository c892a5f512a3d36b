"""Tells a Word table of data from a form, and from a frame that only lays a page out."""

import re

from summarizer.core.typography import ends_sentence, is_figure
from summarizer.documents.builder import DocumentBuilder
from summarizer.readers.paragraphs import one_line
from summarizer.readers.word.body import Cell, Paragraph, Row, Table

_YEAR = re.compile(r"(?:19|20)\d\d")
_COLUMN_NAME = re.compile(
    r"(?:amount|answer|cost|date|default|definition|description|detail|meaning|note|owner|price"
    r"|result|role|status|value)s?",
    re.I,
)
_LONGEST_LABEL_WORDS = 8
_LONGEST_DATA_WORDS = 150
# A merged cell is written in each row or column that it covers, unless it is long.
_LONGEST_REPEATED = 200


def is_layout(table: Table) -> bool:
    """Whether a table's cells should be read one after another, as the page's own text."""
    rows = [[cell for cell in row.cells if _has_content(cell)] for row in table.rows]
    rows = [row for row in rows if row]
    cells = [cell for row in rows for cell in row]
    if any(not isinstance(part, Paragraph) for cell in cells for part in cell.parts):
        return True
    if all(len(row) == 1 for row in rows):
        return True
    if len(rows) == 1:
        return not _is_label(_text(cells[0])) and any(ends_sentence(_text(c)) for c in cells)
    if table.rows[0].is_header or _is_set_apart(table, table.rows):
        return False
    return any(_is_page(cell) for cell in cells)


def write_table(table: Table, builder: DocumentBuilder) -> None:
    """Write a table as rows under their header, or as the fields of a form."""
    rows = [row for row in table.rows if any(map(_has_content, row.cells))]
    if len(rows[0].cells) == 1:
        builder.caption(_text(rows[0].cells[0]))
        rows = rows[1:]
    header_rows = _count_header_rows(table, rows)
    grid = _grid(rows, header_rows)
    if header_rows or not _is_form(grid):
        builder.table(grid, header_rows)
        return
    for row in grid:
        for label, value in zip(row[::2], [*row[1::2], ""], strict=False):
            separator = " " if label.endswith((":", "?")) or not value or not label else ": "
            builder.field(label + separator + value)


def _has_content(cell: Cell) -> bool:
    return any(not isinstance(part, Paragraph) or part.text.strip() for part in cell.parts)


def _paragraphs(cell: Cell) -> list[Paragraph]:
    return [part for part in cell.parts if isinstance(part, Paragraph) and part.text.strip()]


def _text(cell: Cell) -> str:
    """A cell's text. One that holds only an automatic number shows that."""
    paragraphs = [part for part in cell.parts if isinstance(part, Paragraph)]
    return one_line(" ".join(f"{p.mark.text if p.mark else ''} {p.text}" for p in paragraphs))


def _is_page(cell: Cell) -> bool:
    """Whether a cell holds a heading with its text, or paragraph upon paragraph."""
    paragraphs = _paragraphs(cell)
    return len(paragraphs) > 1 and (
        any(paragraph.styles[0].startswith(("heading", "title")) for paragraph in paragraphs)
        or len(_text(cell).split()) > _LONGEST_DATA_WORDS
    )


def _is_label(text: str) -> bool:
    is_short = len(text.split()) <= _LONGEST_LABEL_WORDS and any(map(str.isalpha, text))
    return text.endswith((":", "?")) or (is_short and not ends_sentence(text))


def _is_form(grid: list[list[str]]) -> bool:
    if all(len(row) <= 2 for row in grid):
        return all(_is_label(row[0]) for row in grid)
    return all(label.endswith(":") or not label for row in grid for label in row[::2])


def _is_bold(row: Row) -> bool:
    return all(paragraph.is_bold for cell in row.cells for paragraph in _paragraphs(cell))


def _is_set_apart(table: Table, rows: list[Row]) -> bool:
    """Whether the first row looks unlike the others."""
    first, later = rows[0], rows[1:3]
    return bool(first.cells) and (
        table.marks_first_row
        or (_is_bold(first) and not all(map(_is_bold, later)))
        or all(row.cells and row.cells[-1].colour != first.cells[-1].colour for row in later)
    )


def _count_header_rows(table: Table, rows: list[Row]) -> int:
    marked = next((number for number, row in enumerate(rows) if not row.is_header), 1)
    if len(rows) < 2 or marked:
        return marked if len(rows) > 1 else 0
    names = [_text(cell) for cell in rows[0].cells]
    if names[0].endswith(":"):
        return 0
    if not _is_set_apart(table, rows):
        if not all(map(_could_name_column, names[1:])):
            return 0
        # Two plain columns are as likely a form, unless the second is plainly named.
        lasts = [_text(row.cells[-1]) for row in rows[1:]]
        has_figures = len(lasts) > 1 and all(any(map(str.isdigit, last)) for last in lasts)
        is_narrow = sum(cell.span for cell in rows[0].cells) <= 2
        if is_narrow and not (has_figures or _COLUMN_NAME.fullmatch(names[-1])):
            return 0
    is_grouped = any(cell.span > 1 for cell in rows[0].cells) and len(rows) > 2
    under = rows[1].cells[0]
    return 2 if is_grouped and (under.continues or not _has_content(under)) else 1


def _could_name_column(text: str) -> bool:
    return bool(_YEAR.fullmatch(text)) or (_is_label(text) and not is_figure(text.split()[0]))


def _grid(rows: list[Row], header_rows: int) -> list[list[str]]:
    """The text in each column of each row, so that a row can be read without the one above."""
    grid: list[list[str]] = []
    for number, row in enumerate(rows):
        above, texts = grid[-1] if grid else [], list[str]()
        for cell in row.cells:
            text = _text(cell)
            if cell.continues and not text and len(texts) < len(above):
                text = _repeated(above[len(texts)])
            texts += [text] + [_repeated(text) if number < header_rows else ""] * (cell.span - 1)
        grid.append(texts)
    return grid


def _repeated(text: str) -> str:
    return text if len(text) <= _LONGEST_REPEATED else ""
