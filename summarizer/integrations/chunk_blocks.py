"""The blocks of a chunk, which is Markdown or plain text that may start and stop anywhere.

A retriever has judged all of it worth reading, so all is a candidate but what was cut in two.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from summarizer.core.typography import CELL_BREAK, ends_sentence
from summarizer.documents.blocks import Block, Place
from summarizer.documents.document import Structure
from summarizer.documents.layout import infer_blocks
from summarizer.documents.outline import outlined
from summarizer.integrations.chunks import Run
from summarizer.languages.english import stops, words

_LINE = re.compile(r"^.*$", re.M)
_QUOTE_MARKS = re.compile(r"^[ \t]*(?:>(?![=\d>])[ \t]?)+(?:\[!\w+\])?", re.M)
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*([^`~]*)")
_ONLY_MARKUP = re.compile(
    r"\s*(?:</?(?:div|span|p|details|section|a|br)\b[^<>]*>\s*|:::.*|<!--.*-->)+"
)
# Markdown has no lists of definitions. Converters put a hard break between a term and its meaning.
_TERM = re.compile(r"\s*(?:<span[^<>]*>|</span>|\*\*)*`[^`]+`.{0,200}(?<![.,!? ])(?: {2,}|\\)")
# Below every other heading.
TERM_LEVEL = 8
_RULE = re.compile(r"[\s|:]*-[-\s|:]*")
_CODE = re.compile(r"[;,{}[]$|^[$#] |^[\w.]+ = |\w\(.*\)$| --?\w")
_CODE_OR_LINK = re.compile(r"`[^`\n]+`|\[[^][\n]*\]\([^()\n]*\)")
_FIRST_WORD = re.compile(r"[\"“‘'(\[*_]*([\w`$€£<{]\w*)")
_PROSE = ("paragraph", "list_item", "turn", "form_field", "heading")


class _Line(NamedTuple):
    start: int
    end: int
    text: str


def structures_of(runs: Sequence[Run]) -> list[Structure]:
    """Each run's blocks, and its text with spaces for the marks of quotations."""
    runs = [replace(run, text=_unquoted(run.text)) for run in runs]
    blocks = [_blocks(run.text) for run in runs]
    # Whether a sentence is cut shows best among all the runs.
    edges = _Edges(runs, blocks)
    return [
        Structure(run.text, tuple(outlined(run.text, edges.marked(run, found))))
        for run, found in zip(runs, blocks, strict=True)
    ]


def _unquoted(text: str) -> str:
    """In a listing, the same sign is a prompt."""
    lines = _lines(text)
    return "\n".join(
        line.text if kind == "code" else _QUOTE_MARKS.sub(lambda m: " " * len(m[0]), line.text)
        for kind, line in zip(_kinds(lines), lines, strict=True)
    )


def _lines(text: str) -> list[_Line]:
    return [_Line(*line.span(), line[0]) for line in _LINE.finditer(text)]


def _blocks(text: str) -> list[Block]:
    lines, found, prose = _lines(text), list[Block](), list[str]()
    for kind, members in groupby(zip(_kinds(lines), lines, strict=True), key=lambda pair: pair[0]):
        some = [line for _, line in members]
        if kind == "code":
            whole = [line for line in some if line not in (lines[0], lines[-1]) or _is_whole(line)]
            found += _listing(text, whole[0].start, whole[-1].end) if whole else []
        elif kind == "term":
            term = text[some[0].start : some[-1].end]
            start, end = some[-1].end - len(term.lstrip()), some[0].start + len(term.rstrip(" \\"))
            found.append(Block("heading", start, end, level=TERM_LEVEL))
        elif kind == "row":
            found += _rows(some, some[0] is lines[0], not text[some[-1].end :].strip())
        prose += [line.text if kind == "prose" else " " * len(line.text) for line in some]
    rest = "\n".join(prose)
    found += (_settled(text, block) for block in infer_blocks(rest))
    found = _through_listings(text, sorted(found, key=lambda block: block.start))
    # What plain text would lose as a menu or a row of figures is, in a chunk, part of a listing.
    bounds = [0, *(edge for block in found for edge in (block.start, block.end)), len(text)]
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        last = rest.rfind("\n", start, end) if end < len(text) else end
        for lost in re.finditer(
            r"^[^\w\n]*\w.*(?:\n.*\S.*)*", rest[start : max(start, last)], re.M
        ):
            found += _listing(text, start + lost.start(), start + lost.end())
    return sorted(found, key=lambda block: block.start)


