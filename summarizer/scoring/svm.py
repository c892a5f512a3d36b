"""The paper's scorer: a support vector machine's decision value."""

from dataclasses import dataclass

import numpy as np

from summarizer.core.arrays import Floats, Weights
from summarizer.core.settings import setting
from summarizer.features.columns import ColumnView, stack
from summarizer.scoring.scorer import Learned, Scorer
from summarizer.scoring.scores import Scores
from summarizer.text.query import Query

# Rows at a time. It keeps the kernel matrix in the processor's cache.
_BATCH = 128
# No feature may lie further than this many deviations from its mean in training.
_CLIP = 4


@dataclass(frozen=True)
class Svm(Scorer):
    """What both kinds of support vector machine share.

    Attributes:
        positives: Match source sentences to "peers" that hold an SCU, or to "references".
        gamma: The kernel's coefficient, times the number of features.
    """

    positives: str = setting("peers", choices=("peers", "references"))
    kernel: str = setting("rbf", choices=("rbf", "poly", "linear"))
    gamma: float = setting(0.5, least=1e-6)
    degree: int = setting(2, least=1, most=5)

    def score(self, learned: Learned, query: Query, columns: ColumnView, room: int) -> Scores:
        """Each sentence's signed distance from the boundary."""
        X = stack(columns.values(), np.arange(len(query.pile)))
        return Scores(self.decide(learned.weights, X))

    def decide(self, weights: Weights, X: Floats) -> Floats:
        """The same as scikit-learn's `decision_function`, on rows that are not yet scaled."""
        X = standardize(weights, X)
        if "coefs" in weights:
            linear: Floats = X @ weights["coefs"] + weights["intercept"]
            return linear
        vectors, duals = weights["support_vectors"].astype(np.float32), weights["duals"]
        gamma = self.gamma / X.shape[1]
        half_norms = 0.5 * np.einsum("ij,ij->i", vectors, vectors)
        values = np.empty(len(X))
        for start in range(0, len(X), _BATCH):
            rows = X[start : start + _BATCH]
            kernel = rows @ vectors.T
            if self.kernel == "rbf":
                kernel -= half_norms
                kernel -= 0.5 * np.einsum("ij,ij->i", rows, rows)[:, None]
                np.exp(np.multiply(kernel, 2 * gamma, out=kernel), out=kernel)
            elif self.kernel == "poly":
                kernel = (gamma * kernel + 1) ** self.degree
            values[start : start + _BATCH] = kernel @ duals
        decisions: Floats = values + weights["intercept"]
        return decisions


@dataclass(frozen=True)
class ConvergingSvm(Svm):
    """A classifier trained by Mapping-Convergence.

    Attributes:
        classifier: An "svm", or "logistic" regression, which has no kernel.
        negatives: Take the strong negatives from the "worst-peers", by "1-dnf" or by "rouge".
        worst_peers: How many of the lowest-scoring peers give them.
        cost: The classifier's C.
    """

    classifier: str = setting("svm", choices=("svm", "logistic"))
    negatives: str = setting("worst-peers", choices=("worst-peers", "1-dnf", "rouge"))
    worst_peers: int = setting(3, least=1)
    cost: float = setting(0.3, least=1e-6)
    max_rounds: int = setting(20, least=1)


@dataclass(frozen=True)
class OneClassSvm(Svm):
    """An SVM trained on positives alone. `nu` is the share of them that may fall outside."""

    nu: float = setting(0.5, least=1e-6, most=1)


def standardize(weights: Weights, X: Floats) -> Floats:
    """Scale rows as in training."""
    scaled: Floats = np.clip((X - weights["mean"]) / weights["scale"], -_CLIP, _CLIP)
    return scaled.astype(np.float32, copy=False)
