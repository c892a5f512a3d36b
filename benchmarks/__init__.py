"""Commands that measure the package. docs/results.md and docs/speed.md have their output."""
