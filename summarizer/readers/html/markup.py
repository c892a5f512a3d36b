"""HTML to blocks. Web pages, Markdown and HTML mail all pass through here."""

import re
from collections import Counter

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from summarizer.core.errors import SummarizerError
from summarizer.documents.builder import DocumentBuilder
from summarizer.readers.html import elements as html_elements
from summarizer.readers.html import idioms, styles
from summarizer.readers.html.blocks import BlockWriter
from summarizer.readers.html.elements import HEADINGS
from summarizer.readers.html.lines import flattened

# Browsers read on past these end tags, and the parser does not.
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.I)
# The parser lets these into a tree, but they cannot be written back to one.
_NOT_IN_XML = re.compile(
    r"[\x00-\x08\x0b\x0e-\x1f\ufffe\uffff]"
    r"|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?",
    re.I,
)
_TAG = re.compile(r"<(/?)([a-z][\w:-]*)", re.I)
_MOST_UNCLOSED = 100
_NEED_NO_END = ("br", "hr", "img", "li", "option", "p", "td", "th", "tr")


def parse(html: str) -> HtmlElement:
    """The tree of a page, or of a part of one."""
    html = _NOT_IN_XML.sub("", _END_OF_PAGE.sub("", html)).replace("\f", "\n")
    tree = _parse_whole(html)
    if tree is None:
        tree = _parse_whole(_without_unclosed(html))
    if tree is None:
        raise SummarizerError("the HTML is damaged or nested too deeply.")
    return tree


def prune(tree: HtmlElement) -> HtmlElement:
    """Take scripts, menus, footnote marks, and hidden and struck-out text out of a tree."""
    idioms.normalise(tree)
    styles.remove_hidden(tree)
    idioms.remove_non_text(tree)
    return tree


def write(tree: HtmlElement, builder: DocumentBuilder) -> None:
    """Write the headings, paragraphs, lists, tables and listings of a pruned tree."""
    BlockWriter(builder).write(tree)


def top_heading(tree: HtmlElement) -> str:
    """The <h1> that all else stands under, if there is one. One of several names a section."""
    headings = [heading for heading in tree.iter(*HEADINGS) if html_elements.text_of(heading)]
    ranks = [heading.tag for heading in headings]
    return flattened(headings[0]) if ranks[:1] == ["h1"] and ranks.count("h1") == 1 else ""


def _parse_whole(html: str) -> HtmlElement | None:
    # As bytes of a stated encoding, so that the page's own declaration is not applied again.
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    tree = lxml.etree.fromstring(html.encode(errors="replace") or b" ", parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        return None
    return lxml.html.Element("html") if tree is None else tree


def _without_unclosed(html: str) -> str:
    """Turn the tags that pile up unclosed into ones that hold nothing, to make the tree shallow."""
    unclosed: Counter[str] = Counter()
    for slash, name in _TAG.findall(html):
        unclosed[name.lower()] += -1 if slash else 1

    def renamed(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if unclosed[name] <= _MOST_UNCLOSED or name in _NEED_NO_END:
            return tag[0]
        return "<hr" if name in html_elements.BLOCKS else "<img"

    return _TAG.sub(renamed, html)
