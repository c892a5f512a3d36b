"""Where a sentence stands, and among how many."""

import numpy as np

from summarizer.features.columns import Columns
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query


def columns(query: Query) -> Columns:
    """The position in the document, and the sizes of the document and the pile."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    size = pile.end_row - pile.first_row
    return {
        "index": np.log1p(pile.position),
        "inverse": 1 / (1 + pile.position),
        "share": pile.position / size,
        "document_size": np.log(size),
        "pile_size": np.log(len(pile)),
    }
