"""Hulldown: a rules framework for tabletop wargames."""
