"""Follows each paragraph over columns and pages."""

import re
from collections.abc import Iterator
from itertools import pairwise

from summarizer.core.typography import ends_sentence
from summarizer.documents.turns import speaker_label
from summarizer.readers.paragraphs import is_prose
from summarizer.readers.pdf.boxes import is_finished, line_end
from summarizer.readers.pdf.lines import same_size
from summarizer.readers.pdf.roles import Part

_RUNNING = ("paragraph", "list_item", "form_field")
# "... as shown in" and then "Table 2. It ...", which only looks like a caption.
_POINTING_WORD = re.compile(r" [a-z]{2,4}$")
_NAME_AND_STOP = re.compile(r"\S+ [\d.]+\. ")
# How far ahead the rest of a sentence is looked for, in parts.
_LONGEST_INTERRUPTION = 60
_LONGEST_INTERRUPTION_PAGES = 3
_PARAGRAPHS_IN_A_BOX = 4
_SHORTEST_OPENING = 25
# How far short of its box's edge a full line may end, in font sizes.
_RAGGED_EDGE = 6


def chains(parts: list[Part]) -> Iterator[list[Part]]:
    """The parts of each block, in the order in which to write them.

    What interrupts a paragraph follows it. If the paragraph goes on to another page, what is on its
    first page comes before it instead, and so keeps its page number.
    """
    taken: set[int] = set()
    for first in range(len(parts)):
        if first in taken:
            continue
        chain = [first]
        while (following := _continuation(parts, chain[-1], taken)) is not None:
            chain.append(following)
            taken.add(following)
        if parts[chain[-1]].page > parts[first].page:
            for n in range(first + 1, chain[-1]):
                if n not in taken and parts[n].page == parts[first].page:
                    taken.add(n)
                    yield [parts[n]]
        yield [parts[n] for n in chain]


def _continuation(parts: list[Part], index: int, taken: set[int]) -> int | None:
    """The part that finishes the sentence in which this one breaks off, if any."""
    part = parts[index]
    box, last = part.box, part.box.lines[-1]
    if part.kind not in _RUNNING or is_finished(box.text) or len(box.text) < _SHORTEST_OPENING:
        return None
    ahead: list[int] = []
    for n in range(index + 1, min(index + _LONGEST_INTERRUPTION, len(parts))):
        other = parts[n]
        if (
            other.page > part.page + _LONGEST_INTERRUPTION_PAGES
            or len(ahead) > _PARAGRAPHS_IN_A_BOX
        ):
            break
        if n not in taken and same_size(box.size, other.box.size) and _is_text(parts, index, n):
            ahead.append(n)
    if not ahead:
        return None
    following = parts[ahead[0]]
    between = parts[index + 1 : ahead[0]]
    has_moved = following.page > part.page or following.box.y < last.y
    is_broken_word = has_moved and line_end(box.text) == "\n"
    if following.kind != "list_item" and (following.box.text[0].islower() or is_broken_word):
        # A listing or a formula in mid-sentence is read where it stands.
        is_displayed = not has_moved and any(p.kind in ("code", "heading") for p in between)
        return None if is_displayed else ahead[0]
    if not (last.right > box.right - _RAGGED_EDGE * box.size and is_prose(box.text)):
        return None
    # A lower-case start after a finished paragraph shows that a side box came between.
    for before, n in pairwise(ahead):
        is_rest = parts[n].kind == "paragraph" and parts[n].box.text[0].islower()
        if is_rest and ends_sentence(parts[before].box.text):
            return n
    is_new = (
        following.box.is_indented
        or following.kind in ("list_item", "form_field")
        or (part.kind != "paragraph" and len(box.lines) == 1 and len(box.text) < 70)
        or speaker_label(following.box.text)
        or any(other.kind == "heading" and other.box.size >= box.size for other in between)
    )
    return ahead[0] if has_moved and not is_new else None


def _is_text(parts: list[Part], opening: int, index: int) -> bool:
    """Whether a part is running text, and not the lettering of a figure or the like."""
    kind, text = parts[index].kind, parts[index].box.text
    if kind == "caption" and index == opening + 1:
        ending = parts[opening].box.text[-6:]
        return bool(_POINTING_WORD.search(ending) and _NAME_AND_STOP.match(text))
    return kind in _RUNNING and (is_finished(text) or is_prose(text))
