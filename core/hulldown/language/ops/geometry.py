"""Phrases about the board."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, Ground, PhraseForm

# fmt: off
DISTANCE = PhraseForm("distance", "unary: distance from {chain} to {chain}", "the distance from {} to {}",
    takes=OWN, gives=OWN, reads=(), writes=(), needs=Ground.BOARD,
    also=("unary: distance between {chain} and {chain}",), example="distance from attacker to target")
DIRECTION = PhraseForm("direction", "unary: direction from {chain} to {chain}", "the direction from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.DIRECTION, reads=(), writes=(), needs=Ground.BOARD,
    example="direction from attacker to target")
ANGLE = PhraseForm("angle", "unary: angle from {chain} to {chain}", "the angle from the facing of {} to {}",
    takes=(t.UNIT, t.PLACE), gives=t.NUMBER, reads=(Aspect.PLACE, Aspect.FACING), writes=(),
    example="angle from target to attacker")
ANGLE_BETWEEN = PhraseForm("angle_between", "unary: angle between {chain} and {chain}", "the angle between {} and {}",
    takes=(t.DIRECTION, t.DIRECTION), gives=t.NUMBER, reads=(), writes=(), needs=Ground.BOARD,
    example="angle between attacker's facing and target's facing")
TURNED_RIGHT = PhraseForm("turned_right", "sum: {sum} turned right by {product}", "{} turned right by {}",
    takes=OWN, gives=t.DIRECTION, reads=(), writes=(), rewritten=True, example="attacker's facing turned right by 1")
TURNED_LEFT = PhraseForm("turned_left", "sum: {sum} turned left by {product}", "{} turned left by {}",
    takes=OWN, gives=t.DIRECTION, reads=(), writes=(), rewritten=True, example="attacker's facing turned left by 2")
PLACE_AT = PhraseForm("place_at", "atom: place at ({expr}, {expr})", OWN,
    takes=(t.NUMBER, t.NUMBER), gives=t.PLACE, reads=(), writes=(), needs=Ground.BOARD, example="place at (3, 4)")

BLOCKING = PhraseForm("blocking", "relation: {sum} is blocking {chain} toward {chain}",
    "{} is right in the way of {} toward {}", takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True,
    example="any woods blocking target toward north")

BOARD_EDGE = PhraseForm("board_edge", "atom: {name} edge", "the {} edge",
    takes=OWN, gives=OWN, reads=(), writes=(), example="distance from target to north edge")
MIDDLE_BLOCK = PhraseForm("middle_block", "place: middle block of {chain} by {chain}", "the middle block of {} by {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="units in middle block of 2 by 2")
SORTED_ACROSS = PhraseForm("sorted_across", "slice: {group} sorted from {name} to {name}", "{}, from {} to {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="red's units sorted from west to east")
FURTHER = PhraseForm("further", "description: {sum} is further {name} than {chain}", "{} is further {} than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="target is further north than attacker")

# On squares and hexes

PLACES_IN_ROW = PhraseForm("places_in_row", "place: row {chain}", "row {}",
    takes=(t.NUMBER,), gives=t.PLACES, reads=(), writes=(), needs=Ground.BOARD | Ground.GRID, exported_as="row",
    example="target is in row 1")
PLACES_IN_COLUMN = PhraseForm("places_in_column", "place: column {chain}", "column {}",
    takes=(t.NUMBER,), gives=t.PLACES, reads=(), writes=(), needs=Ground.BOARD | Ground.GRID, exported_as="column",
    example="units in column 2")
BAND = PhraseForm("band", "place: rows {digits} to {chain}", "rows {} to {}",
    takes=OWN, gives=t.PLACES, reads=(), writes=(), rewritten=True, example="target is in rows 1 to 2")
NEIGHBOUR = PhraseForm("neighbour", "place: neighbour of {chain} toward {chain}", "the neighbour of {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.PLACE, reads=(), writes=(), needs=Ground.GRID,
    example="neighbour of target toward north")
AREA = PhraseForm("area", "place: places from {chain} to {chain}", "the places from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.PLACES, reads=(), writes=(), needs=Ground.GRID, example="places from C3 to F6")
RAY = PhraseForm("ray", "place: places from {chain} toward {chain}", "the places from {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.PLACES, reads=(), writes=(), needs=Ground.GRID,
    example="places from attacker toward attacker's facing")
BETWEEN = PhraseForm("between", "place: places between {chain} and {chain}", "the places between {} and {}",
    takes=(t.PLACE, t.PLACE), gives=t.PLACES, reads=(), writes=(), needs=Ground.GRID,
    also=("place: squares between {chain} and {chain}", "place: hexes between {chain} and {chain}"),
    example="no places between attacker and target that are woods")
ROUTE = PhraseForm("route", "place: route through {chain} to {chain}", "the route through {} to {}",
    takes=(t.PLACES, t.PLACE), gives=t.PLACES, reads=(), writes=(), example="route through attacker's reach to C4")
EDGES_BETWEEN = PhraseForm("edges_between", "place: edges between {chain} and {chain}", "the edges between {} and {}",
    takes=(t.PLACE, t.PLACE), gives=t.EDGES, reads=(), writes=(), needs=Ground.GRID,
    example="any edges between attacker and target that are wall")
EDGES_FACING = PhraseForm("edges_facing", "place: edges of {chain} facing {chain}", "the edges of {} facing {}",
    takes=(t.PLACE, t.PLACE), gives=t.EDGES, reads=(), writes=(), needs=Ground.GRID,
    example="edges of target facing attacker")
EDGE = PhraseForm("edge", "place: edge of {chain} toward {chain}", "the edge of {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.EDGE, reads=(), writes=(), needs=Ground.GRID,
    example="edge of attacker toward north is wall")

# On a measured table

OVERLAPPING = PhraseForm("overlapping", "relation: {sum} is overlapping {others}", "{} is overlapping {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), example="target is overlapping woods")
WHOLLY_IN = PhraseForm("wholly_in", "relation: {sum} is wholly in {others}", "{} is wholly in {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), also=("relation: {sum} is wholly on {others}",),
    example="target is wholly in table")
ALONG = PhraseForm("along", "unary: distance along {chain} to {chain}", "the distance along {} to {}",
    takes=(t.SHAPE, t.SHAPE), gives=t.LENGTH, reads=(), writes=(), needs=Ground.TABLE,
    example="distance along (ray from attacker toward north) to target")
POINT = PhraseForm("point", "place: point {sum} from {chain} toward {chain}", "the point {} from {} toward {}",
    takes=(t.LENGTH, t.PLACE, t.DIRECTION), gives=t.PLACE, reads=(), writes=(), needs=Ground.TABLE,
    also=("place: point at a distance of {sum} from {chain} toward {chain}",),
    example='point 6" from attacker toward north')
POINTS = PhraseForm("points", "place: points every {sum} from {chain} toward {chain} up to {chain}",
    "the points every {} from {} toward {}, up to {}",
    takes=OWN, gives=t.PLACES, reads=(), writes=(), rewritten=True,
    example='points every 2" from attacker toward north up to 12"')
AROUND = PhraseForm("around", "place: points {sum} around {chain}", "the eight points {} around {}",
    takes=OWN, gives=t.PLACES, reads=(), writes=(), rewritten=True, example='points 12" around attacker')
POINT_ALONG = PhraseForm("point_along", "place: point {sum} along {place}", "the point {} along {}",
    takes=(t.LENGTH, t.SHAPE), gives=t.PLACE, reads=(), writes=(), needs=Ground.TABLE,
    also=("place: point at a distance of {sum} along {place}",), example='point 6" along south edge')
SPACED = PhraseForm("spaced", "place: {chain} points spaced along {place}", "{} points, evenly spaced along {}",
    takes=(t.NUMBER, t.SHAPE), gives=t.PLACES, reads=(), writes=(), needs=Ground.TABLE,
    example="5 points spaced along south edge")
SHIFTED = PhraseForm("shifted", "place: {chain} shifted from {chain} to {chain}", "{}, shifted as from {} to {}",
    takes=(t.PLACE, t.PLACE, t.PLACE), gives=t.PLACE, reads=(), writes=(), needs=Ground.TABLE,
    example="target's place shifted from attacker to table's centre")
OUTLINE = PhraseForm("outline", "place: outline of {chain} at {chain} facing {chain}",
    "the outline of {} if it stood at {} facing {}",
    takes=OWN, gives=t.SHAPE, reads=(), writes=(), rewritten=True,
    example="outline of attacker at target's place facing north")
SWEEP = PhraseForm("sweep", "place: sweep of {chain} to {chain}", "the ground that {} covers on its way to {}",
    takes=(t.SHAPE, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example="no woods overlapping sweep of attacker to target's place")
LINE = PhraseForm("line", "place: line from {chain} to {chain}", "the line from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example="any woods overlapping line from attacker to target")
LINE_IN = PhraseForm("line_in", "place: line {chain} in from {place}", "the line {} in from {}",
    takes=(t.LENGTH, t.SHAPE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    also=("place: line at a distance of {sum} from {place}",), example='line 12" in from south edge')
STRIP = PhraseForm("strip", "place: strip between {place} and {place}", "the strip between {} and {}",
    takes=(t.SHAPE, t.SHAPE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example='strip between south edge and line 12" in from south edge')
BEAM = PhraseForm("beam", "place: ray from {chain} toward {chain}", "the ray from {} toward {}",
    takes=(t.PLACE, t.DIRECTION), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example="units overlapping ray from attacker toward north")
RECTANGLE = PhraseForm("rectangle", "place: rectangle from {chain} to {chain}", "the rectangle from {} to {}",
    takes=(t.PLACE, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example='rectangle from place at (0", 0") to place at (48", 6")')
CIRCLE = PhraseForm("circle", "place: circle of {sum} around {chain}", "the circle of radius {} around {}",
    takes=(t.LENGTH, t.PLACE), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example='units overlapping circle of 3" around target')
CONE = PhraseForm("cone", "place: cone from {chain} toward {chain} reaching {sum} across {chain}",
    "a cone from {} toward {}, {} long and {}° wide",
    takes=(t.PLACE, t.DIRECTION, t.LENGTH, t.NUMBER), gives=t.SHAPE, reads=(), writes=(), needs=Ground.TABLE,
    example="cone from attacker toward attacker's facing reaching 8\" across 45")
