"""A try plays a choice to the end of its action, or to the next decision. Every choice meets the same dice."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.greedy import (
    HASTY_POSITION,
    TRIES,
    TRY_DICE,
    UNWEIGHED,
    VICTORY_WORTH,
    WEIGHED,
    WEIGHED_POSITION,
    prepare_tries,
    standing,
)
from hulldown.kernel.learner.critic import CUE_COUNT, HABITS, appraise_sides, appraise_unit, lead_worth
from hulldown.kernel.learner.glances import OFFER_ROWS
from hulldown.kernel.learner.perception import (
    GROUND_READINGS,
    PEN,
    READINGS,
    UNIT_FACING,
    UNIT_READINGS,
    allied,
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
    REPLYING,
    SHARED_ROW,
    WHOLE,
    WHOLE_BITS,
)
from hulldown.kernel.memory import (
    BUSY,
    CHOICE,
    CHOICES,
    COPIES,
    DICE,
    ENDING,
    FUEL,
    HALT,
    LIVE,
    MANUAL,
    OFFERS,
    PRIVATE,
    SEALED,
    UNIT_COUNT,
    UNIT_KIND,
    UNIT_PLACE,
    UNIT_SIDE,
    UNIT_STATUS,
    UNITS,
    WATCH,
    WEIGHING,
    WHO,
    WIDTH,
    S,
    list_choices,
    run,
)

if TYPE_CHECKING:
    PREVIEWS: int
    TRY_CUE: int
    previewed_path: Callable[[int], int]  # the address of the list that the rules' `preview` gives
    previewed_facing: Callable[[int], int]

LONGEST_PLAN = 8
WIDEST_PLAN = 12  # choices that are looked at for each step of it
GAIN_SCALE = 8  # brings a usual gain near to WHOLE

AS_IT_STANDS = [0] * 2  # the lead, and the worth of all but the units
UNIT_WORTH = [0] * (2 * UNITS + 2)  # by unit: the dice of the decision at which it was appraised, and its worth then
IDLE_OFFERS = [0] * (OFFERS + 1)  # the dice of the last decision at which it only led to a further question
CHANGED_UNITS = [0] * (UNITS + 1)

# What one choice's tries came to.
WON = 0  # less those that lost
GAINED = 1  # by the critic
SCORED = 2
ROLLED = 3
TRY_TOTALS = [0] * 4


def ready_tries(side: int) -> None:
    S[MANUAL] = 0
    S[HALT] = not HABITS[REPLYING] and not S[PRIVATE]  # a secret step stops of itself, where the side's own part ends
    prepare_tries()
    WEIGHED_POSITION[0:LIVE] = S[0:LIVE]
    AS_IT_STANDS[0] = standing(side)
    AS_IT_STANDS[1] = appraise_sides(side, side, 0) + lead_worth(AS_IT_STANDS[0], side, 0)


def weigh_try(at: int, actor: int, side: int, noting: int, thorough: int) -> int:
    """A choice that rolls dice is tried on each sixth of its first die if `thorough`, and otherwise on half of them."""
    row = OFFER_ROWS[WEIGHED[at]] + AFTER_ROW * CUE_COUNT
    TRY_TOTALS[0:4] = [0] * 4
    if IDLE_OFFERS[WEIGHED[at]] == TRY_DICE[0]:
        PEN[0] = 0
        return 0
    total = 0
    tries = 0
    for attempt in range(TRIES if thorough else TRIES // 2):
        tries += 1
        dice = TRY_DICE[attempt if thorough else 2 * attempt + (TRY_DICE[0] & 1)]
        S[DICE] = dice
        S[CHOICE : CHOICE + WIDTH] = WEIGHED[at : at + WIDTH]
        WATCH[FUEL] = 0
        WATCH[WEIGHING] = 0
        run()
        rolled = S[DICE] != dice
        if PREVIEWS and thorough and actor and S[PRIVATE]:
            finish_plan(WEIGHED[at], row, actor, side)
        if actor and not attempt and (PREVIEWS or has_changed(actor)):
            total = notice_outcome(row, actor, side)
        PEN[0] = 0
        if not COPIES and HABITS[REPLYING] and not rolled and not S[ENDING] and not allied(S[WHO], side):
            play_winning_reply(side)
        asking = S[BUSY] > WEIGHED_POSITION[BUSY] and not rolled
        if not count_try(side) and asking:
            IDLE_OFFERS[WEIGHED[at]] = TRY_DICE[0]
            return 0
        if not rolled:
            break
    # A score can be on any scale, so only the order of magnitude of its change is noticed.
    TRY_TOTALS[SCORED] = doublings(1 + abs(TRY_TOTALS[SCORED]) // tries) * (1 if TRY_TOTALS[SCORED] > 0 else -1)
    won = TRY_TOTALS[WON] * WHOLE // tries
    gained = max(-16 * WHOLE, min(TRY_TOTALS[GAINED] // tries * GAIN_SCALE >> NAT_BITS - WHOLE_BITS, 16 * WHOLE))
    TRY_TOTALS[ROLLED] = tries > 1
    PEN[0] = WHOLE * noting
    for own in range(2):
        cues = (row if own else SHARED_ROW * CUE_COUNT) + TRY_CUE
        total += cue_by(cues + WON, won) + cue_by(cues + GAINED, gained) + cue_by(cues + SCORED, TRY_TOTALS[SCORED])
    PEN[0] = 0
    return total


def play_winning_reply(side: int) -> None:
    """If the rival who decides next can beat the side at once, and with no luck, let it."""
    HASTY_POSITION[0:LIVE] = S[0:LIVE]
    for at in range(0, list_choices() * WIDTH, WIDTH):
        S[CHOICE : CHOICE + WIDTH] = CHOICES[at : at + WIDTH]
        run()
        if S[ENDING] and standing(side) < 0 and S[DICE] == HASTY_POSITION[DICE]:
            return
        S[0:LIVE] = HASTY_POSITION[0:LIVE]


def finish_plan(offer: int, row: int, actor: int, side: int) -> None:
    """For as long as the side is asked the same again, add what looks best in the preview."""
    for _ in range(LONGEST_PLAN):
        count = 0 if S[SEALED] or S[ENDING] else min(list_choices(), WIDEST_PLAN)
        if not count or CHOICES[0] != offer:
            return
        HASTY_POSITION[0:LIVE] = S[0:LIVE]
        best = 0
        most = UNWEIGHED
        for at in range(0, count * WIDTH, WIDTH):
            S[CHOICE : CHOICE + WIDTH] = CHOICES[at : at + WIDTH]
            run()
            if (worth := notice_outcome(row, actor, side)) > most:
                most = worth
                best = at
            S[0:LIVE] = HASTY_POSITION[0:LIVE]
        S[CHOICE : CHOICE + WIDTH] = CHOICES[best : best + WIDTH]
        run()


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


def count_try(side: int) -> int:
    """Add to TRY_TOTALS, put the position back, and say whether anything came of it.

    Only the units that have changed are appraised again.
    """
    lead = standing(side)
    changed = 0
    if abs(lead) == VICTORY_WORTH:
        TRY_TOTALS[WON] += 1 if lead > 0 else -1
    else:
        TRY_TOTALS[SCORED] += lead - AS_IT_STANDS[0]
        TRY_TOTALS[GAINED] += appraise_sides(side, side, 0) + lead_worth(lead, side, 0) - AS_IT_STANDS[1]
        for unit in range(1, S[UNIT_COUNT] + 1):
            if has_changed(unit):
                CHANGED_UNITS[changed] = unit
                changed += 1
                TRY_TOTALS[GAINED] += appraise_unit(unit, side, 0)
    S[0:LIVE] = WEIGHED_POSITION[0:LIVE]
    for unit in CHANGED_UNITS[0:changed]:
        if UNIT_WORTH[2 * unit] != TRY_DICE[0]:
            UNIT_WORTH[2 * unit] = TRY_DICE[0]
            UNIT_WORTH[2 * unit + 1] = appraise_unit(unit, side, 0)
        TRY_TOTALS[GAINED] -= UNIT_WORTH[2 * unit + 1]
    return changed or TRY_TOTALS[WON] or TRY_TOTALS[GAINED] or TRY_TOTALS[SCORED]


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
