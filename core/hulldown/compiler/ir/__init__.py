"""The kernel subset of Python, and the builders of programs in it."""
