"""Going on with a paused game, secret steps, and the end of a game.

In a secret step each side plays on a copy of the whole game, so nothing that it does can reach another. When all have
finished, what each has changed is laid over the game as it stood.
"""

from __future__ import annotations

from hulldown.kernel.cards import rename_cards, shuffle_unseen
from hulldown.kernel.dice import stream, whim
from hulldown.kernel.hidden import number_afresh
from hulldown.kernel.memory import (
    ALL_SIDES,
    BEATEN,
    BEGUN,
    BUSY,
    CARDS,
    CHOICE,
    CHOICES,
    COPIES,
    DICE,
    DRAFTS,
    DRAWN,
    ENDING,
    FIRST,
    FORK,
    FUEL,
    HALT,
    HEADER,
    LISTS,
    LIVE,
    MANUAL,
    MASKS,
    MIND,
    OCCUPANT,
    PRIVATE,
    SEALED,
    SECRETS,
    SIDES,
    STALE,
    STATE,
    SUMMED,
    TEAMS,
    UNIT_KNEW,
    VERDICT,
    WATCH,
    WEIGHING,
    WHO,
    WIDTH,
    WINNERS,
    S,
    guess_secrets,
    list_choices,
    merge_lists,
    run,
)
from hulldown.kernel.units import muster_roll

EVERY_SIDE = (2 << SIDES) - 2


def resume() -> None:
    """Run on to the next decision or die, with the answer to the last at S[CHOICE] or S[ANSWER]."""
    WATCH[FUEL] = 0
    WATCH[WEIGHING] = 0
    if UNIT_KNEW and S[UNIT_KNEW]:
        number_afresh()
    run()
    if COPIES:
        # Odds stop where a side's own secret part does, unless an action goes on after it.
        while S[FORK] and not S[ENDING] and ((not S[HALT] or S[BUSY]) if S[SEALED] else not S[PRIVATE]):
            go_on_secretly()


def play() -> None:
    resume()


def listed_at_random() -> int:
    """As `random_choice`, by way of the whole list."""
    return draw_listed(list_choices())


def draw_listed(count: int) -> int:
    """Put one of the first `count` of CHOICES at S[CHOICE], if there is one. Returns `count`."""
    if count:
        at = whim(count) * WIDTH
        S[CHOICE : CHOICE + WIDTH] = CHOICES[at : at + WIDTH]
    return count


def draft_holding(drawn: int, drafts: int, width: int) -> int:
    """Where the first draft lies whose running total of candidates is more than `drawn`."""
    low = 0
    while drafts > 1:
        half = drafts // 2
        low += half if DRAFTS[(low + half - 1) * width] <= drawn else 0
        drafts -= half
    return low * width


def keep_offer(offer: int, listed: int) -> int:
    """Cut the list in CHOICES down to one offer's, and return how many those are."""
    count = 0
    for at in range(0, listed * WIDTH, WIDTH):
        if CHOICES[at] == offer:
            CHOICES[count * WIDTH : count * WIDTH + WIDTH] = CHOICES[at : at + WIDTH]
            count += 1
    return count


def extent() -> int:
    """How many cells of S make up the position."""
    return STATE if COPIES and S[PRIVATE] else LIVE


def redeal() -> None:
    """Forget all that the deciding side cannot know: the dice to come, what is hidden, and others' secret steps."""
    S[DICE] = stream(whim(1 << 30), 0)
    viewer = S[WHO]
    if CARDS:
        shuffle_unseen(viewer)
        rename_cards()
    if SECRETS:
        whims = MIND[0]
        guess_secrets(viewer, 1)
    if COPIES and S[PRIVATE]:
        side = S[PRIVATE]
        S[COPIES + DICE] = stream(whim(1 << 30), 0)
        if CARDS or SECRETS:
            switch_to(0)
        if CARDS:
            rename_cards()
        if SECRETS:
            MIND[0] = whims  # so that the game as it stood has the same guesses
            guess_secrets(viewer, 1)
        shelve()
        for other in range(1, SIDES + 1):
            if other != side and S[FORK] >> other & 1:
                begin_secretly(other)
        bring_out(side)


