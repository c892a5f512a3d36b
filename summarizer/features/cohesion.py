"""The distribution of a sentence's overlaps with the other sentences of its document and pile."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.core.arrays import Floats, Ints, Sparse, group, row_numbers
from summarizer.features.columns import Columns
from summarizer.text.pile import Pile

# A median needs every pair. Past this many sentences a fixed sample stands in, to stay linear.
_SAMPLE = 2000
_BATCH = 500
_MOST_SHARED = 24
_BIN_EDGES = (0.0, 0.1, 0.2, 0.4)
_NAMES = ("mean", "median", "deviation", "none", "to_10", "to_20", "to_40", "above_40")


def cohesion_columns(pile: Pile, presence: Sparse) -> Columns:
    """Mean, median, deviation and histogram, given which sentence holds which item.

    An overlap is the share of the sentence's items that the other sentence holds too.
    """
    scopes = {"document": pile.document_of, "cluster": np.zeros(len(pile), dtype=np.int64)}
    return {
        f"{scope}_{name}": values
        for scope, part_of in scopes.items()
        for name, values in zip(_NAMES, _describe(presence, part_of), strict=True)
    }


def _describe(presence: Sparse, part_of: Ints) -> list[Floats]:
    counts = _count_overlaps(presence, part_of)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    overlaps = np.arange(_MOST_SHARED + 1) / np.maximum(np.diff(presence.indptr), 1)[:, None]
    mean = (shares * overlaps).sum(axis=1)
    deviation = np.sqrt((shares * (overlaps - mean[:, None]) ** 2).sum(axis=1))
    middle = (shares.cumsum(axis=1) >= 0.5).argmax(axis=1)
    bins = np.searchsorted(_BIN_EDGES, overlaps)
    histogram = [(shares * (bins == n)).sum(axis=1) for n in range(len(_BIN_EDGES) + 1)]
    return [mean, overlaps[np.arange(len(middle)), middle], deviation, *histogram]


def _count_overlaps(presence: Sparse, part_of: Ints) -> Floats:
    """For each sentence, how many others of its part share 0, 1, 2... items with it."""
    n_rows, width = presence.shape[0], _MOST_SHARED + 1
    # Giving each part its own copy of every item keeps the parts apart in one product.
    items, first = group(part_of[row_numbers(presence)] * presence.shape[1] + presence.indices)
    matrix = csr_array((presence.data, items, presence.indptr), shape=(n_rows, len(first)))
    shuffled = np.lexsort((np.random.default_rng(0).random(n_rows), part_of))
    in_sample = np.zeros(n_rows, dtype=bool)
    in_sample[shuffled] = np.arange(n_rows) - np.searchsorted(part_of, part_of) < _SAMPLE
    others = matrix[in_sample].T.tocsr()

    counts = np.zeros((n_rows, width))
    for start in range(0, n_rows, _BATCH):
        shared = matrix[start : start + _BATCH] @ others
        cells = row_numbers(shared) * width + np.minimum(shared.data, _MOST_SHARED).astype(np.int32)
        batch = counts[start : start + _BATCH]
        batch[:] = np.bincount(cells, minlength=batch.size).reshape(batch.shape)
    counts[:, 0] = np.bincount(part_of, in_sample)[part_of] - counts.sum(axis=1)
    itself = np.minimum(np.diff(presence.indptr), _MOST_SHARED)
    counts[in_sample, itself[in_sample]] -= 1
    return counts
