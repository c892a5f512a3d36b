"""Scores to ordered sentences within the budget."""
