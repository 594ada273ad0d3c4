"""Army lists, in a game where a tank costs 100, a car 40, a leader 25 and a radio 5, and a side may spend 400."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import hulldown
from hulldown import Text

CONVOY = Path(__file__).parents[2] / "samples" / "convoy"
GUARDS = (CONVOY / "guards.yaml").read_text()
RULES = hulldown.load(CONVOY / "convoy.rules")


def audit(text, **more):
    return hulldown.audit(Text("list.yaml", text), RULES, files=False, **more)


def reserves(game):
    return {unit["id"]: unit for unit in game.view()["reserves"]}


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(CONVOY, tmp_path / "convoy"))


def test_a_list_is_totalled_line_by_line():
    result = audit(GUARDS)
    assert (result.title, result.points, result.problems) == ("The Guards", 125 + 200 + 40 + 5, ())
    assert [(line.line, line.ids, line.cost, line.groups) for line in result.lines] == [
        (7, ("boss",), 125, {"platoons": 1}),
        (8, ("t1", "t2"), 200, {"platoons": 1}),
        (10, ("r1",), 40, {}),
    ]


def test_each_broken_limit_is_named_once_at_its_line_and_the_total_stands():
    result = audit(GUARDS.replace("count: 2", "count: 3").replace("markers: [leader], ", ""))
    assert result.points == 445
    assert [(problem.line, problem.message) for problem in result.problems] == [
        (5, "red has 445 points, and may have 400"),
        (7, "platoon 1 has no leader"),
        (8, "platoon 1 has no leader"),
    ]


def test_a_house_rule_or_a_scenario_changes_the_limits():
    dear = GUARDS.replace("count: 2", "count: 3")
    assert not audit(dear, scenario=Text("big.yaml", "game: convoy\ntracks: {budget: 470}")).problems
    lax = hulldown.load(
        CONVOY / "convoy.rules", Text("lax.rules", 'house rules "Lax" for convoy\nremove check affordable')
    )
    assert not hulldown.audit(Text("list.yaml", dear), lax).problems


def test_groups_are_numbered_and_share_their_tracks():
    text = "game: convoy\nside: Blue\nPlatoons:\n- [{type: car, markers: leader}]\n"
    text += "- {markers: leader, tracks: {xp: 7}, units: [{type: car}, {type: car, tracks: {xp: 9}}]}"
    result = audit(text)
    assert [(line.ids, line.groups["platoons"]) for line in result.lines] == [(("b1",), 1), (("b2",), 2), (("b3",), 2)]
    assert (result.points, result.problems) == (3 * 65, ())


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("type: car", "type: cra", 10, "no type of unit called cra"),
        ("platoons:", "squadrons:", 5, "do not group units in squadrons"),
        ("title:", "titel:", 3, "nothing called titel"),
        ("count: 2", "count: 0", 8, "at least 1"),
        ("count: 2", "count: 500", 8, "at most 500 units"),
        ("id: boss", "id: T2", 8, 'two units have the id "t2"'),
        ("version: 1", "version: 2", 1, "newer than this program"),
        ("game: convoy", "game: chess", 2, "chess"),
        ("radio: yes", "radio: maybe", 4, "not yes or no"),
        ("  - units:\n", "", 6, "a unit, not a group"),
        ("title: The Guards", "side: green", 3, "no side called green"),
    ],
)
def test_a_slip_is_reported_at_its_line(old, new, line, said):
    result = audit(GUARDS.replace(old, new))
    assert result.points is None
    assert (result.problems[0].line, said in result.problems[0].message) == (line, True), result.problems[0]


def test_a_scenario_puts_its_lists_in_reserve():
    game = RULES.start(CONVOY / "road.yaml")
    units = reserves(game)
    assert [(name, unit["side"]) for name, unit in units.items()] == [
        *((name, "red") for name in ("boss", "t1", "t2", "r1")),
        *((name, "blue") for name in ("brute", "b1", "b2")),
    ]
    assert (units["boss"]["markers"], units["boss"]["tracks"]["xp"], units["t2"]["tracks"]["platoon"]) == (
        ["leader"],
        30,
        1,
    )
    assert game.view()["sides"]["red"]["tracks"]["radio"]


def test_both_sides_can_bring_one_list(folder):
    (folder / "road.yaml").write_text("game: convoy\nsides: {red: {army: raiders}, blue: {army: raiders}}")
    assert list(reserves(RULES.start(folder / "road.yaml"))) == ["brute", "r1", "r2", "blue_brute", "b1", "b2"]


def test_a_scenario_blames_the_line_of_the_list_as_it_is_now(folder):
    RULES.start(folder / "road.yaml")
    (folder / "guards.yaml").write_text(GUARDS.replace("count: 2", "count: 3"))
    with pytest.raises(hulldown.RulesError) as caught:
        RULES.start(folder / "road.yaml")
    assert [(Path(p.file).name, p.line, p.quote) for p in caught.value.problems] == [("guards.yaml", 5, "platoons:")]


def test_a_scenario_reads_no_list_outside_its_folder_nor_any_without_files(folder):
    (folder / "inner").mkdir()
    (folder / "inner" / "road.yaml").write_text("game: convoy\nsides: {red: {army: ../guards.yaml}}")
    with pytest.raises(hulldown.RulesError, match="outside this file's folder"):
        RULES.start(folder / "inner" / "road.yaml")
    closed = hulldown.load(Text("convoy.rules", (CONVOY / "convoy.rules").read_text()), files=False)
    with pytest.raises(hulldown.RulesError, match=r"no army list called guards\.yaml"):
        closed.start(Text(str(folder / "road.yaml"), (folder / "road.yaml").read_text()))


def test_a_save_holds_the_lists(folder):
    game = pickle.loads(pickle.dumps(RULES)).start(folder / "road.yaml", seed=1)
    game.play("ambush boss brute")
    saved = game.saved()
    shutil.rmtree(folder)
    resumed = hulldown.resume(Text("save.json", saved), files=False)
    assert (resumed.view(), resumed.notices, resumed.saved()) == (game.view(), (), saved)


def test_an_export_holds_the_lists_that_its_scenarios_name():
    lists = {"guards.yaml": GUARDS, "raiders": (CONVOY / "raiders.yaml").read_text()}
    export = RULES.export() | {"scenarios": {"road": (CONVOY / "road.yaml").read_text()}, "armies": lists}
    loaded = hulldown.load(Text("export.json", json.dumps(export)), files=False)
    assert loaded.export()["armies"] == lists
    assert loaded.start().view() == RULES.start(CONVOY / "road.yaml").view()


def test_a_side_may_bring_another_list_than_the_scenarios():
    own = Text("own.yaml", "game: convoy\nunits:\n  - {type: car, id: c, count: 3}\n")
    scenario = Text("meet.yaml", "game: convoy\n")
    game = RULES.start(scenario, armies={"Blue": own, "red": own})
    assert list(reserves(game)) == ["c1", "c2", "c3", "blue_c1", "blue_c2", "blue_c3"]
    assert hulldown.resume(Text("save.json", game.saved())).view() == game.view()
    with pytest.raises(hulldown.RulesError, match="no side called bleu"):
        RULES.start(scenario, armies={"bleu": own})
    dear = Text("dear.yaml", "game: convoy\nunits:\n  - {type: tank, count: 5}\n")
    with pytest.raises(hulldown.RulesError, match="500 points"):
        RULES.start(scenario, armies={"red": dear, "blue": own})


@pytest.mark.parametrize("game", ["tank_war", "tank_battles"])
def test_an_empty_list_opens_with_a_warning(game):
    result = hulldown.audit(Text("none.yaml", f"game: {game}\nunits: []\n"))
    assert result.points == 0
    assert [(p.severity, p.code, p.file, p.line) for p in result.problems] == [
        ("warning", "empty-army", "none.yaml", 2)
    ]


@pytest.mark.parametrize(("units", "words"), [("platoons: []", "army list"), ("units: []", "if it is an army list")])
def test_check_speaks_of_an_empty_list_as_one(units, words):
    problems = hulldown.check(Text("none.yaml", f"game: tank_war\n{units}\n"))
    assert any(words in problem.message + problem.hint for problem in problems)


NOBODY = Text("none.yaml", "game: convoy\nunits: []\n")


def test_an_empty_list_starts_no_game_simulation_or_campaign(folder):
    (folder / "raiders.yaml").write_text(NOBODY.text)
    lenient = Text("lenient.rules", 'house rules "Lenient" for convoy\nremove check evenly_matched\n')
    rules = hulldown.load(CONVOY / "convoy.rules", lenient)
    for start in (
        lambda: rules.start(CONVOY / "road.yaml", armies={"blue": NOBODY}),
        lambda: hulldown.simulate(rules, folder / "road.yaml", games=1, jobs=1),
        lambda: hulldown.Campaign.start(folder / "long_haul.yaml", lenient),
    ):
        with pytest.raises(hulldown.RulesError) as caught:
            start()
        assert [(problem.code, problem.line) for problem in caught.value.problems] == [("empty-army", 2)]


def test_an_empty_list_will_do_for_a_side_that_has_other_units():
    scenario = Text("some.yaml", "game: convoy\nunits: [{id: own, type: car, side: blue}]\n")
    assert "own" in reserves(RULES.start(scenario, armies={"red": Text("list.yaml", GUARDS), "blue": NOBODY}))


def test_a_save_and_a_campaign_that_hold_an_empty_list_still_open():
    samples = CONVOY.parent / "empty_army"
    assert hulldown.resume(samples / "save.json").choices()
    assert hulldown.Campaign.open(samples / "campaign.json").next_game(seed=1).choices()


@pytest.mark.parametrize(
    ("text", "noun"),
    [
        ("game: tactical\nunits: [{type: tank, side: red, at: A1}]\nfirst: red\n", "a scenario"),
        ('{"format": "hulldown-campaign", "version": 2}', "a campaign file"),
    ],
)
def test_another_kind_of_file_given_as_an_army_list_is_told_what_it_is(text, noun):
    (problem,) = hulldown.audit(hulldown.Text("other.yaml", text)).problems
    assert problem.message == f"this is {noun}, not an army list"
