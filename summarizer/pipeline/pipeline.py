"""A recipe with its learned weights: the stages, joined."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from summarizer.core.notices import Notice
from summarizer.core.request import Request
from summarizer.datasets.examples import Example
from summarizer.documents.document import Documents
from summarizer.features.groups import LazyColumns
from summarizer.output.summary import Summary
from summarizer.pipeline.recipe import Recipe
from summarizer.pipeline.writing import write_summary
from summarizer.scoring.scorer import Learned
from summarizer.scoring.scores import Scores
from summarizer.text.pile import Pile, as_pile
from summarizer.text.query import Query


@dataclass(frozen=True)
class Pipeline:
    """All that a saved model holds.

    Attributes:
        trained_on: A fingerprint of each training example, so that no score rests on one unseen.
        report: What training measured.
        versions: Of the "package", the "text_analysis" and the "pretrained" parts in training.
    """

    recipe: Recipe
    learned: Learned = field(repr=False)
    trained_on: frozenset[str] = field(default=frozenset(), repr=False)
    report: dict[str, Any] = field(default_factory=dict, repr=False)
    versions: dict[str, Any] = field(default_factory=dict, repr=False)

    def score(self, query: Query, room: int) -> Scores:
        """Score the sentences of the query's pile."""
        # By name, so that a group can gain a column without spoiling saved models.
        columns = LazyColumns(self.recipe.groups, self.learned.features, query)
        return self.recipe.scorer.score(self.learned, query, columns, room)

    def summarize(self, documents: Documents | Pile, request: Request) -> Summary:
        """`Summarizer.summarize`, without its warnings."""
        query = Query(as_pile(documents, request.language), request.query)
        summary = write_summary(query, self.score, self.recipe.selector, request)
        return summary.with_notices(self._other_resources) if query.pile else summary

    def digest(self) -> bytes:
        """Differs between any two models that could give different summaries."""
        learned = self.learned
        named = self.recipe.to_dict(), learned.features, sorted(learned.inputs.items())
        digest = hashlib.sha256(repr(named).encode())
        for name in sorted(learned.weights):
            digest.update(learned.weights[name].tobytes())
        return digest.digest()

    @cached_property
    def _other_resources(self) -> list[Notice]:
        trained_with = self.versions.get("pretrained")
        here = self.recipe.resource_versions() if trained_with else {}
        return [
            Notice(
                "other_resource",
                f"The model was trained with {name} {version}, and this is {here[name]}. "
                "Its scores may be less sound.",
            )
            for name, version in (trained_with or {}).items()
            if here.get(name, version) != version
        ]


def fingerprint(example: Example) -> str:
    """Tells an example from others, and gives nothing of its text away."""
    text = " ".join(
        "\n".join([example.query or "", *sorted(example.targets or example.phrases)]).split()
    )
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
