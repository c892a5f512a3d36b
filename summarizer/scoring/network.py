"""Small neural networks, evaluated from their saved arrays."""

import numpy as np

from summarizer.core.arrays import Floats, Weights
from summarizer.features.columns import Table
from summarizer.scoring.scorer import Learned

# A product of this many rows is too small for BLAS to hand to other threads, which on a busy
# machine takes twenty times as long as doing it.
_TILE = 32
# This many tiles keep the hidden layers in the processor's cache.
_TILES_AT_ONCE = 32


def layers_of(weights: Weights, name: str) -> list[tuple[Floats, Floats]]:
    """Each layer's coefficients and intercepts. The first axis runs over the ensemble."""
    depth = sum(key.startswith(f"{name}.coefs") for key in weights)
    return [(weights[f"{name}.coefs{n}"], weights[f"{name}.intercepts{n}"]) for n in range(depth)]


def scale_inputs(weights: Weights, name: str, X: Floats) -> Floats:
    """Standardize rows, and hold them to the range seen in training."""
    scaled: Floats = np.minimum(np.maximum(X, weights[f"{name}.low"]), weights[f"{name}.high"])
    scaled -= weights[f"{name}.mean"]
    scaled /= weights[f"{name}.scale"]
    return scaled


def predict(learned: Learned, name: str, inputs: Table) -> Floats:
    """The mean output of an ensemble of ReLU networks, before any link function."""
    weights, X = learned.weights, inputs.select(learned.inputs[name])
    layers = layers_of(weights, name)
    padded = np.zeros((-(-len(X) // _TILE) * _TILE, X.shape[1]), dtype=np.float32)
    padded[: len(X)] = scale_inputs(weights, name, X)
    tiles = padded.reshape(-1, 1, _TILE, X.shape[1])
    outputs = []
    for start in range(0, len(tiles), _TILES_AT_ONCE):
        values: Floats = tiles[start : start + _TILES_AT_ONCE]
        for number, (coefs, intercepts) in enumerate(layers):
            if number:
                np.maximum(values, 0, out=values)
            values = values @ coefs
            values += intercepts[:, None, :]
        outputs.append(values[..., 0].mean(axis=1).ravel())
    return np.concatenate([*outputs, np.zeros(0, dtype=np.float32)])[: len(X)]


def predict_mean(learned: Learned, name: str, inputs: Table) -> Floats:
    """The prediction of networks trained with Poisson loss."""
    means: Floats = np.exp(np.minimum(predict(learned, name, inputs), 10))
    return means


def predict_proba(learned: Learned, name: str, inputs: Table) -> Floats:
    """The prediction of networks trained to classify."""
    probabilities: Floats = 0.5 + 0.5 * np.tanh(predict(learned, name, inputs) / 2)
    return probabilities
