"""Measure how often the shipped models find the answer, and say so when there is none.

python -m benchmarks.answers DATA
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import fmean

import click
import numpy as np

from benchmarks.corpora import MARKED, WITH_UNANSWERABLE, data_argument
from benchmarks.tables import markdown_table
from summarizer import Example, Request, Summarizer, read_examples
from summarizer.evaluation import paired_bootstrap
from summarizer.evaluation.baselines import BASELINES
from summarizer.evaluation.evidence import AnswerKey
from summarizer.retrieval.evidence import evidence_of
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_ROOMY = 250
_KEPT_SHARE = 0.85
# A sentence that ranks this high is one that selection could have taken.
_HIGH_RANK = 3


@dataclass(frozen=True)
class Outcome:
    """What one model made of one question."""

    answerable: bool
    confidence: float
    is_flagged: bool
    found: bool = False
    found_with_room: bool = False
    # With room for 250, if the answer is in the first 50.
    words: int | None = None
    cause: str | None = None


def with_piles(examples: Sequence[Example]) -> Iterator[tuple[Example, Pile]]:
    """Each example with its pile, which those in a row share."""
    for documents, alike in groupby(examples, key=lambda example: example.documents):
        pile = Pile(documents)
        yield from ((example, pile) for example in alike)


def outcomes(model: Summarizer, examples: Sequence[Example], with_room: bool) -> list[Outcome]:
    """Ask each question with its own budget and, if `with_room`, with 250 words."""
    return [_outcome(model, example, pile, with_room) for example, pile in with_piles(examples)]


def _outcome(model: Summarizer, example: Example, pile: Pile, with_room: bool) -> Outcome:
    summary, key = model.pipeline_.summarize(pile, example.request), AnswerKey(example)
    judged = example.answerable, summary.confidence, not summary.answers_query
    if not example.answerable:
        return Outcome(*judged)
    found = key.is_found(summary.text)
    if not with_room:
        return Outcome(*judged, found)
    roomy = model.pipeline_.summarize(pile, Request(example.query, _ROOMY)).text
    words = len(roomy.split()) if key.is_found(" ".join(roomy.split()[:50])) else None
    cause = None if found else _cause(model, example, pile)
    return Outcome(*judged, found, key.is_found(roomy), words, cause)


def _cause(model: Summarizer, example: Example, pile: Pile) -> str:
    key, query = AnswerKey(example), Query(pile, example.query)
    listed = evidence_of(query).shortlist(model.pipeline_.recipe.scorer.candidates)
    ranked = np.argsort(-model.pipeline_.score(query, 1).sentences)[:_HIGH_RANK]
    stages = {"not read": range(len(pile)), "not retrieved": listed, "ranked low": ranked}
    for cause, rows in stages.items():
        if not key.is_found(" ".join(pile.texts[row] for row in rows)):
            return cause
    return "not selected"


def bm25_found(examples: Sequence[Example], words: int | None = None) -> list[bool]:
    """For each answerable example, whether the baseline finds the answer."""
    return [
        AnswerKey(e).is_found(BASELINES["bm25"].summarize(pile, e.query, words or e.words).text)
        for e, pile in with_piles([example for example in examples if example.answerable])
    ]


def found_share(results: Sequence[Outcome]) -> float:
    """Among the answerable questions."""
    return fmean(result.found for result in results if result.answerable)


def flagging(results: Sequence[Outcome]) -> str:
    """Unanswerable flagged, and found not flagged. Then the first, where the second is 85%."""
    found = [result for result in results if result.found]
    unanswerable = [result for result in results if not result.answerable]
    if not unanswerable:
        return ""
    bar = np.quantile([result.confidence for result in found], 1 - _KEPT_SHARE, method="lower")
    flagged, trusted = (
        fmean(r.is_flagged for r in unanswerable),
        fmean(not r.is_flagged for r in found),
    )
    return f"{flagged:.2f}, {trusted:.2f}; {fmean(r.confidence < bar for r in unanswerable):.2f}"


def calibration(results: Sequence[Outcome]) -> str:
    """For each third of the range, the mean confidence against the share found."""
    thirds = [[r for r in results if min(2, int(3 * r.confidence)) == n] for n in range(3)]
    return ", ".join(
        f"{fmean(r.confidence for r in part):.2f}: {fmean(r.found for r in part):.2f}"
        for part in thirds
        if part
    )


def describe_piles(results: Sequence[Outcome]) -> dict[str, str]:
    """The figures for questions on real files."""
    causes = Counter(result.cause for result in results if result.cause)
    return {
        "Found within 100 words": f"{found_share(results):.2f}",
        "Found within 250": f"{fmean(r.found_with_room for r in results if r.answerable):.2f}",
        "Words used, if found in the first 50": f"{fmean(r.words for r in results if r.words):.0f}",
        "Flagged, not flagged; flagged at 85%": flagging(results),
        "Confidence: found": calibration(results),
        "Misses": ", ".join(f"{count} {cause}" for cause, count in causes.most_common()),
    }


@click.command()
@data_argument
@click.option("--model", "names", multiple=True, default=["default", "semantic"])
@click.option("--kind", "kinds", multiple=True, default=["piles", *MARKED, *WITH_UNANSWERABLE])
def main(data: Path, names: tuple[str, ...], kinds: tuple[str, ...]) -> None:
    """Print the tables on finding answers of docs/results.md."""
    models, rows = {name: Summarizer.load(name) for name in names}, []
    for kind in kinds:
        is_piles = kind == "piles"
        examples = read_examples(
            data / ("piles/questions.jsonl" if is_piles else f"corpora/{kind}-dev.jsonl")
        )
        baseline = bm25_found(examples)
        results = {name: outcomes(model, examples, is_piles) for name, model in models.items()}
        rows.append([kind, str(len(baseline)), f"{fmean(baseline):.3f}"])
        for found in results.values():
            p_value = paired_bootstrap([r.found for r in found if r.answerable], baseline)
            rows[-1] += [f"{found_share(found):.3f}, p={p_value:.3f}", flagging(found)]
        if is_piles:
            figures = [describe_piles(found) for found in results.values()]
            table = [[label, *(each[label] for each in figures)] for label in figures[0]]
            click.echo(markdown_table(["Real files", *names], table))
            click.echo(f"BM25 within 250 words: {fmean(bm25_found(examples, _ROOMY)):.2f}\n")
    heading = [cell for name in names for cell in (name, "Flagging")]
    click.echo(markdown_table(["Kind", "Answerable", "BM25", *heading], rows))


if __name__ == "__main__":
    main()
