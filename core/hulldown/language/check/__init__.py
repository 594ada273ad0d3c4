"""A merged syntax tree to a typed ruleset, with all that is wrong or doubtful in it."""
