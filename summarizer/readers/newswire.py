"""News stories in the SGML of DUC and TREC: AQUAINT, Los Angeles Times and Financial Times."""

import datetime
import html
import re

from summarizer.core.errors import SummarizerError
from summarizer.core.patterns import lazy_pattern
from summarizer.documents.document import Document
from summarizer.readers.content import Content
from summarizer.readers.decoding import WESTERN, decode, markup_start

_TAG = lazy_pattern(r"</?[A-Za-z][^<>]*>")
# Stories without <P> indent each paragraph. &QL; and its kin end a line for the typesetter.
_PARAGRAPH_TAG = lazy_pattern(r"</?P>|&Q[LCR];")
_INDENT = lazy_pattern(r"\n(?=[ \t\r\n])|&Q[LCR];")
_ENTITY = lazy_pattern(r"&#?\w{1,10};")
_SPACE_BEFORE_MARK = lazy_pattern(r" (?=[,.;:](?: |$))")
_DASH = lazy_pattern(r"(?<!\S)_(?!\S)")
_BULLET = lazy_pattern(r"(?:_|--)(?![_-]) ?")
_NOTE = lazy_pattern(
    r"\W{0,4}(?:story can end here|(?:begin |end |first |second |third )?"
    r"optional (?:trim|add|material)"
    r"|for use by (?:clients|new york times|nyt)|distributed by (?:the )?new york times"
    r"|(?:x+ )?end of story|nonsubscribers:|to (?:publish|purchase) this (?:article|material)"
    r"|visit the .{0,40} online services|attention editors|(?:eds?|editors?):"
    r"|NYT-\d\d-\d\d-\d\d|(?:nn|more|endit|-0-|-30-|x x x|\W*)$)",
    re.I,
)
_INLINE_NOTE = lazy_pattern(r"\((?:(?:begin|end) ?(?:optional trim|ital(?:ics?)?|bold))\)", re.I)
_FINANCIAL_TIMES_PREFIX = lazy_pattern(r"^FT \d\d [A-Z]{3} \d\d / ")
_LONGEST_BYLINE = 2000
_DATES = (
    lazy_pattern(r"(?P<y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)"),
    lazy_pattern(r"(?P<y>\d\d)(?P<m>\d\d)(?P<d>\d\d)$"),
    lazy_pattern(r"LA(?P<m>\d\d)(?P<d>\d\d)(?P<y>\d\d)-"),
    lazy_pattern(r"[A-Z]{3}(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)\."),
)


def is_newswire(head: bytes) -> bool:
    """Whether a file's first bytes open a story."""
    start = markup_start(head)
    return start.startswith(b"<DOC>") and b"<DOCNO>" in start


def read(content: Content) -> list[Document]:
    """The stories in one file: one in DUC, hundreds in TREC."""
    sgml = decode(content.data, WESTERN, content.encoding)
    return [_story(story) for story in sgml.split("<DOC>")[1:]]


def _story(sgml: str) -> Document:
    if "</DOC>" not in sgml:
        raise SummarizerError("the story is cut short: it has no </DOC>.")
    number = _line(_content(sgml, "DOCNO"))
    body = _without(_without(_content(sgml, "TEXT"), "ANNOTATION"), "TABLE")
    breaks = _PARAGRAPH_TAG if "<P>" in body else _INDENT
    pieces = breaks.split(body)
    # In a few syndicated stories <TEXT> opens late, and the story stands where the byline should.
    preamble = sgml.partition("<TEXT>")[0].rpartition(">")[2]
    if len(preamble) > _LONGEST_BYLINE:
        pieces = _INDENT.split(preamble) + pieces
    paragraphs = filter(None, map(_paragraph, pieces))
    title = _FINANCIAL_TIMES_PREFIX.sub("", _line(_content(sgml, "HEADLINE")))
    # AP's own field sometimes has the day and the month swapped.
    stated = (
        "" if number.startswith("APW") else _content(sgml, "DATE_TIME") or _content(sgml, "DATE")
    )
    date = _date(stated) or _date(number)
    return Document("\n\n".join(paragraphs), id=number or None, title=title or None, date=date)


def _content(sgml: str, name: str) -> str:
    elements = sgml.split(f"<{name}>")[1:]
    return "\n\n".join(element.partition(f"</{name}>")[0] for element in elements)


def _without(sgml: str, name: str) -> str:
    before, *elements = sgml.split(f"<{name}>")
    return before + "".join(element.partition(f"</{name}>")[2] for element in elements)


def _paragraph(sgml: str) -> str:
    text = _line(_INLINE_NOTE.sub("", sgml)).removesuffix(" nn")
    if _NOTE.match(text):
        return ""
    bullet = _BULLET.match(text)
    return f"- {text[bullet.end() :]}" if bullet else text


def _line(sgml: str) -> str:
    text = _TAG.sub(" ", sgml)
    if "&" in text:
        # Codes for a change of type stand between spaces, even before a comma.
        text = _SPACE_BEFORE_MARK.sub("", " ".join(_ENTITY.sub(_character, text).split()))
    text = " ".join(text.split())
    text = text.replace("'''", "'\"").replace("''", '"').replace("``", '"').replace("`", "'")
    return _DASH.sub("--", text) if "_" in text else text


def _character(entity: re.Match[str]) -> str:
    """What a standard entity stands for. The wire's own are typesetting codes, with no text."""
    character = html.unescape(entity[0])
    return " " if len(character) > 2 else character


def _date(text: str) -> str | None:
    for pattern in _DATES:
        if match := pattern.match(text.strip()):
            # The collections that write two digits are all from the 1980s and 1990s.
            year = int(match["y"]) + (1900 if len(match["y"]) == 2 else 0)
            try:
                return datetime.date(year, int(match["m"]), int(match["d"])).isoformat()
            except ValueError:
                return None
    return None
