"""Plays one choice many times over, for odds that cannot be worked out. Each time has its own dice, by its number."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.dice import roll, stream
from hulldown.kernel.memory import (
    ANSWER,
    BUSY,
    CHOICE,
    CHOICES,
    DICE,
    DIE,
    ENDING,
    FUEL,
    HALT,
    MANUAL,
    MIND,
    STATE,
    WATCH,
    WIDTH,
    S,
    list_choices,
)
from hulldown.kernel.turns import redeal, resume

if TYPE_CHECKING:
    STACK: int  # the cells of S that come before it are the table
    LONGEST_ACTION: int

ASKED = [0] * (STATE + WIDTH)  # the game, and then the answer that it is given
CHANGES = [0] * (64 * STACK)  # how many cells are used; then for each sample a count of cells, and address-value pairs


def take_samples(first: int, stop: int, redealing: int) -> int:
    """As many as CHANGES has room for. Returns the number of the next."""
    at = 1
    while first < stop and at + 2 * STACK < 64 * STACK:
        play_sample(first, redealing)
        start = at
        at += 1
        for cell in range(ENDING, STACK):
            if S[cell] != ASKED[cell]:
                CHANGES[at] = cell
                CHANGES[at + 1] = S[cell]
                at += 2
        CHANGES[start] = at - start - 1
        first += 1
    CHANGES[0] = at
    return first


def play_sample(number: int, redealing: int) -> None:
    S[0:STATE] = ASKED[0:STATE]
    S[MANUAL] = 0
    WATCH[FUEL] = 0
    if redealing:
        MIND[0] = stream(number, 1 << 41)
        redeal()
    S[HALT] = 1
    S[DICE] = stream(number, 1 << 40)
    S[ANSWER] = ASKED[STATE]
    S[CHOICE : CHOICE + WIDTH] = ASKED[STATE : STATE + WIDTH]
    resume()
    for _ in range(LONGEST_ACTION):
        if S[ENDING] or not S[BUSY]:
            return
        if S[DIE]:
            S[ANSWER] = roll(S[DIE])
        elif list_choices():
            S[CHOICE : CHOICE + WIDTH] = CHOICES[0:WIDTH]
        else:
            return
        resume()
