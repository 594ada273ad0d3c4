"""The Play page: a match on a drawn board."""
