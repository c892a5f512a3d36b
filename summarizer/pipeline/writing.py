"""Scores, selects and cites, and says what a reader should know about the result."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from summarizer.core.arrays import best
from summarizer.core.budget import Budget
from summarizer.core.notices import Notice
from summarizer.core.request import Request
from summarizer.output.citing import cite
from summarizer.output.summary import Summary
from summarizer.scoring.scores import Scores
from summarizer.selection.choices import Choice, Selector
from summarizer.selection.claims import with_rivals
from summarizer.selection.fitting import alone, fit
from summarizer.text.query import Query

# For guessing how many sentences a budget has room for.
_SHORT_SENTENCE = 12

_NO_SENTENCES = Notice("no_sentences", "The documents have no sentences.")
_NO_ANSWER = Notice(
    "no_answer", "The documents seem to have nothing on the query. This is only the nearest text."
)


def write_summary(
    query: Query, score: Callable[[Query, int], Scores], selector: Selector, request: Request
) -> Summary:
    """Summarize the query's pile."""
    pile, budget = query.pile, request.budget
    if not pile:
        return Summary((), query.text or None, not query.text, (*pile.notices, _NO_SENTENCES))
    room = math.ceil(min(len(pile), budget.sentences, budget.size / _SHORT_SENTENCE))
    scores = score(query, room)
    choices = with_rivals(query, selector.select(query, scores, budget, room))
    entries = fit(query, scores, choices, budget)
    notices = [*pile.notices, *_budget_notices(query, scores, budget, bool(entries))]
    answers_query = _answers(query, scores)
    if not answers_query:
        notices.append(_NO_ANSWER)
    sentences = tuple(
        replace(cite(query, scores, choice, request.explain), setting=setting)
        for choice, setting in entries
    )
    return Summary(sentences, query.text or None, answers_query, tuple(notices))


def _budget_notices(
    query: Query, scores: Scores, budget: Budget, has_any: bool
) -> Iterator[Notice]:
    pile = query.pile

    def needed(row: int) -> float:
        return budget.measure(" ".join(pile.texts[n] for n in (*pile.leads(row), row)))

    top = int(best(scores.sentences, 1)[0])
    if not has_any:
        yield Notice(
            "nothing_fits",
            f"No sentence fits a budget of {budget.size:g} {budget.unit}. The shortest needs "
            f"{min(map(needed, range(len(pile)))):g}, and the best needs {needed(top):g}.",
        )
    elif needed(top) > budget.size:
        need = f"{needed(top):g} {budget.unit}"
        yield Notice("best_left_out", f"The best sentence needs {need}, and was left out.")
    elif pile.leads(top) and not alone(query, Choice(top, pile.texts[top]), budget):
        need = f"a budget of {len(pile.leads(top)) + 1} sentences, for its header or lead-in"
        yield Notice("best_left_out", f"The best sentence needs {need}, and was left out.")


def _answers(query: Query, scores: Scores) -> bool:
    if not query.subject:
        return True
    if scores.answers_query is not None:
        return scores.answers_query
    # A ranker has no view of its own, so count the query's words that the documents use.
    return bool((query.pile.vocabulary.look_up(query.subject) > 0).mean() > 0.5 - 1e-9)
