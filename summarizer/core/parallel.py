"""How work is spread over cores or machines, on joblib, and how its progress is shown."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from summarizer.core.errors import SummarizerError, missing_extra

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items travel to a worker in batches, since the function, which holds a model, goes with each.
_BATCH = 12
# joblib runs ahead of a slow reader without limit. Feeding it this much at a time bounds memory.
_BATCHES_PER_WAVE = 40
_CONNECT_SECONDS = 10


def run_each(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    n_jobs: int | None = None,
    progress: str | None = None,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order, on `n_jobs` processes (-1 for all cores).

    `progress` labels a progress bar, which shows only if standard error is a terminal.
    """
    from joblib import Parallel, delayed

    results = Parallel(check_jobs(n_jobs), return_as="generator")(map(delayed(function), items))
    yield from with_progress(results, progress, len(items) if isinstance(items, Sized) else None)


def stream_each(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    on_crash: Callable[[Item, Exception], Result],
    n_jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Like `run_each`, for an endless stream, and on Dask if a scheduler is named.

    If an item cannot be sent or kills its worker, `on_crash` gives its result.
    """
    if not scheduler and check_jobs(n_jobs) in (None, 1):
        yield from map(function, items)
        return
    from joblib import delayed

    source, sent = iter(items), deque[Item]()
    source_errors: list[Exception] = []

    def wave(size: int) -> Iterator[Any]:
        try:
            for item in islice(source, size):
                sent.append(item)
                yield delayed(function)(item)
        except Exception as error:
            source_errors.append(error)

    with _workers(n_jobs, scheduler) as (new_pool, n_workers):
        for first in source:
            sent.append(first)
            tasks = chain([delayed(function)(first)], wave(n_workers * _BATCH * _BATCHES_PER_WAVE))
            try:
                for result in new_pool()(tasks):
                    sent.popleft()
                    yield result
            except Exception:
                # There is no telling which item did it, so each that is left goes alone.
                while sent:
                    yield _run_alone(new_pool, function, sent.popleft(), on_crash)
            if source_errors:
                raise source_errors[0]


def with_progress(items: Iterable[Item], label: str | None, total: int | None) -> Iterable[Item]:
    """The items, counted by a bar if there is a label and standard error is a terminal."""
    if not label:
        return items
    from tqdm import tqdm

    bar: Iterable[Item] = tqdm(items, desc=label, total=total, disable=None, leave=False)
    return bar


def check_jobs(n_jobs: int | None) -> int | None:
    """Refuse a number of processes that joblib has no meaning for."""
    if n_jobs is not None and (not isinstance(n_jobs, int) or n_jobs == 0):
        raise SummarizerError(f"n_jobs must be at least 1, or -1 for all cores, not {n_jobs!r}.")
    return n_jobs


def _run_alone(
    new_pool: Callable[[], Any],
    function: Callable[[Item], Result],
    item: Item,
    on_crash: Callable[[Item, Exception], Result],
) -> Result:
    from joblib import delayed

    pool = new_pool()
    try:
        results: list[Result] = list(pool([delayed(function)(item)]))
    except Exception as error:
        new_pool()  # If the cluster is gone, this raises: the item is not to blame.
        return on_crash(item, error)
    return results[0]


@contextmanager
def _workers(n_jobs: int | None, scheduler: str | None) -> Iterator[tuple[Callable[[], Any], int]]:
    from joblib import Parallel, effective_n_jobs

    options = {"return_as": "generator", "batch_size": _BATCH}
    if not scheduler:
        yield lambda: Parallel(n_jobs, max_nbytes=None, **options), effective_n_jobs(n_jobs)
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("A scheduler", "dask") from error
    from joblib import parallel_config

    client: Any = Client
    try:
        client = client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SummarizerError(f"No Dask scheduler answers at {scheduler}: {error}") from error

    def new_pool() -> Any:
        if client.status != "running":
            raise SummarizerError(f"The Dask scheduler at {scheduler} was lost.")
        with parallel_config("dask", client=client):
            return Parallel(max(2, sum(client.nthreads().values())), **options)

    with client:
        yield new_pool, max(2, sum(client.nthreads().values()))
