"""`summarizer download`."""

import click

from summarizer.cli.shared import tell


@click.command()
def download() -> None:
    """Download the semantic model's encoder (23 MB) from Hugging Face.

    No other command uses the network.
    """
    from summarizer.text.encoder import download_encoder

    tell(f"The encoder is in {download_encoder()}.")
