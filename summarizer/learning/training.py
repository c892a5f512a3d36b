"""Trains a recipe, and measures by cross-validation whether that helped."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from summarizer.core.arrays import Floats
from summarizer.core.errors import SummarizerError
from summarizer.datasets.examples import Example
from summarizer.evaluation import paired_bootstrap
from summarizer.learning.concepts import train_concepts
from summarizer.learning.run import TrainingRun, assign_folds, quality
from summarizer.learning.svm import train_svm
from summarizer.pipeline.persistence import load_pipeline, model_names
from summarizer.pipeline.pipeline import Pipeline, fingerprint
from summarizer.pipeline.recipe import Recipe
from summarizer.text.sentences import split_sentences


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
    checked = _check_examples(examples)
    run, start = TrainingRun(recipe, n_jobs, progress), _find_base(recipe, base)
    if recipe.can_adapt:
        pipeline = train_concepts(run, checked, start)
        scores = _cross_validate(run, checked, start, folds)
    else:
        pipeline, scores = train_svm(run, checked)
    report: dict[str, Any] = {
        "examples": len(checked),
        "base": start.recipe.name if start else None,
    }
    report |= pipeline.report
    if scores is not None and folds:
        report["cross_validation"] = _compare(run, checked, scores, start)
    trained_on = frozenset(map(fingerprint, checked)) | (start.trained_on if start else frozenset())
    return replace(pipeline, trained_on=trained_on, report=report)


def _check_examples(examples: Iterable[Example]) -> list[Example]:
    if isinstance(examples, str | os.PathLike | Example):
        raise TypeError("fit takes a list of Examples. Use read_examples(path) for a file.")
    checked = list(examples)
    if not checked:
        raise SummarizerError("There are no examples to train on.")
    for number, example in enumerate(checked, 1):
        if not isinstance(example, Example):
            raise TypeError(f"Example {number} is a {type(example).__name__}, not an Example.")
        if not example.targets:
            raise SummarizerError(
                f"Example {example.id or number} has no references and no marked sentences."
            )
        if not any(split_sentences(document, example.language) for document in example.documents):
            raise SummarizerError(
                f"The documents of example {example.id or number} have no sentences."
            )
    return checked


def _find_base(recipe: Recipe, base: str | os.PathLike[str] | None) -> Pipeline | None:
    def suits(pipeline: Pipeline) -> bool:
        same_features = pipeline.recipe.features == recipe.features
        return recipe.can_adapt and pipeline.recipe.can_adapt and same_features

    if base is None:
        return None
    if base == "auto":
        return next(filter(suits, map(load_pipeline, model_names())), None)
    if not suits(pipeline := load_pipeline(base)):
        raise SummarizerError(
            f"The model {base} cannot be adapted with the recipe {recipe.name!r}. Both must "
            "learn by concepts, from the same feature groups."
        )
    return pipeline


def _cross_validate(
    run: TrainingRun, examples: list[Example], start: Pipeline | None, folds: int
) -> Floats | None:
    """Each example's score from a model that was trained without its fold."""
    if not folds or len(examples) < 2:
        return None
    fold_of, scores = assign_folds(examples, folds), np.zeros(len(examples))
    for fold in np.unique(fold_of):
        held = fold_of == fold
        model = train_concepts(run, [examples[n] for n in np.flatnonzero(~held)], start)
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
    return np.concatenate(run.map(partial(_measure_part, pipeline), parts, "validation"))


def _measure_part(pipeline: Pipeline, examples: Sequence[Example]) -> list[float]:
    return [
        quality(pipeline.summarize(e.documents, e.query, e.words, language=e.language).text, e)
        for e in examples
    ]
