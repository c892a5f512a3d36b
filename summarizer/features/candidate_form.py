"""The relevance network's inputs on what a candidate looks like, wherever its words match."""

import numpy as np

from summarizer.core.arrays import Bools, Ints
from summarizer.core.patterns import lazy_pattern
from summarizer.features.columns import Columns
from summarizer.features.lexicon import Lexicon
from summarizer.languages.english import questions, readability
from summarizer.languages.english.classes import CUE_CLASSES, WANTS_NAME, WANTS_NUMBER
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_KINDS = ("list_item", "table_row", "form_field", "code", "caption")
_NAME = lazy_pattern(r" (?<=[a-z,] )([A-Z][a-z]+)")
_NUMBER = lazy_pattern(r"\d(?:[\d,.]*\d)?")
_DIGITS = frozenset("0123456789")


def form_inputs(lexicon: Lexicon, query: Query, rows: Ints) -> Columns:
    """Its kind and shape, and whether it has the type of answer that is asked for."""
    pile = query.pile
    spans = [pile.spans[row] for row in rows.tolist()]
    texts, kinds = [span.text for span in spans], np.array([span.block.kind for span in spans])
    lift, commonness = lexicon.of_words(query)
    words, sizes = pile.presence[rows], pile.n_content[rows] + 2
    is_english = pile.language.code == "en"
    types: Columns = {}
    for name, (asked, given) in questions.ANSWER_TYPES.items():
        is_asked = is_english and asked.search(query.text.rstrip("?"))
        types[f"type:{name}"] = (
            np.array([bool(given.search(t)) for t in texts]) - 0.5 if is_asked else 0
        )
    return {
        **types,
        "type:any": np.sum(np.broadcast_arrays(*types.values(), np.zeros(len(rows))), axis=0),
        **_news(query, texts),
        **{f"kind:{kind}": kinds == kind for kind in _KINDS},
        "form:length": np.log(pile.n_tokens[rows].clip(1, 80)),
        "form:short": pile.n_content[rows] < 4,
        "form:asks": np.array([text.endswith("?") for text in texts]),
        "form:leads": np.array([s.text.endswith(":") or s.block.is_header for s in spans]),
        "form:unfinished": np.array([text[-1].isalnum() for text in texts])
        & (kinds == "paragraph"),
        "form:digits": np.array([not _DIGITS.isdisjoint(text) for text in texts]),
        "form:leans": np.array([is_english and readability.leans(text) for text in texts]),
        "form:claims": np.array([bool(questions.CLAIMS.search(text)) for text in texts]),
        "form:findings": np.array([bool(questions.FINDINGS.search(text)) for text in texts]),
        "form:repeated": pile.is_repeated[rows],
        "lexicon:lift": words @ lift / sizes,
        "lexicon:commonness": words @ commonness / sizes,
    }


def _news(query: Query, texts: list[str]) -> Columns:
    """The names and numbers that a candidate has and the query has not. An answer is news."""
    asked = query.text.lower()
    names = np.array([sum(w.lower() not in asked for w in _NAME.findall(t)) for t in texts])
    numbers = np.array([sum(n not in asked for n in _NUMBER.findall(t)) for t in texts])
    return {
        "new:names": np.log1p(names),
        "new:numbers": np.log1p(numbers),
        "new:wanted_name": bool(WANTS_NAME.search(asked)) * ((names > 0) - 0.5),
        "new:wanted_number": bool(WANTS_NUMBER.search(asked)) * ((numbers > 0) - 0.5),
    }


def cue_inputs(pile: Pile, rows: Ints) -> Columns:
    """Whether it reports, compares, hedges or cites, and whether its section gives the findings."""
    terms, starts = pile.terms_of(rows)
    headings = [" ".join(pile.spans[row].headings) for row in rows.tolist()]
    has_findings = {path: bool(questions.FINDINGS_HEADING.search(path)) for path in set(headings)}
    return {
        **{
            f"cue:{name}": np.logical_or.reduceat(is_cue[terms], starts)
            for name, is_cue in _cue_terms(pile).items()
        },
        "cue:findings_section": np.array([has_findings[path] for path in headings]),
    }


@memoized
def _cue_terms(pile: Pile) -> dict[str, Bools]:
    found = {name: np.zeros(len(pile.vocabulary), dtype=bool) for name in CUE_CLASSES}
    for name, words in CUE_CLASSES.items() if pile.language.code == "en" else ():
        terms = pile.vocabulary.encode(words)
        found[name][terms[terms > 0]] = True
    return found
