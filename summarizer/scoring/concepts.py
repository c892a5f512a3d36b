"""The default scorer: networks that score sentences, then weigh the bigrams of the best."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from summarizer.core.arrays import Floats, Ints
from summarizer.core.settings import setting
from summarizer.features import network_inputs as inputs
from summarizer.features.columns import Columns
from summarizer.features.lexicon import Lexicon
from summarizer.scoring.network import predict_mean, predict_proba
from summarizer.scoring.scorer import Learned, Scorer
from summarizer.scoring.scores import Concepts, Scores
from summarizer.text.query import Query

# How many sentences are scored for each that a summary has room for.
_SHORTLIST_PER_SENTENCE = 12


@dataclass(frozen=True)
class ConceptNetworks(Scorer):
    """Four small networks: a sentence's worth, its topic, a bigram's worth, and the pile's answer.

    Attributes:
        shortlist: The fewest sentences that are scored. The rest of a larger pile scores 0.
        answer_threshold: Below this probability of an answer, `answers_query` is false.
        lessons: How many augmentations of each kind's examples training makes, at most.
        reworded: The share of those in which only a sentence encoder sees the query's words.
        members: How many networks are averaged for each of the two worths.
        epochs: Passes over them.
    """

    can_adapt = weighs_concepts = True

    shortlist: int = setting(400, least=10)
    answer_threshold: float = setting(0.43, most=1)
    lessons: int = setting(1000, least=1)
    reworded: float = setting(0.0, most=1)
    members: int = setting(3, least=1, most=16)
    epochs: int = setting(6, least=1)

    def score(self, learned: Learned, query: Query, columns: Columns, room: int) -> Scores:
        """Score the shortlisted sentences."""
        lexicon = Lexicon(learned.weights)
        count = max(self.shortlist, _SHORTLIST_PER_SENTENCE * room)
        rows = inputs.shortlist(query, columns, count)
        X = inputs.sentence_inputs(lexicon, query, columns, rows)
        scores, on_topic = np.zeros((2, len(query.pile)), dtype=np.float32)
        scores[rows] = predict_mean(learned, "sentence", X)
        weigh = partial(_weigh, learned, lexicon, query, scores)
        if not query.subject:
            return Scores(scores, weigh_concepts=weigh)
        on_topic[rows] = predict_proba(learned, "topic", X)
        judged = rows[: self.shortlist]
        overall = inputs.answer_inputs(lexicon, query, X, on_topic[judged])
        answers = bool(predict_proba(learned, "answer", overall)[0] >= self.answer_threshold)
        return Scores(scores, on_topic, answers, weigh)


def _weigh(
    learned: Learned, lexicon: Lexicon, query: Query, scores: Floats, rows: Ints
) -> Concepts:
    numbers, presence = inputs.local_bigrams(query, rows)
    X = inputs.concept_inputs(lexicon, query, scores, numbers)
    return Concepts(presence, predict_mean(learned, "concept", X))
