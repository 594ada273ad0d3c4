"""Packs of house rules, a folder a game, and what needs no plugin: classics, starters, parts and recipes."""
