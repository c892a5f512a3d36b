"""What a reader is given."""

from collections.abc import Callable
from dataclasses import dataclass

from summarizer.documents.document import Document

# How deep a file may lie inside others.
MAX_NESTING = 10


@dataclass(frozen=True)
class Content:
    """The bytes of one file.

    Attributes:
        encoding: The encoding of its text, if the user named one.
        read_attachment: Reads a file that this one holds, from its bytes and its name. It raises
            `SummarizerError` with the cause if it cannot.
    """

    data: bytes
    encoding: str | None
    read_attachment: Callable[[bytes, str], list[Document]]
