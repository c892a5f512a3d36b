"""SumBasic (Nenkova and Vanderwende 2005): the mean probability of a sentence's words."""

import numpy as np

from summarizer.core.arrays import TINY, Floats, relative, row_numbers
from summarizer.features.columns import Columns
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The score with probabilities from the sentence's document, and from the whole pile."""
    return _columns(query.pile)


@memoized
def word_probabilities(pile: Pile) -> Floats:
    """Each content word's share of the pile."""
    totals = np.bincount(pile.counts.indices, pile.counts.data, len(pile.vocabulary))
    probabilities: Floats = totals / (totals.sum() + TINY)
    return probabilities


def mean_probability(pile: Pile, probabilities: Floats) -> Floats:
    """For each sentence, the mean over its content words, as a share of the best sentence's."""
    return relative(pile.presence @ probabilities / np.maximum(pile.n_content, 1))


@memoized
def _columns(pile: Pile) -> Columns:
    rows = row_numbers(pile.counts)
    counts = pile.by_source(pile.counts)
    counts.sort_indices()
    sources = pile.source_of[rows]
    own = counts[sources, pile.counts.indices] if len(rows) else np.zeros(0)
    total = np.bincount(rows, own / counts.sum(axis=1)[sources], len(pile))
    return {
        "document": total / np.maximum(pile.n_content, 1),
        "cluster": mean_probability(pile, word_probabilities(pile)),
    }
