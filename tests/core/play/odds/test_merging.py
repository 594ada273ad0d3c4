"""Whatever odds merge or stride over, they must come to the same as throwing every die every way."""

import os
import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

import hulldown
from benchmarks.odds import GAME as BUCKETS
from benchmarks.odds import POOLS, chances_of, started
from hulldown.play.api import playthrough_of
from hulldown.play.odds.chance import Explorer

CASES = 1500 if os.environ.get("HULLDOWN_EXHAUSTIVE") else 40
GAME = """game "Generated"
sides: red, blue
track result: 0
track other: 0
track mark: 2
track capped: 0, from 0 to 2
value needed: mark + 1
value good(dice: group of number, least: number): number of (dice where it is at least least)
step sift(dice: group of number):
    add 1 to mark
    add number of (dice where it is at least mark) to other
step count_up(dice: group of number, least: number):
    add total of (dice where it is more than least) to result
step nudge:
    roll little: d2
    add little to other
action go:
{}
step game:
    red takes an action
{}
"""
TESTS = ["is at least 2", "is 1", "is 2", "is less than 3", "is at least mark", "is at least needed", "is not bar"]
NUMBERS = [
    *("number of DICE", "total of DICE", "highest of DICE", "lowest of DICE", "first of DICE", "last of DICE"),
    *("item 2 of DICE", "total of (first 2 of DICE)", "total of (last 2 of DICE)", "good(DICE, 2)", "good(DICE, mark)"),
    *("(1 if any DICE otherwise 0)", "(1 if 2 is in DICE otherwise 0)", "position of 2 in DICE", "item mark of DICE"),
    *("(number of DICE + number of DICE)", "(total of DICE - number of DICE)", "(number of DICE * bar)"),
    *("(5 - number of DICE)", "(number of DICE * number of DICE)", "(total of DICE / 2)"),
    "number of (POOL where it is highest of POOL)",
    "total of (POOL giving 6 / (it - 1) if it is more than 1 otherwise 0)",
]
STATEMENTS = [
    *("add NUMBER to result", "add NUMBER to other", "set mark to NUMBER", "add 1 to mark", "add NUMBER to capped"),
    "let NEW be NUMBER\nadd 1 to mark\nadd NEW + NUMBER to result",
    "let NEW be DICE\nsubtract 1 from mark\nadd total of NEW to result",
    "if NUMBER is more than 1:\n    add NUMBER to other\notherwise:\n    add 1 to mark",
    "stop when NUMBER is 2",
    *("sift(DICE)", "count_up(DICE, 1)"),
    "for each NEW in DICE:\n    add NEW to result when NEW TEST\n    add 1 to result when NEW TEST",
    "for each NEW in DICE:\n    set other to other * 2 + (1 if NEW TEST otherwise 0)",
    "for each NEW in DICE:\n    if NEW TEST:\n        add 1 to mark",
    "for each NEW in DICE:\n    add 1 to capped when NEW is 3\n    subtract 1 from capped when NEW is 2",
    "for each NEW in DICE:\n    add number of (POOL where it is less than NEW) to other",
    "red may press(size: number in DICE):\n    add size to other",
]
ROLLING = [
    "for each NEW in DICE:\n    if NEW TEST:\n        roll harm: d2\n        add harm to result",
    "for each NEW in DICE:\n    roll harm: d2\n    add harm * NEW to result",
    "for each NEW in DICE:\n    roll harm: d2\n    add 1 to result when harm is more than result",
    "repeat number of DICE times:\n    nudge",
    "repeat number of DICE times:\n    roll harm: d2\n    add harm to capped",
    "repeat number of DICE times:\n    roll harm: d2\n    stop when harm is 2\n    add 1 to result",
    "repeat number of DICE times:\n    add 1 to other\n    roll harm: d2\n    subtract harm from result",
    "roll harm: number of DICE dice of d2\nadd total of harm + NUMBER to result",
    "roll harm: 2 dice of d3 needing mark+\nadd harm + NUMBER to other",
    "roll harm: 2d2 keeping the worst 1\nadd number of (POOL where it is more than harm) to other",
    "roll harm: dice of [2, 3]\nadd highest of harm + NUMBER to result",
]
THROWS = ["4 dice of d3", "3 dice of d4", "4 dice of d3 keeping the best 3", "4 dice of d3 keeping the worst bar"]
THROWS += ["2 dice of d3 rerolling ones", "bar + 1 dice of d3"]
CLAUSES = ["", "", "", "after pool:\n        add NUMBER to other", "after pool:\n        add 1 to mark"]
CLAUSES += ["after pool:\n        set pool to (pool giving it + 1)", "before pool:\n        add 1 to mark"]
CLAUSES += ["after pool when mark TEST:\n        set pool to DICE", "reroll pool when NUMBER is 2"]
CLAUSES += ["after pool:\n        set pool to (DICE giving remainder of (it * 2) / 3) unless mark is 1"]
CLAUSES += ["instead of pool:\n        as usual\n        add NUMBER to result"]


