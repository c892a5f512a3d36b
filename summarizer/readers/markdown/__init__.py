"""Markdown files, in their common dialects."""
