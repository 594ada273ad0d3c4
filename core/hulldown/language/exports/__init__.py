"""A merged ruleset as plain data."""
