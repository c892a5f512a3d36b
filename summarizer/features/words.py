"""Whether a sentence starts with, or contains, particular words."""

import numpy as np

from summarizer.features import Columns
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

# Named classes of words, since one flag for each word would be too sparse to learn from.
_STARTS = {
    "the": "the",
    "a": "a an",
    "pronoun": "he she it they his her its their",
    "demonstrative": "this that these those",
    "first_person": "i we my our",
    "conjunction": "and but or so yet",
    "preposition": "in on at by for with after since under",
    "subordinator": "if when while although because as",
}
_CONTAINS = {
    "said": "said says told",
    "first_person": "i we my our me",
    "you": "you your",
    "third_person": "he she him his her",
    "negation": "not no never t",
    "modal": "will would could might may should",
    "relative": "which who",
    "quantity": "percent million billion",
    "weekday": "monday tuesday wednesday thursday friday saturday sunday today yesterday",
}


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
        **{f"starts_{name}": flags(words)[pile.terms[firsts]] for name, words in _STARTS.items()},
        **{
            f"contains_{name}": np.logical_or.reduceat(flags(words)[pile.terms], firsts)
            for name, words in _CONTAINS.items()
        },
        "starts_quotation": np.array([text[0] in '"“' for text in pile.texts]),
        "contains_quotation": np.array(['"' in text or "”" in text for text in pile.texts]),
        "contains_question": np.array(["?" in text for text in pile.texts]),
    }
