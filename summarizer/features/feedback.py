"""Likeness to the passages that match the query, which finds what uses other words."""

import numpy as np

from summarizer.core.arrays import Floats, relative, shares, unit
from summarizer.features.centrality import (
    centrality,
    content_mean,
    source_presence,
    source_vectors,
)
from summarizer.features.columns import Columns
from summarizer.features.matching import matches_of
from summarizer.text.bigrams import bigrams_of
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """Cosines with the matching passages, and how widely matching sources use the same words."""
    pile = query.pile
    bigrams = bigrams_of(pile)
    wider = likeness(pile, passage_weights(query))
    spread = bigrams.mean(bigram_spread(query) * bigrams.has_content)
    in_passages = bigrams.presence.T @ passage_weights(query)
    # A sentence is no evidence for itself.
    echoed = bigrams.mean(in_passages * bigrams.has_content) - passage_weights(query) * (
        bigrams.mean(bigrams.has_content.astype(np.float32))
    )
    return {
        "guess": first_guess(query),
        "cosine": feedback(query),
        "wider": wider,
        "other_words": likeness(pile, _seeds(query), leave_out=query.term_weights),
        "nearby": relative(pile.window_mean(feedback(query), 3, 3)),
        "around": relative(pile.window_mean(feedback(query), 15, 15)),
        "passage": relative(passage_weights(query)),
        "source": source_likeness(query)[pile.source_of],
        "word_spread": relative(content_mean(pile, word_spread(query))),
        "bigram_spread": spread,
        "bigram_spread_of_best": relative(spread),
        "bigram_echo": relative(np.sqrt(echoed.clip(0))),
    }


def likeness(pile: Pile, weights: Floats, leave_out: Floats | None = None) -> Floats:
    """Each sentence's cosine with a weighted sum of sentences, as a share of the best."""
    centre = pile.vectors.T @ weights.astype(np.float32, copy=False)
    return relative(pile.vectors @ (centre if leave_out is None else centre * (leave_out == 0)))


@memoized
def feedback(query: Query) -> Floats:
    """Likeness to the sentences that match the query best."""
    return likeness(query.pile, _seeds(query))


@memoized
def first_guess(query: Query) -> Floats:
    """A rough score, good enough to say which sentences deserve a closer look."""
    pile = query.pile
    in_context = relative(pile.window_mean(_seeds(query), 8, 4)) + source_likeness(query)[
        pile.source_of
    ] * (1 + 1 / (1 + pile.position))
    substance = np.minimum(pile.n_content + 1, 8) / 8
    rough: Floats = matches_of(query).bm25 + substance * (feedback(query) + 0.5 * in_context)
    return rough


@memoized
def source_likeness(query: Query) -> Floats:
    """Each source's cosine with the sources that match best, as a share of the best."""
    sources = source_vectors(query.pile)
    weights = matches_of(query).source_bm25 ** 3 + 1e-6
    return relative(sources @ unit(sources.T @ weights.astype(np.float32)))


@memoized
def passage_weights(query: Query) -> Floats:
    """How much each sentence's passage is about the query. The weights sum to 1."""
    pile = query.pile
    weights = pile.window_mean(_seeds(query), 4, 2) * source_weights(query)[pile.source_of]
    weights *= pile.is_first
    return shares(weights)


@memoized
def source_weights(query: Query) -> Floats:
    """How much each source is about the query. The weights sum to 1."""
    weights = source_likeness(query) ** 2 * (matches_of(query).source_bm25 + 0.05)
    return shares(weights)


@memoized
def word_spread(query: Query) -> Floats:
    """The share of the matching sources that use each word."""
    spread: Floats = source_presence(query.pile).T @ source_weights(query)
    return spread


@memoized
def bigram_spread(query: Query) -> Floats:
    """The share of the matching sources that use each bigram."""
    spread: Floats = bigrams_of(query.pile).in_source.T @ source_weights(query)
    return spread


@memoized
def _seeds(query: Query) -> Floats:
    """The sentences to learn from: those that match or, if none can, the most central."""
    bm25 = matches_of(query).bm25
    seeds = bm25 if query.subject and bm25.any() else relative(centrality(query.pile))
    return seeds * seeds * query.pile.is_first
