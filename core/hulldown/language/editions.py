"""Editions of the language.

Rule files are always read in the latest. But a saved game must replay as it was played, even where that was by a
mistake that has since been corrected, so a correction that can alter play names the edition that it came in with.
"""

FIRST = 1
LATEST = 2
