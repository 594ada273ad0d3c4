"""Phrases about the board."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, Ground, PhraseForm

# fmt: off
DISTANCE = PhraseForm("distance", "unary: distance from {chain} to {chain}", "the distance from {} to {}",
    takes=OWN, gives=OWN, reads=(), writes=(), needs=Ground.BOARD,
    also=("unary: distance between {chain} and {chain}",))
DIRECTION = PhraseForm("direction", "unary: direction from {chain} to {chain}", "the direction from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.DIRECTION, reads=(), writes=(), needs=Ground.BOARD)
ANGLE = PhraseForm("angle", "unary: angle from {chain} to {chain}", "the angle from the facing of {} to {}",
    takes=(t.UNIT, t.PLACE), gives=t.NUMBER, reads=(Aspect.PLACE, Aspect.FACING), writes=())
ANGLE_BETWEEN = PhraseForm("angle_between", "unary: angle between {chain} and {chain}", "the angle between {} and {}",
    takes=(t.DIRECTION, t.DIRECTION), gives=t.NUMBER, reads=(), writes=(), needs=Ground.BOARD)
TURNED_RIGHT = PhraseForm("turned_right", "sum: {sum} turned right by {product}", "{} turned right by {}",
    takes=OWN, gives=t.DIRECTION, reads=(), writes=(), rewritten=True)
TURNED_LEFT = PhraseForm("turned_left", "sum: {sum} turned left by {product}", "{} turned left by {}",
    takes=OWN, gives=t.DIRECTION, reads=(), writes=(), rewritten=True)
PLACE_AT = PhraseForm("place_at", "atom: place at ({expr}, {expr})", OWN,
    takes=(t.NUMBER, t.NUMBER), gives=t.PLACE, reads=(), writes=(), needs=Ground.BOARD)

BLOCKING = PhraseForm("blocking", "relation: {sum} is blocking {chain} toward {chain}",
    "{} is right in the way of {} toward {}", takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)

# On squares and hexes

PLACES_IN_ROW = PhraseForm("places_in_row", "place: row {chain}", "row {}",
    takes=(t.NUMBER,), gives=t.PLACES, reads=(), writes=(), needs=Ground.BOARD | Ground.GRID, exported_as="row")
PLACES_IN_COLUMN = PhraseForm("places_in_column", "place: column {chain}", "column {}",
    takes=(t.NUMBER,), gives=t.PLACES, reads=(), writes=(), needs=Ground.BOARD | Ground.GRID, exported_as="column")
NEIGHBOUR = PhraseForm("neighbour", "place: neighbour of {chain} toward {chain}", "the neighbour of {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.PLACE, reads=(), writes=(), needs=Ground.GRID)
AREA = PhraseForm("area", "place: places from {chain} to {chain}", "the places from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.PLACES, reads=(), writes=(), needs=Ground.GRID)
RAY = PhraseForm("ray", "place: places from {chain} toward {chain}", "the places from {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.PLACES, reads=(), writes=(), needs=Ground.GRID)
BETWEEN = PhraseForm("between", "place: places between {chain} and {chain}", "the places between {} and {}",
    takes=(t.PLACE, t.PLACE), gives=t.PLACES, reads=(), writes=(), needs=Ground.GRID)
ROUTE = PhraseForm("route", "place: route through {chain} to {chain}", "the route through {} to {}",
    takes=(t.PLACES, t.PLACE), gives=t.PLACES, reads=(), writes=())
EDGES_BETWEEN = PhraseForm("edges_between", "place: edges between {chain} and {chain}", "the edges between {} and {}",
    takes=(t.PLACE, t.PLACE), gives=t.EDGES, reads=(), writes=(), needs=Ground.GRID)
EDGES_FACING = PhraseForm("edges_facing", "place: edges of {chain} facing {chain}", "the edges of {} facing {}",
    takes=(t.PLACE, t.PLACE), gives=t.EDGES, reads=(), writes=(), needs=Ground.GRID)
EDGE = PhraseForm("edge", "place: edge of {chain} toward {chain}", "the edge of {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.EDGE, reads=(), writes=(), needs=Ground.GRID)

# On a measured table

OVERLAPPING = PhraseForm("overlapping", "relation: {sum} is overlapping {others}", "{} is overlapping {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=())
WHOLLY_IN = PhraseForm("wholly_in", "relation: {sum} is wholly in {others}", "{} is wholly in {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=())
ALONG = PhraseForm("along", "unary: distance along {chain} to {chain}", "the distance along {} to {}",
    takes=(t.SHAPE, t.SHAPE), gives=t.LENGTH, reads=(), writes=(), needs=Ground.TABLE)
POINT = PhraseForm("point", "place: point {sum} from {chain} toward {chain}", "the point {} from {} toward {}",
    takes=(t.LENGTH, t.PLACE, t.DIRECTION), gives=t.PLACE, reads=(), writes=(), needs=Ground.TABLE)
POINTS = PhraseForm("points", "place: points every {sum} from {chain} toward {chain} up to {chain}",
    "the points every {} from {} toward {}, up to {}",
    takes=OWN, gives=t.PLACES, reads=(), writes=(), rewritten=True)
OUTLINE = PhraseForm("outline", "place: outline of {chain} at {chain} facing {chain}",
    "the outline of {} if it stood at {} facing {}",
    takes=OWN, gives=t.SHAPE, reads=(), writes=(), rewritten=True)
SWEEP = PhraseForm("sweep", "place: sweep of {chain} to {chain}", "the ground that {} covers on its way to {}",
    takes=(t.SHAPE, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
LINE = PhraseForm("line", "place: line from {chain} to {chain}", "the line from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
BEAM = PhraseForm("beam", "place: ray from {chain} toward {chain}", "the ray from {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
RECTANGLE = PhraseForm("rectangle", "place: rectangle from {chain} to {chain}", "the rectangle from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
CIRCLE = PhraseForm("circle", "place: circle of {sum} around {chain}", "the circle of radius {} around {}",
    takes=(t.LENGTH, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
CONE = PhraseForm("cone", "place: cone from {chain} toward {chain} reaching {sum} across {chain}",
    "a cone from {} toward {}, {} long and {}° wide",
    takes=(t.PLACE, t.DIRECTION, t.LENGTH, t.NUMBER), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE)
