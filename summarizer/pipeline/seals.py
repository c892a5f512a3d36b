"""Ties a model's description to its weights, so that an edit cannot silently change its scores."""

import hashlib
import json
from typing import Any

import numpy as np

from summarizer.core.arrays import Array, Weights

_FAULTS = {
    "seal.method": "its method is not the one that learned its weights",
    "seal.inputs": "its feature names, or their order, are not those its weights were learned on",
}


class MismatchError(ValueError):
    """A description that does not fit its weights."""

    def __init__(self, seal: str) -> None:
        super().__init__(_FAULTS[seal])


def seals_of(description: dict[str, Any]) -> Weights:
    """The arrays that are saved among the weights."""
    return {
        "seal.method": _digest(description["recipe"]["learning"]["method"]),
        "seal.inputs": _digest([description["features"], description["inputs"]]),
    }


def unsealed(description: dict[str, Any], arrays: Weights) -> Weights:
    """The weights alone, once it is sure that the description is theirs."""
    for name, seal in seals_of(description).items():
        if not np.array_equal(arrays[name], seal):
            raise MismatchError(name)
    return {name: array for name, array in arrays.items() if name not in _FAULTS}


def _digest(value: object) -> Array:
    digest = hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()
    return np.frombuffer(digest, dtype=np.uint8)
