"""Recognises the blocks of a PDF that are not its running text."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from summarizer.readers import paragraphs
from summarizer.readers.pdf_blocks import BULLET, TextBox, same_size
from summarizer.readers.pdf_lines import Line

_WORD = re.compile(r"[^\W\d_]{2}")
_DIGITS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(
    r"\W{0,2}(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W{0,2}", re.I
)
_NOTE_START = re.compile(r"[\d*∗†‡§©]|.{0,300}(?:©|[Cc]opyright|Permission to|[Ll]icen[cs]e)", re.S)
_FIGURE = re.compile(r"[-+−(]?[$€£]?\d[\d.,:/]*[%)x×kKMm]{0,2}|[-–—]")
_CODE_MARKS = re.compile(r"[{}=]|\w\(|;$")
# Shares of the page's height.
_MARGIN = 0.13
_EDGE = 0.07
_FOOT = 0.6


@dataclass(frozen=True)
class BodyType:
    """The type in which most of a document is set."""

    size: float
    is_bold: bool
    is_typewriter: bool


def body_type(blocks: list[TextBox]) -> BodyType:
    """Find the type of the running text. Sentences count for more than tables and listings."""
    lengths: Counter[tuple[float, bool, bool]] = Counter()
    for block in blocks:
        weight = 10 if paragraphs.has_full_stop(block.text) else 1
        for line in block.lines:
            lengths[line.size, line.is_bold, line.is_typewriter] += weight * len(line.text)
    return BodyType(*max(lengths, key=lengths.__getitem__))


def without_running_heads(
    pages: list[list[TextBox]], heights: list[float], body: BodyType
) -> list[list[TextBox]]:
    """Drop page numbers, and whatever recurs in the top or bottom margin."""
    marginal = [
        block
        for blocks, height in zip(pages, heights, strict=True)
        for block in blocks
        if len(block.lines) <= 3 and _distance_to_edge(block, height) < _MARGIN
    ]
    places = defaultdict(set)
    for block in marginal:
        places[_shape(block)].add(block.page)
    heads = set()
    for block in marginal:
        # A sentence may open two pages by chance, or be all that they hold.
        is_sentence = paragraphs.has_full_stop(block.text) and block.size >= body.size
        needed = max(2, len(pages) / 2) if is_sentence or block.size > 1.05 * body.size else 2
        recurs = len(places[_shape(block)]) >= needed
        is_at_edge = _distance_to_edge(block, heights[block.page]) < _EDGE
        if _PAGE_NUMBER.fullmatch(block.text) or (
            (recurs and (len(pages[block.page]) > 1 or not is_sentence))
            or (is_at_edge and block.size < 0.95 * body.size and len(block.lines) == 1)
        ):
            heads.add(id(block))
    return [[block for block in blocks if id(block) not in heads] for blocks in pages]


def _distance_to_edge(block: TextBox, height: float) -> float:
    return min(block.lines[-1].y, height - block.y) / max(height, 1)


def _shape(block: TextBox) -> str:
    return _DIGITS.sub("0", block.text)


def without_footnotes(blocks: list[TextBox], height: float, body: BodyType) -> list[TextBox]:
    """Drop the small print that has no running text below it in its column."""
    running = [b for b in blocks if b.size > 0.95 * body.size and paragraphs.is_prose(b.text)]
    if not running:
        return blocks
    # The lowest few stand for the feet of the columns, which keeps a crowded page quick.
    lowest = sorted(running, key=lambda block: block.y)[-50:]

    def is_footnote(block: TextBox) -> bool:
        is_low = block.y > (_FOOT if _NOTE_START.match(block.text) else _FOOT + 0.15) * height
        return (
            is_low
            and block.size <= 0.95 * body.size
            and not any(
                other.y > block.y and other.left < block.right and block.left < other.right
                for other in lowest
            )
        )

    return [block for block in blocks if not is_footnote(block)]


def is_heading(block: TextBox, body: BodyType) -> bool:
    """Whether a block is a few words in type that stands out."""
    is_larger = block.size > 1.08 * body.size
    is_bold = not body.is_bold and all(line.is_bold for line in block.lines)
    return (
        (is_larger or (is_bold and block.size > 0.95 * body.size))
        and len(block.text) < 160
        and not BULLET.match(block.text)
        and not paragraphs.has_full_stop(block.text.rstrip("?"))
        and not _is_table(block)
    )


def is_byline(block: TextBox) -> bool:
    """Whether a block is names and addresses under a title."""
    words = block.text.split()
    names = sum(word[0].isupper() or "@" in word for word in words)
    is_unfinished = not paragraphs.has_full_stop(block.text) and not BULLET.match(block.text)
    return block.page == 0 and is_unfinished and names > 0.7 * len(words) > 5


def is_display(block: TextBox, body: BodyType) -> bool:
    """Whether a block is a listing, a table, a caption or the lettering of a figure."""
    if paragraphs.is_caption(block.text) or _is_table(block) or _is_code(block, body):
        return True
    is_label = any(line.is_cell for line in block.lines) or not _WORD.search(block.text)
    if is_label and not paragraphs.is_prose(block.text):
        return True
    if block.size >= body.size or same_size(block.size, body.size):
        return False
    is_tiny = max(len(line.text) for line in block.lines) < 25 or block.size < 0.6 * body.size
    return not BULLET.match(block.text) and (is_tiny or not paragraphs.is_prose(block.text))


def _is_table(block: TextBox) -> bool:
    return 2 * sum(map(_is_row, block.lines)) > len(block.lines)


def _is_row(line: Line) -> bool:
    if ". . . ." in line.text or "....." in line.text:
        return True
    cells = line.text.split()
    figures = sum(1 for cell in cells if _FIGURE.fullmatch(cell))
    is_row = figures >= 2 and 2 * figures >= len(cells)
    return is_row and not paragraphs.has_full_stop(line.text) and not BULLET.match(line.text)


def _is_code(block: TextBox, body: BodyType) -> bool:
    typed = sum(line.is_typewriter for line in block.lines)
    if not body.is_typewriter and 2 * typed > len(block.lines):
        return True
    coded = sum(bool(_CODE_MARKS.search(line.text)) for line in block.lines)
    is_unfinished = not paragraphs.has_full_stop(block.text)
    return is_unfinished and 2 * coded > len(block.lines) and not paragraphs.is_prose(block.text)
