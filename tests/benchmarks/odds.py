"""Times exact odds beside icepool's, and checks that they agree: ./run python tests/benchmarks/odds.py

Each pool is written plainly, and again with `needing`, `rerolling` or `keeping`. Times are of the processor, and are
the least of several. Hulldown keeps no chances from one time to the next, and icepool keeps what it will. "First" is
the first question put to rules that have just been loaded and started.
"""

import gc
import textwrap
import time
from fractions import Fraction

import icepool

import hulldown

GAME = """game "Buckets"
sides: red, blue
track result: 0
value skill: 3
action go:
{}
step game:
    red takes an action
# {}
"""
WOUND = """
    roll to_wound: hits dice
    roll saves: number of (to_wound where it is at least 4) dice
    add number of (saves where it is less than 5) to result
"""
NEEDING = """
    roll wounds: hits dice needing 4+
    roll unsaved: wounds dice needing 4 or less
    add unsaved to result
"""
HIT = """
    roll to_hit: N dice
    let hits be number of (to_hit where it is at least skill)
"""


def passes(test, die=icepool.d6):
    """A new die, so that icepool has no sums of it at hand."""
    return die.map(lambda face: int(test(face)))


def unsaved(hits):
    return hits @ passes(lambda face: face >= 4) @ passes(lambda face: face < 5)


def hits(count):
    return count @ passes(lambda face: face >= 3)


def risk(count):
    def losses(attack, defence):
        return sum(one > other for one, other in zip(attack, defence, strict=False))

    return icepool.map(losses, icepool.d6.pool(count).highest(2).expand().map(lambda dice: dice[::-1]), two_dice())


def two_dice():
    return icepool.d6.pool(2).expand().map(lambda dice: dice[::-1])


# For each pool: its sizes, icepool's answer, and the ways in which an author might write it.
POOLS = {
    "Hit, wound and save": (
        (10, 40, 100),
        lambda count: unsaved(hits(count)),
        {
            "where": HIT + WOUND,
            "needing": "\n    roll hits: N dice needing skill+" + NEEDING,
            "repeat": """
    repeat N times:
        roll to_hit: d6
        if to_hit is at least skill:
            roll to_wound: d6
            if to_wound is at least 4:
                roll save: d6
                add 1 to result when save is less than 5
""",
        },
    ),
    "Rerolling ones": (
        (10, 40, 100),
        lambda count: unsaved(count @ passes(lambda face: face >= 3, icepool.d6.reroll([1], depth=1))),
        {
            "where": """
    roll to_hit: N dice
    roll again: number of (to_hit where it is 1) dice
    let hits be number of (to_hit where it is at least skill) + number of (again where it is at least skill)
"""
            + WOUND,
            "rerolling": "\n    roll hits: N dice needing skill+, rerolling ones" + NEEDING,
        },
    ),
    "Sixes count double": (
        (10, 40, 50),  # a pool holds 100
        lambda count: unsaved(count @ passes(lambda face: (face >= 3) + (face == 6))),
        {
            "where": """
    roll to_hit: N dice
    let sixes be number of (to_hit where it is 6)
    let hits be number of (to_hit where it is at least skill) + sixes
"""
            + WOUND,
            "for each": """
    roll to_hit: N dice
    for each die in to_hit:
        add 1 to result when die is at least skill
        add 1 to result when die is 6
    let hits be result
    set result to 0
"""
            + WOUND,
        },
    ),
    "D3 damage for each wound": (
        (10, 40, 100),
        lambda count: unsaved(hits(count)) @ icepool.Die([1, 2, 3]),
        {
            "for each": HIT
            + """
    roll to_wound: hits dice
    roll saves: number of (to_wound where it is at least 4) dice
    for each save in saves:
        if save is less than 5:
            roll damage: d3
            add damage to result
""",
            "needing": "\n    roll hits: N dice needing skill+"
            + NEEDING.replace("add unsaved", "roll damage: unsaved dice of d3\n    add total of damage"),
        },
    ),
    "The best 3": (
        (20,),
        lambda count: icepool.Die(range(1, 7)).pool(count).highest(3).sum(),
        {
            "first 3 of": "\n    roll pool: N dice\n    add total of (first 3 of pool) to result",
            "keeping": "\n    roll best: Nd6 keeping the best 3\n    add best to result",
        },
    ),
    "Risk, against 2": (
        (3,),
        risk,
        {
            "item": """
    roll attack: N dice
    roll defence: 2 dice
    add 1 to result when item 1 of attack is more than item 1 of defence
    add 1 to result when item 2 of attack is more than item 2 of defence
""",
            "keeping": """
    roll attack: N dice keeping the best 2
    roll defence: 2 dice
    for each pair in numbers from 1 to 2:
        add 1 to result when item pair of attack is more than item pair of defence
""",
        },
    ),
}


def started(body, count, remark=""):
    lines = [line for line in body.replace("N", str(count)).splitlines() if line.strip()]
    text = GAME.format(textwrap.indent(textwrap.dedent("\n".join(lines)), "    "), remark)
    return hulldown.load(hulldown.Text("buckets.rules", text)).start(seed=0)


def chances_of(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def milliseconds(work, subjects):
    times = []
    for subject in subjects:
        gc.collect()
        before = time.process_time()
        work(subject)
        times.append(1000 * (time.process_time() - before))
    return min(times)


def main():
    print("| Pool | Dice | Written with | icepool | Hulldown | First |\n|---|--:|---|--:|--:|--:|")
    for title, (counts, model, writings) in POOLS.items():
        for count in counts:
            theirs = milliseconds(model, [count] * 5)
            for writing, body in writings.items():
                games = [started(body, count, remark) for remark in range(3)]
                first = milliseconds(lambda game: game.odds("go"), games)
                ours = milliseconds(lambda game: game.odds("go"), games)
                odds = games[0].odds("go")
                assert odds.exact and odds.tracks[0].chances == chances_of(model(count)), (title, count, writing)
                print(f"| {title} | {count} | `{writing}` | {theirs:.1f} | {ours:.1f} | {first:.1f} |", flush=True)


if __name__ == "__main__":
    main()
