"""Examples to learned weights. scikit-learn does the fitting, and only this stage imports it."""

from summarizer.learning.mapping_convergence import MappingConvergence

__all__ = ["MappingConvergence"]
