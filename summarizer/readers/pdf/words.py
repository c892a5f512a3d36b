"""The visible words of a page, with their places."""

import math
import re
from collections import Counter
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2

from summarizer.readers.pdf import bidi, native
from summarizer.readers.pdf.characters import ERASED, LINE_END_HYPHEN, Characters
from summarizer.readers.pdf.drawings import Drawings
from summarizer.readers.pdf.native import Numbers
from summarizer.readers.pdf.visibility import hidden_words, ruled_words

_BREAKS = f" \t\r\n\xa0\u2000-\u200a\u3000{ERASED}{LINE_END_HYPHEN}"
_WORD = re.compile(f"[^{_BREAKS}]+{LINE_END_HYPHEN}?")
_MAY_BE_RAISED = re.compile(r"[\d*∗†‡§]")
_DIRECTION_SAMPLES = 40
# In degrees.
_WIDEST_SKEW = 10
# The share of the page, on each side, in which sideways text is a stamp.
_STAMP_MARGIN = 0.12


class Word(NamedTuple):
    """Lengths are in points, with the text upright. `y` is the baseline's depth from the top.

    Attributes:
        start: The number of its first character.
        is_spaced: Whether a plain space stands before it, however narrow.
    """

    text: str
    left: float
    right: float
    y: float
    size: float
    start: int
    is_spaced: bool
    is_underlined: bool


def main_direction(text_page: pypdfium2.PdfTextPage) -> int:
    """The way that most of the text runs, in quarter turns anticlockwise."""
    count = text_page.count_chars()
    samples = range(0, count, max(1, count // _DIRECTION_SAMPLES))
    handle = native.address(text_page.raw)
    # The spaces that PDFium adds are upright whatever the text.
    inked = [n for n in samples if native.code_point(handle, n) > ord(" ")]
    turns = Counter((np.rint(_angles(native.matrices(handle, inked)) / 90) % 4).tolist())
    return int(max(turns, key=turns.__getitem__, default=0))


def read_words(
    page: pypdfium2.PdfPage, characters: Characters, drawings: Drawings, direction: int
) -> list[list[Word]]:
    """The words that run in the main direction, then those of each other one.

    Watermarks, which slant, and stamps along the edge are left out.
    """
    text, handle = characters.text, characters.handle
    spans = _cut_at_superscripts(
        [word.span() for word in _WORD.finditer(text)], characters, direction
    )
    if not spans:
        return [[]]
    texts = [text[start:end] for start, end in spans]
    starts = [start for start, _ in spans]
    firsts, lasts = starts.copy(), [end - 1 for _, end in spans]
    if bidi.has_right_to_left(text):
        for n in compress(range(len(texts)), map(bidi.has_right_to_left, texts)):
            places = _turned(native.origins(handle, range(*spans[n])), direction)[:, 0]
            texts[n] = bidi.spelled(texts[n], places.tolist())
            firsts[n], lasts[n] = starts[n] + int(places.argmin()), starts[n] + int(places.argmax())
    matrices = native.matrices(handle, starts)
    nominal = np.fromiter(map(native.font_size, repeat(handle), starts), float, len(starts))
    sizes = (abs(nominal) * np.hypot(matrices[:, 2], matrices[:, 3])).clip(0.1, 1e4)
    angles = _angles(matrices) + 180 * (nominal < 0)
    turns = np.rint(angles / 90)
    is_level = abs(angles - 90 * turns) < _WIDEST_SKEW
    origins, ends = native.origins(handle, firsts), native.loose_boxes(handle, lasts)
    is_spaced = [text[n - 1] == " " and text[n - 2] != ERASED for n in starts]
    bounds = np.reshape(page.get_bbox(), (2, 2))

    found = []
    for turn in sorted(
        {direction, *(turns % 4).astype(int).tolist()}, key=lambda t: t != direction
    ):
        lefts, baselines = _turned(origins, turn).T
        rights = np.maximum(lefts, _turned(ends.reshape(-1, 2, 2), turn)[:, :, 0].max(axis=1))
        is_kept = is_level & (turns % 4 == turn)
        low, high = np.sort(_turned(bounds, turn)[:, 1])
        if turn != direction:
            is_kept &= abs(baselines - (low + high) / 2) < (0.5 - _STAMP_MARGIN) * (high - low)
        if is_kept.any():
            # The band of the small letters, which no neighbour or underline reaches into.
            inset = np.minimum(0.1 * sizes, (rights - lefts) / 4)
            band = [
                lefts + inset,
                baselines + 0.05 * sizes,
                rights - inset,
                baselines + 0.55 * sizes,
            ]
            boxes = np.sort(_turned(np.column_stack(band).reshape(-1, 2, 2), -turn), axis=1)
            is_kept[is_kept] = ~hidden_words(
                page,
                drawings,
                handle,
                list(compress(starts, is_kept.tolist())),
                boxes.reshape(-1, 4)[is_kept],
                sizes[is_kept],
            )
        rules = drawings.rules[:0] if turn else drawings.rules
        is_struck, is_underlined = ruled_words(rules, lefts, rights, baselines, sizes)
        measures = [column.tolist() for column in (lefts, rights, high - baselines, sizes)]
        rows = zip(texts, *measures, starts, is_spaced, is_underlined.tolist(), strict=True)
        found.append(list(map(Word._make, compress(rows, (is_kept & ~is_struck).tolist()))))
    return found


def _angles(matrices: Numbers) -> Numbers:
    return np.degrees(np.arctan2(matrices[:, 1], matrices[:, 0]))


def _turned(points: Numbers, turn: int) -> Numbers:
    """Points as they lie once text of this direction is upright."""
    cos, sin = round(math.cos(turn * math.pi / 2)), round(math.sin(turn * math.pi / 2))
    return points @ np.array([[cos, -sin], [sin, cos]], float) if turn else points


def _cut_at_superscripts(
    spans: list[tuple[int, int]], characters: Characters, direction: int
) -> list[tuple[int, int]]:
    """Make words of their own of the figures and stars that stand above or below the line."""
    search, text = _MAY_BE_RAISED.search, characters.text
    indexes = [n for start, end in spans if search(text, start, end) for n in range(start, end)]
    heights = _turned(native.origins(characters.handle, indexes), direction)[:, 1]
    is_step = (abs(np.diff(heights)) > 1) & (np.diff(indexes) == 1)
    cuts = {indexes[n + 1] for n in is_step.nonzero()[0].tolist()}
    if not cuts:
        return spans
    starts, ends = zip(*spans, strict=True)
    return list(zip(sorted(cuts.union(starts)), sorted(cuts.union(ends)), strict=True))
