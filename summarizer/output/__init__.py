"""A summary with its citations, in each form. Text from documents always stays text."""
