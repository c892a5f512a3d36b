"""A `Summarizer`'s parameters, as scikit-learn's searches name them and send them around."""

from collections.abc import Mapping
from typing import Any

from summarizer.core.errors import SummarizerError
from summarizer.features.groups import GROUPS, FeatureGroup
from summarizer.pipeline.methods import METHODS, Method
from summarizer.pipeline.recipe import Recipe, RecipeLike, overlay, read_table

NAMES = ("recipe", "base", "folds", "n_jobs", "progress")
PlugIns = tuple[dict[str, FeatureGroup], dict[str, Method]]

_STAGES = ("learning", "selection")


def of_recipe(given: RecipeLike) -> dict[str, Any]:
    """Every setting of a recipe, under its nested name."""
    if not (recipe := _resolved(given)):
        return {}
    table = recipe.to_dict()
    settings = {f"recipe__{s}__{key}": value for s in _STAGES for key, value in table[s].items()}
    return {"recipe__features": table["features"], **settings}


def changed(current: dict[str, Any], params: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `__init__` after a change. A nested one turns the recipe into a dict."""
    arguments, nested = dict(current), dict[str, Any]()
    for name, value in params.items():
        match name.split("__"):
            case [own] if own in NAMES:
                arguments[own] = value
            case ["recipe", "features"]:
                nested["features"] = value
            case ["recipe", stage, key] if stage in _STAGES:
                nested.setdefault(stage, {})[key] = value
            case _:
                raise SummarizerError(
                    f"Unknown parameter {name!r}. Known: {', '.join(NAMES)}, recipe__features, "
                    "recipe__learning__KEY and recipe__selection__KEY."
                )
    if nested:
        name, table = read_table(arguments["recipe"])
        arguments["recipe"] = overlay(table, nested) | {"name": name}
        Recipe.of(arguments["recipe"])  # A mistake is named now, not once for every fold.
    return arguments


def plug_ins() -> PlugIns:
    """The parts that were registered here. A search may put any of them into a recipe."""
    return dict(GROUPS.registered), dict(METHODS.registered)


def adopt(found: PlugIns) -> None:
    """Register here what `plug_ins` found in another process."""
    GROUPS.registered |= found[0]
    METHODS.registered |= found[1]


def _resolved(recipe: RecipeLike) -> Recipe | None:
    """An estimator holds any argument until `fit`, which names the mistake."""
    try:
        return Recipe.of(recipe)
    except (SummarizerError, TypeError):
        return None
