"""Keeps the learner from going round in circles where an action is free: no choice is made twice in one position."""

from __future__ import annotations

from hulldown.kernel.dice import LOW
from hulldown.kernel.greedy import WEIGHED
from hulldown.kernel.memory import CHOICE, FRAME, HEADER, LIVE, WIDTH, S

FRAME_CELLS = 16  # enough of the innermost frame to tell one pass of a loop from the next
RECENT_ROOM = 509

RECENT = [0] * RECENT_ROOM  # digests of positions, and of choices in them
POSITION = [0] * 1  # the digest of this one


def forget_positions() -> None:
    RECENT[0:RECENT_ROOM] = [0] * RECENT_ROOM


def digest_position() -> int:
    digest = 1
    for cell in range(HEADER, min(S[FRAME] + FRAME_CELLS, LIVE)):
        digest += (S[cell] & LOW) * (cell * cell & 0x3FFF | 1)
    POSITION[0] = digest
    return digest


def drop_repeats(count: int) -> int:
    """Cut from the list in WEIGHED what was lately chosen in this position, unless that is all. Returns its length."""
    digest = digest_position()
    if RECENT[digest % RECENT_ROOM] != digest:
        return count
    kept = 0
    for at in range(0, count * WIDTH, WIDTH):
        S[CHOICE : CHOICE + WIDTH] = WEIGHED[at : at + WIDTH]
        digest = digest_choice()
        if RECENT[digest % RECENT_ROOM] != digest:
            WEIGHED[kept * WIDTH : kept * WIDTH + WIDTH] = S[CHOICE : CHOICE + WIDTH]
            kept += 1
    if not kept:
        forget_positions()
    return kept or count


def digest_choice() -> int:
    digest = 1
    for cell in S[CHOICE : CHOICE + WIDTH]:
        digest = (digest * 251 ^ cell) & LOW
    return POSITION[0] + digest


def remember_choice() -> None:
    digest = digest_choice()
    RECENT[digest % RECENT_ROOM] = digest
    RECENT[POSITION[0] % RECENT_ROOM] = POSITION[0]
