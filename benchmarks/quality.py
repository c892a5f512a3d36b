"""Score the shipped models on every kind of text, and check how their summaries read.

python -m benchmarks.quality DATA
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

import click

from benchmarks.corpora import data_argument, headline, measuring_split, training_split
from benchmarks.tables import markdown_table, with_interval
from summarizer import Example, Summarizer, Summary, split_sentences
from summarizer.core.arrays import Weights
from summarizer.evaluation import Evaluation, evaluate
from summarizer.evaluation.baselines import BASELINES
from summarizer.learning.run import assign_folds, own_documents

KINDS = (
    "news",
    "diluted",
    "health",
    "medical",
    "stories",
    "meetings",
    "papers",
    "questions",
    "de",
    "es",
    "zh",
)
_MEDICAL_FOLDS = 2

# Kept apart from the package's own rules, which could not fail their own test.
_LEANING = re.compile(
    r"\W*(he|she|it|they|his|her|its|their|this|that|these|those|but|and|so|yet|or|however|also"
    r"|moreover|meanwhile|then|thus|therefore|instead|still|furthermore|nevertheless)\b",
    re.I,
)
_DATELINE = re.compile(r"^[A-Z]{3,}[\w ,.]{0,40}(--|—| _ )|\((AP|Xinhua|Reuters)\)")

Summaries = dict[str, list[Summary]]


def summarize_all(model: Summarizer, examples: Sequence[Example]) -> list[Summary]:
    """One summary for each example."""
    results = list(model.summarize_many(examples, n_jobs=-1, progress=True))
    assert all(isinstance(result, Summary) for result in results), results
    return results


def out_of_fold(name: str, data: Path) -> list[Summary]:
    """Medical summaries, each from the whole mix retrained without its fold."""
    medical, found = measuring_split(data, "medical"), {}
    shipped, model = Summarizer.load(name).pipeline_, Summarizer()
    # `semantic` is `default` with a reranker, which is slow to train and learns only from marks.
    for held, fresh in _without_folds("default" if name == "semantic" else name, data):
        learned = replace(shipped.learned, weights=shipped.learned.weights | fresh)
        model.pipeline_ = replace(shipped, learned=learned)
        found.update(zip(held, summarize_all(model, [medical[n] for n in held]), strict=True))
    return [found[n] for n in range(len(medical))]


@cache
def _without_folds(name: str, data: Path) -> list[tuple[list[int], Weights]]:
    training = training_split(data)
    medical = training.pop("medical")
    rest = [example for examples in training.values() for example in examples]
    folds, fitted = assign_folds(medical, _MEDICAL_FOLDS), []
    for fold in range(_MEDICAL_FOLDS):
        held = [n for n in range(len(medical)) if folds[n] == fold]
        taught = rest + [example for n, example in enumerate(medical) if n not in held]
        model = Summarizer(name, base=None, folds=0, n_jobs=-1, progress=True).fit(taught)
        fitted.append((held, model.pipeline_.learned.weights))
    return fitted


def _score_row(kind: str, result: Evaluation, models: Sequence[str]) -> list[str]:
    measure = headline(kind)
    rival = max(BASELINES, key=lambda name: result.mean(name, measure))
    cells = [kind, str(len(result.example_ids)), f"{result.mean(rival, measure):.3f} ({rival})"]
    for name in models:
        chance = result.p_value(name, measure, against=rival)
        cells.append(f"{with_interval(result, name, measure)}, p={chance:.3f}")
    return cells


def _dangles(summary: Summary) -> Iterator[bool]:
    """For each sentence, whether it leans on a source neighbour that does not come before it."""
    for before, sentence in zip([None, *summary.sentences], summary.sentences, strict=False):
        if not _LEANING.match(sentence.text):
            yield False
            continue
        ends = [
            span.end for span in split_sentences(sentence.document) if span.end <= sentence.start
        ]
        has_it = before and before.document_id == sentence.document_id and [before.end] == ends[-1:]
        yield bool(ends) and not has_it


def _reading_row(kind: str, summaries: Sequence[Summary]) -> list[str]:
    texts = [sentence.text for summary in summaries for sentence in summary.sentences]
    return [
        kind,
        f"{fmean(flag for summary in summaries for flag in _dangles(summary)):.1%}",
        str(sum(bool(_DATELINE.search(text)) for text in texts)),
        str(sum(len(re.findall('["“”„]', text)) % 2 for text in texts)),
        f"{fmean(not summary.answers_query for summary in summaries):.1%}",
    ]


def _focus(model: Summarizer, data: Path, diluted: Sequence[Summary]) -> Iterator[list[str]]:
    news, questions = measuring_split(data, "news"), measuring_split(data, "questions")
    on_topic = [
        sentence.document in topic.documents
        for summary, topic in zip(diluted, news, strict=True)
        for sentence in summary.sentences
    ]
    yield ["Diluted news: sentences from the topic's documents", f"{fmean(on_topic):.1%}"]
    roomy = summarize_all(model, [example.replace(words=250) for example in questions])
    from_article = [
        sentence.document in own_documents(example)
        for summary, example in zip(roomy, questions, strict=True)
        for sentence in summary.sentences
        for _ in sentence.text.split()
    ]
    yield ["Questions, 250 words: words from the answer's article", f"{fmean(from_article):.1%}"]
    without = [
        e.replace(documents=rest)
        for e in questions
        if (rest := [document for document in e.documents if document not in own_documents(e)])
    ]
    refused = fmean(not summary.answers_query for summary in summarize_all(model, without))
    yield ["Questions without that article: `answers_query` false", f"{refused:.1%}"]
    general = summarize_all(model, [example.replace(query=None) for example in news])
    result = evaluate(news, {"general": [summary.text for summary in general]}, baselines=False)
    yield ["News with no query: ROUGE-2", with_interval(result, "general", "rouge-2")]


@click.command()
@data_argument
@click.option("--model", "models", multiple=True, default=["default", "semantic"])
@click.option("--kind", "kinds", multiple=True, default=KINDS, help="Medical retrains twice.")
def main(data: Path, models: tuple[str, ...], kinds: tuple[str, ...]) -> None:
    """Print the tables of docs/results.md."""
    loaded = {name: Summarizer.load(name) for name in models}
    written: dict[str, Summaries] = {}
    rows = []
    for kind in kinds:
        examples = measuring_split(data, kind)
        written[kind] = {
            name: out_of_fold(name, data) if kind == "medical" else summarize_all(model, examples)
            for name, model in loaded.items()
        }
        texts = {name: [s.text for s in summaries] for name, summaries in written[kind].items()}
        result = evaluate(examples, texts, n_jobs=-1, progress=True)
        rows.append(_score_row(kind, result, models))
        if kind == "news":
            click.echo(f"{result}\n")
    click.echo(markdown_table(["Kind", "Examples", "Best baseline", *models], rows))
    for name, model in loaded.items():
        heading = [name, "Dangling", "Datelines", "Open quotes", "`answers_query` false"]
        click.echo(markdown_table(heading, [_reading_row(k, written[k][name]) for k in kinds]))
        if "diluted" in kinds:
            click.echo(markdown_table([name, ""], _focus(model, data, written["diluted"][name])))


if __name__ == "__main__":
    main()
