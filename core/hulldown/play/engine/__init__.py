"""A compiled ruleset at work, and its integers by name."""
