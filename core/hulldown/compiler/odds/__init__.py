"""What a program can tell apart, and so what odds may merge. Nothing here changes what a rule does."""
