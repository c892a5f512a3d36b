"""OpenDocument's texts and presentations. What is hidden is taken out before anydoc reads them."""

from collections.abc import Iterator

import anydoc
import lxml.etree

from summarizer.core.errors import SummarizerError
from summarizer.documents.document import Document
from summarizer.readers.office.anydoc_markup import as_note, blocks_html, document_html
from summarizer.readers.office.writing import Slide, slides_document, text_document
from summarizer.readers.package import Element, Package

OFFICE, TEXT, TABLE, _STYLE, DRAW, _PRESENTATION = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "table", "style", "drawing", "presentation")
)
_HIDING = {
    TEXT + "display": "none",
    TABLE + "display": "false",
    DRAW + "display": "none",
    _PRESENTATION + "visibility": "hidden",
}
_STYLE_NAMES = [space + "style-name" for space in (TEXT, TABLE, DRAW)]
_NEVER_SHOWN = ("{*}annotation", TEXT + "tracked-changes", TEXT + "table-of-content")
_GONE = "gone"
# A private character, which starts each slide: anydoc runs them together.
_SLIDE_MARK = "\U0010fffd"


def visible_content(package: Package) -> Element:
    """The XML of a document's body, without what does not show. A hidden slide is left blank."""
    tree = package.tree("content.xml")
    if tree is None:
        raise SummarizerError("it is damaged: it has no content.")
    hidden: set[str] = set()
    for part in (package.tree("styles.xml"), tree):
        for style in () if part is None else part.iter(_STYLE + "style"):
            if any(map(_hides, style)) or style.get(_STYLE + "parent-style-name") in hidden:
                hidden.add(style.get(_STYLE + "name"))
    is_workbook = tree.find(f"*/{OFFICE}spreadsheet") is not None
    tags = (
        (TABLE + "table", TEXT + "span") if is_workbook else (TEXT + "*", TABLE + "*", DRAW + "*")
    )
    for element in list(tree.iter(*tags)):
        if _hides(element) or not hidden.isdisjoint(map(element.get, _STYLE_NAMES)):
            element.clear(keep_tail=True)
            element.tag = element.tag if element.tag == DRAW + "page" else _GONE
    lxml.etree.strip_elements(tree, _GONE, *_NEVER_SHOWN, with_tail=False)
    return tree


def read_text(package: Package) -> Document:
    """The body of a document and then its notes."""
    tree = visible_content(package)
    document = anydoc.to_document(package.rewritten({"content.xml": tree}), "odt")
    return text_document(document_html(document), _has_pictures(tree), _unread(tree))


def read_slides(package: Package) -> Document:
    """Each slide, and then its notes."""
    tree = visible_content(package)
    pages = list(tree.iter(DRAW + "page"))
    for page in pages:
        # On a slide of its own, since a slide's title is read before all else on it.
        page.addprevious(parent := lxml.etree.Element(page.tag))
        for tag in (DRAW + "frame", DRAW + "text-box", TEXT + "p"):
            parent = lxml.etree.SubElement(parent, tag)
        parent.text = _SLIDE_MARK
    blocks = anydoc.to_document(package.rewritten({"content.xml": tree}), "odp").blocks
    html = "".join(
        as_note(blocks_html([b])) if b.kind == "block_quote" else blocks_html([b]) for b in blocks
    )
    slides = enumerate(zip(html.split(f"<p>{_SLIDE_MARK}</p>")[1:], pages, strict=True), 1)
    return slides_document(
        (Slide(number, text, _has_pictures(page)) for number, (text, page) in slides), _unread(tree)
    )


def _hides(element: Element) -> bool:
    return any(element.get(name) == value for name, value in _HIDING.items())


def _has_pictures(element: Element) -> bool:
    return element.find(f".//{DRAW}image") is not None


def _unread(tree: Element) -> Iterator[str]:
    if next(tree.iter(DRAW + "object", DRAW + "object-ole"), None) is not None:
        yield "a chart or other embedded object"
