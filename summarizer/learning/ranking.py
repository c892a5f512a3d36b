"""Fits a network that shares one unit of probability out among a query's candidates.

scikit-learn has no loss over lists, so the gradient is written out here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from threadpoolctl import threadpool_limits

from summarizer.core.arrays import Array, Floats, softmax
from summarizer.learning.networks import Layers, Names, Network
from summarizer.learning.run import SEED

_BATCH = 32
_STEPS = 300
_ADAPTING_STEPS = 60
_ADAPTING_EPOCHS = 2
_MATCHING = (
    *("match:", "adds:", "phrase:", "around:", "document:", "section:", "speaker:", "query:"),
    # Whether a candidate has the type of answer that is asked for.
    *("type:", "new:"),
)
# How much of the loss asks for every marked candidate, and not just for one of them.
_EVERY_SHARE = 0.5


@dataclass(frozen=True)
class Ranker(Network):
    """A network whose targets are lists by candidates: 1 for an answer, 0 if not, -1 for padding.

    Its inputs have a row for each target, and its weights a value for each list.
    """

    def _fit_member(
        self, names: Names, X: Floats, y: Floats, weight: Floats, layers: Layers, member: int
    ) -> list[Floats]:
        random, X = np.random.default_rng(SEED + member), X.reshape(*y.shape, -1)
        arrays = self._start(X.shape[-1], layers, member, random)
        epochs, fewest = (_ADAPTING_EPOCHS, _ADAPTING_STEPS) if layers else (self.epochs, _STEPS)
        steps = max(fewest, int(epochs * len(X) / _BATCH))
        # A few examples teach what is worth picking. They would only spoil the sense of a match.
        is_free = np.array([[not name.startswith(_MATCHING)] for name in names])
        moments, squares, means = ([np.zeros_like(array) for array in arrays] for _ in range(3))
        odds = weight.astype(np.float64)
        with threadpool_limits(1):
            for step, lists in enumerate(
                random.choice(len(X), (steps, _BATCH), p=odds / odds.sum()), 1
            ):
                gradients = _gradients(arrays, X[lists], y[lists])
                if layers:
                    gradients = [gradients[0] * is_free, *map(np.zeros_like, gradients[1:])]
                # Adam, with the penalty as a decay of the weights.
                size = self.learning_rate * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
                for array, gradient, moment, square, mean in zip(
                    arrays, gradients, moments, squares, means, strict=True
                ):
                    moment += 0.1 * (gradient - moment)
                    square += 0.001 * (gradient**2 - square)
                    array -= size * moment / (np.sqrt(square) + 1e-6)
                    array *= 1 if layers else 1 - self.learning_rate * self.penalty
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


@dataclass(frozen=True)
class LinearRanker(Ranker):
    """A weighted sum, fitted exactly in up to `epochs` steps. `penalty` is against the total loss.

    Attributes:
        spared: How the names start of the few strong inputs, which the penalty spares. In
            adapting, it holds every weight to the base's.
    """

    spared: tuple[str, ...] = ()

    def _fit_member(
        self, names: Names, X: Floats, y: Floats, weight: Floats, layers: Layers, member: int
    ) -> list[Floats]:
        start = layers[0][0][member, :, 0] if layers else np.zeros(len(names))
        is_held = np.array([bool(layers) or not name.startswith(self.spared) for name in names])
        penalty = np.where(is_held, self.penalty, 1) / len(y)
        weight = weight / weight.sum()

        def objective(coefs: Floats) -> tuple[float, Floats]:
            losses, error = _list_loss((X @ coefs.astype(np.float32)).reshape(y.shape), y)
            pull = penalty * (coefs - start)
            gradient = (weight[:, None] * error).astype(np.float32).ravel() @ X + pull
            return float(weight @ losses + pull @ (coefs - start) / 2), gradient

        with threadpool_limits(1):
            options = {"maxiter": int(self.epochs)}
            coefs = minimize(objective, start, method="L-BFGS-B", jac=True, options=options).x
        return [coefs.astype(np.float32)[:, None], np.zeros(1, dtype=np.float32)]


def _list_loss(logits: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Each list's loss, and its derivative by each logit."""
    of_all, of_answers = np.where(y < 0, -np.inf, logits), np.where(y > 0, logits, -np.inf)
    evenly = (y > 0) / (y > 0).sum(axis=1, keepdims=True)
    losses = logsumexp(of_all, axis=1) - (1 - _EVERY_SHARE) * logsumexp(of_answers, axis=1)
    losses -= _EVERY_SHARE * (evenly * logits).sum(axis=1)
    target = (1 - _EVERY_SHARE) * softmax(of_answers) + _EVERY_SHARE * evenly
    return losses, softmax(of_all) - target


def _gradients(arrays: Sequence[Floats], X: Floats, y: Floats) -> list[Array]:
    depth = len(arrays) // 2
    activations = [X.reshape(-1, X.shape[-1])]
    for layer in range(depth):
        values = activations[-1] @ arrays[layer] + arrays[depth + layer]
        activations.append(np.maximum(values, 0) if layer < depth - 1 else values)
    _, by_logit = _list_loss(activations.pop().reshape(y.shape), y)
    error: Array = (by_logit / len(y)).reshape(-1, 1).astype(np.float32)
    coefs, intercepts = [], []
    for layer in reversed(range(depth)):
        coefs.append(activations[layer].T @ error)
        intercepts.append(error.sum(axis=0))
        if layer:
            error = (error @ arrays[layer].T) * (activations[layer] > 0)
    return [*coefs[::-1], *intercepts[::-1]]
