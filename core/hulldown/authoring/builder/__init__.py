"""The Builder: house rules made by picking from what a game has, and read back from their syntax."""
