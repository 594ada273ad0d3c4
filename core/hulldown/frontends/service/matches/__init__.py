"""The matches that a server hosts: their seats, their bots, and what each token may do."""
