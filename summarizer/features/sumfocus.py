"""SumFocus (Vanderwende, Suzuki and Brockett 2006): SumBasic, leaning to the query's words."""

from summarizer.core.arrays import shares
from summarizer.features.columns import Columns
from summarizer.features.sumbasic import mean_probability, word_probabilities
from summarizer.text.query import Query

_QUERY_SHARE = 0.9


def columns(query: Query) -> Columns:
    """The mean of each word's probability in the query, mixed with that in the pile."""
    in_query = shares(query.term_weights)
    mixed = _QUERY_SHARE * in_query + (1 - _QUERY_SHARE) * word_probabilities(query.pile)
    return {"score": mean_probability(query.pile, mixed)}
