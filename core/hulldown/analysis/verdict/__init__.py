"""What a house rule does to a game."""
