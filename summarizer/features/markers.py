"""Discourse markers: phrases with which a writer signals what matters."""

import numpy as np

from summarizer.core.arrays import Bools
from summarizer.features.columns import Columns
from summarizer.languages.english.classes import DISCOURSE_MARKERS
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """Whether the sentence has a marker of each of the five kinds."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    return {
        kind: _holds_any(pile, phrases.split(",")) for kind, phrases in DISCOURSE_MARKERS.items()
    }


def _holds_any(pile: Pile, phrases: list[str]) -> Bools:
    found = np.zeros(len(pile), dtype=bool)
    for phrase in phrases:
        terms = pile.vocabulary.encode(phrase)
        if terms.all():
            places = np.flatnonzero(pile.terms == terms[0])
            # A sentence ends in a 0, so a match never runs off the end.
            for step, term in enumerate(terms[1:], 1):
                places = places[pile.terms[places + step] == term]
            found[pile.sentence_of[places]] = True
    return found
