"""Summaries as Markdown, with a footnote for each source."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from summarizer.output.citations import Citations, new_speaker
from summarizer.text.tidy import visible

if TYPE_CHECKING:
    from summarizer.output.summary import Summary

# Markup anywhere, what would turn an address into a link, and what would start a list.
_MARKUP = re.compile(r"[\\`*_\[\]#|~$^{}@]|:(?=//)|(?<=www)\.|^[-+=:(]|(?<=\d)[.)](?= )|!$")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def to_markdown(summaries: "Sequence[Summary]") -> str:
    """One section for each summary, then the footnotes of all."""
    citations = Citations()
    blocks = [block for summary in summaries for block in _section(summary, citations)]
    notes = (f"[^{number}]: {_escape(name)}" for name, number in citations.numbers.items())
    return "\n\n".join(filter(None, [*blocks, "\n".join(notes)])) + "\n"


def _section(summary: "Summary", citations: Citations) -> Iterator[str]:
    if summary.query:
        yield f"## {_escape(summary.query)}"
    for notice in summary.notices:
        yield f"> {_escape(notice)}"
    parts = []
    for index, sentence in enumerate(summary.sentences):
        speaker = new_speaker(summary.sentences, index)
        label = f"**{_escape(speaker)}:** " if speaker else ""
        parts.append(f"{label}{_escape(sentence.text)}[^{citations.number(sentence)}]")
    yield " ".join(parts)

    explained = []
    for sentence in summary.sentences:
        if sentence.similar is not None:
            explained.append(f"- {_escape(sentence.text)}")
        if sentence.query_words:
            explained.append(f"  - Query words: {_escape(', '.join(sentence.query_words))}")
        for other in sentence.similar or ():
            explained.append(f"  - Similar: {_escape(other.text)}[^{citations.number(other)}]")
    yield "\n".join(explained)


def _escape(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        # A full stop after a number is a list mark only where the number opens the line.
        is_prose = match[0] in ".)" and match.string[match.start() - 1].isdigit()
        return match[0] if is_prose and not text[: match.start()].isdigit() else "\\" + match[0]

    return _MARKUP.sub(escape, visible(text)).translate(_ENTITIES)
