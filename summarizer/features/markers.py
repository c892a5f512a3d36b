"""Discourse markers: phrases with which a writer signals what matters."""

import numpy as np

from summarizer.core.arrays import Bools
from summarizer.features import Columns
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_MARKERS = {
    # The sentence matters.
    "positive": """what's more, above all, moreover, furthermore, most importantly, in conclusion,
        in short, in summary, overall, significantly, notably, in particular, especially, indeed,
        in fact, crucially, the point is, to sum up, for the first time""",
    # It is an aside.
    "negative": """for example, for instance, incidentally, by the way, such as, in passing,
        to illustrate, in other words, that is to say, anyway, of course, perhaps, among others,
        and so on, needless to say""",
    "neutral": """also, meanwhile, then, in addition, similarly, likewise, at the same time,
        as well, besides, afterwards, later, elsewhere, again""",
    # It bears on what follows the marker.
    "right": """first of all, firstly, to begin with, secondly, finally, namely, as follows,
        in order to, according to, the following, specifically, with regard to, as for""",
    # It links what stands on both sides.
    "both": """that's why, that is why, because, therefore, however, but, although, as a result,
        consequently, nevertheless, on the other hand, whereas, thus, so that, despite, instead""",
}


def columns(query: Query) -> Columns:
    """Whether the sentence has a marker of each of the five kinds."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    return {kind: _holds_any(pile, phrases.split(",")) for kind, phrases in _MARKERS.items()}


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
