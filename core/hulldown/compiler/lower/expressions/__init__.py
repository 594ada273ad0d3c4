"""A function for each expression of the language. Importing this package enters them in the registry."""

# ruff: noqa: F401
from hulldown.compiler.lower.expressions import (
    arithmetic,
    grid,
    groups,
    logic,
    paths,
    places,
    plugin_calls,
    profiles,
    sides,
    sight,
    squads,
    summaries,
    tabletop,
    tracks,
    units,
    values,
)
