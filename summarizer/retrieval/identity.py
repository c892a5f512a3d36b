"""What names each document of a pile, and when it is from."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import PurePath

import numpy as np

from summarizer.core.arrays import Ints
from summarizer.core.filter import Period
from summarizer.core.patterns import lazy_pattern
from summarizer.documents.document import Document, given_name
from summarizer.languages.english.questions import DATE, MONTHS, QUARTERS
from summarizer.text.pile import Pile, memoized
from summarizer.text.terms import stems_of_each

# A cover or a letterhead says whose a document is within this many characters.
_OPENING = 700
_NAME_BREAK = lazy_pattern(r"(?<=[a-z]{2})(?=[A-Z\d])|(?<=[A-Z]{2})(?=[A-Z]?[a-z]{2}|\d)")
_DAY = lazy_pattern(r"(?<!\d)((?:19|20)\d\d)[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3]\d))?(?!\d)")
_YEAR = lazy_pattern(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_QUARTER = lazy_pattern(r"(?<![a-z])q([1-4])(?!\d)", re.I)
_NUMBER = lazy_pattern(r"\d{1,9}")


@dataclass(frozen=True)
class Identities:
    """The documents by the stems that point to them.

    Attributes:
        named: By the stems of their titles, file names and dates.
        opening: By the stems of their first lines.
        dates: Each one's year, month and day, as far as it states them.
        numbers: The numbers in each one's file name, such as those of a version.
    """

    named: dict[str, list[int]]
    opening: dict[str, list[int]]
    dates: list[tuple[int, ...]]
    numbers: list[tuple[int, ...]]

    @cached_property
    def name_sizes(self) -> Ints:
        """How many stems name each document."""
        return np.bincount(list(chain(*self.named.values())), minlength=len(self.dates))

    def ages(self, documents: list[int]) -> list[int] | None:
        """For some documents, how many later dates or numbers there are among them, if known."""
        for keys in (self.dates, self.numbers):
            known = [keys[index] for index in documents]
            if all(known):
                age_of = {key: age for age, key in enumerate(sorted(set(known), reverse=True))}
                return [age_of[key] for key in known]
        return None


@memoized
def identities_of(pile: Pile) -> Identities:
    """Index the pile's documents."""
    dates = list(map(_date, pile.documents))
    named = _by_stem(pile, list(map(name_of, pile.documents)))
    # The month is a stop word.
    named["may"] = [index for index, date in enumerate(dates) if date[1:2] == (5,)]
    openings = _by_stem(pile, list(map(opening_of, pile.documents)))
    return Identities(named, openings, dates, [numbers_in(d.id) for d in pile.documents])


def file_stem(document: Document) -> str:
    """The name of a document's file, or else its id, without folders and suffix."""
    return PurePath(given_name(document.id)).stem


def name_of(document: Document) -> str:
    """Its title, file name and date, in words that a query could use."""
    file = file_stem(document)
    spelled = _spelled(_date(document), file)
    return f"{document.title or ''} {file} {_NAME_BREAK.sub(' ', file)} {spelled}"


def opening_of(document: Document) -> str:
    """Its cover or letterhead."""
    return document.text[:_OPENING]


def numbers_in(id: str | None) -> tuple[int, ...]:
    """The numbers in a file's name."""
    return tuple(map(int, _NUMBER.findall(PurePath(given_name(id)).stem)))


def period_of(document: Document) -> Period:
    """When a document is from. Failing a month, a year in its name will do."""
    if document.date:
        return tuple(map(int, str(document.date)[:10].split("-")))
    year = _YEAR.search(file_stem(document))
    return _date(document) or ((int(year[0]),) if year else ())


def _by_stem(pile: Pile, texts: list[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = defaultdict(list)
    for index, held in enumerate(stems_of_each(texts, pile.language)):
        for stem in held if pile.document_sizes[index] else ():
            found[stem].append(index)
    return dict(found)


def _date(document: Document) -> Period:
    file = file_stem(document)
    if stated := _DAY.search(str(document.date or "")) or _DAY.search(file):
        return tuple(int(part) for part in stated.groups() if part)
    # A report's cover also has other dates, so a name that gives the period is the better guide.
    if not _QUARTER.search(file) and (written := DATE.search(document.text, 0, _OPENING // 3)):
        return int(written["year"]), MONTHS.index(written["month"].lower()) + 1
    return ()


def _spelled(date: tuple[int, ...], file: str) -> str:
    words = [str(date[0]), MONTHS[date[1] - 1]] if date else []
    if quarter := _QUARTER.search(file):
        words += [quarter[0], QUARTERS[int(quarter[1]) - 1], "quarter"]
    return " ".join(words)
