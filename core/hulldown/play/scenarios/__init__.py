"""Scenarios and army lists, from their text to the state in which a game opens."""
