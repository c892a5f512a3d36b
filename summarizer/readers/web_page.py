"""Saved web pages."""

import re
import warnings

from bs4.dammit import EncodingDetector
from lxml.html import HtmlElement

from summarizer.core.errors import SummarizerError
from summarizer.documents.document import Document
from summarizer.readers import markup, paragraphs
from summarizer.readers.content import Content
from summarizer.readers.plain import decode_text

with warnings.catch_warnings():
    # It imports a downloader, never used here, that complains if a proxy library is absent.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Browsers read the first two as windows-1252. A declaration legible as ASCII is not in UTF-16.
_MISDECLARED = re.compile(r"iso-?8859-1$|latin-?1$|(?:us-)?ascii|utf", re.I)
_PUBLISHED = """
    //meta[@property='article:published_time' or @itemprop='datePublished' or @name='date'
           or @name='DC.date' or @name='dc.date' or @name='dcterms.date' or @name='pubdate'
           or @name='citation_publication_date' or @name='citation_date']/@content
    | //time[@itemprop='datePublished' or @pubdate]/@datetime
"""
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_FURNITURE = "//aside | //footer | //body/header | //dialog | //noscript"


def read(content: Content) -> list[Document]:
    """The article on a page, without the site around it."""
    data = content.data
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    if declared and _MISDECLARED.match(declared):
        declared = None
    tree = markup.parse(decode_text(data, declared))
    title, date = _title(tree), _date(tree)
    markup.remove(markup.prune(tree), tree.xpath(_FURNITURE))
    # Unless recall is favoured, lists outside an <article> are lost.
    options = trafilatura.settings.Extractor(comments=False, recall=True)
    # Below this size it gives up on structure, and runs a short page's paragraphs together.
    options.min_extracted_size = min(options.min_extracted_size, len(markup.to_text(tree)) // 4)
    article = trafilatura.bare_extraction(tree, options=options)
    text = (
        markup.to_text(article.body) if isinstance(article, trafilatura.settings.Document) else ""
    )
    if not text:
        raise SummarizerError(
            "the page has no article text. If scripts write it, print the page to PDF instead."
        )
    return [Document(text, title=title, date=date)]


def _title(tree: HtmlElement) -> str:
    """The page's title, without the site's name where a heading shows which part that is."""
    title = paragraphs.one_line(
        tree.xpath("string(//meta[@property='og:title']/@content)") or tree.xpath("string(//title)")
    )
    headings = [paragraphs.one_line(heading.text_content()) for heading in tree.iter("h1")]
    parts = [heading for heading in headings if heading in title and 2 * len(heading) > len(title)]
    return next(iter(parts), title or next(iter(headings), ""))


def _date(tree: HtmlElement) -> str | None:
    """The date that the page states. Trafilatura's may be a guess from any date in the text."""
    linked_data = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    stated = [
        *tree.xpath(_PUBLISHED),
        *_PUBLISHED_IN_JSON.findall(linked_data),
        *tree.xpath("//article/header//time/@datetime"),
    ]
    return next(filter(None, map(paragraphs.iso_date, stated)), None)
