"""Tank by Committee's speed on one core and, with --strength GAMES, how greedy fares against random."""

import argparse
import time

import hulldown

SCENARIOS = ("treasure_hunt", "capture_the_flag", "race")
GAMES = 2_000


def speed():
    for players in (2, 6):
        rules = hulldown.load("tank_by_committee", options={"players": players})
        for scenario in SCENARIOS:
            hulldown.simulate(rules, scenario, games=1, jobs=1)  # compiles the rules
            start = time.process_time()
            result = hulldown.simulate(rules, scenario, games=GAMES, jobs=1)
            rate, length = GAMES / (time.process_time() - start), result.decisions / GAMES
            print(f"{scenario}, {players} players: {rate:,.0f} random games a CPU second, {length:.0f} decisions each")


def strength(games):
    rules = hulldown.load("tank_by_committee")
    for scenario in SCENARIOS:
        first, second = (
            hulldown.simulate(rules, scenario, games=games, bots=bots, seed=1, jobs=1)
            for bots in (("greedy", "random"), ("random", "greedy"))
        )
        won, decided = first.wins["red"] + second.wins["blue"], 2 * games - first.draws - second.draws
        late = sum(run.endings.get("Out of time", 0) for run in (first, second))
        print(f"{scenario}: greedy wins {won} of {decided} decided games, of {2 * games}; {late} ran out of time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strength", type=int, metavar="GAMES", help="from each seat")
    if games := parser.parse_args().strength:
        strength(games)
    else:
        speed()
