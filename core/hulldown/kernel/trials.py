"""Restricted play: one side, the holder, has a choice that the others are denied. tallies.py names the manners."""

from __future__ import annotations

from hulldown.kernel.bots import decide, decide_on
from hulldown.kernel.dice import whim
from hulldown.kernel.memory import BARRED, CHOICE, MIND, OFFERS, SIDES, WHO, S, random_choice
from hulldown.kernel.tallies import CAREFUL, EAGER, JUDGED, NOW_AND_THEN, SPARING

# A choice that costs nothing could be forced for ever.
LONGEST_RUN = 8
MOST_FORCED = 200

ON_TRIAL = [0] * (OFFERS + 1)  # 1 for each offer that goes by the choice's name
TAKEN = [0] * 1  # by the holder, in this game
TAKEN_RUNNING = [0] * 1


def open_trial(holder: int, manner: int) -> None:
    TAKEN[0] = 0
    TAKEN_RUNNING[0] = 0
    if manner != CAREFUL:
        for side in range(1, SIDES + 1):
            set_barred(side, 0 if side == holder and manner == JUDGED else 1)


def set_barred(side: int, barred: int) -> None:
    for offer in range(OFFERS):
        if ON_TRIAL[offer]:
            BARRED[side * (OFFERS + 1) + offer] = barred


def decide_in_trial(holder: int, manner: int, bot: int, budget: int) -> int:
    """As `decide`."""
    side = S[WHO]
    if side == holder and EAGER <= manner <= SPARING and force(manner, bot, budget):
        TAKEN[0] += 1
        TAKEN_RUNNING[0] += 1
        return 1
    TAKEN_RUNNING[0] = 0
    if not decide(bot, budget):
        return last_resort(side)
    if not ON_TRIAL[S[CHOICE]]:
        return 1
    if side == holder and manner <= JUDGED:
        TAKEN[0] += 1
        return 1
    # It is a choice that must be made, or a plugin's bot did not heed the bar.
    return 1 if random_choice() else last_resort(side)


def force(manner: int, bot: int, budget: int) -> int:
    """If the choice is not made, the bots' generator is left as it was, and so the game keeps in step with others."""
    mind = MIND[0]
    found = 0
    if TAKEN_RUNNING[0] < LONGEST_RUN and TAKEN[0] < MOST_FORCED and (manner == EAGER or not whim(NOW_AND_THEN)):
        side = S[WHO]
        set_barred(side, 0)
        for offer in range(OFFERS):
            if ON_TRIAL[offer] and not found:
                found = decide_on(offer, bot, budget)
        set_barred(side, 1)
    if not found:
        MIND[0] = mind
    return found


def last_resort(side: int) -> int:
    """A side that is left with nothing else makes the choice after all, with no thought."""
    barred = 0
    for offer in range(OFFERS):
        barred |= BARRED[side * (OFFERS + 1) + offer]
    set_barred(side, 0)
    found = random_choice()
    set_barred(side, barred)
    return 1 if found else 0
