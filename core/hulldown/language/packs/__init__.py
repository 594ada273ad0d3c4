"""Lays packs and tables of figures over a game."""
