"""A recipe picks a part for each stage of the pipeline. It is written as a short TOML file."""

import dataclasses
import os
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from summarizer.core.errors import SummarizerError
from summarizer.core.settings import build_part, check_keys
from summarizer.features import GROUPS
from summarizer.pipeline.shipped import RECIPES
from summarizer.readers.decoding import read_text
from summarizer.scoring import Scorer
from summarizer.scoring.concepts import ConceptNetworks
from summarizer.scoring.svm import ConvergingSvm, OneClassSvm
from summarizer.selection import Selector
from summarizer.selection.coverage import Coverage
from summarizer.selection.overlap import OverlapFilter

_SCORERS: dict[str, type[Scorer]] = {
    "concepts": ConceptNetworks,
    "mapping-convergence": ConvergingSvm,
    "one-class": OneClassSvm,
}
_SELECTORS: dict[str, type[Selector]] = {"coverage": Coverage, "overlap": OverlapFilter}


@dataclass(frozen=True)
class Recipe:
    """The feature groups, the scorer and the selector of one kind of model."""

    name: str
    features: tuple[str, ...]
    scorer: Scorer
    selector: Selector

    @classmethod
    def read(cls, recipe: str | os.PathLike[str]) -> Self:
        """Read a shipped recipe by its name, or a TOML file."""
        path = _locate(recipe, Path())
        return cls.from_dict(path.stem, _read_table(path, ()))

    @classmethod
    def from_dict(cls, name: str, table: dict[str, Any]) -> Self:
        """Check a recipe's contents."""
        where = f"recipe {name!r}"
        check_keys(table, ["extends", "features", "learning", "selection"], where)
        features = table.get("features")
        if not isinstance(features, list) or not features:
            raise SummarizerError(f"The {where} needs a list of features.")
        for group in features:
            if group not in GROUPS:
                raise SummarizerError(
                    f"Unknown feature group {group!r} in {where}. Known: {', '.join(GROUPS)}."
                )
        scorer = build_part(_SCORERS, table.get("learning"), f"[learning] of {where}")
        selector = build_part(_SELECTORS, table.get("selection"), f"[selection] of {where}")
        if isinstance(selector, Coverage) and not isinstance(scorer, ConceptNetworks):
            raise SummarizerError(f"In {where}, selection by coverage needs learning by concepts.")
        return cls(name, tuple(features), scorer, selector)

    @property
    def can_adapt(self) -> bool:
        """Whether training can go on from a model's weights, without that model's examples."""
        return isinstance(self.scorer, ConceptNetworks)

    def to_dict(self) -> dict[str, Any]:
        """The recipe with every setting spelled out, so that no later default can change it."""
        return {
            "features": list(self.features),
            "learning": _table(self.scorer, _SCORERS),
            "selection": _table(self.selector, _SELECTORS),
        }


def recipe_names() -> list[str]:
    """The recipes that come with the package."""
    return sorted(path.stem for path in RECIPES.glob("*.toml"))


def _table(part: Any, parts: dict[str, Any]) -> dict[str, Any]:
    method = next(name for name, kind in parts.items() if type(part) is kind)
    return {"method": method, **dataclasses.asdict(part)}


def _locate(recipe: str | os.PathLike[str], folder: Path) -> Path:
    if recipe in recipe_names():
        return RECIPES / f"{recipe}.toml"
    if not (folder / recipe).is_file():
        raise SummarizerError(
            f"Unknown recipe {str(recipe)!r}. Name a TOML file or one of: "
            f"{', '.join(recipe_names())}."
        )
    return (folder / recipe).resolve()


def _read_table(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    """A recipe's keys, laid over those of the recipe that it extends."""
    if path in children:
        raise SummarizerError(f"The recipe {path} extends itself.")
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise SummarizerError(f"The recipe {path} is not valid TOML: {error}.") from None
    if "extends" not in table:
        return table
    merged = _read_table(_locate(str(table.pop("extends")), path.parent), (*children, path))
    for key, value in table.items():
        inherited = merged.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict):
            # Another method has other settings, so it inherits none.
            is_same = value.get("method") in (None, inherited.get("method"))
            value = inherited | value if is_same else value
        merged[key] = value
    return merged
