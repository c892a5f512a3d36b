"""What a selector is, and what it gives."""

from typing import ClassVar, NamedTuple, Protocol

from summarizer.core.budget import Budget
from summarizer.scoring.scores import Scores
from summarizer.text.query import Query


class Choice(NamedTuple):
    """A sentence of the pile, as it is to be printed.

    Attributes:
        shift: How many characters after the sentence's own start `text` starts in the source.
        priority: Where a summary must be shortened, the greatest goes first.
    """

    row: int
    text: str
    shift: int = 0
    priority: float = 0


class Selector(Protocol):
    """A recipe's `[selection]` table. Its fields are the table's keys."""

    needs_concepts: ClassVar[bool]

    def select(self, query: Query, scores: Scores, budget: Budget, room: int) -> list[Choice]:
        """Choose and order distinct sentences. `room` is about how many could fit."""
