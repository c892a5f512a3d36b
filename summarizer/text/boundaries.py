"""Sentence boundaries inside one block: the sentencex splitter, with its slips mended."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from sentencex import segment

from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import (
    CITATION_MARKS,
    CLOSERS,
    HAN,
    KANA,
    WIDE_TERMINALS,
    ends_sentence,
)
from summarizer.languages.english import stops
from summarizer.languages.language import Language

# The splitter's time grows with the square of the quotations in a paragraph.
_WINDOW = 6000
# Past this many characters a quotation is split into its sentences, or it would fit no summary.
_LONG = 420
_RUN_ON_WORDS = 60
_PIECE_WORDS = 30

_CITED_END = lazy_pattern(rf"[.!?]([\"”’')]*)({CITATION_MARKS})(?= +[A-ZÀ-Þ\"“(])")
_NUMBER_AFTER_STOP = lazy_pattern(r"\.[\"”’')]*[\d¹²³⁰-⁹](?<!\d\.\d)")
_SINGLE_OPENING = lazy_pattern(r"['‘](?<!\w.)(?=\w)")
_SINGLE_CLOSING = lazy_pattern(r"[.,!?]['’](?!\w)|\w['’][.,;]|^[^.!?]*\w['’](?!\w)")
_ELISION = lazy_pattern(stops.ELISION)
_SPACED_END = lazy_pattern(r"[.!?] +\w")
_INCH_MARK = lazy_pattern(r'"(?<=\d")')
# The splitter often runs on after a closing quote or bracket, and takes "may." for the month.
_AFTER_WHOLE_WORD = "|".join(rf"(?<= {word}\.)" for word in stops.NO_ABBREVIATIONS)
_MISSED_END = lazy_pattern(rf"\.(?:[\"”'’)\]]+|{_AFTER_WHOLE_WORD}) +(?=[A-Z\"“(])")
# It also runs on where a Chinese or Japanese sentence opens with a word such as "iPhone".
_WIDE_END = lazy_pattern(f"[{WIDE_TERMINALS}] ?(?=[a-z0-9])")
_GLUED_END = lazy_pattern(r" [a-z]+[.!?](?=[A-Z][a-z]+,? |A [a-z]{3})")
_LABEL_END = lazy_pattern(r"\. (?<= [A-Z]\. )(?=[A-Z][a-z])")
# As in "It keeps ten links. (Default 10)". Several words with capitals are a credit instead.
_ASIDE_END = lazy_pattern(
    r"\.(?<=[a-z]{4}\.)( \((?![A-Z]\S*(?: [A-Z]\S*)+\))[^()]{0,28}[^().!?]\))\.?(?= +[A-Z]|\s*$)"
)
_SPACED_WORD = lazy_pattern(f" *(?:[{HAN}{KANA}]{{1,2}}|[^ {HAN}{KANA}]+) *")
_PAIRED = str.maketrans(dict.fromkeys("\"'`“”‘’«»„()[]", " "))


def is_one_sentence(text: str) -> bool:
    """Whether a text plainly needs no splitting, as most paragraphs of news do not."""
    return (
        0 < text.find(".") == len(text) - 1 < _LONG
        and text[0].isalpha()
        and text.isascii()
        and "?" not in text
        and "!" not in text
    )


def split_block(text: str, language: Language) -> list[str]:
    """Cut one line of text into sentences, whose lengths add up to the text's."""
    text = _hide_distractions(text)
    if len(text) > _WINDOW:
        pieces = list(_windows(text, language))
    else:
        if '"' in text and _INCH_MARK.search(text):
            text = _INCH_MARK.sub(_hide_inch_mark, text)
        pieces = segment(language.code, text)
    if not text.isascii() and _WIDE_END.search(text):
        pieces = [part for piece in pieces for part in _cut_after_wide_stops(piece)]
    if len(pieces) == 1 and len(text) <= _LONG and text.find(".", 0, -3) < 0:
        return pieces
    is_glued = len(pieces) > 2 and _has_lost_spaces(text)
    sentences = pieces[:1]
    for piece in pieces[1:]:
        if len(sentences[-1]) < _WINDOW and _runs_on(sentences[-1], piece, language, is_glued):
            sentences[-1] += piece
        else:
            sentences.append(piece)
    if _LABEL_END.search(text):
        sentences = [part for sentence in sentences for part in _cut_after_labels(sentence)]
    is_short = len(text) <= _LONG or max(map(len, sentences), default=0) <= _LONG
    if is_short and not _MISSED_END.search(text):
        return sentences
    return [part for sentence in sentences for part in _divide(sentence, language)]


