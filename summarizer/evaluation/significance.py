"""How far a mean over examples can be trusted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from summarizer.core.arrays import TINY, Floats
from summarizer.core.errors import SummarizerError

RESAMPLES = 1000
SEED = 0

Values = Sequence[float] | Floats


class Interval(NamedTuple):
    """A 95% confidence interval."""

    low: float
    high: float


class Correlation(NamedTuple):
    """Pearson's r over `n` pairs, and its two-sided p-value."""

    r: float
    p_value: float
    n: int

    def __str__(self) -> str:
        chance = "p<0.001" if self.p_value < 0.001 else f"p={self.p_value:.3f}"
        return f"{self.r:.2f} ({chance})"


def bootstrap_interval(scores: Values, *, resamples: int = RESAMPLES, seed: int = SEED) -> Interval:
    """The 95% percentile interval of the mean of per-example scores."""
    low, high = _bootstrap(np.asarray(scores, dtype=float), resamples, seed).confidence_interval
    return Interval(float(low), float(high))


def paired_bootstrap(
    first: Values, second: Values, *, resamples: int = RESAMPLES, seed: int = SEED
) -> float:
    """The two-sided p-value of the gap between two systems' means on the same examples."""
    if len(first) != len(second):
        raise SummarizerError(
            f"A paired test needs scores on the same examples, not {len(first)} and {len(second)}."
        )
    gaps = np.subtract(first, second, dtype=float)
    # Moved to a mean of zero, the resampled gaps are those that chance alone would give.
    by_chance = _bootstrap(gaps, resamples, seed).bootstrap_distribution - gaps.mean()
    as_large = np.count_nonzero(np.abs(by_chance) >= abs(gaps.mean()) - TINY)
    return float(as_large + 1) / (resamples + 1)


def correlate(first: Values, second: Values) -> Correlation | None:
    """Pearson's correlation, or None if there are under three pairs or one side is constant."""
    from scipy.stats import pearsonr

    if len(first) < 3 or min(np.ptp(first), np.ptp(second)) < TINY:
        return None
    result = pearsonr(first, second)
    return Correlation(float(result.statistic), float(result.pvalue), len(first))


def _bootstrap(scores: Floats, resamples: int, seed: int) -> Any:
    from scipy.stats import bootstrap

    if len(scores) < 2 or not np.isfinite(scores).all():
        raise SummarizerError("The bootstrap needs two or more scores, with no NaN among them.")
    return bootstrap(
        (scores,), np.mean, n_resamples=resamples, batch=250, method="percentile", random_state=seed
    )
