"""The Try page: a position, and the odds of a shot in it."""
