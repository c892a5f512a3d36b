"""A pile and a query to named columns, with one value for each sentence.

A feature group is a function `columns(query)`; the query knows its pile. A recipe lists the groups
that it wants, and only those are imported.
"""

from summarizer.features.groups import register

__all__ = ["register"]
