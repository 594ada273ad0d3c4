"""The ops that have no wording of their own. Beside each are its operands, then what its term has as data."""

from hulldown.language.ops.record import Aspect, Ground, Op

# Names

CONST = Op("const", reads=(), writes=())  # data: the number
VAR = Op("var", reads=(), writes=())  # data: the variable
OPTION = Op("option", reads=(), writes=())  # data: the option
SQUARE = Op("square", reads=(), writes=())  # data: its name
VALUE = Op("value", reads=(), writes=())  # arguments; data: the value, whose own reads count too
TRACK = Op("track", reads=(Aspect.NAMED,), writes=())  # its holder, if it has one
MARKER = Op("marker", reads=(Aspect.NAMED,), writes=())  # its holder
PILE = Op("pile", reads=(Aspect.CARDS,), writes=())  # its side, if it has one; data: the pile

# What a value is made of

BY_TYPE = Op("by_type", reads=(Aspect.TYPE,), writes=())  # a unit, then a figure for each type
BY_CARD = Op("by_card", reads=(), writes=())  # a card; data: a figure for each card
CHART = Op("chart", reads=(), writes=())  # a test and an entry for each row
HOST = Op("host", reads=(), writes=())  # the arguments of a plugin function
PATH = Op("path", reads=(), writes=(), needs=Ground.GRID)  # start, steps and a STEP_TO; binds here
STEP_TO = Op("step_to", reads=(), writes=())  # enter, stop; binds there
RATIO = Op("ratio", reads=(), writes=())  # the top and bottom of a multiplier
EACH_OF = Op("each_of", reads=(), writes=())  # a group, in the context of a clause; binds the member

# Tests

EQUAL = Op("equal", reads=(), writes=())
DESCENDS = Op("descends", reads=(), writes=())  # a type, and the type that it may be a kind of
TERRAIN = Op("terrain", reads=(Aspect.TERRAIN,), writes=())  # a place, edge or feature; data: the terrain
EVERY = Op("every", reads=(), writes=())  # a group and a test; binds the member
REQUIRE = Op("require", reads=(), writes=())  # a test, then what its message puts in; data: the reason
FIRES = Op("fires", reads=(Aspect.NAMED,), writes=())  # the result, given as a rule fires
PHASE = Op("phase", reads=(), writes=())  # the number of the one under way

# Groups. Those that take a group and a term bind the member

WHERE = Op("where", reads=(), writes=())
WHILE = Op("while", reads=(), writes=())
GIVING = Op("giving", reads=(), writes=())
SORTED = Op("sorted", reads=(), writes=())
WEIGHTED = Op("weighted", reads=(), writes=())
LEAST_BY = Op("least_by", reads=(), writes=())
JOINED = Op("joined", reads=(), writes=())  # two groups
SHORTEST = Op("shortest", reads=(), writes=())  # distances; with none, it is very far
EDGES = Op("edges", reads=(), writes=())  # all of them
RING = Op("ring", reads=(), writes=())  # the places within a radius: centre, radius

# Directions and shapes

TURNED = Op("turned", reads=(), writes=())  # a direction, and how far clockwise
BOX = Op("box", reads=(), writes=())  # centre, facing, length, width, diameter
FEATURE_SHAPE = Op("feature_shape", reads=(Aspect.TERRAIN,), writes=())
INSIDE = Op("inside", reads=(), writes=())  # a point and a shape
GAP = Op("gap", reads=(), writes=())  # two shapes
CLEARANCE = Op("clearance", reads=(), writes=())  # how far a shape can go: it, an obstacle, a direction, the most
LEEWAY = Op("leeway", reads=(), writes=())  # the same, inside the other shape

# The order of events

BLOCK = Op("block", reads=(), writes=())  # statements
LET = Op("let", reads=(), writes=())  # a value; binds its name
BRANCH = Op("branch", reads=(), writes=())  # a test and two blocks
EACH = Op("each", reads=(), writes=())  # a group and a block; binds the member
SECRETLY = Op("secretly", reads=(), writes=(Aspect.PAUSE, Aspect.SECRECY))  # as EACH, of sides
REPEAT = Op("repeat", reads=(), writes=())  # a count and a block
LOOP = Op("loop", reads=(), writes=())  # a test and a block
TOGETHER = Op("together", reads=(), writes=())  # a block
JOINTLY = Op("jointly", reads=(), writes=())  # a block whose claims to victory are judged together
JUDGE = Op("judge", reads=(), writes=())  # a block, judged for each side; binds the side
CALL = Op("call", reads=(), writes=())  # arguments; data: the step
ROLL = Op("roll", reads=(), writes=())  # data: the procedure whose body is a THROW
THROW = Op("throw", reads=(), writes=(Aspect.PAUSE,))  # count or dice, bonus, side, manners; data: the syntax
CHOOSE = Op("choose", reads=(), writes=(Aspect.PAUSE, Aspect.ACTING))  # a side; data: the offers, whether to decline
NARRATION = Op("narration", reads=(), writes=())  # data: a statement that only tells, and so is no operand
TELL = Op("tell", reads=(), writes=())  # what fills its gaps; data: the sentence

# Changes. Those that set something take the new value, then its holder

SET_VAR = Op("set_var", reads=(), writes=())  # data: a roll's result
SET_TRACK = Op("set_track", reads=(), writes=(Aspect.NAMED,))
SET_SIDE = Op("set_side", reads=(), writes=(Aspect.ROSTER,))
SET_TYPE = Op("set_type", reads=(), writes=(Aspect.TYPE,))
SET_FACING = Op("set_facing", reads=(), writes=(Aspect.FACING,))
SET_FIRST_SIDE = Op("set_first_side", reads=(), writes=(Aspect.FIRST,))
CREATE = Op("create", reads=(), writes=(Aspect.PLACE, Aspect.ROSTER, Aspect.CREATION))  # type, side, place
PUT_TERRAIN = Op("put_terrain", reads=(), writes=(Aspect.TERRAIN,))  # a place or an edge; data: the terrain
TAKE_TERRAIN = Op("take_terrain", reads=(), writes=(Aspect.TERRAIN,))  # the same
PUT_FEATURE = Op("put_feature", reads=(), writes=(Aspect.TERRAIN,))  # a point, any facing and sizes; data: terrain
MOVE_FEATURE = Op("move_feature", reads=(), writes=(Aspect.TERRAIN,))  # a feature and a point
REMOVE_FEATURE = Op("remove_feature", reads=(), writes=(Aspect.TERRAIN,))
MOVE_CARD = Op("move_card", reads=(), writes=(Aspect.CARDS,))  # a card, then the pile's side; data: the pile
