"""Measures of summaries, and `evaluate`, which compares systems on all of them."""

from summarizer.datasets.jsonl import read_summaries
from summarizer.evaluation.bias import BiasModel, QueryBias, query_bias
from summarizer.evaluation.comparison import evaluate
from summarizer.evaluation.pyramid_scores import autopan, match_units, pyramid_score
from summarizer.evaluation.rouge_scores import RougeScore, rouge
from summarizer.evaluation.significance import bootstrap_interval, paired_bootstrap
from summarizer.evaluation.table import Evaluation
from summarizer.evaluation.wording import holds_answer, repeated_trigrams

__all__ = [
    "BiasModel",
    "Evaluation",
    "QueryBias",
    "RougeScore",
    "autopan",
    "bootstrap_interval",
    "evaluate",
    "holds_answer",
    "match_units",
    "paired_bootstrap",
    "pyramid_score",
    "query_bias",
    "read_summaries",
    "repeated_trigrams",
    "rouge",
]
