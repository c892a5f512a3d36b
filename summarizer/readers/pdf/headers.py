"""Names the columns of a table of figures, whose header may have several lines."""

import re
from collections import Counter

from summarizer.readers.pdf.cells import (
    WRAP,
    YEAR,
    Cells,
    Column,
    Row,
    cell_text,
    column_of,
    distance,
    has_amount,
    overlapped,
)
from summarizer.readers.pdf.lines import Line
from summarizer.readers.pdf.pages import Rule

_PRICE = re.compile(r"[$€£][1-9]")
_MOST_LINES = 7


def count_header_lines(rows: list[Row]) -> int:
    """The lines above the first figure that have text over the figures."""
    amounts = [cell for row in rows for cell in row[1:] if has_amount([cell])]
    if not any(len(cell.text) > 1 or cell.text.isdigit() for cell in amounts):
        return 0
    first = next(n for n, row in enumerate(rows) if has_amount(row[1:]))
    stub = rows[first][0]
    count = 0
    for number, row in enumerate(rows[: min(first, _MOST_LINES)]):
        if count and rows[0][-1].order < stub.order < row[0].order:
            # A tall cell of the first row starts above the figures that are centred beside it.
            break
        if len(row) > 1 and count and row[0].left < stub.right and _is_data(row, rows[number - 1]):
            break
        if len(row) > 1 or (row[0].left > stub.right and not row[0].text.endswith(":")):
            count = number + 1
    return count


def _is_data(row: Row, above: Row) -> bool:
    """Whether a row with no figures is data all the same: a whole header is above it."""
    if any(_PRICE.search(cell.text) for cell in row[1:]):
        return True
    if above[0].right > row[1].left or len(above) < len(row):
        return False
    if above[0].is_bold != row[0].is_bold:
        return above[0].is_bold
    if any(YEAR.search(cell.text) for cell in row[1:]):
        return False
    is_wrapped = row[0].is_bold or row[0].text[0].islower() or row[-1].text.startswith("(")
    return not is_wrapped or row[0].y - above[0].y > WRAP * row[0].size


def column_names(rows: list[Row], columns: list[Column], rules: list[Rule]) -> list[str]:
    """The name of each column in full: a period that spans two years is put before each."""
    names: list[list[Line]] = [[] for _ in columns]
    for row in reversed(rows):
        if len(row) == 1 and _is_unit(row[0], columns):
            names[0][:0] = row
            continue
        taken: Cells = {}
        unruled = []
        for cell in row:
            ruled = _ruled(cell, row, columns, rules) if any(names[1:]) else []
            spanned = ruled or (_spanned(cell, row, columns) if any(names[1:]) else [])
            for number in spanned or [column_of(cell, columns)]:
                taken.setdefault(number, []).append(cell)
            if not ruled and cell not in taken.get(0, []):
                unruled.append(cell)
        _share_with_ambiguous(unruled, taken, names, columns)
        for number, lines in taken.items():
            names[number][:0] = lines
    return [cell_text(lines) for lines in names]


def _is_unit(line: Line, columns: list[Column]) -> bool:
    """Whether a line such as "(In millions)" is centred over the figures, and so is of them all."""
    is_bracketed = line.text.startswith("(") and line.text.endswith(")")
    over_all = distance(line, (columns[1][0], columns[-1][1]))
    return (
        is_bracketed
        and len(columns) > 2
        and (over_all < 4 * line.size or len(overlapped(line, columns)) != 1)
    )


def _ruled(cell: Line, row: Row, columns: list[Column], rules: list[Rule]) -> list[int]:
    """The columns that a rule spans which lies under this cell alone."""
    middles = [sum(column) / 2 for column in columns]
    for rule in rules:
        if 0 < rule.y - cell.y < cell.size and rule.left > middles[0]:
            above = [other for other in row if rule.left < other.right and other.left < rule.right]
            if above == [cell] and rule.left - 1 < cell.left and cell.right < rule.right + 1:
                return [n for n, middle in enumerate(middles) if rule.left < middle < rule.right]
    return []


def _spanned(cell: Line, row: Row, columns: list[Column]) -> list[int]:
    """The columns that a cell reaches over, or all those of figures if it is centred on them."""
    if cell.left < sum(columns[0]) / 2:
        return [0]
    off_centre = distance(cell, (columns[1][0], columns[-1][1]))
    if len(row) == 1 and off_centre < min(2 * cell.size, *(distance(cell, c) for c in columns)):
        return list(range(1, len(columns)))
    return [number for number in overlapped(cell, columns) if number]


def _share_with_ambiguous(
    cells: Row, taken: Cells, names: list[list[Line]], columns: list[Column]
) -> None:
    """A column named only by a year, or as another is, needs the cell that is nearly over it."""
    texts = [cell_text(lines) for lines in names]
    tells_apart = len({cell.text for cell in cells}) == len(cells) > 1
    counts = Counter(texts if tells_apart else [])
    ambiguous = {
        number
        for number, lines in enumerate(names[1:], 1)
        if lines and (counts[texts[number]] > 1 or YEAR.fullmatch(lines[-1].text))
    }
    shared = [cell for cell in cells if any(cell in taken.get(n, []) for n in ambiguous)]
    for number in ambiguous.difference(taken) if shared else []:
        taken[number] = [min(shared, key=lambda cell: distance(cell, columns[number]))]
