import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import hulldown
from hulldown.frontends.cli import common, verbs

TINY = """game "Tiny"
sides: north, south
step game:
    north chooses:
        yield:
            south wins
"""


def test_version(cli):
    assert cli("--version").out == f"hulldown {version('hulldown')}\n"


@pytest.mark.parametrize("verb", ["list", "new", "check", "test", "odds", "play", "replay", "export"])
def test_every_verb_has_help(cli, verb):
    assert f"\n  {verb} " in cli("--help").out
    ran = cli(f"{verb} --help")
    assert ran.status == 0
    assert f"Usage: hulldown {verb}" in ran.out


@pytest.mark.parametrize(
    "line",
    [
        "chek x",
        "check",
        "check tactical --option size",
        "play tactical --bots a,b,c",
        "new tactical",
        "test x --games -1",
    ],
)
def test_wrong_usage_is_status_2(cli, line):
    ran = cli(line)
    assert (ran.status, ran.out) == (2, "")
    assert "Usage:" in ran.err


def test_a_new_module_is_a_new_verb_and_a_broken_one_spoils_no_other(cli, tmp_path, monkeypatch):
    (tmp_path / "extra.py").write_text("def wave_flag():\n    print('waved')\nCOMMANDS = [wave_flag]\n")
    (tmp_path / "absent.py").write_text("import no_such_library\n")
    monkeypatch.setattr(verbs, "__path__", [*verbs.__path__, str(tmp_path)])
    assert cli("wave-flag").out == "waved\n"
    assert "absent.py are left out" in cli("--help").err


def test_list(cli):
    assert "tactical" in cli("list --json").json["games"]
    assert "  tactical\n" in cli("list").out
    listed = cli("list tactical --with dig_in --json").json
    assert "duel" in listed["scenarios"]
    assert "heads_down" in listed["packs"]
    assert listed["options"]["protection"] == ["1", "2"]
    text = cli("list tactical --with dig_in").out
    assert all(entry["name"] in text for entry in listed["names"])
    assert "hit_number(attacker, target): number" in text


@pytest.mark.parametrize("game", hulldown.games())
def test_new_works_for_every_game(cli, game):
    assert cli(f"new {game} club.rules --json").json == {"files": ["club.rules"]}
    assert cli("check club.rules --json").json == {"problems": []}
    own = hulldown.run_examples(hulldown.load("club.rules"), packs_only=True)
    assert [result.passed for result in own] == [True]


def test_new_writes_a_plugin(cli):
    files = cli("new --plugin skirmish --json").json["files"]
    assert str(Path("skirmish", "pyproject.toml")) in files
    assert cli("new --plugin skirmish").status == 1


def test_the_starter_example_fails_without_the_starter_rule(cli):
    cli("new tactical club")
    text = Path("club.rules").read_text()
    Path("club.rules").write_text(text.replace("add 1 to hit_number", "add 0 to hit_number"))
    assert cli("test club.rules --games 0 --json").json["examples"]["failed"] == 1


def test_new_for_a_game_that_is_not_installed(cli):
    Path("tiny.rules").write_text(TINY)
    Path("packs").mkdir()
    assert "hulldown new tiny.rules mine.rules" in cli("new tiny.rules packs/mine.rules").err
    assert cli("new tiny.rules mine.rules").status == 0
    assert cli("test mine.rules --games 1 --json").json["examples"]["passed"] == 1


@pytest.mark.parametrize(
    "line", ["new tactical mine.rules", "export tactical --out mine.rules", "play tactical --save mine.rules"]
)
def test_a_file_is_never_overwritten(cli, line):
    Path("mine.rules").write_text("my life's work")
    ran = cli(line)
    assert (ran.status, Path("mine.rules").read_text()) == (1, "my life's work")
    assert "left alone" in ran.err


def test_check_accepts_the_samples(cli, samples):
    ran = cli("check", *samples.glob("*.rules"), samples / "duel.yaml")
    assert ran.status == 0
    assert ran.out.startswith("No problems")


