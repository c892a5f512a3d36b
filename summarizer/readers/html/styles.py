"""Takes out the text that a page's styles hide or strike out.

Only what is sure counts. Where rules disagree, or depend on the screen or on what surrounds an
element, its text is taken to be shown. So are the panes that a script shows one at a time.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import lxml.etree
from lxml.html import HtmlElement

from summarizer.readers.html.elements import classes, remove

Style = dict[str, str]

_UNSURE = "unsure"
_WHITE = "#ffffff"
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_UP_TO_BRACE = re.compile(r"([^{}]*)([{}]|\Z)")
_ON_EVERY_SCREEN = re.compile(r"(?:@media +)?(?:only +)?(?:screen|all)(?: *, *\w+)*|")
_ON_PAPER = re.compile(r"(?:@media +)?(?:only +)?print")
_SIMPLE_SELECTOR = re.compile(r"[\w-]*(?:[.#][\w-]+)?")
_QUALIFICATION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|:[\w-]+")
_NOT_THE_ELEMENT = re.compile(r"::|:(?:before|after)")
_SYNONYMS = {
    "background-color": "background",
    "text-decoration-line": "text-decoration",
    "max-height": "height",
    "max-width": "width",
}
_ZERO = re.compile(r"0*\.?0+(?:[a-z]+|%)?")
_SPECK = re.compile(rf"{_ZERO.pattern}|(?:1|0?\.\d+)p[xt]")
_FAR_OFF = re.compile(r"-(?:\d{4,}|999)(?:\.\d+)?p[xt]|-\d{3,}(?:r?em|vw)")
_CLIPPED_AWAY = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)")
_RGB = re.compile(r"rgb\((\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})\)")
_HEX = re.compile(r"#?([\da-f]{3}|[\da-f]{6})")


class _Ink(NamedTuple):
    """What an element hands down to its children, each of which may set it anew."""

    color: str = "#000000"
    background: str = _WHITE
    is_invisible: bool = False
    is_tiny: bool = False

    def under(self, style: Style) -> "_Ink":
        color, background, is_invisible, is_tiny = self
        if "color" in style:
            color = _color(style["color"])
        if style.get("background", "none") not in ("none", "transparent"):
            background = _color(style["background"])
        if style.get("background-image", "none") != "none":
            background = _UNSURE
        if "visibility" in style:
            is_invisible = style["visibility"] in ("hidden", "collapse")
        if size := style.get("font-size") or style.get("font"):
            is_tiny = bool(_SPECK.fullmatch(size))
        return _Ink(color, background, is_invisible, is_tiny)

    @property
    def shows(self) -> bool:
        return not (self.is_invisible or self.is_tiny or self.color == self.background != _UNSURE)


def remove_hidden(tree: HtmlElement) -> None:
    """Remove the text that a person who looks at the page does not see, or sees struck out."""
    sheets, inks, hidden = _Sheets(tree), [_Ink()], []
    walk = lxml.etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            inks.pop()
            if not inks[-1].shows:
                element.tail = None
            continue
        style = sheets.style_of(element) | _own_style(element)
        inks.append(inks[-1].under(style) if style else inks[-1])
        if element.tag in ("html", "body"):
            # A page that hides all of itself does so only until it has loaded.
            inks[-1] = inks[-1]._replace(is_invisible=False)
        elif style and _is_gone(style) and element.get("role") != "tabpanel":
            hidden.append(element)
            walk.skip_subtree()
        if not inks[-1].shows:
            element.text = None
    remove(hidden)


def _is_gone(style: Style) -> bool:
    """Whether a style hides an element with all that is in it."""

    def matches(pattern: re.Pattern[str], *names: str) -> bool:
        return any(pattern.fullmatch(style[name]) for name in names if name in style)

    is_placed = style.get("position") in ("absolute", "fixed", "relative")
    return (
        style.get("display") == "none"
        or "line-through" in style.get("text-decoration", "")
        # An effect that fades text in starts from nothing.
        or (matches(_ZERO, "opacity") and not {"transition", "transform", "animation"} & set(style))
        or (style.get("overflow") == "hidden" and _has_no_room(style))
        or matches(_FAR_OFF, "text-indent", "margin-left")
        or (is_placed and (matches(_FAR_OFF, "left", "top") or matches(_CLIPPED_AWAY, "clip")))
    )


def _has_no_room(style: Style) -> bool:
    # Padding gives a box its height back, and a transition is how a pane unfolds.
    return not {"padding-bottom", "padding-top", "transition"} & set(style) and any(
        _SPECK.fullmatch(style.get(name, "auto")) for name in ("height", "width")
    )


def _color(value: str) -> str:
    value = {"white": _WHITE, "black": "#000000"}.get(value, value)
    if rgb := _RGB.fullmatch(value):
        return "#" + "".join(f"{int(part):02x}" for part in rgb.groups())
    if digits := _HEX.fullmatch(value):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    return _UNSURE


def _declarations(text: str) -> Style:
    pairs = (pair.partition(":") for pair in text.lower().replace("!important", "").split(";"))
    return {
        _SYNONYMS.get(name.strip(), name.strip()): value.strip()
        for name, _, value in pairs
        if value
    }


def _own_style(element: HtmlElement) -> Style:
    """The style that an element's attributes give it."""
    style: Style = {}
    for name, value in element.items():
        if name == "style":
            style |= _declarations(value)
        elif name == "hidden" and value != "until-found":
            style.setdefault("display", "none")
        elif name in ("bgcolor", "background"):
            style.setdefault("background" if name == "bgcolor" else "background-image", value)
        elif (element.tag, name) in (("font", "color"), ("body", "text")):
            style.setdefault("color", value.lower())
    return style


