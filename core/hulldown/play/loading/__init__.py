"""Finds a game, its packs and its plugin, and loads them as one ruleset."""
