"""What training showed about words and bigrams in general, kept as counts under their hashes."""

from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import Floats, Ints, Weights
from summarizer.text.bigrams import bigrams_of
from summarizer.text.pile import Pile
from summarizer.text.query import Query

WORD_SLOTS = 1 << 17
BIGRAM_SLOTS = 1 << 19


def word_slots(hashes: Ints) -> Ints:
    """Where the counts of words are kept."""
    return hashes & (WORD_SLOTS - 1)


def bigram_slots(pile: Pile, numbers: Ints) -> Ints:
    """Where the counts of some of a pile's bigrams are kept."""
    bigrams, hashes = bigrams_of(pile), pile.vocabulary.hashes
    mixed = hashes[bigrams.left[numbers]] * 1_000_003 + (hashes[bigrams.right[numbers]] >> 7)
    return WORD_SLOTS + (mixed & (BIGRAM_SLOTS - 1))


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Reads the counts.

    For each slot, "seen" is the number of training piles that held the word or bigram, "used" how
    many of their references did, and "expected" how many would have for one of its frequency.
    """

    weights: Weights

    def of_words(self, query: Query) -> tuple[Floats, Floats]:
        """The log lift and the commonness of each term of the query's pile."""
        if self not in query.memo:
            slots = word_slots(query.pile.vocabulary.hashes)
            query.memo[self] = self.log_lift(slots), self.commonness(slots)
        found: tuple[Floats, Floats] = query.memo[self]
        return found

    def commonness(self, slots: Ints) -> Floats:
        """From 0 for the unknown to 1 for what every pile holds."""
        seen = self.weights["lexicon.seen"][slots].astype(np.float32)
        share: Floats = np.log1p(seen * np.float32(100 / self.weights["lexicon.piles"])) / 4.6
        return share

    def log_lift(self, slots: Ints) -> Floats:
        """Above 0 for what people carry into summaries, and below for what they leave behind."""
        used = self.weights["lexicon.used"][slots].astype(np.float32)
        expected = self.weights["lexicon.expected"][slots].astype(np.float32)
        odds: Floats = np.log((used + 1) / (expected + 1))
        return odds
