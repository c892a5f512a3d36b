"""Finds the signature and the legal footer of a message. What follows them is never lost."""

import re
from itertools import groupby, takewhile

from summarizer.core.typography import LIST_MARK, ends_sentence

_DEVICE = re.compile(r"(?:Sent from my|Get Outlook for)(?: [\w-]+){1,3}(?: ?<\S+>)?")
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|with) )?(?:regards|wishes)[,.]?|(?:best|cheers|(?:many )?thanks"
    r"|thank you|(?:yours )?sincerely|yours(?: truly| faithfully)?|cordialement|saludos),"
    r"|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?,?|--",
    re.I,
)
_POSTSCRIPT = re.compile(r"P\.? ?(?:P\.?)?S\b|N\.?B\b", re.I)
_FOOTER = re.compile(
    r"\W{0,5}(?:(?:confidentiality notice|disclaimer):|(?:this|the information (?:contained )?in"
    r" this) (?:e-?mail|message|communication)\b|if you (?:are not the|have received this)"
    r"|you (?:are receiving|received) this (?:e-?mail|message) because|to unsubscribe\b)",
    re.I,
)
_FOOTER_SIGNS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"\bconfidential",
        r"\bprivileged\b",
        r"\bintended recipient|\baddressee|\bto (?:whom|which) (?:it is|they are) addressed",
        r"\bin error\b|\bby mistake\b",
        r"\bnotify the sender\b|\bstrictly prohibited\b",
        r"subscribe|\bsigned up\b",
        r"^to unsubscribe(?:,| from th| click| send| visit)"
        r"|\bbecause you(?: are|'re)? (?:sub|sign)",
    )
]
_LOWER_CASE_WORD = re.compile(r"(?<!\S)(?!(?:and|for|the|van|von|der)\b)[a-z]{3,}[.,!?]?(?!\S)")
_MOST_LINES = 10
_LONGEST_NAME_WORDS = 5
_LONGEST_LINE_WORDS = 12


def signature_lines(lines: dict[int, str]) -> set[int]:
    """The numbers of the lines that close a message and say nothing."""
    groups = groupby(lines, key=lambda n: bool(lines[n].strip()))
    paragraphs = [list(numbers) for is_filled, numbers in groups if is_filled]
    found = {n for n, line in lines.items() if _DEVICE.fullmatch(line.strip())}
    while len(paragraphs) > 1 and _is_footer(" ".join(lines[n].strip() for n in paragraphs[-1])):
        found.update(paragraphs.pop())
    filled = [n for paragraph in paragraphs for n in paragraph if n not in found]
    for place in range(max(1, len(filled) - 2 * _MOST_LINES), len(filled)):
        line, rest = lines[filled[place]], filled[place + 1 :]
        if _SIGN_OFF.fullmatch(line.strip()):
            adjoining = [n for step, n in enumerate(rest, 1) if n == filled[place] + step]
            # With its space, this is the standard's own mark of a signature.
            is_marked = line == "-- " and 0 < len(adjoining) <= _MOST_LINES
            if is_marked and not _opens_sentence(lines[adjoining[0]].strip()):
                signed = list(takewhile(lambda n: not _POSTSCRIPT.match(lines[n]), adjoining))
            elif _is_name_block([lines[n] for n in rest], is_adjoining=False):
                signed = rest
            else:
                signed = adjoining * _is_name_block(
                    [lines[n] for n in adjoining], is_adjoining=True
                )
            if signed or not rest:
                found.update([filled[place], *signed])
    return found


def _opens_sentence(line: str) -> bool:
    return len(_LOWER_CASE_WORD.findall(line)) >= (1 if ends_sentence(line) else 4)


def _is_footer(paragraph: str) -> bool:
    return bool(_FOOTER.match(paragraph)) and (
        sum(bool(sign.search(paragraph)) for sign in _FOOTER_SIGNS) >= 2
    )


def _is_name_block(lines: list[str], is_adjoining: bool) -> bool:
    """Whether lines give a name, and then no more than a post and an address.

    Past a blank line only what is set like a name will do, since the body may well resume there.
    """
    if not 0 < len(lines) <= _MOST_LINES or not _is_name(lines[0]):
        return False
    return all(
        not (_POSTSCRIPT.match(line) or LIST_MARK.match(line) or line.endswith(":"))
        and len(line.split()) <= _LONGEST_LINE_WORDS
        and (
            not _LOWER_CASE_WORD.search(line)
            or (is_adjoining and line[0].isupper() and not ends_sentence(line))
        )
        for line in map(str.strip, lines)
    )


def _is_name(line: str) -> bool:
    words = line.split()
    is_worded = bool(_LOWER_CASE_WORD.search(line))
    return len(words) <= _LONGEST_NAME_WORDS and not is_worded and not any(map(str.isdigit, line))
