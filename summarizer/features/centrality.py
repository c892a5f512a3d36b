"""How much of what a sentence says is said elsewhere in the pile."""

import numpy as np

from summarizer.core.arrays import Floats, Sparse, refill, relative, unit, unit_rows
from summarizer.features.columns import Columns
from summarizer.text.bigrams import bigrams_of
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """Likeness to the pile as a whole, and how widely the sentence's words recur."""
    return _columns(query.pile)


@memoized
def centrality(pile: Pile) -> Floats:
    """Each sentence's cosine with the sum of all."""
    cosines: Floats = pile.vectors @ unit(pile.vectors.T @ pile.is_first.astype(np.float32))
    return cosines


@memoized
def source_vectors(pile: Pile) -> Sparse:
    """Sources by terms: tf-idf, in rows of length 1."""
    counts = pile.source_counts
    return unit_rows(counts, np.log1p(counts.data) * pile.idf[counts.indices])


@memoized
def source_presence(pile: Pile) -> Sparse:
    """Sources by terms: 1 where a content word occurs."""
    return refill(pile.source_counts, np.ones_like(pile.source_counts.data))


@memoized
def bigram_frequency(pile: Pile) -> Floats:
    """How many distinct sentences hold each bigram."""
    frequency: Floats = bigrams_of(pile).presence.T @ pile.is_first.astype(np.float32)
    return frequency


def content_mean(pile: Pile, values: Floats) -> Floats:
    """For each sentence, the mean of a value over its content words. Short ones count for less."""
    means: Floats = pile.presence @ values.astype(np.float32, copy=False) / (pile.n_content + 2)
    return means


@memoized
def _columns(pile: Pile) -> Columns:
    bigrams = bigrams_of(pile)
    sources = source_vectors(pile)
    source_cosine = sources @ unit(sources.sum(axis=0))
    repeats = bigrams.mean(np.log(bigram_frequency(pile)) * bigrams.has_content)
    return {
        "cosine": relative(centrality(pile)),
        "nearby": relative(pile.window_mean(centrality(pile), 3, 3)),
        "source": source_cosine[pile.source_of],
        "unity": source_cosine.mean(),
        "n_sources": np.log(pile.n_sources),
        "word_repeats": relative(content_mean(pile, np.log(pile.sentence_frequency.clip(1)))),
        "bigram_repeats": repeats,
        "bigram_repeats_of_best": relative(repeats),
        "unique_words": content_mean(pile, (pile.sentence_frequency == 1).astype(np.float32)),
    }
