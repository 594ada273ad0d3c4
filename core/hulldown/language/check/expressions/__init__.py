"""Checks expressions. `context` does what all have in common, and the other modules register their typing rules."""

from hulldown.language.check.expressions import (
    arithmetic,
    conditions,
    geometry,
    groups,
    landmarks,
    literals,
    references,
)
from hulldown.language.check.expressions.context import ExpressionChecker
from hulldown.language.check.expressions.literals import minutes

__all__ = [
    "ExpressionChecker",
    "arithmetic",
    "conditions",
    "geometry",
    "groups",
    "landmarks",
    "literals",
    "minutes",
    "references",
]
