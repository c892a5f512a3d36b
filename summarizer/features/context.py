"""Values of the sentences around a sentence. None reaches into another document."""

import numpy as np

from summarizer.core.arrays import Array, Floats
from summarizer.text.pile import Pile


def shifted(pile: Pile, values: Array, step: int) -> Floats:
    """The value of the next sentence (`step` 1) or the previous one (-1), or 0 if there is none."""
    same_document = pile.position[1:] > 0
    result = np.zeros(values.shape, dtype=np.float32)
    if step > 0:
        result[..., :-1] = values[..., 1:] * same_document
    else:
        result[..., 1:] = values[..., :-1] * same_document
    return result


def window_mean(pile: Pile, values: Array, before: int, after: int) -> Floats:
    """The mean over a sentence, some before it and some after."""
    rows = np.arange(len(pile))
    start = np.maximum(rows - before, pile.first_row)
    end = np.minimum(rows + after + 1, pile.end_row)
    totals = np.concatenate(([0], np.cumsum(values, dtype=np.float64)))
    means: Floats = (totals[end] - totals[start]) / (end - start)
    return means


def source_mean(pile: Pile, values: Array) -> Floats:
    """The mean over each source's sentences."""
    return np.bincount(pile.source_of, values) / np.bincount(pile.source_of)
