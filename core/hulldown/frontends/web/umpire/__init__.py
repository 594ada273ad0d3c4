"""The Umpire page: a game at a real table."""
