"""How strong the bots are in tactical, and how long a comparison takes: python tests/benchmarks/bots.py [GAMES]"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import hulldown
from hulldown.analysis.simulation.estimates import share

PACK = 'house rules "Sharp eyes" for tactical\n\nrule "Sharp eyes":\n    set hit_number to 4 when target is tank\n'


def show(what, wins, games, target):
    rate = share(wins, games)
    print(f"{what}: {rate.estimate:.1%} of {games:,} ({rate.low:.1%} to {rate.high:.1%}); the target is {target:.0%}")
    return rate.estimate >= target


def strengths(games):
    rules = hulldown.load("tactical")
    for seat, side in enumerate(rules.sides):
        run = hulldown.simulate(rules, games=4 * games, bots=("greedy", "random")[:: 1 - 2 * seat], seed=seat)
        yield show(f"greedy as {side} against random", run.wins[side], run.games, 0.85)
    wins = decided = 0
    began = time.process_time()
    for seat, side in enumerate(rules.sides):
        run = hulldown.simulate(rules, games=games, bots=("search", "greedy")[:: 1 - 2 * seat], seed=seat)
        wins, decided = wins + run.wins[side], decided + sum(run.wins.values())
    yield show("search against greedy, decided games from both seats", wins, decided, 0.6)
    print(f"    {(time.process_time() - began) / games / 2:.3f} s of CPU a game")


def comparison():
    """As a whole process on two cores, with nothing in the cache."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder, "sharp_eyes.rules")).write_text(PACK)
        command = [sys.executable, "-m", "hulldown.frontends.cli", "compare", pack, "--json", "--jobs", "2"]
        began = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=True, env={**os.environ, "HULLDOWN_CACHE": folder})
        seconds = time.perf_counter() - began
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    changes = [result["first_player_change"] for result in json.loads(done.stdout)["results"]]
    reach = max(50 * (change["high"] - change["low"]) for change in changes)
    print(f"compare, to {reach:.2f} points: {seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of CPU; target 10 s")
    return seconds < 10 and reach <= 2


if __name__ == "__main__":
    sys.exit(not all([*strengths(int(sys.argv[1]) if sys.argv[1:] else 500), comparison()]))
