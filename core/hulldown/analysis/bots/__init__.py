"""Bots, and the program in which they think."""
