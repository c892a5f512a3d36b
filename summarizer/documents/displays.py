"""Finds the lines of plain text that are set out and not wrapped: listings and runs of records."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from summarizer.core.patterns import lazy_pattern
from summarizer.core.typography import LIST_MARK, ends_sentence, is_figure, is_row_of_figures
from summarizer.languages.english.words import STOP_WORDS

_LINE = lazy_pattern(r"[^\r\n\f]+(?:\r?\n|\r)?")
_COMMAND_OR_SETTING = lazy_pattern(r"(?:\d+ +)?(?:[$%#] \S|[\w.-]+ ?= ?\S|/\w\S*$)")
_CODE_SIGN = lazy_pattern(r"=|\.\.\.")
# Not the marks inside "10:30", "1,000" and "https://".
_SEPARATOR = lazy_pattern(r"[:;,|](?:(?<=[^\s\d].)[^\s/\d]|(?<=\d.)[^\W\d]|(?<=[^\W\d].)\d)|\t|   ")
_FEWEST_RECORDS = 5
# Fewer bare names than this may well be a site's menu.
_FEWEST_NAMES = 20
_LONGEST_NAME = 50
_LONGEST_RECORD = 300
_ENOUGH_LINES = lazy_pattern(
    rf"(?:[ \t]*+\S[^\r\n\f]*+(?:\r?\n|\r)){{{_FEWEST_RECORDS - 1}}}[ \t]*+\S"
)
_LEAST_INDENT = 2
_DEEPEST_INDENT = 80


def margin_at(text: str, start: int) -> str:
    """The spaces and tabs before the line whose first character is at `start`."""
    before = text[max(0, start - _DEEPEST_INDENT) : start]
    return before[len(before.rstrip(" \t")) :]


def indent_at(text: str, start: int) -> int:
    """The width of that margin."""
    return len(margin_at(text, start).expandtabs())


def listing_end(text: str, start: int, prose_indent: int, is_introduced: bool) -> int | None:
    """Where the listing ends that starts here, if one does."""

    def is_inset(offset: int) -> bool:
        return indent_at(text, offset) >= prose_indent + _LEAST_INDENT

    if not is_inset(start):
        return None
    lines = []
    for offset, line in takewhile(lambda entry: is_inset(entry[0]), _lines_from(text, start)):
        if not _COMMAND_OR_SETTING.match(line) and _is_prose(line):
            return None
        lines.append(line)
        end = offset + len(line)
    is_code = any(map(_COMMAND_OR_SETTING.match, lines))
    if not lines or not (is_code or (is_introduced and not records_end(text, start))):
        return None
    is_table = 2 * sum(map(is_row_of_figures, lines)) >= len(lines)
    is_marked = LIST_MARK.match(lines[0]) or lines[0].startswith(("```", "|", ">"))
    return None if is_table or is_marked or not any(map(str.isalnum, lines[0])) else end


def records_end(text: str, start: int) -> int | None:
    """Where the run of like lines ends that starts here, if there are enough to make a list."""
    if not _ENOUGH_LINES.match(text, start):
        return None
    return _run_end(text, start, _has_fields, _FEWEST_RECORDS) or _run_end(
        text, start, _is_name, _FEWEST_NAMES
    )


def is_term(text: str, start: int, line: str) -> bool:
    """Whether a line is a setting with its value, and what it means is indented under it."""
    if not (line[0].islower() and (": " in line or "=" in line)) or _is_prose(line):
        return False
    offset, below = next(islice(_lines_from(text, start), 1, None), (start, line))
    return below[0].isupper() and indent_at(text, offset) > indent_at(text, start)


def _lines_from(text: str, start: int) -> Iterator[tuple[int, str]]:
    """The offset and text of each line, up to the next blank one."""
    while (raw := _LINE.match(text, start)) and (line := raw[0].strip()):
        yield start + raw[0].find(line[0]), line
        start = raw.end()


def _run_end(text: str, start: int, is_like: Callable[[str], bool], fewest: int) -> int | None:
    run = list(takewhile(lambda entry: is_like(entry[1]), _lines_from(text, start)))
    return run[-1][0] + len(run[-1][1]) if len(run) >= fewest else None


def _has_fields(line: str) -> bool:
    if len(line) > _LONGEST_RECORD or not _SEPARATOR.search(line) or not _may_be_record(line):
        return False
    return ("  " not in line and "\t" not in line) or not (
        _is_prose(line) or sum(map(is_figure, line.split()[-2:])) == 2
    )


def _is_name(line: str) -> bool:
    return (
        len(line) <= _LONGEST_NAME
        and not (line[0].islower() and " " in line)
        and not (": " in line or line.endswith((",", ";")) or _is_prose(line))
        and _may_be_record(line)
    )


def _may_be_record(line: str) -> bool:
    return line[0].isalnum() and not (LIST_MARK.match(line) or is_row_of_figures(line))


def _is_prose(line: str) -> bool:
    words = line.split()
    small_words = sum(word in STOP_WORDS for word in words)
    is_finished = ends_sentence(line) and words[-1][0].isalnum() and not _CODE_SIGN.search(line)
    return is_finished or (small_words >= 3 and 4 * small_words > len(words))
