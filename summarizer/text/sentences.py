"""A document's candidate sentences, with their exact places in it."""

import re
from bisect import bisect_right
from typing import NamedTuple

from summarizer.core.limits import check_characters
from summarizer.core.tokens import tokenize
from summarizer.documents.document import Document
from summarizer.documents.layout import Block, find_blocks
from summarizer.languages.english.words import word_set
from summarizer.languages.language import Language, get_language
from summarizer.text import furniture
from summarizer.text.boundaries import is_one_sentence, split_block
from summarizer.text.furniture import ends_sentence, looks_like_title
from summarizer.text.tidy import INVISIBLE, SOFT_HYPHEN, Tidier, is_tidy

# Each becomes one space or line break, so that offsets in the plain copy hold in the original.
_BLANK = re.compile(
    f"[{INVISIBLE.replace(SOFT_HYPHEN, '')}\xa0\x1f\u1680\u2000-\u200a\u202f\u205f\u3000]"
    r"(?:(?<=\x1b)\[[\d;]*m)?"  # The rest of a terminal's colour code.
)
_LINE_BREAKS = re.compile(r"[^\S ]")
_INLINE_BULLET = re.compile(" ([•▪●] )")
_PRINTABLE_ASCII = bytes([*range(9, 14), *range(32, 127)])
_LETTER = re.compile(r"[^\W\d_]")
_FINITE_VERBS = word_set("is are was were has have had will would must should cannot")
_QUESTION_WORDS = word_set("what why how when where who which")
_GREETING = re.compile(r"(?:Hi|Hello|Dear|Thanks|Cheers|(?:Best |Kind )?[Rr]egards)\b[\w ]{0,20},")
_CONSENT_WORDS = word_set("accept agree click consent opt preferences privacy settings")
_READER_WORDS = word_set("you your our we us")
_DATELINE_BLOCKS = 4


class Span(NamedTuple):
    """A candidate sentence. `text` is `document.text[start:end]`, tidied."""

    text: str
    start: int
    end: int
    paragraph: int = 0
    speaker: str | None = None
    page: int | None = None


def split_sentences(text: str | Document, language: str = "en") -> list[Span]:
    """The sentences that a summary of the text could hold, in order.

    Headings, list marks, tables of figures, running heads and notices are left out.

    >>> [s.text for s in split_sentences("PLAN\\n\\n1. Ask Dr. Lee.\\n2. Wait.")]
    ['Ask Dr. Lee.', 'Wait.']
    """
    document = text if isinstance(text, Document) else Document(text)
    check_characters(len(document.text), "The document")
    found = get_language(language)
    tidy = Tidier(document.text)
    if document.spans is None:
        spans = _find_spans(document.text, found, tidy)
    else:
        spans = _given_spans(document.text, document.spans, tidy)
    if "\f" not in document.text:
        return spans
    page_ends = [match.end() for match in re.finditer("\f", document.text)]
    return [span._replace(page=bisect_right(page_ends, span.start) + 1) for span in spans]


def _given_spans(text: str, places: tuple[tuple[int, int], ...], tidy: Tidier) -> list[Span]:
    spans = []
    for start, end in places:
        raw = text[start:end]
        if sentence := tidy(raw):
            start += len(raw) - len(raw.lstrip())
            spans.append(Span(sentence, start, start + len(raw.strip())))
    return spans


def _find_spans(text: str, language: Language, tidy: Tidier) -> list[Span]:
    plain = _plain_copy(text)
    has_notices = furniture.may_hold_notices(text)
    spans: list[Span] = []
    doubtful: list[Span] = []
    blocks = find_blocks(plain)
    for number, block in enumerate(blocks):
        if number < _DATELINE_BLOCKS or plain[block.start : block.start + 4].isupper():
            block.start += furniture.dateline_length(plain[block.start : block.end][:200])
        # A list belongs with the sentence that introduces it.
        paragraph = spans[-1].paragraph if block.is_item and spans else number
        pieces = _block_spans(text, plain, block, paragraph, language, tidy)
        if pieces and not ends_sentence(pieces[-1].text):
            last = pieces[-1]
            stands_alone = len(pieces) == 1 or "\n" in text[pieces[-2].end : last.start]
            if stands_alone and not _is_statement(last.text, block, block is blocks[-1]):
                doubtful.append(pieces.pop())
        if has_notices and furniture.may_hold_notices(text[block.start : block.end]):
            pieces = _without_notices(pieces)
        spans += pieces
    # Where most lines lack a full stop, as in notes and chats, its lack marks no heading.
    if doubtful and sum(len(span.text) for span in doubtful) > 2 * sum(
        len(span.text) for span in spans
    ):
        spans += _without_notices([span for span in doubtful if _is_note(span.text)])
        spans.sort(key=lambda span: span.start)
    return spans


def _plain_copy(text: str) -> str:
    if text.isascii() and not text.encode().translate(None, _PRINTABLE_ASCII):
        return text
    blanked = _BLANK.sub(lambda match: " " * len(match[0]), text)
    return _INLINE_BULLET.sub(r"\n\1", blanked) if any(map(text.__contains__, "•▪●")) else blanked


def _block_spans(
    text: str, plain: str, block: Block, number: int, language: Language, tidy: Tidier
) -> list[Span]:
    line = text[block.start : block.end]
    untouched = is_tidy(line)
    if untouched and is_one_sentence(line) and not (block.cut_at_start or block.cut_at_end):
        return [Span(line, block.start, block.end, number, block.speaker, None)]
    if not untouched:
        line = _LINE_BREAKS.sub(" ", plain[block.start : block.end])
    spans, offset = [], block.start
    for piece in split_block(line, language):
        stripped = piece.strip()
        if stripped[:1].isalpha() or _LETTER.search(stripped):
            start = offset + piece.find(stripped[0])
            # The "1." of a list that runs on in its line.
            stripped = stripped.removesuffix(" 1.") if stripped.endswith(": 1.") else stripped
            end = start + len(stripped)
            sentence = text[start:end] if untouched else tidy(text[start:end])
            spans.append(Span(sentence, start, end, number, block.speaker, None))
        offset += len(piece)
    return spans[block.cut_at_start : len(spans) - block.cut_at_end]


def _is_statement(text: str, block: Block, is_last: bool) -> bool:
    """Whether text with no full stop says something, rather than heading what follows."""
    words = text.split()
    if block.speaker:
        return True
    if (
        len(words) < (6 if text[-1] == ":" else 3)
        or looks_like_title(text)
        or text.endswith(" wrote:")
    ):
        return False
    has_verb = words[0].lower() not in _QUESTION_WORDS and not _FINITE_VERBS.isdisjoint(words)
    return block.is_item or has_verb or len(words) > (4 if is_last else 12)


def _is_note(text: str) -> bool:
    return not looks_like_title(text) and not _GREETING.match(text)


def _without_notices(spans: list[Span]) -> list[Span]:
    """Drop notices and, from a short paragraph that has one, the other lines of its patter."""
    kept = [span for span in spans if not furniture.is_notice(span.text)]
    if not kept or len(kept) == len(spans) or len(spans) > 4:
        return kept
    patter = _CONSENT_WORDS if kept[0] is spans[0] else _CONSENT_WORDS | _READER_WORDS
    return [span for span in kept if patter.isdisjoint(tokenize(span.text))]
