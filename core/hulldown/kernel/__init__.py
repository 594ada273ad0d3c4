"""Routines written by hand in the kernel subset. They are linked into each program, never called in place."""
