"""Measures the engines side by side on one core, and prints the table of docs/performance.md.

    python tests/benchmarks/speed.py [--seconds 1] [--rounds 5]

It needs the extra `ai`, for OpenSpiel.
"""

import argparse
import importlib.metadata
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyspiel

import hulldown

CLASSICS = [
    ("breakthrough", "Breakthrough", 1),
    ("connect_four", "Connect Four", 1),
    ("tic_tac_toe", "Tic-tac-toe", 3),
    ("pig", "Pig", 3),
]

HOUSE_RULE = """house rules "Benchmark" for tactical

rule "Small targets {number}":
    add 1 to hit_number when target is soldier and distance from attacker to target is more than 1
"""

# On Linux getrusage would give the peak of the process that started this one.
PEAK_MEMORY = """
import pathlib, resource, sys, hulldown
hulldown.simulate(hulldown.load("tactical"), games=int(sys.argv[1]), jobs=1)
if sys.platform == "linux":
    print(int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20))
"""


def ours(game, engine, unit):
    """A function that plays some random games, and returns how many of `unit` that made."""
    rules = hulldown.load(game)

    def play(games, seed):
        return getattr(hulldown.simulate(rules, games=games, seed=seed, jobs=1, engine=engine), unit)

    return play


def open_spiel(name):
    """A search of one simulation evaluates the opening position once, by rollouts that never leave C++."""
    game = pyspiel.load_game(name)

    def play(games, seed):
        evaluator = pyspiel.RandomRolloutEvaluator(games, seed)
        pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, seed, False).mcts_search(game.new_initial_state())
        return games

    return play


def timed(play, games, seed):
    began = time.process_time()
    done = play(games, seed)
    return done, time.process_time() - began


def rates(players, seconds, rounds):
    """Each player's median rate. They take turns, so that a change in the machine's load falls on all alike."""
    sizes = {}
    for name, play in players.items():
        play(1, 0)  # compiles
        games = 16
        while (taken := timed(play, games, 0)[1]) < seconds / 8:
            games *= 2
        sizes[name] = max(1, round(games * seconds / taken))
    found = {name: [] for name in players}
    for seed in range(rounds):
        for name, play in players.items():
            done, taken = timed(play, sizes[name], seed)
            found[name].append(done / taken)
    return {name: statistics.median(samples) for name, samples in found.items()}


def check_seconds(rounds):
    """By the clock, as a whole process. The rule is new each time, as if it had just been edited."""
    taken = []
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode, even where a shell forbids writing any.
        settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        for number in range(rounds + 1):
            path = Path(folder, "house.rules")
            path.write_text(HOUSE_RULE.format(number=f"{os.getpid()} {number}"))
            began = time.perf_counter()
            command = [Path(sys.executable).with_name("hulldown"), "check", path]
            subprocess.run(command, check=True, capture_output=True, env=settings)
            taken.append(time.perf_counter() - began)
    return statistics.median(taken[1:])


def peak_megabytes(games):
    command = [sys.executable, "-c", PEAK_MEMORY, str(games)]
    return float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def processor():
    info = Path("/proc/cpuinfo")
    names = [line for line in info.read_text().splitlines() if "model name" in line] if info.exists() else []
    return names[0].partition(":")[2].strip() if names else platform.processor() or platform.machine()


def rows(seconds, rounds):
    """Each is what was measured, the figure, the target, and whether it is met."""
    for name, title, target in CLASSICS:
        rate = rates({"ours": ours(name, "wasm", "games"), "theirs": open_spiel(name)}, seconds, rounds)
        ratio = rate["ours"] / rate["theirs"]
        figure = f"{rate['ours']:,.0f} against {rate['theirs']:,.0f}: {ratio:.1f}x"
        yield f"{title}, random games a second, against OpenSpiel's C++", figure, f"{target}x", ratio >= target
    rate = rates({engine: ours("tactical", engine, "decisions") for engine in ("wasm", "python")}, seconds, rounds)
    for engine, title, target in ("wasm", "WebAssembly", 1_000_000), ("python", "Python", 50_000):
        what = f"`tactical`, random decisions a second, {title} engine"
        yield what, f"{rate[engine]:,.0f}", f"{target:,}", rate[engine] >= target
    ratio = rate["wasm"] / rate["python"]
    yield "`tactical`, WebAssembly against Python", f"{ratio:.0f}x", "10x", ratio >= 10
    taken = check_seconds(rounds)
    yield "`hulldown check` on a house rule, whole process", f"{taken:.2f} s", "under 1 s", taken < 1
    few, many = peak_megabytes(1_000), peak_megabytes(100_000)
    yield (
        "Peak memory, 1,000 and 100,000 games of `tactical`",
        f"{few:.0f} and {many:.0f} MB",
        "flat",
        many < few * 1.05,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=1.0, help="the length of one timing")
    parser.add_argument("--rounds", type=int, default=5, help="timings of each thing, of which the median is given")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    for what, figure, target, met in rows(arguments.seconds, arguments.rounds):
        print(f"| {what} | {figure} | {target} | {'yes' if met else '**no**'} |", flush=True)
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("wasmtime", "open_spiel"))
    print(f"\nOne core of: {processor()}. {platform.system()}, Python {platform.python_version()}, {versions}.")


if __name__ == "__main__":
    main()
