"""The learner against its targets: python tests/benchmarks/learner.py PART [GAME ...]

learning   how long it takes from nothing, with an empty cache
strength   against greedy from both seats, and what a game costs beside greedy's
unaided    against random, having learnt from nothing with a score of 0
patience   whether the choices that pay only later are taken, and what a side gains by them
verdicts   how closely `compare --seconds` measures a pack that was never seen
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import hulldown
from hulldown.analysis.bots import learning
from hulldown.analysis.simulation.batches import play_out
from hulldown.analysis.simulation.estimates import Z, share
from hulldown.analysis.simulation.series import Series
from hulldown.analysis.verdict.restricted import Restriction

GAMES = ("tactical", "western_desert", "tank_war", "tank_battles", "tank_by_committee")
LATE_PAYERS = {
    "western_desert": ("noon_assault", ["lay_smoke", "airstrike"]),
    "tank_war": ("old_hands", ["ambush", "buy_skill"]),
}
CHANGES = {
    "tactical": "set hit_number to 4 when target is tank",
    "western_desert": "add 1 to shot when target is hill",
    "tank_war": "add 1 to morale",
    "tank_battles": "add 5 to hit_chance",
    "tank_by_committee": "set spin_angle to 90 degrees",
}


def percent(wins, games):
    rate = share(wins, games)
    return f"{rate.estimate:.1%} of {games:,} ({rate.low:.1%} to {rate.high:.1%})"


def against(rules, rival, games):
    """The learner's wins from both seats, and the decided games."""
    runs = [
        hulldown.simulate(rules, games=games, bots=("learner", rival)[:: 1 - 2 * seat], seed=seat) for seat in (0, 1)
    ]
    wins = sum(run.wins[side] for run, side in zip(runs, runs[0].wins, strict=True))
    return wins, sum(sum(run.wins.values()) for run in runs)


def cost(rules, bot, games):
    hulldown.simulate(rules, games=1, bots=[bot])
    began = time.process_time()
    hulldown.simulate(rules, games=games, bots=[bot], jobs=1)
    return 1000 * (time.process_time() - began) / games


def command(*words, **environment):
    began = time.perf_counter()
    line = [sys.executable, "-m", "hulldown.frontends.cli", *words, "--json", "--jobs", "2"]
    done = subprocess.run(line, capture_output=True, check=True, env=os.environ | environment)
    return json.loads(done.stdout), time.perf_counter() - began


def learning_time(game):
    with tempfile.TemporaryDirectory() as folder:
        run, seconds = command("simulate", game, "--bots", "learner", "--games", "1", HULLDOWN_CACHE=folder)
    return f"{run['learning_seconds']:.1f} s, in a process of {seconds:.1f} s"


def strength(game):
    rules = hulldown.load(game)
    wins, decided = against(rules, "greedy", 1000 if game == "tactical" else 200)
    own, theirs = cost(rules, "learner", 200), cost(rules, "greedy", 200 if game == "tactical" else 30)
    return f"{percent(wins, decided)}; {own:.1f} ms a game against {theirs:.1f} ms, {own / theirs:.2f} of it"


def unaided(game):
    learning._without_last_pack = lambda prepared: None  # or it would start from what it learnt with the score
    blind = hulldown.Text("blind.rules", f'house rules "Blind" for {game}\nrule "Blind":\n    set score to 0\n')
    wins, decided = against(hulldown.load(game, blind) if game in GAMES else hulldown.load(game), "random", 300)
    return f"{percent(wins, 600)}, with {600 - decided} drawn"


def patience(game):
    scenario, names = LATE_PAYERS[game]
    rules, lines = hulldown.load(game), [scenario]
    taken = hulldown.simulate(rules, scenario, games=300, bots=["learner"]).figures["actions"]
    series = Series.of(rules, scenario, ["learner"], 0, "wasm", None)
    series = replace(series, ledger=True, lessons=learning.lessons_for(series.prepared))
    for name in names:
        offers = [number for number, offer in enumerate(series.prepared.layout.offers) if offer.name == name]
        trial = Restriction(name, series, offers, False)
        for deals in trial.deals.values():
            deals.add(play_out([deals.series], 2400, None, None, None, None)[0])
        weighing = trial.weigh(Z)
        gains = ", ".join(
            f"{manner} {100 * gain['estimate']:+.1f} ({100 * gain['low']:+.1f} to {100 * gain['high']:+.1f})"
            for manner, gain in weighing.to_json()["manners"].items()
        )
        lines.append(f"    {name}: taken {taken[name].estimate:.2f} times a game; {weighing.reading}; {gains}")
    return "\n".join(lines)


def verdicts(game):
    hulldown.simulate(hulldown.load(game), games=1, bots=["learner"])
    found = []
    for seconds in (10, 60):
        with tempfile.TemporaryDirectory() as folder:
            text = f'house rules "New" for {game}\nvalue stamp: {time.time_ns() % 10**9}\nrule "New" when stamp > 0:\n'
            (pack := Path(folder, "new.rules")).write_text(f"{text}    {CHANGES[game]}\n")
            answer, took = command("compare", pack, "--seconds", str(seconds))
        found.append(f"{100 * answer['margin']:.1f} points in {took:.1f} s")
    return ", and ".join(found)


PARTS = {
    "learning": (learning_time, GAMES),
    "strength": (strength, GAMES),
    "unaided": (unaided, (*GAMES, "connect_four", "breakthrough")),
    "patience": (patience, LATE_PAYERS),
    "verdicts": (verdicts, GAMES),
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in PARTS:
        sys.exit(__doc__)
    measure, usual = PARTS[sys.argv[1]]
    for name in sys.argv[2:] or usual:
        print(f"{name}: {measure(name)}", flush=True)
