"""Examples to learned weights. scikit-learn does the fitting, and only this stage imports it."""

from summarizer.learning.data import TrainingData, training_data
from summarizer.learning.mapping_convergence import MappingConvergence
from summarizer.learning.run import Trained, TrainingRun
from summarizer.pipeline.methods import register

__all__ = [
    "MappingConvergence",
    "Trained",
    "TrainingData",
    "TrainingRun",
    "register",
    "training_data",
]
