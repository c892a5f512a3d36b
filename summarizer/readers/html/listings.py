"""Reads <pre>, in which pages set both code and plain text."""

import re
from collections import Counter

import lxml.etree
from lxml.html import HtmlElement

from summarizer.core.typography import ends_sentence
from summarizer.readers.html.elements import classes, name_parts

_CODE_NAMES = frozenset(
    ["brush", "code", "highlight", "lang", "language", "programlisting", "screen", "synopsis"]
)
_PLAIN_WORD = re.compile(r"[(\"“']?[^\W\d_]+(?:['’-][^\W\d_]+)*[)\"”']?[.,;:!?。]?")
_DIGITS = re.compile(r"\d+")
_WORD_LIKE = re.compile(r"[^\W\d_]")
_COMMENT_OR_PROMPT = re.compile(r"\s*(?:#|//|/?\*|--|[$%] |>>>)")
_FEWEST_PROSE_WORDS = 5
_LONG_TEXT_WORDS = 200
_FEWEST_PAGE_LINES = 30


def preformatted_text(pre: HtmlElement) -> str:
    """The text with its lines, however those are marked."""
    pieces = ["\n"]
    for event, element in lxml.etree.iterwalk(pre, events=("start", "end")):
        if event == "start":
            piece = "\n" if element.tag == "br" else element.text
        else:
            piece = "" if element is pre else element.tail or ""
            if _ends_line(element) and "\n" not in (pieces[-1][-1], piece[:1]):
                piece = f"\n{piece}"
        if piece:
            pieces.append(piece)
    return "".join(pieces[1:])


def is_marked_as_code(pre: HtmlElement) -> bool:
    """Whether the page says that this is code."""
    names = classes(pre) + classes(pre.getparent())
    return pre.find("code") is not None or not _CODE_NAMES.isdisjoint(name_parts(names))


def is_page(text: str) -> bool:
    """Whether a text is long enough to be one page of several."""
    return text.count("\n") >= _FEWEST_PAGE_LINES


def joined(pages: list[str]) -> str:
    """Pages as one text, without the running heads that would cut its sentences in two."""
    lines = [page.splitlines() for page in pages]
    for edge in (0, -1):
        for page in lines:
            _drop_blank(page, edge)
        shapes = [" ".join(_DIGITS.sub("", page[edge]).split()) if page else "" for page in lines]
        counts = Counter(shapes)
        for page, shape in zip(lines, shapes, strict=True):
            if page and counts[shape] > max(1, len(pages) / 2):
                del page[edge]
                _drop_blank(page, edge)
    texts = ["\n".join(page) for page in lines if page]
    return "".join(text + "\n" * (1 + ends_sentence(text)) for text in texts).rstrip()


def _ends_line(element: HtmlElement) -> bool:
    """One <code> directly after another is the same example in another language."""
    following = None if element.tail else element.getnext()
    is_variant = following is not None and element.tag == following.tag == "code"
    return element.tag in ("div", "p") or (is_variant and element.getparent().tag == "pre")


def _drop_blank(lines: list[str], edge: int) -> None:
    while lines and not lines[edge].strip():
        del lines[edge]


def reads_as_prose(text: str) -> bool:
    """Whether a text is mostly plain words, in sentences."""
    lines = [line for line in text.splitlines() if not _COMMENT_OR_PROMPT.match(line)]
    words = [word for word in " ".join(lines).split() if _WORD_LIKE.search(word)]
    plain = sum(bool(_PLAIN_WORD.fullmatch(word)) for word in words)
    sentences = sum(map(ends_sentence, words))
    if len(words) >= _LONG_TEXT_WORDS:
        # A long text may well have examples and addresses among its sentences.
        return plain > 0.6 * len(words) and 80 * sentences > len(words)
    if not sentences:
        return False
    is_unspaced = "。" in text
    return is_unspaced or (plain >= _FEWEST_PROSE_WORDS and plain > 0.8 * len(words))
