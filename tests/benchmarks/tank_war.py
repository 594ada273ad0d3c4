"""Tank War's speed on one core; with --balance, greedy against random; with --campaigns, the skills that get used."""

import argparse
import random
import re
import time

from hulldown_plugins.tank_war import HERE

import hulldown

SCENARIOS = ("crossroads", "high_ground", "old_hands")
GAMES = 3000
IDLE = {"decline", "down", "keep_order", "hold_fire", "take_the_hit", "fire_coaxial", "shoot_coaxial", "rally", "pivot"}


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


def keen_choice(game, chance):
    """A random kind of choice, seldom an idle one. It always buys a skill when it can."""
    kinds = {}
    for choice in game.choices():
        kinds.setdefault(str(choice).split()[0], []).append(choice)
    weights = [1 if kind in IDLE else 60 if kind == "ram" else 20 for kind in kinds]
    return chance.choice(kinds.get("buy_skill") or chance.choices(list(kinds.values()), weights)[0])


def campaigns(count):
    table = (HERE / "tournament.rules").read_text(encoding="utf-8").partition("# Driver skills")[2]
    skills, chance = set(re.findall(r'^rule "(.*)":', table, re.MULTILINE)), random.Random(1)
    fresh, fired = hulldown.Campaign.start("three_days"), set()
    for number in range(1, count + 1):
        campaign = hulldown.Campaign.open(hulldown.Text("three_days.json", fresh.saved()))
        while not campaign.over:
            game = campaign.next_game(seed=chance.getrandbits(30))
            while not game.over:
                fired |= {event.rule for event in game.play(keen_choice(game, chance))}
            campaign.record(game)
        print(f"after {number} campaigns, never fired: {', '.join(sorted(skills - fired)) or 'none'}", flush=True)
        if skills <= fired:
            break


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--balance", type=int, metavar="GAMES")
    parser.add_argument("--campaigns", type=int, metavar="MOST")
    arguments, game = parser.parse_args(), hulldown.load("tank_war")
    if arguments.balance:
        balance(game, arguments.balance)
    elif arguments.campaigns:
        campaigns(arguments.campaigns)
    else:
        speed(game)
