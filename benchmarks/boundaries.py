"""Sentence boundaries against the University of Ottawa's `.scu` lines.

python -m benchmarks.boundaries DUC2007/
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import click
from sentencex import segment

from benchmarks.tables import markdown_table
from summarizer import read_examples, split_sentences
from summarizer.core.tokens import tokenize

SPLITTERS: dict[str, Callable[[str], Iterable[str]]] = {
    "summarizer": lambda text: (span.text for span in split_sentences(text)),
    "sentencex alone": lambda text: segment("en", text),
}


def _ends(sentences: Iterable[str]) -> set[tuple[str, ...]]:
    """Ottawa retyped some marks, so a boundary is known by the words before it."""
    return {tuple(words[-3:]) for words in map(tokenize, sentences) if words}


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    """Print each splitter's precision and recall."""
    pairs = []
    for example in read_examples(folder):
        lines = defaultdict(list)
        for line in example.source_lines:
            lines[line.document].append(line.text)
        pairs += [(d.text, _ends(lines[d.id])) for d in example.documents if d.id in lines]
    rows = []
    for name, split in SPLITTERS.items():
        found = [(_ends(split(text)), wanted) for text, wanted in pairs]
        right = sum(len(ours & wanted) for ours, wanted in found)
        totals = (sum(len(pair[side]) for pair in found) for side in (0, 1))
        rows.append([name, *(f"{right / total:.3f}" for total in totals)])
    click.echo(markdown_table(["Splitter", "Precision", "Recall"], rows))


if __name__ == "__main__":
    main()
