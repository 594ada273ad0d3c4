"""TEMPORARY: for imports that are still to be moved."""

# ruff: noqa: F401
from hulldown.language.compass import COMPASS, SPELT_OUT
from hulldown.language.types import EDGES, PLACES, SIDES, UNITS
