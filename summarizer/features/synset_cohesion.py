"""Cohesion by shared WordNet synsets, so that "car" meets "automobile"."""

from summarizer.features.cohesion import cohesion_columns
from summarizer.features.columns import Columns
from summarizer.text.linguistics import item_matrix
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """How the sentence's synsets overlap with the rest of its document and of the pile."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    return cohesion_columns(pile, item_matrix(pile, "synsets")[0])
