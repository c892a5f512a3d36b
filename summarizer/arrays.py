"""Array types, and the few array operations that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Array = NDArray[Any]
# scipy.sparse has no type information of its own.
Sparse = Any

TINY = 1e-12


def relative(values: Array) -> Floats:
    """Non-negative values as shares of the largest."""
    scaled: Floats = values / (values.max(initial=0) + TINY)
    return scaled


def unit(vector: Array) -> Floats:
    """The vector scaled to length 1, or left at 0."""
    scaled: Floats = vector / (np.sqrt(np.square(vector).sum()) + TINY)
    return scaled


def best(values: Array, count: int) -> Ints:
    """The indices of the `count` largest values, largest first. Ties go to the earlier."""
    if count >= len(values):
        return np.argsort(-values, kind="stable")
    cut = np.partition(values, -count)[-count]
    contenders = np.flatnonzero(values >= cut)
    return contenders[np.argsort(-values[contenders], kind="stable")[:count]]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The ranges that begin at `starts`, one after another."""
    ends = np.cumsum(lengths)
    joined: Ints = np.arange(lengths.sum()) + np.repeat(starts - ends + lengths, lengths)
    return joined
