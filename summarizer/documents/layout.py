"""Lines to blocks of running text: paragraphs, list items and speakers' turns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from summarizer.languages.english.words import word_set
from summarizer.text import furniture
from summarizer.text.furniture import ends_sentence, looks_like_title

_BULLETS = "•◦▪▫■●○‣⁃·►▶➢✓✔☐\uf0b7\uf0a7"
_MARKER = re.compile(
    rf"(?:[{_BULLETS}]\s*|(?:[-*+–]|\d{{1,3}}(?:\.\d{{1,2}})*[.)]|\(?(?:[a-z]|[ivx]{{1,4}}|\d\d?)\)"
    r"|(?:[a-z]|[ivx]{2,4}|[IVX]{2,4})\.|[A-Z]\)|[A-Z]\.(?= (?:The|An?|It|We|No|All) ))\s+)"
    r"(?:\[[ xX]\]\s+)?(?=\S)"
)
_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?[\])]?"
_NAME = r"[^\W\d_a-z][\w.'’-]*(?: (?:[^\W_a-z][\w.'’-]*|de|van|von|der|of|the)){0,5}"
_SPEAKER = re.compile(
    rf"(?:{_TIME} (?:- )?)?({_NAME})(?:(?: \([^:]{{1,120}}\)| {_TIME})? ?:(?:\s+|$)|\s+{_TIME}$)"
)
_NOT_SPEAKERS = word_set("""
    attention caution cc date example from important note nb ps re source step subject summary
    tip title to update warning figure table chapter
""")
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Ll]et's|[Yy]es|[Ii]ch|[Ww]ir|[Jj]e|[Nn]ous|[Yy]o)\b")
# No heading or finished line ends in one of these.
_UNFINISHED = word_set("a an and as at by for from in into of on or than that the to with")
_WIDEST_WRAP = 140
_NARROWEST_WRAP = 30


@dataclass(slots=True)
class Block:
    """A stretch of running text. It is cut at an end where a running head interrupts it."""

    start: int
    end: int
    is_item: bool = False
    speaker: str | None = None
    cut_at_start: bool = False
    cut_at_end: bool = False


def find_blocks(text: str) -> list[Block]:
    """The running text of a document, without its list marks, speakers' names and furniture."""
    page = _Page(text)
    blocks: list[Block] = []
    open_block: Block | None = None
    previous, speaker = "", None
    interrupted, closed = False, page.is_plain
    references_from: list[tuple[int, bool]] = []

    for start, line, after_gap in page.lines():
        finished = ends_sentence(line)
        if finished and after_gap and closed and line[:2].istitle() and line[1].isalpha():
            # The commonest line by far is a whole paragraph, and needs none of the tests below.
            open_block = Block(start, start + len(line), False, None, interrupted)
            blocks.append(open_block)
            previous, interrupted = line, False
            continue
        closed = finished and page.is_plain
        if not finished and (line in page.heads or furniture.is_page_number(line)):
            if open_block and not ends_sentence(previous) and not looks_like_title(previous):
                open_block.cut_at_end = interrupted = True
            open_block = None
            continue
        opens_references = not finished and furniture.is_reference_heading(line)
        if opens_references or line.startswith(("# ", "## ", "### ", "#### ", "Appendix")):
            references_from.append((start, opens_references))
            if opens_references or line[0] == "#":
                open_block = None
                continue
        if line[0] == ">" or (not finished and furniture.is_layout(line)):
            open_block = None
            continue

        continues = open_block is not None and (
            page.continues(previous, line, after_gap)
            or (text[open_block.end : start] == "\f" and not looks_like_title(previous))
        )
        marker = _MARKER.match(line)
        if (
            marker
            and continues
            and open_block
            and page.is_wrapped_number(open_block, previous, line)
        ):
            marker = None
        turn = page.turn(line) if page.is_transcript else None
        if turn:
            speaker = turn[1]
        end = start + len(line)
        if open_block and continues and not marker and not turn:
            open_block.end = end
        else:
            label = turn or marker
            start += label.end() if label else 0
            open_block = Block(start, end, marker is not None, speaker, interrupted)
            blocks.append(open_block)
        previous, interrupted = line, False
    return _without_citations(text, blocks, references_from)


def _without_citations(
    text: str, blocks: list[Block], headings: list[tuple[int, bool]]
) -> list[Block]:
    if not any(opens for _, opens in headings) and "] " not in text:
        return blocks
    kept, in_references, upcoming = [], False, headings[::-1]
    for block in blocks:
        while upcoming and upcoming[-1][0] <= block.start:
            in_references = upcoming.pop()[1]
        if not furniture.is_citation(text[block.start : block.end], in_references):
            kept.append(block)
    return kept


