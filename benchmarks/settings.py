"""Choose the settings for finding answers, by leaving whole kinds of text out of training.

python -m benchmarks.settings DATA --try least_density=0.0003 --try answer_threshold=0.3

Only training data is used. Each fold leaves out a third of the corpora and of the piles, and refits
the networks that find answers. The lexicon and the networks for broad queries stay the model's.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import click

from benchmarks.answers import Outcome, bm25_found, describe_piles, found_share, outcomes
from benchmarks.corpora import MARKED, QUESTIONS, data_argument, training_split
from benchmarks.tables import markdown_table
from summarizer import Example, Summarizer
from summarizer.learning.answers import train_answers
from summarizer.learning.run import SEED, TrainingRun
from summarizer.pipeline.recipe import Recipe

PILES = tuple(path.stem for path in sorted(QUESTIONS.glob("*.jsonl")))
_FOLDS = 3
_MOST_MEASURED = 90


def refitted(model: Summarizer, examples: Sequence[Example], n_jobs: int) -> Summarizer:
    """The model, with its answers learned anew from just these examples."""
    pipeline, fresh = model.pipeline_, Summarizer()
    lexicon = {k: v for k, v in pipeline.learned.weights.items() if k.startswith("lexicon.")}
    run = TrainingRun(pipeline.recipe, n_jobs, progress=True)
    learned = train_answers(run, examples, pipeline.learned, lambda _: lexicon, None)
    fresh.pipeline_ = replace(pipeline, learned=learned)
    return fresh


def with_setting(model: Summarizer, setting: str) -> Summarizer:
    """The same weights with one "key=number" of the recipe changed."""
    table, changed = model.pipeline_.recipe.to_dict(), Summarizer()
    if setting:
        key, value = setting.split("=")
        stage = table["selection" if key in table["selection"] else "learning"]
        stage[key] = type(stage[key])(value)
    changed.pipeline_ = replace(model.pipeline_, recipe=Recipe.of(table))
    return changed


def sample(examples: list[Example]) -> list[Example]:
    """As many as there is time for a cross-encoder to read."""
    numbers = Random(SEED).sample(range(len(examples)), min(_MOST_MEASURED, len(examples)))
    return [examples[number] for number in sorted(numbers)]


@click.command()
@data_argument
@click.option("--model", "name", default="default")
@click.option("--try", "settings", multiple=True, help="A setting of selection or scoring.")
@click.option("--jobs", "n_jobs", default=-1)
def main(data: Path, name: str, settings: tuple[str, ...], n_jobs: int) -> None:
    """Print, for each setting, what is found in the kinds that were left out."""
    model, training = Summarizer.load(name), training_split(data)
    results: dict[str, dict[str, list[Outcome]]] = {setting: {} for setting in ("", *settings)}
    for fold in range(_FOLDS):
        held = (*MARKED[fold::_FOLDS], *PILES[fold::_FOLDS])
        rest = [e for kind, examples in training.items() if kind not in held for e in examples]
        fitted = refitted(model, rest, n_jobs)
        for setting, by_kind in results.items():
            tried = with_setting(fitted, setting)
            by_kind |= {
                kind: outcomes(tried, sample(training[kind]), kind in PILES) for kind in held
            }
    rows = []
    for setting, by_kind in results.items():
        figures = describe_piles([outcome for pile in PILES for outcome in by_kind[pile]])
        marked = fmean(found_share(by_kind[kind]) for kind in MARKED)
        rows.append([setting or "as shipped", f"{marked:.3f}", *figures.values()])
    click.echo(markdown_table(["Setting", "Marked corpora", *figures], rows))
    marked = fmean(fmean(bm25_found(sample(training[kind]))) for kind in MARKED)
    piles = fmean(found for pile in PILES for found in bm25_found(training[pile]))
    click.echo(f"BM25 finds {marked:.3f} in the marked corpora, and {piles:.2f} in the piles.")


if __name__ == "__main__":
    main()
