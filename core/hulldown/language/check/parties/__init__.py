"""What belongs to each side: its secrets, its allies and its cards. Importing this registers the rules of the forms."""

from hulldown.language.check.parties import decks, secrets, sides

__all__ = ["decks", "secrets", "sides"]
