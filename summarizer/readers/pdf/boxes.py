"""Groups a page's lines into boxes of text, by their spacing, indents and type."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median_high

from summarizer.core.typography import LIST_MARK, ends_sentence, is_numbered
from summarizer.documents.turns import speaker_label
from summarizer.readers.pdf.lines import WIDEST_SPACE, Line, joined, same_size
from summarizer.readers.pdf.pages import Page

# "Label: value", as a form has it.
FIELD = re.compile(r"[^\W\d_a-z][^\s:]*(?: [^\s:]+){0,4}: \S")
_CITATION_KEY = re.compile(r"\[\w{1,8}\] ")
# In font sizes.
_SINGLE_SPACING = 1.2
_WIDEST_SPACING = 2.9
_INDENT = 0.6
_CHARACTER_WIDTH = 0.5
_NARROWEST_COLUMN = 7

_OPEN_BOXES = 4


@dataclass(frozen=True)
class BodyType:
    """The type in which most of a document is set. `spacing` is of its lines, in font sizes."""

    size: float
    is_bold: bool
    is_italic: bool
    is_typewriter: bool
    spacing: float


@dataclass
class TextBox:
    """A paragraph, or the part of one that stands in one column."""

    lines: list[Line]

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
    if "\u3000" <= text[-1] <= "\u9fff" or "\uff00" <= text[-1] <= "\uff60":
        # Chinese and Japanese have no spaces, and wrap anywhere.
        return ""
    if text.endswith(("–", "—", "/", "@")) and not text[-2:-1].isspace():
        return ""
    return "\n" if text.endswith(("-", "\xad", "\u2010")) and text[-2:-1].isalnum() else " "


def is_finished(text: str) -> bool:
    """Whether a text ends where a paragraph could."""
    return ends_sentence(text) or text.endswith(":")


def body_type(pages: list[Page]) -> BodyType:
    """Find the type of the running text. Long lines count for more than cells and labels."""
    lengths: Counter[tuple[float, bool, bool, bool]] = Counter()
    steps: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            weight = len(line.text) * (10 if line.text.count(" ") > 5 else 1)
            lengths[line.size, line.is_bold, line.is_italic, line.is_typewriter] += weight
        for above, below in pairwise(line for line in page.lines if not line.text.isdecimal()):
            step = (below.y - above.y) / above.size
            if 0.9 < step < _WIDEST_SPACING and not below.text[0].isupper():
                steps[round(step, 1)] += not ends_sentence(above.text) and below.text[0].isalpha()
    spacing = max(+steps, key=steps.__getitem__, default=0)
    return BodyType(*max(lengths, key=lengths.__getitem__), max(_SINGLE_SPACING, spacing))


def find_boxes(lines: list[Line], body: BodyType) -> list[TextBox]:
    """The boxes that lines make, in the order they are drawn."""
    boxes: list[TextBox] = []
    rights: list[float] = []
    mended = _mended(lines, body)
    for before, line in zip([None, *mended], mended, strict=False):
        # Columns are sometimes drawn row by row, so several boxes may be open.
        for n in reversed(range(len(boxes))[-_OPEN_BOXES:]):
            group = boxes[n].lines
            if _continues(group, line, body, max(rights[n], line.right)):
                group.append(line)
                rights[n] = max(rights[n], line.right)
                break
            if group[-1] is before and _is_below(before, line):
                boxes.append(TextBox([line]))
                rights.append(line.right)
                break
        else:
            boxes.append(TextBox([line]))
            rights.append(line.right)
    return boxes


def _mended(lines: list[Line], body: BodyType) -> list[Line]:
    """Rejoin the pieces of a line whose gaps have turned out to be no table's."""
    whole = lines[:1]
    for line in lines[1:]:
        last = whole[-1]
        gap = (line.left - last.right) / line.size
        if abs(line.y - last.y) > 0.6 * line.size or gap < -1:
            whole.append(line)
        elif _is_code(last, body) and _is_code(line, body):
            whole[-1] = joined(last, line, " " * min(max(1, round(gap / 0.6)), 80))
        elif gap < WIDEST_SPACE or _belongs_with(last, line, gap):
            whole[-1] = joined(last, line)
        else:
            whole.append(line)
    return whole


