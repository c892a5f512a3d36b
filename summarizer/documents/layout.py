"""Infers the blocks of plain text, which has no markup to give them."""

from bisect import bisect_left

from summarizer.core import typography
from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import (
    ESCAPE_TAIL,
    INVISIBLE,
    OVERSTRUCK,
    SOFT_HYPHEN,
    ends_sentence,
)
from summarizer.documents.blocks import Block, Kind, Place
from summarizer.documents.displays import indent_at, is_term, listing_end, margin_at, records_end
from summarizer.documents.lines import Lines, is_layout
from summarizer.documents.outline import outlined
from summarizer.documents.turns import speaker_label, with_turns
from summarizer.documents.unfinished import settle_unfinished
from summarizer.languages.english.words import looks_like_title

_BLANK = lazy_pattern(
    f"[{INVISIBLE.replace(SOFT_HYPHEN, '')}\xa0\x1f\u1680\u2000-\u200a\u202f\u205f\u3000]"
    f"(?:{ESCAPE_TAIL})?"
)
_OVERSTRUCK = lazy_pattern(OVERSTRUCK)
_INLINE_BULLET = lazy_pattern(" ([•▪●] )")
_PRINTABLE_ASCII = bytes([*range(9, 14), *range(32, 127)])
# Not the number sign of "# of beds".
_HASHES = lazy_pattern(r"(#{1,6}) +(?!of )(?=\S)")
# Not the sign of ">50%".
_QUOTED = lazy_pattern(r">(?!=| ?[$€£]?\d)")
_FENCED = lazy_pattern(r"```[^`\n]*\n(?:[ \t\r]*\n)*((?:(?![ \t]*```)[^\n]*\n)*+)[ \t]*```+")
_HEADER_RULE = lazy_pattern(r"[ \t\r]*\n[ \t]*\|(?: ?:?-+:? ?\|)+")
_OPENS_PLAINLY = lazy_pattern(r'"?[A-Z][a-z]|"[A-Z]|[AI] ')
_SHORT_ABBREVIATION = lazy_pattern(r"\b[A-Z]\w{0,3}\.$")


def blank_invisible(text: str) -> str:
    """The text with a space for each character that shows nothing, so that offsets still hold."""
    if text.isascii() and not text.encode().translate(None, _PRINTABLE_ASCII):
        return text
    return _BLANK.sub(lambda match: " " * len(match[0]), text)


def infer_blocks(original: str) -> list[Block]:
    """The blocks of a text. Menus, rows of figures, running heads and quoted replies get none."""
    if "\b" not in original:
        return _infer(original)
    removed = [pair.start() - 2 * n for n, pair in enumerate(_OVERSTRUCK.finditer(original))]

    def restored(offset: int) -> int:
        return offset + 2 * bisect_left(removed, offset)

    return [
        block._replace(
            start=restored(block.start),
            end=restored(block.end),
            unbroken=tuple((restored(start), restored(end)) for start, end in block.unbroken),
        )
        for block in _infer(_OVERSTRUCK.sub("", original))
    ]


def _infer(original: str) -> list[Block]:
    text = blank_invisible(original)
    if any(map(text.__contains__, "•▪●")):
        text = _INLINE_BULLET.sub(r"\n\1", text)
    lines = Lines(text, original)
    blocks = _Grouper(text, lines).group()
    if lines.is_transcript:
        blocks = with_turns(blocks, [text[block.start : block.end] for block in blocks])
    return list(outlined(text, settle_unfinished(text, blocks)))


