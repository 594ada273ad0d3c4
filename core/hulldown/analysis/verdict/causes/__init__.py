"""What a house rule changes at the table: where to look, what was seen there, and how to say it."""