def generated(seed):
    chance, names = random.Random(seed), iter(range(100))

    def filled(text):
        dice = ["pool", "pool", "(pool where it TEST)", "(pool where it TEST)", "((pool giving it - 1) where it TEST)"]
        for gap, fillings in (("NUMBER", NUMBERS), ("DICE", dice), ("TEST", TESTS), ("POOL", ["pool"])):
            while gap in text:
                text = text.replace(gap, chance.choice(fillings), 1)
        return text.replace("NEW", f"name_{next(names)}")

    parts = [*chance.sample(STATEMENTS, chance.randint(1, 2)), *chance.sample(ROLLING, chance.randint(0, 1))]
    chance.shuffle(parts)
    lines = ["let bar be 2", f"roll pool: {chance.choice(THROWS)}", *"\n".join(map(filled, parts)).splitlines()]
    clause = "\n    ".join(filter(None, map(filled, chance.sample(CLAUSES, chance.randint(1, 2)))))
    if "reroll" in clause:  # which squares the ways
        lines[1] = "roll pool: 2 dice of d3"
    return GAME.format("\n".join(f"    {line}" for line in lines), clause and f'rule "Twist":\n    {clause}')


def by_brute_force(game):
    decision, cells = playthrough_of(game).accept("go", None)
    explorer, layout = Explorer(decision.prepared, finishing=True), decision.prepared.layout
    found, pending = Counter(), [(explorer.after(decision, cells), 1)]
    while pending:
        state, ways = pending.pop()
        if step := explorer.ways_on(state):
            pending += [(explorer.after(step[0], answer), ways * len(step[1])) for answer in step[1]]
        else:
            now = ((track.name, state[at], decision.state[at]) for track, at in layout.tracks.items())
            found[frozenset(f"{name} is {held}" for name, held, was in now if held != was)] += Fraction(1, ways)
    return found


@pytest.mark.parametrize("seed", range(CASES))
def test_generated_rules_against_brute_force(seed):
    game = hulldown.load(hulldown.Text("generated.rules", text := generated(seed))).start(seed=0)
    odds = game.odds("go")
    assert odds.exact, text
    assert {frozenset(each.changes + odds.certain): each.chance for each in odds.outcomes} == by_brute_force(game), text


def test_a_rule_that_adds_to_each_die_keeps_a_bucket_exact():
    body = """    roll pool: 100 dice
    add number of (pool where it is at least 5) to result
rule "Aim":
    after pool when skill is 3:
        set pool to (pool giving it + 1)"""
    odds = hulldown.load(hulldown.Text("aim.rules", BUCKETS.format(body, ""))).start(seed=0).odds("go")
    assert odds.tracks[0].chances == {hits: Fraction(comb(100, hits), 2**100) for hits in range(101)}


@pytest.mark.parametrize(("title", "writing"), [(title, it) for title, (*_, ways) in POOLS.items() for it in ways])
def test_large_pools_against_icepool(title, writing):
    counts, model, writings = POOLS[title]
    count = min(counts[-1], 30)
    odds = started(writings[writing], count).odds("go")
    assert odds.exact
    assert odds.tracks[0].chances == chances_of(model(count))
