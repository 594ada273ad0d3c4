"""The names that every game has."""

from hulldown.language import types as t
from hulldown.language.ops.record import Aspect, BuiltIn, Ground

# Of a unit, which also has those of its place

SIDE = BuiltIn("side", t.UNIT, "side", t.SIDE, reads=(Aspect.ROSTER,), writes=())
TYPE = BuiltIn("type", t.UNIT, "type", t.KIND, reads=(Aspect.TYPE,), writes=())
PLACE = BuiltIn("place", t.UNIT, "place", t.PLACE, reads=(Aspect.PLACE,), writes=())
FACING = BuiltIn("facing", t.UNIT, "facing", t.DIRECTION, reads=(Aspect.FACING,), writes=())
FRIENDS = BuiltIn("friends", t.UNIT, "friends", t.UNITS, reads=(Aspect.ROSTER,), writes=())
UNIT_ENEMIES = BuiltIn("unit_enemies", t.UNIT, "enemies", t.UNITS, reads=(Aspect.ROSTER,), writes=())
REMOVED = BuiltIn("removed", t.UNIT, "removed", t.TRUTH, reads=(Aspect.ROSTER,), writes=())
WAITING = BuiltIn("waiting", t.UNIT, "waiting", t.TRUTH, reads=(Aspect.ROSTER,), writes=())
IN_PLAY = BuiltIn("in_play", t.UNIT, "in_play", t.TRUTH, reads=(Aspect.ROSTER,), writes=())

# Of a side

SIDE_UNITS = BuiltIn("side_units", t.SIDE, "units", t.UNITS, reads=(Aspect.ROSTER,), writes=())
SIDE_ENEMIES = BuiltIn("side_enemies", t.SIDE, "enemies", t.UNITS, reads=(Aspect.ROSTER,), writes=())
SIDE_RESERVES = BuiltIn("side_reserves", t.SIDE, "reserves", t.UNITS, reads=(Aspect.ROSTER,), writes=())
SIDE_CASUALTIES = BuiltIn("side_casualties", t.SIDE, "casualties", t.UNITS, reads=(Aspect.ROSTER,), writes=())
OPPONENT = BuiltIn("opponent", t.SIDE, "opponent", t.SIDE, reads=(Aspect.BEATEN,), writes=())
TEAMMATES = BuiltIn("teammates", t.SIDE, "teammates", t.SIDES, reads=(), writes=())
TEAM = BuiltIn("team", t.SIDE, "team", t.NUMBER, reads=(), writes=())
BEATEN = BuiltIn("beaten", t.SIDE, "beaten", t.TRUTH, reads=(Aspect.BEATEN,), writes=())
VICTORIOUS = BuiltIn("victorious", t.SIDE, "victorious", t.TRUTH, reads=(), writes=())

# Of a place

X = BuiltIn("x", t.PLACE, "x", t.LENGTH, reads=(), writes=(), needs=Ground.TABLE)
Y = BuiltIn("y", t.PLACE, "y", t.LENGTH, reads=(), writes=(), needs=Ground.TABLE)
ROW = BuiltIn("row", t.PLACE, "row", t.NUMBER, reads=(), writes=(), needs=Ground.GRID)
COLUMN = BuiltIn("column", t.PLACE, "column", t.NUMBER, reads=(), writes=(), needs=Ground.GRID)
OCCUPANT = BuiltIn("occupant", t.PLACE, "occupant", t.UNIT, reads=(Aspect.PLACE,), writes=(), needs=Ground.GRID)
EMPTY = BuiltIn("empty", t.PLACE, "empty", t.TRUTH, reads=(Aspect.PLACE,), writes=(), needs=Ground.GRID)
NEIGHBOURS = BuiltIn("neighbours", t.PLACE, "neighbours", t.PLACES, reads=(), writes=(), needs=Ground.GRID)

# Of other things

FEATURE_PLACE = BuiltIn("feature_place", t.FEATURE, "place", t.PLACE, reads=(Aspect.TERRAIN,), writes=())
FEATURE_FACING = BuiltIn("feature_facing", t.FEATURE, "facing", t.DIRECTION, reads=(), writes=())
FEATURE_REMOVED = BuiltIn("feature_removed", t.FEATURE, "removed", t.TRUTH, reads=(Aspect.TERRAIN,), writes=())
CARD_SIDE = BuiltIn("card_side", t.CARD, "side", t.SIDE, reads=(), writes=())
WIDTH = BuiltIn("width", t.SHAPE, "width", t.LENGTH, reads=(), writes=())
DEPTH = BuiltIn("depth", t.SHAPE, "depth", t.LENGTH, reads=(), writes=())
CENTRE = BuiltIn("centre", t.SHAPE, "centre", t.PLACE, reads=(), writes=(), gives_way=True)
EDGE_PLACES = BuiltIn("edge_places", t.EDGE, "places", t.PLACES, reads=(), writes=())
OPPOSITE = BuiltIn("opposite", t.DIRECTION, "opposite", t.DIRECTION, reads=(), writes=())
BEARING = BuiltIn("bearing", t.DIRECTION, "bearing", t.NUMBER, reads=(), writes=())
EVEN = BuiltIn("even", t.NUMBER, "even", t.TRUTH, reads=(), writes=(), gives_way=True)
ODD = BuiltIn("odd", t.NUMBER, "odd", t.TRUTH, reads=(), writes=(), gives_way=True)

# Of the game

UNITS = BuiltIn("units", None, "units", t.UNITS, reads=(Aspect.ROSTER,), writes=())
RESERVES = BuiltIn("reserves", None, "reserves", t.UNITS, reads=(Aspect.ROSTER,), writes=())
CASUALTIES = BuiltIn("casualties", None, "casualties", t.UNITS, reads=(Aspect.ROSTER,), writes=())
PLACES = BuiltIn("places", None, "places", t.PLACES, reads=(), writes=(), needs=Ground.BOARD)
FEATURES = BuiltIn(
    "features", None, "features", t.group_of(t.FEATURE), reads=(Aspect.TERRAIN,), writes=(), needs=Ground.TABLE
)
TABLE = BuiltIn("table", None, "table", t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
SIDES = BuiltIn("sides", None, "sides", t.SIDES, reads=(), writes=())
TURN_ORDER = BuiltIn(
    "turn_order", None, "turn_order", t.SIDES, reads=(Aspect.FIRST, Aspect.BEATEN), writes=(), english="turn order"
)
DIRECTIONS = BuiltIn("directions", None, "directions", t.group_of(t.DIRECTION), reads=(), writes=())
TYPES = BuiltIn("types", None, "types", t.group_of(t.KIND), reads=(), writes=())
FIRST_SIDE = BuiltIn("first_side", None, "first_side", t.SIDE, reads=(Aspect.FIRST,), writes=())
ACTING_SIDE = BuiltIn("acting_side", None, "acting_side", t.SIDE, reads=(Aspect.ACTING,), writes=())
COLUMNS = BuiltIn(
    "columns", None, "columns", t.NUMBER, reads=(), writes=(), needs=Ground.GRID, english="the number of columns"
)
ROWS = BuiltIn("rows", None, "rows", t.NUMBER, reads=(), writes=(), needs=Ground.GRID, english="the number of rows")
GAME_OVER = BuiltIn("game_over", None, "game_over", t.TRUTH, reads=(), writes=())
