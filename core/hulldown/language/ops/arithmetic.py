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
NEGATIVE = PhraseForm("negative", "unary: -{unary}", "−{}", takes=OWN, gives=OWN, reads=(), writes=())
TARGET = PhraseForm("target", "entry: {sum}+", "{}+", takes=OWN, gives=t.NUMBER, reads=(), writes=(), rewritten=True)
NATURAL = PhraseForm("natural", "unary: natural {name}", "{} as rolled",
    takes=OWN, gives=t.NUMBER, reads=(), writes=(), rewritten=True)
