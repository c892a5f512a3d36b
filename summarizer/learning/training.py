"""Trains a recipe, and measures by cross-validation whether that helped."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from summarizer.core.arrays import Floats
from summarizer.core.errors import SummarizerError, SummarizerWarning
from summarizer.core.plugins import resolve
from summarizer.core.version import __version__
from summarizer.datasets.examples import Example
from summarizer.evaluation import paired_bootstrap
from summarizer.learning.run import Trained, TrainingRun, assign_folds, check_examples, quality
from summarizer.pipeline.persistence import load_pipeline, model_names
from summarizer.pipeline.pipeline import Pipeline, fingerprint
from summarizer.pipeline.recipe import Recipe
from summarizer.text import ANALYSIS_VERSION


def train(
    recipe: Recipe,
    examples: Iterable[Example],
    base: str | os.PathLike[str] | None,
    folds: int,
    n_jobs: int | None,
    progress: bool,
) -> Pipeline:
    """Fit a pipeline. The arguments are those of `Summarizer`."""
    if not isinstance(folds, int) or folds < 0 or folds == 1:
        raise SummarizerError(f"folds must be 0, or a whole number of at least 2, not {folds!r}.")
    checked = check_examples(examples)
    if start := _find_base(recipe, base):
        recipe = replace(recipe, scorer=recipe.scorer.adapting(start.recipe.scorer))
    run = TrainingRun(recipe, n_jobs, progress)
    trained: Trained = resolve(recipe.method.trainer)(run, checked, start)
    report: dict[str, Any] = {
        "examples": len(checked),
        "base": start.recipe.name if start else None,
    }
    report |= trained.report
    if folds and len(checked) > 1:
        scores = trained.scores
        if scores is None:
            scores = _cross_validate(run, checked, start, folds)
        report["cross_validation"] = _compare(run, checked, scores, start)
    trained_on = frozenset(map(fingerprint, checked)) | (start.trained_on if start else frozenset())
    versions = {
        "package": __version__,
        "text_analysis": ANALYSIS_VERSION,
        "pretrained": recipe.resource_versions(),
    }
    return Pipeline(recipe, trained.learned, trained_on, report, versions)


def _find_base(recipe: Recipe, base: str | os.PathLike[str] | None) -> Pipeline | None:
    def objection(pipeline: Pipeline) -> str | None:
        if not recipe.scorer.can_adapt or pipeline.recipe.method != recipe.method:
            return "Both must learn by the same method, and one that can adapt, as concepts can."
        lacking = [name for name in pipeline.recipe.features if name not in recipe.features]
        return f"The recipe lacks its feature group {lacking[0]!r}." if lacking else None

    if base is None or (base == "auto" and not recipe.scorer.can_adapt):
        return None
    if base != "auto":
        if reason := objection(pipeline := load_pipeline(base)):
            raise SummarizerError(
                f"The model {base} cannot be adapted with the recipe {recipe.name!r}. {reason}"
            )
        return pipeline
    suited = [model for model in map(load_pipeline, model_names()) if not objection(model)]
    if not suited:
        warnings.warn(
            f"The recipe {recipe.name!r} lacks the method or some feature groups of every shipped "
            "model, so training starts from nothing. Pass base=None (--base none) to mean that.",
            SummarizerWarning,
            stacklevel=4,
        )

    def likeness(model: Pipeline) -> tuple[int, bool, bool]:
        ours, theirs = recipe.scorer, model.recipe.scorer
        return (
            len(model.recipe.features),
            ours.adapting(theirs) == ours,
            theirs.adapting(ours) == theirs,
        )

    return max(suited, key=likeness, default=None)


def _cross_validate(
    run: TrainingRun, examples: list[Example], start: Pipeline | None, folds: int
) -> Floats:
    """Each example's score from a model that was trained without its fold."""
    fold_of, scores = assign_folds(examples, folds), np.zeros(len(examples))
    for fold in np.unique(fold_of):
        held = fold_of == fold
        rest = [examples[n] for n in np.flatnonzero(~held)]
        model = Pipeline(run.recipe, resolve(run.recipe.method.trainer)(run, rest, start).learned)
        scores[held] = _measure(run, model, [examples[n] for n in np.flatnonzero(held)])
    return scores


def _compare(
    run: TrainingRun, examples: list[Example], scores: Floats, start: Pipeline | None
) -> dict[str, Any]:
    """Set the scores beside those of the base or the shipped default, where that is fair."""
    # A base that knows an example flatters every model made from it.
    known = start.trained_on if start else frozenset()
    fair = [n for n, example in enumerate(examples) if fingerprint(example) not in known]
    result: dict[str, Any] = {"examples": len(fair)}
    if fair:
        result["rouge-2"] = round(float(scores[fair].mean()), 5)
    if fair and (start or "default" in model_names()):
        rival = start or load_pipeline("default")
        if rival.trained_on.isdisjoint(fingerprint(examples[n]) for n in fair):
            theirs = _measure(run, rival, [examples[n] for n in fair])
            result["rival"] = rival.recipe.name
            result["rival_rouge-2"] = round(float(theirs.mean()), 5)
            result["p_value"] = round(paired_bootstrap(scores[fair], theirs), 4)
    return result


def _measure(run: TrainingRun, pipeline: Pipeline, examples: Sequence[Example]) -> Floats:
    # In a few large parts, since the model travels to a worker with each.
    parts = [examples[start : start + 25] for start in range(0, len(examples), 25)]
    return np.concatenate(run.map(partial(measure, pipeline), parts, "validation"))


def measure(pipeline: Pipeline, examples: Sequence[Example]) -> list[float]:
    """The quality of a model's summary of each example."""
    return [quality(pipeline.summarize(e.documents, e.request), e) for e in examples]
