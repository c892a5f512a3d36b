"""Limits on the size of input, set well above real use."""

from summarizer.core.errors import SummarizerError

# About 40 million words of English. Characters are known without reading the text, so the
# refusal is immediate.
MAX_CHARACTERS = 250_000_000
MAX_QUERY_CHARACTERS = 100_000


def check_characters(count: int, what: str, limit: int = MAX_CHARACTERS) -> None:
    """Refuse `what` if it has more characters than the limit."""
    if count > limit:
        raise SummarizerError(
            f"{what}: {count:,} characters is over the limit of {limit:,}. Split the input."
        )