def shelve() -> None:
    at = COPIES + S[PRIVATE] * LIVE
    S[at : at + LIVE] = S[0:LIVE]


def bring_out(side: int) -> None:
    manual = S[MANUAL]
    halt = S[HALT]
    at = COPIES + side * LIVE
    S[0:LIVE] = S[at : at + LIVE]
    S[MANUAL] = manual
    S[HALT] = halt


def switch_to(side: int) -> None:
    """Make a side's copy the live one. With 0 it is the game as it stood, which can be read but not played."""
    shelve()
    bring_out(side)


def begin_secretly(side: int) -> None:
    bring_out(0)
    S[PRIVATE] = side
    S[DICE] = stream(S[DICE], side)
    run()
    shelve()


def go_on_secretly() -> None:
    shelve()
    if not S[PRIVATE]:
        for side in range(1, SIDES + 1):
            if S[FORK] >> side & 1:
                begin_secretly(side)
    for side in range(1, SIDES + 1):
        if S[FORK] >> side & 1 and not S[COPIES + side * LIVE + SEALED]:
            bring_out(side)
            return
    bring_out(0)
    for side in range(1, SIDES + 1):
        if S[FORK] >> side & 1:
            reveal(COPIES + side * LIVE)
    muster_roll()
    S[DICE] = stream(S[DICE], 0)
    S[FORK] = 0
    S[STALE] = -1
    run()


def reveal(copy: int) -> None:
    if S[copy + FIRST] != S[COPIES + FIRST]:
        S[FIRST] = S[copy + FIRST]
    S[BEATEN] |= S[copy + BEATEN]
    S[BEGUN] |= S[copy + BEGUN]
    if LISTS:
        merge_lists(COPIES, copy)
    for cell in range(HEADER, OCCUPANT):
        old = S[COPIES + cell]
        new = S[copy + cell]
        if new != old:
            if cell < SUMMED:
                S[cell] = new
            elif cell < MASKS:
                S[cell] += new - old
            else:
                S[cell] = S[cell] & (-1 ^ old ^ new) | new & (old ^ new)


def declare_win(side: int, ending: int) -> None:
    if side:
        if not S[WINNERS]:
            S[VERDICT] = ending
        S[WINNERS] |= 1 << side


def declare_loss(side: int, ending: int) -> None:
    if side and not S[BEATEN] >> side & 1:
        S[BEATEN] |= 1 << side
        S[STALE] = -1
        if not S[VERDICT]:
            S[VERDICT] = ending


def declare_draw(ending: int) -> None:
    S[DRAWN] = 1
    if not S[VERDICT]:
        S[VERDICT] = ending


def with_allies(sides: int) -> int:
    found = 0
    for side in range(1, SIDES + 1):
        for other in range(1, SIDES + 1):
            if sides >> other & 1 and (side - other) % TEAMS == 0:
                found |= 1 << side
    return found


def in_one_team(sides: int) -> int:
    return with_allies(sides & -sides) & sides == sides


def conclude() -> int:
    """Weigh together all that has been declared. Returns 1 if the game is over. If every side wins, none does."""
    if not S[VERDICT] or WATCH[WEIGHING]:
        return 0
    standing = EVERY_SIDE ^ S[BEATEN] & EVERY_SIDE
    winners = S[WINNERS] & standing
    if ALL_SIDES > SIDES and not winners and S[WINNERS] > EVERY_SIDE:  # a side with no player has won
        S[WINNERS] &= -1 ^ EVERY_SIDE
        S[ENDING] = S[VERDICT]
        return 1
    if not winners and S[BEATEN] and (in_one_team(standing) if TEAMS else not standing & (standing - 1)):
        winners = standing
    elif not winners and not S[DRAWN]:
        S[VERDICT] = 0
        S[WINNERS] = 0
        return 0
    if TEAMS:
        winners = with_allies(winners)
    S[WINNERS] = 0 if (TEAMS or SIDES) > 1 and winners == EVERY_SIDE else winners
    S[ENDING] = S[VERDICT]
    return 1
