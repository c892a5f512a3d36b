"""Writes exponents, subscripts and MathML on one line, so that they mean what they did."""

import re

from lxml.html import HtmlElement

from summarizer.readers import paragraphs

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_SIGNED_DIGITS = re.compile(r"[-+−–]?[0-9]*[-+−]?")
# After a word, any other number is more likely the mark of a footnote.
_POWER_OF_UNIT = re.compile(r"[23]|[-−–][0-9]")
_POWER_OF_NUMBER = re.compile(r"[0-9]+(?:[/⁄.–-][0-9]+)?")
_ORDINAL_OR_SIGN = re.compile(r"st|nd|rd|th|e|er|re|ème|o|TM|SM|[^\w+−-]+")
_ONE_TERM = re.compile(r"[\w.]+|\([^()]*\)|.?")
_SPACED_OPERATORS = frozenset("=≠<>≤≥≈×→")
_UNSEEN_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))


def superscript(text: str, before: str) -> str:
    """What a superscript adds to the text before it. The mark of a footnote adds nothing."""
    is_power = (before[-1:].isalpha() and _POWER_OF_UNIT.fullmatch(text)) or (
        before[-1:].isdigit() and _POWER_OF_NUMBER.fullmatch(text)
    )
    if not (is_power or paragraphs.raised(text, before)):
        return ""
    if before[-1:].isalnum() or before.endswith(")") or text.isdigit():
        return text if _ORDINAL_OR_SIGN.fullmatch(text) else _raised(text)
    return f" {text}"


def subscript(text: str) -> str:
    """A subscript, as in "CO₂" and "C_max"."""
    return text.translate(_LOWERED) if _SIGNED_DIGITS.fullmatch(text) else f"_{_grouped(text)}"


def formula(math: HtmlElement) -> str:
    """A <math> element, as one would type it."""
    written: dict[HtmlElement, str] = {}
    for element in reversed(list(math.iter())):
        parts = [written.pop(child) for child in element]
        text = (element.text or "").translate(_UNSEEN_OPERATORS)
        written[element] = _laid_out(element, text, parts)
    return paragraphs.one_line(written[math] or math.get("alttext", ""))


def _laid_out(element: HtmlElement, text: str, parts: list[str]) -> str:
    match element.tag.rpartition(":")[2], parts:
        case (("annotation" | "annotation-xml" | "mphantom"), _):
            return ""
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msup", [base, power]:
            return base + _raised(power)
        case (("msub" | "munder"), [base, index]):
            return base + subscript(index)
        case (("msubsup" | "munderover"), [base, index, power]):
            return f"{base}{subscript(index)}{_raised(power)} "
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mfenced", _:
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
        case "mtable", _:
            return "; ".join(parts)
        case (("mtr" | "mspace"), _):
            return " ".join(parts) or " "
        case "mtext", []:
            return f" {text} "
    text = text.strip()
    return (f" {text} " if text in _SPACED_OPERATORS else text) + "".join(parts)


def _raised(text: str) -> str:
    return text.translate(_RAISED) if _SIGNED_DIGITS.fullmatch(text) else f"^{_grouped(text)}"


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
