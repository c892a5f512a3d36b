"""The default selection: cover the most concept weight with sentences that read well."""

import heapq
import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar

import numpy as np

from summarizer.core.arrays import Floats
from summarizer.core.budget import Budget
from summarizer.core.settings import setting
from summarizer.scoring.scores import Concepts, Scores
from summarizer.selection.answers import take_answers
from summarizer.selection.choices import Choice
from summarizer.selection.draft import Draft, Unit
from summarizer.selection.ordering import order_for_reading, with_neighbours
from summarizer.text.query import Query

_CANDIDATES_PER_SENTENCE = 4
_FEWEST_CANDIDATES = 80
# A sentence with this share of all the score is the answer, and is taken however it reads.
_ANSWER_SHARE = 0.15
# Where a query may be broad, its answers get this share of the budget times its pointedness.
_ANSWERS_OF_BROAD = 0.8
# A question of more content words than this often needs several sentences, or two steps.
_SIMPLE_QUESTION = 6


@dataclass(frozen=True)
class Coverage:
    """Takes a query's answers, and then greedily the most new concept weight for the length.

    Attributes:
        least_density: After the best answer, another must bring this much probability a word.
        length_power: A sentence's gain is divided by its length to this power.
        score_power: It is multiplied by the sentence's own score to this power.
        kept_weight: The share of a concept's weight that is left once the summary holds it.
        repeat_factor: The gain is multiplied by this for each trigram that would be repeated.
        echo_factor: And by this for each word of the query that would be said yet again.
        flaw_factor: And by this for a vague opening, a bare surname or an unfinished sentence.
        least_on_topic: A sentence less likely than this to be on the topic is passed over.
        least_score: So is one that scores less than this share of the best.
        least_filler: Once a good sentence no longer fits, one that is worth less than this share
            of it is only padding, and ends the summary.
    """

    needs_concepts: ClassVar[bool] = True

    least_density: float = setting(0.0004, most=1)
    length_power: float = setting(0.85, most=2)
    score_power: float = setting(0.2, most=2)
    kept_weight: float = setting(0.15, most=1)
    repeat_factor: float = setting(0.92, most=1)
    echo_factor: float = setting(0.975, most=1)
    flaw_factor: float = setting(0.8, most=1)
    least_on_topic: float = setting(0.5, most=1)
    least_score: float = setting(0.02, most=1)
    least_filler: float = setting(0.3, most=1)

    def select(self, query: Query, scores: Scores, budget: Budget, room: int) -> list[Choice]:
        """Take the answers, and then for a broad query cover what is on the topic."""
        if scores.weigh_concepts is None:
            draft = Draft(query, budget, [], set())
            return draft.finish(with_neighbours(self._take_answers(draft, query, scores, math.inf)))
        count = max(_FEWEST_CANDIDATES, _CANDIDATES_PER_SENTENCE * room)
        rows = query.best(scores.sentences, count)
        ranked = scores.sentences[rows]
        answers = set(rows[ranked >= _ANSWER_SHARE * ranked.sum()].tolist())
        wanted = ranked >= self.least_score * ranked[0]
        if scores.on_topic is not None:
            on_topic = scores.on_topic[rows]
            wanted &= on_topic >= self.least_on_topic * on_topic[0]
        # With no query to hold it to a topic, only the scores keep a summary from wandering.
        priors = (ranked[wanted] / ranked[0]) ** (self.score_power * (1 if query.subject else 2.5))
        draft = Draft(query, budget, rows[wanted].tolist(), answers)
        concepts = scores.weigh_concepts(np.array(list(draft.candidates)))
        # With a budget in sentences alone, length is free but still tires the reader.
        power = self.length_power * (1 if budget.size < np.inf else 0.6)
        gains = _Gains(draft, concepts, priors, power)
        first = self._take_answers(draft, query, scores, _ANSWERS_OF_BROAD)
        gains.discount(first, self.kept_weight)
        # One document that repeats a phrase is naming its subject, not telling a story twice.
        is_abridged = query.pile.n_sources == 1 and not query.subject
        lenient = replace(self, repeat_factor=1, kept_weight=min(1, 2 * self.kept_weight))
        (lenient if is_abridged else self)._fill(draft, gains)
        rest = list(draft.chosen.values())[len(first) :]
        ordered = first + order_for_reading(rest, query, scores)
        if budget.is_to_fill:
            parts = scores.answers.parts if scores.answers and query.subject else [scores.sentences]
            ordered += take_answers(draft, query, parts, 0, math.inf)
        return draft.finish(with_neighbours(ordered))

    def _take_answers(self, draft: Draft, query: Query, scores: Scores, room: float) -> Unit:
        if not (answers := scores.answers):
            return []
        room *= answers.pointedness
        least = 0 if draft.budget.is_to_fill else self.least_density
        least *= min(1, _SIMPLE_QUESTION / max(1, len(query.subject))) ** 3
        return take_answers(draft, query, answers.parts, least, room)

    def _fill(self, draft: Draft, gains: "_Gains") -> None:
        """Take units by their value. Values only fall, so stale ones serve as upper bounds."""
        hopes = {row: -gains.density([draft.candidates[row]]) for row in gains.priors}
        if (top := next(iter(hopes))) in draft.answers:
            hopes[top] = -np.inf
        heap = [(hope, row) for row, hope in hopes.items()]
        heapq.heapify(heap)
        floor = 0.0
        while heap and -heap[0][0] >= floor:
            hope, row = heapq.heappop(heap)
            if row in draft.chosen:
                continue
            if not draft.has_room(row):
                if draft.chosen and not floor:
                    floor = self.least_filler * self._value(
                        draft, gains, [draft.candidates[row]], 0
                    )
            elif unit := draft.unit(row):
                rival = max(floor, -heap[0][0] if heap else 0) if hope > -np.inf else 0
                if (value := self._value(draft, gains, unit, rival)) < rival:
                    heapq.heappush(heap, (-value, row))
                elif draft.accepts(unit):
                    gains.discount(unit, self.kept_weight)
                    for helped in filter(hopes.__contains__, draft.take(unit)):
                        heapq.heappush(heap, (hopes[helped], helped))

    def _value(self, draft: Draft, gains: "_Gains", unit: Unit, rival: float) -> float:
        """The unit's worth now. Once it is known to be below the rival's, the rest is skipped."""
        value = gains.density(unit)
        if value >= rival:
            value *= self.repeat_factor ** draft.count_repeats(unit)
            value *= self.echo_factor ** draft.count_echoes(unit)
        if value >= rival:
            value *= self.flaw_factor ** draft.count_flaws(unit)
        return value


class _Gains:
    """The concept weight that each candidate would still bring."""

    def __init__(self, draft: Draft, concepts: Concepts, priors: Floats, power: float) -> None:
        held, bounds = concepts.presence.indices.tolist(), concepts.presence.indptr.tolist()
        self._held = {
            row: held[start:end]
            for row, (start, end) in zip(draft.candidates, pairwise(bounds), strict=True)
        }
        self._weights: list[float] = concepts.weights.tolist()
        self._power = power
        # The candidates that follow the wanted ones are only their neighbours, and have none.
        self.priors: dict[int, float] = dict(zip(draft.candidates, priors.tolist(), strict=False))

    def density(self, unit: Unit) -> float:
        last = unit[-1]
        held, length = self._held[last.row], last.n_words
        if len(unit) > 1:
            held = list({concept for part in unit for concept in self._held.get(part.row, ())})
            length = sum(part.n_words for part in unit)
        density: float = sum(map(self._weights.__getitem__, held)) / length**self._power
        return density * self.priors[last.row]

    def discount(self, unit: Unit, kept: float) -> None:
        for part in unit:
            for concept in self._held.get(part.row, ()):
                self._weights[concept] *= kept
