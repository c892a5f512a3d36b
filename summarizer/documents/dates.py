"""Reads a column of dates."""

import datetime
from collections.abc import Iterable

from summarizer.core.patterns import lazy_pattern

_TIME = lazy_pattern(r"(?:T|,? +)\d\d?:\d\d.*")
_DAY_FIRST = ("%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d-%m-%y")
_MONTH_FIRST = ("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y")
_PLAIN = (
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y",
    "%B %d, %Y", "%b %d, %Y",
)  # fmt: skip
# Cells such as "unknown" that a column of dates may hold.
_MOST_STRAY_WORDS = 3


def days_of(cells: Iterable[str]) -> list[str | None] | None:
    """The day of each cell, or None if they are not dates.

    03/04/2024 has a day only if another cell, such as 25/04/2024, shows the order.
    """
    texts: list[str] = []
    readings: dict[str, tuple[str | None, str | None]] = {"": (None, None)}
    strays = 0
    for cell in cells:
        texts.append(text := _TIME.sub("", cell))
        if text not in readings:
            plain = _day(text, _PLAIN)
            readings[text] = (plain or _day(text, _DAY_FIRST), plain or _day(text, _MONTH_FIRST))
            if (strays := strays + (not any(readings[text]))) > _MOST_STRAY_WORDS:
                return None
    dated = [pair for pair in readings.values() if any(pair)]
    if len(dated) < max(1, strays):
        return None
    orders = [order for order in (0, 1) if all(pair[order] for pair in dated)]
    if len(orders) == 1:
        return [readings[text][orders[0]] for text in texts]
    return [one if one == other else None for one, other in map(readings.__getitem__, texts)]


def _day(text: str, forms: Iterable[str]) -> str | None:
    for form in forms if 6 <= len(text) <= 20 else ():
        try:
            return datetime.datetime.strptime(text, form).date().isoformat()
        except ValueError:
            continue
    return None
