"""Files and folders to documents."""

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from summarizer.core.errors import SummarizerError
from summarizer.core.limits import check_characters
from summarizer.core.notices import Notice
from summarizer.core.parallel import check_jobs, stream_each, with_progress
from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import printable
from summarizer.core.workers import can_fork, count_cores, is_worker
from summarizer.documents.document import Document
from summarizer.readers.content import ARCHIVE_STARTS, PART_MARK
from summarizer.readers.decoding import MAX_FILE_BYTES, check_bytes, check_encoding, describe
from summarizer.readers.formats import HEAD_BYTES, PICTURE_SUFFIXES, recognise
from summarizer.readers.walk import Found, by_name, joined, walk

Item = TypeVar("Item")

MAX_TOTAL_BYTES = 2_000_000_000

_CONTROL = lazy_pattern(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# In bytes of work: what a worker takes at a time, and what repays starting workers each way.
_TASK = 100_000
_WORTH_FORKING, _WORTH_SPAWNING = 150_000, 2_000_000
_OPENING_COST = 500


@dataclass(frozen=True)
class Effort:
    """How files are read: on how many processes, or on which cluster, and with a bar or not."""

    n_jobs: int | None = -1
    scheduler: str | None = None
    progress: bool = False


class File(NamedTuple):
    """A file to read. `name` is what it is cited as. A pipe's content can only be read once."""

    path: str
    name: str
    size: int
    encoding: str | None
    column: str | None = None
    piped: bytes | None = None
    cores: int = 1


class Outcome(NamedTuple, Generic[Item]):
    """What came of a file: an item for each document, or why there is none."""

    items: list[Item]
    cause: str | None = None
    # Whether the same bytes might be read another time.
    may_pass: bool = False


def read_files(
    paths: Sequence[str], encoding: str | None, effort: Effort, column: str | None = None
) -> tuple[list[list[Document]], list[str]]:
    """The documents under each path, by name, and the causes for which files were skipped.

    A file that cannot be read is an error if it is one of the paths.
    """
    check_encoding(encoding)
    check_column(column)
    skipped: list[str] = []

    def fail(root: int, within: str, cause: Exception | str) -> None:
        message = blame(name := joined(paths[root], within) or ".", cause)
        if name in paths:
            raise SummarizerError(message) from cause if isinstance(cause, Exception) else None
        skipped.append(message)

    files: list[tuple[Found, File]] = []
    is_slow = False
    for found in sorted(walk(paths, fail), key=lambda found: (found.root, by_name(found.within))):
        try:
            file = _opened(found, encoding)._replace(column=column)
            is_slow |= recognise(_head(file), Path(file.path).name, file.size).is_slow
            files.append((found, file))
        except (OSError, SummarizerError) as error:
            fail(found.root, found.within, error)
    check_bytes(sum(file.size for _, file in files), "The files together", MAX_TOTAL_BYTES)

    # Plain text is read sooner than it could be sent.
    effort = effort if is_slow else replace(effort, n_jobs=check_jobs(effort.n_jobs) and 1)
    documents: list[list[Document]] = [[] for _ in paths]
    characters, outcomes = 0, read_each([file for _, file in files], _as_it_is, effort)
    for (found, _), outcome in zip(files, outcomes, strict=True):
        if outcome.cause:
            fail(found.root, found.within, outcome.cause)
        characters += sum(len(document.text) for document in outcome.items)
        check_characters(characters, "The documents together")
        documents[found.root] += outcome.items
    return documents, skipped


def read_each(
    files: Sequence[File], convert: Callable[[Document], Item], effort: Effort
) -> Iterator[Outcome[Item]]:
    """Read files in order, on as many cores as repay it. Each worker also converts what it read."""
    tasks, work, done = list[list[File]](), 0, -_TASK
    for file in files:
        size = file.size + _TASK * file.path.lower().endswith(PICTURE_SUFFIXES)
        if work - done >= _TASK or size >= _TASK:
            tasks.append([])
            done = work
        tasks[-1].append(file)
        work += size + _OPENING_COST
    is_worth_it = len(tasks) > 1 and work > (_WORTH_FORKING if can_fork() else _WORTH_SPAWNING)
    n_jobs = check_jobs(effort.n_jobs) if is_worth_it and not is_worker() else 1
    cores = 1 if is_worker() or effort.scheduler else count_cores(check_jobs(effort.n_jobs))
    for task in tasks if cores > 1 else ():
        # Among workers, a scan gets its share of the cores: all of them only if it is all the work.
        share = 1 if n_jobs == 1 else task[0].size / work
        task[:] = [file._replace(cores=max(1, round(cores * share))) for file in task]

    def run(tasks: list[list[File]]) -> Iterator[Outcome[Item]]:
        read = partial(_read_some, convert)
        return chain.from_iterable(
            stream_each(read, tasks, crashed, n_jobs, effort.scheduler, is_light=True)
        )

    def crashed(task: list[File], _: Exception) -> list[Outcome[Item]]:
        if len(task) > 1:
            return list(run([[file] for file in task]))
        return [Outcome([], "reading it stopped the process. It may be damaged.", True)]

    label = "Reading" if effort.progress and len(files) > 1 else None
    return iter(with_progress(run(tasks), label, len(files)))


def read_bytes(data: bytes, id: str, *, encoding: str | None = None) -> Document:
    """Read content that has no file name as one document."""
    return _as_one(read_piped(data, id, encoding), id)


def read_piped(
    data: bytes, id: str, encoding: str | None, column: str | None = None, n_jobs: int | None = -1
) -> list[Document]:
    """Read content that has no file name. Text for which a `column` is named is CSV."""
    check_encoding(encoding)
    try:
        name = ".csv" if column and not data.startswith(ARCHIVE_STARTS) else ""
        found = recognise(data[:HEAD_BYTES], name, len(data))
        documents = found.read(data, encoding, column, count_cores(check_jobs(n_jobs)))
    except Exception as error:
        raise SummarizerError(blame(id, error)) from error
    check_characters(sum(len(document.text) for document in documents), id)
    if not (documents[0].id or "").startswith(PART_MARK):
        documents = [_as_one(documents, None)]
    return [_labelled(document, id) for document in documents]


def check_column(column: str | None) -> None:
    """Refuse what cannot be the name of a column."""
    if column is not None and not isinstance(column, str):
        raise TypeError(f"column must be a column's name, not {type(column).__name__}.")


def _as_one(documents: list[Document], id: str | None) -> Document:
    if len(documents) == 1:
        return documents[0]
    return Document("\n\n".join(document.text for document in documents), id)


def blame(name: str, cause: Exception | str) -> str:
    """A cause with the name of its file."""
    return printable(f"{name}: {cause if isinstance(cause, str) else describe(cause)}")


def check_regular(found: Found) -> None:
    """Opening a pipe that nobody writes to would wait for ever."""
    if not stat.S_ISREG(found.status.st_mode):
        raise SummarizerError("not a regular file.")


def _opened(found: Found, encoding: str | None) -> File:
    if found.within or stat.S_ISREG(found.status.st_mode):
        check_regular(found)
        return File(found.path, found.path, found.status.st_size, encoding)
    with Path(found.path).open("rb") as pipe:
        data = pipe.read(MAX_FILE_BYTES + 1)
    return File(found.path, found.path, len(data), encoding, piped=data)


def _head(file: File) -> bytes:
    if file.piped is not None:
        return file.piped[:HEAD_BYTES]
    with Path(file.path).open("rb") as opened:
        return opened.read(HEAD_BYTES)


def _as_it_is(document: Document) -> Document:
    return document


def _read_some(convert: Callable[[Document], Item], files: list[File]) -> list[Outcome[Item]]:
    outcomes: list[Outcome[Item]] = []
    for file in files:
        try:
            outcomes.append(Outcome(list(map(convert, _read(file)))))
        except Exception as error:
            outcomes.append(Outcome([], describe(error), isinstance(error, OSError | MemoryError)))
    return outcomes


def _read(file: File) -> list[Document]:
    found = recognise(_head(file), Path(file.path).name, file.size)
    data = Path(file.path).read_bytes() if file.piped is None else file.piped
    full = os.path.abspath(file.path) if file.piped is None else None  # noqa: PTH100
    return [
        _labelled(each, file.name, metadata={**(each.metadata or {}), "path": file.name}, file=full)
        for each in found.read(data, file.encoding, file.column, file.cores)
    ]


def _labelled(document: Document, name: str, **fields: Any) -> Document:
    """Give a document an id, a title and notices that are safe to print."""
    title = _CONTROL.sub("", " ".join((document.title or "").split()))
    own = document.id or ""
    name, part = (name, own) if own.startswith(PART_MARK) else (own or name, "")
    notices = tuple(Notice(n.code, printable(f"{name}: {n}")) for n in document.notices)
    id = printable(name + part)
    return replace(document, id=id, title=title or None, notices=notices, **fields)
