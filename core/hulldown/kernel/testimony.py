"""The layout of a witness's arrays. Unlike the kernel's routines, this can be imported.

A *scene* is one run of an action, step, choice or rule, or a roll with what follows from it. It has a *cast* of up to
two units and two sides. A *gauge* is something that can be read off the game, and what a scene did to it is the
difference between its readings at the end and at the start.

    DOCKET[scene]            0, or where in DOCKET the scene's entry lies; see below
    TESTIMONY                how many rows there are, then for each a key and a measure

The rest are sums over games:

    SEEN_RUNS[2 * scene]                          times that it ran, and the squares of that in each game
    SEEN_SPREAD[2 * (slot * GAUGES + gauge)]      each game's total, squared and multiplied by its count of scenes
    SEEN_FALLS[cell]                              units that were removed there
    SEEN_STOPS[cell]                              moves that ended there
"""

SLOTS = 24  # scenes that can be watched
GAUGES = 20  # for each. Gauge 0 counts the scenes themselves
WATCHED_RULES = 20  # for each
STATES = 4  # for each: tracks or markers of its cast, which are set or not as it begins
MOST_ROWS = 1 << 16  # in a batch; what would need more is not noted
ROW = 4

# An entry of the docket
SLOT = 0
RULE_COUNT = 1
GAUGE_COUNT = 2
KEY_MASK = 3  # the bits of a key that are wanted; each that is left out saves rows
RULE_LIST = 4  # their numbers; -1 for one that these rules lack
STATE_LIST = RULE_LIST + WATCHED_RULES  # for each: which of the cast, and an address or 0
GAUGE_LIST = STATE_LIST + 2 * STATES  # for each: what it reads, of which of the cast, and two addresses
GAUGE = 4
ENTRY = GAUGE_LIST + GAUGE * GAUGES

# The cast
NOBODY = 0
FIRST_UNIT = 1
SECOND_UNIT = 2
FIRST_SIDE = 3
SECOND_SIDE = 4
OWN_SIDE = 5  # that was acting as the scene began

# What a gauge reads
RUNS = 1  # of a scene
TRACK = 2  # with what is waiting to be added to it
FLAG = 3  # whether a track or marker is set
TOTAL = 4  # of a track over all units, with what is waiting
FLAGS = 5  # how many of so many cells are set
GONE = 6  # whether a unit is removed
TRAVEL = 7  # how far a unit has got, in places or hundredths of an inch
LOSSES = 8
OWN_LOSSES = 9
ENEMY_LOSSES = 10
RAISED = 11  # how many units there are

# A key, from its lowest bits up: the gauge, the slot, each unit's type, their distance, states, rules that fired.
SLOT_AT = 5
FIRST_KIND_AT = 10
SECOND_KIND_AT = 20
BAND_AT = 30
STATES_AT = 36
RULES_AT = STATES_AT + STATES
MOST_KINDS = 1023
MOST_BANDS = 63  # band 0 is no distance at all, and band 1 starts at 0
TABLE_BAND = 600  # hundredths of an inch
