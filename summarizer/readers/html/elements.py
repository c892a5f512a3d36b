"""What HTML's elements are, and how to go through a tree of any depth."""

import re
from collections.abc import Callable, Iterable, Iterator

import lxml.etree
from lxml.html import HtmlElement

from summarizer.languages.english.words import word_set

HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
LISTS = word_set("ul ol menu dir")
CELLS = word_set("td th")
CODE = word_set("code kbd samp tt")
BLOCKS = word_set("""
    address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hgroup hr html legend li main nav p pre section summary
    table tbody tfoot thead tr
""").union(HEADINGS, LISTS, CELLS)

_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Such a class says what an element has or is about, and not what it is.
_DESCRIBING = re.compile(r"(?:has|with|without|no|not|is|tag|category|topic)[-_]")


def classes(element: HtmlElement) -> list[str]:
    """The names in an element's `class`."""
    names: list[str] = element.get("class", "").split()
    return names


def name_parts(names: Iterable[str]) -> set[str]:
    """The words of classes and ids: "site" and "footer" for `siteFooter`."""
    telling = " ".join(name for name in names if not _DESCRIBING.match(name))
    return set(map(str.lower, _NAME_PART.findall(telling)))


def text_of(element: HtmlElement) -> str:
    """All the text inside an element, on one line."""
    return " ".join("".join(element.itertext()).split())


def outermost(tree: HtmlElement, wanted: Callable[[HtmlElement], bool]) -> Iterator[HtmlElement]:
    """The wanted elements that are inside no other."""
    walk = lxml.etree.iterwalk(tree, events=("start",))
    for _, element in walk:
        if wanted(element):
            walk.skip_subtree()
            yield element


def remove(elements: Iterable[HtmlElement]) -> None:
    """Remove elements, but not the text after them."""
    for element in list(elements):
        # An empty paragraph keeps the text before a block apart from the text after it.
        stand_in = "p" if element.tag in BLOCKS else "span"
        element.clear(keep_tail=True)
        element.tag = stand_in


def number_in(element: HtmlElement, attribute: str, default: int) -> int:
    """The whole number that an attribute holds."""
    match = re.match(r"\s*(-?[0-9]{1,9})", element.get(attribute, ""))
    return int(match[1]) if match else default
