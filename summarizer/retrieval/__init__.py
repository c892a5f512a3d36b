"""A pile and a query to the candidates that are worth scoring, with the evidence for each."""
