"""A try plays a choice to the end of its action, or to the next decision. Every choice meets the same dice."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.greedy import (
    TRIES,
    TRY_DICE,
    VICTORY_WORTH,
    WEIGHED,
    WEIGHED_POSITION,
    prepare_tries,
    standing,
)
from hulldown.kernel.learner.critic import CUE_COUNT, appraise_sides, appraise_unit, lead_worth
from hulldown.kernel.learner.glances import OFFER_ROWS
from hulldown.kernel.learner.perception import (
    GROUND_READINGS,
    PEN,
    READINGS,
    UNIT_FACING,
    UNIT_READINGS,
    cue_by,
    find_landmarks,
    notice_path,
    notice_unit_at,
)
from hulldown.kernel.learner.scales import (
    AFTER_ROW,
    NAT_BITS,
    READING,
    READING_AT,
    SHARED_ROW,
    WHOLE,
    WHOLE_BITS,
)
from hulldown.kernel.memory import (
    CHOICE,
    DICE,
    FUEL,
    HALT,
    LIVE,
    MANUAL,
    UNIT_COUNT,
    UNIT_KIND,
    UNIT_PLACE,
    UNIT_SIDE,
    UNIT_STATUS,
    UNITS,
    WATCH,
    WEIGHING,
    WIDTH,
    S,
    run,
)

if TYPE_CHECKING:
    PREVIEWS: int
    TRY_CUE: int
    previewed_path: Callable[[int], int]  # the address of the list that the rules' `preview` gives
    previewed_facing: Callable[[int], int]

TRY_STEP = 2  # a choice that rolls dice gets one in so many of the TRIES
GAIN_SCALE = 8  # brings a usual gain near to WHOLE

AS_IT_STANDS = [0] * 2  # the lead, and the worth of all but the units
UNIT_WORTH = [0] * (2 * UNITS + 2)  # by unit: the dice of the decision at which it was appraised, and its worth then
CHANGED_UNITS = [0] * (UNITS + 1)
TRY_TOTALS = [0] * 3  # over one choice's tries: wins less losses, the gain in worth, and the gain in score


def ready_tries(side: int) -> None:
    S[MANUAL] = 0
    S[HALT] = 1
    prepare_tries()
    WEIGHED_POSITION[0:LIVE] = S[0:LIVE]
    AS_IT_STANDS[0] = standing(side)
    AS_IT_STANDS[1] = appraise_sides(side, side, 0) + lead_worth(AS_IT_STANDS[0])


def weigh_try(at: int, actor: int, side: int, noting: int) -> int:
    row = OFFER_ROWS[WEIGHED[at]] + AFTER_ROW * CUE_COUNT
    TRY_TOTALS[0:3] = [0] * 3
    total = 0
    tries = 0
    for attempt in range(0, TRIES, TRY_STEP):
        tries += 1
        S[DICE] = TRY_DICE[attempt]
        S[CHOICE : CHOICE + WIDTH] = WEIGHED[at : at + WIDTH]
        WATCH[FUEL] = 0
        WATCH[WEIGHING] = 0
        run()
        rolled = S[DICE] != TRY_DICE[attempt]
        if actor and not attempt:
            total = notice_outcome(row, actor, side)
        PEN[0] = 0
        count_try(side)
        if not rolled:
            break
    PEN[0] = WHOLE * noting
    TRY_TOTALS[1] //= tries
    gain = max(-16 * WHOLE, min(TRY_TOTALS[1] * GAIN_SCALE >> NAT_BITS - WHOLE_BITS, 16 * WHOLE))
    scored = doublings(1 + abs(TRY_TOTALS[2]) // tries) * (1 if TRY_TOTALS[2] > 0 else -1)
    for cues in range(2):
        first = (row if cues else SHARED_ROW * CUE_COUNT) + TRY_CUE
        total += cue_by(first, TRY_TOTALS[0] * WHOLE // tries) + cue_by(first + 1, gain) + cue_by(first + 2, scored)
    PEN[0] = 0
    return total


def notice_outcome(row: int, actor: int, side: int) -> int:
    """Where the rules preview a side's planned moves, the unit is taken to have made them."""
    if PREVIEWS:
        path = previewed_path(side)
        if S[path]:
            end = S[path + S[path]]
            total = notice_path(row, path, side)
            total += notice_unit_at(row, actor, end, previewed_facing(side), 1)
            find_landmarks()
            return total
    return notice_unit_at(row, actor, S[UNIT_PLACE + actor], S[UNIT_FACING + actor], 1)


def count_try(side: int) -> None:
    """Add to TRY_TOTALS, and put the position back. Only the units that have changed are appraised again."""
    lead = standing(side)
    changed = 0
    if abs(lead) == VICTORY_WORTH:
        TRY_TOTALS[0] += 1 if lead > 0 else -1
    else:
        TRY_TOTALS[2] += lead - AS_IT_STANDS[0]
        TRY_TOTALS[1] += appraise_sides(side, side, 0) + lead_worth(lead) - AS_IT_STANDS[1]
        for unit in range(1, S[UNIT_COUNT] + 1):
            if has_changed(unit):
                CHANGED_UNITS[changed] = unit
                changed += 1
                TRY_TOTALS[1] += appraise_unit(unit, side, 0)
    S[0:LIVE] = WEIGHED_POSITION[0:LIVE]
    for unit in CHANGED_UNITS[0:changed]:
        if UNIT_WORTH[2 * unit] != TRY_DICE[0]:
            UNIT_WORTH[2 * unit] = TRY_DICE[0]
            UNIT_WORTH[2 * unit + 1] = appraise_unit(unit, side, 0)
        TRY_TOTALS[1] -= UNIT_WORTH[2 * unit + 1]


def has_changed(unit: int) -> int:
    if differs(UNIT_PLACE + unit) or differs(UNIT_STATUS + unit) or differs(UNIT_FACING + unit):
        return 1
    for reading in range(UNIT_READINGS, GROUND_READINGS, READING):
        if differs(READINGS[reading + READING_AT] + unit):
            return 1
    return differs(UNIT_SIDE + unit) or differs(UNIT_KIND + unit)


def differs(cell: int) -> int:
    return S[cell] != WEIGHED_POSITION[cell]


def doublings(number: int) -> int:
    """Roughly the binary logarithm of a number above 0, times WHOLE."""
    bits = 0
    while number >> bits > 1:
        bits += 1
    return (bits - 1) * WHOLE + (number * WHOLE >> bits)
