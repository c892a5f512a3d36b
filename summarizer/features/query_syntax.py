"""The grammatical roles and predicates that a sentence shares with the query."""

import numpy as np

from summarizer.core.arrays import Floats
from summarizer.features.columns import Columns
from summarizer.text.linguistics import analysis_of_query, item_matrix
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """A flag for each shared role, and the share of the query's environment that is there."""
    roles = ("subjects", "objects", "indirect_objects")
    return {
        **{role: _share(query, role) > 0 for role in roles},
        "predicates": _share(query, "predicates"),
        "relations": _share(query, "relations"),
    }


def _share(query: Query, field: str) -> Floats:
    wanted = getattr(analysis_of_query(query), field)
    presence, items = item_matrix(query.pile, field)
    shared: Floats = presence @ np.isin(items, wanted).astype(np.float32)
    return shared / max(len(wanted), 1)
