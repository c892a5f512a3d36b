"""`Summarizer`, and the running of many jobs through it."""
