"""A small game for house rules to be tried on, mostly through the public API."""

from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

import hulldown
from hulldown import Text
from hulldown.language.editions import FIRST
from hulldown.play.configuration import Configuration
from hulldown.play.loading.gathering import gather
from hulldown.play.loading.loaded import LoadedRules

FAULTS = Path(__file__).parent / "faults"

# `note` writes a digit onto the end of `trail`, which so records what ran and in which order.
YARD = """game "Yard"
sides: red, blue
board: 5 by 5 squares
class vehicle
unit soldier:
    strength: 1
unit tank is a vehicle:
    strength: 3
unit heavy is a tank:
    strength: 5
track trail: 0
track result: 0
track turn_over: no, reset each turn
value figure: 10
value score(side: side): total of side's units' strength
step game:
    repeat 3 times:
        round
step round:
    for each side in turn_order:
        turn(side)
step turn(side: side):
    repeat until turn_over:
        side takes an action
step note(digit: number):
    set trail to trail * 10 + digit
step work:
    note(5)
action go:
    work
action read:
    set result to figure
action throw:
    roll pips: d6
    set result to pips
action strike(striker: friendly unit, target: enemy unit):
    hit(striker, target)
    note(9)
step hit(striker: unit, target: unit):
    remove target
action end_turn:
    set turn_over to yes
"""

FIELD = Text(
    "field.yaml",
    """game: yard
units:
  - {id: r1, type: soldier, side: red, at: A1}
  - {id: r2, type: tank, side: red, at: B2}
  - {id: r3, type: heavy, side: red, at: E1}
  - {id: b1, type: soldier, side: blue, at: B3}
  - {id: b2, type: tank, side: blue, at: E5}
""",
)


def pack(text, name="pack", game="yard"):
    return Text(f"{name}.rules", f'house rules "{name}" for {game}\n{dedent(text).strip()}\n')


def rule(*lines, title="Test"):
    return "\n    ".join([f'rule "{title}":', *lines]) + "\n"


def yard(*packs, game=YARD, **named):
    texts = [pack(text, f"pack{n}") if isinstance(text, str) else text for n, text in enumerate(packs, 1)]
    return hulldown.load(Text("yard.rules", game), *texts, **named)


def as_first_released(*packs, game=YARD):
    """The rules as a save of the first edition may read them."""
    texts = [pack(text, f"pack{n}") for n, text in enumerate(packs, 1)]
    sources = gather(Text("yard.rules", game), texts)
    return hulldown.Rules(Configuration(LoadedRules([replace(source, edition=FIRST) for source in sources]), {}))


def start(*packs, seed=0, dice="seeded"):
    return yard(*packs).start(FIELD, seed, dice)


def after(game, *choices):
    for choice in choices:
        game.play(choice)
    return game


def track(game, name, side=None):
    return game.view(side)["tracks"][name]


def listed(game, name=None, side=None):
    return [str(choice) for choice in game.choices(side) if name in (None, choice.name)]


def units(game, side=None):
    return {unit["id"]: unit for unit in game.view(side)["units"]}


def failures(rules):
    """What is wrong with the packs' examples, of which there must be some."""
    results = hulldown.run_examples(rules, packs_only=True)
    assert results
    return [str(found) for result in results for found in result.problems]


def problem(function, *given, **named):
    """The first error that a call raises."""
    with pytest.raises(hulldown.RulesError) as raised:
        function(*given, **named)
    return next(found for found in raised.value.problems if found.severity == "error")
