"""A file of jobs to a file of results, in a way that survives being killed."""

import hashlib
import json
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from summarizer.api.estimator import Summarizer
from summarizer.api.jobs import Failure
from summarizer.core.errors import SummarizerError, SummarizerWarning
from summarizer.core.notices import Notice
from summarizer.core.parallel import stream_each, with_progress
from summarizer.core.version import __version__
from summarizer.datasets.jsonl import load_line, parse_job, read_lines

_Line = tuple[int, str]

_DIGEST_BYTES = 8
_RESULT_START = b'{"id": '


@dataclass
class Tally:
    """What a run did."""

    earlier: int = 0
    done: int = 0
    failed: int = 0


def run_batch(
    model: Summarizer, jobs: Path, output: Path, n_jobs: int | None, scheduler: str | None
) -> Tally:
    """Append a line to `output` for each job that does not have one yet.

    A hidden file beside it keeps a digest of each job with the model and the package's version,
    so that results are never carried over to other jobs, another model or another release.
    """
    if not jobs.is_file():
        raise SummarizerError(f"{jobs} must be a file, since it is read more than once.")
    if not scheduler:
        # A missing download is the run's fault, and must not be written down as every job's.
        model.prepare("A first sentence.")
    total = sum(1 for _ in read_lines(jobs))
    if not total:
        raise SummarizerError(f"{jobs} has no jobs in it.")
    digest = partial(_digest, __version__.encode() + model.pipeline_.digest())
    ledger = output.with_name(f".{output.name}.resume")
    done, size = _count_done(jobs, output, ledger, digest)
    tally = Tally(earlier=done)

    with output.open("ab") as results, ledger.open("ab") as digests:
        results.truncate(size)
        digests.truncate(0)
        to_record = read_lines(jobs)
        digests.writelines(map(digest, islice(to_record, done)))
        run = partial(_run_line, model, jobs.resolve().parent)
        outcomes = stream_each(
            run, islice(read_lines(jobs), done, None), _crashed, n_jobs, scheduler
        )
        for outcome in with_progress(outcomes, "Summarizing", total - done):
            _append(digests, digest(next(to_record)))
            _append(results, json.dumps(outcome).encode() + b"\n")
            tally.done += 1
            tally.failed += "error" in outcome
    return tally


def _append(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()


def _digest(model: bytes, line: _Line) -> bytes:
    return hashlib.sha256(model + line[1].encode(errors="replace")).digest()[:_DIGEST_BYTES]


def _count_done(
    jobs: Path, output: Path, ledger: Path, digest: Callable[[_Line], bytes]
) -> tuple[int, int]:
    """How many whole results the output holds already, and where they end."""
    if not output.exists():
        return 0, 0
    refusal = SummarizerError(
        f"{output} exists, and does not hold the results of these jobs from this model and "
        "this version of the package. Remove it, or choose another path."
    )
    if not output.is_file() or output.samefile(jobs):
        raise refusal
    count = size = 0
    lines, recorded = read_lines(jobs), _read_ledger(ledger)
    with output.open("rb") as results:
        for result in results:
            if _is_cut_short(result) and (count or ledger.exists()):
                break
            line = next(lines, None)
            if (
                not line
                or not _answers(result, line)
                or next(recorded, None) not in (None, digest(line))
            ):
                raise refusal
            count, size = count + 1, size + len(result)
    return count, size


def _is_cut_short(result: bytes) -> bool:
    return not result.endswith(b"\n") and _RESULT_START.startswith(result[: len(_RESULT_START)])


def _read_ledger(ledger: Path) -> Iterator[bytes]:
    if ledger.exists():
        with ledger.open("rb") as file:
            while len(entry := file.read(_DIGEST_BYTES)) == _DIGEST_BYTES:
                yield entry


def _answers(result: bytes, line: _Line) -> bool:
    try:
        found = json.loads(result)
        is_result = "documents" not in found and ("sentences" in found or "error" in found)
        return is_result and bool(found["id"] == _job_id(line))
    except (ValueError, TypeError, KeyError):
        return False


def _job_id(line: _Line) -> Any:
    """The job's own id or, if it has none, its line number."""
    try:
        record = load_line(line[1])
    except SummarizerError:
        record = None
    given = record.get("id") if isinstance(record, dict) else None
    return given if isinstance(given, str | int) else line[0]


def _run_line(model: Summarizer, folder: Path, line: _Line) -> dict[str, Any]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            summary = model.pipeline_.summarize(*parse_job(load_line(line[1]), folder))
        except Exception as error:
            return _crashed(line, error)
    told = (w.message.args[0] for w in caught if isinstance(w.message, SummarizerWarning))
    summary = summary.with_notices(notice for notice in told if isinstance(notice, Notice))
    return {"id": _job_id(line), **summary.to_dict()}


def _crashed(line: _Line, error: Exception) -> dict[str, Any]:
    return {"id": _job_id(line), "error": f"Line {line[0]}: {Failure.of(error).error}"}
