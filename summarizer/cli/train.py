"""`summarizer train`."""

from collections.abc import Iterator
from typing import Any

import click

from summarizer.api.estimator import Summarizer
from summarizer.cli.shared import jobs_option, tell
from summarizer.pipeline.persistence import check_destination
from summarizer.pipeline.recipe import Recipe


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, metavar="MODEL", help="The folder to save the model in."
)
@click.option(
    "-r",
    "--recipe",
    default="default",
    metavar="NAME_OR_FILE",
    help="A shipped recipe (default, semantic, fuentes2007, mc-svm and variants) or a TOML file.",
)
@click.option(
    "--base",
    default="auto",
    metavar="NAME_OR_PATH",
    help="The model to adapt, or 'none' to learn from scratch. By default, the recipe's shipped "
    "model if its method can adapt.",
)
@click.option(
    "--folds",
    type=int,
    default=4,
    show_default=True,
    help="Folds for the cross-validated scores. 0 skips them.",
)
@jobs_option
def train(
    data: tuple[str, ...], output: str, recipe: str, base: str, folds: int, n_jobs: int
) -> None:
    """Learn from examples: JSON Lines files, or a DUC year's folder.

    \b
    A line of JSON Lines looks like:
      {"query": "...", "documents": [{"path": "a.pdf"}], "references": ["..."], "words": 100}
    In place of references, "marked" can list the sentences that a summary should hold.
    """
    from summarizer.datasets.reading import read_examples

    check_destination(output)
    start = None if base == "none" else base
    model = Summarizer(Recipe.of(recipe), base=start, folds=folds, n_jobs=n_jobs, progress=True)
    model.fit([example for path in data for example in read_examples(path)]).save(output)
    click.echo("\n".join(_describe(model.report_)))
    tell(f"Saved the model in {output}.")


def _describe(report: dict[str, Any]) -> Iterator[str]:
    start = f"adapting {report['base']}" if report["base"] else "from scratch"
    yield f"Trained on {report['examples']} examples, {start}."
    rounds = report.get("rounds", [])
    if len(rounds) > 1:
        yield f"Mapping-Convergence ran {len(rounds)} rounds from {report['positives']} positives."
        for name, number in (
            ("first", 1),
            ("chosen", report["chosen_round"]),
            ("last", len(rounds)),
        ):
            found = rounds[number - 1]
            score = (
                ""
                if found["rouge-2"] is None
                else f", cross-validated ROUGE-2 {found['rouge-2']:.4f}"
            )
            yield f"  {name:<6} round {number:>2}: {found['negatives']} negatives{score}"
    scores = report.get("cross_validation")
    if scores is None:
        return
    if not scores["examples"]:
        yield "No cross-validated score: the base model had trained on all these examples."
        return
    yield f"Cross-validated ROUGE-2 recall on {scores['examples']} examples:"
    yield f"  {'new model':<12}{scores['rouge-2']:.4f}"
    if "rival" not in scores:
        yield "  The shipped model has no fair score here: it trained on some of these examples."
        return
    yield f"  {scores['rival']:<12}{scores['rival_rouge-2']:.4f}"
    verdict = "better" if scores["rouge-2"] > scores["rival_rouge-2"] else "worse"
    if scores["p_value"] < 0.05:
        yield f"The new model is {verdict} (paired bootstrap, p = {scores['p_value']:.3f})."
    else:
        yield f"The difference could be chance (paired bootstrap, p = {scores['p_value']:.3f})."
