"""Simple summarizers that any model should beat."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import TINY, Floats
from summarizer.core.budget import DEFAULT_WORDS
from summarizer.core.request import Request
from summarizer.documents.document import Documents
from summarizer.output.summary import Summary
from summarizer.pipeline.writing import write_summary
from summarizer.scoring.scores import Scores
from summarizer.selection.overlap import OverlapFilter
from summarizer.text.pile import Pile
from summarizer.text.query import Query

# The probability that LexRank's walk jumps back to the query, as in Otterbacher et al. (2005).
_QUERY_BIAS = 0.7
_LEXRANK_STEPS = 20


@dataclass(frozen=True)
class Baseline:
    """Ranks by a formula, then fills the budget as the paper's system does."""

    score: Callable[[Query], Floats]

    def summarize(
        self,
        documents: Documents,
        query: str | None = None,
        words: int = DEFAULT_WORDS,
        *,
        language: str = "en",
    ) -> Summary:
        """Summarize, as `Summarizer.summarize` does."""
        return write_summary(
            Query(Pile(documents, language), query),
            lambda asked, _: Scores(self.score(asked)),
            OverlapFilter(),
            Request(query, words),
        )


def _lead(query: Query) -> Floats:
    return 1 / (1 + query.pile.position)


def _tf_idf(query: Query) -> Floats:
    return query.cosine


def _lexrank(query: Query) -> Floats:
    # The matrix of all pairs is `vectors @ vectors.T`, and is never formed.
    vectors = query.pile.vectors
    bias = query.cosine + TINY
    bias /= bias.sum()
    degree = vectors @ vectors.sum(axis=0) + TINY
    rank = bias
    for _ in range(_LEXRANK_STEPS):
        rank = _QUERY_BIAS * bias + (1 - _QUERY_BIAS) * (vectors @ (vectors.T @ (rank / degree)))
    return np.asarray(rank)


BASELINES = {"lead": Baseline(_lead), "tf-idf": Baseline(_tf_idf), "lexrank": Baseline(_lexrank)}
