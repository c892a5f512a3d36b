"""Gathers the words that stand on one baseline. PDFium's own line breaks are often wrong."""

import re
from bisect import bisect_left
from operator import attrgetter

from summarizer.readers.pdf.words import Word

INITIAL = re.compile(r"[“\"‘]?[^\W\d_a-z]")
# In font sizes.
_DROP_CAPITAL_SIZE = 1.7
_LONGEST_SCRIPT = 8
# A page with more rows than this near one height is a plot.
_MOST_NEIGHBOURS = 40
_LEFT = attrgetter("left")


def is_drop_capital(text: str, size: float, size_beside: float) -> bool:
    """Whether a letter is so large that it stands beside several lines."""
    return size > _DROP_CAPITAL_SIZE * size_beside and bool(INITIAL.fullmatch(text))


def find_rows(words: list[Word], in_any_order: bool) -> list[list[Word]]:
    """The runs of words, each from the left. `in_any_order` allows for right-to-left text."""
    rows: list[list[Word]] = []
    y = size = left = 0.0
    for word in words:
        if word.y == y and word.left > left and word.size == size:
            rows[-1].append(word)
        elif (
            rows
            and abs(word.y - y) < 0.6 * max(size, word.size)
            and (in_any_order or word.left > left - size / 2)
            and not is_drop_capital(rows[-1][0].text, size, word.size)
            and not is_drop_capital(word.text, word.size, size)
        ):
            rows[-1].append(word)
            if word.size > 0.9 * size:
                y, size = word.y, word.size
        else:
            rows.append([word])
            y, size = word.y, word.size
        left = word.left
    if in_any_order:
        rows = [sorted(row, key=_LEFT) for row in rows]
    return _with_scripts_in_place(rows)


def _with_scripts_in_place(rows: list[list[Word]]) -> list[list[Word]]:
    """Browsers draw the superscripts and subscripts of a page after the rest of it."""
    by_height = sorted(rows, key=lambda row: row[len(row) // 2].y)
    heights = [row[len(row) // 2].y for row in by_height]
    for row in rows:
        if len(row) > _LONGEST_SCRIPT or any(len(word.text) > _LONGEST_SCRIPT for word in row):
            continue
        y, size = row[0].y, row[0].size
        first, last = bisect_left(heights, y - 0.7 * size), bisect_left(heights, y + 1.1 * size)
        hosts = [other for other in by_height[first:last][:_MOST_NEIGHBOURS] if other is not row]
        if hosts:
            row[:] = [word for word in row if not any(_insert(word, host) for host in hosts)]
    return [row for row in rows if row]


def _insert(script: Word, row: list[Word]) -> bool:
    """Put a small word into a row, if the row has left room for it beside a larger one."""
    if not row:
        return False
    place = bisect_left(row, script.left, key=_LEFT)
    size = max(word.size for word in row[max(0, place - 3) : place + 1])
    before = script.left - row[place - 1].right if place else size
    after = row[place].left - script.right if place < len(row) else size
    fits = script.size < 0.9 * size and -0.2 * size < min(before, after) < 0.5 * size
    if fits:
        row.insert(place, script._replace(is_spaced=False))
        if after < 0.12 * size:
            row[place + 1] = row[place + 1]._replace(is_spaced=False)
    return fits
