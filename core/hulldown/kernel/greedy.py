"""The greedy bot, and the looking ahead that it shares with the search bot.

Bots know no game. They think in S itself, in a position that `redeal` has cleared of secrets and of the real dice.
They rely on `redeal` to leave the deciding side's choices legal, and on a choice's unused cells being 0.
"""

from __future__ import annotations

from hulldown.kernel.dice import roll, whim
from hulldown.kernel.memory import (
    BEATEN,
    BUSY,
    CHOICE,
    CHOICES,
    DICE,
    ENDING,
    MANUAL,
    MIND,
    MOST_CHOICES,
    PRIVATE,
    SIDES,
    STATE,
    TEAMS,
    WHO,
    WIDTH,
    WINNERS,
    S,
    list_choices,
    random_choice,
    score,
)
from hulldown.kernel.turns import extent, play, redeal

VICTORY_WORTH = 1 << 40  # beyond any difference of scores
UNWEIGHED = -(1 << 60)
TRIES = 6  # of a choice that rolls dice: one for each sixth of the first die
MOST_FOLLOW_UPS = 12  # decisions inside one action
MOST_SECRET_STEPS = 256
SECRET_EFFORT = 200  # decisions imagined for each secret one, roughly
IDLE_EFFORT = 32  # the same, where a few ways through the step all score alike
MOST_CANDIDATES = 8

REAL_POSITION = [0] * STATE
WEIGHED_POSITION = [0] * STATE
HASTY_POSITION = [0] * STATE
WEIGHED = [0] * (MOST_CHOICES * WIDTH)
WORTH = [0] * MOST_CHOICES
CANDIDATES = [0] * (MOST_CANDIDATES * WIDTH)
TRY_DICE = [0] * TRIES
TRY_WHIMS = [0] * TRIES
TRY_LENGTH = [0] * 1  # the decisions in the last try at a secret step


def imagine() -> None:
    S[MANUAL] = 0
    redeal()


def greedy_choice(count: int) -> None:
    imagine()
    weigh_choices(count)
    best = 0
    ties = 1
    for index in range(1, count):
        if WORTH[index] > WORTH[best]:
            best = index
            ties = 1
        elif WORTH[index] == WORTH[best]:
            ties += 1
            if whim(ties) == 0:
                best = index
    S[CHOICE : CHOICE + WIDTH] = WEIGHED[best * WIDTH : best * WIDTH + WIDTH]


def standing(side: int) -> int:
    """How far `side` leads the best of its rivals. A draw is as good as being level."""
    if S[ENDING]:
        return 0 if not S[WINNERS] else VICTORY_WORTH if S[WINNERS] >> side & 1 else -VICTORY_WORTH
    if S[BEATEN] >> side & 1:
        return -VICTORY_WORTH
    if SIDES == 2 and not TEAMS:
        return score(side) - score(3 - side)
    best = UNWEIGHED
    for other in range(1, SIDES + 1):
        if ((other - side) % TEAMS if TEAMS else other != side) and not S[BEATEN] >> other & 1:
            best = max(best, score(other))
    return score(side) - (0 if best == UNWEIGHED else best)


def fresh_generator() -> int:
    return (whim(1 << 30) + 1) << 32 | whim(1 << 16) << 16 | whim(1 << 16)


def weigh_choices(count: int) -> None:
    """Set WORTH, for the first `count` choices in WEIGHED, to TRIES times the standing that each leads to.

    Every choice meets the same luck, so that luck does not rank them. The position is left as it is.
    """
    side = S[WHO]
    size = extent()
    WEIGHED_POSITION[0:size] = S[0:size]
    prepare_tries()
    if S[PRIVATE]:
        weigh_secret_choices(count, side, size)
    else:
        for index in range(count):
            worth = try_choice(index, 0, side, size)
            if S[DICE] == TRY_DICE[0]:
                worth *= TRIES
            else:
                for attempt in range(1, TRIES):
                    worth += try_choice(index, attempt, side, size)
            WORTH[index] = worth
    S[0:size] = WEIGHED_POSITION[0:size]


def prepare_tries() -> None:
    """Find generators whose first rolls are evenly spread. A single d6 is then weighed exactly."""
    S[DICE] = fresh_generator()
    missing = (1 << TRIES) - 1
    while missing:
        generator = S[DICE]
        face = roll(TRIES) - 1
        if missing >> face & 1:
            missing ^= 1 << face
            TRY_DICE[face] = generator
            S[DICE] = fresh_generator()  # or one try's second die would be another's first


