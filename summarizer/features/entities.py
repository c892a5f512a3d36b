"""How many named entities a sentence holds."""

import numpy as np

from summarizer.features.columns import Columns
from summarizer.text.linguistics import analyses_of
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

# spaCy's eighteen labels, with the rare ones joined.
_KINDS = {
    "person": ("PERSON",),
    "organization": ("ORG",),
    "place": ("GPE", "LOC", "FAC"),
    "people": ("NORP", "LANGUAGE"),
    "time": ("DATE", "TIME"),
    "number": ("CARDINAL", "ORDINAL", "QUANTITY", "PERCENT"),
    "money": ("MONEY",),
    "thing": ("PRODUCT", "EVENT", "WORK_OF_ART", "LAW"),
}


def columns(query: Query) -> Columns:
    """The count in total and of each kind."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    found = [analysis.entities for analysis in analyses_of(pile)]
    by_kind = {
        kind: np.log1p([sum(label in labels for label in entities) for entities in found])
        for kind, labels in _KINDS.items()
    }
    return {"total": np.log1p([len(entities) for entities in found]), **by_kind}