def _kinds(lines: Sequence[_Line]) -> Iterator[str]:
    """For each line: "code", "markup", "term", "row" or "prose"."""
    fences = [_FENCE.fullmatch(line.text) for line in lines]
    is_code = _starts_in_code(lines, fences)
    for line, fence in zip(lines, fences, strict=True):
        if fence:
            is_code = bool(fence[1].strip()) or not is_code
            yield "markup"
        elif is_code:
            yield "code"
        elif _ONLY_MARKUP.fullmatch(line.text):
            yield "markup"
        elif _TERM.fullmatch(line.text):
            yield "term"
        else:
            is_row = line.text.lstrip().startswith("|") or CELL_BREAK in line.text
            yield "row" if is_row else "prose"


def _starts_in_code(lines: Sequence[_Line], fences: Sequence[re.Match[str] | None]) -> bool:
    """Whether the first fence closes a listing, which shows by what is around it."""
    first, *later = [n for n, fence in enumerate(fences) if fence] or [0]
    names = [bool(fence and fence[1].strip()) for fence in fences]
    if not first or names[first]:
        return False
    before = lines[first - 1].text.rstrip()
    is_followed_by_gap = first + 1 == len(lines) or not lines[first + 1].text.strip()
    return bool(later and names[later[0]]) or (is_followed_by_gap and bool(before))


def _is_whole(line: _Line) -> bool:
    """Whether a line of code at a chunk's edge shows no sign of going on beyond it."""
    return line.text.count("(") == line.text.count(")") and not line.text.endswith((",", "\\"))


def _listing(text: str, start: int, end: int) -> list[Block]:
    code = text[start:end]
    start += code.rfind("\n", 0, len(code) - len(code.lstrip())) + 1
    return [Block("code", start, start + len(text[start:end].rstrip()))] * bool(code.strip())


def _rows(lines: Sequence[_Line], is_first: bool, is_last: bool) -> Iterator[Block]:
    """A table's rows. At the chunk's edge, one with fewer cells than its neighbour is cut."""
    bars = [line.text.count("|") for line in lines]
    cut = {0} if is_first and bars[1:] and bars[0] < bars[1] else set()
    if is_last and bars[1:] and bars[-1] < bars[-2]:
        cut.add(len(lines) - 1)
    row = 0
    for number, (line, following) in enumerate(pairwise([*lines, None])):
        assert line
        if number not in cut and any(map(str.isalnum, line.text)):
            # An empty first cell stays, or the others would seem to move to the left.
            cells, row = line.text.strip().removeprefix("|").lstrip().rstrip("| \t"), row + 1
            start = line.start + line.text.rindex(cells)
            is_header = bool(following and _RULE.fullmatch(following.text))
            yield Block("table_row", start, start + len(cells), Place(row=row), is_header=is_header)


def _settled(text: str, block: Block) -> Block:
    if block.kind == "heading" and not _has_heading_mark(text, block):
        return (
            block._replace(kind="code", level=0)
            if _CODE.search(text[block.start : block.end])
            else block
        )
    return block._replace(unbroken=block.unbroken or _unbroken(text, block.start, block.end))


def _has_heading_mark(text: str, block: Block) -> bool:
    return block.level == TERM_LEVEL or text[: block.start].rstrip(" ").endswith("#")


def _unbroken(text: str, start: int, end: int) -> tuple[tuple[int, int], ...]:
    return tuple(found.span() for found in _CODE_OR_LINK.finditer(text, start, end))


