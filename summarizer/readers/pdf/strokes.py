"""What the strokes and dots around words say: struck out, underlined, walled off or listed."""

from typing import NamedTuple

import numpy as np

from summarizer.core.arrays import ranges
from summarizer.readers.pdf.drawings import MOST_SHAPES, Drawings
from summarizer.readers.pdf.native import Flags, Numbers


class Strokes(NamedTuple):
    """A flag for each word.

    Attributes:
        opens_cell: Whether an upright rule parts it from the word before.
        has_bullet: Whether a dot stands before it that is drawn as a shape, as browsers draw them.
    """

    is_struck: Flags
    is_underlined: Flags
    opens_cell: Flags
    has_bullet: Flags


def find_strokes(
    drawings: Drawings, lefts: Numbers, rights: Numbers, baselines: Numbers, sizes: Numbers
) -> Strokes:
    """The strokes at the words of an upright page."""
    is_struck, is_underlined = _ruled(drawings.rules, lefts, rights, baselines, sizes)
    opens_cell, has_bullet = np.zeros((2, len(lefts)), bool)
    runs_on = np.append(False, abs(np.diff(baselines)) < sizes[1:] / 2)
    middles = (baselines + 0.3 * sizes)[:, None]
    if len(drawings.walls):
        left, bottom, right, top = drawings.walls[:MOST_SHAPES].T
        x, later = (left + right) / 2, runs_on.nonzero()[0]
        is_between = (rights[later - 1, None] < x) & (x < lefts[later, None])
        is_beside = (bottom < middles[later]) & (middles[later] < top)
        opens_cell[later] = (is_between & is_beside).any(axis=1)
    if len(drawings.dots):
        left, bottom, right, top = drawings.dots[:MOST_SHAPES].T
        first = (~runs_on).nonzero()[0]
        gaps = (lefts[first, None] - right) / sizes[first, None]
        rises = abs((bottom + top) / 2 - middles[first]) / sizes[first, None]
        has_bullet[first] = ((gaps > 0.2) & (gaps < 1.5) & (rises < 0.25)).any(axis=1)
    return Strokes(is_struck, is_underlined, opens_cell, has_bullet)


def _ruled(
    rules: Numbers, lefts: Numbers, rights: Numbers, baselines: Numbers, sizes: Numbers
) -> tuple[Flags, Flags]:
    """Which words are struck out, and which are underlined."""
    is_struck, is_underlined = np.zeros((2, len(lefts)), bool)
    rules = rules[:MOST_SHAPES]
    heights = (rules[:, 1] + rules[:, 3]) / 2
    order = np.argsort(baselines)
    reach = np.median(sizes)
    firsts, lasts = np.searchsorted(
        baselines[order], [heights - 0.6 * reach, heights + 0.3 * reach]
    )
    # A pair for each rule with each word at about its height.
    rule = np.repeat(np.arange(len(rules)), lasts - firsts)
    word = order[ranges(firsts, lasts - firsts)]
    left, _, right, _ = rules.T
    is_within = (lefts[word] > left[rule] - reach / 3) & (rights[word] < right[rule] + reach / 2)
    covered = np.bincount(rule, is_within * (rights - lefts)[word], len(rules))
    # The lines of a chart or a table run on past the words that they touch.
    is_marked = is_within & (covered > 0.6 * (right - left))[rule]
    rule, word = rule[is_marked], word[is_marked]
    rise = (heights[rule] - baselines[word]) / sizes[word]
    is_struck[word[(rise > 0.18) & (rise < 0.45)]] = True
    is_underlined[word[rise < 0]] = True
    return is_struck, is_underlined
