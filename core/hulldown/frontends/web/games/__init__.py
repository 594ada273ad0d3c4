"""The Games page: every game, and what is picked for the other pages."""
