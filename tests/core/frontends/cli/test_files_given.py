"""Files as people really give them: in the wrong place, with things beside them, or with odd names."""

import json
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

import hulldown
from hulldown.frontends.cli import common, main
from hulldown.frontends.cli.terminal import keyboard

SCOUTS = """game "Scouts"
sides: red, blue
board: 4 by 4 squares

unit scout

action march(mover: friendly unit, goal: place):
    move mover to goal

step game:
    for each scout_on_table in units:
        scout_on_table's side takes an action
"""
DICE = (
    'game "Dice"\n{}\nsides: red, blue\nvalue luck: 1\nstep game:\n    if {} is 2:\n        red wins\n    blue wins\n'
)
PATROL = "game: scouts\nsides: {blue: {army: pair}}\nunits:\n  - {id: r1, type: scout, side: red, at: A1}\n"


def write(**files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def codes(problems):
    return [(each.severity, each.code) for each in problems if each.code != "unused"]


# What a game needs


def test_a_game_uses_the_files_that_it_needs_and_its_save_holds_them(cli):
    write(**{"dice.rules": DICE.format('needs "more.rules"', "luck + bonus")})
    write(**{"more.rules": "needs most\nvalue bonus: extra\n", "most.rules": "needs more\nvalue extra: 1\n"})
    game = hulldown.load("dice.rules").start()
    assert (game.winners, codes(game.rules.warnings)) == (("red",), [])
    Path("more.rules").unlink()
    assert hulldown.resume(hulldown.Text("s.json", game.saved())).winners == ("red",)


def test_a_pack_that_a_game_needs_is_laid_on_once(cli):
    write(**{"lucky.rules": 'house rules "Lucky" for dice\nrule "Lucky":\n    add 1 to luck\n'})
    write(**{"dice.rules": DICE.format("needs lucky", "luck")})
    for files in (["dice.rules"], ["dice.rules", "lucky.rules"], ["lucky.rules"]):
        assert hulldown.load(*files).start().winners == ("red",)


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("more.rules", None, "missing-file"),
        ("../more.rules", None, "outside-folder"),
        ("more.rules", "value luck: 2\n", "unusable-need"),
        ("more.rules", "value bonus 2 2\n", "unusable-need"),
        ("more.yaml", "game: dice\n", "wrong-file"),
    ],
)
def test_a_need_that_cannot_be_met_is_a_warning_at_its_line(cli, name, text, code):
    write(**{"dice.rules": DICE.format(f'needs "{name}"', "luck")}, **({name: text} if text else {}))
    ran = cli("check dice.rules --json")
    assert ran.status == 0
    assert [(it["severity"], it["code"], it["line"]) for it in ran.json["problems"]] == [("warning", code, 2)]


def test_a_save_whose_game_had_its_need_ignored_still_opens(cli):
    write(**{"dice.rules": DICE.format('needs "more.rules"', "luck")})
    saved = hulldown.load("dice.rules").start().saved()
    write(**{"more.rules": 'rule "Lucky":\n    add 1 to luck\n', "s.json": saved})
    game = hulldown.resume("s.json")
    assert (game.winners, game.notices, hulldown.load("dice.rules").start().winners) == (("blue",), (), ("red",))


def test_a_server_reads_nothing_beside_a_game(cli):
    write(**{"more.rules": 'rule "Lucky":\n    add 1 to luck\n', "scenarios/one.yaml": "game: dice\n"})
    rules = hulldown.load(hulldown.Text("dice.rules", DICE.format("needs more", "luck")), files=False)
    assert (rules.start().winners, rules.scenarios) == (("blue",), ())


# Scenarios and army lists beside a game


@pytest.fixture
def scouts(cli):
    write(**{"scouts.rules": SCOUTS, "scenarios/01 Patrol.yaml": PATROL, "scenarios/duel.yaml": "game: tactical\n"})
    write(**{"armies/pair.yml": "game: scouts\nunits: [{type: scout, count: 2}]\n"})


def test_an_own_games_scenarios_and_lists_are_listed_played_and_exported(cli, scouts):
    listed = cli("list scouts.rules --json").json
    assert (listed["scenarios"], listed["armies"]) == (["01 patrol"], ["pair"])
    assert cli("check 'scenarios/01 Patrol.yaml' armies/pair.yml").status == 0
    assert cli("odds scouts.rules 'march r1 B2' --scenario '01 Patrol'").status == 0
    export = hulldown.Text("elsewhere/rules.json", cli("export scouts.rules").out)
    for rules in (hulldown.load("scouts.rules"), hulldown.load(export, files=False)):
        assert rules.armies == ("pair",)
        view = rules.start().view()
        assert [unit["id"] for unit in view["units"] + view["reserves"]] == ["r1", "b1", "b2"]


