"""Text to syntax tree to a layered, checked ruleset."""
