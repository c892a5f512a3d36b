"""What a recipe's `[learning]` table stands for."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from summarizer.core.arrays import Weights
from summarizer.features.columns import Columns
from summarizer.scoring.scores import Scores
from summarizer.text.query import Query


@dataclass(frozen=True)
class Learned:
    """What training found.

    Attributes:
        features: The columns that it was given, in order.
        inputs: The names of each network's inputs, in order, where there are networks.
    """

    weights: Weights
    features: tuple[str, ...]
    inputs: dict[str, tuple[str, ...]] = field(default_factory=dict)


class Scorer(ABC):
    """Scores sentences with what was learned. As a dataclass, its fields are the table's keys.

    Attributes:
        can_adapt: Whether training can go on from a model, without that model's examples.
        weighs_concepts: Whether its scores come with `weigh_concepts`.
    """

    can_adapt: ClassVar[bool] = False
    weighs_concepts: ClassVar[bool] = False

    @abstractmethod
    def score(self, learned: Learned, query: Query, columns: Columns, room: int) -> Scores:
        """Score a pile's sentences. `room` is about how many a summary could hold."""
