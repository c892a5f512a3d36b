"""The feature groups by name: the package's own, and plug-ins."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from summarizer.core.arrays import Array
from summarizer.core.errors import SummarizerError
from summarizer.core.plugins import Registry, resolve
from summarizer.features.columns import Columns, check_known
from summarizer.text.query import Query

GroupFunction = Callable[[Query], Mapping[str, Any]]


@dataclass(frozen=True)
class FeatureGroup:
    """A function from a query to columns. It travels with its recipe to other processes.

    Attributes:
        function: The function, or where to import it from when it is first needed.
        resources: Likewise, a function that gives the versions of the pretrained parts it uses.
    """

    name: str
    function: GroupFunction | str = field(compare=False)
    resources: str | None = None
    is_built_in: bool = False

    def columns(self, query: Query) -> Columns:
        """The group's columns, named "group.column"."""
        found = resolve(self.function)(query)
        if not self.is_built_in:
            found = self._checked(found, len(query.pile))
        return {f"{self.name}.{name}": values for name, values in found.items()}

    def _checked(self, columns: object, n_sentences: int) -> Columns:
        if not isinstance(columns, Mapping):
            raise SummarizerError(
                f"The feature group {self.name!r} must return a dict of columns, not "
                f"{type(columns).__name__}."
            )
        checked: Columns = {}
        for name, given in columns.items():
            values = np.asarray(given)
            is_numeric = values.dtype.kind in "biuf" and np.isfinite(values).all()
            if not is_numeric or values.shape not in ((), (n_sentences,)):
                raise SummarizerError(
                    f"The column {self.name}.{name} must be one finite number, or one for each of "
                    f"the {n_sentences} sentences. It has shape {values.shape} and type "
                    f"{values.dtype}."
                )
            checked[name] = values if values.ndim else float(values)
        return checked


_PARSER = "summarizer.text.linguistics:versions"
# Each is a module of this package, and names the pretrained parts that it needs.
_BUILT_IN: dict[str, str | None] = {
    **dict.fromkeys(("position", "markers", "words", "sumbasic", "sumfocus", "query_overlap")),
    **dict.fromkeys(("stem_cohesion", "adjacent")),
    **dict.fromkeys(("tags", "entities", "query_syntax", "synset_cohesion", "expansion"), _PARSER),
    **dict.fromkeys(("form", "centrality", "relevance", "feedback", "question")),
    "embedding": "summarizer.text.encoder:versions",
}

GROUPS = Registry("feature group", "summarizer.features", FeatureGroup)
GROUPS.built_in |= {
    name: FeatureGroup(name, f"{__package__}.{name}:columns", resources, is_built_in=True)
    for name, resources in _BUILT_IN.items()
}


def register(name: str, function: GroupFunction) -> None:
    """Add a feature group, which a recipe can then list.

    `function(query)` returns columns by name, each with a number for every sentence of
    `query.pile`, or one number for all.
    """
    if not callable(function):
        raise TypeError(f"A feature group is a function of a query, not {function!r}.")
    GROUPS.register(name, FeatureGroup(name, function))


def compute_columns(groups: Iterable[FeatureGroup], query: Query) -> Columns:
    """The columns of all the groups."""
    return {name: values for group in groups for name, values in group.columns(query).items()}


class LazyColumns(Mapping[str, Array | float]):
    """The columns that a model learned on. A group runs when one of its columns is first read."""

    def __init__(
        self, groups: Iterable[FeatureGroup], names: tuple[str, ...], query: Query
    ) -> None:
        self._waiting = {group.name: group for group in groups}
        self._names, self._query = names, query
        self._found: Columns = {}

    def __getitem__(self, name: str) -> Array | float:
        if name not in self._found:
            if name not in self._names:
                raise KeyError(name)
            if group := self._waiting.pop(name.partition(".")[0], None):
                self._found |= group.columns(self._query)
            check_known((name,), self._found)
        return self._found[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def is_plugged_in(column: str) -> bool:
    """Whether a column is from a group that is not the package's own."""
    return column.partition(".")[0] not in _BUILT_IN


def resource_versions(groups: Iterable[FeatureGroup]) -> dict[str, str]:
    """Which version of each pretrained part the groups use here."""
    sources = dict.fromkeys(group.resources for group in groups if group.resources)
    return {name: version for source in sources for name, version in resolve(source)().items()}
