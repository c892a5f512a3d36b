"""Array types, and the few array operations that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Array = NDArray[Any]
# scipy.sparse has no type information of its own.
Sparse = Any
# Everything that a model has learned, by name. Saved as it is.
Weights = dict[str, Array]

TINY = 1e-12


def relative(values: Array) -> Floats:
    """Non-negative values as shares of the largest."""
    scaled: Floats = values / (values.max(initial=0) + TINY)
    return scaled


def shares(values: Array) -> Floats:
    """Non-negative values scaled to sum to 1, or left at 0."""
    scaled: Floats = values / (values.sum() + TINY)
    return scaled.astype(np.float32)


def softmax(logits: Array) -> Floats:
    """Probabilities that sum to 1 along the last axis."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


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


def group(keys: Ints) -> tuple[Ints, Ints]:
    """Number the distinct keys, which are not negative. Return their numbers and first places.

    Where a key and its place fit into one integer, sorting those is five times faster than the
    stable argsort inside `numpy.unique`.
    """
    shift = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + shift > 63:
        _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        return inverse.astype(np.int32), first
    packed = (keys.astype(np.int64, copy=False) << shift) | np.arange(len(keys))
    packed.sort()
    order = packed & ((1 << shift) - 1)
    packed >>= shift
    is_new = np.ones(len(keys), dtype=bool)
    np.not_equal(packed[1:], packed[:-1], out=is_new[1:])
    numbers = np.empty(len(keys), dtype=np.int32)
    numbers[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return numbers, order[is_new]


def count_matrix(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """How often each pair of a row and a column occurs. `rows` must be in order."""
    row_starts = np.searchsorted(rows, np.arange(shape[0] + 1, dtype=rows.dtype)).astype(np.int32)
    ones = np.ones(len(rows), dtype=np.float32)
    matrix = csr_array((ones, columns.astype(np.int32), row_starts), shape=shape)
    matrix.sum_duplicates()
    return matrix


def refill(matrix: Sparse, values: Array) -> Sparse:
    """A sparse matrix with other values in the same places."""
    data = values.astype(np.float32, copy=False)
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_numbers(matrix: Sparse) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def unit_rows(matrix: Sparse, values: Array) -> Sparse:
    """The matrix refilled with `values`, and each row scaled to length 1."""
    rows = row_numbers(matrix)
    norms = np.sqrt(np.bincount(rows, np.square(values), matrix.shape[0])) + TINY
    return refill(matrix, values / norms[rows])
