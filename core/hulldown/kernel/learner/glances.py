"""A glance at a choice plays nothing. It notices what the choice names."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.greedy import (
    WEIGHED,
)
from hulldown.kernel.learner.critic import CUE_COUNT
from hulldown.kernel.learner.perception import (
    CUES,
    FEATURE_PLACE,
    KIND_GAP_CUE,
    NEAREST_ENEMY,
    ON_TABLE,
    READINGS,
    SPAN,
    UNIT_FACING,
    allied,
    arc_of,
    band_of,
    by_span,
    cue,
    cue_by,
    notice_game,
    notice_ground,
    notice_side,
    notice_unit,
    notice_value,
    paces,
)
from hulldown.kernel.learner.scales import (
    AS_CARD,
    AS_CARDS,
    AS_FEATURE,
    AS_OWNER,
    AS_PLACE,
    AS_UNIT,
    AS_UNITS,
    BANDS,
    GOAL_ROW,
    READING,
    READING_AT,
    READING_CUES,
    READING_MOST,
    READING_STYLE,
    TARGET_ROW,
    WHOLE,
)
from hulldown.kernel.memory import (
    CARDS,
    MASK_BITS,
    PLACES,
    ROSTER,
    UNIT_COUNT,
    UNIT_KIND,
    UNIT_PLACE,
    UNIT_SIDE,
    UNITS,
    S,
)

if TYPE_CHECKING:
    OFFER_ROWS: list[int]  # where in WEIGHTS each offer's rows begin
    PARAMETERS: list[int]  # where in READINGS each offer's begin
    REACH_CUE: int
    EXPOSURE_CUE: int
    CLOSING_CUE: int
    GROUP_CUE: int
    unit_in_hand: Callable[[int], int]  # the first of a side's own that the waiting decision has in reach, or 0
    place_in_hand: Callable[[], int]

# What is worked out once, for as long as its stamp is GLANCE_STAMP.
GLANCE_STAMP = [0] * 1
ACTOR_SEEN = [0] * 4  # the stamp, the unit, its weight, and how far its nearest enemy is
GOALS_SEEN = [0] * (3 * PLACES + 3)  # by place: the stamp, its weight, and how far its nearest enemy is

ACTOR = [0] * 1  # of the last choice that was glanced at
IN_HAND = [0] * 2  # the unit and the place that stand in for those that a choice does not name


def take_in_hand(side: int) -> None:
    roster = ROSTER + side * (UNITS + 1)
    IN_HAND[0] = unit_in_hand(side) or (S[roster + 1] if UNITS and S[roster] == 1 else 0)
    IN_HAND[1] = place_in_hand()


def glance_at_offer(offer: int, side: int) -> int:
    return notice_game(OFFER_ROWS[offer], side) + notice_side(OFFER_ROWS[offer], side)


def glance(at: int, side: int) -> int:
    offer = WEIGHED[at]
    row = OFFER_ROWS[offer]
    total = 0
    actor = 0
    target = 0
    goal = 0
    for reading in range(PARAMETERS[offer], PARAMETERS[offer + 1], READING):
        style = READINGS[reading + READING_STYLE]
        value = WEIGHED[at + READINGS[reading + READING_AT]]
        if style == AS_UNITS or (CARDS and style == AS_CARDS):
            total += glance_at_group(row, reading, at + READINGS[reading + READING_AT])
            value = ACTOR[0]
        if AS_UNIT <= style <= AS_UNITS:
            if not actor and allied(S[UNIT_SIDE + value], side):
                actor = value
            else:
                target = value
        elif style == AS_PLACE:
            goal = value
        elif ON_TABLE and style == AS_FEATURE:
            goal = S[FEATURE_PLACE + value]
        elif CARDS and style == AS_CARD:
            total += glance_at_card(row, reading, value)
        elif style != AS_CARDS:
            total += notice_value(row, reading, 2 - allied(value, side) if style == AS_OWNER else value)
    actor = actor or IN_HAND[0]
    ACTOR[0] = actor
    start = IN_HAND[1]
    if actor:
        start = S[UNIT_PLACE + actor]
        if ACTOR_SEEN[0] != GLANCE_STAMP[0] or ACTOR_SEEN[1] != actor:
            ACTOR_SEEN[0] = GLANCE_STAMP[0]
            ACTOR_SEEN[1] = actor
            ACTOR_SEEN[2] = notice_unit(row, actor)
            ACTOR_SEEN[3] = NEAREST_ENEMY[1] if NEAREST_ENEMY[0] else 0
        total += ACTOR_SEEN[2]
    if target:
        total += glance_at_target(row + TARGET_ROW * CUE_COUNT, actor, start, target)
    if (PLACES or ON_TABLE) and goal:
        total += glance_at_goal(row + GOAL_ROW * CUE_COUNT, actor, start, goal, side)
    return total


def glance_at_card(row: int, reading: int, card: int) -> int:
    faces = READINGS[reading + READING_MOST]
    first = READINGS[reading + READING_CUES] + card * faces
    total = 0
    for column in CUES[first : first + faces]:
        total += cue(row + column)
    return total


def glance_at_group(row: int, reading: int, bits: int) -> int:
    """Of units, the last is left in ACTOR."""
    total = 0
    size = 0
    ACTOR[0] = 0
    cards = CARDS and READINGS[reading + READING_STYLE] == AS_CARDS
    for member in range(1, (CARDS if cards else S[UNIT_COUNT]) + 1):
        if WEIGHED[bits + member // MASK_BITS] >> member % MASK_BITS & 1:
            size += 1
            ACTOR[0] = member
            total += glance_at_card(row, reading, member) if cards else 0
    return total + cue(row + GROUP_CUE + band_of(size)) + cue_by(row + GROUP_CUE + BANDS, min(size, 8) * WHOLE)


def glance_at_target(row: int, actor: int, start: int, target: int) -> int:
    total = notice_unit(row, target)
    there = S[UNIT_PLACE + target]
    if (PLACES or ON_TABLE) and start and there:
        total += glance_at_reach(row, start, there)
        if S[UNIT_FACING + target]:
            total += cue(row + EXPOSURE_CUE + arc_of(S[UNIT_FACING + target], there, start))
    return total


def glance_at_goal(row: int, actor: int, start: int, goal: int, side: int) -> int:
    seen = 3 * goal if PLACES else 0
    if ON_TABLE or GOALS_SEEN[seen] != GLANCE_STAMP[0]:
        GOALS_SEEN[seen] = GLANCE_STAMP[0]
        GOALS_SEEN[seen + 1] = notice_ground(row, goal, side, 0)
        GOALS_SEEN[seen + 2] = NEAREST_ENEMY[1] if NEAREST_ENEMY[0] else 0
    total = GOALS_SEEN[seen + 1]
    if actor:
        total += cue(row + KIND_GAP_CUE + S[UNIT_KIND + actor] * BANDS + band_of(GOALS_SEEN[seen + 2]))
    if start:
        total += glance_at_reach(row, start, goal)
        if actor:
            closing = (ACTOR_SEEN[3] - GOALS_SEEN[seen + 2]) * (8 * WHOLE // SPAN)
            total += cue_by(row + CLOSING_CUE, max(-4 * WHOLE, min(closing, 4 * WHOLE)))
    return total


def glance_at_reach(row: int, start: int, end: int) -> int:
    gap = paces(start, end)
    return cue(row + REACH_CUE + band_of(gap)) + cue_by(row + REACH_CUE + BANDS, by_span(gap))
