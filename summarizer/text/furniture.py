"""Recognises what stands on a page but is not its prose: menus, tables, heads and notices."""

import re
from collections import Counter

from summarizer.languages.english.words import STOP_WORDS

_TERMINALS = frozenset(".!?…。！？؟।۔")
CLOSERS = "\"'”’»«“)]」』*_ "

_FOOTNOTE_MARKS = re.compile(r"(?:\[[^\[\]]{1,20}\])+$")
_PAGE_NUMBER = re.compile(
    r"(?:page|seite|página|p\.) ?\d+(?: ?(?:of|von|de|sur|/) ?\d+)?|[-–—\[] ?\d{1,4} ?[-–—\]]", re.I
)
_COLUMN_GAP = re.compile(r"\S(?:\t| {3}| ?\| ?| [·»›] | > )")
_FIGURE = re.compile(r"[-+−(]?[$€£]?\d(?:[\d.,:/]*\d)?[%)kKMm]{0,2}")
_DIGITS = re.compile(r"\d+")
_CODE_ENDS = ("{", "}", "};", "();", "):")

_REFERENCE_HEADING = re.compile(
    r"[#\d.\s]*(?:references|bibliography|works cited|literature cited|sources|further reading"
    r"|literatur(?:verzeichnis)?|références|bibliograf[ií]a|referencias):?",
    re.I,
)
_CITATION = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b|\bpp?\. ?\d")
_AUTHOR = re.compile(r"\b[A-Z]\.|\bet al\b|^[A-Z][\w-]+,? [A-Z]{1,2}[,. ]|\(\d{4}\)|\d{4}[.;]")
_NUMBERED_CITATION = re.compile(r"\[\d{1,3}\] (?:[A-Z]\. ?)*[A-Z][\w-]+[,.]")

# A notice speaks for the site or to the editor. A sentence about cookies or copyright does not.
_NOTICE_HINTS = ("ookie", "eserved", "ESERVED", "©", "opyright", "avaScript", "ewsletter", "EDITOR")
_NOTICE = re.compile(
    r"^(?:this|our) (?:web ?)?(?:site|page)\b.{0,40}\bcookies\b"
    r"|^we(?: and our [\w ]{1,20})? (?:also )?(?:use|store|set|place)\b.{0,30}\bcookies\b"
    r"(?! (?:in|from) the)"
    r"|^(?:by (?:continuing|using|clicking|browsing)|if you continue)\b.{0,120}\bcookie"
    r"|\bour (?:use of cookies|cookies? (?:policy|notice))\b"
    r"|^(?:accept|reject|manage|allow) (?:all )?cookie|\byour cookie (?:settings|preferences)\b"
    r"|^cookies help us\b|\ball rights reserved\W*$|^(?:copyright\s*)?©|^copyright (?:\(c\)|\d{4})"
    r"|^(?:please )?enable javascript\b|^(?:sign up|subscribe) (?:for|to) our\b.{0,30}newsletter"
    r"|^\W?(?-i:EDITOR'?S?'?(?: NOTE)?|NOTE TO EDITORS) ?[:_—-]",
    re.I,
)

_PLACE = r"[A-Z][A-Z.'’-]+(?: [A-Z][A-Z.'’-]*){0,3}(?:, ?[A-Z][\w.]*(?: [\w.]+){0,2}){0,2}"
_AGENCY = "(?:AP|AFP|UPI|Reuters|Xinhua|CNN|Bloomberg|dpa)"
_DASH = r"\s*(?:--+|[—–_]|-(?=\s))\s*"
_DATELINE = re.compile(
    rf"(?:[A-Z][\w.,'’ /-]{{1,60}})?\({_AGENCY}\){_DASH}|(?:{_PLACE} )?\({_AGENCY}\) (?=[A-Z])"
    rf"|{_PLACE}(?: \([\w ]{{2,20}}\))?{_DASH}(?=[A-Z\d\"“`'])(?![^.]{{0,60}}(?:--|[—–]) ?[a-z])"
)


def ends_sentence(text: str) -> bool:
    """Whether a text ends in a full stop or the like, closing quotes and footnote marks aside."""
    if text[-1:] in _TERMINALS:
        return True
    ending = text[-60:]
    if ending.endswith("]"):
        ending = _FOOTNOTE_MARKS.sub("", ending) or ending
    return ending.rstrip(CLOSERS)[-1:] in _TERMINALS


def looks_like_title(text: str) -> bool:
    """Whether every word that a title would capitalise has its capital."""
    words = text.split(maxsplit=20)
    return not text[:1].islower() and not any(
        word[0].islower() and word not in STOP_WORDS for word in words
    )


def is_layout(line: str) -> bool:
    """Whether a line with no full stop is a row of a table, a menu, a rule or a line of code."""
    if line.endswith(_CODE_ENDS) and (line[-1] != ":" or line.startswith(("def ", "class "))):
        return True
    if line[-1].isdigit() or line[-1] in "%)":
        cells = line.split() if " " in line else line.split(",")
        figures = sum(1 for cell in cells if _FIGURE.fullmatch(cell))
        if (figures >= 2 and 2 * figures > len(cells)) or "....." in line:
            return True
    elif not line[-1].isalnum() and not any(map(str.isalnum, line)):
        return True
    gaps = len(_COLUMN_GAP.findall(line))
    return gaps >= 2 and 5 * (gaps + 1) > len(line.split())


def is_page_number(line: str) -> bool:
    """Whether a line is nothing but "Page 2 of 9" or the like."""
    return len(line) < 24 and bool(_PAGE_NUMBER.fullmatch(line))


def running_heads(text: str) -> frozenset[str]:
    """The lines that recur at the top or foot of pages, but for their numbers."""
    pages = [page for page in text.split("\f") if page.strip()] if "\f" in text else []
    edges = []
    for page in pages:
        lines = [line for line in map(str.strip, page.splitlines()) if line]
        edges.append({line for line in lines[:2] + lines[-2:] if not ends_sentence(line)})
    counts = Counter(shape for edge in edges for shape in {_DIGITS.sub("0", line) for line in edge})
    # A third, since books alternate two heads.
    needed = max(2, len(pages) / 3)
    return frozenset(
        line for edge in edges for line in edge if counts[_DIGITS.sub("0", line)] >= needed
    )


def is_reference_heading(line: str) -> bool:
    """Whether a line opens a list of references."""
    return len(line) < 32 and bool(_REFERENCE_HEADING.fullmatch(line))


def is_citation(paragraph: str, under_heading: bool) -> bool:
    """Whether a paragraph is an entry in a list of references."""
    if not under_heading:
        return bool(_NUMBERED_CITATION.match(paragraph) and _CITATION.search(paragraph))
    return bool(_CITATION.search(paragraph) or _AUTHOR.search(paragraph))


def may_hold_notices(text: str) -> bool:
    """A quick test of a whole document, which spares most sentences `is_notice`."""
    return any(map(text.__contains__, _NOTICE_HINTS))


def is_notice(sentence: str) -> bool:
    """Whether a sentence is a consent, copyright or subscription notice, or a note to editors."""
    return may_hold_notices(sentence) and bool(_NOTICE.search(sentence))


def dateline_length(paragraph: str) -> int:
    """The length of the "PARIS (AP) -- " that opens a news story, or 0."""
    match = _DATELINE.match(paragraph)
    return match.end() if match else 0