def _through_listings(text: str, blocks: Sequence[Block]) -> list[Block]:
    """Join "A column declared as", the listing after it, and "rounds to five places"."""
    joined: list[Block] = []
    for block in blocks:
        if joined and block.end <= joined[-1].end:
            continue
        joined.append(block)
        if len(joined) < 3 or joined[-2].kind != "code":
            continue
        opening, listing, rest = joined[-3:]
        is_open = opening.kind in _PROSE and text[opening.end - 1].isalpha()
        is_heading = _has_heading_mark(text, opening)
        if is_open and not is_heading and _is_lower(text[rest.start : rest.end].split()[0]):
            unbroken = (
                *_unbroken(text, opening.start, opening.end),
                (listing.start, listing.end),
                *_unbroken(text, rest.start, rest.end),
            )
            joined[-3:] = [
                opening._replace(kind="paragraph", level=0, end=rest.end, unbroken=unbroken)
            ]
    return joined


class _Edges:
    """Tells which runs start or stop in the middle of a sentence."""

    def __init__(self, runs: Sequence[Run], blocks: Sequence[Sequence[Block]]) -> None:
        self._text = "\n".join(run.text for run in runs)
        starts = [_opening(run, found) for run, found in zip(runs, blocks, strict=True)]
        is_joined = any(len(run.members) > 1 for run in runs)
        # Records, such as tickets and chat, come whole, with neither capitals nor full stops.
        self._has_stops = is_joined or bool(re.search(r"[.!?。](?:\s|$)", self._text))
        self._has_capitals = len(runs) == 1 or self._text != self._text.lower()
        self._is_cutting = any(map(_is_lower, starts)) or any(
            self._stops_short(run, found) for run, found in zip(runs, blocks, strict=True)
        )

    def marked(self, run: Run, blocks: list[Block]) -> list[Block]:
        """A run's blocks, with those that are cut marked so."""
        blocks = list(blocks)
        stops_short = self._stops_short(run, blocks)
        if (word := _opening(run, blocks)) and self._goes_on(word):
            blocks[0] = blocks[0]._replace(kind="paragraph", cut_at_start=True)
        if stops_short:
            blocks[-1] = blocks[-1]._replace(kind="paragraph", cut_at_end=True)
        return blocks

    def _goes_on(self, word: str) -> bool:
        """Whether a word that opens a run carries a sentence on. A name or a number might."""
        if not word[0].isalnum() and word[0] not in "`$€£<{":
            return True
        if _is_lower(word):
            return self._has_capitals
        if word.istitle() and word != "I" and word.lower() in words.STOP_WORDS:
            return False
        is_plain = word.isalpha() and word.istitle() and word != "I"
        # A name shows by its capital within a sentence, or by the next word's.
        is_name = not is_plain or re.search(rf"[a-z,] {word}\b|\b{word} [A-Z]", self._text)
        return self._is_cutting and bool(is_name)

    def _stops_short(self, run: Run, blocks: Sequence[Block]) -> bool:
        if not blocks or blocks[-1].kind not in _PROSE or run.text[blocks[-1].end :].count("\n"):
            return False
        last = blocks[-1]
        text = run.text[last.start : last.end]
        word = text.rpartition(" ")[2]
        if ends_sentence(text):
            return word[:-1].lstrip("(").lower() in stops.NEVER_FINAL | stops.TITLES
        if text.endswith(",") or word in words.UNFINISHED:
            return True
        # Items and fields often have no full stop. Then those before them have none either.
        before = blocks[-2] if blocks[1:] and blocks[-2].kind == last.kind != "paragraph" else None
        is_like_before = before and not ends_sentence(run.text[before.start : before.end])
        return (
            self._has_stops and last.kind != "heading" and not (is_like_before or text[-1] == ":")
        )


def _opening(run: Run, blocks: Sequence[Block]) -> str:
    """The word or mark with which a run opens, unless something shows that a block starts there."""
    if run.start == 0 or not blocks or blocks[0].kind not in _PROSE:
        return ""
    if run.text[: blocks[0].start].strip() or blocks[0].level == TERM_LEVEL:
        return ""
    word = _FIRST_WORD.match(run.text, blocks[0].start)
    return word[1] if word else run.text[blocks[0].start] * (run.text[blocks[0].start] in ",;:).")


def _is_lower(word: str) -> bool:
    """A program's name, such as "pg_dump", opens a sentence in lower case too."""
    return word[:1].islower() and word.islower() and "_" not in word
