"""Counts which words and bigrams people carry from documents into their summaries."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from summarizer.core.arrays import Floats, Ints, Weights
from summarizer.datasets.examples import Example
from summarizer.features.centrality import bigram_frequency
from summarizer.features.lexicon import BIGRAM_SLOTS, WORD_SLOTS, bigram_slots, word_slots
from summarizer.learning.run import TrainingRun, own_documents, pile_numbers
from summarizer.learning.targets import bigram_shares, word_shares
from summarizer.text.bigrams import bigrams_of
from summarizer.text.pile import Pile

# A sample sees a lexicon made without its own fold, or the networks would trust it too much.
N_FOLDS = 5
_COUNTS = ("lexicon.seen", "lexicon.used", "lexicon.expected")
# What fewer piles than this hold says nothing general, and would tell what one document said.
_FEWEST_PILES = 2


def count_lexicons(
    run: TrainingRun, examples: Sequence[Example], start: Weights | None
) -> tuple[Weights, list[Weights]]:
    """Return the lexicon of all examples, and one without each fold of `pile_numbers`."""
    by_pile: dict[int, list[Example]] = defaultdict(list)
    for number, example in zip(pile_numbers(examples).tolist(), examples, strict=True):
        by_pile[number].append(example)
    counts = np.zeros((N_FOLDS, len(_COUNTS), WORD_SLOTS + BIGRAM_SLOTS), dtype=np.float32)
    piles = np.bincount(np.array(list(by_pile)) % N_FOLDS, minlength=N_FOLDS)
    counted = run.map(_count, list(by_pile.values()), "lexicon")
    for number, (slots, values) in zip(by_pile, counted, strict=True):
        counts[number % N_FOLDS][:, slots] += values
    total, n_piles = counts.sum(axis=0), piles.sum()
    if start:
        total += np.stack([start[name] for name in _COUNTS])
        n_piles += start["lexicon.piles"]
    without = [_pack(total - counts[fold], n_piles - piles[fold]) for fold in range(N_FOLDS)]
    return _pack(total, n_piles), without


def _pack(counts: Floats, n_piles: int) -> Weights:
    # Coarse steps cost nothing that can be measured, and halve the saved model.
    rounded = np.round(counts * (counts[0] >= _FEWEST_PILES) * 8) / 8
    packed = dict(zip(_COUNTS, rounded.clip(0, 60_000).astype(np.float16), strict=True))
    return packed | {"lexicon.piles": np.array(max(n_piles, 1))}


def _count(examples: list[Example]) -> tuple[Ints, Floats]:
    pile = Pile(own_documents(examples[0]), examples[0].language)
    words = sum(word_shares(pile, example.targets) for example in examples)
    bigrams = sum(bigram_shares(pile, example.targets) for example in examples)
    # Many questions about one pile are more evidence than one, but not in proportion.
    scale = len(examples) ** -0.5
    slots = np.concatenate(
        [word_slots(pile.vocabulary.hashes), bigram_slots(pile, np.arange(len(bigrams_of(pile))))]
    )
    occurrences = np.bincount(pile.terms, minlength=len(pile.vocabulary))
    used = np.concatenate([words, bigrams]) * scale
    expected = np.concatenate(
        [
            _usual(np.asarray(words), occurrences),
            _usual(np.asarray(bigrams), bigram_frequency(pile)),
        ]
    )
    return slots, np.stack([np.ones(len(slots)), used, expected * scale]).astype(np.float32)


def _usual(used: Floats, frequency: Floats | Ints) -> Floats:
    """The mean of `used` over the items of about the same frequency."""
    band = np.log2(np.maximum(frequency, 1) ** 1.5).astype(np.int64)
    means: Floats = np.bincount(band, used)[band] / np.bincount(band)[band]
    return means
