"""Takes running heads, page numbers and line numbers off the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise

from summarizer.core.typography import ends_sentence, is_figure, is_page_number
from summarizer.readers.pdf.lines import Line, side_by_side
from summarizer.readers.pdf.pages import Page

Row = list[Line]

_NUMBER = re.compile(r"(?<![\d,.$€£])\d{1,6}(?![,.]?\d)")
# A share of the page's height.
_MARGIN = 0.13
_MOST_ROWS = 4
_LONGEST_HEAD = 300
# Such as "Lesson 3", which may well be on page 3.
_LONGEST_NUMBERED_TITLE = 30
# The least distance from a running head to the text, in font sizes.
_CLEARANCE = 1.6
_FEWEST_LINE_NUMBERS = 4
# Court papers number this many lines of every page, whatever they hold.
_RULED_PAGE_LINES = 20


def remove_running_heads(pages: list[Page], body_size: float) -> None:
    """Remove page numbers, and what recurs at the top or the foot and stands clear of the text."""
    edges = []
    seen: defaultdict[Hashable, set[int]] = defaultdict(set)
    for number, page in enumerate(pages):
        rows = side_by_side(page.lines)
        for inward in (rows[: _MOST_ROWS + 1], rows[: -_MOST_ROWS - 2 : -1]):
            signs = [list(_signs(row, number, page, body_size)) for row in inward[:_MOST_ROWS]]
            edges.append((page, inward, signs))
            for sign, _ in (entry for row in signs for entry in row):
                seen[sign].add(number)

    for page, inward, signs in edges:
        count = 0
        for depth, row in enumerate(inward[:_MOST_ROWS], 1):
            is_number = len(row) == 1 and is_page_number(row[0].text, _is_in_margin(row, page))
            if not is_number and not any(
                len(seen[sign]) >= max(2, share * len(pages)) for sign, share in signs[depth - 1]
            ):
                break
            if depth < len(inward):
                is_clear = _stands_clear(row, inward[depth])
            else:
                is_clear = not ends_sentence(row[-1].text)
            if is_number or is_clear:
                count = depth
        heads = {id(line) for row in inward[:count] for line in row}
        if inward and _is_in_margin(inward[0], page):
            heads.update(
                id(line)
                for line in inward[0]
                if line.text[0].isalpha() and is_page_number(line.text)
            )
        page.lines = [line for line in page.lines if id(line) not in heads]


def _signs(row: Row, number: int, page: Page, body_size: float) -> Iterator[tuple[Hashable, float]]:
    """What a running head shares with those of other pages, and the share that must have it."""
    text, size = " ".join(line.text for line in row), max(line.size for line in row)
    if len(text) > _LONGEST_HEAD:
        return
    is_in_margin, is_small = _is_in_margin(row, page), size < 0.95 * body_size
    # A sentence or a title may open two pages by chance.
    is_text = (ends_sentence(text) and not is_small) or size > 1.15 * body_size
    if is_in_margin:
        yield (text, size, round(row[0].y / page.height)), 0.5 * is_text
    if is_text and (ends_sentence(text) or len(text) < _LONGEST_NUMBERED_TITLE):
        return
    for found in _NUMBER.finditer(text):
        # Of its numbers, only that of the page may change, and it keeps step with the pages.
        offset = int(found[0]) - number
        yield (text[: found.start()], offset, text[found.end() :]), 0 if is_in_margin else 0.3
        if is_in_margin and len(row) <= 3 and found[0] in (row[0].text, row[-1].text):
            yield (offset, round(row[0].y)), 0.2
    if is_in_margin and is_small and sum(is_figure(line.text) for line in row) < 2:
        yield (_NUMBER.sub("0", text), round(row[0].y)), 0.5


def _is_in_margin(row: Row, page: Page) -> bool:
    return min(row[0].y, page.height - row[0].y) < _MARGIN * page.height


def _stands_clear(row: Row, inner: Row) -> bool:
    """The header of a long table recurs too, but close above cells like its own."""
    distance = abs(inner[0].y - row[0].y) / row[0].size
    return distance > _CLEARANCE * (2 if len(row) == len(inner) > 1 else 1)


def remove_line_numbers(pages: list[Page]) -> None:
    """Remove the numbers that count the lines, down either side of the text."""
    found = [(page, *_numbers_beside_text(page)) for page in pages]
    # A page with few lines is no evidence in itself, but has its numbers where the others do.
    edges = {
        round(number.right)
        for _, sides, text in found
        for side in sides
        if len(side) >= _FEWEST_LINE_NUMBERS and _counts_lines(side, text)
        for number in side
    }
    for page, sides, _ in found:
        gone = {id(number) for side in sides for number in side if round(number.right) in edges}
        page.lines = [line for line in page.lines if id(line) not in gone]


def _numbers_beside_text(page: Page) -> tuple[list[list[Line]], list[Line]]:
    """The bare numbers on the left and on the right, and the text between them."""
    numbers = [line for line in page.lines if len(line.text) < 6 and line.text.isdecimal()]
    if not numbers:
        return [], []
    top, foot = min(line.y for line in numbers) - 2, max(line.y for line in numbers) + 2
    text = [line for line in page.lines if top <= line.y <= foot and not line.text.isdecimal()]
    if not text:
        return [], []
    # A running head or a stamp may reach out further than the text does.
    stray = len(text) // 10
    left = sorted(line.left for line in text)[stray]
    right = sorted(line.right for line in text)[-1 - stray]
    return [[n for n in numbers if n.right < left], [n for n in numbers if n.left > right]], text


def _counts_lines(numbers: list[Line], text: list[Line]) -> bool:
    """Whether numbers count lines of running text, rather than the rows of a table or a list."""
    numbers = sorted(numbers, key=lambda line: line.y)
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(numbers))
    step, count = steps.most_common(1)[0]
    rows = side_by_side(text)
    if step not in (1, 5, 10) or count < 0.75 * (len(numbers) - 1):
        return False
    if not 0.3 * step * len(numbers) < len(rows) < 2.3 * step * len(numbers):
        return False
    is_tabular = 2 * sum(len(row) > 1 and len(row[0].text) > 2 for row in rows) > len(rows)
    if is_tabular and 2 * sum(len(line.text) < 30 for line in text) > len(text):
        return False
    numbered = {round(line.y) for line in numbers}
    beside = [row for row in rows if step > 1 or round(row[0].y) in numbered] or rows
    if 5 * sum(row[0].text[0].islower() for row in beside) >= len(beside):
        return True
    pitches = [below.y - above.y for above, below in pairwise(numbers)]
    is_even = max(pitches) < 1.1 * min(pitches)
    return is_even and len(numbers) >= _RULED_PAGE_LINES and len(rows) != len(numbers)
