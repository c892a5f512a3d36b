"""Gathers the text between two blocks, and tells which of its line breaks are only wraps."""

import re
from dataclasses import dataclass, field

import lxml.etree
from lxml.html import HtmlElement

from summarizer.core.typography import LIST_MARK, ends_sentence
from summarizer.languages.english.words import FINITE_VERBS, STOP_WORDS
from summarizer.readers.html import formulas
from summarizer.readers.html.elements import BLOCKS, CODE, text_of
from summarizer.readers.paragraphs import one_line

# Marks a <br> that is only the end of a line in the source.
SOFT_BREAK = "data-soft-break"

_ALPHANUMERIC = re.compile(r"[^\W_]")
_LABELLED = re.compile(r"[^\W\d_a-z][^:.\n]{0,30}: +\S")
_FULL_LINE_CHARACTERS = 50


@dataclass
class Line:
    """Text up to a line break.

    Attributes:
        number: How many breaks come before it.
        links: Where its links lead. A button leads to "#".
        has_own_words: Whether any word is outside the links.
        has_light_words: Whether any word is not bold.
    """

    number: int = 0
    follows_soft_break: bool = False
    pieces: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    has_own_words: bool = False
    has_light_words: bool = False
    text: str = ""


class LineGatherer:
    """Is told of each inline element as it opens and closes."""

    def __init__(self) -> None:
        self._lines = [Line()]
        self._open_links = self._open_bold = self._open_code = 0

    def enter(self, element: HtmlElement) -> bool:
        """Take the start of an element. Return whether what is inside it is still to be read."""
        tag, line = element.tag, self._lines[-1]
        self._count(element, 1)
        if tag in ("sup", "sub") or tag.endswith("math"):
            self.add(self._off_the_line(element))
            return False
        if tag == "br":
            self._lines.append(Line(line.number + 1, SOFT_BREAK in element.attrib))
        elif tag in CODE and self._open_code == 1:
            line.code.append(text_of(element))
        elif _is_link(element):
            line.links.append(element.get("href", "#"))
        elif tag == "q":
            self.add("“")
        self.add(element.text)
        return True

    def leave(self, element: HtmlElement) -> None:
        """Take the end of an element."""
        self._count(element, -1)
        if element.tag == "q":
            self.add("”")

    def add(self, text: str | None) -> None:
        """Take text."""
        if text:
            line = self._lines[-1]
            line.pieces.append(text)
            if _ALPHANUMERIC.search(text):
                line.has_own_words |= not self._open_links
                line.has_light_words |= not self._open_bold

    def take(self) -> list[list[Line]]:
        """The lines so far, grouped into those that run on from one to the next."""
        groups: list[list[Line]] = []
        for line in self._lines:
            line.text = one_line("".join(line.pieces))
            if line.text and groups and _runs_on(groups[-1][-1], line):
                groups[-1].append(line)
            elif line.text:
                groups.append([line])
        self._lines = [Line()]
        return groups

    def _count(self, element: HtmlElement, step: int) -> None:
        self._open_links += step * _is_link(element)
        self._open_bold += step * (element.tag in ("b", "strong"))
        self._open_code += step * (element.tag in CODE)

    def _off_the_line(self, element: HtmlElement) -> str:
        if element.tag not in ("sub", "sup"):
            return formulas.formula(element)
        text, before = text_of(element), "".join(self._lines[-1].pieces[-4:])
        if element.tag == "sub":
            # With nothing to hang from, it is only small print.
            return formulas.subscript(text) if before[-1:].strip() else text
        # A power is never a link, so a linked number is read as if it followed a full stop.
        if element.find(".//a[@href]") is not None or element.getparent().tag == "a":
            return "" if len(text) < 3 else formulas.superscript(text, ".")
        return formulas.superscript(text, before)


def flattened(root: HtmlElement) -> str:
    """What an element shows, on one line, as a heading or a table's cell must be."""
    gatherer, after_item = LineGatherer(), False
    walk = lxml.etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag == "dt" and event == "start" and element.getparent().tag == "dt":
            # The parser nests the terms of a definition if their end tags are left off.
            gatherer.add(",")
        if element.tag in BLOCKS:
            gatherer.add("; " if after_item and element.tag == "li" and event == "start" else " ")
            after_item = element.tag == "li" and event == "end" and _lacks_stop(element)
        if event == "end":
            gatherer.leave(element)
            gatherer.add(None if element is root else element.tail)
        elif not gatherer.enter(element):
            walk.skip_subtree()
    return " ".join(line.text for group in gatherer.take() for line in group).replace(" ; ", "; ")


def is_labelled(text: str) -> bool:
    """Whether a line opens with a label and a colon."""
    label = _LABELLED.match(text)
    return bool(label and FINITE_VERBS.isdisjoint(label[0].replace(":", " ").split()))


def _lacks_stop(item: HtmlElement) -> bool:
    return text_of(item)[-1:].isalnum()


def _is_link(element: HtmlElement) -> bool:
    return bool(element.tag == "button" or (element.tag == "a" and "href" in element.attrib))


def _runs_on(previous: Line, line: Line) -> bool:
    before, text = previous.text, line.text
    if line.number > previous.number + 1 or (is_labelled(before) and is_labelled(text)):
        return False
    is_bold_line = not previous.has_light_words and line.has_light_words and text[0].isupper()
    if is_bold_line and not before.endswith(":"):
        return False
    if line.follows_soft_break:
        return True
    if ends_sentence(before) or LIST_MARK.match(text) or is_labelled(text):
        return False
    return (
        text[0].islower()
        or before.endswith((",", ":"))
        or before.rpartition(" ")[2] in STOP_WORDS
        or (len(before) > _FULL_LINE_CHARACTERS and not LIST_MARK.match(before))
    )