class _Grouper:
    """Joins lines into blocks."""

    def __init__(self, text: str, lines: Lines) -> None:
        self._text, self._lines = text, lines
        self._blocks: list[Block] = []
        self._previous = ""
        self._is_open = self._is_interrupted = False
        self._resume = self._records_end = 0
        # Where the last line of running text starts.
        self._prose_start = 0
        self._is_after_term = False
        self._indents: list[int] = []
        # The last line of the open block, if it could as well be the heading of the next.
        self._loose: tuple[int, Block] | None = None

    def group(self) -> list[Block]:
        is_closed = is_plain = self._lines.is_plain
        for start, line, after_gap, place in self._lines:
            if start < self._resume:
                continue
            is_finished = line[-1] == "." or ends_sentence(line)
            if is_finished and after_gap and is_closed and _OPENS_PLAINLY.match(line):
                # The commonest line by far is a whole paragraph, and needs no other test.
                self._open("paragraph", start, start + len(line), place)
                self._previous, self._prose_start = line, start
                continue
            is_closed = is_finished and is_plain
            if not is_finished and (line in self._lines.heads or typography.is_page_number(line)):
                self._interrupt()
            elif (
                self._read_display(start, line, after_gap, place)
                or self._read_markup(start, line, place)
                or (not is_finished and is_layout(line))
            ):
                self._close()
            else:
                self._read_prose(start, line, after_gap, place)
                self._previous, self._prose_start = line, start
        self._close()
        return self._blocks

    def _read_display(self, start: int, line: str, after_gap: bool, place: Place) -> bool:
        """Take a record, or the whole listing that a line opens. Return whether it was either."""
        text, end = self._text, start + len(line)
        # Most lines of news stand alone at the margin, as neither does.
        is_alone = after_gap and text[start - 1] == "\n" and text.startswith("\n\n", end)
        if is_alone or self._lines.is_transcript:
            return False
        is_introduced = self._previous.endswith(":")
        if self._blocks and (after_gap or (is_introduced and self._is_open)):
            prose_indent = indent_at(text, self._prose_start)
            if last := listing_end(text, start, prose_indent, is_introduced):
                # With its indent, so that the lines under it keep their places.
                self._open("code", start - len(margin_at(text, start)), last, place)
                self._resume = last
                return True
        if start >= self._records_end:
            self._records_end = records_end(text, start) or 0
        if start < self._records_end:
            self._open("list_item", start, end, place, level=1, marker="-")
            self._blocks[-1] = self._blocks[-1]._replace(unbroken=((start, end),))
        return start < self._records_end

    def _read_markup(self, start: int, line: str, place: Place) -> bool:
        """Take a line that is marked as Markdown or mail marks it. Return whether it was."""
        end = start + len(line)
        if line[0] == "#" and (hashes := _HASHES.match(line)):
            self._open("heading", start + hashes.end(), end, place, level=len(hashes[1]))
        elif line[0] == "`" and (fenced := _FENCED.match(self._text, start)):
            self._resume, first = fenced.end(), fenced.start(1)
            if code := fenced[1].rstrip():
                self._open("code", first, first + len(code), place.after(self._text[start:first]))
        elif line[0] == line[-1] == "|":
            return self._read_row(start, line, place)
        else:
            return line[0] == ">" and bool(_QUOTED.match(line) or self._follows_quote(start))
        return True

    def _read_row(self, start: int, line: str, place: Place) -> bool:
        rule = _HEADER_RULE.match(self._text, start + len(line))
        above = self._blocks[-1].place if self._blocks else Place()
        is_next = above.row and above.line and place.line and place.line - above.line <= 2
        cells = line[1:].strip("| ")
        if not (rule or is_next) or not any(map(str.isalnum, cells)):
            return False
        # An empty first cell stays, or the others would seem to move to the left.
        start += 1 + len(line[1:]) - len(line[1:].lstrip())
        end = self._text.index(cells, start) + len(cells)
        row = 1 if rule else (above.row or 0) + 1
        self._open("table_row", start, end, place._replace(row=row))
        self._blocks[-1] = self._blocks[-1]._replace(is_header=bool(rule))
        return True

    def _follows_quote(self, start: int) -> bool:
        before = self._text[max(0, start - 300) : start].rstrip(" ").removesuffix("\n")
        return bool(_QUOTED.match(before.rpartition("\n")[2].lstrip()))

    def _read_prose(self, start: int, line: str, after_gap: bool, place: Place) -> None:
        lines, previous, end = self._lines, self._previous, start + len(line)
        block = self._blocks[-1] if self._is_open else None
        if block and not (
            lines.continues(previous, line, after_gap)
            or (self._text[block.end : start] == "\f" and not looks_like_title(previous))
        ):
            block = None
        if self._is_after_term and self._is_open:
            block = self._blocks[-1]
        self._is_after_term = (after_gap or ends_sentence(previous)) and is_term(
            self._text, start, line
        )
        mark = typography.LIST_MARK.match(line)
        if mark and block and lines.is_wrapped_number(block, previous, line):
            mark = None
        if self._is_after_term or (lines.is_transcript and speaker_label(line)):
            self._open("paragraph", start, end, place)
        elif mark:
            level = self._list_level(start)
            self._open("list_item", start + mark.end(), end, place, level, mark[0].strip())
        elif block:
            is_loose = ends_sentence(previous) and not _SHORT_ABBREVIATION.search(previous[-6:])
            is_loose = is_loose and not ends_sentence(line) and not line[0].islower()
            self._loose = (block.end, Block("paragraph", start, end, place)) if is_loose else None
            self._blocks[-1] = block._replace(end=end)
        else:
            self._open("paragraph", start, end, place)

    def _list_level(self, start: int) -> int:
        indent = indent_at(self._text, start)
        if not self._blocks or self._blocks[-1].kind != "list_item":
            self._indents = []
        # One space more only lines a "9." up with a "10.".
        self._indents = [outer for outer in self._indents if outer < indent - 1] + [indent]
        return len(self._indents)

    def _open(
        self,
        kind: Kind,
        start: int,
        end: int,
        place: Place,
        level: int = 0,
        marker: str | None = None,
    ) -> None:
        if self._loose:
            self._close()
        block = Block(kind, start, end, place, (), None, level, marker)
        self._blocks.append(block._replace(cut_at_start=True) if self._is_interrupted else block)
        self._is_open, self._is_interrupted = True, False

    def _close(self) -> None:
        if self._loose:
            end, line = self._loose
            self._blocks[-1:] = [self._blocks[-1]._replace(end=end), line]
        self._is_open, self._loose = False, None

    def _interrupt(self) -> None:
        previous = self._previous
        if self._is_open and not ends_sentence(previous) and not looks_like_title(previous):
            self._blocks[-1] = self._blocks[-1]._replace(cut_at_end=True)
            self._is_interrupted, self._loose = True, None
        self._close()
