"""Leave each kind of text out of training, then adapt to it on a few examples.

python -m benchmarks.transfer DATA
"""

import tempfile
from pathlib import Path
from random import Random

import click

from benchmarks.corpora import TRAINING, data_argument, headline, measuring_split, training_split
from benchmarks.tables import markdown_table, with_interval
from summarizer import Summarizer
from summarizer.evaluation import evaluate

SIZES = (20, 100)


@click.command()
@data_argument
def main(data: Path) -> None:
    """Print the score on each kind: unseen, then adapted."""
    training, rows = training_split(data), []
    for kind in TRAINING:
        own = training[kind]
        rest = [example for other in training if other != kind for example in training[other]]
        models = {"unseen": Summarizer(base=None, folds=0, n_jobs=-1, progress=True).fit(rest)}
        own = Random(0).sample(own, len(own))
        # The medical set is all there is of its kind, so 20 adapt and the other 30 measure.
        examples = own[SIZES[0] :] if kind == "medical" else measuring_split(data, kind)
        with tempfile.TemporaryDirectory() as folder:
            models["unseen"].save(folder)
            for size in SIZES[: 1 if kind == "medical" else None]:
                adapted = Summarizer(base=folder, folds=0, n_jobs=-1).fit(own[:size])
                models[f"adapted on {min(size, len(own))}"] = adapted
        result = evaluate(examples, models, n_jobs=-1)
        measure = headline(kind)
        baseline = max(result.mean(name, measure) for name in ("lead", "tf-idf", "lexrank"))
        cells = [with_interval(result, name, measure) for name in models]
        rows.append([kind, f"{baseline:.3f}", *cells, ""][: 3 + len(SIZES)])
    heading = ["Kind", "Best baseline", "Unseen", *(f"Adapted on {size}" for size in SIZES)]
    click.echo(markdown_table(heading, rows))


if __name__ == "__main__":
    main()