@pytest.mark.parametrize(
    ("name", "line", "hint"),
    [
        ("missing_colon.rules", 3, ":"),
        ("misspelt_value.rules", 4, "did you mean hit_number?"),
        ("name_out_of_reach.rules", 4, "attacker and target"),
        ("off_the_board.yaml", 4, "A1 to H8"),
        ("uneven_indent.rules", 5, "spaces"),
        ("unit_as_number.rules", 4, "target's"),
        ("unknown_rule.rules", 3, 'did you mean "Long shots"?'),
        ("unknown_type.yaml", 4, "did you mean tank?"),
    ],
)
def test_broken_samples(cli, samples, name, line, hint):
    path = samples / "broken" / name
    ran = cli("check --json", path)
    (problem,) = ran.json["problems"]
    assert set(problem) >= {"severity", "code", "file", "line", "column", "message", "hint"}
    assert (ran.status, problem["line"]) == (1, line)
    assert hint in problem["hint"]
    assert f"{path}:{line}: error" in cli("check", path).out


@pytest.mark.parametrize("verb", ["list", "check", "test", "play", "export", "odds {} end_turn"])
@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("nowhere.rules", "check the spelling"),
        ("tactcal", "did you mean tactical?"),
        ("tactical --option sise=6", "did you mean size?"),
        ("tactical --with heads_dwn", "did you mean heads_down?"),
        ("tactical --scenario dual", "did you mean duel?"),
        ("tactical --with a.rules --with b.rules", "a.rules"),
    ],
)
def test_bad_input_is_status_1_with_a_hint_in_text_and_json(cli, verb, rules, said):
    for name, limit in (("a", 5), ("b", 6)):
        Path(f"{name}.rules").write_text(f'house rules "{name}" for tactical\nreplace value round_limit: {limit}\n')
    line = verb.format(rules) if "{}" in verb else f"{verb} {rules}"
    ran = cli(line)
    assert ran.status == 1
    assert said in ran.out + ran.err
    ran = cli(line, "--json")
    assert ran.status == 1
    assert ran.json["problems"][0]["hint"]


@pytest.mark.parametrize("line", ["check cut.json", "play cut.json", "replay cut.json", "odds cut.json end_turn"])
def test_a_save_that_is_cut_short(cli, line):
    hulldown.load("tactical").start(seed=1).save("cut.json")
    Path("cut.json").write_text(Path("cut.json").read_text()[:900])
    ran = cli(line)
    assert ran.status == 1
    assert "cut short" in ran.out + ran.err


def test_test(cli):
    ran = cli("test heads_down --games 2 --json")
    assert ran.status == 0
    assert ran.json["examples"]["passed"] >= 1
    assert (ran.json["examples"]["failed"], ran.json["self_play"]["games"], ran.json["self_play"]["faults"]) == (
        0,
        2,
        0,
    )
    assert "Easy hits" in ran.json["rules_never_fired"]


def test_test_reports_a_failed_example_and_a_dead_end(cli, samples):
    Path("wrong.rules").write_text((samples / "heads_down.rules").read_text().replace("1/6", "1/2"))
    ran = cli("test wrong.rules --games 0")
    assert ran.status == 1
    assert "wrong.rules:11: error: the chance that b1 is removed is 1/6, not 1/2" in ran.out
    Path("stuck.rules").write_text('house rules "Stuck" for tactical\nrule "No rest":\n    forbid end_turn\n')
    ran = cli("test stuck.rules --games 1 --json")
    assert ran.status == 1
    assert ran.json["self_play"]["faults"] == len(ran.json["self_play"]["details"]) > 0


