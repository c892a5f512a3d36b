"""Documents to a pile: their candidate sentences and term matrices, whatever the query."""

# Raise this whenever the same document would give other sentences or terms.
ANALYSIS_VERSION = 3
