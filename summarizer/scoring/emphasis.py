"""What a broad summary must not miss: its headline, what many people say, and what was asked."""

import numpy as np

from summarizer.core.arrays import TINY, Floats, Ints, best, relative
from summarizer.languages.english import headlines, questions
from summarizer.retrieval.evidence import evidence_of
from summarizer.scoring.scores import Answers
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_MOST_ADDED = 30
_VOTES_POWER = 0.6
# A question, or a longer query, has no one word that must be in every sentence.
_LONGEST_FOCUSED = 4


def with_emphasized(query: Query, rows: Ints) -> Ints:
    """A shortlist, followed by any sentences that are emphasized and not on it."""
    votes = query.pile.votes
    popular = best(votes, _MOST_ADDED)
    wanted = np.concatenate(
        [popular[votes[popular] > 1], [] if query.subject else _headlines(query.pile)]
    )
    return np.concatenate([rows, np.setdiff1d(wanted.astype(np.int64), rows)])


def emphasis(query: Query, focus: float) -> Floats:
    """A factor for each sentence's worth."""
    pile = query.pile
    factor: Floats = pile.votes**_VOTES_POWER
    is_keywords = len(query.subject) == len(query.weights) and not questions.ASKS.search(query.text)
    if is_keywords and 0 < len(query.subject) <= _LONGEST_FOCUSED:
        evidence = evidence_of(query)
        # In "lung cancer diagnosis", over pages on lung cancer, only the last word narrows.
        weights = evidence.weights**2
        match = relative(weights @ np.maximum(evidence.nearby, 0.5 * evidence.implied))
        factor = factor * (0.05 + 0.95 * match) ** focus if match.any() else factor
    return factor


def headline(pile: Pile, worth: Floats) -> Answers | None:
    """For a general summary, the sentence to lead with, if the documents have one."""
    rows = _headlines(pile)
    if not len(rows):
        return None
    # A report gives its totals before its parts, and a meeting its decision before the talk.
    earlier = _count_earlier(pile, rows)
    chosen = np.zeros(len(pile))
    chosen[rows[np.argmax(np.sqrt(worth[rows] + TINY) / (1 + earlier))]] = 1
    return Answers([chosen], TINY, np.ones(len(pile.documents), dtype=bool))


@memoized
def _headlines(pile: Pile) -> Ints:
    cues = np.zeros(len(pile.vocabulary), dtype=np.float32)
    cues[pile.vocabulary.encode(headlines.CUES if pile.language.code == "en" else "")] = 1
    rows = np.flatnonzero(pile.presence @ cues).tolist()
    found = np.array(
        [row for row in rows if headlines.HEADLINE.match(pile.texts[row])], dtype=np.int64
    )
    return found[np.sort(best(-_count_earlier(pile, found), _MOST_ADDED))]


def _count_earlier(pile: Pile, rows: Ints) -> Ints:
    """For rows in order, how many of them come before each in its document."""
    documents = pile.document_of[rows]
    return np.arange(len(rows)) - np.searchsorted(documents, documents)
