"""The stems that a sentence shares with the query."""

import numpy as np

from summarizer.core.arrays import TINY, relative
from summarizer.features.columns import Columns
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The shared stems, as a share of the query's and of the sentence's, and weighed by rarity."""
    shared = query.pile.presence @ query.term_weights
    return {
        "of_query": shared / (sum(query.weights.values()) + TINY),
        "of_sentence": shared / np.maximum(query.pile.n_content, 1),
        "of_best": relative(shared),
        "cosine": relative(query.cosine),
    }
