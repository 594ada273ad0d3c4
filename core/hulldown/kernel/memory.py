"""What kernel routines share with the generated program: the state's header, its arrays and its entry points.

A name that is only declared here is supplied when a program is linked, since it depends on the ruleset.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

# The header: the first cells of S. Sides count from 1, and 0 is nobody. A set of sides has bit 1 << side.
DICE = 0  # the dice generator
MANUAL = 1  # 1 if play pauses at every die
FRAME = 2  # where the innermost paused procedure lies
WHO = 3  # the side that must decide or roll
DIE = 4  # the faces of the die that is awaited; 0 at a decision
ANSWER = 5  # the die just rolled
RESULT = 6  # what a finished roll hands to its caller
NATURAL = 7  # the same before modifiers
ENDING = 8  # 0 while the game goes on; then 1 + an index into the endings
WINNERS = 9  # a set of sides; empty for a draw
BEATEN = 10  # the sides that are out
FIRST = 11  # the side that goes first; 0 until known, or if none does
ACTING = 12  # the side whose action or choice is being carried out
BUSY = 13  # how many actions are under way; 0 between actions
PHASE = 14
STALE = 15  # the standing victories that need another look
BEGUN = 16  # 1 once deployment is over, and victories are watched
HALT = 17  # 1 if play is to stop for good when the action under way ends, for odds or the learner
PRIVATE = 18  # during a secret step, the side whose private copy of the game is live; otherwise 0
FORK = 19  # the sides that are to take a secret step
SEALED = 20  # 1 in a private copy whose side has finished
VERDICT = 21  # the ending that is being judged
DRAWN = 22  # 1 if that is a draw
CANCEL = 23  # the procedure that is being abandoned
STACKED = 24  # how many units share a place with an earlier one
HEADER = 25

# The cells of WATCH, which is not part of the state.
FUEL = 0  # loops gone round since the last decision
EXPLAINING = 1  # 1 while a refusal is being traced
STAMP = 2  # numbers each search for a path, so that its marks need no clearing
WEIGHING = 3  # how many loops are under way whose wins and losses are weighed together when they end
TELLING = 4  # 1 while the sentences of the battle report are wanted

MOST_FUEL = 5_000_000  # a place that is looked at burns 1
LOOP_FUEL = 25
MASK_BITS = 60  # a group of units in a choice is a set of bits, this many to a cell

LARGEST = 1_000_000_000  # no number in a rule may pass this, so the product of two fits 64 bits

# Why a program stopped.
OVERFLOW = 1
DIVISION_BY_ZERO = 2
ENDLESS = 3
TOO_DEEP = 4
TOO_MANY_UNITS = 5
TOO_MANY_CHOICES = 6
BAD_DICE = 7
GROUP_TOO_LARGE = 8
HOOK_FAILED = 9
SHARED_CARDS = 10
TOO_MANY_FEATURES = 11

# A program supplies these if its game has any. Sides are dealt in turn into the teams.
TEAMS = 0
CARDS = 0
LISTS = 0
SECRETS = 0  # 1 if there are hidden units, tracks or markers
UNIT_KNEW = 0  # S[UNIT_KNEW + unit]: the sides that saw a unit before it was hidden again
PACTS = 0  # S[PACTS + side]: the sides that are now its allies though not in its team, or the other way about

UNNUMBERED = 1 << 30  # at UNIT_KNEW + unit for a hidden unit that is yet to be shuffled, and then at UNIT_KNEW too

if TYPE_CHECKING:
    S: list[int]  # the state, then scratch space
    CHOICES: list[int]  # what list_choices wrote: WIDTH cells a choice, the first being its offer's number
    DRAFTS: list[int]  # for a random choice: a running total of candidates, and a choice that lacks its last argument
    FIRED: list[int]  # a rule sets its cell to 1 whenever it applies; only a simulation clears them
    BARRED: list[int]  # 1 at side * (OFFERS + 1) + offer keeps an offer from a side's bot
    MIND: list[int]  # cell 0 is the bots' generator, kept apart from the dice

    WATCH: list[int]

    LEARNING: int  # 1 if the program has what the learner needs
    SIDES: int
    ALL_SIDES: int  # with those that have no player, which come last
    LIVE: int  # the cells of S in use while PRIVATE is 0
    STATE: int  # the cells of S in use otherwise
    CHOICE: int  # where in S the choice to play is put; it lies beyond the state
    WIDTH: int
    MOST_CHOICES: int
    OFFERS: int  # how many actions and other named choices there are
    RULES: int  # the length of FIRED
    ENDINGS: int
    KINDS: int  # unit types, counted from 1
    UNITS: int  # the room for units, counted from 1
    UNIT_COUNT: int  # S[UNIT_COUNT] units exist
    UNIT_KIND: int  # S[UNIT_KIND + unit]
    UNIT_SIDE: int
    UNIT_STATUS: int  # WAITING, IN_PLAY, REMOVED or ASIDE
    UNIT_PLACE: int  # a removed unit keeps its last
    PLACES: int
    OCCUPANT: int  # S[OCCUPANT + place] is the first unit there; nowhere has -1, so that it is never empty
    ROSTER: int  # at ROSTER + side * (UNITS + 1): how many units the side has in play, then those in order
    SUMMED: int  # the cells from HEADER hold plain facts, those from here running totals,
    MASKS: int  # and those from here up to OCCUPANT sets of bits
    COPIES: int  # during a secret step: the game as it stood, then each side's copy, LIVE cells each
    PLACE_STALE: int  # the standing victories that read where units are
    ROSTER_STALE: int  # and those that read which units there are

    def fault(code: int, site: int) -> NoReturn:
        """Stop the program. Both engines raise the same `Fault`."""

    run: Callable[[], int]  # runs the live copy from where it paused to its next pause
    list_choices: Callable[[], int]  # fills CHOICES for S[WHO] and returns how many
    random_choice: Callable[[], int]  # puts an evenly drawn legal choice at S[CHOICE]; 0 if there is none
    merge_lists: Callable[[int, int], None]  # takes up what differs between two copies of the state
    guess_secrets: Callable[[int, int], int]  # replaces what a side cannot see; the second is 0 before a game begins
    score: Callable[[int], int]  # how well a side stands, by the ruleset's own measure

WAITING = 1
IN_PLAY = 2
REMOVED = 3
ASIDE = 4
