"""Stems of like meaning, such as "refund" and "reimburs", from a table made with an encoder."""

from functools import cache, lru_cache
from importlib.resources import files


@lru_cache(maxsize=4096)
def related_stems(stem: str) -> tuple[tuple[str, float], ...]:
    """The nearest stems, nearest first, each with a likeness from 0 to 1."""
    table = _table()
    start = table.find(f"\n{stem} ")
    if start < 0:
        return ()
    entries = table[start + 1 : table.index("\n", start + 1)].split()[1:]
    # An entry is a stem and one digit.
    return tuple((entry[:-1], (int(entry[-1]) + 1) / 10) for entry in entries)


@cache
def _table() -> str:
    # Searching the text is quicker than building a dictionary of it for a few words.
    return (files(__package__) / "related.txt").read_text("ascii")
