"""Phrases that work on numbers, lengths and times."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
PLUS = PhraseForm("plus", "sum: {sum} + {product}", "{} + {}", takes=OWN, gives=OWN, reads=(), writes=())
MINUS = PhraseForm("minus", "sum: {sum} - {product}", "{} − {}", takes=OWN, gives=OWN, reads=(), writes=())
TIMES = PhraseForm("times", "product: {product} * {unary}", "{} × {}", takes=OWN, gives=OWN, reads=(), writes=())
DIVIDE = PhraseForm("divide", "product: {product} / {unary}", "{} ÷ {}", takes=OWN, gives=OWN, reads=(), writes=())
DIVIDE_UP = PhraseForm("divide_up", "product: {product} / {unary} rounded up", "{} ÷ {}, rounded up",
    takes=OWN, gives=OWN, reads=(), writes=())
DIVIDE_NEAREST = PhraseForm("divide_nearest", "product: {product} / {unary} rounded to nearest",
    "{} ÷ {}, rounded to the nearest", takes=OWN, gives=OWN, reads=(), writes=())
REMAINDER = PhraseForm("remainder", "unary: remainder of {chain} / {chain}", "the remainder of {} ÷ {}",
    takes=OWN, gives=OWN, reads=(), writes=(), also=("unary: remainder of {chain} divided by {chain}",))
DIFFERENCE = PhraseForm("difference", "unary: difference between {sum} and {chain}",
    "the difference between {} and {}", takes=OWN, gives=OWN, reads=(), writes=())
CENTIMETRES = PhraseForm("centimetres", "atom: {digits} cm", "{} cm",
    takes=OWN, gives=t.LENGTH, reads=(), writes=(), rewritten=True)
INCHES = PhraseForm("inches", "unary: {chain} inches", "{} inches",
    takes=OWN, gives=t.LENGTH, reads=(), writes=(), rewritten=True)
PERCENT = PhraseForm("percent", "unary: {chain} percent of {chain}", "{}% of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True)
NEGATIVE = PhraseForm("negative", "unary: -{unary}", "−{}", takes=OWN, gives=OWN, reads=(), writes=())
TARGET = PhraseForm("target", "entry: {sum}+", "{}+", takes=OWN, gives=t.NUMBER, reads=(), writes=(), rewritten=True)
NATURAL = PhraseForm("natural", "unary: natural {name}", "{} as rolled",
    takes=OWN, gives=t.NUMBER, reads=(), writes=(), rewritten=True)
