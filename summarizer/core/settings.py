"""Tables of a recipe as dataclasses, with their keys and values checked."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

from summarizer.core.errors import SummarizerError

_Value = TypeVar("_Value")
_Part = TypeVar("_Part")


def setting(
    default: _Value, *, choices: tuple[str, ...] = (), least: float = 0, most: float = math.inf
) -> _Value:
    """A dataclass field that a recipe may set: one of `choices`, or a number in a range."""
    limits = {"choices": choices, "least": least, "most": most}
    return dataclasses.field(default=default, metadata=limits)


def check_keys(table: Mapping[str, Any], allowed: list[str], where: str) -> None:
    """Refuse a key that would otherwise be ignored."""
    for key in table:
        if key not in allowed:
            raise SummarizerError(f"Unknown key {key!r} in {where}. Known: {', '.join(allowed)}.")


def build_part(part: type[_Part], table: Mapping[str, Any], where: str) -> _Part:
    """Make a dataclass with a table's keys, other than `method`, as its settings."""
    kind: Any = part
    fields = {field.name: field for field in dataclasses.fields(kind)}
    check_keys(table, ["method", *fields], where)
    values = {key: _plain(value) for key, value in table.items() if key != "method"}
    for key, value in values.items():
        if problem := _problem(fields[key], value):
            raise SummarizerError(f"{key} in {where} must be {problem}, not {value!r}.")
    return part(**values)


def _plain(value: object) -> object:
    """A grid search hands over numpy's numbers, which JSON cannot save."""
    return value.item() if isinstance(value, np.generic) else value


def _problem(field: dataclasses.Field[Any], value: object) -> str | None:
    if not field.metadata:
        return None
    choices, least, most = (field.metadata[key] for key in ("choices", "least", "most"))
    if choices:
        return None if value in choices else f"one of {', '.join(choices)}"
    is_whole = isinstance(field.default, int)
    if type(value) in ((int,) if is_whole else (int, float)) and least <= value <= most:
        return None
    span = f"from {least:g} to {most:g}" if most < math.inf else f"of at least {least:g}"
    return f"a {'whole ' if is_whole else ''}number {span}"
