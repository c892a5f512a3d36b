"""Brings a saved model up to today's format, one format at a time.

A step changes the description and the arrays in place. It gives each new setting the value under
which the model scores as it did, and reads nothing that later code could change.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from summarizer.core.arrays import Weights
from summarizer.pipeline.seals import MismatchError, seals_of

Description = dict[str, Any]


def _from_1(description: Description, arrays: Weights) -> None:
    """Name the networks' inputs, which format 1 knew by their places."""
    names = json.loads(Path(__file__).with_name("format_1.json").read_bytes())
    recipe, features = description["recipe"], description["features"]
    learning = recipe["learning"]
    has_networks = "sentence.coefs0" in arrays
    if has_networks != (learning["method"] == "concepts"):
        raise MismatchError("seal.method")
    groups = dict.fromkeys(recipe["features"])
    if all(group in names["columns"] for group in groups) and features != [
        f"{group}.{column}" for group in groups for column in names["columns"][group].split()
    ]:
        raise MismatchError("seal.inputs")
    if arrays.pop("n_features") != len(features):
        raise MismatchError("seal.inputs")

    sentence = [*features, *names["sentence"].split()]
    inputs = {
        "sentence": sentence,
        "topic": sentence,
        "concept": names["concept"].split(),
        "answer": [*names["answer"].split(), *(f"top:{name}" for name in sentence)],
    }
    description["inputs"] = inputs if has_networks else {}
    description["versions"] = {"package": "0.1.0", "text_analysis": 1, "pretrained": {}}
    if learning["method"] == "mapping-convergence":
        learning["classifier"] = "svm"
    if has_networks:
        learning |= {"candidates": 0, "reranked": 0, "focus": 0.0}
    if recipe["selection"]["method"] == "coverage":
        recipe["selection"]["least_density"] = 0.0
    arrays |= seals_of(description)


# By the format that each starts from.
MIGRATIONS: dict[int, Callable[[Description, Weights], None]] = {1: _from_1}
FORMAT_VERSION = max(MIGRATIONS) + 1


def migrate(description: Description, arrays: Weights) -> None:
    """Run every step from the model's format on."""
    for version in range(description["format_version"], FORMAT_VERSION):
        MIGRATIONS[version](description, arrays)
