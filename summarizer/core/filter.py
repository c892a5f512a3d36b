"""Narrows a request to some documents, and to some of their sentences."""

import datetime
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, Self

from summarizer.core.errors import SummarizerError
from summarizer.core.patterns import lazy_pattern
from summarizer.core.tokens import tokenize

# A year, month and day, as far as they are known.
Period = tuple[int, ...]

_PERIOD = lazy_pattern(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[T ].*)?)?)?")


@dataclass(frozen=True)
class Filter:
    """The filters of a request, each in one form. All must hold."""

    since: Period = ()
    until: Period = ()
    paths: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()
    speakers: tuple[tuple[str, ...], ...] = ()
    required: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def of(cls, since: Any, until: Any, path: Any, where: Any, speaker: Any, require: Any) -> Self:
        """Check the options as a caller gives them."""
        found = cls(
            _period(since, "since"),
            _period(until, "until"),
            _texts(path, "path"),
            _pairs(where),
            _phrases(speaker, "speaker"),
            _phrases(require, "require"),
        )
        if _is_before(found.until, found.since):
            raise SummarizerError(f"since ({since}) is after until ({until}).")
        return found

    @property
    def picks_dates(self) -> bool:
        """Whether a document needs a date to pass."""
        return bool(self.since or self.until)

    @property
    def of_documents(self) -> "Filter | None":
        """The part that picks documents, if there is one."""
        part = Filter(self.since, self.until, self.paths, self.where)
        return None if part == Filter() else part

    def keeps_period(self, period: Period) -> bool:
        """Whether some day of a document's period is within the dates."""
        is_outside = _is_before(period, self.since) or _is_before(self.until, period)
        return not self.picks_dates or bool(period and not is_outside)

    def keeps_source(self, id: str, metadata: Mapping[str, Any] | None) -> bool:
        """Whether a document's path and metadata pass."""
        metadata = metadata or {}
        names = id, str(metadata.get("path", id))
        if self.paths and not any(_is_under(n, pattern) for pattern in self.paths for n in names):
            return False
        held = {
            (_as_text(key), _as_text(each))
            for key, value in (metadata.items() if self.where else ())
            for each in _as_many(value)
        }
        return {key for key, _ in held.intersection(self.where)} == {key for key, _ in self.where}

    def keeps_speaker(self, speaker: str | None) -> bool:
        """Whether a speaker's name has all the words of one that was given."""
        words = set(tokenize(speaker or ""))
        return not self.speakers or any(words.issuperset(name) for name in self.speakers)


def _is_before(one: Period, other: Period) -> bool:
    return one[: len(other)] < other[: len(one)]


def _is_under(name: str, pattern: str) -> bool:
    """Whether a pattern matches a path, its file or any of its folders."""
    if os.path.isabs(pattern):  # noqa: PTH117
        name = os.path.abspath(name)  # noqa: PTH100
    parts, wanted = (os.path.normpath(text).casefold().split(os.sep) for text in (name, pattern))  # noqa: PTH206
    ends = set(range(len(parts) + 1))
    for each in wanted:
        if each == "**":
            ends = set(range(min(ends, default=len(parts) + 1), len(parts) + 1))
        else:
            # Brackets in a name that is given whole are no pattern.
            fits = (n for n, part in enumerate(parts) if part == each or fnmatchcase(part, each))
            ends = {n + 1 for n in fits if n in ends}
    return bool(ends)


def _period(given: Any, name: str) -> Period:
    if given is None:
        return ()
    found = _PERIOD.fullmatch(str(given).strip())
    period = tuple(int(part) for part in found.groups() if part) if found else (0,)
    try:
        datetime.date(*(*period, 1, 1)[:3])
    except ValueError:
        raise SummarizerError(
            f"{name} must be written like 2024, 2024-01 or 2024-01-31, not {given!r}."
        ) from None
    return period


def _as_text(value: object) -> str:
    """A data frame holds 5 as 5.0 in a column with gaps."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).casefold()


def _as_many(given: Any) -> tuple[Any, ...]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    return tuple(given) if is_many else (given,)


def _texts(given: Any, name: str) -> tuple[str, ...]:
    values = () if given is None else _as_many(given)
    if not all(isinstance(value, str | os.PathLike) and str(value) for value in values):
        raise SummarizerError(f"{name} must be some text, or a list of texts, not {given!r}.")
    return tuple(map(str, values))


def _phrases(given: Any, name: str) -> tuple[tuple[str, ...], ...]:
    phrases = tuple(tuple(tokenize(text)) for text in _texts(given, name))
    if not all(phrases):
        raise SummarizerError(f"{name} must have a letter or a digit in it, not {given!r}.")
    return phrases


def _pairs(given: Any) -> tuple[tuple[str, str], ...]:
    if isinstance(given, Mapping):
        # With no value to match, a key must pass nothing rather than everything.
        pairs = [(key, each) for key, value in given.items() for each in _as_many(value) or [()]]
    else:
        texts = _texts(given, "where")
        if not all("=" in text for text in texts):
            raise SummarizerError(f"where must be written like KEY=VALUE, not {given!r}.")
        pairs = [(key.strip(), v.strip()) for key, _, v in (text.partition("=") for text in texts)]
    return tuple((_as_text(key), _as_text(value)) for key, value in pairs)
