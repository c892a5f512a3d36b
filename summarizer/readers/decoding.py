"""Files to bytes, and bytes to text."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from summarizer.core.errors import MissingFileError, SummarizerError

# Twice the limit on characters, since UTF-16 and Cyrillic UTF-8 take two bytes for each.
MAX_FILE_BYTES = 500_000_000
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes, declared: str | None = None) -> str:
    """Decode UTF-8, UTF-16 with a byte-order mark, or else `declared` or windows-1252."""
    if declared is None and data.isascii():
        # Importing the library takes longer than the rest of a whole command's work.
        return data.decode()
    from bs4.dammit import UnicodeDammit

    # The library logs an error for an empty file, and takes a lone byte-order mark for letters.
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""
    # Latin-1 accepts any bytes, so the library never goes on to guess: it misreads short texts.
    candidates = ["utf-8", declared or "windows-1252", "windows-1252", "iso-8859-1"]
    return UnicodeDammit(data, user_encodings=candidates).unicode_markup or ""


def markup_start(head: bytes) -> bytes:
    """A file's first bytes without zeros or a byte-order mark, so that UTF-16 reads as ASCII."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def read_text(path: str | os.PathLike[str]) -> str:
    """The decoded text of a file, with its line ends unchanged."""
    with _naming(path):
        check_bytes(Path(path).stat().st_size, str(path))
        return decode(Path(path).read_bytes())


def stream_lines(path: Path) -> Iterator[str]:
    """The decoded lines of a file of any size, one at a time."""
    with _naming(path), path.open("rb") as file:
        if file.peek(2)[:2] in UTF16_MARKS:
            yield from io.TextIOWrapper(file, "utf-16", "replace")
        else:
            # Latin-1 leaves the bytes as they are, and lets Python find every kind of line end.
            for line in io.TextIOWrapper(file, "latin-1"):
                yield decode(line.encode("latin-1"))


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise MissingFileError(f"{path}: no such file.") from None
    except OSError as error:
        raise SummarizerError(f"{path}: {describe(error)}") from error


def check_bytes(count: int, what: str, limit: int = MAX_FILE_BYTES) -> None:
    """Refuse `what` if it has more bytes than the limit."""
    if count > limit:
        raise SummarizerError(
            f"{what}: {count:,} bytes is over the limit of {limit:,}. Split the input."
        )


def describe(error: OSError) -> str:
    """The cause of a failed read, without the path and number that Python adds."""
    return f"cannot be read ({(error.strerror or str(error)).lower()})."
