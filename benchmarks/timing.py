"""Clocks and memory gauges."""

import multiprocessing
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

COMMAND = str(Path(sys.executable).with_name("summarizer"))


def timed(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    """The seconds that a call takes, and its result."""
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def fastest(function: Callable[[], Any], runs: int = 3) -> float:
    """The seconds of the fastest of some calls."""
    return min(timed(function)[0] for _ in range(runs))


def whole_process(command: Sequence[object], runs: int = 5) -> float:
    """The seconds of the fastest of some runs of a command."""
    words = [str(word) for word in command]
    return fastest(lambda: subprocess.run(words, check=True, capture_output=True), runs)


def megabytes(field: str = "VmHWM") -> float:
    """This process's peak memory or, with "VmRSS", its present memory. Linux only."""
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function where nothing is imported or cached, and the peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
