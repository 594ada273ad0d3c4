"""Tank War's speed on one core and, with --balance GAMES, how its scenarios come out between bots."""

import argparse
import time

import hulldown

SCENARIOS = ("crossroads", "high_ground", "old_hands")
GAMES = 3000


def speed(rules):
    for scenario in SCENARIOS:
        start = time.process_time()
        result = hulldown.simulate(rules, scenario, games=GAMES, jobs=1)
        rate = GAMES / (time.process_time() - start)
        print(f"{scenario}: {rate:,.0f} random games a CPU second, {result.decisions / GAMES:.0f} decisions each")


def balance(rules, games):
    for scenario in SCENARIOS:
        first, second = (
            hulldown.simulate(rules, scenario, games=games, bots=bots, seed=1, jobs=1)
            for bots in (("greedy", "random"), ("random", "greedy"))
        )
        won, decided = first.wins["allies"] + second.wins["axis"], 2 * games - first.draws - second.draws
        print(f"{scenario}: greedy beats random in {won} of {decided} decided games, of {2 * games}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--balance", type=int, metavar="GAMES")
    arguments, game = parser.parse_args(), hulldown.load("tank_war")
    if arguments.balance:
        balance(game, arguments.balance)
    else:
        speed(game)
