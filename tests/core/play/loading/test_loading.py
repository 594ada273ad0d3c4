"""Loading, scenarios, exports, plugin functions and the examples runner."""

import json
import sys
from pathlib import Path

import pytest

import hulldown
from core.play.proving import FIELD, YARD, after, pack, problem, rule, track, yard
from hulldown import Text
from hulldown.play.plugins.catalogue import discover

BROKEN = Path(__file__).parents[3] / "samples" / "broken"


@pytest.mark.parametrize(
    ("given", "options", "code", "words"),
    [
        (["tacticle"], {}, "unknown-game", "tactical"),
        (["tactical", "heads_dwon"], {}, "unknown-pack", "heads_down"),
        (["tactical"], {"sise": 6}, "unknown-option", "size"),
        (["tactical"], {"size": 7}, None, "8 or 6"),
        (["tactical", "heads_down.rules"], {}, None, "write just heads_down"),
        (["tactical", pack("", game="pig")], {}, "wrong-game", "for tactical"),
        (["tactical", Text("yard.rules", YARD)], {}, "wrong-game", "house rules"),
        ([Text("empty.rules", "")], {}, "header", "house rules"),
    ],
)
def test_a_fault_in_loading_comes_with_its_mend(given, options, code, words):
    found = problem(hulldown.load, *given, options=options)
    assert code in (None, found.code)
    assert words in found.hint


def test_a_pack_brings_in_its_game():
    assert repr(hulldown.load("heads_down")) == "<Rules tactical + heads_down>"


def test_packs_that_need_each_other_are_refused(tmp_path):
    for name, other in ("one", "two"), ("two", "one"):
        (tmp_path / f"{name}.rules").write_text(pack(f"needs {other}", name).text)
    assert problem(yard, tmp_path / "one.rules").code == "cycle"


@pytest.mark.parametrize(("name", "words"), [("off_the_board", "H8"), ("unknown_type", "tank")])
def test_the_broken_scenarios(name, words):
    found = problem(hulldown.load("tactical").start, BROKEN / f"{name}.yaml")
    assert found.line == 4
    assert words in found.hint


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("first: green", "green"),
        ("tracks: {trial: 1}", "did you mean trail?"),
        ("tracks: {trail: soon}", "soon"),
        ("options: {size: 6}", "size"),
        ("units: [{type: vehicle, side: red}]", "vehicle"),
        ("units: [{id: a, type: tank, side: red}, {id: a, type: tank, side: red}]", "id"),
        ("terrain: {A1: woods}", "woods"),
    ],
)
def test_a_fault_in_a_scenario_is_reported_at_its_line(line, words):
    found = problem(yard().start, Text("bad.yaml", f"game: yard\n{line}\n"))
    assert (found.file, found.line) == ("bad.yaml", 2)
    assert words in f"{found.message} {found.hint}"


def test_a_games_own_check_is_held_against_a_scenario():
    rules = yard('check light(unit: unit):\n    require unit is not heavy, "{unit} is too heavy"')
    found = problem(rules.start, FIELD)
    assert (found.file, found.line, found.message) == ("field.yaml", 5, "r3 is too heavy")


def test_chosen_options_outrank_the_scenarios():
    assert hulldown.load("tactical").start("small_board").options["size"] == "6"
    assert hulldown.load("tactical", options={"size": 8}).start("small_board").view()["board"]["rows"] == 8


@pytest.mark.parametrize("given", [("tactical", "return_fire", "dig_in", "no_sprinting"), ("connect_four",), ("pig",)])
def test_an_export_plays_identically(given):
    rules = hulldown.load(*given)
    exported = hulldown.load(Text("export.json", json.dumps(rules.export())))
    one, other, bot = rules.start(seed=3), exported.start(seed=3), hulldown.Bot("random", 3)
    while not one.over:
        assert one.choices() == other.choices()
        choice = bot.choose(one)
        assert list(map(str, one.play(choice))) == list(map(str, other.play(choice)))
    assert one.view() == other.view()
    assert all(result.passed for result in hulldown.run_examples(exported))


