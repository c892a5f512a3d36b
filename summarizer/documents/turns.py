"""Finds who speaks in a transcript."""

import re
from collections import Counter
from collections.abc import Sequence

from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import ends_sentence
from summarizer.documents.blocks import Block
from summarizer.languages.english import speech

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?[\])]?"
_NAME = r"[^\W\d_a-z][\w.'’-]*(?: (?:[^\W_a-z][\w.'’-]*|de|van|von|der|of|the)){0,5}"
_WITH_COLON = lazy_pattern(
    rf"(?:{_TIME} (?:- )?)?({_NAME})(?:(?: \([^:]{{1,120}}\)| {_TIME})? ?:(?:\s+|$)|\s+{_TIME}$)",
    re.M,
)
# "CHAIR MOSS." and "Mr. MOSS.", as official records set a turn.
_CAPITALS = r"(?:Ma?c|D[ae]|L[ae])?[A-ZÀ-Þ][A-ZÀ-Þ'’-]+"
_WITH_STOP = lazy_pattern(
    rf"((?:(?i:{speech.FORMS_OF_ADDRESS})\.? |The )?{_CAPITALS}"
    rf"(?: (?:[A-Z]\. )?{_CAPITALS}){{0,5}})\.(?:\s+|$)"
)
_LONGEST_LABEL = 200
_SPOKEN_KINDS = ("paragraph", "form_field", "heading")


def speaker_label(line: str) -> re.Match[str] | None:
    """The "Name: " that opens a line, if any. Its first group is the name."""
    match = _WITH_COLON.match(line) if ":" in line[:_LONGEST_LABEL] else None
    if not match and (line[:2].isupper() or line[4:6].isupper()):
        match = _WITH_STOP.match(line)
    return match if match and not speech.is_no_name(match[1]) else None


def is_transcript(lines: Sequence[str]) -> bool:
    """Whether the labels of lines name speakers, rather than a glossary's terms or clauses."""
    labelled = [line for line in lines if ":" in line or line[1:2].isupper() or line[5:6].isupper()]
    if len(labelled) < 2:
        return False
    turns = list(filter(None, map(speaker_label, labelled)))
    names = Counter(turn[1] for turn in turns)
    if len(names) < 2:
        return False
    recur = len(names) <= 0.7 * len(turns)
    # A name in capitals on a line of its own is how scripts and court records set a turn.
    personal = sum(
        bool(speech.PERSONAL.search(t.string)) or (t.string.isupper() and t.end() == len(t.string))
        for t in turns
    )
    is_personal = 2 * personal >= len(turns)
    if 2 * sum(turn.re.pattern == _WITH_STOP.pattern for turn in turns) > len(turns):
        # Contracts open their clauses in just this way, but each only once.
        return any(map(speech.has_title, names)) or (recur and is_personal)
    if 12 * len(turns) < len(lines):
        return recur and len(turns) >= 6 and 3 * personal >= len(turns)
    # A form's labels recur too, but its values are not sentences.
    sentences = sum(ends_sentence(t.string) or t.end() == len(t.string) for t in turns)
    return is_personal or (recur and (3 * sentences >= len(turns) or 4 * personal >= len(turns)))


def with_turns(blocks: Sequence[Block], texts: Sequence[str]) -> list[Block]:
    """Take the names off a transcript's blocks, and give each its speaker until the next turn."""
    found, speaker = [], None
    for block, text in zip(blocks, texts, strict=True):
        label = speaker_label(text) if block.kind in _SPOKEN_KINDS else None
        if label and block.kind == "heading" and label.end() < len(text):
            label = None
        if label:
            speaker = label[1]
            block = block._replace(
                kind="turn", start=block.start + label.end(), place=block.place.after(label[0])
            )
        elif block.kind == "heading":
            speaker = None
        elif block.kind == "paragraph" and speaker:
            block = block._replace(kind="turn")
        if block.start < block.end:
            found.append(block._replace(speaker=speaker))
    return found
