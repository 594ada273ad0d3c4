"""Phrases that test, and that join tests."""

from hulldown.language import types as t
from hulldown.language.ops.record import OWN, PhraseForm

# fmt: off
IF = PhraseForm("if", "expr: {either} if {either} otherwise {expr}", OWN, takes=OWN, gives=OWN, reads=(), writes=(),
    example="5 if target is tank otherwise 3")
OR = PhraseForm("or", "either: {either} or {both}", OWN, takes=(t.TRUTH, t.TRUTH), gives=t.TRUTH, reads=(), writes=(),
    example="target is tank or target is in woods")
AND = PhraseForm("and", "both: {both} and {denial}", OWN, takes=(t.TRUTH, t.TRUTH), gives=t.TRUTH, reads=(), writes=(),
    also=("both: {both} but {denial}",), example="target is tank and target has smoke")
NOT = PhraseForm("not", "denial: not {denial}", OWN, takes=(t.TRUTH,), gives=t.TRUTH, reads=(), writes=(),
    example="not (target is tank and target has smoke)")
IS = PhraseForm("is", "predicate: {sum} is {sum}", "{} is {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True,
    also=("trait: {sum} is {chain}", "description: {sum} is a {name}",
        "description: {sum} is an {name}", "description: {sum} is same as {sum}",
        "comparison: {sum} = {sum}"), example="target is a tank")
OTHER_THAN = PhraseForm("other_than", "relation: {sum} is other than {chain}", "{} is other than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="target is other than attacker")
HAS = PhraseForm("has", "test: {sum} has {name}", "{} has {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="target has smoke")
AT_LEAST = PhraseForm("at_least", "description: {sum} is at least {sum}", "{} is at least {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("predicate: {sum} is {sum} or more", "comparison: {sum} >= {sum}", "comparison: {sum} reaches {sum}",
        "comparison: {sum} reach {sum}"), example="shot is at least 4")
AT_MOST = PhraseForm("at_most", "description: {sum} is at most {sum}", "{} is at most {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("predicate: {sum} is {sum} or less", "comparison: {sum} <= {sum}"), example="target's armour is at most 2")
MORE_THAN = PhraseForm("more_than", "description: {sum} is more than {sum}", "{} is more than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("description: {sum} is after {sum}", "comparison: {sum} > {sum}"),
    example="shot is more than target's armour")
LESS_THAN = PhraseForm("less_than", "description: {sum} is less than {sum}", "{} is less than {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    also=("description: {sum} is before {sum}", "comparison: {sum} < {sum}"), example="rounds_played is less than 3")
DURING = PhraseForm("during", "description: {sum} is from {sum} until {sum}", "{} is from {} until {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="clock is from 06:00 until 18:00")
IN_RANGE = PhraseForm("in_range", "description: {sum} is between {sum} and {sum}", "{} is between {} and {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="shot is between 2 and 5")
ONE_OF = PhraseForm("one_of", "description: {sum} is one of {chain}", "{} is one of {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="shot is one of [1, 6]")
IN = PhraseForm("in", "relation: {sum} is in {others}", "{} is in {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), also=("relation: {sum} is on {others}",),
    example="target is in woods")
AT = PhraseForm("at", "description: {sum} is at {unary}", "{} is at {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True, example="target is at C4")
NEXT_TO = PhraseForm("next_to", "relation: {sum} is next to {others}", "{} is next to {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True,
    also=("relation: {sum} is adjacent to {others}", "relation: {sum} is touching {others}"),
    example="attacker is next to target")
WITHIN = PhraseForm("within", "relation: {sum} is within {sum} of {others}", "{} is within {} of {}",
    takes=OWN, gives=t.TRUTH, reads=(), writes=(), example="target is within attacker's range of attacker")
ANY = PhraseForm("any", "test: any {group}", OWN, takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    example="any target's friends next to target")
NONE = PhraseForm("none", "test: no {group}", OWN, takes=OWN, gives=t.TRUTH, reads=(), writes=(), rewritten=True,
    example="no target's enemies that are tank")
RAN = PhraseForm("ran", "test: {name} ran", OWN, takes=OWN, gives=t.TRUTH, reads=(), writes=(),
    example="then fire ran")  # only in an example
NOTHING = PhraseForm("nothing", "atom: nothing", "nothing",
    takes=OWN, gives=t.NOTHING, reads=(), writes=(), rewritten=True, example="C4's occupant is nothing")
