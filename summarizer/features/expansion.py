"""Likeness to the query after it is widened. The paper asks Google; these two stay offline."""

import numpy as np

from summarizer.core.arrays import relative
from summarizer.features.columns import Columns
from summarizer.features.feedback import feedback
from summarizer.languages.english.wordnet import related_words
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The cosine with the query's WordNet relatives, and with the sentences that match it."""
    pile = query.pile
    subject = set(query.subject)
    words = (word for word, stem in zip(query.words, query.stems, strict=True) if stem in subject)
    widened = np.zeros(len(pile.vocabulary), dtype=np.float32)
    widened[pile.vocabulary.encode(" ".join(map(related_words, words)))] = 0.5
    widened = np.maximum(widened, query.term_weights)
    return {"wordnet": relative(pile.vectors @ (widened * pile.idf)), "feedback": feedback(query)}
