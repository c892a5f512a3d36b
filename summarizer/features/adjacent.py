"""Features of the sentences on either side, after Fisher and Roark (2006)."""

import numpy as np

from summarizer.features import query_overlap, sumbasic, sumfocus
from summarizer.features.columns import Columns
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The neighbours' match with the query, SumBasic and SumFocus."""
    own = {
        "query": query_overlap.columns(query)["cosine"],
        "sumbasic": sumbasic.columns(query)["cluster"],
        "sumfocus": sumfocus.columns(query)["score"],
    }
    return {
        f"{side}_{name}": query.pile.shifted(np.asarray(values), step)
        for name, values in own.items()
        for side, step in (("previous", -1), ("next", 1))
    }
