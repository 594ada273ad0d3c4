"""Tank War's speed on one core; with --balance, greedy against random; with --campaigns, the skills that get used."""

import argparse
import copy
import random
import re
import time

from hulldown_plugins.tank_war import HERE

import hulldown

SCENARIOS = ("crossroads", "high_ground", "old_hands")
GAMES = 3000
RECCE = ("sdkfz_222", "greyhound")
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


def skills_shown(game, chance):
    """Plays a game out. A once-a-game skill is shown by being spent, and a standing one by a move that it bears on."""
    shown = set()
    while not game.over:
        choice = keen_choice(game, chance)
        events = game.play(choice)
        shown |= {"eye_for_terrain" for event in events if (event.kind, event.rule) == ("put", "Eye for Terrain")}
        movers = {event.details["unit"] for event in events if event.kind == "move"}
        if choice.name in ("drive", "escape") and movers:
            for unit in (unit for unit in game.view()["units"] if unit["id"] in movers):
                standing = {"lead_foot", "crank_head"}
                if choice.name == "escape" and unit["type"] not in RECCE:
                    standing.add("quick_reflexes")
                shown |= standing & set(unit["tracks"]["skills"])
    view = game.view()
    return shown | {skill for unit in view["units"] + view["casualties"] for skill in unit["tracks"]["skills_used"]}


def campaigns(count):
    table = (HERE / "experience.rules").read_text(encoding="utf-8")
    unseen, chance = set(re.findall(r"^    (\w+): \w+, [1-6]$", table, re.MULTILINE)), random.Random(1)
    assert len(unseen) == 18
    fresh = hulldown.Campaign.start("veterans_road")
    for number in range(1, count + 1):
        campaign = copy.deepcopy(fresh, {id(fresh.rules): fresh.rules})  # so that the rules are compiled once
        while not campaign.over:
            game = campaign.next_game(seed=chance.getrandbits(30))
            unseen -= skills_shown(game, chance)
            campaign.record(game)
        print(f"after {number} campaigns, never used: {', '.join(sorted(unseen)) or 'none'}", flush=True)
        if not unseen:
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
