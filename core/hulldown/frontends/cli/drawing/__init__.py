"""Boards, rosters and their key, drawn in characters."""
