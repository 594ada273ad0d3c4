"""Phrases that make a group, or sum one up."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
LIST = PhraseForm("list", "atom: [...]", OWN, takes=OWN, gives=OWN, reads=(), writes=())
NUMBERS = PhraseForm("numbers", "place: numbers from {sum} to {chain}", "the numbers from {} to {}",
    takes=(t.NUMBER, t.NUMBER), gives=t.group_of(t.NUMBER), reads=(), writes=())
COUNT = PhraseForm("count", "unary: number of {some}", OWN, takes=OWN, gives=t.NUMBER, reads=(), writes=())
TOTAL = PhraseForm("total", "unary: total of {some}", "the total of {}", takes=OWN, gives=OWN, reads=(), writes=())
HIGHEST = PhraseForm("highest", "unary: highest of {some}", "the highest of {}",
    takes=OWN, gives=OWN, reads=(), writes=())
LOWEST = PhraseForm("lowest", "unary: lowest of {some}", "the lowest of {}", takes=OWN, gives=OWN, reads=(), writes=())
FIRST = PhraseForm("first", "unary: first of {group}", "the first of {}", takes=OWN, gives=OWN, reads=(), writes=())
LAST = PhraseForm("last", "unary: last of {group}", "the last of {}", takes=OWN, gives=OWN, reads=(), writes=())
NEAREST = PhraseForm("nearest", "unary: nearest of {group} to {chain}", "the nearest of {} to {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True)
FIRST_FEW = PhraseForm("first_few", "slice: first {chain} of {group}", "the first {} of {}",
    takes=OWN, gives=OWN, reads=(), writes=())
LAST_FEW = PhraseForm("last_few", "slice: last {chain} of {group}", "the last {} of {}",
    takes=OWN, gives=OWN, reads=(), writes=())
ITEM = PhraseForm("item", "unary: item {chain} of {group}", "number {} of {}",
    takes=OWN, gives=OWN, reads=(), writes=())
POSITION = PhraseForm("position", "unary: position of {chain} in {chain}", "the position of {} in {}",
    takes=OWN, gives=t.NUMBER, reads=(), writes=())
NEXT = PhraseForm("next", "unary: next of {chain} after {chain}", "the next of {} after {}",
    takes=OWN, gives=OWN, reads=(), writes=(), rewritten=True)
