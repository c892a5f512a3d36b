"""What a reader is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from summarizer.core.notices import Notice
from summarizer.documents.document import Document

# How deep a file may lie inside others.
MAX_NESTING = 10
# An id that starts with this names a part of a file, such as a row, and follows the file's name.
PART_MARK = "#"
# How a zip archive starts, and the compound file of Office's old formats.
ARCHIVE_STARTS = ZIP_START, COMPOUND_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
OCR_REMEDY = (
    "To run OCR, install Tesseract (apt install tesseract-ocr, or brew install tesseract) and "
    "the 'ocr' extra (in the project's folder: pip install '.[ocr]')."
)


@dataclass(frozen=True)
class Content:
    """The bytes of one file.

    Attributes:
        encoding: The encoding of its text, if the user named one.
        read_attachment: Reads a file that this one holds, from its bytes and its name. It raises
            `SummarizerError` with the cause if it cannot.
        column: The column of a sheet that holds its text, if the user named one.
        cores: How many cores the file may keep busy.
        is_attached: Whether it lies inside another file, whose text it will be part of.
    """

    data: bytes
    encoding: str | None
    read_attachment: Callable[[bytes, str], list[Document]]
    column: str | None = None
    cores: int = 1
    is_attached: bool = False


def with_unread(documents: list[Document], messages: Iterable[str]) -> list[Document]:
    """A file's documents, or an empty one. The first tells what was not read."""
    first, *rest = documents or [Document("")]
    notices = (*first.notices, *(Notice("unread_text", message) for message in messages))
    return [replace(first, notices=notices), *rest]