def _belongs_with(first: Line, second: Line, gap: float) -> bool:
    """Whether a piece is the label or the number of the next, or a word of a very loose line."""
    is_short = first.right - first.left < _NARROWEST_COLUMN * first.size
    if first.text.endswith(":") and first.text.count(" ") < 5:
        return True
    return gap < 6 and (is_short or " " not in second.text) and not FIELD.match(second.text)


def _is_code(line: Line, body: BodyType) -> bool:
    return line.is_typewriter and not body.is_typewriter


def _is_below(last: Line, line: Line) -> bool:
    return line.y > last.y and line.left < last.right and last.left < line.right


def _continues(group: list[Line], line: Line, body: BodyType, right: float) -> bool:
    last = group[-1]
    size, step = last.size, (line.y - last.y) / last.size
    if _is_code(line, body) and _is_code(group[0], body) and _is_code(last, body):
        return 0.5 < step < 2.7 and abs(line.left - last.left) < 20 * size
    finished = is_finished(last.text)
    # A superscript can push two lines of one sentence apart.
    is_next = 0.5 < step < body.spacing + (0.25 if finished else 0.45)
    is_alike = same_size(size, line.size) or last.is_typewriter != line.is_typewriter
    if not (is_next and is_alike and _is_below(last, line)) or line.opens_with_mark:
        return False
    first_word = len(line.text.partition(" ")[0]) if " " in line.text else min(len(line.text), 12)
    is_full = (
        last.right + (first_word + 4) * _CHARACTER_WIDTH * size > right
        and last.right - last.left > _NARROWEST_COLUMN * size
    )
    if _opens_entry(group, line, finished or not is_full):
        return False
    if last.is_typewriter != line.is_typewriter:
        return is_full and not finished and len(last.text) > 30
    if line.text[0].islower() and not finished:
        return True
    if last.is_bold != line.is_bold and (finished or len(group) == 1):
        return False
    stands_out = last.is_italic > line.is_italic or last.is_underlined > line.is_underlined
    if stands_out and len(group) == 1 and last.right < right - 2 * size:
        return False
    is_hanging = len(group) == 1 and (LIST_MARK.match(last.text) or not finished)
    is_indented = line.left > last.left + _INDENT * size and not is_hanging
    return not (finished and is_indented) if is_full else _breaks_off(last, right)


def _breaks_off(line: Line, right: float) -> bool:
    """Whether a line ends a little short in mid-sentence, as before words that must not part."""
    is_long = len(line.text) > 40 and line.right - line.left > 0.75 * (right - line.left)
    ending = line.text.rpartition(" ")[2]
    return is_long and (ending.endswith(",") or (ending[-1].islower() and len(ending) < 6))


def _opens_entry(group: list[Line], line: Line, is_after_break: bool) -> bool:
    """Whether a line starts an item, a field or a turn of speech, and not so by chance."""
    first, last = group[0], group[-1]
    is_level = line.left < first.left + line.size
    if mark := LIST_MARK.match(line.text) or _CITATION_KEY.match(line.text):
        is_bullet = not is_numbered(mark[0]) and mark[0][0] not in "-–+*"
        is_sibling = is_level and (LIST_MARK.match(first.text) or _CITATION_KEY.match(first.text))
        is_listed = last.text.endswith((";", "; and", "; or"))
        return bool(is_bullet or is_after_break or is_sibling or is_listed)
    if FIELD.match(line.text) and (is_after_break or FIELD.match(last.text)):
        return True
    is_set_in = line.left > last.left + _INDENT * line.size
    is_cut_off = last.text.endswith(("—", "--"))
    return (is_after_break or is_set_in or is_cut_off) and bool(speaker_label(line.text))
