"""Editions of the language.

Rule files are always read in the latest. But a saved game must replay as it was played, even where that was by a
mistake that has since been corrected, so a correction that can alter play names the edition that it came in with.
"""

FIRST = 1
LATEST = 2
# Tables have editions of their own. One that is stored is always read in its own: see packs/tables/first.py.
LATEST_TABLES = 2

# The words of the first edition's grammar. This list must not grow: it marks where a keyword once outranked a name.
_FIRST_KEYWORDS = """
    a across action add adjacent after all allowed along an angle applies are around at be before between board
    cancel carried chance change chart check choose chooses circle class column condition cone create deal deck
    degrees dice direction distance down during each edge edges enemy example facing first for forbid force friendly
    function game given giving group has hexes highest house instead item last least less let limit line loses
    lowest marker match may minutes more most move multiply muster natural nearest needs neighbour next nobody
    number numbers on once one option other outline over overlapping path per phase pile place places point position
    put ray reaching rectangle refused remove repeat replace require reroll reset roll rolling rounded route row
    rule rules scenario secretly seen set side sides size sorted squares step stop subtract suggesting sweep table
    take takes teams terrain than that the then through times together total touching toward track twice unit units
    unlisted until up usual value victory weighted while wholly wins with withdraw within
"""
FIRST_KEYWORDS = frozenset(_FIRST_KEYWORDS.split())

# The only words that can never be names. This list must not grow: users' packs would break.
RESERVED = frozenset(
    {"and", "or", "not", "is", "if", "otherwise", "when", "where", "to", "of", "in", "from", "as", "by"}
    | {"yes", "no", "any", "nothing", "its"}
)
