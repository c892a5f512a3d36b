"""OpenDocument's workbooks, which store each cell as it shows.

anydoc would keep the hidden sheets, rows and columns.
"""

from collections.abc import Iterator
from itertools import chain, islice, repeat

from summarizer.readers.office.opendocument import DRAW, OFFICE, TABLE, TEXT, visible_content
from summarizer.readers.package import Element, Package, to_int
from summarizer.readers.sheets.grids import MAX_COLUMNS, Sheet

_SPACES = (TEXT + "s", TEXT + "tab", TEXT + "line-break")


def read_workbook(package: Package) -> Iterator[Sheet]:
    """The sheets that show."""
    tree = visible_content(package)
    for space in tree.iter(*_SPACES):
        space.text = " "
    for table in tree.iterfind(f"*/{OFFICE}spreadsheet/{TABLE}table"):
        yield Sheet.of(table.get(TABLE + "name", ""), _rows(table), _has_drawings(table))


def _has_drawings(table: Element) -> bool:
    return any(
        shape.tag == DRAW + "object" or "".join(shape.itertext()).strip()
        for shape in table.iter(
            DRAW + "object", DRAW + "text-box", DRAW + "custom-shape", DRAW + "rect"
        )
    )


def _rows(table: Element) -> Iterator[tuple[int, list[str]]]:
    columns = (repeat(_is_hidden(c), _repeats(c)) for c in table.iter(TABLE + "table-column"))
    hidden = {n for n, is_hidden in enumerate(islice(chain(*columns), MAX_COLUMNS)) if is_hidden}
    number = 1
    for row in table.iter(TABLE + "table-row"):
        cells: list[str] = []
        position, repeats = 0, _repeats(row, "rows")
        for cell in () if _is_hidden(row) else row:
            end = min(position + _repeats(cell), MAX_COLUMNS)
            if text := _text(cell):
                cells += [""] * (position - len(cells)) + [text] * (end - position)
            position = end
        if shown := [text for n, text in enumerate(cells) if n not in hidden]:
            yield from zip(range(number, number + repeats), repeat(shown))
        number += repeats


def _text(cell: Element) -> str:
    # As Excel's dates are given, and in an order that cannot be mistaken.
    if date := cell.get(OFFICE + "date-value"):
        return str(date).removesuffix("T00:00:00").replace("T", " ")
    return "\n".join("".join(line.itertext()) for line in cell if line.tag == TEXT + "p")


def _repeats(element: Element, of: str = "columns") -> int:
    return to_int(element.get(f"{TABLE}number-{of}-repeated"), 1)


def _is_hidden(element: Element) -> bool:
    return element.get(TABLE + "visibility") in ("collapse", "filter")
