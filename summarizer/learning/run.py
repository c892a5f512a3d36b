"""What every training method is given, and how examples are split for cross-validation."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from summarizer.core.arrays import Floats, Ints
from summarizer.core.errors import SummarizerError
from summarizer.core.parallel import run_each
from summarizer.datasets.examples import Example
from summarizer.documents.document import Document
from summarizer.evaluation import rouge
from summarizer.evaluation.evidence import AnswerKey
from summarizer.output.summary import Summary
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring.scorer import Learned
from summarizer.text.sentences import split_sentences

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


@dataclass(frozen=True)
class Trained:
    """What a trainer gives back.

    Attributes:
        report: Plain data that joins the model's `report_`.
        scores: Each example's out-of-fold ROUGE-2, if training found them on its way.
    """

    learned: Learned
    report: dict[str, Any] = field(default_factory=dict)
    scores: Floats | None = None


def check_examples(examples: Iterable[Example]) -> list[Example]:
    """Refuse examples that nothing could be learned from, or measured against."""
    if isinstance(examples, str | os.PathLike | Example):
        raise TypeError("examples must be a list of Examples. Use read_examples(path) for a file.")
    checked = list(examples)
    if not checked:
        raise SummarizerError("There are no examples to train on.")
    for number, example in enumerate(checked, 1):
        if not isinstance(example, Example):
            raise TypeError(f"Example {number} is a {type(example).__name__}, not an Example.")
        if example.answerable and not (example.targets or example.phrases):
            raise SummarizerError(
                f"Example {example.id or number} has no references, marked sentences or answers."
            )
        sentences = (split_sentences(document, example.language) for document in example.documents)
        if example.answerable and not any(sentences):
            raise SummarizerError(
                f"The documents of example {example.id or number} have no sentences."
            )
    return checked


def quality(summary: Summary, example: Example) -> float:
    """How training compares models: by ROUGE-2 recall, where there is text to recall."""
    if not example.answerable:
        return float(not summary.answers_query)
    if not example.targets:
        return float(AnswerKey(example).is_found(summary.text))
    return rouge(summary.text, example.targets, language=example.language)["rouge-2"].recall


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
