"""What ten times the rules, or ten times the units, costs. Each case runs in a process of its own."""

import json
import random
import resource
import subprocess
import sys
import time

import hulldown
from hulldown import Text

SIZES = {"rules": (50, 500), "units": (40, 400)}


def many_rules(count):
    parts = [
        f"""track wear_{n} on each unit: 0
value worn_{n}(unit: unit): unit's wear_{n} is more than 3
step scuff_{n}(unit: unit):
    add 1 to unit's wear_{n}
rule "Wear {n}":
    add 1 to hit_number when attacker is worn_{n}
    after miss:
        scuff_{n}(attacker)
"""
        for n in range(count)
    ]
    return [Text("many.rules", 'house rules "Many" for tactical\n' + "".join(parts))], None


def many_units(count):
    units = [
        {"type": "tank", "side": side, "at": f"{chr(65 + n % 25)}{row + step * (n // 25)}"}
        for side, row, step in (("red", 2, 1), ("blue", 24, -1))
        for n in range(count // 2)
    ]
    scenario = {"game": "tactical", "board": {"columns": 25, "rows": 25}, "units": units}
    return [], Text("many.json", json.dumps(scenario))


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(kind, count):
    hulldown.simulate(hulldown.load("tactical"), games=1, jobs=1)
    packs, scenario = {"rules": many_rules, "units": many_units}[kind](count)
    memory, start = peak(), time.process_time()
    rules = hulldown.load("tactical", *packs)
    rules.start(scenario).choices()
    loading = time.process_time() - start
    hulldown.simulate(rules, scenario, games=1, jobs=1)
    result = hulldown.simulate(rules, scenario, games=200, jobs=1).to_json()
    return loading, result["seconds"] / result["decisions"] * 1e6, peak() - memory


def many_vehicles(count):
    """Two bodies of tanks that face each other across a village, in ranks of 14."""
    units = [
        {"type": kind, "side": side, "at": [4 + n % 14 * 5 % 70, y + step * (n // 14)], "facing": facing}
        for side, kind, y, step, facing in (("allies", "sherman", 3, 4.2, 0), ("axis", "panzer_4g", 45, -4.2, 180))
        for n in range(count // 2)
    ]
    houses = [{"type": "building", "at": [x, 24], "length": 2, "width": 6} for x in (12, 30, 48, 66)]
    return Text("many.json", json.dumps({"game": "tank_war", "units": units, "features": houses}))


def moves_through_game(count):
    """Milliseconds for `choices()` and for `play()`, and how many choices there are, over a first turn or so."""
    rules, chance, listing, playing, offered, moves = hulldown.load("tank_war"), random.Random(1), 0, 0, 0, 0
    for seed in range(1400 // count // 10):
        game = rules.start(many_vehicles(count), seed)
        game.choices()
        for _ in range(2 * count):
            start = time.process_time()
            choices = game.choices()
            choice, middle = chance.choice(choices), time.process_time()
            game.play(choice)
            listing, playing = listing + middle - start, playing + time.process_time() - middle
            offered, moves = offered + len(choices), moves + 1
    return listing / moves * 1e3, playing / moves * 1e3, offered / moves


def alone(kind, count):
    return json.loads(subprocess.check_output([sys.executable, __file__, kind, str(count)]))


if __name__ == "__main__":
    if sys.argv[1:]:
        kind, count = sys.argv[1], int(sys.argv[2])
        print(json.dumps(moves_through_game(count) if kind == "vehicles" else measure(kind, count)))
        sys.exit()
    print("| Added to `tactical` | Loading and starting | A random decision | More memory |\n|---|---|---|---|")
    for kind, counts in SIZES.items():
        for count in counts:
            print("| {} {} | {:.2f} s | {:.2f} µs | {:.0f} MB |".format(count, kind, *alone(kind, count)))
    print("\n| In `tank_war` | `choices()` | `play()` | Choices listed |\n|---|---|---|---|")
    for count in (14, 140):
        print("| {} vehicles | {:.1f} ms | {:.1f} ms | {:.0f} |".format(count, *alone("vehicles", count)))
