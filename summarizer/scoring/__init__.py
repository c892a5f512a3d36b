"""Columns and learned weights to scores, with numpy alone. `learning` finds the weights."""

from summarizer.scoring.scorer import Learned, Scorer
from summarizer.scoring.scores import Scores

__all__ = ["Learned", "Scorer", "Scores"]
