"""Simple summarizers that any model should beat."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import TINY, Floats, best, refill, row_numbers
from summarizer.core.budget import DEFAULT_WORDS
from summarizer.core.request import Request
from summarizer.documents.document import Documents
from summarizer.output.citing import cite
from summarizer.output.summary import Summary
from summarizer.pipeline.writing import write_summary
from summarizer.retrieval.missing import share_of_words
from summarizer.scoring.scores import Scores
from summarizer.selection.choices import Choice
from summarizer.selection.overlap import OverlapFilter
from summarizer.text.pile import Pile, as_pile
from summarizer.text.query import Query

# The probability that LexRank's walk jumps back to the query, as in Otterbacher et al. (2005).
_QUERY_BIAS = 0.7
_LEXRANK_STEPS = 20
_K1, _B = 1.2, 0.75


@dataclass(frozen=True)
class Baseline:
    """Ranks by a formula, then fills the budget as the paper's system does."""

    score: Callable[[Query], Floats]

    def summarize(
        self,
        documents: Documents,
        query: str | None = None,
        words: int = DEFAULT_WORDS,
        *,
        language: str = "en",
    ) -> Summary:
        """Summarize, as `Summarizer.summarize` does."""
        return write_summary(
            Query(Pile(documents, language), query),
            lambda asked, _: Scores(self.score(asked)),
            OverlapFilter(),
            Request(query, words),
        )


class Bm25:
    """Ranks by Okapi BM25 and fills the budget best first, with none of the product's rules."""

    def summarize(
        self,
        documents: Documents | Pile,
        query: str | None = None,
        words: int = DEFAULT_WORDS,
        *,
        language: str = "en",
    ) -> Summary:
        """Summarize, as `Summarizer.summarize` does."""
        asked = Query(pile := as_pile(documents, language), query)
        if not pile:
            return Summary((), query, not query)
        scores, chosen = Scores(bm25(asked)), {}
        for row in best(scores.sentences, words).tolist():
            if pile.n_words[row] <= words and pile.texts[row] not in chosen:
                chosen[pile.texts[row]] = cite(asked, scores, Choice(row, pile.texts[row]))
                words -= pile.n_words[row]
        return Summary(tuple(chosen.values()), query, share_of_words(asked) >= 0.5)


def bm25(query: Query) -> Floats:
    """Each sentence's Okapi BM25 score."""
    pile, counts = query.pile, query.pile.counts
    lengths, frequency = counts.sum(axis=1), pile.sentence_frequency
    idf = np.log1p((len(pile) - frequency + 0.5) / (frequency + 0.5))
    damping = _K1 * (1 - _B + _B * lengths / (lengths.mean() + TINY))
    saturated = refill(counts, counts.data / (counts.data + damping[row_numbers(counts)]))
    return np.asarray(saturated @ (idf * (query.term_weights > 0)))


def _lead(query: Query) -> Floats:
    return 1 / (1 + query.pile.position)


def _tf_idf(query: Query) -> Floats:
    return query.cosine


def _lexrank(query: Query) -> Floats:
    # The matrix of all pairs is `vectors @ vectors.T`, and is never formed.
    vectors = query.pile.vectors
    bias = query.cosine + TINY
    bias /= bias.sum()
    degree = vectors @ vectors.sum(axis=0) + TINY
    rank = bias
    for _ in range(_LEXRANK_STEPS):
        rank = _QUERY_BIAS * bias + (1 - _QUERY_BIAS) * (vectors @ (vectors.T @ (rank / degree)))
    return np.asarray(rank)


BASELINES: dict[str, Baseline | Bm25] = {
    "lead": Baseline(_lead),
    "tf-idf": Baseline(_tf_idf),
    "lexrank": Baseline(_lexrank),
    "bm25": Bm25(),
}
