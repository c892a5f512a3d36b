"""A summary in the making: what it holds, and what that allows next."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from summarizer.core.budget import Budget
from summarizer.languages.english import readability
from summarizer.output.citing import Choice
from summarizer.selection.candidates import Candidate
from summarizer.text.query import Query

# A sentence may bring this many of those before it.
_MOST_NEIGHBOURS = 2
# The share of content words that makes a sentence a rewording of another, or of its reprint.
_SAME_FACT = 0.85
_SAME_SENTENCE = 0.5
# How many of the latest choices a sentence is compared with, which keeps long summaries linear.
_COMPARED = 60

# A sentence, after any neighbours that it needs.
Unit = list[Candidate]


class Draft:
    """Keeps the budget and the rules for reading well. What is worth taking is not its concern.

    Attributes:
        candidates: The given rows and the neighbours that they may need, by row.
        answers: Rows that are taken however they read.
    """

    def __init__(
        self, query: Query, budget: Budget, rows: Iterable[int], answers: set[int]
    ) -> None:
        self._pile, self._budget, self._left = query.pile, budget, budget.size
        self.answers = answers
        self.candidates = {row: Candidate(query, row) for row in rows}
        for candidate in list(self.candidates.values()):
            for _ in range(_MOST_NEIGHBOURS):
                if not (candidate.leans and candidate.follows):
                    break
                row = candidate.row - 1
                candidate = self.candidates.setdefault(row, Candidate(query, row))
        self._costs = {
            row: budget.cost(candidate.text, first=False) if budget.length else candidate.n_words
            for row, candidate in self.candidates.items()
        }
        self.chosen: dict[int, Candidate] = {}
        self._texts: set[str] = set()
        self._trigrams: set[tuple[int, int, int]] = set()
        self._asked = set(query.pile.vocabulary.look_up(query.subject).tolist())
        self._echoed: set[int] = set()
        self._introduced: set[str] = set()
        self._waiting_for: dict[str, list[int]] = defaultdict(list)

    def has_room(self, *rows: int) -> bool:
        """Whether the sentences fit what is left of the budget."""
        return (
            sum(map(self._costs.__getitem__, rows)) <= self._left
            and len(self.chosen) + len(rows) <= self._budget.sentences
        )

    def unit(self, row: int) -> Unit:
        """A sentence with the neighbours that it needs, or nothing if it cannot have them."""
        unit = [self.candidates[row]]
        alone = unit[:] if row in self.answers else []
        while unit[0].leans and not self._is_supported(unit[0]):
            before = self.candidates.get(unit[0].row - 1)
            if len(unit) > _MOST_NEIGHBOURS or not unit[0].follows or before is None:
                return alone
            unit.insert(0, before)
        if len(unit) > 1 and (
            not self.has_room(*(part.row for part in unit)) or any(map(self._is_unfit, unit[:-1]))
        ):
            return alone
        return unit

    def count_repeats(self, unit: Unit) -> int:
        """How many trigrams the unit would repeat."""
        trigrams = [trigram for part in unit for trigram in part.trigrams]
        return len(trigrams) - len(set(trigrams) - self._trigrams)

    def count_echoes(self, unit: Unit) -> int:
        """How many words of the query the unit would use that the summary has used already."""
        return sum(sum(map(self._echoed.__contains__, part.terms)) for part in unit)

    def count_flaws(self, unit: Unit) -> int:
        """How badly the unit would read here."""
        first = unit[0]
        return (
            any(not self._knows(name, unit[-1].row) for name in sorted(first.bare_surnames))
            + (first.is_vague and not self._is_supported(first))
            + sum(3 * part.is_fragment + 4 * part.is_slight for part in unit)
        )

    def accepts(self, unit: Unit) -> bool:
        """Whether the unit is whole, and says something that the summary does not."""
        is_distinct = len({part.text.casefold() for part in unit}) == len(unit)
        return is_distinct and not self._is_unfit(unit[-1])

    def take(self, unit: Unit) -> list[int]:
        """Add a unit to the summary. Return the rows that would now read better."""
        helped = [unit[-1].row + 1]
        for part in unit:
            self.chosen[part.row] = part
            self._texts.add(part.text.casefold())
            self._trigrams.update(part.trigrams)
            self._echoed |= self._asked & part.content
            self._left -= self._costs[part.row]
            for word in part.text.replace("'", " ").split():
                name = word.rstrip(".,;:")
                if name in self._waiting_for and readability.introduces(part.text, name):
                    self._introduced.add(name)
                    helped += dict.fromkeys(self._waiting_for.pop(name))
        return helped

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

    def _is_supported(self, candidate: Candidate) -> bool:
        return candidate.row - 1 in self.chosen and candidate.follows

    def _is_unfit(self, candidate: Candidate) -> bool:
        return (
            (candidate.is_broken and candidate.row not in self.answers)
            or candidate.text.casefold() in self._texts
            or any(self._rewords(candidate, other) for other in self._latest())
        )

    def _rewords(self, candidate: Candidate, other: Candidate) -> bool:
        shared = len(candidate.content & other.content) / (len(candidate.content) or 1)
        if shared < _SAME_SENTENCE:
            return False
        sources, documents = self._pile.source_of, self._pile.document_of
        is_reprint = sources[candidate.row] == sources[other.row] and (
            documents[candidate.row] != documents[other.row]
        )
        # A denial, or another figure, is news however many words it shares.
        is_same_claim = readability.same_claim(candidate.text, other.text)
        return is_same_claim and bool(is_reprint or shared >= _SAME_FACT)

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
        return list(islice(reversed(self.chosen.values()), _COMPARED))
