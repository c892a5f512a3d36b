"""`summarizer summarize`."""

import json
import shutil
import sys
from dataclasses import replace
from typing import Any

import click

from summarizer.api.estimator import Summarizer
from summarizer.cli.shared import model_option, request_options, tell
from summarizer.core.notices import Notice
from summarizer.core.request import Request
from summarizer.documents.document import Document
from summarizer.output.summary import Summary
from summarizer.readers.decoding import MAX_FILE_BYTES
from summarizer.readers.files import read_bytes, read_documents
from summarizer.text.pile import as_pile

_WIDEST = 100


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...")
@click.option(
    "-q",
    "--query",
    "queries",
    multiple=True,
    help="A question or keywords. Repeat it to ask several.",
)
@request_options
@model_option
@click.option(
    "--encoding",
    metavar="NAME",
    help="The text files' encoding, such as cp1250. By default it is detected.",
)
@click.option(
    "-f",
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "json", "html"]),
    default="text",
    help="Text has citations on a terminal, and none in a pipe.",
)
def summarize(
    paths: tuple[str, ...],
    queries: tuple[str, ...],
    model: str,
    encoding: str | None,
    form: str,
    **options: Any,
) -> None:
    """Summarize files and folders: text, Markdown, web pages, PDF, Word and e-mail.

    With no PATH, or with -, it reads standard input. With no query it writes a general summary.

    \b
    Examples:
      summarizer summarize reports/ -q "What delayed the bridge?" --words 100
      summarizer summarize *.pdf -q "costs" --format html > costs.html
    """
    pipeline = Summarizer.load(model).pipeline_
    request = Request(**options)
    request = replace(request, explain=request.explain or form == "html")
    skipped: list[Notice] = []
    pile = as_pile(_read(paths, encoding, skipped), request.language)
    summaries = [
        pipeline.summarize(pile, replace(request, query=query)).with_notices(skipped)
        for query in queries or [None]
    ]
    for notice in dict.fromkeys(n for s in summaries for n in s.notices if not n.is_about_query):
        tell(notice)
    if any(summary.sentences for summary in summaries):
        click.echo(_render(summaries, form, request.explain).rstrip("\n"))
    for summary in summaries:
        for notice in summary.notices:
            if notice.is_about_query:
                tell(f"{summary.query} - {notice}" if len(summaries) > 1 else notice)
    if not all(summary.sentences for summary in summaries):
        sys.exit(1)


def _read(paths: tuple[str, ...], encoding: str | None, skipped: list[Notice]) -> list[Document]:
    if not paths and sys.stdin.isatty():
        raise click.UsageError("No documents. Name files or folders, or pipe text in.")
    files = [path for path in paths if path != "-"]
    documents = read_documents(*files, on_skip=skipped.append, encoding=encoding) if files else []
    if not paths or "-" in paths:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        documents.append(read_bytes(data, "standard input", encoding=encoding))
    return documents


def _render(summaries: list[Summary], form: str, explain: bool) -> str:
    if form == "json":
        data = [summary.to_dict() for summary in summaries]
        return json.dumps(data if len(data) > 1 else data[0], indent=2)
    if form == "html":
        from summarizer.output.html import to_page

        return to_page(summaries)
    if form == "markdown":
        from summarizer.output.markdown import to_markdown

        return to_markdown(summaries)
    if explain or sys.stdout.isatty():
        from summarizer.output.terminal import to_terminal

        width = min(shutil.get_terminal_size().columns, _WIDEST)
        return "\n\n".join(to_terminal(summary, width) for summary in summaries)
    if len(summaries) == 1:
        return summaries[0].text
    return "\n\n".join(f"{summary.query}\n{summary.text}" for summary in summaries)
