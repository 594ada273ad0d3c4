"""The names of directions."""

COMPASS = {"squares": ("n", "ne", "e", "se", "s", "sw", "w", "nw"), "hexes": ("n", "ne", "se", "s", "sw", "nw")}
COMPASS["table"] = COMPASS["squares"]
_POINTS = {"n": "north", "e": "east", "s": "south", "w": "west"}
# A direction may be written in full: north_east, northeast or, outside rule files, north-east.
SPELT_OUT = {
    joint.join(map(_POINTS.__getitem__, way)): way for way in COMPASS["table"] for joint in ("", "_", "-", " ")
}
