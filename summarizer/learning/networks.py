"""Fits an ensemble of small networks, and hands back its arrays."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor
from threadpoolctl import threadpool_limits

from summarizer.core.arrays import Floats
from summarizer.learning.run import SEED, TrainingRun
from summarizer.scoring.network import layers_of, scale_inputs
from summarizer.scoring.scores import Weights

_BATCH = 256
# The weights are averaged over the second half of this many stretches of training. That does
# what a falling learning rate would, and scikit-learn's Adam has none.
_STRETCHES = 24
_FEWEST_STEPS = 600
# An input further from its mean than this many deviations could overflow the Poisson loss.
_FURTHEST = 6


@dataclass(frozen=True)
class Network:
    """One network's shape and training. `loss` is "poisson" or, to classify, "log"."""

    name: str
    hidden: tuple[int, ...]
    loss: str
    penalty: float
    epochs: float
    members: int = 1
    learning_rate: float = 1.5e-3

    def fit(
        self, run: TrainingRun, X: Floats, y: Floats, weight: Floats, start: Weights | None = None
    ) -> Weights:
        """Learn from scratch, or go on from the network of this name in `start`."""
        name = self.name
        scaling = start or self._scaling(X)
        layers = layers_of(start, name) if start else []
        rows = scale_inputs(scaling, name, X), y.astype(np.float32), weight.astype(np.float32)
        n_members = len(layers[0][0]) if layers else self.members
        members = run.map(partial(self._fit_member, *rows, layers), range(n_members), name)
        weights = {key: value for key, value in scaling.items() if key.startswith(f"{name}.")}
        depth = len(members[0]) // 2
        for layer in range(depth):
            weights[f"{name}.coefs{layer}"] = np.stack([member[layer] for member in members])
            weights[f"{name}.intercepts{layer}"] = np.stack([m[depth + layer] for m in members])
        return weights

    def estimator(self, hidden: tuple[int, ...], seed: int) -> MLPRegressor | MLPClassifier:
        """The scikit-learn model behind one member."""
        kind = MLPClassifier if self.loss == "log" else partial(MLPRegressor, loss=self.loss)
        return kind(
            hidden_layer_sizes=hidden,
            alpha=self.penalty,
            learning_rate_init=self.learning_rate,
            batch_size=_BATCH,
            shuffle=False,
            random_state=seed,
        )

    def _scaling(self, X: Floats) -> Weights:
        mean = X.mean(axis=0, dtype=np.float64).astype(np.float32)
        scale = (X.std(axis=0, dtype=np.float64) + 0.02).astype(np.float32)
        return {
            f"{self.name}.low": np.maximum(X.min(axis=0), mean - _FURTHEST * scale),
            f"{self.name}.high": np.minimum(X.max(axis=0), mean + _FURTHEST * scale),
            f"{self.name}.mean": mean,
            f"{self.name}.scale": scale,
        }

    def _fit_member(
        self, X: Floats, y: Floats, weight: Floats, layers: list[tuple[Floats, Floats]], member: int
    ) -> list[Floats]:
        random = np.random.default_rng(SEED + member)
        hidden = tuple(coefs.shape[-1] for coefs, _ in layers[:-1]) or self.hidden
        model = self.estimator(hidden, SEED + member)
        classes = {"classes": [0, 1]} if self.loss == "log" else {}
        steps = self.epochs * len(X) / _BATCH
        stretch = _BATCH * int(np.ceil(max(steps, 0 if layers else _FEWEST_STEPS) / _STRETCHES))
        # Drawing rows by their weight gives steadier steps than weighing each step's rows.
        bounds = np.cumsum(weight, dtype=np.float64)

        def train_on(count: int) -> list[Floats]:
            rows = np.searchsorted(bounds, np.sort(random.random(count)) * bounds[-1])
            random.shuffle(rows)
            model.partial_fit(X[rows], y[rows], **classes)
            return [*model.coefs_, *model.intercepts_]

        # One thread, so that the sums, and with them the model, are the same on every run.
        with threadpool_limits(1):
            arrays = train_on(_BATCH)
            if layers:
                given = [coefs for coefs, _ in layers] + [intercepts for _, intercepts in layers]
                for array, values in zip(arrays, given, strict=True):
                    array[:] = values[member]
            else:
                # Large first outputs would overflow the exponential of the Poisson loss.
                model.coefs_[-1] *= 0.1
            late = [[a.copy() for a in train_on(stretch)] for _ in range(_STRETCHES)]
        return [np.mean(values, axis=0) for values in zip(*late[_STRETCHES // 2 :], strict=True)]
