"""Finds the columns of comments in a table, and makes a document of each row."""

import math
import re
from collections.abc import Sequence
from typing import Any

from summarizer.core.errors import SummarizerError
from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import ends_sentence
from summarizer.documents.blocks import Block, Place
from summarizer.documents.dates import days_of
from summarizer.documents.document import Document, Structure

Rows = Sequence[Sequence[Any]]

_COMMENT_NAME = lazy_pattern(
    r"\b(?:comment|review|feedback|answer|response|text|body|message|complaint|narrative|"
    r"verbatim|tweet|abstract|kommentar|comentario|commentaire)s?$|\?$"
)
_TITLE_NAME = lazy_pattern(r"(?:\w+ )?(?:title|subject|summary|headline)")
_DATE_NAME = lazy_pattern(
    r"\b(?:created|submitted|posted|opened|received|sent|published|timestamp)\b|^(?:date|day)$"
)
_OTHER_DATE_NAME = lazy_pattern(r"\b(?:birth\w*|born|dob|due|deadline|expir\w*)\b")
_WORD_BREAK = lazy_pattern(r"_|(?<=[a-z])(?=[A-Z])")
_UNSPACED = lazy_pattern("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")
_PARAGRAPH = lazy_pattern(r"\S(?:.*?\S)??(?=\s*\Z|[^\S\n]*\n\s*\n)", re.S)
_SAMPLED_CELLS = 500
# Of a column's filled cells, the share that must be prose. Many answers are only "Good".
_LEAST_PROSE = 0.3
# Of the rows. Fewer filled cells are the remarks on a table of something else.
_LEAST_FILLED = 0.5


def column_names(header: Sequence[Any]) -> list[str]:
    """A distinct name for each column. "path" is kept for the file's."""
    names = dict.fromkeys(["path"])
    for number, cell in enumerate(header, 1):
        name = " ".join(_text(cell).split()) or f"column {number}"
        names[f"{name} (column {number})" if name in names else name] = None
    return list(names)[1:]


def is_sentence_like(text: str) -> bool:
    """Whether a cell says something, as a name, an address or a code does not."""
    tokens = text[:400].split()
    words = [token for token in tokens if token.strip("\"'“”().,;:!?").replace("'", "").isalpha()]
    if len(words) < 3 or 2 * len(words) <= len(tokens):
        return len(_UNSPACED.findall(text[:400])) >= 8
    running = sum(not word[0].isupper() for word in words)
    if ends_sentence(text) and running:
        return True
    return len(words) >= 9 or (len(words) >= 4 and 2 * running >= len(words))


def is_named_for_comments(name: str) -> bool:
    """Whether a column's name is such as "review_text", or is a survey's question."""
    return bool(_COMMENT_NAME.search(_plain(name)))


def prose_columns(header: Sequence[Any], rows: Rows, column: str | None = None) -> list[int]:
    """The positions of the columns to summarize: the one that is named, or else those of prose.

    There are none in a table of figures and names.
    """
    names = column_names(header)
    if column:
        return [_position(names, column)]
    found, is_enough = [], False
    filled = [[text for row in rows if (text := _cell(row, n))] for n in range(len(names))]
    for number, (name, cells) in enumerate(zip(names, filled, strict=True)):
        sample = cells[:: len(cells) // _SAMPLED_CELLS + 1]
        prose, is_named = list(filter(is_sentence_like, sample)), is_named_for_comments(name)
        if not prose or len(prose) < _LEAST_PROSE * len(sample) * (0.5 if is_named else 1):
            continue
        has_stops = 4 * sum(map(ends_sentence, prose)) >= len(prose)
        is_long = sum(len(text.split()) for text in prose) >= 9 * len(prose)
        # A few phrases that recur are the choices of a form.
        if not has_stops and not is_long and 5 * len(set(sample)) <= len(sample):
            continue
        found.append(number)
        # The labels of a statement's lines are phrases too, but its figures are what it says.
        is_label = not (has_stops or is_long) and _are_figures(filled[number + 1 :], number)
        is_enough |= is_named or (len(cells) >= _LEAST_FILLED * len(rows) and not is_label)
    return found if is_enough else []


def row_documents(
    header: Sequence[Any],
    rows: Rows,
    prose: Sequence[int],
    ids: Sequence[str],
    places: Sequence[Place] = (),
) -> list[Document]:
    """A document for each row that has text in the `prose` columns, with the others as metadata.

    A cell may hold any value. None and NaN are empty.
    """
    names = column_names(header)
    others = [number for number in range(len(names)) if number not in prose]
    titles = [number for number in others if _TITLE_NAME.fullmatch(_plain(names[number]))]
    days, documents = _days(names, others, rows), []
    for index, row in enumerate(rows):
        cells = [(names[n] * (len(prose) > 1), text) for n in prose if (text := _cell(row, n))]
        title = _cell(row, titles[0]) or None if titles else None
        # Some tickets are only a subject.
        if cells := cells or ([("", title)] if title else []):
            structure = _structure(cells, places[index] if places else Place())
            metadata = {names[n]: _value(row[n]) for n in others if _cell(row, n)}
            fields = (structure.text, ids[index], title, days[index], metadata)
            documents.append(Document(*fields, structure=structure))
    return documents


def _position(names: list[str], column: str) -> int:
    folded, wanted = [name.casefold() for name in names], " ".join(column.split())
    if wanted.casefold() not in folded:
        listed = ", ".join(map(repr, names))[:2000]
        raise SummarizerError(f"there is no column {column!r}. The columns are {listed}.")
    return names.index(wanted) if wanted in names else folded.index(wanted.casefold())


def _are_figures(later: list[list[str]], position: int) -> bool:
    """Whether a column is the first, and those after it hold only figures."""
    cells = [cell for column in later for cell in column[:_SAMPLED_CELLS]]
    return position == 0 and 0 < 0.8 * len(cells) <= sum(c.lower() == c.upper() for c in cells)


def _days(names: list[str], others: list[int], rows: Rows) -> list[str | None]:
    """From the only column of dates, or the only one that is named for when a row was written."""
    dated = {
        name: days
        for number in others
        if not _OTHER_DATE_NAME.search(name := _plain(names[number]))
        and (days := days_of(_cell(row, number) for row in rows)) is not None
    }
    found = [days for name, days in dated.items() if len(dated) == 1 or _DATE_NAME.search(name)]
    return found[0] if len(found) == 1 else [None] * len(rows)


def _structure(cells: list[tuple[str, str]], place: Place) -> Structure:
    """Each cell's paragraphs, under its column's name if it has one."""
    text, blocks = "", []
    for name, cell in cells:
        text += "\n\n" * bool(text)
        if name:
            blocks.append(
                Block("heading", len(text) + 2, len(text) + 2 + len(name), place, level=1)
            )
            text += f"# {name}\n\n"
        cell = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n")
        spans = [m.span() for m in _PARAGRAPH.finditer(cell)] if "\n" in cell else [(0, len(cell))]
        headings = (name,) if name else ()
        blocks += [
            Block("paragraph", len(text) + a, len(text) + b, place, headings) for a, b in spans
        ]
        text += cell
    return Structure(text, tuple(blocks))


def _plain(name: str) -> str:
    return _WORD_BREAK.sub(" ", name).lower()


def _cell(row: Sequence[Any], number: int) -> str:
    return _text(row[number]) if number < len(row) else ""


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)


def _value(value: Any) -> str | int | float:
    """A cell as JSON can hold it."""
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_number else _text(value)
