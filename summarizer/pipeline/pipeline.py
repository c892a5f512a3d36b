"""A recipe with its learned weights: the stages, joined."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from summarizer.core.budget import Budget
from summarizer.core.errors import SummarizerError
from summarizer.datasets.examples import Example
from summarizer.documents.document import Documents
from summarizer.features import compute_columns
from summarizer.output.summary import Summary
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring.scores import Scores, Weights
from summarizer.selection import write_summary
from summarizer.text.pile import Pile, as_pile
from summarizer.text.query import Query


@dataclass(frozen=True)
class Pipeline:
    """All that a saved model holds.

    Attributes:
        feature_names: The columns that the weights were learned on.
        trained_on: A fingerprint of each training example, so that no score rests on one unseen.
        report: What training measured.
    """

    recipe: Recipe
    weights: Weights = field(repr=False)
    feature_names: tuple[str, ...] = field(repr=False)
    trained_on: frozenset[str] = field(default=frozenset(), repr=False)
    report: dict[str, Any] = field(default_factory=dict, repr=False)

    def score(self, query: Query, room: int) -> Scores:
        """Score the sentences of the query's pile."""
        columns = compute_columns(self.recipe.features, query)
        # By name, so that a group can gain a column without spoiling saved models.
        if missing := [name for name in self.feature_names if name not in columns]:
            raise SummarizerError(f"The model needs a feature that is unknown here: {missing[0]}.")
        learned = {name: columns[name] for name in self.feature_names}
        return self.recipe.scorer.score(self.weights, query, learned, room)

    def summarize(
        self,
        documents: Documents | Pile,
        query: str | None = None,
        words: int | None = None,
        *,
        sentences: int | None = None,
        length: Callable[[str], float] | None = None,
        language: str | None = None,
        explain: bool = False,
    ) -> Summary:
        """`Summarizer.summarize`, without its warnings."""
        budget = Budget.of(words, sentences, length)
        asked = Query(as_pile(documents, language), query)
        return write_summary(asked, self.score, self.recipe.selector, budget, explain)

    def digest(self) -> bytes:
        """Differs between any two models that could give different summaries."""
        digest = hashlib.sha256(repr(self.recipe.to_dict()).encode())
        for name in sorted(self.weights):
            digest.update(self.weights[name].tobytes())
        return digest.digest()


def fingerprint(example: Example) -> str:
    """Tells an example from others, and gives nothing of its text away."""
    text = " ".join("\n".join([example.query or "", *sorted(example.targets)]).split())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
