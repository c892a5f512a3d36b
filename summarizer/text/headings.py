"""Words that stand over sentences rather than in them: titles, headings and speakers' names."""

from collections import defaultdict

from summarizer.text.pile import Pile, memoized
from summarizer.text.terms import content_stems

_LONGEST_HEADING = 120
# A heading is taken to speak of this many of the sentences under it.
_REACH = 2


@memoized
def rows_by_heading_stem(pile: Pile) -> dict[str, list[int]]:
    """For each stem, the sentences that open a document or section with it in its heading."""
    found: dict[str, list[int]] = defaultdict(list)
    end = 0
    for row, (span, position) in enumerate(zip(pile.spans, pile.position.tolist(), strict=True)):
        if not position or (span.start - end > 4 and not span.speaker):
            document = pile.documents[pile.document_of[row]]
            # The last line of what the splitter left out before this sentence.
            before = document.text[max(end if position else 0, span.start - 400) : span.start]
            line = before.rpartition("\n")[0].rstrip().rpartition("\n")[2]
            heading = line if len(line) < _LONGEST_HEADING and "|" not in line else ""
            if not position and document.title:
                heading = f"{document.title} {heading}"
            for stem in content_stems(heading, pile.language.code) if heading else ():
                found[stem] += range(row, min(row + _REACH, pile.end_row[row]))
        end = span.end
    return dict(found)


@memoized
def rows_by_speaker(pile: Pile) -> dict[str, list[int]]:
    """Each speaker's sentences."""
    found: dict[str, list[int]] = defaultdict(list)
    for row, span in enumerate(pile.spans):
        if span.speaker:
            found[span.speaker].append(row)
    return dict(found)


@memoized
def rows_by_speaker_stem(pile: Pile) -> dict[str, list[int]]:
    """For each stem, the sentences of the speakers who have it in their names."""
    found: dict[str, list[int]] = defaultdict(list)
    for speaker, rows in rows_by_speaker(pile).items():
        for stem in content_stems(speaker, pile.language.code):
            found[stem] += rows
    return dict(found)
