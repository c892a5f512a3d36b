"""The default scorer: networks that rate sentences, then weigh the bigrams of the best."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from summarizer.core.arrays import Floats, Ints
from summarizer.core.settings import setting
from summarizer.features import Columns
from summarizer.features import network_inputs as inputs
from summarizer.features.lexicon import Lexicon
from summarizer.scoring.network import chance, rate
from summarizer.scoring.scores import Concepts, Scores, Weights
from summarizer.text.query import Query

# How many sentences are scored for each that a summary has room for.
_SHORTLIST_PER_SENTENCE = 12


@dataclass(frozen=True)
class ConceptNetworks:
    """Four small networks: a sentence's worth, its topic, a bigram's worth, and the pile's answer.

    Attributes:
        shortlist: The fewest sentences that are scored. The rest of a larger pile scores 0.
        answer_threshold: Below this chance of an answer, `answers_query` is false.
        lessons: How many augmentations of each kind's examples training makes, at most.
        reworded: The share of lessons in which only a sentence encoder sees the query's words.
        members: How many networks are averaged for each of the two worths.
        epochs: Passes over the lessons.
    """

    shortlist: int = setting(400, least=10)
    answer_threshold: float = setting(0.43, most=1)
    lessons: int = setting(1000, least=1)
    reworded: float = setting(0.0, most=1)
    members: int = setting(3, least=1, most=16)
    epochs: int = setting(6, least=1)

    def score(self, weights: Weights, query: Query, columns: Columns, room: int) -> Scores:
        """Rate the shortlisted sentences."""
        lexicon = Lexicon(weights)
        count = max(self.shortlist, _SHORTLIST_PER_SENTENCE * room)
        rows = inputs.shortlist(query, columns, count)
        X = inputs.sentence_inputs(lexicon, query, columns, rows)
        scores, on_topic = np.zeros((2, len(query.pile)), dtype=np.float32)
        scores[rows] = rate(weights, "sentence", X)
        weigh = partial(_weigh, lexicon, query, scores)
        if not query.subject:
            return Scores(scores, weigh_concepts=weigh)
        on_topic[rows] = chance(weights, "topic", X)
        judged = rows[: self.shortlist]
        overall = inputs.answer_inputs(lexicon, query, X, on_topic[judged])
        answers = bool(chance(weights, "answer", overall)[0] >= self.answer_threshold)
        return Scores(scores, on_topic, answers, weigh)


def _weigh(lexicon: Lexicon, query: Query, scores: Floats, rows: Ints) -> Concepts:
    numbers, presence = inputs.local_bigrams(query, rows)
    X = inputs.concept_inputs(lexicon, query, scores, numbers)
    return Concepts(presence, rate(lexicon.weights, "concept", X))
