"""The plot of query bias against ROUGE."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from summarizer.evaluation import Evaluation
from summarizer.evaluation.results import MeasureColumns

_MODEL_STYLES = (("#D55E00", "D"), ("#009E73", "s"), ("#CC79A7", "P"), ("#E69F00", "X"))


def plot_bias(
    years: Mapping[str, tuple[Evaluation, Mapping[str, MeasureColumns]]], path: Path
) -> None:
    """Draw a panel for each year, given its evaluation and our models' scores."""
    figure = Figure(figsize=(1.5 + 4.5 * len(years), 4.2), layout="constrained")
    panels = figure.subplots(1, len(years), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (title, (evaluation, ours)) in zip(panels, years.items(), strict=True):
        _scatter(panel, evaluation.peers, "systems", "#999999", "o")
        _scatter(panel, evaluation.people, "humans", "#0072B2", "^")
        for name, (colour, marker) in zip(ours, cycle(_MODEL_STYLES)):
            _scatter(panel, {name: ours[name]}, name, colour, marker)
        panel.set(title=title, xlabel="Query bias: binomial log-likelihood × −1")
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.2)
    panels[0].set_ylabel("ROUGE-2 recall")
    fullest = max(panels, key=lambda panel: len(panel.collections))
    figure.legend(*fullest.get_legend_handles_labels(), loc="outside right center", frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=120)


def _scatter(
    panel: Axes, members: Mapping[str, MeasureColumns], label: str, colour: str, marker: str
) -> None:
    bias = [-np.nanmean(scores["binomial"]) for scores in members.values()]
    quality = [np.nanmean(scores["rouge-2"]) for scores in members.values()]
    panel.scatter(bias, quality, s=55, label=label, color=colour, marker=marker, edgecolor="white")
