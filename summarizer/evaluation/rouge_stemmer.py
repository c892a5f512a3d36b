"""The English stemmer of ROUGE-1.5.5. Importing this module imports nltk, which is slow."""

from nltk.stem.porter import PorterStemmer

from summarizer.languages.english.irregular import read_irregular_forms

_LONGEST_UNSTEMMED = 3
# Porter's fourth step takes off one ending at most. ROUGE's copy takes one from each group.
_ENDING_GROUPS = (
    (
        *("al", "ance", "ence", "er", "ic", "able", "ible", "ant"),
        *("ement", "ou", "ism", "ate", "iti", "ous", "ive", "ize"),
    ),
    ("ment",),
    ("ent", "ion"),
)


class _RougePorterStemmer(PorterStemmer):  # type: ignore[misc]
    def _step4(self, word: str) -> str:
        for endings in _ENDING_GROUPS:
            ending = next(filter(word.endswith, endings), "")
            rest = word.removesuffix(ending)
            if self._measure(rest) > 1 and (ending != "ion" or rest.endswith(("s", "t"))):
                word = rest
        return word


_IRREGULAR_FORMS = read_irregular_forms("adj", "adv", "noun", "verb")
_PORTER = _RougePorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)


def stem(token: str) -> str:
    """The stem of a lower-case token."""
    if len(token) <= _LONGEST_UNSTEMMED:
        return token
    return _IRREGULAR_FORMS.get(token) or str(_PORTER.stem(token))
