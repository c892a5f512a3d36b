"""Adds what an outside retriever knows: which of its chunks it took to be the best."""

from dataclasses import replace

import numpy as np

from summarizer.core.arrays import Floats, Ints, shares
from summarizer.languages.english import questions
from summarizer.scoring.scores import Scores
from summarizer.text.query import Query

# How the chance of holding the answer falls with a chunk's rank, for a retriever by vectors on the
# training piles. It and the model both go by the words, so beside the model it counts half.
_POWER = 1.5
# The weight of the retriever alone, for questions in which the model has missed the point.
_HEDGE = 0.25


def is_plain_question(query: Query) -> bool:
    """Whether it asks, and not for an account.

    Retrieved chunks all bear on the query. That would pass for a pile gathered to be summed up.
    """
    asks_account = questions.MANNERS["account"].search(query.text)
    return bool(questions.ASKS.search(query.text) and not asks_account)


def with_ranks(scores: Scores, ranks: Ints) -> Scores:
    """Weigh a pointed question's answers by each sentence's rank, from 0."""
    if not scores.answers:
        return scores
    prior = (1.0 + ranks) ** -_POWER
    alone = shares(prior / np.bincount(ranks)[ranks])
    parts: list[Floats] = [
        (1 - _HEDGE) * shares(part * np.sqrt(prior)) + _HEDGE * alone
        for part in scores.answers.parts
    ]
    sentences = scores.sentences if scores.weigh_concepts else np.mean(parts, axis=0)
    return replace(scores, sentences=sentences, answers=replace(scores.answers, parts=parts))
