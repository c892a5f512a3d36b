"""Files and folders to documents."""

import os
import re
import stat
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from summarizer.core.errors import MissingFileError, SummarizerError, SummarizerWarning
from summarizer.core.limits import check_characters
from summarizer.core.notices import Notice
from summarizer.documents.document import Document
from summarizer.readers.decoding import MAX_FILE_BYTES, check_bytes, check_encoding, describe
from summarizer.readers.formats import HEAD_BYTES, Format, recognise

MAX_TOTAL_BYTES = 2_000_000_000

_HIDDEN_STARTS = (".", "~$")
_SYSTEM_NAMES = frozenset(["thumbs.db", "desktop.ini", "__macosx"])
_NUMBER = re.compile(r"([0-9]+)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CAUSES_SHOWN = 3


@dataclass(frozen=True)
class _Source:
    """A file that is known to be worth reading. A pipe's content can only be read once."""

    path: Path
    is_named: bool
    format: Format
    size: int
    piped: bytes | None = None


def read_documents(
    *paths: str | os.PathLike[str],
    on_skip: Callable[[Notice], None] | None = None,
    encoding: str | None = None,
) -> list[Document]:
    """Read files, and all the files under folders, in the order given and then by name.

    A file that cannot be read is an error if it is named. Inside a folder it is skipped, and a
    message that gives the cause goes to `on_skip`, or else into a `SummarizerWarning`.
    `encoding` names the encoding of every text file, which is otherwise detected.
    """
    if not paths:
        raise SummarizerError("No paths were given. Pass at least one file or folder.")
    check_encoding(encoding)
    skipped: list[str] = []
    sources = list(_sources([_existing(path) for path in paths], skipped))
    check_bytes(sum(source.size for source in sources), "The files together", MAX_TOTAL_BYTES)

    documents: list[Document] = []
    characters = 0
    for source in sources:
        found: list[Document] = []
        with _blaming(source.path, None if source.is_named else skipped):
            found = _read(source, encoding)
        characters += sum(len(document.text) for document in found)
        check_characters(characters, "The documents together")
        documents += found

    notices = [Notice("skipped_file", f"Skipped {cause}") for cause in skipped]
    for notice in notices + [notice for document in documents for notice in document.notices]:
        if on_skip:
            on_skip(notice)
        else:
            warnings.warn(notice, SummarizerWarning, stacklevel=2)
    if not documents:
        places = ", ".join(_printable(os.fspath(path)) for path in paths)
        raise SummarizerError(
            " ".join([f"No documents could be read in {places}.", *skipped[:_CAUSES_SHOWN]])
        )
    return _with_unique_ids(documents)


def read_bytes(data: bytes, id: str, *, encoding: str | None = None) -> Document:
    """Read content that has no file name, such as standard input, as one document."""
    check_encoding(encoding)
    with _blaming(id, None):
        found = recognise(data[:HEAD_BYTES])
        check_bytes(len(data), "too large", found.max_bytes)
        documents = found.read(data, encoding)
    if len(documents) > 1:
        documents = [Document("\n\n".join(document.text for document in documents))]
    check_characters(len(documents[0].text), id)
    return _labelled(documents[0], id)


def _existing(given: str | os.PathLike[str]) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise TypeError(
            f"A path must be a string or a Path, not {type(given).__name__}. "
            "For a list, write read_documents(*paths)."
        )
    # Unlike Path.exists, this is false for an empty name and for one that is far too long.
    if not os.path.exists(given):  # noqa: PTH110
        raise MissingFileError(f"{_printable(os.fspath(given))[:300]}: no such file or folder.")
    return Path(given)


@contextmanager
def _blaming(name: Path | str, skipped: list[str] | None) -> Iterator[None]:
    """Put a file's name on its error, and raise that or add it to `skipped`."""
    try:
        yield
    except Exception as error:
        message = _printable(f"{name}: {describe(error)}")
        if skipped is None:
            raise SummarizerError(message) from error
        skipped.append(message)


def _sources(paths: list[Path], skipped: list[str]) -> Iterator[_Source]:
    """Walk the folders, meeting each file and folder once however many links lead to it."""
    named = set(paths)
    seen: set[str] = set()
    waiting = paths[::-1]
    while waiting:
        path = waiting.pop()
        real_path = os.path.realpath(path)
        if real_path in seen:
            continue
        seen.add(real_path)
        with _blaming(path, None if path in named else skipped):
            status = path.stat()
            if stat.S_ISDIR(status.st_mode):
                waiting += sorted(filter(_is_visible, path.iterdir()), key=_by_name, reverse=True)
            else:
                yield _source(path, status, path in named)


def _is_visible(path: Path) -> bool:
    return not path.name.startswith(_HIDDEN_STARTS) and path.name.lower() not in _SYSTEM_NAMES


def _by_name(path: Path) -> tuple[list[str | int], str]:
    """Sort as a file manager does, with "part 2" before "Part 10"."""
    pieces = _NUMBER.split(path.name.casefold())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], path.name


def _source(path: Path, status: os.stat_result, is_named: bool) -> _Source:
    is_pipe = not stat.S_ISREG(status.st_mode)
    if is_pipe and not is_named:
        # Opening a pipe that nobody writes to would wait for ever.
        raise SummarizerError("not a regular file.")
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1 if is_pipe else HEAD_BYTES)
    found = recognise(data[:HEAD_BYTES], path.name)
    size = len(data) if is_pipe else status.st_size
    check_bytes(size, "too large", found.max_bytes)
    return _Source(path, is_named, found, size, data if is_pipe else None)


def _read(source: _Source, encoding: str | None) -> list[Document]:
    data = source.path.read_bytes() if source.piped is None else source.piped
    name = str(source.path)
    return [
        replace(_labelled(document, name), metadata={**(document.metadata or {}), "path": name})
        for document in source.format.read(data, encoding)
    ]


def _labelled(document: Document, name: str) -> Document:
    """Give a document an id, a title and notices that are safe to print."""
    title = _CONTROL.sub("", " ".join((document.title or "").split()))
    name = _printable(document.id or name)
    notices = tuple(Notice(n.code, _printable(f"{name}: {n}")) for n in document.notices)
    return replace(document, id=name, title=title or None, notices=notices)


def _printable(text: str) -> str:
    """Spell out control characters, which a file's name could otherwise send to a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _with_unique_ids(documents: list[Document]) -> list[Document]:
    """Number the later copies of a story that is filed in more than one place."""
    copies: dict[str | None, int] = {}
    unique = []
    for document in documents:
        name = document.id
        while name in copies:
            copies[document.id] += 1
            name = f"{document.id} ({copies[document.id]})"
        copies[name] = 1
        unique.append(document if name == document.id else replace(document, id=name))
    return unique
