"""Tells what the lines of plain text that lack a full stop are: headings, fields or statements."""

from collections.abc import Sequence

from summarizer.core.patterns import lazy_pattern
from summarizer.core.tokens import count_words, is_unspaced
from summarizer.core.typography import ends_sentence, is_numbered
from summarizer.documents.blocks import Block
from summarizer.languages.english import boilerplate
from summarizer.languages.english.words import (
    CLAUSE_VERBS,
    QUALIFIER,
    QUESTION_WORDS,
    looks_like_title,
)

# Below every level that "#" marks give. Nothing shows which of two such headings is the greater.
_LEVEL = 7
_FIELD = lazy_pattern(r"(?:\*+ )?[^\W\d_][^:.\d\n]{1,40}: +\S")
_INNER_END = lazy_pattern(r"(?:[a-z]{3}|\d{4})[.!?][\"”]?\s+[A-Z]")
_INTRODUCED = ("list_item", "code", "table_row")
_LONGEST_HEADING = 200


def settle_unfinished(text: str, blocks: list[Block]) -> list[Block]:
    """Give the blocks that do not end as sentences their kinds. Greetings and notices get none."""
    doubtful = {
        number: line
        for number, block in enumerate(blocks)
        if text[block.end - 1] != "."
        and block.kind in ("paragraph", "list_item")
        and not (block.speaker or block.cut_at_start or block.cut_at_end)
        and not ends_sentence(line := " ".join(text[block.start : block.end].split()))
        and not _is_statement(line, text, blocks, number)
    }
    if not doubtful:
        return blocks
    # Where most lines lack a full stop, as in notes and chats, its lack marks no heading.
    are_notes = 3 * sum(map(len, doubtful.values())) > 2 * sum(b.end - b.start for b in blocks)
    settled = []
    for number, block in enumerate(blocks):
        if (line := doubtful.get(number, "")) and not _is_listed(blocks, number):
            if boilerplate.is_formula(line) or boilerplate.is_notice(line):
                continue
            # Headings seldom come three in a row.
            is_in_run = number + 1 in doubtful and (
                number + 2 in doubtful or number - 1 in doubtful
            )
            if _is_field(line, [doubtful.get(number + step, "") for step in (-1, 1)]):
                block = block._replace(kind="form_field")
            elif looks_like_title(line) or not (are_notes or is_in_run):
                block = block._replace(kind="heading", level=_LEVEL, marker=None)
        settled.append(block)
    if all(block.kind == "heading" for block in settled):
        # They head nothing, so they are all that there is to say, as in a one-line ticket.
        return [b._replace(kind="paragraph", level=0) if b.level == _LEVEL else b for b in settled]
    return settled


def _is_statement(line: str, text: str, blocks: Sequence[Block], number: int) -> bool:
    """Whether a line says something, rather than heading what follows."""
    words, is_last = line.split(), number == len(blocks) - 1
    if len(line) > _LONGEST_HEADING or _INNER_END.search(line) or boilerplate.is_warning(line):
        return True
    if "=" in line:
        return True
    if is_unspaced(line):
        return line[-1] == "：" or count_words(line) > (6 if is_last or "，" in line else 12)
    if line.endswith(":"):
        if line.endswith(" wrote:"):
            return False
        if QUALIFIER.search(line) or (not is_last and blocks[number + 1].kind in _INTRODUCED):
            return True
    if len(words) < (6 if line.endswith(":") else 3) or looks_like_title(line):
        return False
    has_verb = words[0].lower() not in QUESTION_WORDS and not CLAUSE_VERBS.isdisjoint(words)
    # No heading opens with a sign, or goes on in lower case after one.
    is_measure = line[0] in "#<>≤≥~" and line[1:].islower()
    is_item = blocks[number].kind == "list_item"
    # Clauses of one long sentence may each end in a colon. Headings do not follow each other so.
    is_clause = line.endswith(":") and any(
        text[blocks[other].end - 1] == ":"
        for other in (number - 1, number + 1)
        if 0 <= other < len(blocks)
    )
    return is_item or has_verb or is_measure or is_clause or len(words) > (4 if is_last else 12)


def _is_listed(blocks: Sequence[Block], number: int) -> bool:
    """Whether a few words after a mark are an item, and not a numbered heading."""
    block = blocks[number]
    if not block.marker:
        return False
    return not is_numbered(block.marker) or any(
        other.marker and abs((other.place.line or 0) - (block.place.line or 0)) == 1
        for other in blocks[max(0, number - 1) : number + 2]
    )


def _is_field(line: str, neighbours: list[str]) -> bool:
    """Whether a line is "Location: Leeds", and not "Summary: The Year in Brief"."""
    label = _FIELD.match(line)
    if not label:
        return False
    value = line[label.end() - 1 :]
    is_datum = any(map(str.isdigit, value)) or value.count(" ") < 2
    return is_datum or any(map(_FIELD.match, neighbours))
