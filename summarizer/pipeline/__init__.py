"""The stages, joined by a recipe and saved as a model."""
