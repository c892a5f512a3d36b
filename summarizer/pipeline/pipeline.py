"""A recipe with its learned weights: the stages, joined."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from summarizer.core.arrays import Ints
from summarizer.core.notices import Notice
from summarizer.core.parallel import with_progress
from summarizer.core.request import Request
from summarizer.datasets.examples import Example
from summarizer.features.groups import LazyColumns
from summarizer.index.gathering import Collection, each_pile, open_query
from summarizer.output.answer_table import AnswerTable
from summarizer.output.cells import Row
from summarizer.output.summary import Summary
from summarizer.pipeline.recipe import Recipe
from summarizer.pipeline.writing import NOTHING_PASSES, write_summary
from summarizer.retrieval.parts import put_to_one
from summarizer.scoring.ranked import is_plain_question, with_ranks
from summarizer.scoring.scorer import Learned
from summarizer.scoring.scores import Scores
from summarizer.text.pile import Pile
from summarizer.text.query import Query
from summarizer.text.tidy import visible

# The budget of each answer in a table, unless one is given.
_CELL_WORDS = 75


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

    def summarize(
        self, collection: Collection, request: Request, rank: Callable[[Pile], Ints] | None = None
    ) -> Summary:
        """`Summarizer.summarize`, without its warnings. `rank` gives a retriever's own order."""

        def score(query: Query, room: int) -> Scores:
            scores = self.score(query, room)
            return with_ranks(scores, rank(query.pile)) if rank and query.subject else scores

        with open_query(collection, request) as query:
            query.is_pointed = bool(rank and request.fill and is_plain_question(query))
            summary = write_summary(query, score, self.recipe.selector, request)
        return summary.with_notices(self._other_resources) if query.pile else summary

    def summarize_each(
        self, collection: Collection, requests: Sequence[Request], progress: bool = False
    ) -> AnswerTable:
        """Answer from each document alone. The requests differ only in their queries."""
        first, rows = requests[0], []
        # The filters of documents are applied once, to them all.
        alone = [replace(r, since=None, until=None, path=None, where=None) for r in requests]
        alone = [r if r.words or r.sentences else replace(r, words=_CELL_WORDS) for r in alone]
        piles, count, notices = each_pile(collection, first)
        for pile in with_progress(piles, "Answering" if progress else None, count):
            summaries = tuple(self._summarize_one(pile, request) for request in alone)
            rows.append(Row(pile.document_id(0), pile.documents[0], summaries))
            notices += [
                n
                for s in summaries
                for n in s.notices
                if n.severity == "warning" and not n.is_about_query
            ]
        notices += [] if rows else [NOTHING_PASSES]
        queries = tuple(request.query or None for request in requests)
        return AnswerTable(queries, tuple(rows), tuple(dict.fromkeys(notices)))

    def digest(self) -> bytes:
        """Differs between any two models that could give different summaries."""
        learned = self.learned
        named = self.recipe.to_dict(), learned.features, sorted(learned.inputs.items())
        digest = hashlib.sha256(repr(named).encode())
        for name in sorted(learned.weights):
            digest.update(learned.weights[name].tobytes())
        return digest.digest()

    def _summarize_one(self, pile: Pile, request: Request) -> Summary:
        summary = self.summarize(pile, replace(request, query=put_to_one(pile, request.query)))
        return replace(summary, query=summary.query and visible(str(request.query)))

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
