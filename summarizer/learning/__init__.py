"""Columns and labels to a scorer."""
