"""Times the questions as whole commands: ./run python tests/benchmarks/questions.py

Each is the least of three runs, by the clock and by the processor time of all its processes.
"""

import os
import subprocess
import sys
import time

COMMANDS = (
    "matchups tank_war",
    "matchups western_desert",
    "matchups tank_battles",
    "matchups tank_by_committee",
    "matchups tactical",
    "fair tactical --vary red.tank",
    "price tactical",
)


def timed(command):
    program = [sys.executable, "-c", "from hulldown.frontends.cli import main; main()", *command.split()]
    began, worked = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(program, check=True, capture_output=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - worked


if __name__ == "__main__":
    for command in sys.argv[1:] or COMMANDS:
        clock, processor = map(min, zip(*(timed(command) for _ in range(3)), strict=True))
        print(f"| `{command}` | {clock:.1f} s | {processor:.1f} s |", flush=True)
