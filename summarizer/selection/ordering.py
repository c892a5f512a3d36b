"""Puts chosen sentences in an order that reads well."""

from collections import Counter
from itertools import groupby

from summarizer.core.arrays import relative
from summarizer.languages.english import readability
from summarizer.scoring.scores import Scores
from summarizer.selection.candidates import Candidate
from summarizer.text.query import Query

# Of the openings that score at least this share of the best, the earliest is taken.
_GOOD_OPENING = 0.9
# Beyond this, looking for where each name is introduced costs more than it gives.
_MOST_REARRANGED = 60

_Passage = list[Candidate]


def order_for_reading(chosen: list[Candidate], query: Query, scores: Scores) -> list[Candidate]:
    """Open with a sentence that stands alone. Then go source by source, in time order."""
    pile = query.pile

    def source(candidate: Candidate) -> tuple[bool, str, int]:
        index = int(pile.document_of[candidate.row])
        date = pile.documents[index].date
        return date is None, str(date or ""), index

    passages: list[_Passage] = []
    for candidate in sorted(chosen, key=lambda candidate: (source(candidate), candidate.row)):
        adjacent = passages and passages[-1][-1].row == candidate.row - 1 and candidate.follows
        if adjacent and (
            candidate.leans or candidate.is_vague or candidate.whole != candidate.choice
        ):
            passages[-1].append(candidate)
        else:
            passages.append([candidate])
    # A general summary of one document is that document, shortened.
    if passages and (query.subject or source(passages[0][0]) != source(passages[-1][0])):
        opening = _opening(passages, query, scores)
        by_source = groupby(passages, key=lambda passage: source(passage[0]))
        groups = [list(members) for _, members in by_source]
        groups.sort(key=lambda members: opening not in members)
        groups[0].remove(opening)
        passages = [opening, *_introductions_first(opening, groups)]
    return [candidate for passage in passages for candidate in passage]


def with_neighbours(ordered: list[Candidate]) -> list[Candidate]:
    """Move each that leans on a chosen neighbour to just after it, though the first stays first.

    After a stranger, its "It" would seem to mean something else.
    """
    rows = {candidate.row for candidate in ordered}
    tied = {c.row: c for c in ordered[1:] if c.row - 1 in rows and c.leans and c.follows}
    moved = []
    for candidate in (c for c in ordered if c.row not in tied):
        moved.append(candidate)
        while following := tied.get(moved[-1].row + 1):
            moved.append(following)
    return moved


def _opening(passages: list[_Passage], query: Query, scores: Scores) -> _Passage:
    pile = query.pile
    match = relative(pile.presence @ (query.term_weights * pile.idf)) * bool(query.subject)
    uses = Counter(term for passage in passages for c in passage for term in c.content)

    def merit(passage: _Passage) -> float:
        first = passage[0]
        flaws = first.leans + first.is_vague + first.is_fragment + bool(first.bare_surnames)
        flaws += first.text[0] in '"“'
        flaws += first.is_slight
        top = max(scores.sentences[c.row] * (0.25 + match[c.row]) for c in passage)
        # A good opening touches on what the other sentences go on to tell.
        reach = sum(uses[term] > 1 for term in first.content)
        return float(top * 0.6**flaws * (1 + reach) / (3 + len(first.content)) ** 0.5)

    merits = [merit(passage) for passage in passages]
    enough = _GOOD_OPENING * max(merits)
    return next(passage for passage, value in zip(passages, merits, strict=True) if value >= enough)


def _introductions_first(opening: _Passage, groups: list[list[_Passage]]) -> list[_Passage]:
    """Hold a source back while it uses a bare surname that a later source introduces."""
    if sum(map(len, groups)) > _MOST_REARRANGED:
        return [passage for members in groups for passage in members]

    def introduced(passages: list[_Passage], name: str) -> bool:
        return any(readability.introduces(c.text, name) for passage in passages for c in passage)

    def must_wait(members: list[_Passage]) -> bool:
        later = [passage for other in groups if other is not members for passage in other]
        names = {name for passage in members for c in passage for name in c.bare_surnames}
        return any(
            not introduced([opening, *placed, *members], name) and introduced(later, name)
            for name in names
        )

    placed: list[_Passage] = []
    while groups:
        ready = next((n for n, members in enumerate(groups) if not must_wait(members)), 0)
        placed += groups.pop(ready)
    return placed
