"""The printed rulebook."""
