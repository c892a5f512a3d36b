"""How many answers survive when retrieved chunks are compressed, beside plain truncation.

python -m benchmarks.retrieval DATA
"""

from pathlib import Path
from statistics import fmean

import click
import numpy as np
from langchain_core.documents import Document
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.corpora import data_argument, measuring_split
from benchmarks.tables import markdown_table
from summarizer.evaluation import holds_answer
from summarizer.integrations.langchain import SummarizerCompressor
from summarizer.text.terms import content_stems

SHARES = (0.05, 0.1, 0.25)
RETRIEVED = 10


@click.command()
@data_argument
@click.option("--model", "models", multiple=True, default=["default", "semantic"])
def main(data: Path, models: tuple[str, ...]) -> None:
    """Retrieve paragraphs by tf-idf, best first, and cut them to each share of their words."""
    examples = measuring_split(data, "questions")
    chunks = [p for document in examples[0].documents for p in document.text.split("\n\n")]
    vectorizer = TfidfVectorizer(analyzer=content_stems, sublinear_tf=True)
    vectors = vectorizer.fit_transform(chunks)
    cosines = (vectorizer.transform([example.query for example in examples]) @ vectors.T).toarray()
    retrieved = [
        [chunks[n] for n in np.argsort(-row, kind="stable")[:RETRIEVED]] for row in cosines
    ]

    def survivors(texts: list[str]) -> str:
        return f"{fmean(map(holds_answer, texts, [e.answer for e in examples])):.1%}"

    words = [" ".join(found).split() for found in retrieved]
    cut = ([" ".join(found[: int(share * len(found))]) for found in words] for share in SHARES)
    rows = [["Truncation", *map(survivors, cut)]]
    for name in models:
        rows.append([name])
        for share in SHARES:
            compress = SummarizerCompressor(model=name, share=share).compress_documents
            kept = [
                compress([Document(chunk) for chunk in found], example.query)
                for found, example in zip(retrieved, examples, strict=True)
            ]
            rows[-1].append(survivors([" ".join(d.page_content for d in found) for found in kept]))
    click.echo(markdown_table(["", *(f"{share:.0%}" for share in SHARES)], rows))
    whole = survivors([" ".join(found) for found in words])
    click.echo(f"All the retrieved text, {fmean(map(len, words)):.0f} words on average: {whole}")


if __name__ == "__main__":
    main()
