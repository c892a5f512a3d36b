"""Time and memory as the input grows, for prepared piles, batches, and a long-running process.

python -m benchmarks.scale DUC2006/
"""

import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from random import Random

import click

from benchmarks.tables import markdown_table
from benchmarks.timing import COMMAND, fastest, in_new_process, megabytes, timed, whole_process
from summarizer import Example, Summarizer, read_examples

_LONG_WORD = re.compile(r"[a-z]{5,}")


def endless(texts: Sequence[str]) -> Iterator[str]:
    """The texts, then over and over with their longer words swapped, so that none is a reprint."""
    yield from texts
    words = sorted({word for text in texts for word in _LONG_WORD.findall(text)})
    for lap in count():
        swapped = dict(zip(words, Random(lap).sample(words, len(words)), strict=True))
        for text in texts:
            yield _LONG_WORD.sub(lambda match, swapped=swapped: swapped[match[0]], text)


def take_words(texts: Sequence[str], words: int) -> list[str]:
    """Documents that hold about this many words."""
    taken = []
    for text in endless(texts):
        taken.append(text)
        if (words := words - len(text.split())) <= 0:
            break
    return taken


def one_call(name: str, documents: list[str], query: str) -> tuple[float, float]:
    """The seconds and peak memory of one summary."""
    os.environ["SUMMARIZER_CACHE"] = "off"
    model = Summarizer.load(name)
    model.summarize("The model is warmed up first.", query)
    return timed(model.summarize, documents, query)[0], megabytes()


def growth(texts: Sequence[str], query: str) -> Iterator[list[str]]:
    """One row for each model and size."""
    sizes = {"default": (10**5, 10**6, 10**7), "mc-svm": (25_000, 10**5, 400_000)}
    for name, counts in (sizes | {"fuentes2007": (25_000, 10**5), "semantic": (10**6,)}).items():
        for words in counts:
            documents, cells = take_words(texts, words), []
            for shape in (documents, ["\n\n".join(documents)]):
                seconds, peak = in_new_process(one_call, name, shape, query)
                cells.append(f"{seconds:.2f} s, {peak:.0f} MB")
            yield [name, f"{words:,}", *cells]


def prepared(texts: Sequence[str], queries: Sequence[str]) -> str:
    """A fresh call on a million words, beside further queries on them."""
    model, documents = Summarizer.load(), take_words(texts, 10**6)
    first = fastest(lambda: model.summarize(documents, queries[0]))
    pile = model.prepare(documents)
    again = timed(lambda: [model.summarize(pile, query) for query in queries])[0] / len(queries)
    return f"{first:.2f} s fresh, {1000 * again:.0f} ms prepared: {first / again:.1f}×"


def batch(examples: Sequence[Example], n_jobs: int = 1500) -> str:
    """The whole `batch` command on one core and on two."""
    with tempfile.TemporaryDirectory() as scratch:
        jobs = Path(scratch, "jobs.jsonl")
        with jobs.open("w") as file:
            for number, example in zip(range(n_jobs), cycle(examples)):
                texts = [document.text for document in example.documents]
                print(
                    json.dumps({"id": number, "query": example.query, "documents": texts}),
                    file=file,
                )
        one, two = (
            whole_process([COMMAND, "batch", jobs, "-o", Path(scratch, f"{n}"), "--jobs", n], 1)
            for n in (1, 2)
        )
    rates = f"{n_jobs / one:.0f} topics a second on one core, {n_jobs / two:.0f} on two"
    return f"{rates}: {one / two:.2f}×"


def soak(texts: list[str], queries: list[str], calls: int = 5000) -> str:
    """Memory over many calls on different texts, and threads against one thread."""
    model, marks = Summarizer.load(), []
    for number, text, query in zip(range(1, calls + 1), endless(texts), cycle(queries)):
        model.summarize(text, query)
        if number in (calls // 2, calls):
            marks.append(f"{megabytes('VmRSS'):.0f} MB after {number:,} calls")
    jobs = (texts[:400], queries * 8)
    with ThreadPoolExecutor(8) as pool:
        same = list(pool.map(model.summarize, *jobs)) == list(map(model.summarize, *jobs))
    return f"{', '.join(marks)}; 8 threads give {'the same' if same else 'OTHER'} results"


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    """Print the tables of docs/speed.md on scale."""
    examples = read_examples(folder)
    texts = [document.text for example in examples for document in example.documents]
    queries = [str(example.query) for example in examples]
    heading = ["Model", "Words", "As many documents", "As one"]
    click.echo(markdown_table(heading, growth(texts, queries[0])))
    rows = [
        ["Another query on a million words", prepared(texts, queries)],
        ["`summarizer batch`", batch(examples)],
        ["A long-running process", in_new_process(soak, texts, queries)],
    ]
    click.echo(markdown_table(["Work", "Result"], rows))


if __name__ == "__main__":
    main()
