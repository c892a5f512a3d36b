"""How much of the references each word, bigram and sentence of a pile holds."""

from collections.abc import Sequence

import numpy as np

from summarizer.core.arrays import Floats
from summarizer.text.bigrams import bigrams_of
from summarizer.text.pile import Pile


def word_shares(pile: Pile, references: Sequence[str]) -> Floats:
    """For each term, the share of the references that use it."""
    shares = np.zeros(len(pile.vocabulary), dtype=np.float32)
    for reference in references:
        shares[pile.vocabulary.encode(reference)] += 1 / len(references)
    shares[0] = 0
    return shares


def bigram_shares(pile: Pile, references: Sequence[str]) -> Floats:
    """For each bigram, the share of the references that use it."""
    bigrams = bigrams_of(pile)
    shares = np.zeros(len(bigrams), dtype=np.float32)
    for reference in references:
        shares[bigrams.found_in(pile.vocabulary.encode(reference))] += 1 / len(references)
    return shares


def reference_density(pile: Pile, references: Sequence[str]) -> Floats:
    """For each sentence, how densely its bigrams occur in the references: its ROUGE-2 a word."""
    return bigrams_of(pile).mean(bigram_shares(pile, references))