def test_faulty_files_beside_a_game_are_only_warnings(cli, scouts):
    write(**{"armies/torn.yaml": "game: [scouts\n", "scenarios/01 Patrol.yaml": PATROL.replace("pair", "trio")})
    problems = hulldown.check("scouts.rules")
    assert {(Path(each.file).name, each.severity) for each in problems} == {
        ("torn.yaml", "warning"),
        ("01 Patrol.yaml", "warning"),
    }
    assert cli("export scouts.rules").status == 0


def test_a_game_that_fields_its_own_units_begins_as_it_did(cli, scouts):
    write(**{"scouts.rules": SCOUTS.replace("step game:", "step game:\n    create scout for red at D4")})
    export = hulldown.Text("rules.json", cli("export scouts.rules").out)
    for rules in (hulldown.load("scouts.rules"), hulldown.load(export)):
        assert [unit["at"] for unit in rules.start().view()["units"]] == ["D4"]
        assert [unit["at"] for unit in rules.start("01 patrol").view()["units"]] == ["A1", "D4"]


# No units


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check scouts.rules", 0),
        ("test scouts.rules --games 0", 0),
        ("play scouts.rules", 0),
        ("simulate scouts.rules --games 1 --jobs 1 --engine python", 0),
        ("compare far.rules --games 2 --jobs 1 --engine python --bots random", 0),
        ("odds scouts.rules march r1 B2", 1),
    ],
)
def test_a_game_with_no_units_says_so(cli, line, status):
    write(**{"scouts.rules": SCOUTS, "far.rules": 'house rules "Far" for scouts\nunit rider is a scout\n'})
    ran = cli(line)
    assert ran.status == status
    assert (ran.out + ran.err).count(" no units") == 1
    assert "drawn" not in ran.err


def test_the_hint_for_no_units_is_a_scenario_that_works(cli):
    write(**{"scouts.rules": SCOUTS})
    (notice,) = hulldown.load("scouts.rules").start().notices
    game = hulldown.load("scouts.rules").start(hulldown.Text("s.yaml", "\n".join(notice.hint.split('"')[1::2])))
    assert (game.notices, len(game.choices())) == ((), 16)


# The wrong kind of file

KINDS = {
    "army.yaml": ("game: tactical\nunits: [{type: tank, count: 2}]\n", "an army list", "hulldown check army.yaml"),
    "my fight.yaml": (
        "game: tactical\nunits: [{type: tank, side: red, at: A1}]\n",
        "a scenario",
        'hulldown play tactical --scenario "my fight.yaml"',
    ),
    "plan.yaml": ("game: tactical\nscenarios: [duel]\n", "the plan of a campaign", "campaign start plan.yaml"),
    "save.json": ('{"format": "hulldown-save"}', "a saved game", "hulldown replay save.json"),
    "war.json": ('{"format": "hulldown-campaign"}', "a campaign file", "hulldown campaign play war.json"),
    "book.html": ("<!doctype html>\n<p>Rules: many</p>\n", "a page to read", "hulldown rulebook"),
    "club.rules": ('house rules "Club" for tactical\n', "a pack of house rules", "--with club.rules"),
}
PLACES = {
    "rulebook {} --out out.md": "club.rules",
    "list tactical --with {}": "club.rules",
    "list tactical --scenario {}": "my fight.yaml",
    "campaign start {} out.json": "plan.yaml",
    "campaign roster {}": "war.json",
    "replay {}": "save.json",
    # These lack something too, but the file is the first thing to mend.
    "rulebook {}": "club.rules",
    "campaign start {}": "plan.yaml",
    "campaign train {}": "war.json",
    "campaign record {}": "war.json",
    "new {}": "club.rules",
}