PLUGIN = """
from pathlib import Path
from hulldown import hookimpl

@hookimpl
def hulldown_rule_files():
    return [Path(__file__).with_name("yard.rules")]

@hookimpl
def hulldown_functions():
    return {"share": lambda whole, parts: whole // parts}
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (tmp_path / "yard_plugin.py").write_text(PLUGIN)
    (tmp_path / "yard.rules").write_text(YARD + "function share(whole: number, parts: number): number\n")
    (info := tmp_path / "yard-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: yard\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[hulldown]\nyard = yard_plugin\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "yard_plugin", None)
    monkeypatch.delitem(sys.modules, "yard_plugin")
    discover.cache_clear()
    yield info
    discover.cache_clear()


def test_rules_call_a_plugins_function_in_play_and_in_both_engines(installed):
    text = rule("set figure to share(45, 6)") + 'victory "Seven":\n    blue wins when result is 7\nremove action throw'
    rules = hulldown.load("yard", pack(text + "\nremove step note"))
    assert track(after(rules.start(FIELD), "read"), "result") == 7
    wasm, python = (hulldown.simulate(rules, FIELD, 30, jobs=1, engine=e).wins for e in ("wasm", "python"))
    assert wasm == python
    assert wasm["blue"] > 15


def test_what_was_stored_keeps_the_version_of_a_function_that_it_was_made_with(installed, monkeypatch):
    def offering(functions):
        monkeypatch.setattr(sys.modules["yard_plugin"], "hulldown_functions", hulldown.hookimpl(lambda: functions))
        discover.cache_clear()

    def stored():
        rules = hulldown.load("yard", pack(rule("set figure to share(45, 6)")))
        return Text("save.json", after(rules.start(FIELD), "read").saved()), Text(
            "yard.json", json.dumps(rules.export())
        )

    def results(save, export):
        game = hulldown.resume(save)
        assert game.notices == ()
        return [track(after(it, "read"), "result") for it in (game, hulldown.load(export).start(FIELD))]

    def down(whole, parts):
        return whole // parts

    old = stored()
    offering({"share": [down, lambda whole, parts: -(-whole // parts)]})
    new = stored()
    assert (results(*old), results(*new)) == ([7, 7], [8, 8])
    offering({"share": down})
    assert problem(hulldown.resume, new[0]).code == "newer-plugin"


def test_a_plugins_function_that_fails_or_is_missing(installed, tmp_path):
    game = hulldown.load("yard", pack(rule("set figure to share(1, trail)"))).start(FIELD)
    assert "ZeroDivisionError" in problem(game.play, "read").message
    misspelt = pack("function shear(whole: number): number\n" + rule("set figure to shear(1)"))
    assert "share" in problem(lambda: hulldown.load("yard", misspelt).start(FIELD)).hint
    game.save(tmp_path / "game.json")
    (installed / "entry_points.txt").unlink()
    discover.cache_clear()
    assert problem(hulldown.resume, tmp_path / "game.json").code == "missing-plugin"


GIVEN = ["given red tank r1 at A1", "given blue tank b1 at B2"]


def examined(*lines):
    (result,) = hulldown.run_examples(yard("\n    ".join(['example "Trial":', *GIVEN, *lines])))
    return result


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["when go", "then trail is 5 and result is 1"], "and result is 1: result is 0"),
        (["when go", "then work ran and trail is 5 and turn_over"], "and turn_over: the part that fails is turn_over"),
        (["when go", "then trail is 6"], "it is not so that trail is 6: trail is 5"),
        (["then r1's strength > 8 and r1 is at E5"], ", and r1's place is "),
        (["when throw", "then result is 6"], "only with a chance of 1/6"),
        (["when throw", "then the chance that result is 6 is 1/3"], "is 1/6, not 1/3"),
        (["when throw", "then the chance that result is 6 is 16%"], "is 1/6, not 16%"),
        (["then go is refused"], "go is allowed"),
        (["then strike r1 r1 is allowed"], "strike r1 r1 is refused"),
        (['then strike r1 r1 is refused by "Other"'], "instead"),
        (["then strik r1 b1 is refused"], "did you mean strike?"),
        (["when go", "then trial is 5"], "did you mean trail?"),
    ],
)
def test_an_example_fails_at_the_line_that_is_wrong(lines, words):
    (found,) = examined(*lines).problems
    assert (found.file, found.line) == ("pack1.rules", 4 + len(lines))
    assert words in str(found)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("when throw rolling 7", "cannot roll 7"),
        ("when throw rolling 1, 2", "gives 2 dice"),
        ("when strike b1 r1", "is refused"),
        ("given red tank r2 at Z9", "Z9"),
        ("given red tank r1 at C3", "two units"),
    ],
)
def test_an_example_that_cannot_be_played(line, words):
    (found,) = examined(line, "then trail is 0").problems
    assert found.line == 5
    assert words in found.message


def test_an_example_must_test_something():
    assert not examined("when go").passed


def test_an_example_passes_with_a_rounded_chance():
    assert examined("when throw", "then the chance that result is 6 is 16.7%").passed


def test_a_packs_examples_are_not_spoilt_by_another_pack():
    own = rule("add 1 to figure") + 'example "Eleven":\n    when read\n    then result is 11'
    assert [result.passed for result in hulldown.run_examples(yard(own, rule("add 5 to figure")))] == [True]


def test_a_scenario_that_is_given_for_the_rules_is_told_from_an_export():
    assert "--scenario field.yaml" in problem(hulldown.load, FIELD).hint


def test_a_change_that_upsets_the_games_own_rules_is_pointed_out():
    with pytest.raises(hulldown.RulesError) as raised:
        yard("replace value figure: yes")
    places = [(found.severity, found.file) for found in raised.value.problems]
    assert places == [("error", "yard.rules"), ("warning", "pack1.rules")]


def test_a_pack_that_upsets_another_is_pointed_out_and_an_innocent_one_is_not():
    with pytest.raises(hulldown.RulesError) as raised:
        yard("change unit tank:\n    strength: 4", "replace action throw:\n    work", rule("add 1 to pips"))
    places = [(found.severity, found.file, found.line) for found in raised.value.problems]
    assert places == [("error", "pack3.rules", 3), ("warning", "pack2.rules", 2)]


def test_a_save_that_is_given_for_the_rules_is_called_one():
    assert "this is a save" in problem(hulldown.load, Text("game.json", yard().start(FIELD).saved())).message


def test_an_export_keeps_its_scenarios_names_and_takes_a_bare_no():
    data = hulldown.load("tactical").export()
    data["declarations"].append({"option": {"name": "fog", "alternatives": ["no", "yes"]}})
    rules = hulldown.load(Text("club.json", json.dumps(data)))
    assert rules.options["fog"] == ("no", "yes")
    assert hulldown.simulate(rules, "duel", games=1).to_json()["scenario"] == "duel"


def test_a_roll_is_listed_with_the_type_of_its_result():
    rules = yard("action draw:\n    roll lot: one of sides")
    assert {entry.name: entry.type for entry in rules.index() if entry.kind == "roll"} == {
        "pips": "number",
        "lot": "side",
    }


def test_what_a_plugin_prints_on_import_stays_off_standard_output(installed, capsys):
    (installed.parent / "yard_plugin.py").write_text("print('hello')\nraise ValueError")
    assert "yard" not in hulldown.games()
    assert tuple(capsys.readouterr()) == ("", "hello\n")
