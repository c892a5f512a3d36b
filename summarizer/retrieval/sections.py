"""The sections and the turns of speech that a pile's sentences stand in."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import Ints
from summarizer.text.pile import Pile, memoized
from summarizer.text.terms import stems_of_each


@dataclass(frozen=True)
class Sections:
    """Runs of sentences under the same headings.

    Attributes:
        section_of: Each sentence's section.
        inner, outer: The sections by the stems of their own heading, and of those above it.
        sizes: How many stems each one's own heading has.
        turn_of: Each sentence's turn. All that is not speech is one turn in each document.
    """

    section_of: Ints
    inner: dict[str, list[int]]
    outer: dict[str, list[int]]
    sizes: Ints
    turn_of: Ints


@memoized
def sections_of(pile: Pile) -> Sections:
    """Index the pile's sections."""
    blocks = [span.block for span in pile.spans]
    opens, turns = pile.position == 0, pile.position == 0
    paths, speakers = [block.headings for block in blocks], [block.speaker for block in blocks]
    opens[1:] |= np.fromiter(map(tuple.__ne__, paths[1:], paths), bool, len(paths) - 1)
    if any(speakers):
        turns[1:] |= [one != other for one, other in zip(speakers[1:], speakers, strict=False)]
    paths = [paths[row] for row in np.flatnonzero(opens).tolist()]
    headings = list({heading: None for path in paths for heading in path})
    stems = dict(zip(headings, stems_of_each(headings, pile.language), strict=True))
    inner: dict[str, list[int]] = defaultdict(list)
    outer: dict[str, list[int]] = defaultdict(list)
    for section, path in enumerate(paths):
        for depth, heading in enumerate(reversed(path)):
            for stem in stems[heading]:
                (outer if depth else inner)[stem].append(section)
    sizes = np.array([len(stems[path[-1]]) if path else 0 for path in paths])
    return Sections(np.cumsum(opens) - 1, dict(inner), dict(outer), sizes, np.cumsum(turns) - 1)
