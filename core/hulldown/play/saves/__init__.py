"""What is stored of a game, in every version."""
