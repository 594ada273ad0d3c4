"""The Shelf page: a member's own files, and the club's."""
