"""How a bot is asked for its choice."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from hulldown.kernel.greedy import REAL_POSITION, WEIGHED, greedy_choice, imagine
from hulldown.kernel.learner.policy import learner_choice
from hulldown.kernel.memory import (
    CHOICE,
    CHOICES,
    FIRED,
    LEARNING,
    RULES,
    STATE,
    WHO,
    WIDTH,
    S,
    list_choices,
    random_choice,
)
from hulldown.kernel.search import search_choice
from hulldown.kernel.tallies import GREEDY_BOT, LEARNER_BOT, OUTSIDE_BOT, RANDOM_BOT, SEARCH_BOT
from hulldown.kernel.turns import draw_listed, keep_offer

outside_bot: Annotated[Callable[[int], int], "host"]  # sees a re-dealt S; puts the side's choice at S[CHOICE]

FIRED_IN_LISTING = [0] * RULES  # FIRED as it was before the bot imagined anything


def decide(bot: int, budget: int) -> int:
    """Put `bot`'s choice for S[WHO] at S[CHOICE], and leave the position as it is. Returns 0 if there is no choice."""
    if bot == RANDOM_BOT:
        return 1 if random_choice() else 0
    count = list_choices()
    FIRED_IN_LISTING[0:RULES] = FIRED[0:RULES]
    return choose_among(count, bot, budget)


def decide_on(offer: int, bot: int, budget: int) -> int:
    """As `decide`, among the choices of one offer. A plugin's bot cannot be held to that, so its choice is drawn."""
    count = keep_offer(offer, list_choices())
    if bot == RANDOM_BOT or bot >= OUTSIDE_BOT:
        return 1 if draw_listed(count) else 0
    return choose_among(count, bot, budget)


def choose_among(count: int, bot: int, budget: int) -> int:
    """Among the first `count` of CHOICES."""
    if count == 0:
        return 0
    if count == 1 and bot < OUTSIDE_BOT:
        S[CHOICE : CHOICE + WIDTH] = CHOICES[0:WIDTH]
    else:
        WEIGHED[0 : count * WIDTH] = CHOICES[0 : count * WIDTH]
        if LEARNING and bot == LEARNER_BOT:
            learner_choice(count)
            return 1
        REAL_POSITION[0:STATE] = S[0:STATE]
        if bot == GREEDY_BOT:
            greedy_choice(count)
        elif bot == SEARCH_BOT:
            search_choice(count, budget)
        else:
            imagine()
            outside_bot(S[WHO])
        S[0:STATE] = REAL_POSITION[0:STATE]
    return 1
