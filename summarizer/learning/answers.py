"""Trains the networks that find a pointed question's answer, and those that judge the query."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from summarizer.core.arrays import Floats, Ints, Weights, best, softmax
from summarizer.datasets.examples import Example
from summarizer.features.columns import Table
from summarizer.features.question_inputs import confidence_inputs
from summarizer.learning.networks import Network
from summarizer.learning.questions import Question, plan_questions
from summarizer.learning.ranking import LinearRanker, Ranker
from summarizer.learning.run import SEED, TrainingRun, assign_folds
from summarizer.learning.shortlists import Shortlist, make_shortlists
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.network import predict
from summarizer.scoring.scorer import Learned

RELEVANCE = Ranker("relevance", (64, 16), "list", 1.2, 20, 4, 3e-3)
RERANKING = LinearRanker("reranking", (), "list", 100, 80, spared=("reranker:",))
_POINTED = Network("pointed", (16,), "log", 0.3, 30, 3)
_CONFIDENCE = Network("confidence", (16,), "log", 0.3, 20, 3)
_RERANKED_CONFIDENCE = replace(_CONFIDENCE, name="reranked_confidence")
# A list keeps its answers and its best other candidates, up to this many.
_LIST_SIZE = 60
FOLDS = 3
# The share of people's queries that are taken to be pointed, whatever their share in training.
_POINTED_PRIOR = 0.75
# Confidence is learned for summaries of each of these numbers of sentences.
_SUMMARY_SIZES = (1, 2, 3, 5, 8)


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
    lists = make_shortlists(run, questions, learned, lexicon_of)
    if not _teaching(lists, start):
        return learned
    learned = _fit_pointed(run, lists, learned, start)
    fold_of = assign_folds(examples, FOLDS)

    learned = fit_ranker(run, RELEVANCE, lists, learned, start)
    by_fold = [{}] * FOLDS if start else cross_fit(run, RELEVANCE, lists, fold_of)
    # A few examples cannot teach more about when an answer is missing than the base knows.
    if not start:
        learned = _fit_confidence(run, _CONFIDENCE, RELEVANCE, lists, by_fold, fold_of, learned)
    if not settings.reranked:
        return learned
    reread = make_shortlists(
        run,
        [question for question in questions if question.is_reranked] or questions,
        learned,
        lambda number: lexicon_of(number) | by_fold[fold_of[number]],
        is_reread=True,
    )
    learned = fit_ranker(run, RERANKING, reread, learned, start)
    if start or not _teaching(reread, start):
        return learned
    unseen = cross_fit(run, RERANKING, reread, fold_of)
    return _fit_confidence(run, _RERANKED_CONFIDENCE, RERANKING, reread, unseen, fold_of, learned)


def _teaching(lists: Sequence[Shortlist], start: Learned | None) -> list[Shortlist]:
    """Marks say exactly what answers. From nothing, references teach only if there are no marks."""
    lists = [each for each in lists if each.teaches]
    return lists if start else [each for each in lists if each.question.example.is_pointed] or lists


def cross_fit(
    run: TrainingRun, ranker: Ranker, lists: Sequence[Shortlist], fold_of: Ints
) -> list[Weights]:
    """The ranker without each fold, or the next stage would trust it too much."""
    lists = _teaching(lists, None)
    others = ([e for e in lists if fold_of[e.question.number] != fold] for fold in range(FOLDS))
    return [fit_ranker(run, ranker, some, Learned({}, ())).weights for some in others]


def fit_ranker(
    run: TrainingRun,
    ranker: Ranker,
    lists: Sequence[Shortlist],
    learned: Learned,
    start: Learned | None = None,
) -> Learned:
    """Add a ranker to what has been learned, if any list can teach it."""
    if not (lists := _teaching(lists, start)):
        return learned
    random, tables, targets = np.random.default_rng(SEED), [], []
    size = min(_LIST_SIZE, max(len(shortlist.held) for shortlist in lists))
    for shortlist in lists:
        is_answer, places = shortlist.held.max(axis=1), np.arange(len(shortlist.held))
        kept = best(2 * is_answer + (2 * places < size) + random.random(len(places)), size)
        padded = np.resize(kept, size)
        tables.append(shortlist.inputs.take(padded))
        targets.append(np.where(np.arange(size) < len(kept), is_answer[padded], -1))
    weight = _kind_weights([shortlist.question for shortlist in lists])
    fitted = ranker.fit(run, Table.concatenate(tables), np.array(targets), weight, start)
    return learned.with_network(ranker.name, *fitted)


def _fit_pointed(
    run: TrainingRun, lists: Sequence[Shortlist], learned: Learned, start: Learned | None
) -> Learned:
    # Nobody asked these, so they say nothing of what people want.
    lists = [each for each in lists if each.question.shape != "stray"]
    is_pointed = np.array([each.question.example.is_pointed for each in lists])
    weight = _kind_weights([each.question for each in lists])
    weight /= np.bincount(is_pointed, weight)[is_pointed.astype(int)]
    weight *= np.where(is_pointed, _POINTED_PRIOR, 1 - _POINTED_PRIOR)
    network = replace(_POINTED, learning_rate=1e-2, epochs=1) if start else _POINTED
    breadth = Table.concatenate([each.breadth for each in lists])
    fitted = network.fit(run, breadth, is_pointed.astype(float), weight, start)
    return learned.with_network(network.name, *fitted)


def _fit_confidence(
    run: TrainingRun,
    network: Network,
    ranker: Ranker,
    lists: Sequence[Shortlist],
    by_fold: Sequence[Weights],
    fold_of: Ints,
    learned: Learned,
) -> Learned:
    unseen = [replace(learned, weights=learned.weights | weights) for weights in by_fold]
    lists = [each for each in lists if each.question.example.is_pointed] or lists
    logits = [predict(unseen[fold_of[e.question.number]], ranker.name, e.inputs) for e in lists]
    inputs, found = [], []
    for each, probabilities in zip(lists, map(softmax, logits), strict=True):
        for size in _SUMMARY_SIZES:
            taken = best(probabilities, size)
            held = float(probabilities[taken].sum())
            inputs.append(confidence_inputs(each.presence, each.inputs, probabilities, held))
            found.append(float(each.held[taken].any()))
    weight = np.repeat(_kind_weights([each.question for each in lists]), len(_SUMMARY_SIZES))
    fitted = network.fit(run, Table.concatenate(inputs), np.array(found), weight)
    return learned.with_network(network.name, *fitted)


def _kind_weights(questions: Sequence[Question]) -> Floats:
    """A kind counts as the root of its size, so that neither large nor many small ones rule."""
    sizes = Counter(question.example.kind for question in questions)
    return np.array([sizes[question.example.kind] ** -0.5 for question in questions])