@pytest.mark.parametrize(
    ("line", "file"), [(line, file) for line, right in PLACES.items() for file in KINDS if file != right]
)
def test_a_file_in_the_wrong_place_is_told_what_it_is_and_what_takes_it(cli, line, file):
    text, noun, command = KINDS[file]
    write(**{file: text})
    (problem,) = cli(line.format(shlex.quote(file)), "--json").json["problems"]
    assert problem["message"].startswith(f"this is {noun}, not ")
    assert command in problem["hint"]


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("odds army.yaml", 1, "this is an army list"),
        ("odds save.json", 2, "Missing argument"),
        ("rulebook tactical", 2, "Missing option '--out'"),
        ("rulebook lost.rules", 2, "Missing option '--out'"),
        ("rulebook army.yaml --part some", 2, "--part"),
        ("campaign train war.json", 2, "Missing argument"),
    ],
)
def test_what_is_missing_is_asked_for_unless_the_file_is_of_the_wrong_kind(cli, line, status, said):
    write(**{file: text for file, (text, _, _) in KINDS.items()})
    ran = cli(line)
    assert (ran.status, said in ran.err) == (status, True), ran.err


def test_a_scenario_that_forgets_its_sides_is_not_taken_for_an_army_list(cli):
    write(**{"s.yaml": "game: tactical\nunits: [{type: tank}]\n"})
    assert 'has no "side"' in cli("list tactical --scenario s.yaml").err


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("export tactical --out x.html", "hulldown rulebook"),
        ("export tactical --out x.PDF", "hulldown rulebook"),
        ("rulebook tactical --out x.json", "hulldown export"),
        ("compare heads_down --report x.md", "hulldown rulebook"),
        ("new tactical x.json", "hulldown export"),
    ],
)
def test_the_wrong_kind_of_output_names_the_verb_that_writes_it(cli, line, verb):
    ran = cli(line)
    assert ran.status
    assert verb in ran.err
    assert not list(Path().iterdir())


# Names and titles

ODD = "a\x1b[2J\nforged\u202e"


def tame(text):
    return "\x1b" not in text and "\u202e" not in text and "\nforged" not in text


def test_titles_and_names_cannot_drive_the_terminal_or_the_report(cli):
    write(**{"scouts.rules": SCOUTS, f"{ODD}.rules": 'house rules "Far\u202e" for scouts\nunit rider is a scout\n'})
    unit = {"id": "r\x1b[2J\u202e", "type": "scout", "side": "red", "at": "A1"}
    write(**{f"{ODD}.yaml": json.dumps({"game": "scouts", "title": ODD, "units": [unit, unit | {"id": "x\x1b"}]})})
    write(**{"army.yaml": json.dumps({"game": "scouts", "title": ODD, "units": [{"type": "scout"}]})})
    given = (f"{ODD}.rules", "--scenario", f"{ODD}.yaml")
    runs = [
        cli("check army.yaml", f"{ODD}.yaml"),
        cli("play", *given, "--save", f"{ODD}.json", typed=["board", "1"]),
        cli("compare", *given, *shlex.split("--games 2 --jobs 1 --engine python --bots random --report r.html")),
        cli("rulebook", *given, "--out", f"{ODD}.md"),
    ]
    assert [ran.status for ran in runs] == [0] * 4
    runs += [cli("check", f"{ODD}.gone"), cli("rulebook tactical --out", ODD)]
    assert [tame(ran.out + ran.err) for ran in runs] == [True] * 6
    assert "a?[2J?forged?" in runs[0].out
    assert tame(Path("r.html").read_text()) and tame(Path(f"{ODD}.md").read_text())


# Windows


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("saves/tactical-1.json", "saves/tactical-1.json"),
        ("my club.rules", '"my club.rules"'),
        ("Bob's.rules", '"Bob\'s.rules"'),
        ("R&D(2),v1.rules", '"R&D(2),v1.rules"'),
        ("-1.json", "./-1.json"),
        ("$5.rules", "'$5.rules'"),
    ],
)
def test_a_suggested_command_uses_the_quotes_that_every_shell_reads(name, written):
    assert common.quoted(name) == written
    assert Path(*shlex.split(written)) == Path(name)


def test_wildcards_are_expanded_where_the_shell_does_not(cli, monkeypatch, capsys):
    write(**{"a.yaml": "game: nowhere\n", "b.yaml": "game: never\n"})
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(typer.core.os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["hulldown", "check", "*.yaml", "--json"])
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    main()
    assert {problem["file"] for problem in json.loads(capsys.readouterr().out)["problems"]} == {"a.yaml", "b.yaml"}


def test_the_next_player_cannot_recall_what_was_typed(cli):
    readline = pytest.importorskip("readline")
    readline.add_history("deploy r1 H1")
    keyboard.hand_over("blue")
    assert readline.get_current_history_length() == 0
