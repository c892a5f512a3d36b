"""Trains the paper's scorer, and picks its round by cross-validation over topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.svm import SVC, OneClassSVM

from summarizer.core.arrays import Bools, Floats
from summarizer.core.budget import Budget
from summarizer.core.errors import SummarizerError
from summarizer.datasets.examples import Example
from summarizer.features import compute_columns, stack
from summarizer.learning import labels
from summarizer.learning.mapping_convergence import MappingConvergence
from summarizer.learning.run import SEED, TrainingRun, assign_folds, quality
from summarizer.pipeline.pipeline import Pipeline
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring.scores import Scores, Weights
from summarizer.scoring.svm import ConvergingSvm, OneClassSvm, Svm, standardize
from summarizer.selection import write_summary
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_FOLDS = 4
# An SVM's training time grows with the square of its rows. The paper had 6,601 in all.
_MOST_ROWS = {"positive": 2500, "negative": 2500, "unlabelled": 5000}


@dataclass(frozen=True)
class _Topic:
    """One example's sentences. One that lacks the recipe's kind of label only helps to validate."""

    example: Example
    names: tuple[str, ...]
    X: Floats
    positive: Bools
    negative: Bools


@dataclass(frozen=True)
class Round:
    """One hypothesis, and the counts of the rows that it was trained on."""

    weights: Weights
    n_positives: int
    n_negatives: int = 0
    n_unlabelled: int = 0


def train_svm(run: TrainingRun, examples: Sequence[Example]) -> tuple[Pipeline, Floats | None]:
    """Return the model and, if there were topics enough, each one's out-of-fold ROUGE-2."""
    rounds, scores, names = train_rounds(run, examples)
    means = np.zeros(len(rounds)) if scores is None else scores.mean(axis=0)
    chosen = int(np.argmax(means))
    report = {
        "positives": rounds[0].n_positives,
        "chosen_round": chosen + 1,
        "rounds": [
            {
                "negatives": round_.n_negatives,
                "unlabelled": round_.n_unlabelled,
                "rouge-2": None if scores is None else round(float(mean), 5),
            }
            for round_, mean in zip(rounds, means, strict=True)
        ],
    }
    pipeline = Pipeline(run.recipe, rounds[chosen].weights, names, report=report)
    return pipeline, None if scores is None else scores[:, chosen]


def train_rounds(
    run: TrainingRun, examples: Sequence[Example]
) -> tuple[list[Round], Floats | None, tuple[str, ...]]:
    """Return every round, out-of-fold scores by example and round, and the feature names."""
    with_pyramids = {e.kind for e in examples if e.pyramid and labels.annotations_of(e)}
    topics = run.map(partial(_study, run.recipe, with_pyramids), examples, "features")
    teaching = np.array([topic.positive.any() for topic in topics])
    if not teaching.any():
        raise SummarizerError("No sentence of the documents matches a reference or a marked one.")
    # Teaching topics are dealt out on their own, so that every fold has its share.
    folds = np.zeros(len(topics), dtype=int)
    for part in filter(len, (np.flatnonzero(teaching), np.flatnonzero(~teaching))):
        folds[part] = assign_folds([examples[n] for n in part.tolist()], _FOLDS)
    held_out = sorted(set(folds.tolist())) if len(set(folds[teaching])) > 1 else []
    results = run.map(partial(_run_fold, run.recipe, topics, folds), [-1, *held_out], "rounds")
    rounds = results[0][0]
    if not held_out:
        return rounds, None, topics[0].names
    scores = np.zeros((len(topics), len(rounds)))
    for fold, (_, found) in zip(held_out, results[1:], strict=True):
        # A fold that converged sooner stays at its last hypothesis.
        scores[folds == fold] = found[:, np.minimum(np.arange(len(rounds)), found.shape[1] - 1)]
    return rounds, scores, topics[0].names


