"""Columns and learned weights to scores, with numpy alone. `learning` finds the weights."""

from typing import Protocol

from summarizer.features import Columns
from summarizer.scoring.scores import Scores, Weights
from summarizer.text.query import Query


class Scorer(Protocol):
    """A recipe's `[learning]` table. Its fields are the table's keys."""

    def score(self, weights: Weights, query: Query, columns: Columns, room: int) -> Scores:
        """Score a pile's sentences. `room` is about how many a summary could hold."""