class _Page:
    """What the whole document tells about any one of its lines."""

    def __init__(self, text: str) -> None:
        self._lines = text.splitlines(keepends=True)
        self.heads = furniture.running_heads(text)
        self.is_transcript = ":" in text and self._has_turns()
        self.is_plain = not (self.is_transcript or self._is_double_spaced or "Appendix" in text)

    def lines(self) -> Iterator[tuple[int, str, bool]]:
        """Each line outside code fences, stripped, with its offset and if a blank one precedes."""
        offset, after_gap, fenced = 0, True, False
        for raw in self._lines:
            line = raw.strip()
            if not line:
                after_gap = after_gap or raw != "\f"
            elif line.startswith("```") and line.count("`") == 3:
                fenced, after_gap = not fenced, True
            elif not fenced:
                yield offset + raw.find(line[0]), line, after_gap
                after_gap = False
            offset += len(raw)

    def turn(self, line: str) -> re.Match[str] | None:
        """The "Name: " that opens a line, if any."""
        match = _SPEAKER.match(line) if ":" in line[:200] else None
        return match if match and match[1].split()[0].lower() not in _NOT_SPEAKERS else None

    def continues(self, previous: str, line: str, after_gap: bool) -> bool:
        """Whether a line carries on the text of the one before it."""
        if ends_sentence(previous):
            # After an abbreviation it does; the sentence splitter tells the two apart.
            return not after_gap or (self._is_double_spaced and self._is_full(previous, line))
        if previous[-1] == ":":
            return line[0].islower() and (self._is_double_spaced or not after_gap)
        if after_gap and not self._is_double_spaced:
            # A stray blank line inside a sentence, unless the line before is a heading.
            return line[0].islower() and line[:4].islower() and len(previous) > _NARROWEST_WRAP
        last_word = previous.rpartition(" ")[2]
        if line[:2].islower() or previous[-1] in ",;-\u2010\xad(&" or last_word in _UNFINISHED:
            return True
        return self._is_full(previous, line) and not (
            looks_like_title(previous) and len(previous) < 0.9 * self._width
        )

    def is_wrapped_number(self, block: Block, previous: str, line: str) -> bool:
        """Whether what looks like a list mark is the "12." of a wrapped "May 12."."""
        unfinished = not block.is_item and not ends_sentence(previous) and previous[-1] not in ":;"
        is_first_mark = line.startswith(("1.", "1)", "a)", "(1)", "(a)", "- ", "* ", *_BULLETS))
        return unfinished and not is_first_mark and self._is_full(previous, line)

    def _is_full(self, previous: str, line: str) -> bool:
        """Whether the line's first word would have had trouble fitting on the one before."""
        needed = len(previous) + 1 + len(line.partition(" ")[0])
        return 0.8 * self._width < needed and len(previous) < 1.3 * self._width

    @cached_property
    def _filled(self) -> list[str]:
        return list(filter(None, map(str.strip, self._lines)))

    @cached_property
    def _width(self) -> float:
        """The width at which lines are wrapped, or infinity if they are not."""
        lengths = sorted(map(len, self._filled))
        width = lengths[int(0.9 * len(lengths))]
        full = [n for n, line in enumerate(self._filled[:-1]) if len(line) > 0.75 * width]
        run_on = sum(not ends_sentence(self._filled[n]) for n in full)
        # Notes, one to a line and with no full stops, look wrapped but never end a sentence.
        punctuated = any(map(ends_sentence, self._filled))
        is_wrapped = _NARROWEST_WRAP <= width <= _WIDEST_WRAP and 2 * run_on >= len(full)
        return width if is_wrapped and punctuated else float("inf")

    @cached_property
    def _is_double_spaced(self) -> bool:
        """Whether even wrapped lines have blank lines between them."""
        filled = self._filled
        if len(filled) < 4 or len(self._lines) < 1.9 * len(filled) - 1 or self.is_transcript:
            return False
        return 4 * sum([line[0].islower() for line in filled]) > len(filled) and (
            self._width < _WIDEST_WRAP
        )

    def _has_turns(self) -> bool:
        """Whether the labels name speakers, rather than the terms of a glossary."""
        turns = [turn for line in self._lines[:400] if ":" in line and (turn := self.turn(line))]
        names = {turn[1] for turn in turns}
        if len(names) < 2 or 12 * len(turns) < len(self._filled[:200]):
            return False
        # A name in capitals on a line of its own is how scripts and court records set a turn.
        personal = sum(bool(_PERSONAL.search(t.string)) or t.string.isupper() for t in turns)
        return len(names) <= 0.7 * len(turns) or 2 * personal >= len(turns)
