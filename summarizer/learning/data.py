"""The features and labels of examples, for the paper's method or for any other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from summarizer.core.arrays import Bools, Floats, Ints
from summarizer.core.errors import SummarizerError
from summarizer.datasets.examples import Example
from summarizer.features.columns import Table
from summarizer.features.groups import compute_columns
from summarizer.learning import labels
from summarizer.learning.run import TrainingRun, check_examples
from summarizer.learning.targets import reference_density
from summarizer.pipeline.recipe import Recipe, RecipeLike
from summarizer.scoring.svm import ConvergingSvm, Svm
from summarizer.text.pile import Pile
from summarizer.text.query import Query


@dataclass(frozen=True)
class TrainingData:
    """A row for each candidate sentence of each example.

    Attributes:
        X: The features, in the order of `feature_names`.
        y: True for a sentence that was marked, or matches a reference or a peer's content unit.
            The others are unlabelled, not negative.
        strong_negatives: The rows from which Mapping-Convergence starts.
        density: How densely the sentence's bigrams occur in the references.
        groups: The index of the row's example.
    """

    X: Floats
    y: Bools
    strong_negatives: Bools
    density: Floats
    groups: Ints
    feature_names: tuple[str, ...]
    sentences: list[str]


def training_data(
    examples: Iterable[Example], recipe: RecipeLike = "default", n_jobs: int | None = None
) -> TrainingData:
    """The features of a recipe, and the labels, for every sentence of the examples."""
    parts = label_each(TrainingRun(Recipe.of(recipe), n_jobs), check_examples(examples))
    X, y, negatives, density = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("X", "y", "strong_negatives", "density")
    )
    groups = np.repeat(np.arange(len(parts)), [len(part.y) for part in parts])
    sentences = [text for part in parts for text in part.sentences]
    return TrainingData(X, y, negatives, density, groups, parts[0].feature_names, sentences)


def label_each(run: TrainingRun, examples: Sequence[Example]) -> list[TrainingData]:
    """Each example's rows. One that lacks the recipe's kind of label has no positives."""
    with_pyramids = {e.kind for e in examples if e.pyramid and labels.annotations_of(e)}
    parts = run.map(partial(_label, run.recipe, with_pyramids), examples, "features")
    if any(part.feature_names != parts[0].feature_names for part in parts):
        raise SummarizerError("A feature group must give the same columns for every query.")
    return parts


def _label(recipe: Recipe, kinds_with_pyramids: set[str | None], example: Example) -> TrainingData:
    pile = Pile(example.documents, example.language)
    settings = recipe.scorer if isinstance(recipe.scorer, Svm) else ConvergingSvm()
    table = Table.of(
        compute_columns(recipe.groups, Query(pile, example.query)), np.arange(len(pile))
    )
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
    density, groups = reference_density(pile, example.targets), np.zeros(len(pile), dtype=np.int64)
    return TrainingData(
        table.values, positive, negative & ~positive, density, groups, table.names, pile.texts
    )
