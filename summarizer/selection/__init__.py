"""Scores to ordered sentences within the budget."""

import math
from collections.abc import Callable
from typing import Protocol

from summarizer.core.arrays import best
from summarizer.core.budget import Budget
from summarizer.output.citing import Choice, cite
from summarizer.output.summary import Summary
from summarizer.scoring.scores import Scores
from summarizer.text.query import Query

# For guessing how many sentences a budget has room for.
_SHORT_SENTENCE = 12

NO_SENTENCES = "The documents have no sentences."
NO_ANSWER = "The documents seem to have nothing on the query. This is only the nearest text."


class Selector(Protocol):
    """A recipe's `[selection]` table. Its fields are the table's keys."""

    def select(self, query: Query, scores: Scores, budget: Budget, room: int) -> list[Choice]:
        """Choose and order distinct sentences. `room` is about how many could fit."""


def write_summary(
    query: Query,
    score: Callable[[Query, int], Scores],
    selector: Selector,
    budget: Budget,
    explain: bool = False,
) -> Summary:
    """Score, select and cite, and say what a reader should know about the result."""
    pile = query.pile
    if not pile:
        return Summary((), query.text or None, not query.text, (*pile.notices, NO_SENTENCES))
    room = math.ceil(min(len(pile), budget.sentences, budget.size / _SHORT_SENTENCE))
    scores = score(query, room)
    choices = selector.select(query, scores, budget, room)
    # A caller's measure need not add up over sentences, so the whole is measured too.
    while budget.length and choices and _length(choices, budget) > budget.size:
        choices.pop()

    notices = list(pile.notices)
    needed = budget.measure(pile.texts[best(scores.sentences, 1)[0]])
    if not choices:
        choices = _best_that_fits(query, scores, budget)
    if not choices:
        shortest = min(map(budget.measure, pile.texts))
        notices.append(
            f"No sentence fits a budget of {budget.size:g} {budget.unit}. "
            f"The shortest needs {shortest:g}, and the best needs {needed:g}."
        )
    elif needed > budget.size:
        notices.append(f"The best sentence needs {needed:g} {budget.unit}, and was left out.")
    answers_query = _answers(query, scores)
    if not answers_query:
        notices.append(NO_ANSWER)
    sentences = tuple(cite(query, scores, choice, explain) for choice in choices)
    return Summary(sentences, query.text or None, answers_query, tuple(notices))


def _length(choices: list[Choice], budget: Budget) -> float:
    return budget.measure(" ".join(choice.text for choice in choices))


def _best_that_fits(query: Query, scores: Scores, budget: Budget) -> list[Choice]:
    """A selector may pass over every sentence. One flawed sentence serves better than none."""
    texts = query.pile.texts
    for row in best(scores.sentences, len(texts)).tolist():
        if budget.measure(texts[row]) <= budget.size:
            return [Choice(row, texts[row])]
    return []


def _answers(query: Query, scores: Scores) -> bool:
    if not query.subject:
        return True
    if scores.answers_query is not None:
        return scores.answers_query
    # A ranker has no view of its own, so count the query's words that the documents use.
    return bool((query.pile.vocabulary.look_up(query.subject) > 0).mean() > 0.5 - 1e-9)
