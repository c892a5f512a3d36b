"""What a whole plain text tells about any one of its lines."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from summarizer.core.patterns import lazy_pattern
from summarizer.core.tokens import is_unspaced
from summarizer.core.typography import BULLETS, ends_sentence, is_row_of_figures
from summarizer.documents.blocks import Block, Place
from summarizer.documents.turns import is_transcript
from summarizer.languages.english.words import BEFORE_ITS_NUMBER, UNFINISHED, looks_like_title

_WIDEST_WRAP = 140
_USUAL_WRAP = 80
_NARROWEST_WRAP = 30
_COLUMN_GAP = lazy_pattern(r"\S(?:\t| {3}| ?\| ?| [·»›] | > )")
_DIGITS = lazy_pattern(r"\d+")
_CODE_ENDS = ("{", "}", "};", "();", "):")


def is_layout(line: str) -> bool:
    """Whether a line with no full stop is a row of figures, a menu, a rule or a line of code."""
    if line.endswith(_CODE_ENDS) and (line[-1] != ":" or line.startswith(("def ", "class "))):
        return True
    if line[-1].isdigit() or line[-1] in "%)":
        if is_row_of_figures(line):
            return True
    elif not line[-1].isalnum() and not any(map(str.isalnum, line)):
        return True
    gaps = len(_COLUMN_GAP.findall(line))
    return gaps >= 2 and 5 * (gaps + 1) > len(line.split())


class Lines:
    """The lines of a text, and how it is wrapped.

    Attributes:
        heads: The lines that recur at the top or foot of pages, but for their numbers.
        is_plain: Whether each finished line after a blank one is a paragraph of its own.
    """

    def __init__(self, text: str, original: str) -> None:
        self._lines, self._original = text.splitlines(keepends=True), original
        self.heads = _running_heads(text)
        self.is_transcript = is_transcript(self._filled)
        self.is_plain = not (self.is_transcript or self._is_double_spaced)

    def __iter__(self) -> Iterator[tuple[int, str, bool, Place]]:
        """Each line that has text: its offset, itself stripped, if a gap precedes, its place."""
        offset, after_gap, number = 0, True, 1
        page = 1 if "\f" in self._original else None
        for raw in self._lines:
            if line := raw.strip():
                yield offset + raw.find(line[0]), line, after_gap, Place(page, number)
                after_gap = False
            else:
                after_gap = after_gap or raw != "\f"
            offset += len(raw)
            if (end := self._original[offset - 1]) in "\n\r":
                number += 1
            elif page and end == "\f":
                page += 1

    def continues(self, previous: str, line: str, after_gap: bool) -> bool:
        """Whether a line carries on the text of the one before it."""
        if not after_gap and _is_parted_reference(previous, line):
            return True
        if ends_sentence(previous):
            # After an abbreviation it does; the sentence splitter tells the two apart.
            return not after_gap or (self._is_double_spaced and self._is_full(previous, line))
        if previous[-1] == ":":
            return line[0].islower() and (self._is_double_spaced or not after_gap)
        if after_gap and not self._is_double_spaced:
            # A stray blank line inside a sentence, unless the line before is a heading.
            return line[0].islower() and line[:4].islower() and len(previous) > _NARROWEST_WRAP
        last_word = previous.rpartition(" ")[2]
        if line[:2].islower() or previous[-1] in ",;-\u2010\xad(&，、" or last_word in UNFINISHED:
            return True
        return self._is_full(previous, line) and not (
            looks_like_title(previous) and len(previous) < 0.9 * self._width
        )

    def is_wrapped_number(self, block: Block, previous: str, line: str) -> bool:
        """Whether what looks like a list mark is the "12." of a wrapped "May 12.", or the like."""
        if previous.count("(") > previous.count(")") and line.partition(" ")[0][1:] == ")":
            return True
        if _is_parted_reference(previous, line):
            return True
        unfinished = (
            block.kind != "list_item" and not ends_sentence(previous) and previous[-1] not in ":;"
        )
        is_first_mark = line.startswith(("1.", "1)", "a)", "(1)", "(a)", "- ", "* ", *BULLETS))
        return unfinished and not is_first_mark and self._is_full(previous, line)

    def _is_full(self, previous: str, line: str) -> bool:
        """Whether the line's first word would have had trouble fitting on the one before."""
        needed = len(previous) + 1 + (1 if is_unspaced(line[0]) else len(line.partition(" ")[0]))
        # One text may be set in several widths, as beside a picture and below it.
        least = 0.8 * (min(self._width, _USUAL_WRAP) if self._width <= _WIDEST_WRAP else math.inf)
        return least < needed and len(previous) < max(1.3 * self._width, _WIDEST_WRAP)

    @cached_property
    def _filled(self) -> list[str]:
        return list(filter(None, map(str.strip, self._lines)))

    @cached_property
    def _width(self) -> float:
        """The width at which lines are wrapped, or infinity if they are not."""
        lengths = sorted(map(len, self._filled))
        width = lengths[int(0.9 * len(lengths))]
        full = [n for n, line in enumerate(self._filled[:-1]) if len(line) > 0.75 * width]
        run_on = sum(not ends_sentence(self._filled[n]) for n in full)
        # Notes, one to a line and with no full stops, look wrapped but never end a sentence.
        punctuated = any(map(ends_sentence, self._filled))
        is_wrapped = _NARROWEST_WRAP <= width <= _WIDEST_WRAP and 2 * run_on >= len(full)
        return width if is_wrapped and punctuated else math.inf

    @cached_property
    def _is_double_spaced(self) -> bool:
        """Whether even wrapped lines have blank lines between them."""
        filled = self._filled
        if len(filled) < 4 or len(self._lines) < 1.9 * len(filled) - 1 or self.is_transcript:
            return False
        return 4 * sum([line[0].islower() for line in filled]) > len(filled) and (
            self._width < _WIDEST_WRAP
        )


def _is_parted_reference(previous: str, line: str) -> bool:
    return line[0].isdigit() and bool(BEFORE_ITS_NUMBER.search(previous[-20:]))


def _running_heads(text: str) -> frozenset[str]:
    if "\f" not in text:
        return frozenset()
    pages = [page for page in text.split("\f") if page.strip()]
    edges = []
    for page in pages:
        lines = [line for line in map(str.strip, page.splitlines()) if line]
        edges.append({line for line in lines[:2] + lines[-2:] if not ends_sentence(line)})
    counts = Counter(shape for edge in edges for shape in {_DIGITS.sub("0", line) for line in edge})
    # A third, since books alternate two heads.
    needed = max(2, len(pages) / 3)
    return frozenset(
        line for edge in edges for line in edge if counts[_DIGITS.sub("0", line)] >= needed
    )
