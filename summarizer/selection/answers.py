"""Takes the likeliest answers, best first, and stops when the question has been answered."""

import math
from collections import defaultdict

from summarizer.core.arrays import Floats
from summarizer.core.tokens import count_words
from summarizer.languages.english import readability
from summarizer.selection.candidates import Candidate
from summarizer.selection.claims import claim
from summarizer.selection.draft import Draft
from summarizer.selection.structure import companions, is_only_a_lead
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_CONSIDERED = 60
# Like the best answer, one with this probability is taken however it reads. So is any, in filling.
_CLEAR = 0.1
_AT_FIRST, _ONCE_SURE = 0.3, 1.5
# In words for each part of a question.
_PATIENCE = 75
# Turning to another sentence costs a reader as much as this many words.
_WORDS_OF_ATTENTION = 25


def take_answers(
    draft: Draft, query: Query, parts: list[Floats], least_density: float, room: float
) -> list[Candidate]:
    """Add answers to a draft, and return them in reading order.

    Args:
        parts: For each part of the question, each sentence's probability.
        least_density: After the best, a sentence must bring about this much probability a word.
        room: The share of the budget after which no more is begun.
    """
    considered = max(_CONSIDERED, 2 * draft.budget.room(len(query.pile)) * (not least_density))
    queues = [_queue(query, part, considered) for part in parts]
    held = [0.0] * len(queues)
    passages: list[list[Candidate]] = []
    while waiting := [part for part, queue in enumerate(queues) if queue]:
        if passages and draft.spent_share >= room:
            break
        # The part that has had the least goes next.
        part = min(waiting, key=held.__getitem__)
        row, probability, density = queues[part].pop()
        # The surer and the longer the summary, the less a reader wants of what merely might answer.
        words = sum(candidate.n_words for passage in passages for candidate in passage)
        fatigue = max(1, words / (_PATIENCE * len(queues))) ** 2
        if density < least_density * len(queues) * fatigue * (_AT_FIRST + _ONCE_SURE * held[part]):
            queues[part].clear()
        elif row not in draft.chosen:
            is_clear = not (passages and least_density) or probability > _CLEAR
            passages += filter(None, [draft.take_answer(row, is_clear)])
        held[part] += probability * (row in draft.chosen)
    return _in_reading_order(passages)


def _queue(query: Query, probabilities: Floats, count: int) -> list[tuple[int, float, float]]:
    """Rows with their probability and its density, the one to take first at the end."""
    pile = query.pile
    # One claim in several places is one answer, cited where it is likeliest.
    copies: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for row in query.best(probabilities, count).tolist():
        if probabilities[row] > 0 and _could_answer(pile, row):
            copies[claim(pile.texts[row])].append(row)
    merged = {rows[0]: float(probabilities[rows].sum()) for rows in copies.values()}
    top = max(merged, key=merged.__getitem__, default=None)

    def density(row: int) -> float:
        printed = (*pile.leads(row), row, *companions(pile, row))
        words = sum(count_words(pile.texts[n]) for n in set(printed))
        return math.inf if row == top else merged[row] / (words + _WORDS_OF_ATTENTION)

    rows = sorted(merged, key=density, reverse=True)
    return [(row, merged[row], density(row)) for row in reversed(rows)]


def _could_answer(pile: Pile, row: int) -> bool:
    if is_only_a_lead(pile, row):
        return bool(companions(pile, row))
    text = pile.texts[row]
    return not (
        readability.is_credit(text) or (pile.spans[row].speaker and readability.is_courtesy(text))
    )


def _in_reading_order(passages: list[list[Candidate]]) -> list[Candidate]:
    """The best stays first. What carries on from a passage follows it."""
    following = {passage[0].row: passage for passage in passages[1:] if passage[0].follows}
    ends = {passage[-1].row for passage in passages}
    ordered: list[Candidate] = []
    for passage in passages:
        if passage[0].row in following and passage[0].row - 1 in ends:
            continue
        ordered += passage
        while carried_on := following.get(ordered[-1].row + 1):
            ordered += carried_on
    placed = {candidate.row for candidate in ordered}
    return ordered + [c for passage in passages for c in passage if c.row not in placed]
