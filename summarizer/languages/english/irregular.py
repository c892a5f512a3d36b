"""English words whose forms no stemmer joins, such as "win" and "won"."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

import Stemmer

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"


def read_irregular_forms(*parts_of_speech: str) -> dict[str, str]:
    """The base of each form in WordNet's lists. Where a form is in two, the later one wins."""
    forms = {}
    for name in parts_of_speech:
        listing = files("summarizer.languages.english") / "irregular_forms" / f"{name}.exc"
        for line in listing.read_text(encoding="ascii").splitlines():
            form, base, *_ = line.split()
            forms[form] = base
    return forms


def other_forms(stem: str) -> list[str]:
    """The stems of a word's other forms."""
    bases, forms = _by_stem()
    base = bases.get(stem, stem)
    return [other for other in (base, *forms.get(base, ())) if other != stem]


@cache
def _by_stem() -> tuple[dict[str, str], dict[str, list[str]]]:
    pairs = read_irregular_forms("noun", "verb")
    pairs |= {str(number): word for number, word in enumerate(_NUMBERS.split())}
    stem = Stemmer.Stemmer("english", 0).stemWords
    bases, forms = {}, defaultdict(list)
    for form, base in zip(stem(list(pairs)), stem(list(pairs.values())), strict=True):
        if form != base:
            bases[form] = base
            forms[base].append(form)
    return bases, dict(forms)
