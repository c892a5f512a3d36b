"""How well a sentence, its surroundings and its document match the query's words."""

import numpy as np

from summarizer.core.arrays import TINY, Array, Floats, relative
from summarizer.core.tokens import tokenize
from summarizer.features.columns import Columns
from summarizer.features.matching import matches_of
from summarizer.languages.english.classes import LETTER_A
from summarizer.text.bigrams import bigrams_of
from summarizer.text.headings import rows_by_speaker
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The match at each scale, both as it is and as a share of the best in the pile."""
    pile, matches = query.pile, matches_of(query)
    bm25, rarity = matches.bm25, matches.rarity
    coverage = {
        "sentence": rarity @ matches.hits,
        "window": rarity @ matches.in_window,
        "paragraph": (rarity @ matches.in_paragraph)[pile.paragraph_of],
        "source": (rarity @ np.minimum(matches.source_counts, 1))[pile.source_of],
    }
    sharp = bm25 * bm25
    window = relative(coverage["window"])
    return {
        "bm25": bm25,
        "standing": _standing(bm25),
        "window_standing": _standing(window),
        **coverage,
        **{f"{scale}_of_best": relative(values) for scale, values in coverage.items()},
        "best_sentence": coverage["sentence"].max(),
        "best_source": coverage["source"].max(),
        "phrases": _phrases(query),
        "previous": pile.shifted(bm25, -1),
        "next": pile.shifted(bm25, 1),
        "just_before": relative(pile.window_mean(sharp, 5, 0)),
        "just_after": relative(pile.window_mean(sharp, 0, 5)),
        "before": relative(pile.window_mean(sharp, 25, 3)),
        "after": relative(pile.window_mean(sharp, 3, 25)),
        "source_bm25": matches.source_bm25[pile.source_of],
        "source_density": relative(pile.source_mean(bm25))[pile.source_of],
        "source_opening": _opening_match(query)[pile.source_of],
        "sources_matching": np.square(matches.source_bm25).mean(),
        "sentences_matching": np.log1p(sharp.sum()),
        "speaker": _speaker_named(query),
    }


def _standing(values: Floats) -> Floats:
    """A soft "is the best": near 1 for a clear winner, and shared between close ones."""
    weights = np.exp(8 * (values - 1)) * (values > 0)
    shares: Floats = np.sqrt(weights / (weights.sum() + TINY))
    return shares


def _phrases(query: Query) -> Floats:
    """How many of the query's bigrams the sentence holds, as a share of the most."""
    bigrams = bigrams_of(query.pile)
    found = bigrams.found_in(query.terms)
    idf = query.pile.idf * ~query.pile.vocabulary.is_stop
    weights = np.zeros(len(bigrams), dtype=np.float32)
    weights[found] = idf[bigrams.left[found]] + idf[bigrams.right[found]]
    return relative(bigrams.presence @ weights)


def _opening_match(query: Query) -> Floats:
    """How much of the query is in each source's first two sentences."""
    pile, matches = query.pile, matches_of(query)
    found = np.zeros((pile.n_sources, len(matches.stems)), dtype=np.float32)
    opening = np.flatnonzero(pile.position < 2)
    np.maximum.at(found, pile.source_of[opening], matches.hits[:, opening].T)
    return relative(found @ matches.rarity)


def _speaker_named(query: Query) -> Array | float:
    """1 where the query names the sentence's speaker, and -1 where it names only others."""
    # "Grad A" is named by the last word, and only its capital tells that from the article.
    words = set(query.words) - {"a", "i", "s"} | ({"a"} if LETTER_A.search(query.text) else set())
    speakers = rows_by_speaker(query.pile)
    named = [rows for name, rows in speakers.items() if words.intersection(tokenize(name)[-1:])]
    if not named:
        return 0.0
    flags = np.full(len(query.pile), -1)
    flags[np.concatenate(named)] = 1
    return flags
