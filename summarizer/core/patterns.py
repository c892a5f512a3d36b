"""Regular expressions that are compiled when first used.

Most texts need few of the package's patterns, and compiling them all takes a tenth of a command.
"""

import re
from typing import Any, cast


class _Waiting:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        # Once it is set here, a method is found as quickly as on the pattern itself.
        setattr(self, name, value := getattr(re.compile(*self._source), name))
        return value


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, for a pattern that is used only through its own methods."""
    return cast(re.Pattern[str], _Waiting(pattern, flags))
