"""Phrases that work on numbers, lengths and times."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
PLUS = PhraseForm("plus", "sum: {sum} + {product}", "{} + {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="attacker's range + 1")
MINUS = PhraseForm("minus", "sum: {sum} - {product}", "{} − {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="target's armour - 2")
TIMES = PhraseForm("times", "product: {product} * {unary}", "{} × {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="2 * attacker's movement")
DIVIDE = PhraseForm("divide", "product: {product} / {unary}", "{} ÷ {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="attacker's movement / 2")
DIVIDE_UP = PhraseForm("divide_up", "product: {product} / {unary} rounded up", "{} ÷ {}, rounded up",
    takes=OWN, gives=OWN, reads=(), writes=(), example="attacker's movement / 2 rounded up")
DIVIDE_NEAREST = PhraseForm("divide_nearest", "product: {product} / {unary} rounded to nearest",
    "{} ÷ {}, rounded to the nearest", takes=OWN, gives=OWN, reads=(), writes=(),
    example="target's armour / 3 rounded to nearest")
REMAINDER = PhraseForm("remainder", "unary: remainder of {chain} / {chain}", "the remainder of {} ÷ {}",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("unary: remainder of {chain} divided by {chain}",),
    example="remainder of rounds_played / 3")
DIFFERENCE = PhraseForm("difference", "unary: difference between {sum} and {chain}",
    "the difference between {} and {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="difference between attacker's armour and target's armour")
CENTIMETRES = PhraseForm("centimetres", "atom: {digits} cm", "{} cm",
    takes=OWN, gives=t.LENGTH, reads=(), writes=(), rewritten=True, example="15 cm")
MILLIMETRES = PhraseForm("millimetres", "atom: {digits} mm", "{} mm",
    takes=OWN, gives=t.LENGTH, reads=(), writes=(), rewritten=True, example="25 mm")
FEET = PhraseForm("feet", "atom: {digits} feet", "{} feet",
    takes=OWN, gives=t.LENGTH, reads=(), writes=(), rewritten=True, also=("atom: {digits} foot",), example="4 feet")
INCHES = PhraseForm("inches", "unary: {chain} inches", "{} inches",
    takes=OWN, gives=t.LENGTH, reads=(), writes=(), rewritten=True, example="attacker's movement inches")
PERCENT = PhraseForm("percent", "unary: {chain} percent of {chain}", "{}% of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="50 percent of target's armour")
HALF = PhraseForm("half", "unary: half of {unary}", "half of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="half of target's armour")
NEGATIVE = PhraseForm("negative", "unary: -{unary}", "−{}", takes=OWN, gives=OWN, reads=(), writes=(), example="-1")
TARGET = PhraseForm("target", "entry: {sum}+", "{}+", takes=OWN, gives=t.NUMBER, reads=(), writes=(), rewritten=True,
    example="save: 4+")
NATURAL = PhraseForm("natural", "unary: natural {name}", "{} as rolled",
    takes=OWN, gives=t.NUMBER, reads=(), writes=(), rewritten=True, example="natural shot is 6")
PRINTED = PhraseForm("printed", "atom: {chain}'s printed {name}", OWN,
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="attacker's printed movement")
