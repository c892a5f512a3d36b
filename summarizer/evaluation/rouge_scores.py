"""ROUGE-1, ROUGE-2 and ROUGE-SU4, equal to ROUGE-1.5.5 as NIST ran it for DUC."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from summarizer.core.errors import SummarizerError
from summarizer.core.tokens import tokenize
from summarizer.documents.document import as_strings
from summarizer.languages.language import get_language

ROUGE_MEASURES = ("rouge-1", "rouge-2", "rouge-su4")

_ASCII_TOKEN = re.compile("[a-z0-9]+")
_LONGEST_SKIP = 4

Grams = Counter[Hashable]


class RougeScore(NamedTuple):
    """One ROUGE measure. DUC quotes the recall."""

    recall: float
    precision: float
    f1: float


def rouge(
    summary: str, references: Iterable[str], *, jackknife: bool = False, language: str = "en"
) -> dict[str, RougeScore]:
    """Score a summary against references: "rouge-1", "rouge-2" and "rouge-su4".

    Words are stemmed, stop words stay, and the summary is not cut to any length.

    Args:
        jackknife: Average over the sets of references that leave one out. A system's score then
            compares with that of a reference's author, who is scored against the others.
        language: English follows NIST's rules, which drop every letter outside ASCII. Other
            languages keep their letters and use their Snowball stemmer.

    >>> rouge("The bridges opened.", ["The bridge opens in May."])["rouge-2"].recall
    0.5
    """
    if not isinstance(summary, str):
        raise TypeError(
            f"summary must be a string, not {type(summary).__name__}. For a Summary, pass its text."
        )
    texts = as_strings(references, "references")
    if not texts:
        raise SummarizerError("ROUGE needs at least one reference, and none was given.")
    code = get_language(language).code
    by_measure = zip(*(_count_reference(text, code) for text in texts), strict=True)
    return {
        measure: _score(found, wanted, jackknife)
        for measure, found, wanted in zip(
            ROUGE_MEASURES, _count_grams(summary, code), by_measure, strict=True
        )
    }


def rouge_tokens(text: str, language: str = "en") -> list[str]:
    """The stemmed tokens that ROUGE counts."""
    found = get_language(language)
    if found.code != "en":
        return found.stem(tokenize(text))
    return list(map(_stem_english, _ASCII_TOKEN.findall(text.lower())))


@lru_cache(maxsize=1 << 16)
def _stem_english(token: str) -> str:
    from summarizer.evaluation.rouge_stemmer import stem

    return stem(token)


def _count_grams(text: str, language: str) -> tuple[Grams, Grams, Grams]:
    tokens = rouge_tokens(text, language)
    bigrams: Grams = Counter(pairwise(tokens))
    skip_grams = bigrams.copy()
    # ROUGE-1.5.5 counts a single token only where it begins a pair, so never the last.
    skip_grams.update(tokens[:-1])
    for skipped in range(1, _LONGEST_SKIP + 1):
        skip_grams.update(zip(tokens, tokens[skipped + 1 :], strict=False))
    return Counter(tokens), bigrams, skip_grams


# Many summaries are scored against the same few references, in training above all.
_count_reference = lru_cache(maxsize=128)(_count_grams)


def _score(summary: Grams, references: Sequence[Grams], jackknife: bool) -> RougeScore:
    hits = [_count_shared(summary, reference) for reference in references]
    sizes = [reference.total() for reference in references]
    if not jackknife or len(references) == 1:
        return _from_counts(sum(hits), sum(sizes), summary.total() * len(references))
    offered = summary.total() * (len(references) - 1)
    folds = [
        _from_counts(sum(hits) - hit, sum(sizes) - size, offered)
        for hit, size in zip(hits, sizes, strict=True)
    ]
    return RougeScore(*map(fmean, zip(*folds, strict=True)))


def _count_shared(first: Grams, second: Grams) -> int:
    # Several times faster than Counter's own intersection, which loops in Python.
    shared = first.keys() & second.keys()
    return sum(map(min, map(first.__getitem__, shared), map(second.__getitem__, shared)))


def _from_counts(hits: int, wanted: int, offered: int) -> RougeScore:
    if not hits:
        return RougeScore(0.0, 0.0, 0.0)
    return RougeScore(hits / wanted, hits / offered, 2 * hits / (wanted + offered))
