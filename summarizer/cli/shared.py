"""Options and messages that several commands have in common."""

import click

from summarizer.text.tidy import visible

MODEL_HELP = "A shipped model (default, semantic, fuentes2007, mc-svm) or a model's folder."

model_option = click.option(
    "-m", "--model", default="default", metavar="NAME_OR_PATH", help=MODEL_HELP
)
jobs_option = click.option(
    "-j", "--jobs", "n_jobs", type=int, default=-1, metavar="N",
    help="The number of processes. One for each core by default.",
)  # fmt: skip
language_option = click.option(
    "-l",
    "--language",
    metavar="CODE",
    help="The documents' language, such as de. English by default.",
)


def tell(message: str) -> None:
    """Write a line to standard error, without any control characters that it quotes."""
    click.echo(visible(message), err=True)
