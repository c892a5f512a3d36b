"""Fits a network that shares one unit of probability out among a query's candidates.

scikit-learn has no loss over lists, so the gradient is written out here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from summarizer.core.arrays import Array, Floats, softmax
from summarizer.learning.networks import Layers, Network
from summarizer.learning.run import SEED

_BATCH = 32
# How much of the loss asks for every marked candidate, and not just for one of them.
_EVERY_SHARE = 0.5


@dataclass(frozen=True)
class Ranker(Network):
    """A network whose targets are lists by candidates: 1 for an answer, 0 if not, -1 for padding.

    Its inputs have a row for each target, and its weights a value for each list.
    """

    fewest_steps: int = 300
    # If given, only the first layer's weights for the inputs at these places change.
    free_inputs: tuple[int, ...] | None = None

    def _fit_member(
        self, X: Floats, y: Floats, weight: Floats, layers: Layers, member: int
    ) -> list[Floats]:
        random, X = np.random.default_rng(SEED + member), X.reshape(*y.shape, -1)
        arrays = self._start(X.shape[-1], layers, member, random)
        steps = max(self.fewest_steps, int(self.epochs * len(X) / _BATCH))
        moments, squares, means = ([np.zeros_like(array) for array in arrays] for _ in range(3))
        odds = weight.astype(np.float64)
        with threadpool_limits(1):
            for step, lists in enumerate(
                random.choice(len(X), (steps, _BATCH), p=odds / odds.sum()), 1
            ):
                gradients = _gradients(arrays, X[lists], y[lists])
                if self.free_inputs is not None:
                    first, gradients = gradients[0], list(map(np.zeros_like, gradients))
                    gradients[0][list(self.free_inputs)] = first[list(self.free_inputs)]
                # Adam, with the penalty as a decay of the weights.
                size = self.learning_rate * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
                for array, gradient, moment, square, mean in zip(
                    arrays, gradients, moments, squares, means, strict=True
                ):
                    moment += 0.1 * (gradient - moment)
                    square += 0.001 * (gradient**2 - square)
                    array -= size * moment / (np.sqrt(square) + 1e-6)
                    array *= 1 - self.learning_rate * self.penalty
                    if step > steps // 2:
                        mean += array / (steps - steps // 2)
        return means

    def _start(
        self, n_inputs: int, layers: Layers, member: int, random: np.random.Generator
    ) -> list[Floats]:
        if layers:
            return [part[member].copy() for parts in zip(*layers, strict=True) for part in parts]
        shapes = list(pairwise((n_inputs, *self.hidden, 1)))
        coefs = [random.normal(0, 0.5 / shape[0] ** 0.5, shape) for shape in shapes]
        intercepts = [np.zeros(shape[1]) for shape in shapes]
        return [array.astype(np.float32) for array in (*coefs, *intercepts)]


def _gradients(arrays: Sequence[Floats], X: Floats, y: Floats) -> list[Array]:
    depth = len(arrays) // 2
    activations = [X.reshape(-1, X.shape[-1])]
    for layer in range(depth):
        values = activations[-1] @ arrays[layer] + arrays[depth + layer]
        activations.append(np.maximum(values, 0) if layer < depth - 1 else values)
    logits = np.where(y < 0, -np.inf, activations.pop().reshape(y.shape))
    is_answer = y > 0
    target = (1 - _EVERY_SHARE) * softmax(np.where(is_answer, logits, -np.inf))
    target += _EVERY_SHARE * is_answer / is_answer.sum(axis=1, keepdims=True)
    error: Array = ((softmax(logits) - target) / len(y)).reshape(-1, 1).astype(np.float32)
    coefs, intercepts = [], []
    for layer in reversed(range(depth)):
        coefs.append(activations[layer].T @ error)
        intercepts.append(error.sum(axis=0))
        if layer:
            error = (error @ arrays[layer].T) * (activations[layer] > 0)
    return [*coefs[::-1], *intercepts[::-1]]
