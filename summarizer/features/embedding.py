"""Likeness in meaning, from a sentence encoder, so that "heart attack" meets "cardiac arrest"."""

import numpy as np

from summarizer.core.arrays import TINY, Floats, Ints, best, relative, unit
from summarizer.features.columns import Columns
from summarizer.features.feedback import first_guess
from summarizer.features.matching import matches_of
from summarizer.text.encoder import encode
from summarizer.text.query import Query

# Encoding a sentence takes as long as all else does for a hundred, so few are encoded.
_LIKELY = 100
_FOLLOWED = 30
# If the pile lacks most of the query's words, they are no guide, and the encoder looks widely.
_FOUND_ENOUGH = 0.6
_WIDE_SEARCH = 1000


def columns(query: Query) -> Columns:
    """Cosines with the query and with the best sentences. Those that are not encoded get 0."""
    pile = query.pile
    rows, vectors, cosines = _encode_candidates(query)

    def spread(values: Floats | float) -> Floats:
        column = np.zeros(len(pile), dtype=np.float32)
        column[rows] = values
        return column

    encoded, cosine = spread(1.0), spread(cosines)
    of_best = relative(cosine)
    weights = relative(first_guess(query)[rows]) ** 2 * (of_best[rows] ** 3 + 0.01)
    sharp = np.exp(20 * (cosines - cosines.max()))
    # A sentence is no evidence for itself.
    central = (vectors @ (weights @ vectors) - weights) / (weights.sum() - weights + TINY)
    return {
        "guess": encoded + 3 * of_best**2,
        "cosine": cosine,
        "of_best": of_best,
        "standing": spread(np.sqrt(sharp / sharp.sum())),
        "best": cosine.max(),
        "central": spread(central.clip(0)),
        "central_of_best": relative(spread(central.clip(0))),
        "like_best": spread(vectors @ unit(sharp @ vectors)),
        "nearby": relative(pile.window_mean(of_best**3, 2, 2)),
        "around": relative(pile.window_mean(of_best**3, 12, 6)),
        "source": relative(pile.source_mean(of_best**3))[pile.source_of],
    }


def _encode_candidates(query: Query) -> tuple[Ints, Floats, Floats]:
    """Encode the likely sentences, then the neighbours of those that turn out to be close."""
    pile, guess = query.pile, first_guess(query)
    rows = best(guess, _LIKELY)
    if query.subject and _found(query) < _FOUND_ENOUGH:
        # Sentences with substance, spread evenly over the pile.
        substantial = np.flatnonzero(pile.n_content > 2)
        rows = np.union1d(rows, substantial[:: len(substantial) // _WIDE_SEARCH + 1])
    vectors = encode([pile.texts[row] for row in rows])
    if not query.subject:
        return rows, vectors, np.zeros(len(rows), dtype=np.float32)

    asked = encode([query.text])[0]
    closeness = np.zeros(len(pile))
    closeness[rows] = relative((vectors @ asked).clip(0)) ** 4
    promise = pile.window_mean(closeness, 3, 2) * np.minimum(pile.n_content, 6) + 0.01 * guess
    promise[rows] = -1
    if len(rows) < len(pile):
        more = best(promise, min(_FOLLOWED, len(pile) - len(rows)))
        rows = np.concatenate([rows, more])
        vectors = np.vstack([vectors, encode([pile.texts[row] for row in more])])
    return rows, vectors, (vectors @ asked).clip(0)


def _found(query: Query) -> float:
    """The most of the query's subject that any three sentences in a row hold."""
    matches = matches_of(query)
    subject = matches.rarity * np.isin(matches.stems, query.subject)
    # A long query is never all in one place, and needs only to be somewhere.
    if len(query.subject) > 3:
        return float(subject @ matches.hits.max(axis=1) / (subject.sum() + TINY))
    return float((subject @ matches.in_window).max() / (subject.sum() + TINY))
