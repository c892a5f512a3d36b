"""A recipe picks a part for each stage of the pipeline. It is a short TOML file, or a dict."""

import dataclasses
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from summarizer.core.errors import SummarizerError
from summarizer.core.settings import build_part, check_keys
from summarizer.features.groups import GROUPS, FeatureGroup, resource_versions
from summarizer.pipeline.methods import METHODS, Method
from summarizer.pipeline.shipped import RECIPES
from summarizer.readers.decoding import read_text
from summarizer.scoring.scorer import Scorer
from summarizer.selection.choices import Selector
from summarizer.selection.coverage import Coverage
from summarizer.selection.overlap import OverlapFilter

_SELECTORS: dict[str, type[Selector]] = {"coverage": Coverage, "overlap": OverlapFilter}


@dataclass(frozen=True)
class Recipe:
    """The feature groups, the scorer and the selector of one kind of model."""

    name: str
    groups: tuple[FeatureGroup, ...]
    method: Method
    scorer: Scorer
    selector: Selector

    @classmethod
    def of(cls, recipe: "RecipeLike") -> "Recipe":
        """Make a recipe of a shipped one's name, a TOML file or a dict of the same keys."""
        return recipe if isinstance(recipe, Recipe) else cls.from_dict(*read_table(recipe))

    @classmethod
    def from_dict(cls, name: str, table: Mapping[str, Any]) -> "Recipe":
        """Check a recipe that extends no other."""
        where = f"recipe {name!r}"
        check_keys(table, ["name", "features", "learning", "selection"], where)
        features = table.get("features")
        if not isinstance(features, list | tuple) or not features:
            raise SummarizerError(f"The {where} needs a list of features.")
        groups = tuple(dict.fromkeys(GROUPS.find(group, where) for group in features))
        learning, selection = (_stage(table, key, where) for key in ("learning", "selection"))
        method = METHODS.find(learning["method"], f"[learning] of {where}")
        if selection["method"] not in _SELECTORS:
            raise SummarizerError(
                f"[selection] of {where} needs a method from {', '.join(_SELECTORS)}, not "
                f"{selection['method']!r}."
            )
        scorer = build_part(method.scorer, learning, f"[learning] of {where}")
        selector = build_part(_SELECTORS[selection["method"]], selection, f"[selection] of {where}")
        if selector.needs_concepts and not scorer.weighs_concepts:
            raise SummarizerError(
                f"In {where}, selection by {selection['method']} needs learning by concepts."
            )
        return cls(name, groups, method, scorer, selector)

    @property
    def features(self) -> tuple[str, ...]:
        """The names of the feature groups."""
        return tuple(group.name for group in self.groups)

    def resource_versions(self) -> dict[str, str]:
        """Which version of each pretrained part the recipe uses here."""
        return resource_versions(self.groups) | self.scorer.resource_versions()

    def to_dict(self) -> dict[str, Any]:
        """The recipe with every setting spelled out, so that no later default can change it."""
        parts: tuple[Any, Any] = self.scorer, self.selector
        learning, selection = map(dataclasses.asdict, parts)
        selector = next(name for name, kind in _SELECTORS.items() if type(self.selector) is kind)
        return {
            "features": list(self.features),
            "learning": {"method": self.method.name, **learning},
            "selection": {"method": selector, **selection},
        }


RecipeLike = str | os.PathLike[str] | Mapping[str, Any] | Recipe


def recipe_names() -> list[str]:
    """The recipes that come with the package."""
    return sorted(path.stem for path in RECIPES.glob("*.toml"))


def read_table(recipe: RecipeLike) -> tuple[str, dict[str, Any]]:
    """A recipe's name, and its keys laid over those of the recipe that it extends."""
    if isinstance(recipe, Recipe):
        return recipe.name, recipe.to_dict()
    if isinstance(recipe, Mapping):
        name, table = "custom", _extended(recipe, Path(), ())
    else:
        path = _locate(recipe, Path())
        name, table = path.stem, _read_file(path, ())
    return str(table.pop("name", name)), table


def overlay(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A recipe's keys, with some changed."""
    merged = dict(table)
    for key, value in changes.items():
        inherited = merged.get(key)
        if isinstance(value, Mapping) and isinstance(inherited, Mapping):
            # Another method has other settings, so it inherits none.
            is_same = value.get("method") in (None, inherited.get("method"))
            value = {**inherited, **value} if is_same else value
        merged[key] = value
    return merged


def _stage(table: Mapping[str, Any], key: str, where: str) -> Mapping[str, Any]:
    stage = table.get(key)
    if not isinstance(stage, Mapping) or not isinstance(stage.get("method"), str):
        raise SummarizerError(f"[{key}] of {where} needs a method.")
    return stage


def _locate(recipe: str | os.PathLike[str], folder: Path) -> Path:
    if recipe in recipe_names():
        return RECIPES / f"{recipe}.toml"
    if not (folder / recipe).is_file():
        raise SummarizerError(
            f"Unknown recipe {str(recipe)!r}. Name a TOML file or one of: "
            f"{', '.join(recipe_names())}."
        )
    return (folder / recipe).resolve()


def _read_file(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path in children:
        raise SummarizerError(f"The recipe {path} extends itself.")
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise SummarizerError(f"The recipe {path} is not valid TOML: {error}.") from None
    return _extended(table, path.parent, (*children, path))


def _extended(table: Mapping[str, Any], folder: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    own = dict(table)
    if "extends" not in own:
        return own
    parent = _read_file(_locate(str(own.pop("extends")), folder), children)
    parent.pop("name", None)
    return overlay(parent, own)
