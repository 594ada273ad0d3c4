"""Hidden units: what a side may take them for, and numbering them so that an id says nothing of a type."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.dice import roll, whim
from hulldown.kernel.memory import (
    ALL_SIDES,
    KINDS,
    UNIT_COUNT,
    UNIT_KIND,
    UNIT_KNEW,
    UNIT_SIDE,
    UNITS,
    UNNUMBERED,
    S,
)
from hulldown.kernel.units import muster_roll

if TYPE_CHECKING:
    UNIT_KNOWN: int  # the type that a unit was fielded as, or last seen as; 0 for one that a rule created
    LIKELY_COUNT: int
    LIKELY_KINDS: list[int]
    UNIT_COLUMN_COUNT: int
    UNIT_COLUMNS: list[int]  # all that is kept for each unit, but its side
    UNIT_NAMING_COUNT: int
    UNIT_NAMINGS: list[int]  # the cells of the tracks that hold a unit
    unit_seers: Callable[[int], int]

UNACCOUNTED = [0] * (KINDS + 1)
TO_NUMBER = [0] * (UNITS + 1)


def guess_types(viewer: int) -> None:
    """Each side's order of battle is known. What the viewer has not seen of it is dealt to the other units."""
    for side in range(1, ALL_SIDES + 1):
        UNACCOUNTED[0 : KINDS + 1] = [0] * (KINDS + 1)
        for unit in range(1, S[UNIT_COUNT] + 1):
            if S[UNIT_SIDE + unit] == side and S[UNIT_KNOWN + unit]:
                UNACCOUNTED[S[UNIT_KNOWN + unit]] += 1
                if unit_seers(unit) >> viewer & 1:
                    UNACCOUNTED[S[UNIT_KIND + unit]] -= 1
                elif S[UNIT_KNEW + unit] >> viewer & 1:
                    UNACCOUNTED[S[UNIT_KNOWN + unit]] -= 1
        for unit in range(1, S[UNIT_COUNT] + 1):
            if S[UNIT_SIDE + unit] == side and not unit_seers(unit) >> viewer & 1:
                known = S[UNIT_KNOWN + unit]
                S[UNIT_KIND + unit] = known if S[UNIT_KNEW + unit] >> viewer & 1 else draw_type(known)
                S[UNIT_KNOWN + unit] = S[UNIT_KIND + unit] if known else 0


def draw_type(listed: int) -> int:
    left = 0
    for count in UNACCOUNTED[0 : KINDS + 1]:
        left += max(count, 0)
    if not listed or not left:
        return LIKELY_KINDS[whim(LIKELY_COUNT)]
    drawn = whim(left)
    kind = 0
    while drawn >= 0:
        kind += 1
        drawn -= max(UNACCOUNTED[kind], 0)
    UNACCOUNTED[kind] -= 1
    return kind


def number_afresh() -> None:
    """Shuffle each side's units that are UNNUMBERED, by the game's dice."""
    S[UNIT_KNEW] = 0
    for side in range(1, ALL_SIDES + 1):
        count = 0
        for unit in range(1, S[UNIT_COUNT] + 1):
            if S[UNIT_SIDE + unit] == side and S[UNIT_KNEW + unit] == UNNUMBERED:
                S[UNIT_KNEW + unit] = 0
                TO_NUMBER[count] = unit
                count += 1
                swap_units(unit, TO_NUMBER[roll(count) - 1])
    muster_roll()


def swap_units(one: int, other: int) -> None:
    for column in UNIT_COLUMNS[0:UNIT_COLUMN_COUNT]:
        held = S[column + one]
        S[column + one] = S[column + other]
        S[column + other] = held
    for at in UNIT_NAMINGS[0:UNIT_NAMING_COUNT]:
        S[at] = other if S[at] == one else one if S[at] == other else S[at]
