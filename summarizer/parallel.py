"""The one way in which work is spread over cores and its progress shown."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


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
    from tqdm import tqdm

    results = Parallel(n_jobs=n_jobs, return_as="generator")(map(delayed(function), items))
    yield from tqdm(
        results,
        desc=progress,
        total=len(items) if isinstance(items, Sized) else None,
        disable=None if progress else True,
        leave=False,
    )
