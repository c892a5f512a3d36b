"""English word lists, patterns and linguistic resources."""
