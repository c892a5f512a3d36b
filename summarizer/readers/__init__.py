"""Files to documents and examples."""
