"""Trains the networks that find a pointed question's answer, and those that judge the query."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from summarizer.core.arrays import Floats, Weights, best
from summarizer.datasets.examples import Example
from summarizer.features.columns import Table
from summarizer.learning.networks import Network
from summarizer.learning.questions import Question, plan_questions
from summarizer.learning.ranking import Ranker
from summarizer.learning.run import SEED, TrainingRun
from summarizer.learning.shortlists import (
    SUMMARY_SIZES,
    Shortlist,
    first_list,
    judge,
    second_list,
    study,
)
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.scorer import Learned

RELEVANCE = Ranker("relevance", (64,), "list", 2.0, 8, 3, 3e-3)
RERANKING = Ranker("reranking", (16,), "list", 6.0, 12, 3, 3e-3)
_POINTED = Network("pointed", (16,), "log", 0.3, 30, 3)
_CONFIDENCE = Network("confidence", (16,), "log", 0.3, 20, 3)
# A list keeps its answers and its best other candidates, up to this many.
_LIST_SIZE = 60
# The share of people's queries that are taken to be pointed, whatever their share in training.
_POINTED_PRIOR = 0.75
_ADAPTING_STEPS = 60
_MATCHING = ("match:", "adds:", "phrase:", "around:", "document:", "section:", "speaker:")


def train_answers(
    run: TrainingRun,
    examples: Sequence[Example],
    learned: Learned,
    lexicon_of: Callable[[int], Weights],
    start: Learned | None,
) -> Learned:
    """Add these networks to what has been learned. `lexicon_of` an example has not counted it."""
    settings = run.recipe.scorer
    assert isinstance(settings, ConceptNetworks)
    if start and RELEVANCE.name not in start.inputs:
        return learned
    questions = plan_questions(examples, settings.lessons)
    # Marks say exactly what answers. References teach only where there are too few of those.
    teaching = [q for q in questions if q.has_answer]
    teaching = teaching if start else [q for q in teaching if q.example.is_pointed] or teaching

    lists = study(run, first_list, teaching, learned, lexicon_of)
    if not any(map(_teaches, lists)):
        return learned
    learned = fit_ranker(run, RELEVANCE, lists, learned, start)
    if settings.reranked:
        teaching = [q for q in teaching if q.is_reranked] or teaching
        lists = study(run, second_list, teaching, learned, lexicon_of)
        learned = fit_ranker(run, RERANKING, lists, learned, start)

    judged = study(run, partial(judge, start is None), questions, learned, lexicon_of)
    is_pointed = np.array([j.question.example.is_pointed for j in judged])
    weight = kind_weights([j.question for j in judged])
    weight /= np.bincount(is_pointed, weight)[is_pointed.astype(int)]
    weight *= np.where(is_pointed, _POINTED_PRIOR, 1 - _POINTED_PRIOR)
    network = replace(_POINTED, learning_rate=1e-2, epochs=1) if start else _POINTED
    breadth = Table.concatenate([j.breadth for j in judged])
    learned = learned.with_network(
        network.name, *network.fit(run, breadth, is_pointed.astype(float), weight, start)
    )
    if start:
        # A few examples cannot teach more about when an answer is missing than the base knows.
        return learned
    judged = [j for j in judged if j.found]
    judged = [j for j in judged if j.question.example.is_pointed] or judged
    weight = np.repeat(kind_weights([j.question for j in judged]), len(SUMMARY_SIZES))
    inputs, found = Table.concatenate([j.confidence for j in judged]), [j.found for j in judged]
    return learned.with_network(
        _CONFIDENCE.name, *_CONFIDENCE.fit(run, inputs, np.ravel(found).astype(float), weight)
    )


def fit_ranker(
    run: TrainingRun,
    ranker: Ranker,
    lists: Sequence[Shortlist],
    learned: Learned,
    start: Learned | None = None,
) -> Learned:
    """Fit one ranker on the lists that have an answer."""
    lists = list(filter(_teaches, lists))
    if not lists:
        return learned
    random, tables, targets = np.random.default_rng(SEED), [], []
    size = min(_LIST_SIZE, max(len(shortlist.held) for shortlist in lists))
    for shortlist in lists:
        is_answer, places = shortlist.held.max(axis=1), np.arange(len(shortlist.held))
        kept = best(2 * is_answer + (2 * places < size) + random.random(len(places)), size)
        padded = np.resize(kept, size)
        tables.append(shortlist.inputs.take(padded))
        targets.append(np.where(np.arange(size) < len(kept), is_answer[padded], -1))
    inputs = Table.concatenate(tables)
    if start:
        # A few examples teach what is worth picking. They would only spoil the sense of a match.
        names = dict.fromkeys(start.inputs[ranker.name] + inputs.names)
        free = tuple(place for place, name in enumerate(names) if not name.startswith(_MATCHING))
        ranker = replace(
            ranker, penalty=0, epochs=2, fewest_steps=_ADAPTING_STEPS, free_inputs=free
        )
    weight = kind_weights([shortlist.question for shortlist in lists])
    fitted = ranker.fit(run, inputs, np.array(targets), weight, start)
    return learned.with_network(ranker.name, *fitted)


def kind_weights(questions: Sequence[Question]) -> Floats:
    """A kind counts as the root of its size, so that neither large nor many small ones rule."""
    sizes = Counter(question.example.kind for question in questions)
    return np.array([sizes[question.example.kind] ** -0.5 for question in questions])


def _teaches(shortlist: Shortlist) -> bool:
    is_answer = shortlist.held.any(axis=1)
    return bool(is_answer.any() and not is_answer.all())
