"""Documents to sentences and term matrices: done once, whatever the query."""
