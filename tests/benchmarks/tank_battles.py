"""Tank Battles on one core: random games a second, the time for exact skirmish odds, and the greedy bot's strength."""

import argparse
import time

import hulldown


def speed(rules, games):
    hulldown.simulate(rules, games=1, jobs=1)  # compiles
    start = time.process_time()
    result = hulldown.simulate(rules, games=games, jobs=1)
    rate = games / (time.process_time() - start)
    print(f"{rate:,.0f} random games a CPU second, {result.decisions / games:.0f} decisions each")


def odds(rules):
    game = rules.start("close_quarters", seed=1)
    start = time.process_time()
    found = game.odds("skirmish r1")
    seconds = time.process_time() - start
    print(f"four against three: {found.removed['b3']}, exact: {found.exact}, in {seconds:.2f} CPU seconds")


def strength(rules, games):
    first, second = (
        hulldown.simulate(rules, games=games, bots=bots, seed=1, jobs=1)
        for bots in (("greedy", "random"), ("random", "greedy"))
    )
    won, decided = first.wins["red"] + second.wins["blue"], 2 * games - first.draws - second.draws
    print(f"greedy beats random in {won} of {decided} decided games, of {2 * games}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for speed")
    parser.add_argument("--duels", type=int, default=20, help="for strength, from each seat")
    arguments, battles = parser.parse_args(), hulldown.load("tank_battles")
    speed(battles, arguments.games)
    odds(battles)
    strength(battles, arguments.duels)
