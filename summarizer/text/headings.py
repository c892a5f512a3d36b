"""Words that stand over sentences rather than in them: titles, headings and speakers' names."""

from collections import defaultdict

from summarizer.text.pile import Pile, memoized
from summarizer.text.terms import content_stems

# A heading is taken to speak of this many of the sentences under it.
_REACH = 2


@memoized
def rows_by_heading_stem(pile: Pile) -> dict[str, list[int]]:
    """For each stem, the sentences that open a document or section with it in its heading."""
    found: dict[str, list[int]] = defaultdict(list)
    above: tuple[str, ...] = ()
    for row, (span, position) in enumerate(zip(pile.spans, pile.position.tolist(), strict=True)):
        headings = span.block.headings
        if position and headings is above:
            continue
        words = [*headings[-1:]] if not position or headings != above else []
        if not position:
            words.append(pile.documents[pile.document_of[row]].title or "")
        for stem in content_stems(" ".join(words), pile.language.code) if any(words) else ():
            found[stem] += range(row, min(row + _REACH, pile.end_row[row]))
        above = headings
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
