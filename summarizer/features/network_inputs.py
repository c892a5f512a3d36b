"""The inputs of the default scorer's four networks."""

import numpy as np

from summarizer.core.arrays import (
    TINY,
    Array,
    Floats,
    Ints,
    Sparse,
    best,
    count_matrix,
    ranges,
    relative,
    shares,
)
from summarizer.features import Columns, stack
from summarizer.features.centrality import bigram_frequency, content_mean
from summarizer.features.feedback import bigram_spread, word_spread
from summarizer.features.lexicon import Lexicon, bigram_slots, word_slots
from summarizer.features.matching import matches_of
from summarizer.text.bigrams import bigrams_of
from summarizer.text.query import Query
from summarizer.text.terms import hash_stems


def shortlist(query: Query, columns: Columns, count: int) -> Ints:
    """The rows that deserve a score, best first by the sum of the columns named "guess"."""
    guess = np.zeros(len(query.pile))
    for name, values in columns.items():
        if name.endswith(".guess"):
            guess += values
    return best(guess, count if guess.any() else len(guess))


def sentence_inputs(lexicon: Lexicon, query: Query, columns: Columns, rows: Ints) -> Floats:
    """The recipe's columns, and what the lexicon knows of each sentence's words."""
    pile = query.pile
    appeal, commonness = lexicon.of_words(query)
    numbers, presence = local_bigrams(query, rows)
    sizes = np.diff(presence.indptr) + 3
    slots_of_bigrams = bigram_slots(pile, numbers)
    matches, telling = matches_of(query), _telling(lexicon, query)
    tokens = pile.terms[ranges(pile.starts[rows], pile.n_tokens[rows] + 1)]
    token_starts = np.cumsum(pile.n_tokens[rows] + 1) - pile.n_tokens[rows] - 1
    in_source = telling @ np.minimum(matches.source_counts, 1)
    known = (
        np.add.reduceat(appeal[tokens], token_starts) / sizes,
        content_mean(pile, commonness)[rows],
        relative(content_mean(pile, word_spread(query) * np.exp(appeal))[rows]),
        presence @ lexicon.appeal(slots_of_bigrams) / sizes,
        presence @ lexicon.commonness(slots_of_bigrams) / sizes,
        relative(telling @ matches.hits[:, rows]),
        relative(telling @ matches.in_window[:, rows]),
        relative(in_source)[pile.source_of[rows]],
    )
    return np.hstack([stack(columns.values(), rows), np.array(known, dtype=np.float32).T])


def answer_inputs(lexicon: Lexicon, query: Query, X: Floats, on_topic: Floats) -> Floats:
    """One row for the whole pile: how much of the query it covers, and its likeliest sentences."""
    matches, telling = matches_of(query), _telling(lexicon, query)
    share = shares(telling)
    found = matches.hits.max(axis=1)
    mentions = matches.source_counts.max(axis=1)
    top = best(on_topic, 5)
    overall = (
        share @ found,
        share @ (found == 1),
        np.log1p(telling @ (1 - found)),
        np.log1p(telling @ found),
        (telling * (1 - found)).max(initial=0),
        (telling * found).max(initial=0),
        share @ np.log1p(mentions),
        (share @ matches.hits).max(),
        (share @ matches.in_window).max(),
        np.log1p((telling @ matches.in_window).max()),
        (share @ matches.in_paragraph).max(),
        (share @ np.minimum(matches.source_counts, 1)).max(),
        on_topic[top[0]],
        on_topic[top].mean(),
    )
    return np.concatenate([overall, X[:5].mean(axis=0)], dtype=np.float32)[None, :]


def local_bigrams(query: Query, rows: Ints) -> tuple[Ints, Sparse]:
    """The bigrams of some sentences: their numbers in the pile, and which sentence holds which."""
    everywhere = bigrams_of(query.pile).presence
    sizes = everywhere.indptr[rows + 1] - everywhere.indptr[rows]
    held = everywhere.indices[ranges(everywhere.indptr[rows], sizes)]
    is_held = np.zeros(everywhere.shape[1], dtype=bool)
    is_held[held] = True
    numbers = np.flatnonzero(is_held)
    local = np.empty(len(is_held), dtype=np.int32)
    local[numbers] = np.arange(len(numbers))
    holders = np.repeat(np.arange(len(rows)), sizes)
    return numbers, count_matrix(holders, local[held], (len(rows), len(numbers)))


def concept_inputs(lexicon: Lexicon, query: Query, scores: Floats, numbers: Ints) -> Floats:
    """For some of the pile's bigrams: how often, and in how good sentences, each occurs."""
    pile, bigrams = query.pile, bigrams_of(query.pile)
    scored = np.flatnonzero(scores > 0)
    worth = relative(scores[scored]).astype(np.float32)
    holders, words = bigrams.presence[scored], pile.presence[scored]
    highest = np.zeros(len(bigrams), dtype=np.float32)
    np.maximum.at(highest, holders.indices, np.repeat(worth, np.diff(holders.indptr)))
    worth *= pile.is_first[scored]
    total, sharp = (holders.T @ np.column_stack([worth, worth**3]))[numbers].T
    frequency = bigram_frequency(pile)[numbers]
    in_query = np.zeros(len(bigrams), dtype=bool)
    in_query[bigrams.found_in(query.terms)] = True
    slots = bigram_slots(pile, numbers)
    sides = bigrams.left[numbers], bigrams.right[numbers]
    occurrences = np.bincount(pile.terms, minlength=len(pile.vocabulary))

    inputs: list[Array | float] = [
        highest[numbers],
        np.log(highest[numbers] + 0.01),
        np.log(total + 0.01),
        np.log(sharp + 0.001),
        total / frequency,
        np.log(frequency),
        np.log(bigrams.in_source.sum(axis=0)[numbers]),
        np.sqrt(bigram_spread(query)[numbers]),
        in_query[numbers],
        lexicon.appeal(slots),
        lexicon.commonness(slots),
        *(np.log(frequency / occurrences[side]) for side in sides),
        np.log(worth.sum() + TINY),
        np.log((worth**3).sum() + TINY),
        np.log(scores.max() + TINY),
        np.log(pile.n_sources),
        np.log(len(pile)),
        np.log1p(len(query.subject)),
        float(pile.spans[int(np.argmax(scores))].speaker is not None),
    ]
    for of_term in (
        pile.vocabulary.is_stop,
        query.term_weights,
        np.log1p(words.T @ worth**2),
        np.sqrt(word_spread(query)),
        np.log(occurrences.clip(1) / len(pile)),
        *lexicon.of_words(query),
    ):
        inputs += [of_term[side] for side in sides]
    return stack(inputs, np.arange(len(numbers)))


def _telling(lexicon: Lexicon, query: Query) -> Floats:
    """For each matched word of the query, how rare it is in text at large."""
    stems = matches_of(query).stems
    weights = np.array([query.weights[stem] for stem in stems], dtype=np.float32)
    return weights * (1.1 - lexicon.commonness(word_slots(hash_stems(stems))))
