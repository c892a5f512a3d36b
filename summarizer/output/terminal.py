"""A summary wrapped for a terminal, with numbered sources."""

import re
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from click import style

from summarizer.output.citations import Citations, describe, new_speaker

if TYPE_CHECKING:
    from summarizer.output.summary import Summary

# Holds a mark to its sentence through wrapping. Tidied text has no no-break space of its own.
_GLUE = "\xa0"
_MARK = re.compile(rf"{_GLUE}(\[\d+\])")


def to_terminal(summary: "Summary", width: int) -> str:
    """The query, the summary, its sources and any explanations, with colour codes."""
    citations, parts = Citations(), []
    for index, sentence in enumerate(summary.sentences):
        speaker = new_speaker(summary.sentences, index)
        said = f"{speaker}: {sentence.text}" if speaker else sentence.text
        parts.append(f"{said}{_GLUE}[{citations.number(sentence)}]")
    body = _MARK.sub(lambda mark: " " + style(mark[1], fg="cyan"), _wrap(" ".join(parts), width))
    sources = (
        style(_wrap(name, width, f"[{number}] "), dim=True)
        for name, number in citations.numbers.items()
    )
    heading = [style(_wrap(summary.query, width), bold=True)] if summary.query else []
    return "\n\n".join([*heading, body, "\n".join(sources), *_explanations(summary, width)])


def _explanations(summary: "Summary", width: int) -> Iterator[str]:
    for number, sentence in enumerate(summary.sentences, 1):
        if sentence.similar is None:
            continue
        lines = [style(_wrap(sentence.text, width, f"{number}. "), bold=True)]
        if summary.query:
            words = ", ".join(sentence.query_words or ["none"])
            lines.append(_wrap(f"Query words: {words}", width, "   "))
        lines += [
            _wrap(f"Similar, in {describe(other)}: {other.text}", width, "   - ")
            for other in sentence.similar
        ] or ["   No similar sentence in another document."]
        yield "\n".join(lines)


def _wrap(text: str, width: int, prefix: str = "") -> str:
    return textwrap.fill(
        text,
        width,
        initial_indent=prefix,
        subsequent_indent=" " * len(prefix),
        break_long_words=False,
        break_on_hyphens=False,
    )