def _has_lost_spaces(text: str) -> bool:
    """Whether "safe.Aspirin" is two sentences, as in scraped text, and not a name like os.Exit."""
    glued = [found.end() for found in _GLUED_END.finditer(text)]
    if any(stops.SENTENCE_OPENING.match(text, end) for end in glued):
        return True
    return len(glued) > 1 and not _SPACED_END.search(text)


def _hide_distractions(text: str) -> str:
    """Blank out, at the same length, the marks that would mislead the splitter."""
    if "[" in text or _NUMBER_AFTER_STOP.search(text):
        # The full stop moves behind the citation, which stays with its own sentence.
        text = _CITED_END.sub(lambda end: f"_{end[1]}{'_' * (len(end[2]) - 1)}.", text)
    if ". (" in text:
        text = _ASIDE_END.sub(lambda end: f"{'_' * (len(end[0]) - 1)}.", text)
    if " '" in text or "‘" in text or text.startswith("'"):
        text = _SINGLE_OPENING.sub(_hide_apostrophe, text)
    return text


def _hide_apostrophe(match: re.Match[str]) -> str:
    after = match.string[match.end() : match.end() + _LONG]
    is_quotation = not _ELISION.match(after) and _SINGLE_CLOSING.search(after)
    return match[0] if is_quotation else after[0]


def _hide_inch_mark(match: re.Match[str]) -> str:
    closes_a_quotation = match.string.count('"', 0, match.start()) % 2
    opens_earlier = ' "' in match.string[: match.start()] or match.string.startswith('"')
    return '"' if closes_a_quotation and opens_earlier else "″"


def _windows(text: str, language: Language) -> Iterator[str]:
    start = 0
    while len(text) - start > _WINDOW:
        window = text[start : start + _WINDOW]
        pieces = segment(language.code, window)[:-1] or [window[: window.rfind(" ") + 1] or window]
        # The next window must not begin inside a quotation, or every later one is inverted.
        quotes, count = 0, len(pieces)
        for number, piece in enumerate(pieces, 1):
            quotes += piece.count('"')
            if quotes % 2 == 0 and 2 * number >= len(pieces):
                count = number
        yield from pieces[:count]
        start += sum(map(len, pieces[:count]))
    yield from segment(language.code, text[start:])


def _runs_on(left: str, right: str, language: Language, is_glued: bool = False) -> bool:
    """Whether the splitter cut where no sentence ends."""
    if left[-2:] == ". " and left[-8:-2].isalpha() and right[0].isupper() and len(left) > 8:
        return False  # A long word, a full stop and a capital: by far the commonest case.
    last = left.rstrip().rpartition(" ")[2]
    first = right.lstrip().partition(" ")[0]
    if not first or first[0] in ",;:)":
        return True
    if last.rstrip(CLOSERS).endswith(tuple(WIDE_TERMINALS)):
        # As in 「行く。」と言った, where the quotation is part of the sentence.
        return last[-1] in "」』" and first[0] in "とっ"
    if last.endswith(('?"', '!"', "?”", "!”")) and stops.SPEECH_TAG.match(right):
        return True
    if left[-1] != " " and right[0] != " ":
        is_address = any(mark in last + first for mark in "/@_=(") or "." in first[:-1]
        is_opener = stops.SENTENCE_OPENING.match(right) and "." not in last[:-1]
        is_name = last.endswith(".") and not (is_glued or is_opener)
        return (is_address or is_name) and last.isascii()
    if stops.CAPTION_LABEL.fullmatch(left):
        return True
    word = last[:-1].lstrip("(").lower()
    if first[0].isdigit() or first[0] in "$€£":
        return word in stops.BEFORE_NUMBERS
    if first.islower() and first[0].isalpha():
        # In text typed without capitals, a lower-case word starts a sentence like any other.
        return not left.lstrip()[:1].islower() and last not in ".?!" and first.rstrip(",").isalpha()
    if word.isdigit():
        return (
            len(word) <= 2 and language.dots_ordinals and (first.lower() not in language.stop_words)
        )
    if len(word) == 1 and (language.code != "en" or left.strip() == last):
        return last[0].isupper() and first.lower() not in language.stop_words
    return word in stops.NEVER_FINAL or (word in stops.TITLES and last[0].isupper())


