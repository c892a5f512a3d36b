"""The inputs of the concept scorer's four networks. A released name keeps its meaning."""

import numpy as np

from summarizer.core.arrays import (
    TINY,
    Floats,
    Ints,
    Sparse,
    best,
    count_matrix,
    ranges,
    relative,
    shares,
)
from summarizer.features.centrality import bigram_frequency, content_mean
from summarizer.features.columns import Columns, ColumnView, Table
from summarizer.features.feedback import bigram_spread, word_spread
from summarizer.features.lexicon import Lexicon, bigram_slots, word_slots
from summarizer.features.matching import matches_of
from summarizer.features.outline import counts_by_class
from summarizer.languages.english.classes import SECTION_CLASSES
from summarizer.text.bigrams import bigrams_of
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query
from summarizer.text.terms import hash_stems


def shortlist(query: Query, columns: ColumnView, count: int) -> Ints:
    """The rows that deserve a score, best first by the sum of the columns named "guess"."""
    guess = np.zeros(len(query.pile))
    for name, values in columns.items():
        if name.endswith(".guess"):
            guess += values
    return query.best(guess, count if guess.any() else len(guess))


def sentence_inputs(lexicon: Lexicon, query: Query, columns: ColumnView, rows: Ints) -> Table:
    """The recipe's columns, and what the lexicon knows of each sentence's words."""
    pile = query.pile
    lift, commonness = lexicon.of_words(query)
    numbers, presence = local_bigrams(query, rows)
    sizes = np.diff(presence.indptr) + 3
    slots_of_bigrams = bigram_slots(pile, numbers)
    matches, idf = matches_of(query), general_idf(lexicon, query)
    tokens, token_starts = pile.terms_of(rows)
    in_source = idf @ np.minimum(matches.source_counts, 1)
    known = {
        "lexicon:word_lift": np.add.reduceat(lift[tokens], token_starts) / sizes,
        "lexicon:word_commonness": content_mean(pile, commonness)[rows],
        "lexicon:word_spread": relative(
            content_mean(pile, word_spread(query) * np.exp(lift))[rows]
        ),
        "lexicon:bigram_lift": presence @ lexicon.log_lift(slots_of_bigrams) / sizes,
        "lexicon:bigram_commonness": presence @ lexicon.commonness(slots_of_bigrams) / sizes,
        "lexicon:sentence_match": relative(idf @ matches.hits[:, rows]),
        "lexicon:window_match": relative(idf @ matches.in_window[:, rows]),
        "lexicon:source_match": relative(in_source)[pile.source_of[rows]],
    }
    in_classes = np.minimum(_bigrams_by_class(pile)[:, numbers], 1)
    shared = presence @ in_classes.T / sizes[:, None]
    known |= {f"shared:{name}": shared[:, n] for n, name in enumerate(SECTION_CLASSES)}
    return Table.of(columns, rows).join(Table.of(known, np.arange(len(rows))))


def answer_inputs(lexicon: Lexicon, query: Query, sentences: Table, on_topic: Floats) -> Table:
    """One row for the whole pile: how much of the query it covers, and its likeliest sentences."""
    matches, idf = matches_of(query), general_idf(lexicon, query)
    share = shares(idf)
    found = matches.hits.max(axis=1)
    mentions = matches.source_counts.max(axis=1)
    top = best(on_topic, 5)
    overall = {
        "pile:found_share": share @ found,
        "pile:exact_share": share @ (found == 1),
        "pile:missing_idf": np.log1p(idf @ (1 - found)),
        "pile:found_idf": np.log1p(idf @ found),
        "pile:rarest_missing": (idf * (1 - found)).max(initial=0),
        "pile:rarest_found": (idf * found).max(initial=0),
        "pile:mentions": share @ np.log1p(mentions),
        "pile:best_sentence": (share @ matches.hits).max(),
        "pile:best_window": (share @ matches.in_window).max(),
        "pile:best_window_idf": np.log1p((idf @ matches.in_window).max()),
        "pile:best_paragraph": (share @ matches.in_paragraph).max(),
        "pile:best_source": (share @ np.minimum(matches.source_counts, 1)).max(),
        "pile:best_on_topic": on_topic[top[0]],
        "pile:top_on_topic": on_topic[top].mean(),
    }
    names = (*overall, *(f"top:{name}" for name in sentences.names))
    parts = [list(overall.values()), sentences.values[:5].mean(axis=0)]
    return Table(names, np.concatenate(parts, dtype=np.float32)[None, :])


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


def concept_inputs(lexicon: Lexicon, query: Query, scores: Floats, numbers: Ints) -> Table:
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
    sides = {"left": bigrams.left[numbers], "right": bigrams.right[numbers]}
    occurrences = np.bincount(pile.terms, minlength=len(pile.vocabulary))

    inputs: Columns = {
        "bigram:best_score": highest[numbers],
        "bigram:log_best_score": np.log(highest[numbers] + 0.01),
        "bigram:total_score": np.log(total + 0.01),
        "bigram:total_cubed_score": np.log(sharp + 0.001),
        "bigram:mean_score": total / frequency,
        "bigram:frequency": np.log(frequency),
        "bigram:sources": np.log(bigrams.in_source.sum(axis=0)[numbers]),
        "bigram:spread": np.sqrt(bigram_spread(query)[numbers]),
        "bigram:in_query": in_query[numbers],
        "bigram:lift": lexicon.log_lift(slots),
        "bigram:commonness": lexicon.commonness(slots),
        **{f"{side}:cohesion": np.log(frequency / occurrences[sides[side]]) for side in sides},
        "pile:total_score": np.log(worth.sum() + TINY),
        "pile:total_cubed_score": np.log((worth**3).sum() + TINY),
        "pile:best_score": np.log(scores.max() + TINY),
        "pile:sources": np.log(pile.n_sources),
        "pile:sentences": np.log(len(pile)),
        "pile:query_size": np.log1p(len(query.subject)),
        "pile:speech": float(pile.spans[int(np.argmax(scores))].speaker is not None),
    }
    in_classes = np.log1p(_bigrams_by_class(pile)[:, numbers])
    inputs |= {f"bigram:in_{name}": in_classes[n] for n, name in enumerate(SECTION_CLASSES)}
    inputs["bigram:classes"] = (in_classes > 0).sum(axis=0)
    lift, commonness = lexicon.of_words(query)
    of_terms = {
        "classes": (counts_by_class(pile, pile.presence) > 0).sum(axis=0),
        "is_stop": pile.vocabulary.is_stop,
        "in_query": query.term_weights,
        "total_score": np.log1p(words.T @ worth**2),
        "spread": np.sqrt(word_spread(query)),
        "frequency": np.log(occurrences.clip(1) / len(pile)),
        "lift": lift,
        "commonness": commonness,
    }
    for name, values in of_terms.items():
        inputs |= {f"{side}:{name}": values[terms] for side, terms in sides.items()}
    return Table.of(inputs, np.arange(len(numbers)))


@memoized
def _bigrams_by_class(pile: Pile) -> Floats:
    """A paper's abstract is made of the phrases that its sections share."""
    return counts_by_class(pile, bigrams_of(pile).presence)


def general_idf(lexicon: Lexicon, query: Query) -> Floats:
    """For each matched word of the query, how rare it is in text at large."""
    stems = matches_of(query).stems
    weights = np.array([query.weights[stem] for stem in stems], dtype=np.float32)
    return weights * (1.1 - lexicon.commonness(word_slots(hash_stems(stems))))
