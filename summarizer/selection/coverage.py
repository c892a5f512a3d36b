"""The default selection: cover the most concept weight with sentences that read well."""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

import numpy as np

from summarizer.arrays import Ints, best
from summarizer.budget import Budget
from summarizer.scorers.scores import Concepts, Scores
from summarizer.selection import readability
from summarizer.selection.candidates import Candidate
from summarizer.selection.citing import Choice
from summarizer.selection.ordering import order_for_reading
from summarizer.settings import setting
from summarizer.text.query import Query

_CANDIDATES_PER_SENTENCE = 4
_FEWEST_CANDIDATES = 80
# A sentence may bring this many of those before it.
_MOST_NEIGHBOURS = 2
# A sentence with this share of all the score is the answer, and is taken however it reads.
_ANSWER_SHARE = 0.15
# The share of content words that makes a sentence a rewording of another, or of its reprint.
_SAME_FACT = 0.85
_SAME_SENTENCE = 0.5
# How many of the latest choices a sentence is compared with, which keeps long summaries linear.
_COMPARED = 60


@dataclass(frozen=True)
class Coverage:
    """Greedily takes the most new concept weight for the length.

    Attributes:
        length_power: A sentence's gain is divided by its length to this power.
        score_power: It is multiplied by the sentence's own score to this power.
        kept_weight: The share of a concept's weight that is left once the summary holds it.
        repeat_factor: The gain is multiplied by this for each trigram that would be repeated.
        flaw_factor: And by this for a vague opening, a bare surname or an unfinished sentence.
        least_on_topic: A sentence less likely than this to be on the topic is passed over.
        least_score: So is one that scores less than this share of the best.
        least_filler: Once a good sentence no longer fits, one that is worth less than this share
            of it is only padding, and ends the summary.
    """

    length_power: float = setting(0.85, most=2)
    kept_weight: float = setting(0.15, most=1)
    repeat_factor: float = setting(0.92, most=1)
    flaw_factor: float = setting(0.8, most=1)
    least_on_topic: float = setting(0.5, most=1)
    least_score: float = setting(0.02, most=1)
    score_power: float = setting(0.2, most=2)
    least_filler: float = setting(0.55, most=1)

    def select(self, query: Query, scores: Scores, budget: Budget, room: int) -> list[Choice]:
        """Choose sentences until the budget is spent or the rest is off the topic."""
        assert scores.weigh_concepts is not None
        rows = best(scores.sentences, max(_FEWEST_CANDIDATES, _CANDIDATES_PER_SENTENCE * room))
        ranked = scores.sentences[rows]
        answers = set(rows[ranked >= _ANSWER_SHARE * ranked.sum()].tolist())
        wanted = ranked >= self.least_score * ranked[0]
        if scores.on_topic is not None:
            on_topic = scores.on_topic[rows]
            wanted &= on_topic >= self.least_on_topic * on_topic[0]
        priors = (ranked[wanted] / ranked[0]) ** self.score_power
        draft = _Draft(
            self,
            query,
            budget,
            dict(zip(rows[wanted].tolist(), priors.tolist(), strict=True)),
            answers,
        )
        chosen = draft.fill(scores.weigh_concepts(draft.rows))
        return draft.finish(order_for_reading(chosen, query, scores))


