"""Set forms that stand apart from prose: notices, warnings, greetings and lists of references."""

import re

from summarizer.core.patterns import lazy_pattern
from summarizer.core.tokens import tokenize
from summarizer.languages.english.words import FINITE_VERBS, word_set

# A notice speaks for the site or to the editor. A sentence about cookies or copyright does not.
_NOTICE_HINTS = ("ookie", "eserved", "ESERVED", "©", "opyright", "avaScript", "ewsletter", "EDITOR")
_NOTICE = lazy_pattern(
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

POINTER_TO_PAGE = lazy_pattern(
    r"(?:related(?: article| story)?|read (?:more|also|next)|also read|more on this)\W*", re.I
)
READ_ON = lazy_pattern(r"(?:read (?:more|on)|continue reading|full (?:story|article))\W*", re.I)

_MOST_MENTIONS = 12
_CONSENT_WORDS = word_set("accept agree click consent opt preferences privacy settings")
_READER_WORDS = word_set("you your our we us")
_GREETING = lazy_pattern(
    r"(?:Hi|Hello|Dear|Thanks|Cheers|(?:Best |Kind )?[Rr]egards)\b[\w ]{0,20},"
)
_WARNING = lazy_pattern(
    r"\W{0,3}(?:(?:warning|caution|danger|important|attention|note) ?(?:[:!]| [-–—]) ?\S+ \S"
    r"|(?:do not|don['’]t|never|always|beware of|not (?:for|suitable|to be)"
    r"|keep (?:out|away|clear|off))\b \S)",
    re.I,
)

_REFERENCE_HEADING = lazy_pattern(
    r"[\d.\s]*(?:references|bibliography|works cited|literature cited|sources|further reading"
    r"|literatur(?:verzeichnis)?|références|bibliograf[ií]a|referencias):?",
    re.I,
)
_IMPRINT = lazy_pattern(r"^Permission to (?:make|copy)|(?:\bCopyright|©) ?(?:[c©] |\(c\) )?\d{4}")
_CITATION_SIGNS = [
    lazy_pattern(pattern)
    for pattern in (
        r"^(?:\[\w{1,8}\] )?(?:[A-Z][\w'’-]+,? [A-Z]{1,2}[,. ]|[A-Z][\w'’-]+, [A-Z]\w+[,;. ]"
        r"|(?:[A-Z]\. ?)+[A-Z][\w'’-]+[,. ]|[\"“][A-Z])",
        r"^\[\w{1,8}\] ",
        r"\((?:\w+ ){0,2}(?:1[5-9]|20)\d\d[a-z]?\)[.,:]|[.,] (?:1[5-9]|20)\d\d[a-z]?(?:[.;,]|$)",
        r"https?://|\bdoi\b|\barXiv\b|\bISBN\b",
        r"\bpp?\. ?\d|\bpages \d|\b\d+ ?\(\d+\)[:,]|\d:\d+[-–]\d|\bvol\. ?\d",
        r"\bet al\.[ ,]+[A-Z(\d]|\beds?\.|\b(?:Retrieved|Accessed|Archived) ",
        r"\b(?:Press|Journal|Proceedings|Publishing|Publishers|Conference)\b",
    )
]


def may_hold_notices(text: str) -> bool:
    """A quick test of a whole document, which spares most sentences `is_notice`."""
    return any(map(text.__contains__, _NOTICE_HINTS))


def is_about_notices(text: str) -> bool:
    """Whether a document dwells on cookies, as a privacy policy does."""
    return text.count("ookie") > _MOST_MENTIONS


def is_notice(sentence: str) -> bool:
    """Whether a sentence is a consent, copyright or subscription notice, or a note to editors."""
    return may_hold_notices(sentence) and bool(_NOTICE.search(sentence))


def is_patter(sentence: str, after_notice: bool) -> bool:
    """Whether a sentence that stands beside a notice is part of it."""
    patter = _CONSENT_WORDS | _READER_WORDS if after_notice else _CONSENT_WORDS
    return not patter.isdisjoint(tokenize(sentence))


def is_formula(line: str) -> bool:
    """Whether a line is a letter's greeting, or the "Ann wrote:" before a quotation."""
    return line.endswith(" wrote:") or bool(_GREETING.match(line))


def is_warning(line: str) -> bool:
    """Whether a line warns or forbids. It may stand out as a heading does, but it is none."""
    return bool(_WARNING.match(line))


def is_reference_heading(line: str) -> bool:
    """Whether a line could open a list of references."""
    return len(line) < 32 and bool(_REFERENCE_HEADING.fullmatch(line))


def count_citation_signs(text: str) -> int:
    """How many signs of an entry in a list of references a text has. A verb counts against it."""
    signs = sum(bool(sign.search(text)) for sign in _CITATION_SIGNS)
    return signs - (not FINITE_VERBS.isdisjoint(text.split()))


def is_citation_or_imprint(note: str) -> bool:
    """Whether a footnote only names a source, or the publisher's terms."""
    is_citation = count_citation_signs(note) >= 2 and FINITE_VERBS.isdisjoint(note.split())
    return is_citation or bool(_IMPRINT.search(note))
