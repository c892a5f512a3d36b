"""Many summaries, where one job's failure harms no other."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from functools import partial
from typing import Any

from summarizer.core.errors import SummarizerError
from summarizer.core.parallel import stream_each, with_progress
from summarizer.datasets.examples import Example
from summarizer.documents.document import Documents
from summarizer.output.summary import Summary

Job = Example | tuple[Documents, str | None] | Mapping[str, Any]

# Keys that a job may share with an example, and that say nothing about how to summarize.
_IGNORED = ("id", "references")


@dataclass(frozen=True)
class Failure:
    """Stands in the place of a job's summary, and says why there is none."""

    error: str

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        """Describe an error. One that is not the user's mistake keeps its type."""
        is_plain = isinstance(error, SummarizerError | TypeError)
        return cls(str(error) if is_plain else f"{type(error).__name__}: {error}")

    def to_dict(self) -> dict[str, Any]:
        """The failure as plain data."""
        return {"error": self.error}


def run_job(summarize: Callable[..., Summary], job: Job) -> Summary | Failure:
    """Summarize one job, whatever goes wrong."""
    try:
        if isinstance(job, Example):
            return summarize(job.documents, job.query, job.words, language=job.language)
        if isinstance(job, Mapping):
            return summarize(**{key: job[key] for key in job if key not in _IGNORED})
        if isinstance(job, tuple):
            return summarize(*job)
        raise TypeError(
            f"A job is an Example, a (documents, query) pair or a dict, not {type(job).__name__}."
        )
    except Exception as error:
        return Failure.of(error)


def run_jobs(
    summarize: Callable[..., Summary],
    jobs: Iterable[Job],
    n_jobs: int | None,
    scheduler: str | None,
    progress: bool,
) -> Iterator[Summary | Failure]:
    """Yield each job's result in order. The arguments are those of `summarize_many`."""
    if isinstance(jobs, str | Mapping):
        raise TypeError(f"jobs must be an iterable of jobs, not a {type(jobs).__name__}.")
    results = stream_each(
        partial(run_job, summarize), jobs, lambda _, error: Failure.of(error), n_jobs, scheduler
    )
    total = len(jobs) if isinstance(jobs, Sized) else None
    return iter(with_progress(results, "Summarizing" if progress else None, total))
