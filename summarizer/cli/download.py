"""`summarizer download`."""

import click

from summarizer.cli.shared import tell


@click.command()
def download() -> None:
    """Download the encoder (24 MB) and the reranker (92 MB) from Hugging Face.

    No other command uses the network.
    """
    from summarizer.text.cross_encoder import RERANKER
    from summarizer.text.encoder import ENCODER

    for network in (ENCODER, RERANKER):
        tell(f"The {network.role} is in {network.download()}.")
