"""Groups a PDF page's lines into blocks, by their spacing, indents and type."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median_high

from summarizer.readers.paragraphs import has_full_stop
from summarizer.readers.pdf_lines import Line, Page

BULLET = re.compile(r"[•◦▪■●○‣►➢\uf0b7\uf0a7] ?")
_LIST_MARK = re.compile(r"(?:[-–*]|\d{1,2}[.)]|\(?[a-z]\)|\[\d{1,3}\]) ")
# In font sizes.
_SINGLE_SPACING = 1.2
_WIDEST_SPACING = 2.6
_INDENT = 0.6
_CHARACTER_WIDTH = 0.5
_NARROWEST_COLUMN = 7

_OPEN_BLOCKS = 4


@dataclass
class TextBox:
    """A paragraph, or the part of one that stands in one column."""

    lines: list[Line]
    page: int

    @cached_property
    def text(self) -> str:
        """The lines unwrapped. A break stays after a hyphen, for the splitter to judge."""
        return "".join(line.text + line_end(line.text) for line in self.lines).rstrip()

    @cached_property
    def size(self) -> float:
        """The size of the type."""
        return median_high(line.size for line in self.lines)

    @cached_property
    def left(self) -> float:
        """The left edge."""
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        """The right edge."""
        return max(line.right for line in self.lines)

    @property
    def y(self) -> float:
        """The first line's distance from the top of the page."""
        return self.lines[0].y

    @property
    def is_indented(self) -> bool:
        """Whether the first line is set in, as that of a new paragraph may be."""
        return self.lines[0].left > self.left + _INDENT * self.size


def line_end(text: str) -> str:
    """What stands between a line and the next one of its paragraph."""
    return "\n" if text.endswith(("-", "\xad", "\u2010")) and text[-2:-1].isalnum() else " "


def same_size(one: float, other: float) -> bool:
    """Whether two sizes of type look alike."""
    return abs(one - other) <= 0.05 * max(one, other)


def usual_spacing(pages: list[Page]) -> float:
    """The distance between the lines of a paragraph, in font sizes."""
    steps = Counter(
        round((below.y - above.y) / above.size, 1)
        for page in pages
        for above, below in pairwise(page.lines)
        if 0 < 0.9 * above.size < below.y - above.y < _WIDEST_SPACING * above.size
        and below.text[:1].islower()
    )
    return max(_SINGLE_SPACING, max(steps, key=steps.__getitem__, default=0))


def find_blocks(page: Page, number: int, spacing: float) -> list[TextBox]:
    """The blocks of a page, in the order they are drawn."""
    blocks: list[TextBox] = []
    rights: list[float] = []
    for line in _mended(page.lines):
        # Columns and cells are sometimes drawn row by row, so several blocks may be open.
        for n in reversed(range(len(blocks))[-_OPEN_BLOCKS if line.is_cell else -2 :]):
            if _continues(blocks[n].lines, line, spacing, max(rights[n], line.right)):
                blocks[n].lines.append(line)
                rights[n] = max(rights[n], line.right)
                break
        else:
            blocks.append(TextBox([line], number))
            rights.append(line.right)
    return blocks


def _mended(lines: list[Line]) -> list[Line]:
    """Rejoin the pieces of a line that PDFium breaks at a subscript or a change of type."""
    rows: list[list[Line]] = []
    for line in lines:
        last = rows[-1][-1] if rows else None
        size = max(last.size, line.size) if last else 0
        if (
            last
            and abs(line.y - last.y) < 0.7 * size
            and -size < line.left - last.right < 1.5 * size
        ):
            rows[-1].append(line)
        elif line.text:
            rows.append([line])
    return [row[0] if len(row) == 1 else _joined(row) for row in rows]


def _joined(row: list[Line]) -> Line:
    main = max(row, key=lambda piece: len(piece.text))
    text = row[0].text + "".join(
        piece.text if piece.text.startswith(tuple(".,;:)")) else f" {piece.text}"
        for piece in row[1:]
    )
    return replace(main, text=text, left=row[0].left, right=row[-1].right)


def _continues(group: list[Line], line: Line, spacing: float, right: float) -> bool:
    last = group[-1]
    size = last.size
    finished = has_full_stop(last.text) or last.text.endswith(":")
    # A superscript can push two lines of one sentence apart.
    is_next = 0.5 * size < line.y - last.y < (spacing + (0.25 if finished else 0.45)) * size
    is_below = line.left < last.right and last.left < line.right
    is_alike = same_size(size, line.size) or last.is_typewriter != line.is_typewriter
    if not (is_next and is_below and is_alike):
        return False
    if BULLET.match(line.text):
        return False
    if _LIST_MARK.match(line.text) and (finished or _LIST_MARK.match(group[0].text)):
        return False
    first_word = len(line.text.partition(" ")[0])
    is_full = (
        last.right + (first_word + 4) * _CHARACTER_WIDTH * size > right
        and last.right - last.left > _NARROWEST_COLUMN * size
    )
    if last.is_typewriter != line.is_typewriter:
        return is_full and not finished and len(last.text) > 30
    if line.text[0].islower() and not finished and (is_full or not line.is_cell):
        return True
    if last.is_bold != line.is_bold and (finished or len(group) == 1):
        return False
    is_indented = line.left > last.left + _INDENT * size and len(group) > 1
    return is_full and not (finished and is_indented)
