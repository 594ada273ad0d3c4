"""Moving, removing and handing over units, which keeps the rosters and the occupants of places true."""

from __future__ import annotations

from hulldown.kernel.memory import (
    ALL_SIDES,
    IN_PLAY,
    OCCUPANT,
    PLACE_STALE,
    PLACES,
    REMOVED,
    ROSTER,
    ROSTER_STALE,
    STACKED,
    STALE,
    UNIT_COUNT,
    UNIT_PLACE,
    UNIT_SIDE,
    UNIT_STATUS,
    UNITS,
    S,
)


def move_unit(unit: int, place: int) -> int:
    """Returns 1 if it moved: nothing moves a removed unit, and there is no moving to nowhere."""
    status = S[UNIT_STATUS + unit]
    if not place:
        return 0
    if status == IN_PLAY:
        vacate(unit)
    elif status and status != REMOVED:
        enrol(unit)
    else:
        return 0
    S[UNIT_PLACE + unit] = place
    if PLACES:  # a measured table has none to occupy
        if S[OCCUPANT + place]:
            crowd_in(unit, place)
        else:
            S[OCCUPANT + place] = unit
    if PLACE_STALE:
        S[STALE] |= PLACE_STALE
    return 1


def crowd_in(unit: int, place: int) -> None:
    S[STACKED] += 1
    S[OCCUPANT + place] = min(S[OCCUPANT + place], unit)


def vacate(unit: int) -> None:
    place = S[UNIT_PLACE + unit]
    if PLACES and place:
        S[OCCUPANT + place] = 0
        if S[STACKED]:
            for other in range(1, S[UNIT_COUNT] + 1):
                if other != unit and S[UNIT_PLACE + other] == place and S[UNIT_STATUS + other] == IN_PLAY:
                    S[OCCUPANT + place] = other
                    S[STACKED] -= 1
                    return


def enrol(unit: int) -> None:
    roster = ROSTER + S[UNIT_SIDE + unit] * (UNITS + 1)
    S[roster] += 1
    at = roster + S[roster]
    while at > roster + 1 and S[at - 1] > unit:
        S[at] = S[at - 1]
        at -= 1
    S[at] = unit
    S[UNIT_STATUS + unit] = IN_PLAY
    S[STALE] |= ROSTER_STALE


def strike_off(unit: int) -> None:
    roster = ROSTER + S[UNIT_SIDE + unit] * (UNITS + 1)
    last = roster + S[roster]
    for at in range(roster + 1, last):
        if S[at] >= unit:
            S[at] = S[at + 1]
    S[last] = 0
    S[roster] -= 1


def take_off(unit: int, status: int) -> int:
    """Make a unit REMOVED, WAITING or ASIDE. Returns 0 if it already was."""
    if not unit or S[UNIT_STATUS + unit] == status:
        return 0
    if S[UNIT_STATUS + unit] == IN_PLAY:
        vacate(unit)
        strike_off(unit)
    if status != REMOVED:
        S[UNIT_PLACE + unit] = 0
    S[UNIT_STATUS + unit] = status
    S[STALE] |= ROSTER_STALE | PLACE_STALE
    return 1


def hand_over(unit: int, side: int) -> None:
    if unit and side:
        if S[UNIT_STATUS + unit] == IN_PLAY:
            strike_off(unit)
            S[UNIT_SIDE + unit] = side
            enrol(unit)
        S[UNIT_SIDE + unit] = side
        S[STALE] |= ROSTER_STALE


def muster_roll() -> None:
    """Work out the rosters and occupants afresh."""
    S[OCCUPANT : OCCUPANT + PLACES + 1] = [0] * (PLACES + 1)
    S[ROSTER : ROSTER + (ALL_SIDES + 1) * (UNITS + 1)] = [0] * ((ALL_SIDES + 1) * (UNITS + 1))
    S[OCCUPANT] = -1
    S[STACKED] = 0
    for unit in range(1, S[UNIT_COUNT] + 1):
        if S[UNIT_STATUS + unit] == IN_PLAY:
            enrol(unit)
            place = S[UNIT_PLACE + unit] if PLACES else 0
            if S[OCCUPANT + place] > 0:
                S[STACKED] += 1
            elif place:
                S[OCCUPANT + place] = unit