def test_odds(cli):
    odds = cli('odds tactical "attack r1 b1" --scenario duel --json').json
    assert (odds["exact"], odds["removed"]) == (True, {"b1": "1/3"})
    assert [modifier["rule"] for modifier in odds["modifiers"]] == ["Long shots"]
    text = cli("odds heads_down attack r1 b1 --scenario duel").out
    assert "1/6 (16.7%)  b1 is removed" in text
    assert "hit_number is 6" in text
    assert "add 1 to hit_number  [Soldiers keep their heads down, " in text
    assert "heads_down.rules:5]" in text
    assert "Assuming" in cli("odds tactical attack r3 b2 --scenario duel").out
    assert cli("odds tactical attack b2 r3 --scenario duel --after end_turn --json").json["removed"] == {"r3": "2/3"}


def test_sampled_odds_have_error_bars(cli, monkeypatch):
    from fractions import Fraction

    half = Fraction(1, 2)
    outcomes = hulldown.Outcome(half, ("b1 is removed",), 0.01), hulldown.Outcome(half, (), 0.01)
    sampled = hulldown.Odds("attack r1 b1", False, {"b1": half}, outcomes, (), (), (), (), {"b1": 0.01}, 10_000)
    monkeypatch.setattr(hulldown.Game, "odds", lambda *_: sampled)
    text = cli("odds tactical attack r1 b1 --scenario duel").out
    assert "10,000 samples" in text
    assert "b1: 50.0% ± 1.0%" in text


def test_a_refused_choice_names_its_rule(cli):
    ran = cli("odds tactical attack r3 b3 --scenario duel")
    assert ran.status == 1
    assert "the target is out of range" in ran.err
    assert '"attack"' in ran.err


def test_an_export_plays_the_same(cli, samples):
    exported = cli("export heads_down --scenario", samples / "duel.yaml")
    assert cli("export heads_down --out rules.json --scenario", samples / "duel.yaml").status == 0
    assert json.loads(Path("rules.json").read_text()) == exported.json
    assert cli("check rules.json").status == 0
    assert cli("odds rules.json attack r1 b1 --json").json["removed"] == {"b1": "1/6"}


def test_users_text_is_not_markup(cli):
    Path("odd.rules").write_text(TINY.replace("yield:\n", 'yield:\n            "[/bold] [red]up :smile:"\n'))
    assert "[/bold] [red]up :smile:" in cli("list odd.rules").out
    assert "[/bold] [red]up :smile:" in cli("play odd.rules").out
    assert "[/x].rules" in cli("play [/x].rules").err
    assert common.printable("\x1b[2J") == "?[2J"


def test_a_fault_of_our_own_gives_no_traceback(cli, monkeypatch):
    monkeypatch.delenv("HULLDOWN_DEBUG")
    monkeypatch.setattr(hulldown, "games", lambda: 1 / 0)
    ran = cli("list --json")
    assert (ran.status, ran.json["problems"][0]["code"]) == (1, "internal")
    assert "Traceback" not in ran.err


@pytest.mark.parametrize("verb", ["export", "list"])
def test_a_closed_pipe_is_quiet(verb):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "hulldown.frontends.cli", verb, "tactical"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")


def test_the_commands_in_the_manual_run(cli):
    manual = (Path(__file__).parents[4] / "docs" / "commands.md").read_text(encoding="utf-8")
    lines = [line for block in re.findall(r"```sh\n(.*?)```", manual, re.DOTALL) for line in block.splitlines()]
    assert {cli(line.removeprefix("hulldown ")).status for line in lines} == {0}


def test_testing_a_pack_tells_how_games_end_and_only_of_its_own_idle_rules(cli):
    Path("club.rules").write_text(
        'house rules "Club" for tactical\nrule "Idle":\n    add 1 to hit_number when rounds_played is 99\n'
        'victory "Walkover":\n    before deployment:\n        red wins\n'
    )
    told = cli("test club.rules --games 1").out
    assert "takes 0 decisions" in told and "Endings: Walkover (100%)" in told
    assert "  Idle\n" in told and "Long shots" not in told
