"""A pile and a query to named columns, with one value for each sentence.

A feature group is a module here with a function `columns(query)`; the query knows its pile. A
recipe lists the groups that it wants, and only those are imported.
"""

from collections.abc import Collection, Iterable
from importlib import import_module

import numpy as np

from summarizer.core.arrays import Array, Floats, Ints
from summarizer.text.pile import Pile
from summarizer.text.query import Query

# A value that is the same for every sentence is given once.
Columns = dict[str, Array | float]

GROUPS = (
    "position",
    "markers",
    "words",
    "sumbasic",
    "sumfocus",
    "query_overlap",
    "stem_cohesion",
    "tags",
    "entities",
    "query_syntax",
    "synset_cohesion",
    "expansion",
    "adjacent",
    "form",
    "centrality",
    "relevance",
    "feedback",
    "question",
    "embedding",
)


def compute_columns(groups: Iterable[str], query: Query) -> Columns:
    """The columns of the groups, named "group.column"."""
    return {
        f"{group}.{name}": values
        for group in groups
        for name, values in import_module(f"{__name__}.{group}").columns(query).items()
    }


def prepare_columns(groups: Iterable[str], pile: Pile) -> None:
    """Do the work that no query changes. The groups keep it with the pile."""
    if pile:
        compute_columns(groups, Query(pile, None))


def stack(columns: Collection[Array | float], rows: Ints) -> Floats:
    """Some rows of the columns, as a matrix."""
    matrix = np.empty((len(columns), len(rows)), dtype=np.float32)
    for target, values in zip(matrix, columns, strict=True):
        target[:] = values[rows] if isinstance(values, np.ndarray) else values
    return matrix.T
