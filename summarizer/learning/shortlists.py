"""Runs the networks that there are so far on each question, to give the next one its inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from summarizer.core.arrays import Bools, Ints, Weights, best
from summarizer.features.columns import Table
from summarizer.features.groups import compute_columns
from summarizer.features.lexicon import Lexicon
from summarizer.features.question_inputs import breadth_inputs, confidence_inputs, support_inputs
from summarizer.learning.questions import Asked, Question, ask
from summarizer.learning.run import TrainingRun
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring import relevance
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.scorer import Learned

_Result = TypeVar("_Result")

# Confidence is learned for summaries of each of these numbers of sentences.
SUMMARY_SIZES = (1, 2, 3, 5, 8)
# Questions go to a worker in batches, so that the weights do not travel with each.
_BATCH = 100
# There is time to rerank few questions, and on so few more inputs only overfit.
_RERANKED_ON = ("reranker:",)


@dataclass(frozen=True)
class Shortlist:
    """One question's candidates: a network's inputs, and candidates by the answers they hold."""

    question: Question
    inputs: Table
    held: Bools


@dataclass(frozen=True)
class Judged:
    """What one question gives the networks that judge a query."""

    question: Question
    breadth: Table
    confidence: Table
    found: list[bool]


@dataclass(frozen=True)
class _Reader:
    """Runs the networks that there are so far on one question."""

    recipe: Recipe
    learned: Learned
    lexicon: Lexicon
    asked: Asked

    @property
    def settings(self) -> ConceptNetworks:
        assert isinstance(self.recipe.scorer, ConceptNetworks)
        return self.recipe.scorer

    def shortlist(self) -> tuple[Ints, Table]:
        query = self.asked.query
        columns = compute_columns((g for g in self.recipe.groups if not g.is_built_in), query)
        return relevance.shortlist(self.lexicon, query, columns, self.settings.candidates)

    def rank(self) -> relevance.Ranking:
        return relevance.rank(self.learned, self.asked.query, *self.shortlist())


def study(
    run: TrainingRun,
    function: Callable[[_Reader], _Result],
    questions: list[Question],
    learned: Learned,
    lexicon_of: Callable[[int], Weights],
) -> list[_Result]:
    """Apply a function of this module to each question, with its example's lexicon."""
    batches = [questions[n : n + _BATCH] for n in range(0, len(questions), _BATCH)]
    work = [(batch, [lexicon_of(question.number) for question in batch]) for batch in batches]
    studied = run.map(partial(_study, function, run.recipe, learned), work, "questions")
    return [result for results in studied for result in results]


def _study(
    function: Callable[[_Reader], _Result],
    recipe: Recipe,
    learned: Learned,
    batch: tuple[list[Question], list[Weights]],
) -> list[_Result]:
    lexicon_of = {
        question.number: Lexicon(weights) for question, weights in zip(*batch, strict=True)
    }
    return [
        function(_Reader(recipe, learned, lexicon_of[asked.question.number], asked))
        for asked in ask(batch[0])
    ]


def first_list(reader: _Reader) -> Shortlist:
    """The inputs of the relevance network."""
    rows, inputs = reader.shortlist()
    return Shortlist(reader.asked.question, inputs, reader.asked.held(rows))


def second_list(reader: _Reader) -> Shortlist:
    """The inputs of the network that reranks."""
    ranking = reader.rank()
    top, inputs = relevance.reread(ranking, reader.settings.reranked)
    names = tuple(name for name in inputs.names if name.startswith(_RERANKED_ON))
    held = reader.asked.held(ranking.rows[top])
    return Shortlist(reader.asked.question, Table(names, inputs.select(names)), held)


def judge(with_confidence: bool, reader: _Reader) -> Judged:
    """The inputs of the networks that judge a query."""
    question, query = reader.asked
    breadth = breadth_inputs(query)
    if not with_confidence or (reader.settings.reranked and not question.is_reranked):
        return Judged(question, breadth, breadth, [])
    ranking = reader.rank()
    if reader.settings.reranked and "reranking" in reader.learned.inputs:
        ranking = relevance.rerank(reader.learned, ranking, reader.settings.reranked)
    probabilities = ranking.probabilities
    support = support_inputs(reader.lexicon, query, ranking.inputs, probabilities)
    order = best(probabilities, max(SUMMARY_SIZES))
    held = reader.asked.held(ranking.rows[order])
    inputs = [confidence_inputs(support, probabilities[order[:n]].sum()) for n in SUMMARY_SIZES]
    found = [bool(held[:size].any()) for size in SUMMARY_SIZES]
    return Judged(question, breadth, Table.concatenate(inputs), found)
