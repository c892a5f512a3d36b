"""What a reader expects to follow a sentence: the list it introduces, or the other steps."""

from collections import defaultdict

import numpy as np

from summarizer.core.tokens import count_words
from summarizer.core.typography import is_numbered
from summarizer.languages.english.words import POINTS_AHEAD
from summarizer.text.pile import Pile, memoized

# A longer list is a catalogue, whose entries stand alone.
_MOST_WORDS = 120
_SHORTEST_STATEMENT = 12


def companions(pile: Pile, row: int) -> list[int]:
    """The rows, in order, that complete one: all that it introduces, or its whole procedure."""
    span, lead = pile.spans[row], int(pile.lead_of[row])
    if span.text.endswith(":") or span.block.is_header:
        if _introduces_prose(pile, row):
            return [row + 1, *_descendants(pile, row + 1)]
        return _descendants(pile, row)
    if row in _children(pile) and POINTS_AHEAD.search(span.text):
        return _descendants(pile, row)
    if span.block.marker and is_numbered(span.block.marker):
        rows = _descendants(pile, lead) if lead >= 0 else _rest_of_list(pile, row)
        return rows if _count_words(pile, rows) <= _MOST_WORDS else []
    return []


def is_only_a_lead(pile: Pile, row: int) -> bool:
    """Whether a row says nothing without what stands under it."""
    span = pile.spans[row]
    if span.kind == "heading" or span.block.is_header:
        return True
    return span.text.endswith(":") and not _introduces_prose(pile, row)


def _introduces_prose(pile: Pile, row: int) -> bool:
    """Whether a whole statement ends in a colon, before a sentence that could do without it."""
    return bool(
        pile.n_words[row] >= _SHORTEST_STATEMENT
        and row not in _children(pile)
        and row + 1 < pile.end_row[row]
        and pile.spans[row + 1].kind in ("paragraph", "turn")
        and pile.spans[row + 1].speaker == pile.spans[row].speaker
        and (not pile.texts[row + 1].endswith(":") or row + 1 in _children(pile))
    )


def _descendants(pile: Pile, row: int) -> list[int]:
    found, waiting, words = [], _children(pile).get(row, [])[:_MOST_WORDS][::-1], 0
    while waiting and words <= _MOST_WORDS:
        found.append(waiting.pop())
        words += count_words(pile.texts[found[-1]])
        waiting += _children(pile).get(found[-1], [])[:_MOST_WORDS][::-1]
    return found


def _rest_of_list(pile: Pile, row: int) -> list[int]:
    start, end = np.searchsorted(pile.paragraph_of, pile.paragraph_of[row] + np.arange(2))
    return [
        n for n in range(start, min(end, start + _MOST_WORDS + 1)) if pile.spans[n].block.marker
    ]


def _count_words(pile: Pile, rows: list[int]) -> int:
    return sum(count_words(pile.texts[row]) for row in rows)


@memoized
def _children(pile: Pile) -> dict[int, list[int]]:
    found: dict[int, list[int]] = defaultdict(list)
    led = np.flatnonzero(pile.lead_of >= 0)
    for row, lead in zip(led.tolist(), pile.lead_of[led].tolist(), strict=True):
        found[lead].append(row)
    return dict(found)
