"""What ten times the rules, or ten times the units, costs. Each case runs in a process of its own."""

import json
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


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
        sys.exit()
    print("| Added to `tactical` | Loading and starting | A random decision | More memory |\n|---|---|---|---|")
    for kind, counts in SIZES.items():
        for count in counts:
            run = subprocess.run([sys.executable, __file__, kind, str(count)], capture_output=True, check=True)
            print("| {} {} | {:.2f} s | {:.2f} µs | {:.0f} MB |".format(count, kind, *json.loads(run.stdout)))
