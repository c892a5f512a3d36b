"""Pyramid annotations: summary content units (SCUs), and the texts found to express them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ContentUnit:
    """One fact, with the passage of each reference that states it."""

    id: int
    label: str
    contributors: tuple[str, ...]

    @property
    def weight(self) -> int:
        """How many references state the fact."""
        return len(self.contributors)


@dataclass(frozen=True)
class Pyramid:
    """The content units of one topic's references."""

    units: tuple[ContentUnit, ...]
    n_references: int


@dataclass(frozen=True)
class Annotation:
    """One annotator's reading of a summary: its sentences, and the units that each expresses."""

    sentences: tuple[str, ...]
    units: tuple[frozenset[int], ...]
    published_score: float | None = None


@dataclass(frozen=True)
class Peer:
    """Another system's summary. A few were annotated twice, and most not at all."""

    text: str
    annotations: tuple[Annotation, ...] = ()


@dataclass(frozen=True)
class SourceLine:
    """A source sentence from a `.scu` file. `n_units` is None if no annotated summary used it."""

    document: str
    text: str
    n_units: int | None
