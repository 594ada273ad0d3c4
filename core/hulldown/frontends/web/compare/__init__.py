"""The Compare page: bots play with and without the house rules."""
