"""Whether a sentence starts with, or contains, each part of speech."""

import numpy as np

from summarizer.features.columns import Columns
from summarizer.text.linguistics import analyses_of
from summarizer.text.pile import Pile, memoized
from summarizer.text.query import Query

_TAGS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "NOUN", "NUM", "PRON", "PROPN", "SCONJ", "VERB",
)  # fmt: skip


def columns(query: Query) -> Columns:
    """Two flags for each universal part-of-speech tag."""
    return _columns(query.pile)


@memoized
def _columns(pile: Pile) -> Columns:
    found = [analysis.tags for analysis in analyses_of(pile)]
    return {
        **{f"starts_{tag}": np.array([tags[:1] == [tag] for tags in found]) for tag in _TAGS},
        **{f"contains_{tag}": np.array([tag in tags for tags in found]) for tag in _TAGS},
    }
