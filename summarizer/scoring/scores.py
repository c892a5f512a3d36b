"""What a learned scorer says about a pile, for selection to act on."""

from collections.abc import Callable
from dataclasses import dataclass

from summarizer.core.arrays import Bools, Floats, Ints, Sparse


@dataclass(frozen=True)
class Concepts:
    """What some sentences would bring to a summary.

    Attributes:
        presence: Those sentences by concepts: 1 where one occurs.
        weights: How much each concept is worth.
    """

    presence: Sparse
    weights: Floats


@dataclass(frozen=True)
class Answers:
    """Where the answer to a pointed question is.

    Attributes:
        parts: For each part of the question, each sentence's probability of being its answer.
        pointedness: The probability that the query wants just that, and not an account.
        in_scope: The documents that the query could mean.
    """

    parts: list[Floats]
    pointedness: float
    in_scope: Bools


@dataclass(frozen=True)
class Scores:
    """A scorer's view of one pile and query.

    Attributes:
        sentences: For each sentence, a score. Higher is better.
        on_topic: For each sentence, the probability that it is on the query's topic, if known.
        weigh_concepts: Gives the concepts of the sentences in the given rows. Without it, a
            summary is only the `answers`.
        confidence: Gives the probability that the given rows hold the answer.
        least_confidence: Below this, a summary does not answer its query.
    """

    sentences: Floats
    on_topic: Floats | None = None
    weigh_concepts: Callable[[Ints], Concepts] | None = None
    answers: Answers | None = None
    confidence: Callable[[list[int]], float] | None = None
    least_confidence: float = 0.5
