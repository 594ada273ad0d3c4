import itertools
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from hulldown import Drawing, hookimpl
from hulldown.documents.files import read_text, shipped
from hulldown.play.plugins import catalogue as catalogue_module
from hulldown.play.plugins import hookspecs
from hulldown.play.plugins.catalogue import HOOKS, PluginCatalogue, discover
from hulldown.play.scenarios.scenario import read_scenario


def plugin(**hooks):
    return SimpleNamespace(**{f"hulldown_{name}": hookimpl(hook) for name, hook in hooks.items()})


def game(**hooks):
    return plugin(**{"rule_files": lambda: [Path("z.rules"), Path("a.rules")], **hooks})


def test_every_hook_is_answered():
    hooks = {
        "rule_files": lambda: [Path("z.rules"), Path("a.rules")],
        "scenarios": lambda: [Path("x/night.yaml"), Path("x/dawn.yml")],
        "armies": lambda: [Path("x/fleet.yaml")],
        "campaigns": lambda: [Path("x/blockade.yaml")],
        "packs": lambda game: [Path(f"{game}/fog.rules")],
        "bots": lambda: {"first": min},
        "drawing": lambda: {"ship": Drawing("S", "#0000ff")},
        "functions": lambda: {"size": abs},
    }
    assert {f"hulldown_{name}" for name in hooks} == set(HOOKS)
    assert all(getattr(hookspecs, hook).__doc__ for hook in HOOKS)
    found = PluginCatalogue({"navy": plugin(**hooks)})
    assert (found.games, found.problems) == (("navy",), ())
    assert found.rule_files("navy") == (Path("z.rules"), Path("a.rules"))
    assert list(found.scenarios("navy").items()) == [("night", Path("x/night.yaml")), ("dawn", Path("x/dawn.yml"))]
    assert (found.packs("navy"), found.bots()) == ({"fog": Path("navy/fog.rules")}, {"first": min})
    assert (found.drawing("navy"), found.functions("navy")) == ({"ship": Drawing("S", "#0000ff")}, {"size": (abs,)})
    assert (list(found.armies("navy")), list(found.campaigns("navy"))) == (["fleet"], ["blockade"])
    assert found.rule_files("army") == ()
    assert found.scenarios("army") == found.packs("army") == found.drawing("army") == found.functions("army") == {}


def test_the_order_of_loading_decides_nothing():
    given = {
        "navy": game(packs=lambda game: [Path("own/fog.rules")], bots=lambda: {"bold": max}),
        "extras": plugin(packs=lambda game: [Path("fog.rules"), Path("ice.rules")], bots=lambda: {"bold": min}),
    }
    for order in itertools.permutations(given.items()):
        found = PluginCatalogue(dict(order))
        assert found.games == ("navy",)
        assert found.packs("navy") == {"fog": Path("own/fog.rules"), "ice": Path("ice.rules")}
        assert found.bots() == {"bold": min}
        assert [problem.message for problem in found.problems if "a bot" in problem.message] == [
            'the plugins "extras" and "navy" both offer a bot called "bold"'
        ]


@pytest.mark.parametrize(
    ("faulty", "words"),
    [
        (game(senarios=lambda: []), "did you mean hulldown_scenarios?"),
        (game(packs=lambda name: []), "parameters"),
        (game(packs=lambda game: 1 / 0), "hulldown_packs raised ZeroDivisionError"),
        (game(bots=lambda: sys.exit("no")), "hulldown_bots raised SystemExit"),
        (game(rule_files=lambda: "a.rules"), "should return a list of paths"),
        (game(scenarios=lambda: {Path("a.yaml")}), "should return a list of paths"),
        (game(scenarios=lambda: [Path("a.yaml"), Path("a.yml")]), 'two files called "a"'),
        (game(drawing=lambda: {"ship": "S"}), "a dict of names to Drawings"),
        (game(drawing=lambda: {"ship": Drawing("SHIP")}), "one to three"),
        (game(drawing=lambda: {"ship": Drawing("S", "blue")}), "#rrggbb"),
        (game(functions=lambda: [abs]), "a dict of names to functions"),
        (SimpleNamespace(hulldown_rule_files=lambda: []), "not marked as a hook"),
    ],
)
def test_a_faulty_plugin_is_named_and_the_others_load(faulty, words):
    found = PluginCatalogue({"bad": faulty, "good": game()})
    (problem,) = found.problems
    assert (found.games, problem.severity) == (("good",), "warning")
    assert problem.message.startswith('the plugin "bad" was left out')
    assert words in str(problem)


def test_entry_points_that_fail_or_share_a_name(tmp_path, monkeypatch):
    (tmp_path / "sunk_plugin.py").write_text("raise RuntimeError('holed')")
    info = tmp_path / "sunk-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: sunk\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[hulldown]\nsunk = sunk_plugin\ntactical = sunk_plugin\n")
    monkeypatch.syspath_prepend(tmp_path)
    found = discover.__wrapped__()
    assert "tactical" in found.games
    assert [problem.message.partition(": ")[2] for problem in found.problems] == [
        "importing sunk_plugin raised RuntimeError: holed",
        "sunk_plugin has the same name as hulldown_plugins.tactical, which is used",
    ]


def test_classics_and_their_packs(tmp_path, monkeypatch):
    for name in ("classics/race.rules", "classics/notes.txt", "race/short.rules"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(catalogue_module, "shipped", lambda _: tmp_path)
    found = PluginCatalogue({})
    assert (found.games, found.classics()) == ((), {"race": tmp_path / "classics/race.rules"})
    assert (found.packs("race"), found.packs("classics")) == ({"short": tmp_path / "race/short.rules"}, {})


def test_the_installed_games():
    found = discover()
    assert found is discover()
    assert found.problems == ()
    assert next(iter(found.scenarios("tactical"))) == "standard"
    assert found.packs("tactical")["heads_down"] == shipped("rules") / "tactical" / "heads_down.rules"
    for name in found.games:
        for path in found.scenarios(name).values():
            assert read_scenario(read_text(path), str(path)).game.value == name
