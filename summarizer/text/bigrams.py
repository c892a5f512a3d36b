"""The pairs of adjacent terms in a pile."""

from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import Bools, Floats, Ints, Sparse, count_matrix, group, refill
from summarizer.text.pile import Pile, memoized


@dataclass(frozen=True)
class Bigrams:
    """A pile's bigrams, stop words included.

    Attributes:
        left, right: The two terms of each bigram.
        presence: Sentences by bigrams: 1 where it occurs.
        in_source: Sources by bigrams: 1 where it occurs.
    """

    n_terms: int
    keys: Ints
    left: Ints
    right: Ints
    has_content: Bools
    presence: Sparse
    in_source: Sparse

    def __len__(self) -> int:
        return len(self.keys)

    def found_in(self, terms: Ints) -> Ints:
        """Which of the bigrams occur in another text, given as terms of the same vocabulary."""
        keys = np.unique(terms[:-1] * self.n_terms + terms[1:])
        places = np.searchsorted(self.keys, keys)
        inside = places < len(self)
        found: Ints = places[inside][self.keys[places[inside]] == keys[inside]]
        return found

    def mean(self, values: Floats) -> Floats:
        """For each sentence, the mean of a value over its bigrams. Short ones count for less."""
        totals = self.presence @ values.astype(np.float32, copy=False)
        means: Floats = totals / (np.diff(self.presence.indptr) + 3)
        return means


@memoized
def bigrams_of(pile: Pile) -> Bigrams:
    """Index the pile's bigrams."""
    terms, n_terms = pile.terms, len(pile.vocabulary)
    places = np.flatnonzero((terms[:-1] > 0) & (terms[1:] > 0))
    keys = terms[places].astype(np.int64) * n_terms + terms[places + 1]
    numbers, first = group(keys)
    left, right = terms[places[first]], terms[places[first] + 1]
    counts = count_matrix(pile.sentence_of[places], numbers, (len(pile), len(first)))
    presence = refill(counts, np.ones_like(counts.data))
    in_source = pile.by_source(presence, pile.is_first)
    in_source.data[:] = 1
    is_stop = pile.vocabulary.is_stop
    has_content = ~(is_stop[left] & is_stop[right])
    return Bigrams(n_terms, keys[first], left, right, has_content, presence, in_source)
