"""Looks on at real play, and tallies what each kind of scene did. testimony.py describes the arrays.

What bots only imagine never comes here. What is done in secret is counted, and no more.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.memory import (
    ACTING,
    FIRED,
    IN_PLAY,
    PRIVATE,
    REMOVED,
    SIDES,
    TEAMS,
    UNIT_COUNT,
    UNIT_KIND,
    UNIT_PLACE,
    UNIT_SIDE,
    UNIT_STATUS,
    UNITS,
    S,
)
from hulldown.kernel.tallies import NONZERO, SQUARES, SUM
from hulldown.kernel.testimony import (
    BAND_AT,
    ENTRY,
    FIRST_KIND_AT,
    FIRST_SIDE,
    FIRST_UNIT,
    FLAG,
    FLAGS,
    GAUGE,
    GAUGE_COUNT,
    GAUGE_LIST,
    GAUGES,
    GONE,
    KEY_MASK,
    LOSSES,
    MOST_BANDS,
    MOST_KINDS,
    MOST_ROWS,
    OWN_LOSSES,
    OWN_SIDE,
    RAISED,
    ROW,
    RULE_COUNT,
    RULE_LIST,
    RULES_AT,
    RUNS,
    SECOND_KIND_AT,
    SECOND_SIDE,
    SECOND_UNIT,
    SLOT,
    SLOT_AT,
    SLOTS,
    STATE_LIST,
    STATES,
    STATES_AT,
    TOTAL,
    TRACK,
    TRAVEL,
)

# A program that is compiled for a witness supplies these.
SCENES = 0  # counted from 1
MAP_CELLS = 0
if TYPE_CHECKING:
    BAND: int  # the width of a band of distances
    witness_gap: Callable[[int, int], int]  # between two places
    witness_cell: Callable[[int], int]  # of the map, for a place; 0 if it is off the table

# A scene under way. Cell 0 stays 0, and the cast follows it.
SCENE = 6
LINGERS = 7  # a roll lasts until it is made again, or until the scene that it stands in ends
KEY = 8
SHELVED = 9  # which of its rules had fired before it began
READINGS = 10
FRAME_SIZE = READINGS + GAUGES
DEEPEST = 40

# WITNESSING
LOOKING = 0
TOP = 1  # where in UNDER_WAY the innermost scene lies; the frame at 0 is empty
UNSEEN = 2  # scenes under way that there was no room for

WITNESSING = [0] * 3
UNDER_WAY = [0] * (FRAME_SIZE * (DEEPEST + 1))
DOCKET = [0] * (SCENES + 1 + SLOTS * ENTRY)
TESTIMONY = [0] * (1 + MOST_ROWS * ROW)
ROW_OF = [0] * (2 * MOST_ROWS)  # a hash table
SEEN_RUNS = [0] * (2 * SCENES + 2)
SEEN_SPREAD = [0] * (2 * SLOTS * GAUGES)
SEEN_FALLS = [0] * (MAP_CELLS + 1)
SEEN_STOPS = [0] * (MAP_CELLS + 1)

# The game under way.
GAME_RUNS = [0] * (SCENES + 1)
GAME_TOTALS = [0] * (SLOTS * GAUGES)
LAST_PLACE = [0] * (UNITS + 1)  # 0 for a unit that was not in play

MOST_CHANGE = 100_000  # in one reading, so that sums of squares fit 64 bits


def witness_opening() -> None:
    """Nothing has run yet."""
    if SCENES:
        WITNESSING[TOP] = 0
        WITNESSING[UNSEEN] = 0
        WITNESSING[LOOKING] = 1
        GAME_RUNS[0 : SCENES + 1] = [0] * (SCENES + 1)
        GAME_TOTALS[0 : SLOTS * GAUGES] = [0] * (SLOTS * GAUGES)
        LAST_PLACE[0 : UNITS + 1] = [0] * (UNITS + 1)


def witness_choice() -> None:
    """S[CHOICE] is about to be played."""
    if SCENES:
        WITNESSING[LOOKING] = 1
        for depth in range(1, WITNESSING[TOP] // FRAME_SIZE + 1):
            shelve_rules(depth * FRAME_SIZE)


def witness_outcome() -> None:
    """Play has reached the next decision. This puts FIRED back as it would have been with no witness."""
    if SCENES:
        WITNESSING[LOOKING] = 0
        frame = WITNESSING[TOP]
        while frame:
            collect_rules(frame)
            frame -= FRAME_SIZE
        if MAP_CELLS and not S[PRIVATE]:
            follow_units()


def witness_ending() -> None:
    """The game is over, or has been given up."""
    if SCENES:
        while WITNESSING[TOP]:
            close_scene()
        for scene in range(1, SCENES + 1):
            SEEN_RUNS[2 * scene] += GAME_RUNS[scene]
            SEEN_RUNS[2 * scene + 1] += GAME_RUNS[scene] * GAME_RUNS[scene]
            if entry := DOCKET[scene]:
                first = DOCKET[entry + SLOT] * GAUGES
                for at in range(first, first + DOCKET[entry + GAUGE_COUNT]):
                    total = max(-100 * MOST_CHANGE, min(GAME_TOTALS[at], 100 * MOST_CHANGE))
                    SEEN_SPREAD[2 * at] += total * total
                    SEEN_SPREAD[2 * at + 1] += total * GAME_TOTALS[first]


def follow_units() -> None:
    for unit in range(1, S[UNIT_COUNT] + 1):
        status = S[UNIT_STATUS + unit]
        place = S[UNIT_PLACE + unit]
        if LAST_PLACE[unit] and place:
            if place != LAST_PLACE[unit]:
                SEEN_STOPS[witness_cell(place)] += 1
            if status == REMOVED:
                SEEN_FALLS[witness_cell(place)] += 1
        LAST_PLACE[unit] = place if status == IN_PLAY else 0


# Scenes


def begin_scene(scene: int, lingers: int, first: int, second: int, side: int, other_side: int) -> None:
    """One of the cast that is given as -N is the Nth of the scene around."""
    GAME_RUNS[scene] += 1
    if S[PRIVATE]:
        return
    if lingers and not WITNESSING[UNSEEN]:
        frame = WITNESSING[TOP]
        while UNDER_WAY[frame + LINGERS] and UNDER_WAY[frame + SCENE] != scene:
            frame -= FRAME_SIZE
        while UNDER_WAY[frame + SCENE] == scene and WITNESSING[TOP] >= frame:
            close_scene()
    outer = WITNESSING[TOP]
    if outer == DEEPEST * FRAME_SIZE:
        WITNESSING[UNSEEN] += 1 - lingers
        return
    frame = outer + FRAME_SIZE
    WITNESSING[TOP] = frame
    UNDER_WAY[frame + SCENE] = scene
    UNDER_WAY[frame + LINGERS] = lingers
    UNDER_WAY[frame + FIRST_UNIT] = first if first >= 0 else UNDER_WAY[outer - first]
    UNDER_WAY[frame + SECOND_UNIT] = second if second >= 0 else UNDER_WAY[outer - second]
    UNDER_WAY[frame + FIRST_SIDE] = side if side >= 0 else UNDER_WAY[outer - side]
    UNDER_WAY[frame + SECOND_SIDE] = other_side if other_side >= 0 else UNDER_WAY[outer - other_side]
    UNDER_WAY[frame + OWN_SIDE] = S[ACTING]
    if entry := DOCKET[scene]:
        UNDER_WAY[frame + KEY] = DOCKET[entry + SLOT] << SLOT_AT | key_of_cast(frame, entry) & DOCKET[entry + KEY_MASK]
        shelve_rules(frame)
        for gauge in range(1, DOCKET[entry + GAUGE_COUNT]):
            UNDER_WAY[frame + READINGS + gauge] = reading(frame, entry + GAUGE_LIST + GAUGE * gauge)


def end_scene() -> None:
    if S[PRIVATE]:
        return
    if WITNESSING[UNSEEN]:
        WITNESSING[UNSEEN] -= 1
        return
    while UNDER_WAY[WITNESSING[TOP] + LINGERS]:
        close_scene()
    if WITNESSING[TOP]:
        close_scene()


def close_scene() -> None:
    frame = WITNESSING[TOP]
    WITNESSING[TOP] = frame - FRAME_SIZE
    if entry := DOCKET[UNDER_WAY[frame + SCENE]]:
        if WITNESSING[LOOKING]:
            collect_rules(frame)
        totals = DOCKET[entry + SLOT] * GAUGES
        testify(UNDER_WAY[frame + KEY], 1)
        GAME_TOTALS[totals] += 1
        for gauge in range(1, DOCKET[entry + GAUGE_COUNT]):
            at = entry + GAUGE_LIST + GAUGE * gauge
            was = UNDER_WAY[frame + READINGS + gauge]
            now = reading(frame, at)
            change = now - was
            if DOCKET[at] == TRAVEL:
                change = witness_gap(was, now) if was and now else 0
            if change:
                change = max(-MOST_CHANGE, min(change, MOST_CHANGE))
                testify(UNDER_WAY[frame + KEY] | gauge, change)
                GAME_TOTALS[totals + gauge] += change


def key_of_cast(frame: int, entry: int) -> int:
    first = UNDER_WAY[frame + FIRST_UNIT]
    second = UNDER_WAY[frame + SECOND_UNIT]
    key = min(S[UNIT_KIND + first], MOST_KINDS) << FIRST_KIND_AT
    key |= min(S[UNIT_KIND + second], MOST_KINDS) << SECOND_KIND_AT
    if S[UNIT_PLACE + first] and S[UNIT_PLACE + second]:
        gap = witness_gap(S[UNIT_PLACE + first], S[UNIT_PLACE + second])
        key |= min(gap // BAND + 1, MOST_BANDS) << BAND_AT
    for state in range(STATES):
        at = entry + STATE_LIST + 2 * state
        if DOCKET[at + 1] and S[DOCKET[at + 1] + UNDER_WAY[frame + DOCKET[at]]]:
            key |= 1 << STATES_AT + state
    return key


def shelve_rules(frame: int) -> None:
    """Clear the marks of the rules that a scene watches, so that those which fire in it show."""
    if entry := DOCKET[UNDER_WAY[frame + SCENE]]:
        shelved = 0
        for bit in range(DOCKET[entry + RULE_COUNT]):
            rule = DOCKET[entry + RULE_LIST + bit]
            if rule >= 0:
                shelved |= FIRED[rule] << bit
                FIRED[rule] = 0
        UNDER_WAY[frame + SHELVED] = shelved


def collect_rules(frame: int) -> None:
    if entry := DOCKET[UNDER_WAY[frame + SCENE]]:
        for bit in range(DOCKET[entry + RULE_COUNT]):
            rule = DOCKET[entry + RULE_LIST + bit]
            if rule >= 0:
                UNDER_WAY[frame + KEY] |= FIRED[rule] << RULES_AT + bit
                FIRED[rule] |= UNDER_WAY[frame + SHELVED] >> bit & 1


def reading(frame: int, gauge: int) -> int:
    reads = DOCKET[gauge]
    who = UNDER_WAY[frame + DOCKET[gauge + 1]]
    address = DOCKET[gauge + 2]
    more = DOCKET[gauge + 3]
    if reads == RUNS:
        return GAME_RUNS[address]
    if reads == TRACK:
        return S[address + who] + (S[more + who] if more else 0)
    if reads == FLAG:
        return 1 if S[address + who] else 0
    if reads == GONE:
        return 1 if S[UNIT_STATUS + who] == REMOVED else 0
    if reads == TRAVEL:
        return S[UNIT_PLACE + who]
    if reads == RAISED:
        return S[UNIT_COUNT]
    found = 0
    if reads == FLAGS:
        for at in range(address + 1, address + more + 1):
            found += 1 if S[at] else 0
        return found
    for unit in range(1, S[UNIT_COUNT] + 1):
        if reads == TOTAL:
            found += S[address + unit] + (S[more + unit] if more else 0)
        elif S[UNIT_STATUS + unit] == REMOVED:
            friendly = S[UNIT_SIDE + unit] <= SIDES and (S[UNIT_SIDE + unit] - who) % (TEAMS or SIDES) == 0
            if reads == LOSSES or friendly == (reads == OWN_LOSSES):
                found += 1
    return found


def testify(key: int, change: int) -> None:
    at = key % 2147483647 * 1103515245 >> 12 & 2 * MOST_ROWS - 1
    while ROW_OF[at] and TESTIMONY[ROW_OF[at]] != key:
        at = at + 1 & 2 * MOST_ROWS - 1
    if not ROW_OF[at]:
        if TESTIMONY[0] == MOST_ROWS:
            return
        ROW_OF[at] = 1 + ROW * TESTIMONY[0]
        TESTIMONY[ROW_OF[at]] = key
        TESTIMONY[0] += 1
    measure = ROW_OF[at] + 1
    TESTIMONY[measure + SUM] += change
    TESTIMONY[measure + SQUARES] += change * change
    TESTIMONY[measure + NONZERO] += 1
