"""Named values for each sentence, and their form as the inputs of a model."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from summarizer.core.arrays import Array, Floats, Ints
from summarizer.core.errors import SummarizerError

# A value that is the same for every sentence is given once.
Columns = dict[str, Array | float]
ColumnView = Mapping[str, Array | float]


class Table(NamedTuple):
    """A matrix with a name for each column."""

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, columns: ColumnView, rows: Ints) -> "Table":
        """Some rows of the columns."""
        return cls(tuple(columns), stack(columns.values(), rows))

    @classmethod
    def concatenate(cls, tables: Sequence["Table"]) -> "Table":
        """The rows of several tables that have the same columns."""
        names = tables[0].names
        return cls(names, np.concatenate([table.select(names) for table in tables]))

    def join(self, other: "Table") -> "Table":
        """This table with another's columns after its own."""
        return Table(self.names + other.names, np.hstack([self.values, other.values]))

    def take(self, rows: Ints) -> "Table":
        """Some of the rows."""
        return Table(self.names, self.values[rows])

    def select(self, names: tuple[str, ...]) -> Floats:
        """The columns that a model learned on, in its order."""
        if names == self.names:
            return self.values
        places = {name: place for place, name in enumerate(self.names)}
        check_known(names, places)
        return self.values[:, [places[name] for name in names]]


def check_known(names: tuple[str, ...], known: Collection[str]) -> None:
    """Refuse to go on without a column that a model learned on."""
    if missing := [name for name in names if name not in known]:
        raise SummarizerError(f"The model needs a feature that is unknown here: {missing[0]}.")


def stack(columns: Collection[Array | float], rows: Ints) -> Floats:
    """Some rows of the columns, as a matrix."""
    matrix = np.empty((len(columns), len(rows)), dtype=np.float32)
    for target, values in zip(matrix, columns, strict=True):
        target[:] = values[rows] if isinstance(values, np.ndarray) else values
    return matrix.T
