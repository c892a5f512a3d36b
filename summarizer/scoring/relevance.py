"""Scores each candidate's probability of being the answer, and judges the query from that."""

from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import Floats, Ints, best, softmax
from summarizer.features.candidate_inputs import candidate_inputs
from summarizer.features.columns import ColumnView, Table
from summarizer.features.groups import is_plugged_in
from summarizer.features.lexicon import Lexicon
from summarizer.features.question_inputs import breadth_inputs, confidence_inputs, presence_inputs
from summarizer.retrieval.evidence import evidence_of
from summarizer.scoring.network import predict, predict_proba
from summarizer.scoring.scorer import Learned
from summarizer.text.query import Query

# What is left to the candidates that the reranker did not read, and to those never shortlisted.
_UNREAD_SHARE = 1e-3
_UNLISTED_SHARE = 1e-12


@dataclass(frozen=True)
class Ranking:
    """A query's shortlist, with a network's inputs and its logits."""

    query: Query
    rows: Ints
    inputs: Table
    logits: Floats
    earlier: "Ranking | None" = None

    @property
    def probabilities(self) -> Floats:
        """For each of `rows`, the probability that it is the answer, if one of them is."""
        return softmax(self.logits)

    def over_pile(self) -> Floats:
        """The same for every sentence. Those that were not scored keep a rough order."""
        if self.earlier:
            spread = _UNREAD_SHARE * self.earlier.over_pile()
        else:
            spread = _UNLISTED_SHARE * evidence_of(self.query).guess.astype(np.float64)
        spread[self.rows] += self.probabilities
        return spread


def shortlist(
    lexicon: Lexicon, query: Query, columns: ColumnView, count: int
) -> tuple[Ints, Table]:
    """The candidates that are worth scoring, with their inputs and any plug-in's columns."""
    rows = evidence_of(query).shortlist(count)
    inputs = candidate_inputs(lexicon, query, rows)
    plugged_in = {name: columns[name] for name in columns if is_plugged_in(name)}
    return rows, inputs.join(Table.of(plugged_in, rows)) if plugged_in else inputs


def rank(learned: Learned, query: Query, rows: Ints, inputs: Table) -> Ranking:
    """Score a shortlist."""
    return Ranking(query, rows, inputs, predict(learned, "relevance", inputs))


def reread(ranking: Ranking, count: int) -> tuple[Ints, Table]:
    """The places of a ranking's best, with the inputs of the network that reranks them."""
    from summarizer.features.reranker_inputs import reranker_inputs

    top = best(ranking.logits, count)
    read = reranker_inputs(ranking.query, ranking.rows[top], ranking.logits[top])
    return top, ranking.inputs.take(top).join(read)


def rerank(learned: Learned, ranking: Ranking, count: int) -> Ranking:
    """Score a ranking's best again, with the cross-encoder."""
    top, inputs = reread(ranking, count)
    logits = predict(learned, "reranking", inputs)
    return Ranking(ranking.query, ranking.rows[top], inputs, logits, ranking)


def pointedness(learned: Learned, query: Query) -> float:
    """The probability that the query asks for particular sentences, and not for an account."""
    if query.is_pointed:
        return 1.0
    return float(predict_proba(learned, "pointed", breadth_inputs(query))[0])


def confidence(learned: Learned, lexicon: Lexicon, ranking: Ranking, held: float) -> float:
    """The probability that a summary holds the answer, if its sentences' own sum to `held`."""
    presence = presence_inputs(lexicon, ranking.query)
    inputs = confidence_inputs(presence, ranking.inputs, ranking.probabilities, held)
    return float(
        predict_proba(learned, "reranked_confidence" if ranking.earlier else "confidence", inputs)[
            0
        ]
    )
