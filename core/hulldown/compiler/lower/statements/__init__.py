"""A function for each statement of the language. Importing this package enters them in the registry."""

# ruff: noqa: F401
from hulldown.compiler.lower.statements import (
    alliances,
    blocks,
    calls,
    decisions,
    dice,
    flow,
    lists,
    recruits,
    secrets,
    showing,
    telling,
    terrain,
    together,
    tracks,
    units,
    victory,
)
