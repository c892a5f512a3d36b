"""What a recipe's `[learning]` table stands for."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Self

from summarizer.core.arrays import Weights
from summarizer.features.columns import ColumnView
from summarizer.scoring.scores import Scores
from summarizer.text.pile import Pile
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

    def with_network(self, name: str, weights: Weights, inputs: tuple[str, ...]) -> "Learned":
        """A copy that has one more network, or a new version of one."""
        return Learned(self.weights | weights, self.features, self.inputs | {name: inputs})


class Scorer(ABC):
    """Scores sentences with what was learned. As a dataclass, its fields are the table's keys.

    Attributes:
        can_adapt: Whether training can go on from a model, without that model's examples.
        weighs_concepts: Whether its scores come with `weigh_concepts`.
    """

    can_adapt: ClassVar[bool] = False
    weighs_concepts: ClassVar[bool] = False

    @abstractmethod
    def score(self, learned: Learned, query: Query, columns: ColumnView, room: int) -> Scores:
        """Score a pile's sentences. `room` is about how many a summary could hold."""

    def prepare(self, pile: Pile) -> None:  # noqa: B027
        """Do the work that no query changes, and fail now if a download is missing."""

    def resource_versions(self) -> dict[str, str]:
        """Which version of each pretrained part it uses here."""
        return {}

    def adapting(self, base: "Scorer") -> Self:
        """These settings, less any stage that a base of the same method has no weights for."""
        return self