class _Sheets:
    """The rules of a page's <style> elements, by the tag, class or id that they name."""

    def __init__(self, tree: HtmlElement) -> None:
        self._values: defaultdict[str, dict[str, set[str]]] = defaultdict(dict)
        self._sure: set[tuple[str, str]] = set()
        self._styles: dict[tuple[str, ...], Style] = {}
        self._has_others = any("stylesheet" in link.get("rel", "") for link in tree.iter("link"))
        for sheet in tree.iter("style"):
            if next(sheet.iterancestors("noscript", "template"), None) is not None:
                continue
            self._has_others |= "@import" in (sheet.text or "")
            for selector, style, is_sure in _rules(sheet.text or "", sheet.get("media", "")):
                self._add(selector, style, is_sure)

    def style_of(self, element: HtmlElement) -> Style:
        """What the rules say of an element."""
        if not (self._values or self._has_others):
            return {}
        names = [f".{name}" for name in classes(element)]
        names += [f"#{element.get('id')}"] * ("id" in element.attrib)
        key = (element.tag, *names)
        if key not in self._styles:
            self._styles[key] = self._cascade(element.tag, names)
        return self._styles[key]

    def _cascade(self, tag: str, names: list[str]) -> Style:
        style: Style = {}
        if self._has_others:
            # A sheet that was not saved with the page may paint anything, and show what it names.
            unknown = ["background", *["font-size", "visibility"] * bool(names)]
            style = dict.fromkeys(unknown, _UNSURE)
        for selectors in ([tag], [*names, *(tag + name for name in names)]):
            said: defaultdict[str, set[str]] = defaultdict(set)
            for selector in selectors:
                for name, values in self._values.get(selector, {}).items():
                    said[name] |= values
            for name, values in said.items():
                is_sure = len(values) == 1 and any((s, name) in self._sure for s in selectors)
                style[name] = min(values) if is_sure else _UNSURE
        return style

    def _add(self, selector: str, style: Style, is_sure: bool) -> None:
        if _SIMPLE_SELECTOR.fullmatch(selector):
            targets = [selector if "." in selector or "#" in selector else selector.lower()]
            self._sure.update((targets[0], name) for name in style if is_sure)
        else:
            last = re.split(r"[\s>+~]", _QUALIFICATION.sub("", selector))[-1]
            targets = re.findall(r"[.#][\w-]+", last) or [last]
        for target in targets:
            for name, value in style.items():
                self._values[target].setdefault(name, set()).add(value)


def _rules(sheet: str, media: str) -> Iterator[tuple[str, Style, bool]]:
    """Each selector with its style, and whether that holds on every screen."""
    opened = [media.strip()]
    for text, brace in _UP_TO_BRACE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif brace and len(opened) > 1:
            selectors, style = opened.pop(), _declarations(text)
            if not _ON_PAPER.fullmatch(opened[-1]):
                is_sure = len(opened) < 3 and all(map(_ON_EVERY_SCREEN.fullmatch, opened))
                for selector in selectors.split(","):
                    if not _NOT_THE_ELEMENT.search(selector):
                        yield selector.strip(), style, is_sure
