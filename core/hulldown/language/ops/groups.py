"""Phrases that make a group, or sum one up."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
LIST = PhraseForm("list", "atom: [...]", OWN, takes=OWN, gives=OWN, reads=(), writes=(), example="[attacker, target]")
NUMBERS = PhraseForm("numbers", "place: numbers from {sum} to {chain}", "the numbers from {} to {}",
    takes=(t.NUMBER, t.NUMBER), gives=t.group_of(t.NUMBER), reads=(), writes=(), example="numbers from 1 to 6")
COUNT = PhraseForm("count", "unary: number of {some}", OWN, takes=OWN, gives=t.NUMBER, reads=(), writes=(),
    example="number of target's friends")
TOTAL = PhraseForm("total", "unary: total of {some}", "the total of {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="total of red's units' armour")
HIGHEST = PhraseForm("highest", "unary: highest of {some}", "the highest of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), example="highest of red's units' range")
LOWEST = PhraseForm("lowest", "unary: lowest of {some}", "the lowest of {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="lowest of red's units' movement")
FIRST = PhraseForm("first", "unary: first of {group}", "the first of {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="first of red's reserves")
LAST = PhraseForm("last", "unary: last of {group}", "the last of {}", takes=OWN, gives=OWN, reads=(), writes=(),
    example="last of target's figures")
NEAREST = PhraseForm("nearest", "unary: nearest of {group} to {chain}", "the nearest of {} to {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="nearest of attacker's enemies to attacker")
FIRST_FEW = PhraseForm("first_few", "slice: first {chain} of {group}", "the first {} of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), example="first 2 of (red's units sorted by its armour)")
LAST_FEW = PhraseForm("last_few", "slice: last {chain} of {group}", "the last {} of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), example="last 3 of target's figures")
ITEM = PhraseForm("item", "unary: item {chain} of {group}", "number {} of {}",
    takes=OWN, gives=OWN, reads=(), writes=(), example="item 2 of turn_order")
POSITION = PhraseForm("position", "unary: position of {chain} in {chain}", "the position of {} in {}",
    takes=OWN, gives=t.NUMBER, reads=(), writes=(), example="position of red in turn_order")
NEXT = PhraseForm("next", "unary: next of {chain} after {chain}", "the next of {} after {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True, example="next of turn_order after red")
