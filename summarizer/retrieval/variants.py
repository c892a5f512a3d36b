"""The terms of a pile that could stand for a word of the query."""

import re

import numpy as np

from summarizer.core.arrays import Ints, Sparse
from summarizer.core.tokens import is_unspaced
from summarizer.languages.english.irregular import other_forms
from summarizer.languages.english.related import respellings
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

# A stem that holds the start of a query word is a derived form, a compound or a near spelling.
NEAR_CREDIT = 0.6
_NEAR_LETTERS = 5
_MOST_NEAR = 20
_FORM_CREDIT = 0.9


def variants(query: Query, stem: str) -> dict[int, float]:
    """The terms for a stem with the credit that each earns, the stem's own last."""
    if (variants, stem) not in query.memo:
        query.memo[variants, stem] = _credits(query.pile, stem)
    credits: dict[int, float] = query.memo[variants, stem]
    return credits


def _credits(pile: Pile, stem: str) -> dict[int, float]:
    forms = pile.vocabulary.look_up(other_forms(stem) if pile.language.code == "en" else [])
    term = pile.vocabulary.numbers.get(stem, 0)
    near = _near_terms(pile, stem)
    if not (term or near) and pile.language.code == "en":
        near = list(filter(None, map(pile.vocabulary.numbers.get, respellings(stem))))
    credits = dict.fromkeys(near, NEAR_CREDIT)
    credits |= dict.fromkeys(forms.tolist(), _FORM_CREDIT)
    credits = {other: c for other, c in credits.items() if not pile.vocabulary.is_stop[other]}
    credits.pop(term, None)
    return credits | {term: 1}


def near_start(stem: str) -> str:
    """The letters that a near term must have, or nothing if the stem is too short to tell by."""
    if is_unspaced(stem):
        return stem * (len(stem) > 1)  # Katakana, which runs the words of a compound together.
    is_telling = len(stem) >= _NEAR_LETTERS and not re.search(r"\d", stem)
    return stem[: max(_NEAR_LETTERS, len(stem) - 2)] if is_telling else ""


def rows_with(pile: Pile, term: int) -> Ints:
    """The sentences that hold a term."""
    if term and pile.vocabulary.is_stop[term]:
        return np.unique(pile.sentence_of[pile.terms == term])
    by_term = _sentences_by_term(pile)
    rows: Ints = by_term.indices[by_term.indptr[term] : by_term.indptr[term + 1]]
    return rows


@memoized
def _sentences_by_term(pile: Pile) -> Sparse:
    return pile.presence.tocsc()


@memoized
def _stem_lines(pile: Pile) -> str:
    return "\n".join(pile.vocabulary.numbers) + "\n"


def _near_terms(pile: Pile, stem: str) -> list[int]:
    if not (start := near_start(stem)):
        return []
    lines = _stem_lines(pile)
    terms: list[int] = []
    place = lines.find(start)
    while place >= 0 and len(terms) < _MOST_NEAR:
        end = lines.index("\n", place)
        terms.append(pile.vocabulary.numbers[lines[lines.rfind("\n", 0, place) + 1 : end]])
        place = lines.find(start, end)
    return terms
