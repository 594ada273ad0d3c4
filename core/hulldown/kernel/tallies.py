"""The layout of a tournament's arrays. Unlike the kernel's routines, this can be imported.

    SETTINGS                 what to play; see below
    OPENING                  S[0:STATE] as it is before the first `resume()`
    RECORD                   the last recorded game's choices, WIDTH cells each
    ROWS                     with LEDGER, a row for each game of the last call, which plays at most ROW_ROOM

The rest are sums over games, so batches can be added cell by cell, in any order:

    TALLY                    see below
    ENDING_TALLY[ending]     games by S[ENDING], so 0 is the unfinished

and, with CENSUS, a measure of MEASURE cells at each of:

    OFFER_TALLY[MEASURE * offer]                             times it was taken
    RULE_TALLY[MEASURE * rule]                               decisions at which it fired
    FIELDED_TALLY[MEASURE * (side * (KINDS + 1) + kind)]     units that are in play or removed at the end
    SURVIVOR_TALLY[the same]                                 units that are in play at the end

A game with no kinds of unit has neither of the last two arrays.
"""

SEATS = 17  # room for sides 1 to 16

# Bots. Numbers from OUTSIDE_BOT up are played by the host `outside_bot`.
RANDOM_BOT = 0
GREEDY_BOT = 1
SEARCH_BOT = 2
LEARNER_BOT = 3
OUTSIDE_BOT = 4

# SETTINGS
SEED = 0  # from 0 to 2**63 - 1
MOST_DECISIONS = 1  # in one game; another thread may write 0, to cut all play short
CENSUS = 2
RECORDING = 3
RECORDED = 4  # written: how many choices RECORD holds
PLAYING = 5  # written: the number of the game under way, which tells where a fault arose
WITNESS = 6  # with CENSUS: 1 to have witness.py look on
IN_STEP = 7  # 1 for fresh dice at each decision, so that an extra die in one game of a pair does not shift the rest
LEDGER = 8
CLOCK = 9  # the cell of S that counts rounds, or 0
MANNER = 10  # of restricted play, or 0. Game n then gives the choice to seat n % SIDES + 1, on the dice of n // SIDES
BOT = 11  # + side
BUDGET = BOT + SEATS  # + side: a search's iterations
SETTINGS_SIZE = BUDGET + SEATS

RECORD_ROOM = 4096  # choices; a longer game is cut short

# How the side that alone has a choice uses it.
CAREFUL = 1  # the choice must be made: its bot makes it, where the others' is drawn at random
JUDGED = 2  # as its bot sees fit
EAGER = 3  # at every chance
SPARING = 4  # at one chance in NOW_AND_THEN
DENIED = 5  # not even that side has it
NOW_AND_THEN = 6

# A row of ROWS
ROW_OUTCOME = 0  # the set of winners + ((ending * SEATS + the side that went first) << SEATS)
ROW_LENGTH = 1
ROW_CLOCK = 2
ROW_TAKEN = 3  # the times that the choice on trial was
ROW_OFFERS = 4  # with CENSUS: the times each offer was taken, then by side and kind FIELDED * units + survivors
FIELDED = 1 << 24
ROW_ROOM = 256

# TALLY
GAMES = 0
DECISIONS = 1
DECISION_SQUARES = 2
DRAWS = 3
CAPPED = 4
DEAD_ENDS = 5
CHECKSUM = 6
FIRST_WINS = 7  # games won by the side that went first
WINS = 8  # + side; a shared win counts for each winner
WENT_FIRST = WINS + SEATS  # + side
WINS_BY_FIRST = WENT_FIRST + SEATS  # + SEATS * the side that went first + the winner
LENGTHS = WINS_BY_FIRST + SEATS * SEATS  # + bin
LENGTH_BINS = 80
TALLY_SIZE = LENGTHS + LENGTH_BINS

# A measure: of a figure that is taken once a game,
SUM = 0
SQUARES = 1
NONZERO = 2  # the games in which it was not 0
MEASURE = 3


def length_bin(length: int) -> int:
    """Where the histogram counts a game of `length` decisions. There are four bins to each doubling."""
    shift = 0
    while length >> shift >= 8:
        shift += 1
    return min(4 * shift + (length >> shift), LENGTH_BINS - 1)


def shortest_in_bin(number: int) -> int:
    return number if number < 8 else (4 + number % 4) << (number // 4 - 1)
