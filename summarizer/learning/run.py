"""What every training method is given, and how examples are split for cross-validation."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from summarizer.core.arrays import Ints
from summarizer.core.parallel import run_each
from summarizer.datasets.examples import Example
from summarizer.documents.document import Document
from summarizer.evaluation import rouge
from summarizer.pipeline.recipe import Recipe

SEED = 0

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class TrainingRun:
    """A recipe, and how to run its training."""

    recipe: Recipe
    n_jobs: int | None = None
    progress: bool = False

    def map(
        self, function: Callable[[_Item], _Result], items: Iterable[_Item], label: str
    ) -> list[_Result]:
        """Run a step of training over items."""
        return list(run_each(function, items, self.n_jobs, label if self.progress else None))


def quality(summary: str, example: Example) -> float:
    """ROUGE-2 recall, the measure by which training compares models."""
    return rouge(summary, example.targets, language=example.language)["rouge-2"].recall


def own_documents(example: Example) -> tuple[Document, ...]:
    """The documents that the answer is drawn from: those that hold it word for word, or all."""
    # The opening is enough to find a quotation, whose line breaks may have been changed.
    quotations = [text[:60] for text in example.marked or example.targets]
    holding = tuple(d for d in example.documents if any(q in d.text for q in quotations))
    everywhere = all(any(q in document.text for document in holding) for q in quotations)
    return holding if holding and everywhere else example.documents


def pile_numbers(examples: Sequence[Example]) -> Ints:
    """Number the examples so that those about the same documents share a number."""
    numbers: dict[bytes, int] = {}
    keys = (
        hashlib.sha256(
            "".join(document.text[:2000] for document in own_documents(example)).encode(
                errors="replace"
            )
        ).digest()
        for example in examples
    )
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def assign_folds(examples: Sequence[Example], folds: int) -> Ints:
    """Give each example a fold. Examples about one pile stay together, unless all are."""
    numbers = pile_numbers(examples)
    return (numbers if numbers.max() else np.arange(len(examples))) % folds
