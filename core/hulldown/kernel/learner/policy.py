"""The learner's choice. It glances at every choice, draws a few by their odds, tries those, and draws again.

The first draw is priority sampling, so the two together follow one distribution: the glance's odds times the try's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.cards import rename_cards, shuffle_unseen
from hulldown.kernel.dice import whim
from hulldown.kernel.greedy import (
    REAL_POSITION,
    WEIGHED,
)
from hulldown.kernel.learner.critic import HABITS
from hulldown.kernel.learner.glances import ACTOR, GLANCE_STAMP, glance, glance_at_offer, take_in_hand
from hulldown.kernel.learner.perception import (
    NOTE_COUNT,
    PEN,
    find_landmarks,
)
from hulldown.kernel.learner.scales import (
    BREADTH,
    DECAY_STEPS,
    GUMBEL_DRAWS,
    NAT_BITS,
    WHOLE,
    WHOLE_BITS,
    WIDEST,
)
from hulldown.kernel.learner.tries import TRY_TOTALS, doublings, ready_tries, weigh_try
from hulldown.kernel.memory import (
    CARDS,
    CHOICE,
    LIVE,
    WHO,
    WIDTH,
    S,
)

if TYPE_CHECKING:
    GUMBEL: list[int]
    DECAY: list[int]

SHARPNESS = 3  # in earnest play; practice is at 1, so that it explores
MOST_GLANCES = 384  # of one offer's choices
LEAST_ODDS = -(1 << 60)
LN_2 = 726817  # in nats

# The shortlist, best first. One more is kept, since it sets the bar for the rest.
SHORTLIST = [0] * (WIDEST + 1)  # where in WEIGHED
SHORT_KEYS = [0] * (WIDEST + 1)
SHORT_ODDS = [0] * (WIDEST + 1)
SHORT_CHANCES = [0] * WIDEST  # in the second draw, of 1 << 16
SHORT_NOTES = [0] * (WIDEST + 1)  # where each one's notes begin
SHORT_WORTH = [0] * WIDEST  # the sum of its cues' weights
SHORT_GAINS = [0] * WIDEST
SHORTLISTED = [0] * 2  # how many, and which was chosen


def learner_choice(count: int) -> None:
    """Put one of the first `count` choices in WEIGHED at S[CHOICE], and leave the position as it is."""
    choose_by_odds(count, SHARPNESS, SHARPNESS, 0)


def choose_by_odds(count: int, glance_trust: int, try_trust: int, noting: int) -> None:
    """Each trust is the power to which those odds are raised."""
    side = S[WHO]
    REAL_POSITION[0:LIVE] = S[0:LIVE]
    if CARDS:
        shuffle_unseen(side)
        rename_cards()
    find_landmarks()
    take_in_hand(side)
    ready_tries(side)
    listed = draw_shortlist(count, side, glance_trust)
    tried = min(listed, HABITS[BREADTH])
    bar = SHORT_KEYS[tried] if listed > tried else LEAST_ODDS
    best = LEAST_ODDS
    for rank in range(tried):
        SHORT_NOTES[rank] = NOTE_COUNT[0]
        at = SHORTLIST[rank]
        GLANCE_STAMP[0] += noting
        PEN[0] = WHOLE * noting
        worth = (glance_at_offer(WEIGHED[at], side) if noting else 0) + glance(at, side)
        tried_worth = weigh_try(at, ACTOR[0], side, noting)
        SHORT_ODDS[rank] = max(SHORT_ODDS[rank], bar) + try_trust * tried_worth
        SHORT_WORTH[rank] = worth + tried_worth
        SHORT_GAINS[rank] = TRY_TOTALS[1]
        best = max(best, SHORT_ODDS[rank])
    SHORT_NOTES[tried] = NOTE_COUNT[0]
    S[0:LIVE] = REAL_POSITION[0:LIVE]
    at = SHORTLIST[draw_again(tried, best)]
    S[CHOICE : CHOICE + WIDTH] = WEIGHED[at : at + WIDTH]


def draw_shortlist(count: int, side: int, trust: int) -> int:
    """An offer's odds are shared among its choices, so that one attack is not lost among a hundred moves."""
    listed = 0
    start = 0
    while start < count:
        offer = WEIGHED[start * WIDTH]
        stop = start + 1
        while stop < count and WEIGHED[stop * WIDTH] == offer:
            stop += 1
        GLANCE_STAMP[0] += 1
        glances = min(stop - start, MOST_GLANCES)
        usual = trust * glance_at_offer(offer, side) - (doublings(glances) * LN_2 >> WHOLE_BITS)
        turn = whim(stop - start)
        for step in range(glances):
            at = (start + (step if glances < MOST_GLANCES else (step * (stop - start) + turn) // glances)) * WIDTH
            odds = usual + (trust * glance(at, side) if trust else 0)
            key = odds + GUMBEL[whim(GUMBEL_DRAWS)]
            if listed <= HABITS[BREADTH]:
                listed += 1
            elif key <= SHORT_KEYS[listed - 1]:
                continue
            rank = listed - 1
            while rank and SHORT_KEYS[rank - 1] < key:
                SHORTLIST[rank] = SHORTLIST[rank - 1]
                SHORT_KEYS[rank] = SHORT_KEYS[rank - 1]
                SHORT_ODDS[rank] = SHORT_ODDS[rank - 1]
                rank -= 1
            SHORTLIST[rank] = at
            SHORT_KEYS[rank] = key
            SHORT_ODDS[rank] = odds
        start = stop
    return listed


def draw_again(tried: int, best: int) -> int:
    total = 0
    for rank in range(tried):
        SHORT_CHANCES[rank] = DECAY[min(best - SHORT_ODDS[rank] >> NAT_BITS - 4, DECAY_STEPS - 1)]
        total += SHORT_CHANCES[rank]
    drawn = whim(total)
    for rank in range(tried):
        if 0 <= drawn < SHORT_CHANCES[rank]:
            SHORTLISTED[1] = rank
        drawn -= SHORT_CHANCES[rank]
        SHORT_CHANCES[rank] = (SHORT_CHANCES[rank] << 16) // total
    SHORTLISTED[0] = tried
    return SHORTLISTED[1]
