"""The default scorer: relevance first, and the worth of concepts where a query is broad."""

from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Self

import numpy as np

from summarizer.core.arrays import Floats, Ints
from summarizer.core.settings import setting
from summarizer.features import network_inputs as inputs
from summarizer.features.columns import ColumnView
from summarizer.features.lexicon import Lexicon
from summarizer.retrieval.evidence import evidence_of
from summarizer.retrieval.identity import identities_of
from summarizer.retrieval.parts import parts_of
from summarizer.scoring import emphasis, relevance
from summarizer.scoring.network import predict_mean, predict_proba
from summarizer.scoring.paraphrase import search_by_meaning
from summarizer.scoring.scorer import Learned, Scorer
from summarizer.scoring.scores import Answers, Concepts, Scores
from summarizer.text.pile import Pile
from summarizer.text.query import Query

# How many sentences are scored for each that a summary has room for.
_SHORTLIST_PER_SENTENCE = 12
# Between these two probabilities of being pointed, a query gets its answers and then an account.
_SURELY_BROAD = 0.25
_POINTED = 0.8
_FEWEST_RERANKED = 24
_NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class ConceptNetworks(Scorer):
    """Small networks: for a pointed query's answer, and for the concepts that a broad one covers.

    Attributes:
        candidates: How many are scored for relevance. With 0, every query is taken to be broad.
        reranked: How many of those a cross-encoder reads.
        focus: For a few keywords, worth is multiplied by the match to this power.
        shortlist: The fewest sentences whose worth is scored. The rest of a larger pile scores 0.
        answer_threshold: Below this probability of an answer, `answers_query` is false.
        lessons: How many augmentations of each kind's examples training makes, at most.
        reworded: The share of those in which only a sentence encoder sees the query's words.
        members: How many networks are averaged for each of the two worths.
        epochs: Passes over them.
    """

    can_adapt = weighs_concepts = True

    candidates: int = setting(120)
    reranked: int = setting(0)
    focus: float = setting(2.0, most=4)
    shortlist: int = setting(320, least=10)
    answer_threshold: float = setting(0.35, most=1)
    lessons: int = setting(1000, least=1)
    reworded: float = setting(0.0, most=1)
    members: int = setting(3, least=1, most=16)
    epochs: int = setting(6, least=1)

    def score(self, learned: Learned, query: Query, columns: ColumnView, room: int) -> Scores:
        """Find the answers, if the query is pointed, and what to cover, if it may be broad."""
        lexicon = Lexicon(learned.weights)
        # Examples without queries teach no relevance.
        if not (self.candidates and query.subject and "relevance" in learned.inputs):
            return self._score_worth(learned, lexicon, query, columns, room)

        pointedness = relevance.pointedness(learned, query)
        if pointedness < _SURELY_BROAD:
            return self._score_worth(learned, lexicon, query, columns, room)
        rankings = self._rank_parts(learned, lexicon, query, columns)
        if len(rankings) == 1 and rankings[0].earlier and (found := search_by_meaning(rankings[0])):
            by_meaning = Answers([found[0]], 1, evidence_of(query).in_scope)
            return Scores(
                found[0], None, None, by_meaning, lambda _: found[1], self.answer_threshold
            )
        parts = [ranking.over_pile() for ranking in rankings]
        answers = Answers(parts, pointedness, evidence_of(query).in_scope)

        def confidence(rows: list[int]) -> float:
            held = (_held(query, part, rows) for part in parts)
            return fmean(map(partial(relevance.confidence, learned, lexicon), rankings, held))

        if pointedness >= _POINTED:
            likeliest = np.mean(parts, axis=0)
            return Scores(likeliest, None, None, answers, confidence, self.answer_threshold)
        worth = self._score_worth(learned, lexicon, query, columns, room)

        def mixed(rows: list[int]) -> float:
            assert worth.confidence
            return pointedness * confidence(rows) + (1 - pointedness) * worth.confidence(rows)

        return replace(worth, answers=answers, confidence=mixed)

    def _rank_parts(
        self, learned: Learned, lexicon: Lexicon, query: Query, columns: ColumnView
    ) -> list[relevance.Ranking]:
        rankings = [
            relevance.rank(
                learned, part, *relevance.shortlist(lexicon, part, columns, self.candidates)
            )
            for part in parts_of(query)
        ]
        # The cross-encoder knows only English.
        if not (
            self.reranked and "reranking" in learned.inputs and query.pile.language.code == "en"
        ):
            return rankings
        count = min(self.reranked, max(_FEWEST_RERANKED, self.reranked // len(rankings)))
        return [relevance.rerank(learned, ranking, count) for ranking in rankings]

    def prepare(self, pile: Pile) -> None:
        """Index the documents' names."""
        if self.candidates:
            identities_of(pile)
            self.resource_versions()

    def resource_versions(self) -> dict[str, str]:
        """The two pretrained networks', if it reranks."""
        if not self.reranked:
            return {}
        from summarizer.text import cross_encoder, encoder

        return cross_encoder.versions() | encoder.versions()

    def adapting(self, base: Scorer) -> Self:
        """A few examples are too few to learn relevance or reranking from nothing."""
        assert isinstance(base, ConceptNetworks)
        candidates = self.candidates if base.candidates else 0
        return replace(self, candidates=candidates, reranked=base.reranked and self.reranked)

    def _score_worth(
        self, learned: Learned, lexicon: Lexicon, query: Query, columns: ColumnView, room: int
    ) -> Scores:
        count = max(self.shortlist, _SHORTLIST_PER_SENTENCE * room)
        rows = inputs.shortlist(query, columns, count)
        if self.candidates:
            rows = emphasis.with_emphasized(query, rows)
        X = inputs.sentence_inputs(lexicon, query, columns, rows)
        scores, on_topic = np.zeros((2, len(query.pile)), dtype=np.float32)
        scores[rows] = predict_mean(learned, "sentence", X)
        if self.candidates:
            scores *= emphasis.emphasis(query, self.focus)
        weigh = partial(_weigh, learned, lexicon, query, scores)
        if not query.subject:
            headline = emphasis.headline(query.pile, scores) if self.candidates else None
            return Scores(scores, None, weigh, headline)
        on_topic[rows] = predict_proba(learned, "topic", X)
        overall = inputs.answer_inputs(lexicon, query, X, on_topic[rows[: self.shortlist]])
        has_topic = float(predict_proba(learned, "answer", overall)[0])
        return Scores(scores, on_topic, weigh, None, lambda _: has_topic, self.answer_threshold)


def _held(query: Query, probabilities: Floats, rows: list[int]) -> float:
    """The probability of some sentences, wherever in the pile they stand."""
    texts = {query.pile.texts[row] for row in rows}
    likely = np.flatnonzero(probabilities > _NEGLIGIBLE).tolist()
    return min(
        1.0, float(sum(probabilities[row] for row in likely if query.pile.texts[row] in texts))
    )


def _weigh(
    learned: Learned, lexicon: Lexicon, query: Query, scores: Floats, rows: Ints
) -> Concepts:
    numbers, presence = inputs.local_bigrams(query, rows)
    X = inputs.concept_inputs(lexicon, query, scores, numbers)
    return Concepts(presence, predict_mean(learned, "concept", X))
