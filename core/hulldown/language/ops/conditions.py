"""Phrases that test, and that join tests."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
IF = PhraseForm("if", "expr: {either} if {either} otherwise {expr}", OWN, takes=OWN, gives=OWN, reads=(), writes=())
OR = PhraseForm("or", "either: {either} or {both}", OWN, takes=(t.TRUTH, t.TRUTH), gives=t.TRUTH, reads=(), writes=())
AND = PhraseForm("and", "both: {both} and {denial}", OWN, takes=(t.TRUTH, t.TRUTH), gives=t.TRUTH, reads=(), writes=())
NOT = PhraseForm("not", "denial: not {denial}", OWN, takes=(t.TRUTH,), gives=t.TRUTH, reads=(), writes=())
IS = PhraseForm("is", "predicate: {sum} is {sum}", "{} is {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True,
    also=("trait: {sum} is {chain}", "description: {sum} is a {name}",
        "description: {sum} is an {name}", "comparison: {sum} = {sum}"))
OTHER_THAN = PhraseForm("other_than", "relation: {sum} is other than {chain}", "{} is other than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
HAS = PhraseForm("has", "test: {sum} has {name}", "{} has {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
AT_LEAST = PhraseForm("at_least", "description: {sum} is at least {sum}", "{} is at least {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("predicate: {sum} is {sum} or more", "comparison: {sum} >= {sum}"))
AT_MOST = PhraseForm("at_most", "description: {sum} is at most {sum}", "{} is at most {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("predicate: {sum} is {sum} or less", "comparison: {sum} <= {sum}"))
MORE_THAN = PhraseForm("more_than", "description: {sum} is more than {sum}", "{} is more than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("description: {sum} is after {sum}", "comparison: {sum} > {sum}"))
LESS_THAN = PhraseForm("less_than", "description: {sum} is less than {sum}", "{} is less than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("description: {sum} is before {sum}", "comparison: {sum} < {sum}"))
DURING = PhraseForm("during", "description: {sum} is from {sum} until {sum}", "{} is from {} until {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
IN_RANGE = PhraseForm("in_range", "description: {sum} is between {sum} and {sum}", "{} is between {} and {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
ONE_OF = PhraseForm("one_of", "description: {sum} is one of {chain}", "{} is one of {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
IN = PhraseForm("in", "relation: {sum} is in {others}", "{} is in {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), also=("relation: {sum} is on {others}",))
AT = PhraseForm("at", "description: {sum} is at {unary}", "{} is at {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
NEXT_TO = PhraseForm("next_to", "relation: {sum} is next to {others}", "{} is next to {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True,
    also=("relation: {sum} is adjacent to {others}", "relation: {sum} is touching {others}"))
WITHIN = PhraseForm("within", "relation: {sum} is within {sum} of {others}", "{} is within {} of {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=())
ANY = PhraseForm("any", "test: any {group}", OWN, takes=OWN, gives=t.TRUTH, reads=(), writes=())
NONE = PhraseForm("none", "test: no {group}", OWN, takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True)
RAN = PhraseForm("ran", "test: {name} ran", OWN, takes=OWN, gives=t.TRUTH, reads=(), writes=())  # only in an example
NOTHING = PhraseForm("nothing", "atom: nothing", "nothing",
    takes=OWN, gives=t.NOTHING, reads=(), writes=(), rewritten=True)