def try_choice(index: int, attempt: int, side: int, size: int) -> int:
    S[0:size] = WEIGHED_POSITION[0:size]
    S[DICE] = TRY_DICE[attempt]
    S[CHOICE : CHOICE + WIDTH] = WEIGHED[index * WIDTH : index * WIDTH + WIDTH]
    play()
    if S[BUSY]:
        for _ in range(MOST_FOLLOW_UPS):
            if S[ENDING] or not S[BUSY] or not hasty_choice(3):
                break
            play()
    return standing(side)


def weigh_secret_choices(count: int, side: int, size: int) -> None:
    """The longer the secret step, the fewer tries each choice gets, and then the fewer choices get one."""
    for attempt in range(TRIES):
        TRY_WHIMS[attempt] = fresh_generator()
    usual = try_secret_choice(0, 0, side, size)
    effort = IDLE_EFFORT
    for attempt in range(1, 3):
        if try_secret_choice(whim(count), attempt, side, size) != usual:
            effort = SECRET_EFFORT
            break
    affordable = max(effort // TRY_LENGTH[0], 3)
    tries = max(1, min(affordable // count, TRIES))
    luck = whim(TRIES)
    for index in range(count):
        WORTH[index] = UNWEIGHED
        if whim(count - index) < affordable:  # an even sample of that many
            affordable -= 1
            worth = 0
            for attempt in range(luck, luck + tries):
                worth += try_secret_choice(index, attempt % TRIES, side, size)
            WORTH[index] = worth * TRIES // tries


def try_secret_choice(index: int, attempt: int, side: int, size: int) -> int:
    S[0:size] = WEIGHED_POSITION[0:size]
    S[DICE] = TRY_DICE[attempt]
    S[CHOICE : CHOICE + WIDTH] = WEIGHED[index * WIDTH : index * WIDTH + WIDTH]
    mind = MIND[0]
    MIND[0] = TRY_WHIMS[attempt]
    choosing = S[PRIVATE]
    finished = 0
    length = 1
    play()
    while length < MOST_SECRET_STEPS and not S[ENDING] and (S[PRIVATE] or S[BUSY]):
        if S[PRIVATE] != choosing:
            finished |= 1 << choosing
            choosing = S[PRIVATE]
            if choosing and finished >> choosing & 1:  # another secret step has begun
                break
        if not random_choice():
            break
        play()
        length += 1
    MIND[0] = mind
    TRY_LENGTH[0] = length
    return standing(side)


def hasty_choice(each: int) -> int:
    """Put at S[CHOICE] the best of a few choices, `each` of every offer, tried once. Returns 0 if there is none."""
    if S[PRIVATE]:
        return random_choice()
    count = pick_candidates(each)
    best = 0
    if count > 1:
        side = S[WHO]
        size = extent()
        HASTY_POSITION[0:size] = S[0:size]
        dice = fresh_generator()  # not those that the choice will meet
        most = UNWEIGHED
        for index in range(count):
            S[DICE] = dice
            S[CHOICE : CHOICE + WIDTH] = CANDIDATES[index * WIDTH : index * WIDTH + WIDTH]
            play()
            for _ in range(MOST_FOLLOW_UPS):
                if not S[BUSY] or S[ENDING] or not random_choice():
                    break
                play()
            worth = standing(side) * 256 + whim(256)
            if worth > most:
                most = worth
                best = index
            S[0:size] = HASTY_POSITION[0:size]
    S[CHOICE : CHOICE + WIDTH] = CANDIDATES[best * WIDTH : best * WIDTH + WIDTH]
    return count


def pick_candidates(each: int) -> int:
    """Sample offer by offer, so that one attack is not lost among a hundred moves."""
    count = list_choices()
    found = 0
    start = 0
    while start < count:
        stop = start + 1
        while stop < count and CHOICES[stop * WIDTH] == CHOICES[start * WIDTH]:
            stop += 1
        run = stop - start
        taken = min(run, each)
        turn = whim(run)
        for step in range(taken):
            at = (start + (step * run + turn) // taken) * WIDTH
            place = found if found < MOST_CANDIDATES else whim(found + 1)
            if place < MOST_CANDIDATES:
                CANDIDATES[place * WIDTH : place * WIDTH + WIDTH] = CHOICES[at : at + WIDTH]
            found += 1
        start = stop
    return min(found, MOST_CANDIDATES)
