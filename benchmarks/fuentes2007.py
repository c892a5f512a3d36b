"""Rebuild Table 1 of Fuentes, Alfonseca and Rodríguez (2007), with the paper's other settings.

python -m benchmarks.fuentes2007 DUC2006/ DUC2007/
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from benchmarks.tables import markdown_table, with_interval
from summarizer import Example, Summarizer, read_examples
from summarizer.evaluation import Evaluation, evaluate
from summarizer.learning import labels
from summarizer.learning.run import TrainingRun
from summarizer.learning.svm import train_rounds
from summarizer.pipeline.pipeline import Pipeline
from summarizer.pipeline.recipe import Recipe
from summarizer.scoring import Learned
from summarizer.text.pile import Pile

BEST = "fuentes2007"
TABLE_1 = (BEST, "fuentes2007-1dnf", "fuentes2007-manual", "fuentes2007-manual-1dnf")
OTHERS = ("poly", "linear", "one-class", "adjacent", "rouge")
MEASURES = ("rouge-2", "rouge-su4", "autopan")
# The paper's three families, which are left out as wholes as well as group by group.
FAMILIES = {
    "query": ("sumfocus", "query_overlap", "query_syntax", "expansion"),
    "cohesion": ("stem_cohesion", "synset_cohesion"),
    "sentence": ("position", "markers", "words", "tags", "entities", "sumbasic"),
}


def recipes(ablation: bool) -> Iterator[tuple[str, Recipe]]:
    """Every setting to try, the paper's best first."""
    for name in (*TABLE_1, *(f"{BEST}-{variant}" for variant in OTHERS), "mc-svm"):
        yield name, Recipe.of(name)
    whole = Recipe.of(BEST)
    left_out = {f"all {name} features": groups for name, groups in FAMILIES.items()}
    for name, groups in (left_out | {g: (g,) for g in whole.features} if ablation else {}).items():
        kept = tuple(group for group in whole.features if group not in groups)
        yield f"without {name}", Recipe.of({"extends": BEST, "features": kept})


def _row(result: Evaluation, name: str) -> list[str]:
    cells = [with_interval(result, name, m) if m in result.scores[name] else "" for m in MEASURES]
    chance = result.p_value(name)
    return [name, *cells, "" if chance is None else f"{chance:.3f}"]


def agreement(examples: Sequence[Example]) -> list[str]:
    """Precision and recall of the positives found from `.pan` files, against the `.scu` files."""
    both = ours = theirs = 0
    for example in examples:
        if example.source_lines:
            pile = Pile(example.documents)
            found = labels.peer_rows(pile, labels.annotations_of(example), with_units=True)
            lines = [line.text for line in example.source_lines if line.n_units]
            wanted = set(labels.match_sentences(pile, lines).tolist()) - {-1}
            both += sum(found[row] for row in wanted)
            ours, theirs = ours + found.sum(), theirs + len(wanted)
    return [str(ours), str(theirs), f"{both / max(ours, 1):.2f}", f"{both / max(theirs, 1):.2f}"]


def _model(recipe: Recipe, learned: Learned) -> Summarizer:
    model = Summarizer(recipe)
    model.pipeline_ = Pipeline(recipe, learned)
    return model


def rounds_table(training: Sequence[Example], test: Sequence[Example], plot: Path) -> str:
    """Score every round of Mapping-Convergence, and plot them."""
    from matplotlib.figure import Figure

    figure, rows = Figure(figsize=(8, 3.2), layout="constrained"), []
    counts, scores = figure.subplots(1, 2)
    for name, colour in zip(TABLE_1[:2], ("#1a56b0", "#c2571a"), strict=True):
        recipe = Recipe.of(name)
        rounds, validated, features = train_rounds(TrainingRun(recipe, -1), training)
        numbers = range(1, len(rounds) + 1)
        models = {str(n): _model(recipe, Learned(rounds[n - 1].weights, features)) for n in numbers}
        result = evaluate(test, models, baselines=False, n_jobs=-1)
        tested = [result.mean(number) for number in models]
        negatives = [round_.n_negatives for round_ in rounds]
        counts.plot(numbers, negatives, "o-", color=colour, label=name)
        scores.plot(numbers, tested, "o-", color=colour)
        if validated is not None:
            means = validated.mean(axis=0)
            scores.plot(numbers, means, "o--", color=colour, markerfacecolor="white")
            for label, n in (("first", 0), ("chosen", means.argmax()), ("last", len(rounds) - 1)):
                figures = (negatives[n], f"{means[n]:.3f}", f"{tested[n]:.3f}")
                rows.append([name, f"{label} ({n + 1})", *map(str, figures)])
    counts.set(title="Negatives trained on", xlabel="Round", ylim=(0, None))
    scores.set(title="ROUGE-2: test, cross-validated (dashed)", xlabel="Round")
    for axes in (counts, scores):
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.spines[["top", "right"]].set_visible(False)
    counts.legend(frameon=False)
    plot.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(plot, dpi=110)
    return markdown_table(["Recipe", "Round", "Negatives", "Cross-validated", "Test"], rows)


@click.command()
@click.argument("training_folder", type=click.Path(exists=True, path_type=Path))
@click.argument("test_folder", type=click.Path(exists=True, path_type=Path))
@click.option("--plot", type=click.Path(path_type=Path), default="docs/images/rounds.png")
@click.option("--ablation/--no-ablation", default=True)
def main(training_folder: Path, test_folder: Path, plot: Path, ablation: bool) -> None:
    """Train on one DUC year and test on the pyramid topics of another."""
    training, test = read_examples(training_folder), read_examples(test_folder)
    test = [example for example in test if example.pyramid] or test
    models = {
        name: Summarizer(recipe, folds=0, n_jobs=-1, progress=True).fit(training)
        for name, recipe in recipes(ablation)
    }
    result = evaluate(test, models, n_jobs=-1, progress=True)
    heading = ["System", "ROUGE-2", "ROUGE-SU4", "autoPan", "p, ROUGE-2 against the first"]
    click.echo(markdown_table(heading, [_row(result, name) for name in result.scores]))
    click.echo(rounds_table(training, test, plot))
    rows = [["training", *agreement(training)], ["test", *agreement(test)]]
    click.echo(markdown_table(["Year", "Positives", "Ottawa's", "Precision", "Recall"], rows))


if __name__ == "__main__":
    main()
