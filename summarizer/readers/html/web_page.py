"""Saved web pages."""

import re

from bs4.dammit import EncodingDetector
from lxml.html import HtmlElement

from summarizer.core.errors import SummarizerError
from summarizer.documents.builder import DocumentBuilder
from summarizer.documents.document import Document
from summarizer.readers import paragraphs
from summarizer.readers.content import Content
from summarizer.readers.html import markup
from summarizer.readers.html.elements import text_of
from summarizer.readers.html.furniture import prose_length, remove_furniture
from summarizer.readers.plain import decode_text

_PUBLISHED = re.compile(
    r"article:published_time|datePublished|(?:dc\.|dcterms\.|pub|citation_(?:publication_)?)?date",
    re.I,
)
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_UPDATED = re.compile(r"updat|modif", re.I)
_PLACEHOLDER = re.compile(r"untitled(?: document| page)?|document|title|new page \d*|index", re.I)
_TITLE_BREAK = re.compile(r" (?:[|·•»–—-]|::) ")
_LINK_AWAY = "(.//a | ancestor::a)[@href and not(starts-with(@href, '#'))]"
# Less prose than this may well be all notices.
_FEWEST_MISSED_CHARACTERS = 1000


def read(content: Content) -> list[Document]:
    """The text of a page, without the site around it."""
    declared = EncodingDetector.find_declared_encoding(content.data, is_html=True)
    tree = markup.parse(decode_text(content.data, declared, content.encoding))
    stated_title, date = _stated_title(tree), _date(tree)
    shown = prose_length(markup.prune(tree))
    remove_furniture(tree)
    builder = DocumentBuilder()
    markup.write(tree, builder)
    if not builder:
        raise SummarizerError(
            "the page has no article text. If scripts write it, print the page to PDF instead."
        )
    kept = prose_length(tree)
    if shown - kept > max(4 * kept, _FEWEST_MISSED_CHARACTERS):
        builder.unread(
            f"only {kept / shown:.0%} of the page's prose was read. The rest was taken for "
            "comments, sidebars and footers. If it is wanted, save the page as text."
        )
    return [builder.build(title=_title(stated_title, tree), date=date)]


def _stated_title(tree: HtmlElement) -> str:
    title = paragraphs.one_line(
        tree.xpath("string(//meta[@property='og:title']/@content)")
        or tree.xpath("string(//title[not(ancestor::svg)])")
    )
    return "" if _PLACEHOLDER.fullmatch(title) else title


def _title(stated: str, tree: HtmlElement) -> str:
    """The page's title, without the site's name where a heading shows which part that is."""
    top = markup.top_heading(tree)
    parts = _TITLE_BREAK.split(stated)
    if not stated or top == parts[0]:
        return top
    # A site's banner comes before the page's own heading, and mostly links to the home page.
    named = [
        text
        for h1 in tree.iter("h1")
        if (text := text_of(h1)) in stated
        and (text in parts or 2 * len(text) > len(stated))
        and (stated.startswith(text) or not h1.xpath(_LINK_AWAY))
    ]
    is_sure = len(named) > 1 or any(t == parts[0] or 2 * len(t) > len(stated) for t in named)
    return named[-1] if is_sure else stated


def _date(tree: HtmlElement) -> str | None:
    """The day of publication that the page states. Several days are those of several articles."""
    in_head = [
        meta.get("content", "")
        for meta in tree.iter("meta")
        if any(_PUBLISHED.fullmatch(meta.get(key, "")) for key in ("name", "property", "itemprop"))
    ]
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    marked = tree.xpath("//time[@itemprop='datePublished' or @pubdate]/@datetime")
    in_headers = [
        time.get("datetime", "")
        for time in tree.xpath("//time[ancestor::header/parent::article]")
        if not _UPDATED.search(" ".join([*time.values(), text_of(time.getparent())]))
    ]
    for stated in (in_head, _PUBLISHED_IN_JSON.findall(linked_data), marked, in_headers):
        days = set(map(paragraphs.iso_date, stated)) - {None}
        if len(days) == 1:
            return days.pop()
    return None
