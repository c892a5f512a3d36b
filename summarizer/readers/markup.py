"""HTML to paragraphs. Web pages, Markdown and HTML mail all pass through here."""

import re
from dataclasses import dataclass, field

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from summarizer.core.errors import SummarizerError
from summarizer.readers import paragraphs

_NOT_TEXT = """
    //script | //style | //template | //svg | //nav | //pre | //button | //select | //textarea
    | //iframe | //figcaption | //caption | //del | //s | //rt | //annotation | //title
    | //*[@role='navigation' or @role='doc-noteref' or @role='doc-endnotes' or @role='doc-footnote'
          or @role='doc-bibliography' or @role='doc-backlink']
    | //body//*[@class='footnotes' or @class='references' or @class='mw-editsection'
                or @class='headerlink' or @class='footnote-reference']
    | //span[contains(@class, 'sr-only') or contains(@class, 'off-screen')
             or contains(@class, 'visually-hidden') or contains(@class, 'screen-reader')]
"""
_LINKED_MARK = re.compile(r"\[[\w ,–-]{1,20}\]|[*†‡#¶§↩]+")

# Each set ends with the names that trafilatura gives to the same things.
_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "summary", "head"])
_ITEMS = frozenset(["li", "item"])
_CELLS = frozenset(["td", "th", "cell"])
_BREAKS = frozenset(["br", "lb"])
_BLOCKS = frozenset(
    """address article aside blockquote body center dd details div dl dt figure footer form header
    hr main ol p section table tr ul list quote row""".split()  # noqa: SIM905
).union(_HEADINGS, _ITEMS, _CELLS)


def parse(html: str) -> HtmlElement:
    """The tree of a page, or of a part of one."""
    # As bytes of a stated encoding, so that the page's own declaration is not applied again.
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    tree = lxml.etree.fromstring(html.encode(errors="replace") or b" ", parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise SummarizerError("the HTML is damaged or nested too deeply.")
    return lxml.html.Element("html") if tree is None else tree


def prune(tree: HtmlElement) -> HtmlElement:
    """Take the code, menus, captions and footnote marks out of a tree."""
    remove(tree, tree.xpath(_NOT_TEXT))
    remove(tree, [link for link in tree.xpath("//a[starts-with(@href, '#')]") if _is_mark(link)])
    for superscript in list(tree.iter("sup")):
        _settle(superscript)
    return tree


def remove(tree: HtmlElement, elements: list[HtmlElement]) -> None:
    """Remove elements but not the text after them, all in one pass."""
    for element in elements:
        is_block = element.tag == "pre" or element.tag in _BLOCKS
        element.clear(keep_tail=True)
        # An empty paragraph keeps the text before a block apart from the text after it.
        element.tag = "p" if is_block else "removed"
    lxml.etree.strip_tags(tree, "removed")


def to_text(tree: HtmlElement) -> str:
    """The headings, paragraphs and list items of a tree."""
    writer = _Writer()
    for event, element in lxml.etree.iterwalk(tree, events=("start", "end")):
        if event == "start":
            writer.enter(element)
        else:
            writer.leave(element)
    writer.end_paragraph()
    return paragraphs.join(writer.written)


def _is_mark(link: HtmlElement) -> bool:
    return bool(_LINKED_MARK.fullmatch(link.text_content().strip()))


def _settle(superscript: HtmlElement) -> None:
    previous, parent = superscript.getprevious(), superscript.getparent()
    if parent is None:
        return
    before = (parent.text if previous is None else previous.tail) or ""
    # A power is never a link, so a linked number is read as if it followed a full stop.
    is_link = parent.tag == "a" or superscript.find(".//a") is not None
    text = superscript.text_content()
    if (left := paragraphs.raised(text, "." if is_link else before)) != text:
        superscript.clear(keep_tail=True)
        superscript.text = left


@dataclass
class _Writer:
    """Gathers text until a block begins or ends, and writes it as the block it stands in."""

    written: list[str] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)
    _roles: list[str] = field(default_factory=lambda: ["p"])
    _open_links: int = 0
    _has_own_words: bool = False

    def enter(self, element: HtmlElement) -> None:
        if element.tag in _BLOCKS:
            self.end_paragraph()
            has_role = element.tag in _HEADINGS or element.tag in _ITEMS or element.tag in _CELLS
            self._roles.append(element.tag if has_role else self._roles[-1])
        elif element.tag in _BREAKS:
            self._pieces.append("\n")
        self._open_links += element.tag == "a" and "href" in element.attrib
        self._add(element.text)

    def leave(self, element: HtmlElement) -> None:
        if element.tag in _BLOCKS:
            self.end_paragraph()
            self._roles.pop()
        self._open_links -= element.tag == "a" and "href" in element.attrib
        self._add(element.tail)

    def end_paragraph(self) -> None:
        text = "\n".join(map(paragraphs.one_line, "".join(self._pieces).split("\n"))).strip()
        role = self._roles[-1]
        is_menu = not self._has_own_words and not paragraphs.has_full_stop(text)
        # News sites mark a story's opening sentence as a heading.
        if role in _HEADINGS and not (text.endswith(".") and len(text.split()) > 8):
            self.written.append(paragraphs.heading(text))
        elif not (is_menu or (role in _CELLS and not paragraphs.is_prose(text))):
            self.written.append(paragraphs.item(text) if role in _ITEMS else text)
        self._pieces, self._has_own_words = [], False

    def _add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text.replace("\n", " "))
            self._has_own_words |= not self._open_links and any(map(str.isalnum, text))
