"""Units that are made of figures. These routines take the place of those in `units`, in a game that has any.

Figures are numbered after the room for units, each squad's in a row, and are on no roster. A unit that is no squad is
its own one figure. A figure is with its squad while it has the squad's status, and the first such is the leader.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.memory import (
    IN_PLAY,
    PLACE_STALE,
    REMOVED,
    ROSTER_STALE,
    STALE,
    UNIT_PLACE,
    UNIT_SIDE,
    UNIT_STATUS,
    UNITS,
    S,
)
from hulldown.kernel.shapes import hypotenuse, point_at, point_from, x_of, y_of
from hulldown.kernel.units import enrol, hand_over, move_unit, take_off

if TYPE_CHECKING:
    SQUAD: int  # S[SQUAD + figure]; a unit is its own
    FIRST_FIGURE: int  # S[FIRST_FIGURE + unit]
    AFTER_FIGURES: int  # S[AFTER_FIGURES + unit] is one past its last
    MEASURED: int  # 1 on a table. Elsewhere figures have their squad's place
    TABLE_WIDTH: int
    TABLE_DEPTH: int
    breadth: Callable[[int], int]  # no two points of a figure's base are further apart

ELBOW_ROOM = 25  # between bases that are formed up, in hundredths of an inch


def leader_of(unit: int) -> int:
    """Nothing, once all have fallen."""
    status = S[UNIT_STATUS + unit]
    if status != REMOVED:
        for figure in range(S[FIRST_FIGURE + unit], S[AFTER_FIGURES + unit]):
            if S[UNIT_STATUS + figure] == status:
                return figure
    return 0


def spread(squad: int) -> int:
    """The diameter of a circle round its leader that holds every figure."""
    centre = S[UNIT_PLACE + squad]
    widest = 0
    for figure in range(S[FIRST_FIGURE + squad], S[AFTER_FIGURES + squad]):
        place = S[UNIT_PLACE + figure]
        if S[UNIT_STATUS + figure] == IN_PLAY or place == centre:
            away = hypotenuse(x_of(place) - x_of(centre), y_of(place) - y_of(centre))
            widest = max(widest, 2 * away + breadth(figure) + 4)
    return widest


def on_table(x: int, y: int) -> int:
    """Figures that a formation would put over the edge stand along it."""
    return point_at(max(0, min(x, TABLE_WIDTH)), max(0, min(y, TABLE_DEPTH)))


def form_up(unit: int) -> int:
    """Stand a squad's figures in rings of 6, 12 and so on around its leader. Returns 1 if that moved any."""
    squad = S[SQUAD + unit]
    first = S[FIRST_FIGURE + squad]
    if first == squad or S[UNIT_STATUS + squad] != IN_PLAY:
        return 0
    pitch = 0
    if MEASURED:
        for figure in range(first, S[AFTER_FIGURES + squad]):
            pitch = max(pitch, breadth(figure) + ELBOW_ROOM)
    ring = 0
    seat = 0
    moved = 0
    for figure in range(first, S[AFTER_FIGURES + squad]):
        if S[UNIT_STATUS + figure] == IN_PLAY:
            place = S[UNIT_PLACE + squad]
            if MEASURED and ring:
                place = point_from(ring * pitch, place, (90 + 60 * seat // ring) % 360 + 1)
                place = on_table(x_of(place), y_of(place))
            moved |= S[UNIT_PLACE + figure] != place
            S[UNIT_PLACE + figure] = place
            seat += 1
            if seat >= 6 * ring:
                ring += 1
                seat = 0
    S[STALE] |= PLACE_STALE
    return moved


def carry_along(squad: int, was: int) -> None:
    """Give the figures that were with a squad its new status."""
    status = S[UNIT_STATUS + squad]
    for figure in range(S[FIRST_FIGURE + squad], S[AFTER_FIGURES + squad]):
        if S[UNIT_STATUS + figure] == was:
            S[UNIT_STATUS + figure] = status
            if status != REMOVED:
                S[UNIT_PLACE + figure] = 0


def follow_leader(squad: int) -> None:
    if MEASURED and S[UNIT_STATUS + squad] == IN_PLAY:
        S[UNIT_PLACE + squad] = S[UNIT_PLACE + leader_of(squad)]
    S[STALE] |= ROSTER_STALE | PLACE_STALE


def bring_on(squad: int, place: int) -> None:
    """In a game with no board, it needs no place."""
    was = S[UNIT_STATUS + squad]
    if place:
        move_unit(squad, place)
    else:
        enrol(squad)
    carry_along(squad, was)
    form_up(squad)


def move_any(unit: int, place: int) -> int:
    """A squad keeps its formation. A figure moves alone only on a table, and while its squad is in play."""
    squad = S[SQUAD + unit]
    if not place or not unit or S[UNIT_STATUS + unit] == REMOVED or S[UNIT_STATUS + squad] == REMOVED:
        return 0
    if S[UNIT_STATUS + squad] != IN_PLAY:
        bring_on(squad, place)
        return 1
    if unit > UNITS:
        S[UNIT_STATUS + unit] = IN_PLAY
        if MEASURED:
            S[UNIT_PLACE + unit] = place
            follow_leader(squad)
            return 1
        S[STALE] |= ROSTER_STALE
    east = x_of(place) - x_of(S[UNIT_PLACE + squad])
    north = y_of(place) - y_of(S[UNIT_PLACE + squad])
    move_unit(squad, place)
    for figure in range(S[FIRST_FIGURE + squad], S[AFTER_FIGURES + squad]):
        if figure != squad and S[UNIT_STATUS + figure] == IN_PLAY:
            start = S[UNIT_PLACE + figure]
            S[UNIT_PLACE + figure] = on_table(x_of(start) + east, y_of(start) + north) if MEASURED else place
    return 1


def take_any_off(unit: int, status: int) -> int:
    """A squad goes the way of its last figure. Returns 2 if it has, and 0 if nothing has changed."""
    was = S[UNIT_STATUS + unit]
    if unit <= UNITS:
        changed = take_off(unit, status)
        carry_along(unit, was)
        return changed
    if was == status:
        return 0
    squad = S[SQUAD + unit]
    S[UNIT_STATUS + unit] = status
    if status != REMOVED:
        S[UNIT_PLACE + unit] = 0
    if was == S[UNIT_STATUS + squad] and not leader_of(squad):
        return 1 + take_off(squad, status)
    follow_leader(squad)
    return 1


def hand_all_over(unit: int, side: int) -> None:
    squad = S[SQUAD + unit]
    hand_over(squad, side)
    for figure in range(S[FIRST_FIGURE + squad], S[AFTER_FIGURES + squad]):
        S[UNIT_SIDE + figure] = side
