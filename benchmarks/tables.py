"""Results as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence

from summarizer.evaluation import Evaluation


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table, ending in a line break."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def with_interval(result: Evaluation, system: str, measure: str) -> str:
    """A mean with its 95% interval."""
    interval = result.interval(system, measure)
    span = f" ({interval[0]:.3f}–{interval[1]:.3f})" if interval else ""
    return f"{result.mean(system, measure):.3f}{span}"
