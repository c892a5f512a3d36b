"""The `summarizer` command. Results go to standard output, and all else to standard error."""

import gc
import sys
import warnings
from typing import Any

import click

from summarizer.cli.batch import batch
from summarizer.cli.download import download
from summarizer.cli.evaluate import evaluate
from summarizer.cli.index import index
from summarizer.cli.mcp import mcp
from summarizer.cli.shared import tell
from summarizer.cli.summarize import summarize
from summarizer.cli.train import train
from summarizer.core.errors import SummarizerError
from summarizer.core.version import __version__
from summarizer.text.tidy import visible

_OBJECTS_PER_COLLECTION = 200_000


class _Commands(click.Group):
    """Answers a user's mistake with a message instead of a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: tell(str(message))
                return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (SummarizerError, OSError) as error:
            lines = map(visible, str(error).splitlines())
            raise click.ClickException("\n".join(lines)) from error


@click.group(
    cls=_Commands,
    commands=[summarize, index, mcp, train, evaluate, batch, download],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="summarizer")
def main() -> None:
    """Answer a question from documents, in the documents' own sentences, with citations.

    \b
    Start with:
      summarizer summarize reports/ -q "What delayed the bridge?"
    """
    # A pipe's encoding is the locale's on some systems, which cannot hold every document's text.
    if not sys.stdout.isatty() and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def run() -> None:
    """The command, as a process of its own."""
    # Reading makes millions of small objects, and next to no cycles. Looking for them as often as
    # Python would, and among all that was imported, takes a tenth of the time.
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        main()
    finally:
        # Python would look once more on its way out.
        gc.freeze()
