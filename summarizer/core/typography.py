"""How text is set, in any language: sentence ends, list marks, page numbers and figures."""

import re

from summarizer.core.patterns import lazy_pattern

SOFT_HYPHEN = "\xad"
# Control characters that are not white space, soft hyphens, zero-width and direction marks.
INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f"
)
# What follows the escape character in a terminal's codes for colour, erasing and links.
ESCAPE_TAIL = r"(?<=\x1b)(?:\[[\d;:?]{0,40}[A-Za-z]|\(B|\]8;[^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\))"
# A character and the backspace after it, by which a manual page prints the next bold or underlined.
OVERSTRUCK = r"(?:_|(?P<struck>[^\s\x08])(?=\x08(?P=struck)))\x08(?=[^\s\x08])"

# Chinese and Japanese, which put no spaces between words.
HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA, KATAKANA = "\u3041-\u309f", "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
KANA = HIRAGANA + KATAKANA
WIDE_TERMINALS = "。！？"

BULLETS = "•◦▪▫■●○‣⁃·►▶➢✓✔☐\uf0b7\uf0a7"
# A bullet, or the number or letter of an item, with the space after it.
LIST_MARK = lazy_pattern(
    rf"(?:[{BULLETS}]\s*|(?:[-*+–]|\d{{1,3}}(?:\.\d{{1,2}})*[.)]|\(?(?:[a-z]|[ivx]{{1,4}}|\d\d?)\)"
    r"|(?:[a-z]|[ivx]{2,4}|[IVX]{2,4})\.|[A-Z]\)|[A-Z]\.(?= (?:The|An?|It|We|No|All) ))\s+)"
    r"(?=\S)"
)
# Stands between the cells of a table's row.
CELL_BREAK = " | "

TERMINALS = ".!?…。！？؟।۔"
CLOSERS = "\"'”’»«“)]」』）*_ "
# As in "on time.[12]" and "on time.13,14".
CITATION_MARKS = (
    r"(?:\[[^\[\]]{1,20}\])+|(?<=\.)[¹²³⁰-⁹]+"
    r"|(?:(?<=[a-z]{3}\.)|(?<=[%)]\.))[1-9]\d{0,2}(?:[,–-]\d{1,3})*"
)

_FINAL_CITATION = lazy_pattern(f"(?:{CITATION_MARKS})$")
_PAGE_NUMBER = lazy_pattern(
    r"(?:page|seite|página|p\.) ?\d+(?: ?(?:of|von|de|sur|/) ?\d+)?|[-–—\[] ?\d{1,4} ?[-–—\]]", re.I
)
_BARE_PAGE_NUMBER = lazy_pattern(r"\W{0,2}(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W{0,2}", re.I)
_FIGURE = lazy_pattern(r"[-+−(]?[$€£]?\d(?:[\d.,:/]*\d)?[%)x×kKMm]{0,2}|[-–—]")


def ends_sentence(text: str) -> bool:
    """Whether a text ends in a full stop or the like, closing quotes and citation marks aside."""
    if not text or text[-1] in TERMINALS:
        return bool(text)
    ending = text[-60:]
    if ending[-1] == "]" or ending[-1].isdigit():
        ending = _FINAL_CITATION.sub("", ending) or ending
    return ending.rstrip(CLOSERS).endswith(tuple(TERMINALS))


def is_numbered(mark: str) -> bool:
    """Whether a list mark gives its item a place in an order, as a bullet does not."""
    return any(map(str.isalnum, mark))


def is_page_number(line: str, in_margin: bool = False) -> bool:
    """Whether a line is only "Page 2 of 9" or the like. In a margin, a bare number is one too."""
    return len(line) < 24 and bool(
        _PAGE_NUMBER.fullmatch(line) or (in_margin and _BARE_PAGE_NUMBER.fullmatch(line))
    )


def is_figure(word: str) -> bool:
    """Whether a word is what a table of figures holds: a number with its signs, or a dash."""
    return bool(_FIGURE.fullmatch(word))


def is_row_of_figures(line: str) -> bool:
    """Whether a line is mostly figures, or leads up to one with dots as a list of contents does."""
    cells = line.split() if " " in line or "\t" in line else line.split(",")
    if not cells or not (is_figure(cells[-1]) or line[-1].isdigit()):
        return False
    figures = sum(map(is_figure, cells))
    return (figures >= 2 and 2 * figures > len(cells)) or "....." in line or ". . . ." in line


def printable(text: str) -> str:
    """Spell out control characters, which a file's name could otherwise send to a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