def _divide(sentence: str, language: Language) -> list[str]:
    """Cut where the splitter did not."""
    ends = [match.end() for match in _MISSED_END.finditer(sentence, 0, _WINDOW)]
    parts = _cut_at(sentence, [end for end in ends if _is_closed(sentence[:end])])
    return [
        piece
        for part in parts
        for piece in (_open_up(part, language) if len(part) > _LONG else [part])
    ]


def _cut_after_labels(sentence: str) -> list[str]:
    ends = [
        match.end()
        for match in _LABEL_END.finditer(sentence, 0, _WINDOW)
        if sentence[: match.start() - 2].rpartition(" ")[2].lower() in stops.LETTERED
        and _is_closed(sentence[: match.end()])
    ]
    return _cut_at(sentence, ends)


def _cut_after_wide_stops(piece: str) -> list[str]:
    ends = [match.end() for match in _WIDE_END.finditer(piece, 0, _WINDOW)]
    opened, closed = (partial(_count_any, piece, marks) for marks in ("「『“（", "」』”）"))
    return _cut_at(piece, [end for end in ends if opened(end) <= closed(end)])


def _count_any(text: str, marks: str, end: int) -> int:
    return sum(text.count(mark, 0, end) for mark in marks)


def _is_closed(text: str) -> bool:
    """Whether a text ends outside all quotes and brackets, and not in a bracket's "Inc."."""
    last = text.rstrip(")] ").rpartition(" ")[2]
    is_abbreviation = (
        text[-2] in ")]" and text[0] not in "([" and (len(last) < 5 or not last.islower())
    )
    return not is_abbreviation and text.count('"') % 2 == 0 and text.count("“") <= text.count("”")


def _cut_at(text: str, ends: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)]) if start < end]


def _open_up(sentence: str, language: Language) -> list[str]:
    """Cut inside long quotations, and where there is no punctuation."""
    ends, offset = [], 0
    pieces = segment(language.code, sentence.translate(_PAIRED))
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        offset += len(piece)
        if following is None or not _runs_on(piece, following, language):
            # Blanking hid which sentence a quotation mark belongs to. The space tells.
            space = sentence.rfind(" ", offset - 3, offset) if following else -1
            ends.append(space + 1 if space > 0 else offset)
    return [piece for part in _cut_at(sentence, ends) for piece in _cut_run_on(part)]


def _cut_run_on(text: str) -> Iterator[str]:
    """Cut text that has no punctuation into pieces of a sentence's length."""
    words = _SPACED_WORD.findall(text)
    marks = sum(map(text.count, ",;，、；"))
    is_sentence = ends_sentence(text.rstrip()) and len(words) < 2 * _RUN_ON_WORDS
    if len(words) <= _RUN_ON_WORDS or is_sentence or 0 < len(words) < min(40 * marks, 400):
        yield text
        return
    start = 0
    while len(words) - start > 1.5 * _PIECE_WORDS:
        nearby = range(start + _PIECE_WORDS // 2, start + _PIECE_WORDS + 8)
        end = next(
            (n for n in nearby if words[n].strip().lower() in stops.CLAUSE_OPENERS),
            start + _PIECE_WORDS,
        )
        yield "".join(words[start:end])
        start = end
    yield "".join(words[start:])
