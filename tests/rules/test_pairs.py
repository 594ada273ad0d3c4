"""Any two packs for one game work together, or are refused with both places shown.

A seeded sample runs by default. For every pair, in both orders (add `-k GAME` for one game's):

    HULLDOWN_EXHAUSTIVE=1 pytest tests/rules/test_pairs.py
"""

import os
import random
from itertools import permutations
from pathlib import Path

import pytest

import hulldown

RULES = Path(__file__).parents[2] / "rules"
PACKS = {game: sorted(path.stem for path in (RULES / game).glob("*.rules")) for game in hulldown.games()}


def pairs():
    for game, packs in PACKS.items():
        every = list(permutations(packs, 2))
        if every and not os.environ.get("HULLDOWN_EXHAUSTIVE"):
            every = random.Random(game).sample(every, max(1, len(packs) // 4))
        yield from ((game, *pair) for pair in every)


def outcome(game, first, second):
    """Holds two packs to the promise, and says which way it was kept."""
    try:
        rules = hulldown.load(game, first, second)
    except hulldown.RulesError as refusal:
        errors = [problem for problem in refusal.problems if problem.severity == "error"]
        assert errors
        for error in errors:
            told = f"{error.file}:{error.line} {error.message} {error.hint}"
            for pack in (first, second):
                assert f"{Path(getattr(pack, 'file', pack)).stem}.rules:" in told, str(error)
        return "refused"
    played = hulldown.simulate(rules, games=1, jobs=1, engine="python").to_json()
    assert (played["games"], played["unfinished"]) == (1, 0)
    return "played"


@pytest.mark.parametrize(("game", "first", "second"), list(pairs()))
def test_a_pair(game, first, second):
    assert outcome(game, first, second) in {"played", "refused"}


def test_discovery_finds_what_the_game_ships():
    assert PACKS["tactical"] == sorted(hulldown.load("tactical").shipped_packs)
    assert {"craters", "dice_pools"} <= set(PACKS["tactical"])


def test_a_clash_shows_both_places():
    text = 'house rules "Rival" for tactical\nreplace rule "Long shots":\n    set hit_number to 6\n'
    assert outcome("tactical", "no_sprinting", hulldown.Text("rival.rules", text)) == "refused"
