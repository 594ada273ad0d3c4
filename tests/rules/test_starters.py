"""The starter games, as `new --game` copies them."""

import re
from pathlib import Path

import pytest

import hulldown
from hulldown.documents.schemas import is_valid
from hulldown.frontends.cli import main
from hulldown.testing import conform

STARTERS = ("blocks", "hexes", "squads")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def copied(starter, file="club/our game.rules"):
    assert main(["new", "--game", starter, file]) == 0
    return hulldown.load(file)


def test_these_are_the_starters():
    assert tuple(hulldown.starters()) == STARTERS


@pytest.mark.parametrize("starter", STARTERS)
def test_a_copy_is_a_short_sound_game_with_a_scenario_and_examples(starter, folder):
    rules = copied(starter)
    assert len(Path("club/our game.rules").read_text(encoding="utf-8").splitlines()) < 150
    assert [str(found) for file in Path("club").rglob("*.*") for found in hulldown.check(file)] == []
    assert rules.scenarios and hulldown.run_examples(rules)
    assert is_valid(rules.export(), "ruleset")
    conform(rules, games=2)
    book = hulldown.rulebook(rules, "html", "rules")
    assert rules.title in book and set(re.findall('href="#(.*?)"', book)) <= set(re.findall('id="(.*?)"', book))
    stiff = "let the|must be so that|it is true of|count round|rounds played|landing spots|bag opened|turn over|bots"
    assert not re.search(rf"(?i)\b({stiff})\b", book)


@pytest.mark.parametrize("starter", STARTERS)
def test_both_engines_play_it_alike(starter, folder):
    rules = copied(starter)
    one, other = (hulldown.simulate(rules, games=3, jobs=1, engine=it).to_json() for it in ("python", "wasm"))
    assert (one["decisions"], one["wins"]) == (other["decisions"], other["wins"])


@pytest.mark.parametrize("starter", STARTERS)
def test_the_game_ai_adapters_play_it(starter, folder):
    api_test = pytest.importorskip("pettingzoo.test").api_test
    from hulldown.frontends import pettingzoo

    with pytest.warns(UserWarning):
        api_test(pettingzoo.env(copied(starter)), num_cycles=20)


def test_a_copy_never_overwrites_a_file(folder, capsys):
    Path("weapons.csv").write_text("mine")
    assert main(["new", "--game", "squads", "patrol"]) == 1
    assert "a folder of its own" in capsys.readouterr().err
    assert [path.name for path in folder.iterdir()] == ["weapons.csv"]


def test_an_unknown_starter_is_refused_with_the_known_ones(folder, capsys):
    assert main(["new", "--game", "squares", "mine.rules"]) == 1
    assert "blocks, hexes, squads" in capsys.readouterr().err
