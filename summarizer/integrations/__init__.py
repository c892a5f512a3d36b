"""Adapters for retrieval frameworks. Each needs its extra, and none is imported until asked for."""
