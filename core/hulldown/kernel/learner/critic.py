"""How well a side stands: the weights of all that it has, less those of what its rivals have."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.greedy import standing
from hulldown.kernel.learner.perception import (
    FEATURE_COUNT,
    FEATURE_PLACE,
    GROUND_OWNER,
    ON_TABLE,
    PEN,
    PRESENCE_CUE,
    allied,
    cue,
    notice_game,
    notice_side,
    notice_unit,
    zone_cue,
)
from hulldown.kernel.learner.scales import HABIT_COUNT, HOLDING_ROW, LEAD_ROW, SCORE_SCALE, SIDE_ROW, WHOLE, WHOLE_BITS
from hulldown.kernel.memory import ASIDE, PLACES, SIDES, TEAMS, UNIT_COUNT, UNIT_SIDE, UNIT_STATUS, UNITS, WAITING, S

if TYPE_CHECKING:
    CUE_COUNT: int

RIVAL = -WHOLE // max((TEAMS or SIDES) - 1, 1)

HABITS = [0] * HABIT_COUNT


def appraise(side: int, mover: int, noting: int) -> int:
    """`mover` is the side to decide, which has the benefit of the game's own tracks."""
    total = lead_worth(standing(side), side, noting) + appraise_sides(side, mover, noting)
    if UNITS:
        for unit in range(1, S[UNIT_COUNT] + 1):
            total += appraise_unit(unit, side, noting)
    PEN[0] = 0
    return total


def stake(owner: int, side: int, noting: int) -> int:
    """How much of what `owner` has counts for `side`. The pen is set to match."""
    share = WHOLE if allied(owner, side) else RIVAL
    PEN[0] = share * noting
    return share


def lead_worth(lead: int, side: int, noting: int) -> int:
    return timely(LEAD_ROW, max(-8 * WHOLE, min(lead * WHOLE // HABITS[SCORE_SCALE], 8 * WHOLE)), side, noting)


def timely(row: int, amount: int, side: int, noting: int) -> int:
    """What an amount is worth depends on the game's own tracks: a lead counts for more when little time is left."""
    PEN[0] = amount * noting
    return amount * notice_game(row * CUE_COUNT, side) >> WHOLE_BITS


def appraise_unit(unit: int, side: int, noting: int) -> int:
    row = (WAITING if S[UNIT_STATUS + unit] == ASIDE else S[UNIT_STATUS + unit]) * CUE_COUNT
    if not row or not S[UNIT_SIDE + unit]:
        return 0
    share = stake(S[UNIT_SIDE + unit], side, noting)
    return share * (cue(row + PRESENCE_CUE) + notice_unit(row, unit)) >> WHOLE_BITS


def appraise_sides(side: int, mover: int, noting: int) -> int:
    share = stake(mover, side, noting)
    total = share * notice_game(SIDE_ROW * CUE_COUNT, mover)
    for other in range(1, SIDES + 1):
        share = stake(other, side, noting)
        total += share * notice_side(SIDE_ROW * CUE_COUNT, other)
    if GROUND_OWNER:
        held = 0
        for holder in range(1, (S[FEATURE_COUNT] if ON_TABLE else PLACES) + 1):
            if owner := S[GROUND_OWNER + holder]:
                share = stake(owner, side, noting)
                place = S[FEATURE_PLACE + holder] if ON_TABLE else holder
                total += share * cue(HOLDING_ROW * CUE_COUNT + zone_cue(place, owner))
                held += share
        total += timely(HOLDING_ROW, max(-8 * WHOLE, min(held, 8 * WHOLE)), side, noting) * WHOLE
    return total >> WHOLE_BITS
