"""Puts right-to-left text in reading order.

Versions of PDFium differ in what they reverse, so only the places on the page are trusted.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

_RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_LETTER = re.compile(rf"[^\W\d_{_RIGHT_TO_LEFT}]")
_LEFT_TO_RIGHT_RUN = re.compile(rf"[^\W_{_RIGHT_TO_LEFT}]+(?:[.,:/-][^\W_{_RIGHT_TO_LEFT}]+)*")
_PRESENTATION_FORMS = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
_LEADING_STOPS = re.compile(r"([.,:;!?،؛]+)(.+)", re.S)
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


def in_reading_order(words: list[str], from_right: bool) -> str:
    """The text of words that are listed from one side of the page."""
    if from_right != is_right_to_left("".join(words)):
        words, from_right = words[::-1], not from_right

    def runs_back(word: str) -> bool:
        is_foreign = has_right_to_left(word)
        if from_right:
            return not is_foreign and bool(_LEFT_TO_RIGHT_LETTER.search(word))
        return is_foreign

    ordered: list[str] = []
    for is_reversed, members in groupby(words, key=runs_back):
        run = list(members)[:: -1 if is_reversed else 1]
        # The stop after a number or a foreign name stands to the left of it.
        if from_right and (stop := _LEADING_STOPS.fullmatch(run[0])) and is_reversed:
            run[0] = stop[2]
            run[-1] += stop[1]
        elif from_right:
            run = [m[2] + m[1] if (m := _LEADING_STOPS.fullmatch(w)) else w for w in run]
        ordered += run
    return _BACKWARD_BRACKETS.sub(lambda found: found[0].translate(_MIRRORED), " ".join(ordered))
