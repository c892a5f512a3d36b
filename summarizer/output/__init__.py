"""Summaries for people to read, with their citations. Text from documents always stays text."""
