"""Measures of summaries."""

from summarizer.evaluation.rouge_scores import RougeScore, rouge

__all__ = ["RougeScore", "rouge"]
