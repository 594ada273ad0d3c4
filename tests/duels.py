"""A game in which each side throws one die and the higher wins, so that what a choice gains can be worked out."""

from itertools import product

import hulldown

DUEL = hulldown.Text(
    "duel.rules",
    """game "Duel"
sides: red, blue
track total on each side: 0
track thrown on each side: no

step game:
    for each side in sides:
        repeat until side's thrown:
            side takes an action
    settle

action throw:
    roll pips: d6
    add pips to side's total
    set side's thrown to yes

step settle:
    red wins when red's total is more than blue's total
    blue wins when blue's total is more than red's total
    nobody wins

value score(side: side): side's total
""",
)
DIE = range(1, 7)


def pack(body):
    return hulldown.Text("house.rules", f'house rules "House rules" for duel\n\n{body}\n')


def duel(body):
    return hulldown.load(DUEL, pack(body))


def throw_with(bonus, name="big_throw", condition=""):
    lines = [f"require {condition}"] if condition else []
    lines += ["roll spots: d6", f"set side's total to spots + {bonus}", "set side's thrown to yes"]
    return f"action {name}:\n" + "".join(f"    {line}\n" for line in lines)


def edge(mine, theirs=DIE):
    """How much more than half of the games one list of equally likely totals wins against another."""
    pairs = list(product(mine, theirs))
    return sum((one > other) + (one == other) / 2 for one, other in pairs) / len(pairs) - 0.5
