"""The odds of a choice."""
