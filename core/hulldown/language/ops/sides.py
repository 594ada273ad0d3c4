"""Alliances. They change who is among a side's `enemies`, and its `opponent`, so they write what those read."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, Aspect, OrderForm, PhraseForm

# fmt: off
MAKE_ALLIES = OrderForm("make_allies", "simple: make {chain} and {chain} allies", "make {} and {} allies",
    takes=OWN, reads=(), writes=(Aspect.ROSTER, Aspect.BEATEN), example="make red and blue allies")
MAKE_ENEMIES = OrderForm("make_enemies", "simple: make {chain} and {chain} enemies", "make {} and {} enemies",
    takes=OWN, reads=(), writes=(Aspect.ROSTER, Aspect.BEATEN), example="make red and blue enemies")
ALLIED = PhraseForm("allied", "relation: {sum} is allied with {chain}", "{} is allied with {}",
    takes=(t.SIDE, t.SIDE), gives=t.TRUTH, reads=(Aspect.ROSTER,), writes=(), example="red is allied with blue")
