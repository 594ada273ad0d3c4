"""A game, told for players."""
