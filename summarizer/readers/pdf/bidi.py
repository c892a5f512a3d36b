"""Puts right-to-left text in reading order.

Versions of PDFium differ in what they reverse, so only the places on the page are trusted.
"""

import re
import unicodedata
from collections.abc import Sequence

_RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_LETTER = re.compile(rf"[^\W\d_{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_RUN = re.compile(rf"[^\W_{_RIGHT_TO_LEFT}]+(?:[.,:/-][^\W_{_RIGHT_TO_LEFT}]+)*")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
# Pieces that run (a)gainst the line, with any (n)eutral ones between them, but none (w)ith it.
_RUN_AGAINST = re.compile("a[an]*a")
_BACKWARD_BRACKETS = re.compile(r"(?<!\S)[)\]](?=\w)|(?<=\w)[(\[](?![^\s.,،:;])")
_MIRRORED = str.maketrans("()[]", ")(][")
_LAM = "ل"


def has_right_to_left(text: str) -> bool:
    """Whether a text has a letter of Arabic, Hebrew or the like."""
    return not text.isascii() and bool(_RIGHT_TO_LEFT_LETTER.search(text))


def is_right_to_left(text: str) -> bool:
    """Whether most of a text's letters are such."""
    return has_right_to_left(text) and (
        len(_RIGHT_TO_LEFT_LETTER.findall(text)) > len(_LEFT_TO_RIGHT_LETTER.findall(text))
    )


def spelled(word: str, places: Sequence[float]) -> str:
    """A right-to-left word, given how far to the right each of its characters stands."""
    # The letters of a ligature share a place. Where PDFium turns a word, it turns them too.
    step = -1 if places[0] > places[-1] else 1
    order = sorted(
        range(len(word)),
        key=lambda n: (
            -round(places[n], 1),
            unicodedata.combining(word[n]),
            word[n] != _LAM,
            step * n,
        ),
    )
    text = _LEFT_TO_RIGHT_RUN.sub(lambda run: run[0][::-1], "".join(word[n] for n in order))
    return _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)


def in_reading_order(pieces: list[str], from_right: bool) -> str:
    """The text of words, stops and spaces that are listed from one side of the page."""
    if from_right != is_right_to_left("".join(pieces)):
        pieces, from_right = pieces[::-1], not from_right

    def direction(piece: str) -> str:
        if has_right_to_left(piece):
            return "w" if from_right else "a"
        if _LEFT_TO_RIGHT_LETTER.search(piece):
            return "a" if from_right else "w"
        return "n"

    ordered = list(pieces)
    for run in _RUN_AGAINST.finditer("".join(map(direction, pieces))):
        ordered[run.start() : run.end()] = pieces[run.start() : run.end()][::-1]
    return _BACKWARD_BRACKETS.sub(lambda found: found[0].translate(_MIRRORED), "".join(ordered))
