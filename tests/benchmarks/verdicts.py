"""How often `compare` finds something in a pack that does nothing: python tests/benchmarks/verdicts.py [SEEDS] [BOT]

Each run goes on to 2 points, and is looked at after every stage.
"""

import math
import sys

import hulldown
from hulldown.analysis.verdict import comparing

PACKS = {"a die after each miss": "after miss", "a die before each shot, which changes that shot": "before shoot"}


def main(seeds="100", bot="random"):
    comparing._LOOK_EVERY = 0
    before = hulldown.load("tactical")
    for title, when in PACKS.items():
        text = f'house rules "Idle" for tactical\nrule "For luck":\n    {when}:\n        roll luck: d6\n'
        after = hulldown.load("tactical", hulldown.Text("idle.rules", text))
        at_the_end = ever = covered = 0
        for seed in range(int(seeds)):
            looks = []
            last = hulldown.compare(before, after, bots=[bot], seed=seed, seconds=math.inf, watch=looks.append)
            at_the_end += bool(last.findings)
            ever += any(look.findings for look in (last, *looks))
            change = last.results[0].first_player_change
            covered += change.low <= 0 <= change.high
        print(f"{title}: of {seeds} seeds, {at_the_end} end with a finding and {ever} ever show one;")
        print(f"  in {covered} the interval of the first player's wins holds 0", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
