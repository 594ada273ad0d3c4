"""The engines play the same games, on every installed game, classic, scenario and shipped pack, with every bot.

Every game is tried, and a seeded sample of the rest. With HULLDOWN_EXHAUSTIVE=1, all are, and at greater length.
"""

import os
import random

import pytest

import hulldown
from hulldown.analysis.simulation import series
from hulldown.analysis.simulation.series import Series
from hulldown.play.api import configuration_of
from wagers import figures

EXHAUSTIVE = bool(os.environ.get("HULLDOWN_EXHAUSTIVE"))
BUDGET = 8 if EXHAUSTIVE else 2
GAMES = {"random": 50, "greedy": 3} if EXHAUSTIVE else {"random": 3}
SAMPLED_DECISIONS = {"random": 1000, "greedy": 50, "search": 20}  # of a small game; a larger one gets fewer
LEARNT = ("tactical", "tank_by_committee", "connect_four")  # a grid, a table with cards, and replies


def cases():
    variants = []
    for game in hulldown.games():
        yield game, None, None
        try:
            rules = hulldown.load(game)
        except hulldown.RulesError:  # the game's own case says why
            continue
        variants += [(game, pack, None) for pack in rules.shipped_packs]
        variants += [(game, None, scenario) for scenario in rules.scenarios[1:]]
    yield from variants if EXHAUSTIVE else random.Random(1).sample(variants, min(2, len(variants)))


@pytest.mark.parametrize(("game", "pack", "scenario"), list(cases()))
def test_the_engines_agree(game, pack, scenario, monkeypatch, crash_course):
    rules = hulldown.load(game, *[pack] * bool(pack))
    bulk = max(1, configuration_of(rules).prepared(scenario).runtime.constants["LIVE"] / 300)
    for seed, bot in enumerate(hulldown.bots()):
        if bot == "learner" and not EXHAUSTIVE and (pack or scenario or game not in LEARNT):
            continue
        if not EXHAUSTIVE:
            monkeypatch.setattr(series, "LONGEST_GAME", max(2, int(SAMPLED_DECISIONS.get(bot, 20) / bulk)))
        engines = ("wasm", "python")
        # The checksum among the figures covers every choice, and the state of the dice after it.
        fast, slow = (
            hulldown.simulate(rules, scenario, GAMES.get(bot, 1), [bot], seed, 1, engine, BUDGET) for engine in engines
        )
        assert fast.decisions and figures(fast) == figures(slow), bot
        if bot == "random" or EXHAUSTIVE:
            records = [Series.of(rules, scenario, [bot], seed, engine, BUDGET).record()[1] for engine in engines]
            assert records[0] == records[1], bot
            first = hulldown.simulate(rules, scenario, 1, [bot], seed, budget=BUDGET)
            replayed = first.sample_game()
            if len(replayed.history) == first.decisions:
                assert list(first.endings) == [replayed.ending] * replayed.over
                assert tuple(side for side, wins in first.wins.items() if wins) == replayed.winners
