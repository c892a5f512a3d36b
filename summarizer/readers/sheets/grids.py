"""Sheets of cells to documents: one for each row of comments, or one for a table."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from summarizer.core.errors import SummarizerError
from summarizer.core.typography import ends_sentence
from summarizer.documents import columns
from summarizer.documents.blocks import Place
from summarizer.documents.builder import DocumentBuilder
from summarizer.documents.document import Document
from summarizer.readers.content import PART_MARK, Content, with_unread

MAX_CELLS = 20_000_000
MAX_COLUMNS = 16_384

_FIGURE = re.compile(r"[-+($€£]*\d[\d.,:/ T-]*[%)]?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_OPENING_ROWS = 50


class Sheet(NamedTuple):
    """The rows that show something, and their numbers. A CSV file's name is empty.

    Attributes:
        has_drawings: Whether charts or text boxes lie over its cells.
    """

    name: str
    rows: list[list[str]]
    numbers: list[int]
    has_drawings: bool = False

    @classmethod
    def of(
        cls, name: str, numbered: Iterable[tuple[int, list[str]]], has_drawings: bool = False
    ) -> "Sheet":
        """Gather rows, without the blank ones and the blank cells at their ends."""
        sheet, count = cls(name, [], [], has_drawings), 0
        for number, row in numbered:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                sheet.rows.append(cells)
                sheet.numbers.append(number)
            if (count := count + len(cells)) > MAX_CELLS:
                raise SummarizerError(f"a sheet is over the limit of {MAX_CELLS:,} cells.")
        return sheet


def read_sheets(sheets: Iterable[Sheet], content: Content) -> list[Document]:
    """The documents of a file's sheets. A column that is named must be in one of them."""
    sheets = list(sheets)
    filled = [sheet for sheet in sheets if sheet.rows]
    documents, causes = list[Document](), list[str]()
    for sheet in filled:
        try:
            documents += _read_sheet(sheet, content, is_alone=len(filled) == 1)
        except SummarizerError as error:
            causes.append(f"in the sheet {sheet.name}, {error}" if sheet.name else str(error))
    if causes and not documents:
        raise SummarizerError(" Also ".join(causes))
    messages = [f"{cause} It was not read." for cause in causes]
    messages += [
        f"the charts or text boxes of the sheet {sheet.name} were not read."
        for sheet in sheets
        if sheet.has_drawings
    ]
    return with_unread(documents, messages)


def _read_sheet(sheet: Sheet, content: Content, is_alone: bool) -> list[Document]:
    top, has_header = _find_header(sheet, content.column)
    width = max(map(len, sheet.rows[top:]))
    header = ((sheet.rows[top] if has_header else []) + [""] * width)[:width]
    rows, numbers = sheet.rows[top + has_header :], sheet.numbers[top + has_header :]
    # The rows of an attachment would have nowhere to keep their other columns.
    prose = [] if content.is_attached else columns.prose_columns(header, rows, content.column)

    builder = DocumentBuilder()
    for number, row in zip(sheet.numbers[:top], sheet.rows, strict=False):
        builder.place, text = Place(sheet=sheet.name), " ".join(filter(None, row))
        is_title = sum(map(bool, row)) == 1
        if (ends_sentence(text) and columns.is_sentence_like(text)) or not (prose or is_title):
            builder.table([list(filter(None, row))], numbers=[number])
        elif not prose:
            builder.heading(text)
    id = None if is_alone else PART_MARK + sheet.name
    if not prose:
        builder.place = Place(sheet=sheet.name)
        builder.table(sheet.rows[top:], has_header, sheet.numbers[top:])
        return [builder.build(id=id)]

    start = f"{PART_MARK}{sheet.name}{'!' * bool(sheet.name)}"
    places = [Place(row=number, sheet=sheet.name) for number in numbers]
    found = columns.row_documents(header, rows, prose, [f"{start}{n}" for n in numbers], places)
    if not found:
        raise SummarizerError(f"the column {content.column!r} is empty.")
    names = [columns.column_names(header)[number] for number in prose]
    is_expected = content.column or any(map(columns.is_named_for_comments, names))
    if len(found) < len(rows) and not is_expected:
        message = (
            f"{len(rows) - len(found):,} of {len(rows):,} rows have nothing under "
            f"{', '.join(names)}, and were not read. --column names another column."
        )
        found = with_unread(found, [message])
    return found + ([builder.build(id=id)] if builder else [])


def _find_header(sheet: Sheet, column: str | None) -> tuple[int, bool]:
    """Which row is the first below any titles, and whether it names the columns."""
    opening = sheet.rows[:_OPENING_ROWS]
    for index, row in enumerate(opening if column else ()):
        is_title = len(row) == 1 < max(map(len, opening))
        if not is_title and str(column).strip().casefold() in map(str.casefold, row):
            return index, True
    counts = [sum(map(bool, row)) for row in opening]
    # The commonest width, and of equally common ones the greatest.
    usual = max(Counter(map(len, opening)).items(), key=lambda pair: pair[::-1])[0]
    for index, (row, count) in enumerate(zip(opening, counts, strict=True)):
        following = opening[index + 1 : index + 2]
        is_set_off = following and sheet.numbers[index + 1] > sheet.numbers[index] + 1
        if is_set_off and count < counts[index + 1] and _is_header(following[0], []):
            continue
        if is_set_off and max(counts) == 1 and columns.is_named_for_comments(following[0][0]):
            continue
        if len(row) >= usual and 2 * count >= max(usual, min(3, max(counts) + 1)):
            # Notes may be strewn over the whole width, above a header that has no gaps.
            later = (
                range(index + 1, min(index + 4, len(opening) - 1))
                if row[0] and count < usual
                else ()
            )
            if len(row) == 1 < max(counts) or any(
                _is_full_header(opening[n:], usual) for n in later
            ):
                continue
            return index, _is_header(row, opening[index + 1 :])
    return 0, _is_header(opening[0], opening[1:])


def _is_full_header(rows: list[list[str]], width: int) -> bool:
    first, second = rows[:2]
    has_only_names = all(first) and not any(map(_FIGURE.fullmatch, first))
    return len(first) >= width and has_only_names and any(map(_FIGURE.fullmatch, second))


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    figures = [bool(_FIGURE.fullmatch(cell)) and not _YEAR.fullmatch(cell) for cell in row]
    # A name above figures.
    for number, cell in enumerate(row):
        under = [other[number] for other in below if other[number : number + 1] not in ([], [""])]
        if cell and not figures[number] and under and all(map(_FIGURE.fullmatch, under)):
            return True
    prose = [cell for cell in row if columns.is_sentence_like(cell) and cell[-1] not in "?:"]
    if len(row) == 1:
        return not prose and not any(figures)
    # The periods that head a statement's columns are figures, but its corner is blank.
    return not (any(figures) and row[0]) and not any(map(ends_sentence, prose))
