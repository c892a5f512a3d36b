"""All that is particular to a language."""
