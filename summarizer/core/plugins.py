"""Parts that are found by name: the package's own, registered ones, and installed ones."""

import re
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from summarizer.core.errors import SummarizerError

_Part = TypeVar("_Part")

_NAME = re.compile(r"[A-Za-z][\w-]*")


class UnknownPartError(SummarizerError):
    """A name that nothing is registered or installed under."""


class Registry(Generic[_Part]):
    """A name only ever picks among the parts that are here. It is never imported.

    Args:
        what: What a part is called, for messages.
        entry_points: The group under which other packages offer parts.
        from_entry_point: Makes a part of an entry point's name and its "module:attribute".
    """

    def __init__(
        self, what: str, entry_points: str, from_entry_point: Callable[[str, str], _Part]
    ) -> None:
        self._what, self._entry_points, self._make = what, entry_points, from_entry_point
        self.built_in: dict[str, _Part] = {}
        self.registered: dict[str, _Part] = {}

    def register(self, name: str, part: _Part) -> None:
        """Add a part. It replaces one that was registered before, as a notebook needs."""
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise SummarizerError(
                f"A {self._what}'s name is made of letters, digits, _ and -, unlike {name!r}."
            )
        if name in self.built_in:
            raise SummarizerError(f"The {self._what} {name!r} is built in. Choose another name.")
        self.registered[name] = part

    def find(self, name: object, where: str) -> _Part:
        """The part of this name. `where` says who asks for it."""
        known = self.built_in | self.registered
        if isinstance(name, str) and name in known:
            return known[name]
        # Listing the installed packages is slow, so the package's own models never do.
        from importlib.metadata import entry_points

        installed = entry_points(group=self._entry_points)
        for entry in installed:
            if entry.name == name:
                return self._make(entry.name, f"{entry.module}:{entry.attr or ''}")
        raise UnknownPartError(
            f"Unknown {self._what} {name!r} in {where}. If it is a plug-in, install or register "
            f"it first. Known: {', '.join([*known, *sorted(installed.names)])}."
        )


def resolve(source: object) -> Any:
    """An object that is given as itself or, to put off its import, as "module:attribute"."""
    return resolve_name(source) if isinstance(source, str) else source
