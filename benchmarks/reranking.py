"""Time `semantic` beside sentence-transformers reranking BM25's best 100 with the same network.

python -m benchmarks.reranking DATA PEER_PYTHON
"""

import json
import subprocess
from pathlib import Path
from statistics import fmean

import click
import numpy as np

from benchmarks.answers import with_piles
from benchmarks.corpora import data_argument
from benchmarks.tables import markdown_table
from benchmarks.timing import timed
from summarizer import Example, Summarizer, read_examples
from summarizer.core.arrays import best
from summarizer.evaluation.baselines import bm25
from summarizer.evaluation.evidence import AnswerKey
from summarizer.text.cross_encoder import RERANKER
from summarizer.text.pile import Pile
from summarizer.text.query import Query

_RERANKED = 100
_PEER = Path(__file__).with_name("reranking_peer.py")


def fill(texts: list[str], scores: list[float], words: int) -> str:
    """The best texts that fit the budget."""
    chosen = []
    for text in dict.fromkeys(texts[place] for place in np.argsort(scores)[::-1]):
        if (size := len(text.split())) <= words:
            chosen.append(text)
            words -= size
    return " ".join(chosen)


def by_peer(asked: list[tuple[Example, Pile]], python: Path) -> tuple[float, list[str]]:
    """The peer's seconds and answers. It is charged for the network alone, and not for BM25."""
    jobs = [
        (e.query, [pile.texts[row] for row in best(bm25(Query(pile, e.query)), _RERANKED)])
        for e, pile in asked
    ]
    reply = subprocess.check_output(
        [python, "-I", _PEER, RERANKER.repository], input=json.dumps(jobs), text=True
    )
    seconds, scores = json.loads(reply)
    return seconds, [
        fill(texts, scored, example.words)
        for (example, _), (_, texts), scored in zip(asked, jobs, scores, strict=True)
    ]


@click.command()
@data_argument
@click.argument("peer_python", type=click.Path(exists=True, path_type=Path))
def main(data: Path, peer_python: Path) -> None:
    """Print the time for a question on a prepared pile, and the share of answers found.

    PEER_PYTHON is the Python of an environment that holds sentence-transformers.
    """
    model = Summarizer.load("semantic")
    examples = [e for e in read_examples(data / "piles/questions.jsonl") if e.answerable]
    asked = [(example, model.prepare(pile)) for example, pile in with_piles(examples)]
    model.summarize(asked[0][1], "Is the tool warm?")
    results = {
        "semantic": timed(
            lambda: [model.pipeline_.summarize(pile, e.request).text for e, pile in asked]
        ),
        "BM25 and CrossEncoder": by_peer(asked, peer_python),
    }
    rows = []
    for name, (seconds, texts) in results.items():
        found = fmean(AnswerKey(e).is_found(text) for e, text in zip(examples, texts, strict=True))
        rows.append([name, f"{1000 * seconds / len(asked):.0f}", f"{found:.2f}"])
    click.echo(markdown_table(["Tool", "ms a question", "Found"], rows))


if __name__ == "__main__":
    main()
