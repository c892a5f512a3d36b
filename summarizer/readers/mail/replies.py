"""Tells what the sender of a message wrote from the earlier messages that it quotes."""

import re
from typing import NamedTuple

from summarizer.core.typography import ends_sentence
from summarizer.readers.mail import phrases
from summarizer.readers.mail.signatures import signature_lines

# Not the sign of ">50%".
_QUOTED = re.compile(r"\s*>(?!=|[$€£]?\d)")
_MORE_THAN = re.compile(r"> [$€£]?\d")
_FIELD = re.compile(r"\*?([^\W\d_][^:：*@\d]{0,20}?)\*? ?[:：]\*?(.*)")
_ADDRESS = re.compile(r"\w@\w[\w-]*\.\w")
_TIMESTAMP = re.compile(r"\d:\d\d|^\w+ \w{2,3}\.?, .*\d{4}")
_OUTLOOK_RULE = "_" * 20
_LONGEST_MARKER = 250
_MOST_HEADER_LINES = 30
_DEEPEST_FORWARD = 10


class Thread(NamedTuple):
    """What the headers of a message say of its place among others."""

    subject: str
    is_reply: bool
    is_forward: bool


class _Header(NamedTuple):
    """The lines that open an earlier message."""

    start: int
    end: int
    is_forward: bool = False


def own_lines(lines: list[str], thread: Thread) -> dict[int, str]:
    """By number, the lines that are not quoted or signed. What is forwarded counts as its own."""
    lines, start, is_forward = list(lines), 0, thread.is_forward
    kept: dict[int, str] = {}
    for _ in range(_DEEPEST_FORWARD):
        headers = (_header(lines, n, thread) for n in range(start, len(lines)))
        header = next(filter(None, headers), None)
        own = _unquoted(lines, start, header.start if header else len(lines), thread)
        signature = signature_lines(own)
        kept |= {n: line for n, line in own.items() if n not in signature}
        if not (
            is_forward or (header and header.is_forward) or not any(map(str.strip, kept.values()))
        ):
            return kept
        if header:
            start = header.end
        elif quoted := [n for n in range(start, len(lines)) if _QUOTED.match(lines[n])]:
            # With no marker, what is forwarded stands behind ">" marks.
            start = quoted[0]
        else:
            return kept
        is_forward = False
        first = next((line for line in lines[start:] if line.strip()), "")
        if _QUOTED.match(first):
            lines[start:] = [_without_mark(line) for line in lines[start:]]
        start = _start_of_body(lines, start, thread)
    return kept | dict(enumerate(lines[start:], start))


def _start_of_body(lines: list[str], start: int, thread: Thread) -> int:
    while start < len(lines):
        if header := _header(lines, start, thread, is_due=True):
            start = header.end
        elif lines[start].strip():
            break
        else:
            start += 1
    return start


def _without_mark(line: str) -> str:
    return line.lstrip()[1:].removeprefix(" ") if _QUOTED.match(line) else line


def _header(lines: list[str], n: int, thread: Thread, is_due: bool = False) -> _Header | None:
    """The opening of an earlier message at a line. If one `is_due`, weaker signs will do."""
    line = lines[n].strip()
    if not line or len(line) > _LONGEST_MARKER:
        return None
    if phrases.FORWARDED.fullmatch(line.lstrip("> ")):
        return _Header(n, n + 1, is_forward=True)
    if phrases.ORIGINAL.fullmatch(line):
        return _Header(n, n + 1)
    if end := _end_of_fields(lines, n, thread, is_due):
        return _Header(n, end)
    length = _attribution_length(lines, n)
    # Where the quotation is marked line by line, the sender may have answered below it.
    if length and not _quote_follows(lines, n + length):
        text = " ".join(lines[n : n + length]).strip()
        if thread.is_reply + bool(_ADDRESS.search(text)) + bool(_TIMESTAMP.search(text)) >= 2:
            return _Header(n, n + length)
    return None


def _end_of_fields(lines: list[str], start: int, thread: Thread, is_due: bool) -> int | None:
    """Where the "From:", "Sent:" and "To:" of a message end. A ticket or a memo has the like."""
    first = _FIELD.fullmatch(lines[start].strip())
    if not first:
        return None
    has_sender = first[1].lower() in (phrases.FIELDS if is_due else phrases.FROM)
    has_address = bool(_ADDRESS.search(first[2]))
    if not (has_sender or has_address):
        return None
    fields: dict[str, str] = {}
    end, after_gap = start, False
    for n, line in enumerate(map(str.strip, lines[start : start + _MOST_HEADER_LINES]), start):
        field = _FIELD.fullmatch(line)
        # HTML sets each field apart, but after a gap "Note: …" may as well open the body.
        is_expected = field and (
            field[1].lower() in phrases.FIELDS if has_sender else len(fields) < 4
        )
        if field and (is_expected or not after_gap):
            fields[field[1].lower()] = field[2]
        elif line and (after_gap or "@" not in line):
            # Only a long list of recipients runs over several lines.
            break
        end, after_gap = n + 1 if line else end, not line
    if not has_sender:
        topic = phrases.topic(thread.subject)
        is_same = bool(topic) and topic in map(phrases.topic, fields.values())
        return end if is_same and thread.is_reply and len(fields) >= 4 else None
    signs = has_address + thread.is_reply + sum(name in phrases.SENT_OR_SUBJECT for name in fields)
    if is_due and signs and not phrases.FROM.isdisjoint(fields):
        return end
    return end if len(fields) >= 3 and signs >= 2 else None


def _attribution_length(lines: list[str], n: int) -> int:
    """How many lines an "On Monday, Ann wrote:" that starts here takes."""
    for length in (1, 2):
        text = " ".join(map(str.strip, lines[n : n + length]))
        if len(text) > _LONGEST_MARKER or ends_sentence(text):
            break
        if phrases.ATTRIBUTION.fullmatch(text):
            return length
    return 0


def _quote_follows(lines: list[str], n: int) -> bool:
    return bool(_QUOTED.match("".join(lines[n : n + 3])))


def _unquoted(lines: list[str], start: int, end: int, thread: Thread) -> dict[int, str]:
    """The lines that are neither quoted nor introduce a quotation."""
    kept, resume = {}, 0
    for n, line in enumerate(lines[start:end], start):
        length = _attribution_length(lines, n) or _is_bare_attribution(line)
        if length and _quote_follows(lines, n + length):
            resume = n + length
        # "> 50 people came" may be the sender's own, if nothing else suggests a quotation.
        is_quoted = bool(_QUOTED.match(line)) and not (
            _MORE_THAN.match(line)
            and (n == start or n - 1 in kept)
            and not (thread.is_reply or resume)
        )
        if n >= resume and not is_quoted and not line.startswith(_OUTLOOK_RULE):
            kept[n] = line
    return kept


def _is_bare_attribution(line: str) -> bool:
    """Whether a line is "Ann wrote:", or ends in an address as attributions in any language do."""
    line = line.rstrip()
    if not line.endswith((":", "：")) or len(line) > _LONGEST_MARKER:
        return False
    if ">" in line[-12:] and _ADDRESS.search(line):
        return True
    return line.count(" ") < 5 and line.endswith(("wrote:", "writes:"))
