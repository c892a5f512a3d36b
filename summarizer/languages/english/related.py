"""Stems of like meaning, such as "refund" and "reimburs", from a table made with an encoder."""

from functools import cache, lru_cache
from importlib.resources import files
from string import ascii_lowercase

# Among shorter stems, one letter too often makes another word.
_MISTYPED_LENGTHS = range(5, 25)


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


def respellings(stem: str) -> list[str]:
    """For a stem that the table does not know, all that are one slip of typing away."""
    is_word = stem.isascii() and stem.isalpha() and len(stem) in _MISTYPED_LENGTHS
    if not is_word or related_stems(stem):
        return []
    found: list[str] = []
    # People seldom get the first letter wrong.
    for start, end in ((stem[:n], stem[n:]) for n in range(1, len(stem) + 1)):
        found += [start + end[1:], start + end[1:2] + end[:1] + end[2:]]
        found += [start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])]
    return [other for other in dict.fromkeys(found) if other != stem]


@cache
def _table() -> str:
    # Searching the text is quicker than building a dictionary of it for a few words.
    return (files(__package__) / "related.txt").read_text("ascii")
