"""Time `semantic` beside sentence-transformers reranking BM25's best 100 with the same network.

python -m benchmarks.reranking DATA
"""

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


@click.command()
@data_argument
def main(data: Path) -> None:
    """Print the time for a question on a prepared pile, and the share of answers found."""
    from sentence_transformers import CrossEncoder

    network, model = CrossEncoder(RERANKER.repository), Summarizer.load("semantic")

    def theirs(example: Example, pile: Pile) -> str:
        texts = [pile.texts[row] for row in best(bm25(Query(pile, example.query)), _RERANKED)]
        order = np.argsort(-network.predict([(example.query, text) for text in texts]))
        chosen, left = [], example.words
        for text in dict.fromkeys(texts[place] for place in order):
            if (size := len(text.split())) <= left:
                chosen, left = [*chosen, text], left - size
        return " ".join(chosen)

    def ours(example: Example, pile: Pile) -> str:
        return model.pipeline_.summarize(pile, example.request).text

    examples = [e for e in read_examples(data / "piles/questions.jsonl") if e.answerable]
    asked, rows = [(e, model.prepare(pile)) for e, pile in with_piles(examples)], []
    for name, answer in {"semantic": ours, "BM25 and CrossEncoder": theirs}.items():
        answer(examples[0].replace(query="Is the tool warm?"), asked[0][1])
        seconds, texts = timed(lambda answer=answer: [answer(*pair) for pair in asked])
        found = fmean(AnswerKey(e).is_found(text) for e, text in zip(examples, texts, strict=True))
        rows.append([name, f"{1000 * seconds / len(asked):.0f}", f"{found:.2f}"])
    click.echo(markdown_table(["Tool", "ms a question", "Found"], rows))


if __name__ == "__main__":
    main()
