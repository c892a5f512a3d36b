"""Whether a sentence starts with, or contains, particular words."""

import numpy as np

from summarizer.features.columns import Columns
from summarizer.languages.english.classes import INNER_CLASSES, OPENING_CLASSES
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """A flag for each class of word, and for quotation and question marks."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    def flags(words: str) -> np.ndarray:
        is_listed = np.zeros(len(pile.vocabulary), dtype=bool)
        is_listed[pile.vocabulary.encode(words)] = True
        is_listed[0] = False
        return is_listed

    firsts = pile.starts[:-1]
    return {
        **{
            f"starts_{name}": flags(words)[pile.terms[firsts]]
            for name, words in OPENING_CLASSES.items()
        },
        **{
            f"contains_{name}": np.logical_or.reduceat(flags(words)[pile.terms], firsts)
            for name, words in INNER_CLASSES.items()
        },
        "starts_quotation": np.array([text[0] in '"“' for text in pile.texts]),
        "contains_quotation": np.array(['"' in text or "”" in text for text in pile.texts]),
        "contains_question": np.array(["?" in text for text in pile.texts]),
    }
