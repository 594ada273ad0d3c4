"""What happens in a game, as data and in words."""