class _Draft:
    """A summary in the making."""

    def __init__(
        self,
        settings: Coverage,
        query: Query,
        budget: Budget,
        rows: dict[int, float],
        answers: set[int],
    ) -> None:
        self._settings, self._pile, self._budget = settings, query.pile, budget
        self._wanted, self._answers = rows, answers
        self._candidates = {row: Candidate(query, row) for row in rows}
        for row in rows:
            for _ in range(_MOST_NEIGHBOURS):
                if not (self._candidates[row].leans and self._candidates[row].follows):
                    break
                row -= 1
                self._candidates.setdefault(row, Candidate(query, row))
        self._chosen: dict[int, Candidate] = {}
        self._texts: set[str] = set()
        self._trigrams: set[tuple[int, int, int]] = set()
        self._introduced: set[str] = set()
        self._waiting_for: dict[str, list[int]] = defaultdict(list)
        self._left = budget.size
        # With a budget in sentences alone, length is free but still tires the reader.
        self._power = settings.length_power * (1 if budget.size < np.inf else 0.6)

    @property
    def rows(self) -> Ints:
        """The sentences that could end up in the summary."""
        return np.array(list(self._candidates), dtype=np.int64)

    def fill(self, concepts: Concepts) -> list[Candidate]:
        """Take sentences by their value. Values only fall, so stale ones serve as upper bounds."""
        held, bounds = concepts.presence.indices.tolist(), concepts.presence.indptr.tolist()
        self._held = {
            row: held[start:end]
            for row, start, end in zip(self._candidates, bounds, bounds[1:], strict=False)
        }
        self._weights: list[float] = concepts.weights.tolist()
        measured = self._budget.length is not None
        self._costs = {
            row: self._budget.cost(candidate.text, first=False) if measured else candidate.n_words
            for row, candidate in self._candidates.items()
        }
        hopes = {row: -self._density([row]) for row in self._wanted}
        if (top := next(iter(self._wanted))) in self._answers:
            hopes[top] = -np.inf
        heap = [(hope, row) for row, hope in hopes.items()]
        heapq.heapify(heap)
        floor = 0.0
        while heap and len(self._chosen) < self._budget.sentences:
            hope, row = heapq.heappop(heap)
            if -hope < floor:
                break
            if row in self._chosen:
                continue
            if self._costs[row] > self._left:
                if self._chosen and not floor:
                    floor = self._settings.least_filler * self._value([row], 0)
                continue
            if not (unit := self._unit(row)):
                continue
            rival = max(floor, -heap[0][0] if heap else 0) if hope > -np.inf else 0
            if (value := self._value(unit, rival)) < rival:
                heapq.heappush(heap, (-value, row))
            elif self._is_sound(unit):
                for helped in self._take(unit):
                    if helped in hopes:
                        heapq.heappush(heap, (hopes[helped], helped))
        return list(self._chosen.values())

    def finish(self, ordered: list[Candidate]) -> list[Choice]:
        """Give back an opening "But" where its neighbour stands before it, if there is room."""
        choices = []
        for before, candidate in zip([None, *ordered], ordered, strict=False):
            choice, whole = candidate.choice, candidate.whole
            if before and before.row == candidate.row - 1 and whole != choice:
                extra = self._budget.cost(whole.text, first=False) - self._costs[candidate.row]
                if extra <= self._left:
                    choice, self._left = whole, self._left - extra
            choices.append(choice)
        return choices

    def _unit(self, row: int) -> list[int]:
        """A sentence with the neighbours that it needs, or nothing if it cannot be taken."""
        unit = [row]
        while (first := self._candidates[unit[0]]).leans and not self._is_supported(first):
            if len(unit) > _MOST_NEIGHBOURS or not first.follows or first.row - 1 not in self._held:
                return [row] if row in self._answers else []
            unit.insert(0, first.row - 1)
        if len(unit) == 1 or (self._fits(unit) and not any(self._is_flawed(r) for r in unit[:-1])):
            return unit
        return [row] if row in self._answers else []

    def _is_supported(self, candidate: Candidate) -> bool:
        return candidate.row - 1 in self._chosen and candidate.follows

    def _is_sound(self, unit: list[int]) -> bool:
        texts = {self._candidates[row].text.casefold() for row in unit}
        return len(texts) == len(unit) and not self._is_flawed(unit[-1])

    def _is_flawed(self, row: int) -> bool:
        candidate = self._candidates[row]
        return (
            (candidate.is_broken and row not in self._answers)
            or candidate.text.casefold() in self._texts
            or self._is_rewording(row)
        )

    def _fits(self, unit: list[int]) -> bool:
        return (
            sum(map(self._costs.__getitem__, unit)) <= self._left
            and len(self._chosen) + len(unit) <= self._budget.sentences
        )

    def _density(self, unit: list[int]) -> float:
        if len(unit) == 1:
            held, length = self._held[unit[0]], self._candidates[unit[0]].n_words
        else:
            held = list({concept for row in unit for concept in self._held[row]})
            length = sum(self._candidates[row].n_words for row in unit)
        density: float = sum(map(self._weights.__getitem__, held)) / length**self._power
        return density * self._wanted[unit[-1]]

    def _value(self, unit: list[int], rival: float) -> float:
        """The unit's worth now. Once it is known to be below the rival's, the rest is skipped."""
        value = self._density(unit)
        if value < rival:
            return value
        candidates = [self._candidates[row] for row in unit]
        trigrams = [trigram for candidate in candidates for trigram in candidate.trigrams]
        value *= self._settings.repeat_factor ** (
            len(trigrams) - len(set(trigrams) - self._trigrams)
        )
        if value < rival:
            return value
        first = candidates[0]
        flaws = (
            any(not self._knows(name, unit[-1]) for name in sorted(first.strangers))
            + (first.is_vague and not self._is_supported(first))
            + sum(3 * candidate.is_fragment + 4 * candidate.is_slight for candidate in candidates)
        )
        return value * self._settings.flaw_factor**flaws

    def _knows(self, surname: str, asking_row: int) -> bool:
        """Whether the summary introduces someone. If not, the row gets a new turn when it does."""
        if surname not in self._introduced and surname not in self._waiting_for:
            texts = (candidate.text for candidate in self._latest())
            if any(readability.introduces(text, surname) for text in texts):
                self._introduced.add(surname)
        if surname not in self._introduced:
            self._waiting_for[surname].append(asking_row)
        return surname in self._introduced

    def _latest(self) -> list[Candidate]:
        return list(islice(reversed(self._chosen.values()), _COMPARED))

    def _is_rewording(self, row: int) -> bool:
        pile, candidate = self._pile, self._candidates[row]
        for other in self._latest():
            is_reprint = pile.source_of[row] == pile.source_of[other.row] and (
                pile.document_of[row] != pile.document_of[other.row]
            )
            shared = len(candidate.content & other.content)
            limit = _SAME_SENTENCE if is_reprint else _SAME_FACT
            if shared and shared >= limit * len(candidate.content):
                return True
        return False

    def _take(self, unit: list[int]) -> list[int]:
        """Add a unit to the summary. Return the rows that would now read better."""
        helped = [unit[-1] + 1]
        for row in unit:
            self._chosen[row] = candidate = self._candidates[row]
            self._texts.add(candidate.text.casefold())
            self._trigrams.update(candidate.trigrams)
            self._left -= self._costs[row]
            for concept in self._held[row]:
                self._weights[concept] *= self._settings.kept_weight
            for word in candidate.text.replace("'", " ").split():
                name = word.rstrip(".,;:")
                if name in self._waiting_for and readability.introduces(candidate.text, name):
                    self._introduced.add(name)
                    helped += dict.fromkeys(self._waiting_for.pop(name))
        return helped
