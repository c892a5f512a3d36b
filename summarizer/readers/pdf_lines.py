"""The lines of a PDF page, with their places and type."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from statistics import median

import pypdfium2
import pypdfium2.raw as pdfium

from summarizer.readers.paragraphs import raised

# PDFium writes a hyphen at the end of a line as \x02, and no line break after it.
_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")
_POSSIBLE_MARK = re.compile(r"(?<=[^\s\d])\s{0,2}(\d{1,3}(?:[,–]\d{1,3})*|[*∗†‡§]+)")
# Stands in for a character that is taken out, so that the others keep their numbers.
_ERASED = "\0"
_TYPEWRITER = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|cms?l?tt|sftt|txtt|nimbusmon", re.I
)
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx", re.I)
_SPACES = re.compile(r"\s+")
# Old TeX fonts draw an accent and then its letter.
_ACCENTS = dict(zip("¨´ˆ˜ˇ˘˚¸", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u0327", strict=True))
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([aeiouıAEIOUcCgnszSZ])")
_SAMPLES = 5
# From one word's last letter to the next word's first, in font sizes.
_CELL_GAP = 2.6
_LONGEST_LIST_MARK = 5


@dataclass(frozen=True, slots=True)
class Line:
    """Lengths are in points, and `y` is the baseline's distance from the top of the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    is_typewriter: bool
    is_cell: bool


@dataclass(frozen=True, slots=True)
class Page:
    """A page's lines in the order they are drawn, which is nearly always the reading order."""

    lines: list[Line]
    height: float


def read_page(page: pypdfium2.PdfPage) -> Page:
    """The lines that run the same way as most of the page, which leaves out stamps."""
    text_page = page.get_textpage()
    characters = _Characters(text_page)
    spans = characters.stretches()
    angles = [characters.angle(start) for start, _ in spans]
    lengths: Counter[int] = Counter()
    for angle, (start, end) in zip(angles, spans, strict=True):
        lengths[angle] += end - start
    upright = max(lengths, key=lengths.__getitem__, default=0)
    height = characters.turn(upright, page.get_bbox())
    characters.erase_footnote_marks()
    lines = [
        characters.line(*cell, is_cell=len(row) > 1)
        for start, end in characters.stretches()
        if characters.angle(start) == upright
        for row in characters.rows(start, end)
        for cell in row
    ]
    text_page.close()
    return Page(lines, height)


def _legible(text: str) -> str:
    text = text.replace(_ERASED, "").replace("\x02", "-")
    # PDFium gives a character beyond U+FFFF as two halves.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _ACCENTED.sub(_composed, " ".join(whole.split()))


def _composed(accented: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", accented[2].replace("ı", "i") + _ACCENTS[accented[1]])
    # People also type ´ for an apostrophe, as in "it´s".
    return letter if len(letter) == 1 and accented[0] != "´s" else accented[0]


class _Characters:
    """Asks PDFium about a few characters of each line: asking about them all is slow."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._page = page = text_page.raw
        # One by one, since the text that PDFium gives in bulk is not numbered as its characters.
        codes = (pdfium.FPDFText_GetUnicode(page, n) for n in range(text_page.count_chars()))
        self.text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
        self._matrix = pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(256)
        self._cos, self._sin, self._top = 1.0, 0.0, 0.0

    def stretches(self) -> list[tuple[int, int]]:
        """Where the pieces that PDFium takes for lines start and end."""
        return [(m.start(), m.start() + len(m[0].rstrip())) for m in _LINE.finditer(self.text)]

    def angle(self, index: int) -> int:
        """The direction of writing, to the nearest 15 degrees."""
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        return 15 * round(math.degrees(math.atan2(self._matrix.b, self._matrix.a)) / 15) % 360

    def turn(self, angle: int, box: tuple[float, float, float, float]) -> float:
        """Measure from now on with text of this angle upright, and give the page's height."""
        self._cos, self._sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        heights = [y * self._cos - x * self._sin for x in box[::2] for y in box[1::2]]
        self._top = max(heights)
        return max(heights) - min(heights)

    def erase_footnote_marks(self) -> None:
        """Take out the small raised numbers and stars, but for powers."""
        self.text = _POSSIBLE_MARK.sub(self._without_mark, self.text)

    def rows(self, start: int, end: int) -> list[list[tuple[int, int]]]:
        """Cut a stretch into its true lines, and those at the gaps between cells or columns.

        PDFium runs lines together when the type is small.
        """
        rows: list[list[tuple[int, int]]] = [[]]
        row_start, size = start, self._size(start)
        for space in _SPACES.finditer(self.text, start, end):
            (x, y), (next_x, next_y) = self._origin(space.start() - 1), self._origin(space.end())
            if abs(next_y - y) < size / 2 and next_x - x < _CELL_GAP * size:
                continue
            size = max(self._size(space.start() - 1), self._size(space.end()))
            is_new_row = abs(next_y - y) > 0.8 * size
            is_gap = next_x - x > _CELL_GAP * size
            if is_new_row or (is_gap and space.start() > row_start + _LONGEST_LIST_MARK):
                rows[-1].append((start, space.start()))
                start = space.end()
            if is_new_row:
                rows.append([])
                row_start = start
        rows[-1].append((start, end))
        return rows

    def line(self, start: int, end: int, is_cell: bool) -> Line:
        """The line that has these characters."""
        inked = [n for n in range(start, end) if not self.text[n].isspace()]
        samples = [inked[len(inked) * (2 * n + 1) // (2 * _SAMPLES)] for n in range(_SAMPLES)]
        fonts = [self._font(n) for n in samples]
        # Inline code and subscripts are smaller than the line's own type.
        size = max(map(self._size, samples))
        return Line(
            text=_legible(self.text[start:end]),
            left=self._origin(start)[0],
            right=self._origin(end - 1)[0] + size / 2,
            y=median(self._origin(n)[1] for n in samples),
            size=round(size, 1),
            is_bold=all(map(_BOLD.search, fonts)),
            is_typewriter=all(map(_TYPEWRITER.search, fonts)),
            is_cell=is_cell,
        )

    def _without_mark(self, mark: re.Match[str]) -> str:
        word, index = mark.start() - 1, mark.start(1)
        (x, y), (mark_x, mark_y) = self._origin(word), self._origin(index)
        size = self._size(word)
        is_raised = 0.2 * size < y - mark_y < 0.7 * size and -size < mark_x - x < 2 * size
        if not is_raised or self._size(index) > 0.9 * size:
            return mark[0]
        before = self.text[max(0, word - 3) : word + 1]
        return raised(mark[1], before).rjust(len(mark[0]), _ERASED)

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page, index, x, y)
        return (
            x.value * self._cos + y.value * self._sin,
            self._top - (y.value * self._cos - x.value * self._sin),
        )

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        nominal: float = pdfium.FPDFText_GetFontSize(self._page, index)
        return abs(nominal) * math.hypot(self._matrix.c, self._matrix.d)

    def _font(self, index: int) -> str:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        return self._name.value.decode("latin-1")
