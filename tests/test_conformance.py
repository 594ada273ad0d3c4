"""One test for every installed game, scenario, classic and shipped pack, each found by discovery."""

import pytest

import hulldown
from hulldown.documents.schemas import is_valid
from hulldown.testing import conform, self_play


def cases():
    scenarios, packs = [], []
    for name in hulldown.games():
        try:
            rules = hulldown.load(name)
        except hulldown.RulesError:  # test_game says why
            continue
        scenarios += [(name, scenario) for scenario in rules.scenarios[1:]]
        packs += [(name, pack) for pack in rules.shipped_packs]
    return scenarios, packs


SCENARIOS, PACKS = cases()


def test_discovery_finds_games_scenarios_and_packs():
    assert {"tactical", "pig"} <= set(hulldown.games())
    assert ("tactical", "duel") in SCENARIOS
    assert ("tactical", "heads_down") in PACKS


@pytest.mark.parametrize("game", hulldown.games())
def test_game(game):
    assert is_valid(hulldown.load(game).export(), "ruleset")
    conform(hulldown.load(game), games=2)


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_scenario(game, scenario):
    assert self_play(hulldown.load(game), scenario, games=1).faults == []


@pytest.mark.parametrize(("game", "pack"), PACKS)
def test_pack(game, pack):
    """The game's own examples never see a pack, so test_game has already run them."""
    rules = hulldown.load(game, pack)
    examples = hulldown.run_examples(rules, packs_only=True)
    assert [str(problem) for example in examples for problem in example.problems] == []
    assert is_valid(rules.export(), "ruleset")


@pytest.mark.parametrize(
    ("game", "pack"), [pytest.param(*it, marks=[pytest.mark.exhaustive] if n % 6 else []) for n, it in enumerate(PACKS)]
)
def test_self_play_under_a_pack(game, pack):
    assert self_play(hulldown.load(game, pack), games=1).faults == []
