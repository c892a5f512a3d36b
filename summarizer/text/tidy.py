"""The only changes made to a sentence: spacing, invisible characters, ligatures and hyphens."""

import re
import textwrap
import unicodedata
from functools import cached_property

from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import ESCAPE_TAIL, HAN, INVISIBLE, KANA, OVERSTRUCK, SOFT_HYPHEN
from summarizer.languages.english.words import COMPOUND_ENDS, COMPOUND_STARTS

# Joiners are part of the spelling in Arabic and Indic scripts and in emoji, and noise elsewhere.
_INVISIBLE = lazy_pattern(
    f"{OVERSTRUCK}|[{INVISIBLE}](?:{ESCAPE_TAIL})?|(?<![\u0600-\U0001faff])[\u200c\u200d]"
)
_LIGATURE = lazy_pattern("[\ufb00-\ufb06]")
_LINE_END = r"[ \t]*[\r\n\f]\s*"
_SOFT_BREAK = lazy_pattern(SOFT_HYPHEN + _LINE_END)
_WIDE = f"[{HAN}{KANA}\u3001\u3002\uff01-\uff1f]"
_UNSPACED_BREAK = lazy_pattern(rf"[\r\n\f](?<={_WIDE}.)\s*(?={_WIDE})", re.S)
_HYPHEN_BREAK = lazy_pattern(rf"(?<!\w)(\w+)([-\u2010]){_LINE_END}(?=(\w+))")
_BREAK_IN_WORD = lazy_pattern(rf"[-\u2010](?<=\w.){_LINE_END}(?=\w)")
_HYPHEN_AT_LINE_END = lazy_pattern(r"[-\u2010][ \t]*[\r\n\f]")
_WORD = lazy_pattern(r"\w+(?:-\w+)*")


def visible(text: str) -> str:
    """The text on one line, without control and other invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def tidy_code(text: str) -> str:
    """A listing without invisible characters, and with its lines and indents as they are."""
    lines = (_INVISIBLE.sub("", line).expandtabs(4).rstrip() for line in text.splitlines())
    return textwrap.dedent("\n".join(lines)).strip("\n")


def is_tidy(text: str) -> bool:
    """Whether tidying would change nothing but the ends. Most text passes this quick test."""
    return (
        text.isprintable() and "  " not in text and (text.isascii() or not _LIGATURE.search(text))
    )


class Tidier:
    """Tidies stretches of one document, whose own spelling settles doubtful hyphens."""

    def __init__(self, document: str = "") -> None:
        self._document = document

    def __call__(self, text: str) -> str:
        if not text.isascii():
            text = _UNSPACED_BREAK.sub("", _SOFT_BREAK.sub("", text))
            text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        if _HYPHEN_AT_LINE_END.search(text):
            text = _HYPHEN_BREAK.sub(self._mend, text)
        text = " ".join(text.split())
        return text if text.isprintable() else visible(text)

    @cached_property
    def _words(self) -> frozenset[str]:
        # The halves of a broken word are no words. Most words come often, and are looked at once.
        distinct = " ".join(set(_BREAK_IN_WORD.sub("_", self._document).split()))
        return frozenset(_WORD.findall(unicodedata.normalize("NFKC", distinct).lower()))

    def _mend(self, match: re.Match[str]) -> str:
        left, hyphen, right = match.groups()
        start, end = left.lower(), right.lower()
        if start + end in self._words and f"{start}-{end}" not in self._words:
            return left
        if end in ("and", "or"):
            return f"{left}{hyphen} "
        is_compound = (
            not (left.isalpha() and right.isalpha())
            or len(left) == 1
            or right[0].isupper() != left[-1].isupper()
            or f"{start}-{end}" in self._words
            or match.string.endswith("-", 0, match.start())
            or match.string.startswith("-", match.end() + len(right))
            or start in COMPOUND_STARTS
            or end in COMPOUND_ENDS
            or (min(len(start), len(end)) > 3 and start in self._words and end in self._words)
        )
        return left + hyphen if is_compound else left
