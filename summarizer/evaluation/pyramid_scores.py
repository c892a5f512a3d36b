"""The modified pyramid score, from people's annotations or from autoPan's matches."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from summarizer.core.errors import SummarizerError
from summarizer.datasets.pyramids import Annotation, ContentUnit, Pyramid
from summarizer.text.terms import content_stems

# Both were chosen on DUC-2006 alone. The second is a window's greatest length, as a multiple of
# the length of the stem vector that it matches.
AUTOPAN_THRESHOLD = 0.6
_WINDOW_STRETCH = 3


class _Vector(NamedTuple):
    """The stems of a unit's label, or of one of its contributors."""

    unit: ContentUnit
    stems: frozenset[str]


class _Window(NamedTuple):
    start: int
    end: int
    unit: int
    gain: int


def pyramid_score(annotation: Annotation, pyramid: Pyramid) -> float:
    """The modified pyramid score of a summary that someone annotated.

    It is the weight of the distinct units expressed, over the most that a summary could reach
    with as many units as the average reference.
    """
    return _modified_score(chain.from_iterable(annotation.units), pyramid)


def autopan(
    summary: str, pyramid: Pyramid, *, threshold: float = AUTOPAN_THRESHOLD, language: str = "en"
) -> float:
    """The modified pyramid score of any summary, with its units found by `match_units`."""
    units = match_units(summary, pyramid, threshold=threshold, language=language)
    return _modified_score(units, pyramid)


def match_units(
    summary: str, pyramid: Pyramid, *, threshold: float = AUTOPAN_THRESHOLD, language: str = "en"
) -> frozenset[int]:
    """The ids of the units that autoPan (Fuentes et al. 2005) finds in a summary.

    A window of the summary matches a unit if it holds `threshold` of the stems of the unit's label
    or of a contributor. It gains the unit's weight for each of those stems. The windows kept are
    those that gain the most in all without overlapping.
    """
    if not 0 < threshold <= 1:
        raise SummarizerError(f"threshold must be above 0 and at most 1, not {threshold!r}.")
    stems = content_stems(summary, language)
    places = defaultdict(list)
    for place, stem in enumerate(stems):
        places[stem].append(place)
    windows: list[_Window] = []
    for vector in _stem_vectors(pyramid, language):
        shared = places.keys() & vector.stems
        if len(shared) / len(vector.stems) >= threshold:
            hits = sorted((place, stem) for stem in shared for place in places[stem])
            windows += _find_windows(vector, hits, threshold)
    return _choose_units(windows, len(stems))


def _modified_score(expressed: Iterable[int], pyramid: Pyramid) -> float:
    weights = Counter({unit.id: unit.weight for unit in pyramid.units})
    # Halves go up, as in the published scores; round() would send them to the even number.
    average_units = math.floor(weights.total() / pyramid.n_references + 0.5)
    ideal = sum(weight for _, weight in weights.most_common(average_units))
    return sum(weights[unit] for unit in set(expressed)) / ideal if ideal else 0.0


@lru_cache(maxsize=64)
def _stem_vectors(pyramid: Pyramid, language: str) -> tuple[_Vector, ...]:
    vectors = (
        _Vector(unit, frozenset(content_stems(text, language)))
        for unit in pyramid.units
        for text in (unit.label, *unit.contributors)
    )
    return tuple(vector for vector in dict.fromkeys(vectors) if vector.stems)


def _find_windows(
    vector: _Vector, hits: Sequence[tuple[int, str]], threshold: float
) -> Iterator[_Window]:
    """The matching windows that begin and end on one of the vector's stems."""
    longest = _WINDOW_STRETCH * len(vector.stems)
    for first, (start, _) in enumerate(hits):
        held = set()
        for place, stem in hits[first : first + longest]:
            if place - start >= longest:
                break
            held.add(stem)
            if len(held) / len(vector.stems) >= threshold:
                yield _Window(start, place + 1, vector.unit.id, vector.unit.weight * len(held))


def _choose_units(windows: Iterable[_Window], length: int) -> frozenset[int]:
    """Weighted interval scheduling: `best[n]` is the best gain, and its units, in n stems."""
    ending_at = defaultdict(list)
    for window in windows:
        ending_at[window.end].append(window)
    best: list[tuple[int, frozenset[int]]] = [(0, frozenset())]
    for end in range(1, length + 1):
        best.append(best[-1])
        for window in ending_at[end]:
            gain, units = best[window.start]
            if gain + window.gain > best[end][0]:
                best[end] = (gain + window.gain, units | {window.unit})
    return best[-1][1]
