"""The learner's choice. It glances at every choice, draws a few by their odds, tries those, and draws again.

The first draw is priority sampling, so the two together follow one distribution: the glance's odds times the try's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hulldown.kernel.cards import rename_cards, shuffle_unseen
from hulldown.kernel.dice import stream, whim
from hulldown.kernel.greedy import (
    REAL_POSITION,
    WEIGHED,
)
from hulldown.kernel.learner.circles import drop_repeats, remember_choice
from hulldown.kernel.learner.critic import HABITS
from hulldown.kernel.learner.glances import ACTOR, GLANCE_STAMP, glance, glance_at_offer, take_in_hand
from hulldown.kernel.learner.perception import (
    NOTE_COUNT,
    PEN,
    find_landmarks,
)
from hulldown.kernel.learner.scales import (
    BREADTH,
    CURIOUS,
    DECAY_STEPS,
    EARNEST,
    GUMBEL_DRAWS,
    NAT,
    NAT_BITS,
    NOVICE,
    PRACTISING,
    SHARPNESS,
    WHOLE,
    WHOLE_BITS,
    WIDEST,
)
from hulldown.kernel.learner.tries import ROLLED, SCORED, TRY_TOTALS, WON, doublings, ready_tries, weigh_try
from hulldown.kernel.memory import (
    CARDS,
    CHOICE,
    LIVE,
    MIND,
    SECRETS,
    WHO,
    WIDTH,
    S,
    guess_secrets,
)

if TYPE_CHECKING:
    LAYERS: int
    OFFER_LAYERS: list[int]  # 0 for the game, and then the packs that have offers, in order
    GUMBEL: list[int]
    DECAY: list[int]

PRACTICE_BREADTH = 7
MOST_GLANCES = 384  # of one offer's choices
CERTAIN = 1 << 40  # the odds of a choice that wins with no luck
NOVELTY = 2 * NAT  # by which a pack's choice falls short of the best, until more is learnt
LEAST_ODDS = -(1 << 60)
LN_2 = 726817  # in nats

SHORTLIST_ROOM = LAYERS * WIDEST + 1

# The shortlist, best first. One more is kept, since it sets the bar for the rest.
SHORTLIST = [0] * SHORTLIST_ROOM  # where in WEIGHED
SHORT_KEYS = [0] * SHORTLIST_ROOM
SHORT_ODDS = [0] * SHORTLIST_ROOM
SHORT_CHANCES = [0] * SHORTLIST_ROOM  # in the second draw, of 1 << 16
SHORT_NOTES = [0] * (2 * SHORTLIST_ROOM)  # where the notes of each one's glance end, and those of its try
SHORT_GLANCES = [0] * SHORTLIST_ROOM  # the sum of the weights that it noticed
SHORT_TRIES = [0] * SHORTLIST_ROOM
SHORT_LUCK = [0] * SHORTLIST_ROOM  # whether it rolls dice
SHORTLISTED = [0] * 2  # how many, and which was chosen


def learner_choice(count: int) -> None:
    """Put one of the first `count` choices in WEIGHED at S[CHOICE], and leave the position as it is."""
    choose_by_odds(count, EARNEST)


def choose_by_odds(count: int, mood: int) -> None:
    """The game's offers and each pack's have shortlists and whims of their own.

    So a pack's choice changes no decision but those at which it is taken.
    """
    side = S[WHO]
    count = drop_repeats(count)
    trust = HABITS[SHARPNESS] if mood == EARNEST else mood == PRACTISING
    breadth = min(HABITS[BREADTH], PRACTICE_BREADTH) if PRACTISING <= mood <= CURIOUS else HABITS[BREADTH]
    REAL_POSITION[0:LIVE] = S[0:LIVE]
    if CARDS:
        shuffle_unseen(side)
        rename_cards()
    if SECRETS:
        guess_secrets(side, 1)
    find_landmarks()
    take_in_hand(side)
    ready_tries(side)
    whims = MIND[0]
    tried = 0
    best = LEAST_ODDS
    for layer in range(LAYERS):
        if layer:
            MIND[0] = stream(whims, layer)
        first = tried
        # What a pack adds is measured from the best of the rest, since odds are learnt only against one another.
        leader = SHORTLISTED[1]
        level = max(-CERTAIN // 2, min(SHORT_ODDS[leader], CERTAIN // 2)) - trust * NOVELTY if first and trust else 0
        usual = SHORT_GLANCES[leader] + SHORT_TRIES[leader] - NOVELTY if first else 0
        last = draw_shortlist(count, layer, first, breadth, trust)
        tried = min(last, first + breadth)
        bar = SHORT_KEYS[tried] if last > tried else LEAST_ODDS
        for rank in range(first, tried):
            SHORT_ODDS[rank] = level + max(SHORT_ODDS[rank], bar) + look_closer(rank, mood)
            SHORT_GLANCES[rank] += usual
            if (key := SHORT_ODDS[rank] + GUMBEL[whim(GUMBEL_DRAWS)]) > best:
                best = key
                SHORTLISTED[1] = rank
    SHORTLISTED[0] = tried
    S[0:LIVE] = REAL_POSITION[0:LIVE]
    at = SHORTLIST[SHORTLISTED[1]]
    S[CHOICE : CHOICE + WIDTH] = WEIGHED[at : at + WIDTH]
    if not SHORT_LUCK[SHORTLISTED[1]]:
        remember_choice()


def look_closer(rank: int, mood: int) -> int:
    """What trying one of the shortlist adds to its odds."""
    at = SHORTLIST[rank]
    noting = PRACTISING <= mood <= CURIOUS
    GLANCE_STAMP[0] += noting  # so that nothing is left out of the notes
    PEN[0] = WHOLE * noting
    SHORT_GLANCES[rank] = (glance_at_offer(WEIGHED[at], S[WHO]) if noting else 0) + glance(at, S[WHO])
    SHORT_NOTES[2 * rank] = NOTE_COUNT[0]
    SHORT_TRIES[rank] = weigh_try(at, ACTOR[0], S[WHO], noting, mood == EARNEST)
    SHORT_NOTES[2 * rank + 1] = NOTE_COUNT[0]
    SHORT_LUCK[rank] = TRY_TOTALS[ROLLED]
    if TRY_TOTALS[WON] and not TRY_TOTALS[ROLLED]:
        return TRY_TOTALS[WON] * CERTAIN
    if mood == NOVICE:
        return 16 * NAT * TRY_TOTALS[WON] + 4 * NAT // WHOLE * TRY_TOTALS[SCORED]
    return SHORT_TRIES[rank] * (HABITS[SHARPNESS] if mood == EARNEST else 1)


def draw_shortlist(count: int, layer: int, first: int, breadth: int, trust: int) -> int:
    """Fill the shortlist from the rank `first`, and return where it ends.

    An offer's odds are shared among its choices, so that one attack is not lost among a hundred moves.
    """
    side = S[WHO]
    last = first
    stop = 0
    while stop < count:
        start = stop
        offer = WEIGHED[start * WIDTH]
        while stop < count and WEIGHED[stop * WIDTH] == offer:
            stop += 1
        if OFFER_LAYERS[offer] != layer:
            continue
        GLANCE_STAMP[0] += 1
        glances = min(stop - start, MOST_GLANCES)
        usual = trust * glance_at_offer(offer, side) - (doublings(glances) * LN_2 >> WHOLE_BITS)
        turn = whim(stop - start)
        for step in range(glances):
            at = (start + (step if glances < MOST_GLANCES else (step * (stop - start) + turn) // glances)) * WIDTH
            odds = usual + (trust * glance(at, side) if trust else 0)
            key = odds + GUMBEL[whim(GUMBEL_DRAWS)]
            if last <= first + breadth:
                last += 1
            elif key <= SHORT_KEYS[last - 1]:
                continue
            rank = last - 1
            while rank > first and SHORT_KEYS[rank - 1] < key:
                SHORTLIST[rank] = SHORTLIST[rank - 1]
                SHORT_KEYS[rank] = SHORT_KEYS[rank - 1]
                SHORT_ODDS[rank] = SHORT_ODDS[rank - 1]
                rank -= 1
            SHORTLIST[rank] = at
            SHORT_KEYS[rank] = key
            SHORT_ODDS[rank] = odds
    return last


def work_out_chances() -> None:
    """That each of the shortlist had in the second draw. They add up exactly, so what all share is not learnt."""
    best = LEAST_ODDS
    for odds in SHORT_ODDS[0 : SHORTLISTED[0]]:
        best = max(best, odds)
    total = 0
    for rank in range(SHORTLISTED[0]):
        SHORT_CHANCES[rank] = DECAY[min(best - SHORT_ODDS[rank] >> NAT_BITS - 4, DECAY_STEPS - 1)]
        total += SHORT_CHANCES[rank]
    left = 1 << 16
    for rank in range(SHORTLISTED[0]):
        SHORT_CHANCES[rank] = (SHORT_CHANCES[rank] << 16) // total
        left -= SHORT_CHANCES[rank]
    SHORT_CHANCES[SHORTLISTED[1]] += left
