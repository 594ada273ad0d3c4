"""The book for players: its authors' chapters with their figures filled in, and house rules in their places."""
