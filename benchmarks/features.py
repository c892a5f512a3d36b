"""Time each feature through Python and the command line, on a small and a large input.

python -m benchmarks.features DUC2006/ [FILE]...
"""

import html
import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from pathlib import Path

import click
import docx
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.scale import take_words
from benchmarks.speed import MODELS
from benchmarks.tables import markdown_table
from benchmarks.timing import COMMAND, fastest, timed, whole_process
from summarizer import Example, Summarizer, read_documents, read_examples
from summarizer.evaluation import autopan, rouge

SIZES = (1000, 100_000)


def write_formats(folder: Path, text: str) -> Iterator[Path]:
    """The same text in each format that is simple to write."""
    paragraphs = text.split("\n\n")
    mail = EmailMessage()
    mail["Subject"] = "News"
    mail.set_content(text)
    page = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    page = f"<html><body><article>{page}</article></body></html>"
    for suffix, content in {"txt": text, "md": text, "html": page, "eml": str(mail)}.items():
        (path := folder / f"{len(text.split())}-words.{suffix}").write_text(content, "utf-8")
        yield path
    word = docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(str(path.with_suffix(".docx")))
    yield path.with_suffix(".docx")


def summarizing(path: Path, query: str, name: str = "default", form: str = "text") -> list[str]:
    """A row for reading and summarizing one file."""
    model = Summarizer.load(name)

    def run() -> str:
        summary = model.summarize(read_documents(path), query, explain=form == "html")
        return summary.to_html() if form == "html" else summary.text

    command = [COMMAND, "summarize", path, "-q", query, "--model", name, "--format", form]
    label = ", ".join([path.name, *({name, form} - {"default", "text"})])
    return [label, f"{fastest(run, 2):.3f}", f"{whole_process(command, 2):.2f}"]


def training(folder: Path, examples: Sequence[Example], recipe: str) -> list[str]:
    """A row for `fit` with its cross-validation."""
    data = folder / "examples.jsonl"
    lines = (
        {"query": e.query, "documents": [d.text for d in e.documents], "references": e.references}
        for e in examples
    )
    data.write_text("\n".join(map(json.dumps, lines)))
    seconds = timed(Summarizer(recipe, n_jobs=-1).fit, read_examples(data))[0]
    whole = whole_process([COMMAND, "train", data, "--recipe", recipe, "-o", folder / "model"], 1)
    return [f"`fit`, {recipe}, {len(examples)} topics", f"{seconds:.1f}", f"{whole:.1f}"]


def measures(examples: Sequence[Example]) -> Iterator[list[str]]:
    """Rows for the measures, on every peer summary against its four references."""
    pairs = [(peer.text, e) for e in examples for peer in e.peers.values()]
    other = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    tools = {
        "ROUGE-1, -2 and -SU4": lambda text, e: rouge(text, e.references),
        "rouge-score: ROUGE-1 and -2": lambda text, e: other.score_multi(e.references, text),
        "autoPan": lambda text, e: autopan(text, e.pyramid),
    }
    for name, tool in tools.items():
        some = [(text, e) for text, e in pairs if e.pyramid]
        seconds = timed(lambda tool=tool, some=some: [tool(*pair) for pair in some])[0]
        yield [f"{name}, {len(some)} summaries", f"{seconds:.2f}", ""]


@click.command()
@click.argument("duc", type=click.Path(exists=True, path_type=Path))
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(duc: Path, files: tuple[Path, ...]) -> None:
    """Print the seconds that each feature takes. FILES, such as PDFs, are timed too."""
    os.environ["SUMMARIZER_CACHE"] = "off"
    examples = read_examples(duc)
    texts = [document.text for example in examples for document in example.documents]
    query, rows = str(examples[0].query), list(measures(examples))
    rows.append(
        ["`evaluate`, 50 topics", "", f"{whole_process([COMMAND, 'evaluate', duc], 1):.1f}"]
    )
    with tempfile.TemporaryDirectory() as scratch:
        for size in SIZES:
            paths = list(write_formats(Path(scratch), "\n\n".join(take_words(texts, size))))
            rows += [summarizing(path, query) for path in paths]
            rows.append(summarizing(paths[0], query, form="html"))
            rows += [summarizing(paths[0], query, name) for name in MODELS[1:]]
        rows += [summarizing(path, query) for path in files]
        rows += [training(Path(scratch), examples[:20], name) for name in MODELS[:2]]
    click.echo(markdown_table(["Work", "Python, warm", "Whole command"], rows))


if __name__ == "__main__":
    main()
