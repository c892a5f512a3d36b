"""Ranks an index's passages roughly, by the words that the pipeline will then look for."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from summarizer.core.arrays import Floats, Ints, best
from summarizer.core.filter import Filter
from summarizer.index.passages import DWELT_ON, NAMING, SPEAKING, WRITTEN_IN
from summarizer.index.store import PASSAGE_BITS, Store
from summarizer.languages.english import questions
from summarizer.languages.english.irregular import other_forms
from summarizer.languages.english.related import related_stems, respellings
from summarizer.languages.language import Language, get_language
from summarizer.languages.noticing import language_of_query
from summarizer.retrieval.identity import numbers_in
from summarizer.retrieval.variants import NEAR_CREDIT, near_start
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_MOST_WORDS = 60
# A word that this many passages have needs no stand-ins, which keeps a large index quick.
_PLENTY = 2000
# What a passage earns for a word that it uses once, that is next door, or that is like one it has.
_ONCE, _NEXT_DOOR, _RELATED = 0.8, 0.4, 0.5
# And for a word that names its document, or that is elsewhere in it.
_NAMED, _ELSEWHERE = 0.85, 0.15
# "Latest" chooses among the documents of the passages that score this share of the best.
_CONTENDING, _MOST_CONTENDING, _LATEST_BONUS = 0.6, 20_000, 0.4


class _Word(NamedTuple):
    """Where a word of the query is found.

    Attributes:
        credits: Passages that have it in some form, each with what that earns.
        named: The documents that it names.
    """

    weight: float
    frequency: int
    credits: list[tuple[Ints, float]]
    named: Ints


def query_for(store: Store, text: str | None) -> Query:
    """A query in whichever of an index's languages it is in. It has no pile."""

    def count_known(language: Language, stems: list[str]) -> int:
        mark = WRITTEN_IN + language.code
        return sum(store.has_all([stem, mark]) for stem in set(stems[:_MOST_WORDS]))

    asked = text if isinstance(text, str) else ""
    return Query(Pile.of([], language_of_query(asked, store.languages, count_known)), text)


def search(store: Store, query: Query, among: Ints | None, wanted: Filter, count: int) -> Ints:
    """The best passages of some documents, or of all, best first."""
    stems = sorted(query.weights, key=query.weights.__getitem__, reverse=True)[:_MOST_WORDS]
    words = [_look_up(store, query, stem) for stem in stems]
    fitting = passages_that_fit(store, wanted)
    found = [held for word in words for held, _ in word.credits]
    found += [word.named << PASSAGE_BITS for word in words]
    ids = _distinct(np.concatenate([np.zeros(0, np.int64), *found])) if fitting is None else fitting
    if among is not None:
        ids = ids[np.isin(ids >> PASSAGE_BITS, among)]
    if not len(ids):
        return ids

    # Among equals, each document's earliest passage comes before any one's later ones.
    scores = 1e-4 / (1 + (ids & ((1 << PASSAGE_BITS) - 1)))
    is_adjacent, documents, holders = np.diff(ids) == 1, ids >> PASSAGE_BITS, []
    for word in words:
        own = np.zeros(len(ids), dtype=np.float32)
        for held, credit in sorted(word.credits, key=lambda each: each[1]):
            own[_places(ids, held)] = credit
        around = np.zeros(documents[-1] + 1, dtype=np.float32)
        around[documents[own > 0]] = _ELSEWHERE
        around[word.named[word.named < len(around)]] = _NAMED
        credits = np.maximum(own, around[documents])
        np.maximum(credits[1:], _NEXT_DOOR * own[:-1] * is_adjacent, out=credits[1:])
        np.maximum(credits[:-1], _NEXT_DOOR * own[1:] * is_adjacent, out=credits[:-1])
        scores += word.weight * np.log((store.totals[1] + 2) / (word.frequency + 1)) * credits
        holders.append(np.flatnonzero(own >= min(own.max(), _ONCE) if own.any() else own))
    if query.pile.language.code == "en" and questions.LATEST.search(query.text):
        scores += _LATEST_BONUS * scores.max() * _is_latest(store, documents, scores)
    # Each word's best passage is sure of a place, or the word would seem to be in no document.
    sure = [held[scores[held].argmax()] for held in holders if len(held)]
    top = best(scores, count)
    return ids[list(dict.fromkeys([*top[:1], *sure, *top]))]


def passages_that_fit(store: Store, wanted: Filter) -> Ints | None:
    """Those that may hold the speaker and the words that are required, if any are."""
    found = [store.holding(_stems(store, word)) for phrase in wanted.required for word in phrase]
    if wanted.speakers:
        names = ([SPEAKING + word for word in name] for name in wanted.speakers)
        found.append(_distinct(np.concatenate([store.holding(keys, "AND") for keys in names])))
    return reduce(np.intersect1d, found) if found else None


def _look_up(store: Store, query: Query, stem: str) -> _Word:
    is_english = query.pile.language.code == "en"
    spellings = [*_stems(store, query.words[query.stems.index(stem)]), *_joined(query, stem)]
    stop_words = query.pile.language.stop_words
    forms = [form for form in other_forms(stem) if form not in stop_words] if is_english else []
    held = store.holding([stem, *spellings, *forms])
    credits = [(held, _ONCE), (store.holding([DWELT_ON + stem]), 1.0)]
    frequency = len(held)
    if frequency < _PLENTY:
        if start := near_start(stem):
            near = store.holding([start], is_start=True)
            credits.append((near, NEAR_CREDIT))
            frequency += int(NEAR_CREDIT * (len(near) - frequency))
        if is_english and not frequency and (others := respellings(stem)):
            credits.append((store.holding(others), NEAR_CREDIT))
        for other, likeness in related_stems(stem) if is_english else ():
            if other not in query.weights and sum(len(c[0]) for c in credits) < 5 * _PLENTY:
                credits.append((store.holding([other]), _RELATED * likeness))
    named = store.holding([NAMING + stem]) >> PASSAGE_BITS
    return _Word(query.weights[stem], max(frequency, 1), credits, named)


def _stems(store: Store, word: str) -> list[str]:
    """A word's stem in each of the index's languages."""
    return list({get_language(code).stem([word])[0] or word for code in store.languages})


def _joined(query: Query, stem: str) -> Sequence[str]:
    """The compounds that a word makes with its neighbours in the query."""
    pairs = zip(pairwise(query.words), pairwise(query.stems), strict=True)
    compounds = [
        "".join(words) for words, stems in pairs if stem in stems and min(map(len, words)) > 1
    ]
    language = query.pile.language
    return language.stem([word for word in compounds if word not in language.stop_words][:4])


def _is_latest(store: Store, documents: Ints, scores: Floats) -> Floats:
    top = best(scores, _MOST_CONTENDING)
    entries = store.entries(set(documents[top[scores[top] >= _CONTENDING * scores.max()]].tolist()))
    entries.sort(key=lambda entry: (entry.period, numbers_in(entry.id)), reverse=True)
    # The very latest may be about something else, so those before it earn a share.
    shares = np.zeros(documents[-1] + 1, dtype=np.float32)
    shares[[entry.number for entry in entries]] = 1 / np.sqrt(1 + np.arange(len(entries)))
    return shares[documents]


def _distinct(ids: Ints) -> Ints:
    # A stable sort merges runs that are in order already.
    ids = np.sort(ids, kind="stable")
    return ids[np.diff(ids, prepend=-1) > 0]


def _places(ids: Ints, held: Ints) -> Ints:
    places = np.searchsorted(ids, held).clip(max=len(ids) - 1)
    found: Ints = places[ids[places] == held]
    return found
