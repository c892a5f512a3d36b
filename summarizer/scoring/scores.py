"""What a learned scorer says about a pile, for selection to act on."""

from collections.abc import Callable
from dataclasses import dataclass

from summarizer.core.arrays import Floats, Ints, Sparse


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
class Scores:
    """A scorer's view of one pile and query.

    Attributes:
        sentences: For each sentence, a score. Higher is better.
        on_topic: For each sentence, the probability that it is on the query's topic, if known.
        answers_query: Whether the pile has anything on the query, if known.
        weigh_concepts: Gives the concepts of the sentences in the given rows.
    """

    sentences: Floats
    on_topic: Floats | None = None
    answers_query: bool | None = None
    weigh_concepts: Callable[[Ints], Concepts] | None = None
