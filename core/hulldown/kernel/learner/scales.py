"""What the learner's routines share with Python. Unlike them, this can be imported.

A *cue* is something that can be noticed, such as "a tank" or "3 from the nearest enemy". WEIGHTS has a column for each
cue, and a row for each way of looking: an offer has rows for its choices, and the critic has rows for the position.
"""

NAT_BITS = 20  # weights and odds are natural logarithms, with this many binary places
NAT = 1 << NAT_BITS
WHOLE_BITS = 8  # of a cue that comes by degrees
WHOLE = 1 << WHOLE_BITS

# The critic's rows. Those from 1 to 3 are for units, by their status.
SIDE_ROW = 0
HOLDING_ROW = 4
LEAD_ROW = 5
SHARED_ROW = 6  # the first of the policy's: what a try is worth, whatever the offer

# An offer's rows. One with no parameters has only the first two.
BEFORE_ROW = 0  # the state of play, and the unit that acts
AFTER_ROW = 1  # what a try brought about
TARGET_ROW = 2
GOAL_ROW = 3

# A reading, in READINGS, says how a cell of the state or of a choice is turned into a cue.
READING_AT = 0
READING_STYLE = 1
READING_MOST = 2  # the greatest value that is told apart; for a card, how many faces it has
READING_CUES = 3  # where in CUES the column for each value is
READING_DEGREE = 4  # the column for the value by degrees, or 0
READING = 5

# Styles.
AS_VALUE = 0
AS_OWNER = 1
AS_PILE = 2
AS_UNIT = 3
AS_UNITS = 4
AS_PLACE = 5
AS_FEATURE = 6
AS_CARD = 7
AS_CARDS = 8

BANDS = 13  # of distances and amounts
FURTHEST_BAND = 63
ARCS = 5  # of angles
CROWDS = 5  # of how many units are near
MOST_LANDMARKS = 64
RINGS = 4  # of distance, where it is noticed together with an angle
LANDMARK_DEGREE = BANDS + RINGS * ARCS  # a landmark's cues: how far, then which way, then how far by degrees,
LANDMARK_PASSED = LANDMARK_DEGREE + 1  # and how closely a path passes it
LANDMARK_CUES = LANDMARK_PASSED + RINGS

GUMBEL_DRAWS = 1024
DECAY_STEPS = 256  # in DECAY, which is e to the minus each sixteenth
WIDEST = 16  # choices tried at one decision

# HABITS
BREADTH = 0  # choices tried at one decision, in earnest
SCORE_SCALE = 1  # a large lead in the game's own score
REPLYING = 2  # 1 if the game has so few choices that a try can look at the replies
SHARPNESS = 3  # the power to which its odds are raised, in earnest
HABIT_COUNT = 4

# Moods, in which a choice is made.
EARNEST = 0
PRACTISING = 1  # by the odds as they are, taking notes
CURIOUS = 2  # the same, but with no regard to the glance
NOVICE = 3  # as before any lessons: by the score alone

# SURVEYED, summed over some random games
SURVEY_DECISIONS = 0
SURVEY_TURNS = 1  # how often the decision passed to another side
SURVEY_LEADS = 2  # the greatest lead in score
SURVEY_FOLLOW_UPS = 3  # decisions in the middle of an action
SURVEY_CROWDED = 4  # not summed: 1 if a decision had over WIDEST choices
SURVEY_ENDINGS = 5  # + S[ENDING]
SURVEY_GAMES = 64

# PRACTICE, which a pupil keeps from game to game
PRACTISED = 0  # games
USUAL_LENGTH = 1
USUAL_TURNS = 2
USUAL_DULLNESS = 3  # + 1 for a sparring game
PRACTICE_SIZE = 5
