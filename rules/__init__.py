"""Packs of house rules, a folder a game, and in classics/ the games that need no plugin."""