def _study(recipe: Recipe, kinds_with_pyramids: set[str | None], example: Example) -> _Topic:
    settings, pile = recipe.scorer, Pile(example.documents, example.language)
    assert isinstance(settings, Svm)
    columns = compute_columns(recipe.features, Query(pile, example.query))
    annotations = labels.annotations_of(example) if example.pyramid else []
    positive = negative = np.zeros(len(pile), dtype=bool)
    # Pyramids give far better labels than references, so where a kind has them they alone teach.
    if annotations or example.marked or example.kind not in kinds_with_pyramids:
        if annotations and settings.positives == "peers":
            positive = labels.peer_rows(pile, annotations, with_units=True)
        else:
            positive = labels.reference_rows(pile, example)
        if isinstance(settings, ConvergingSvm) and annotations and settings.negatives != "rouge":
            negative = labels.worst_peer_rows(pile, example, settings.worst_peers)
        else:
            negative = labels.lowest_rouge_rows(pile, example)
    X = stack(columns.values(), np.arange(len(pile)))
    return _Topic(example, tuple(columns), X, positive, negative & ~positive)


def _run_fold(
    recipe: Recipe, topics: list[_Topic], folds: Any, fold: int
) -> tuple[list[Round], Floats]:
    settings = recipe.scorer
    assert isinstance(settings, Svm)
    pairs = list(zip(topics, folds == fold, strict=True))
    rounds = _fit(settings, [topic for topic, held in pairs if not held and topic.positive.any()])
    scores = []
    for topic in (topic for topic, held in pairs if held):
        example = topic.example
        query = Query(Pile(example.documents, example.language), example.query)
        for round_ in rounds:
            decided = Scores(settings.decide(round_.weights, topic.X))
            summary = write_summary(
                query, lambda *_, s=decided: s, recipe.selector, Budget(example.words)
            )
            scores.append(quality(summary.text, example))
    return rounds, np.reshape(scores, (-1, len(rounds)))


def _fit(settings: Svm, topics: list[_Topic]) -> list[Round]:
    X = np.concatenate([topic.X for topic in topics])
    positive = np.concatenate([topic.positive for topic in topics])
    negative = np.concatenate([topic.negative for topic in topics])
    scaling = {"mean": X.mean(axis=0), "scale": X.std(axis=0) + np.float32(0.05)}
    random = np.random.default_rng(SEED)
    kept = np.concatenate([
        random.permutation(np.flatnonzero(mask))[:most]
        for mask, most in zip(
            (positive, negative, ~positive & ~negative), _MOST_ROWS.values(), strict=True
        )
    ])  # fmt: skip
    # Half precision, as the support vectors are saved, so that the saved model is the fitted one.
    X = standardize(scaling, X[kept]).astype(np.float16).astype(np.float64)
    positive, negative = positive[kept], negative[kept]
    kernel = {
        "kernel": settings.kernel,
        "gamma": settings.gamma / X.shape[1],
        "degree": settings.degree,
        "coef0": 1,
    }
    n_positives = int(positive.sum())
    if isinstance(settings, OneClassSvm):
        svm = OneClassSVM(nu=settings.nu, **kernel).fit(X[positive])
        return [Round(scaling | export_svm(svm), n_positives)]
    assert isinstance(settings, ConvergingSvm)
    if positive.all():
        raise SummarizerError("Every sentence matches a reference, so there is nothing to learn.")
    base = SVC(C=settings.cost, class_weight="balanced", **kernel)
    seeds = negative if settings.negatives != "1-dnf" and negative.any() else None
    fitted = MappingConvergence(base, max_rounds=settings.max_rounds).fit(X, positive, seeds)
    return [
        Round(scaling | export_svm(svm), n_positives, n_negatives, n_unlabelled)
        for svm, n_negatives, n_unlabelled in zip(
            fitted.hypotheses_, fitted.n_negatives_, fitted.n_unlabelled_, strict=True
        )
    ]


def export_svm(svm: SVC | OneClassSVM) -> Weights:
    """The arrays that `Svm.decide` needs."""
    return {
        "support_vectors": svm.support_vectors_.astype(np.float16),
        "duals": svm.dual_coef_[0].astype(np.float32),
        "intercept": svm.intercept_.astype(np.float32),
    }
