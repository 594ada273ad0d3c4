"""Whole games between bots, and their tallies. tallies.py describes the arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hulldown.kernel.bots import FIRED_IN_LISTING, decide
from hulldown.kernel.dice import LOW, stream
from hulldown.kernel.learner.circles import forget_positions
from hulldown.kernel.memory import (
    CHOICE,
    DICE,
    ENDING,
    ENDINGS,
    FIRED,
    FIRST,
    IN_PLAY,
    KINDS,
    LEARNING,
    MANUAL,
    MIND,
    OFFERS,
    REMOVED,
    RULES,
    SIDES,
    STATE,
    UNIT_COUNT,
    UNIT_KIND,
    UNIT_SIDE,
    UNIT_STATUS,
    WHO,
    WIDTH,
    WINNERS,
    S,
    random_choice,
)
from hulldown.kernel.tallies import (
    BOT,
    BUDGET,
    CAPPED,
    CENSUS,
    CHECKSUM,
    CLOCK,
    DEAD_ENDS,
    DECISION_SQUARES,
    DECISIONS,
    DRAWS,
    FIELDED,
    FIRST_WINS,
    GAMES,
    IN_STEP,
    LEDGER,
    LENGTHS,
    MANNER,
    MEASURE,
    MOST_DECISIONS,
    NONZERO,
    PLAYING,
    RECORD_ROOM,
    RECORDED,
    RECORDING,
    ROW_CLOCK,
    ROW_LENGTH,
    ROW_OFFERS,
    ROW_OUTCOME,
    ROW_ROOM,
    ROW_TAKEN,
    SEATS,
    SEED,
    SETTINGS_SIZE,
    SQUARES,
    SUM,
    TALLY_SIZE,
    WENT_FIRST,
    WINS,
    WINS_BY_FIRST,
    WITNESS,
    length_bin,
)
from hulldown.kernel.trials import TAKEN, decide_in_trial, open_trial
from hulldown.kernel.turns import play, resume
from hulldown.kernel.witness import witness_choice, witness_ending, witness_opening, witness_outcome

if TYPE_CHECKING:
    hot: Callable[[Callable[[], int]], Callable[[], int]]

UNIT_CLASSES = (SIDES + 1) * (KINDS + 1)
ROW = ROW_OFFERS + OFFERS + 1 + UNIT_CLASSES

SETTINGS = [0] * SETTINGS_SIZE
OPENING = [0] * STATE
RECORD = [0] * (RECORD_ROOM * WIDTH)
ROWS = [0] * (ROW_ROOM * ROW)
TALLY = [0] * TALLY_SIZE
ENDING_TALLY = [0] * (ENDINGS + 1)
OFFER_TALLY = [0] * (MEASURE * (OFFERS + 1))
RULE_TALLY = [0] * (MEASURE * RULES)
FIELDED_TALLY = [0] * (MEASURE * UNIT_CLASSES)
SURVIVOR_TALLY = [0] * (MEASURE * UNIT_CLASSES)

# The game under way.
GAME_OFFERS = [0] * (OFFERS + 1)
GAME_RULES = [0] * RULES
GAME_FIELDED = [0] * UNIT_CLASSES
GAME_SURVIVORS = [0] * UNIT_CLASSES


def play_games(first_game: int, count: int) -> None:
    """Play `count` games and add them to the tallies. A game depends only on the settings and its number."""
    special = SETTINGS[MANNER] or SETTINGS[IN_STEP] or SETTINGS[WITNESS] or SETTINGS[RECORDING] or not SETTINGS[CENSUS]
    for side in range(1, SIDES + 1):
        special |= SETTINGS[BOT + side]
    for game in range(first_game, first_game + count):
        length = play_game(game, special)
        if SETTINGS[LEDGER]:
            write_row((game - first_game) * ROW, length)


def play_game(game: int, special: int) -> int:
    """Returns its length. Unless it is `special`, it is between random bots, with a census and nothing more."""
    SETTINGS[PLAYING] = game
    holder = 0
    if SETTINGS[MANNER]:
        holder = game % SIDES + 1
        game //= SIDES
        open_trial(holder, SETTINGS[MANNER])
    S[0:STATE] = OPENING[0:STATE]
    S[MANUAL] = 0
    S[DICE] = stream(SETTINGS[SEED], 2 * game)
    MIND[0] = stream(SETTINGS[SEED], 2 * game + 1)
    census = SETTINGS[CENSUS]
    watched = census or SETTINGS[RECORDING]
    if watched:
        SETTINGS[RECORDED] = 0
        GAME_OFFERS[0 : OFFERS + 1] = [0] * (OFFERS + 1)
        FIRED[0:RULES] = [0] * RULES
        if SETTINGS[WITNESS]:
            witness_opening()
    if LEARNING:
        forget_positions()
    in_step = S[DICE] ^ LOW if SETTINGS[IN_STEP] else 0
    resume()
    if census:
        if SETTINGS[WITNESS]:
            witness_outcome()
        GAME_RULES[0:RULES] = FIRED[0:RULES]
        FIRED[0:RULES] = [0] * RULES
    length = play_as_set(holder, in_step, watched) if special else play_at_random()
    tally_game(length)
    if census:
        tally_census()
        if SETTINGS[WITNESS]:
            witness_ending()
    return length


def play_as_set(holder: int, in_step: int, watched: int) -> int:
    """Play to the end, and return the number of decisions."""
    length = 0
    checksum = 0
    while length < SETTINGS[MOST_DECISIONS] and not S[ENDING]:
        bot = SETTINGS[BOT + S[WHO]]
        if in_step:
            S[DICE] = stream(in_step, 2 * length)
            MIND[0] = stream(in_step, 2 * length + 1)
        if holder:
            if not decide_in_trial(holder, SETTINGS[MANNER], bot, SETTINGS[BUDGET + S[WHO]]):
                break
        elif not (decide(bot, SETTINGS[BUDGET + S[WHO]]) if bot else random_choice()):
            break
        checksum = with_choice(checksum)
        if watched:
            play_watched(length)
        else:
            play()
        checksum ^= S[DICE] & LOW
        length += 1
    TALLY[CHECKSUM] += checksum
    return length


@hot
def play_at_random() -> int:
    """As `play_as_set`, with no settings to look at. In a small game they would cost as much as the rules."""
    length = 0
    checksum = 0
    while length < SETTINGS[MOST_DECISIONS] and not S[ENDING] and random_choice():
        checksum = with_choice(checksum)
        GAME_OFFERS[S[CHOICE]] += 1
        play()
        count_fired()
        checksum ^= S[DICE] & LOW
        length += 1
    TALLY[CHECKSUM] += checksum
    return length


def with_choice(checksum: int) -> int:
    for cell in S[CHOICE : CHOICE + WIDTH]:
        checksum = (checksum * 251 ^ cell) & LOW
    return checksum


def play_watched(number: int) -> None:
    if SETTINGS[RECORDING] and number < RECORD_ROOM:
        RECORD[number * WIDTH : number * WIDTH + WIDTH] = S[CHOICE : CHOICE + WIDTH]
        SETTINGS[RECORDED] = number + 1
    if not SETTINGS[CENSUS]:
        play()
        return
    GAME_OFFERS[S[CHOICE]] += 1
    # A random bot imagines nothing: what has fired bore on the choices that it drew.
    if SETTINGS[BOT + S[WHO]]:
        FIRED[0:RULES] = FIRED_IN_LISTING[0:RULES]
    if SETTINGS[WITNESS]:
        witness_choice()
    play()
    if SETTINGS[WITNESS]:
        witness_outcome()
    count_fired()


def count_fired() -> None:
    for rule in range(RULES):
        if FIRED[rule]:
            GAME_RULES[rule] += FIRED[rule]
            FIRED[rule] = 0


def write_row(at: int, length: int) -> None:
    winners = S[WINNERS] if S[ENDING] else 0
    ROWS[at + ROW_OUTCOME] = winners + (S[ENDING] * SEATS + (S[FIRST] or 1) << SEATS)
    ROWS[at + ROW_LENGTH] = length
    ROWS[at + ROW_CLOCK] = S[SETTINGS[CLOCK]] if SETTINGS[CLOCK] else 0
    ROWS[at + ROW_TAKEN] = TAKEN[0]
    at += ROW_OFFERS
    ROWS[at : at + OFFERS + 1] = GAME_OFFERS[0 : OFFERS + 1]
    if KINDS:
        for units in range(UNIT_CLASSES):
            ROWS[at + OFFERS + 1 + units] = FIELDED * GAME_FIELDED[units] + GAME_SURVIVORS[units]


def tally_game(length: int) -> None:
    first = S[FIRST] or 1
    TALLY[GAMES] += 1
    TALLY[DECISIONS] += length
    TALLY[DECISION_SQUARES] += length * length
    TALLY[LENGTHS + length_bin(length)] += 1
    TALLY[WENT_FIRST + first] += 1
    ENDING_TALLY[S[ENDING]] += 1
    if not S[ENDING]:
        TALLY[DEAD_ENDS if length < SETTINGS[MOST_DECISIONS] else CAPPED] += 1
    elif not S[WINNERS]:
        TALLY[DRAWS] += 1
    else:
        TALLY[FIRST_WINS] += S[WINNERS] >> first & 1
        for side in range(1, SIDES + 1):
            won = S[WINNERS] >> side & 1
            TALLY[WINS + side] += won
            TALLY[WINS_BY_FIRST + SEATS * first + side] += won


def tally_census() -> None:
    for offer in range(OFFERS + 1):
        if times := GAME_OFFERS[offer]:
            OFFER_TALLY[MEASURE * offer + SUM] += times
            OFFER_TALLY[MEASURE * offer + SQUARES] += times * times
            OFFER_TALLY[MEASURE * offer + NONZERO] += 1
    for rule in range(RULES):
        if times := GAME_RULES[rule]:
            RULE_TALLY[MEASURE * rule + SUM] += times
            RULE_TALLY[MEASURE * rule + SQUARES] += times * times
            RULE_TALLY[MEASURE * rule + NONZERO] += 1
    if KINDS:
        tally_units()


def tally_units() -> None:
    GAME_FIELDED[0:UNIT_CLASSES] = [0] * UNIT_CLASSES
    GAME_SURVIVORS[0:UNIT_CLASSES] = [0] * UNIT_CLASSES
    for unit in range(1, S[UNIT_COUNT] + 1):
        at = S[UNIT_SIDE + unit] * (KINDS + 1) + S[UNIT_KIND + unit]
        status = S[UNIT_STATUS + unit] if at < UNIT_CLASSES else 0  # a side with no player is not counted
        if status == IN_PLAY or status > REMOVED:  # or set aside
            GAME_FIELDED[at] += 1
            GAME_SURVIVORS[at] += 1
        elif status == REMOVED:
            GAME_FIELDED[at] += 1
    for at in range(UNIT_CLASSES):
        if units := GAME_FIELDED[at]:
            FIELDED_TALLY[MEASURE * at + SUM] += units
            FIELDED_TALLY[MEASURE * at + SQUARES] += units * units
            FIELDED_TALLY[MEASURE * at + NONZERO] += 1
        if units := GAME_SURVIVORS[at]:
            SURVIVOR_TALLY[MEASURE * at + SUM] += units
            SURVIVOR_TALLY[MEASURE * at + SQUARES] += units * units
            SURVIVOR_TALLY[MEASURE * at + NONZERO] += 1
