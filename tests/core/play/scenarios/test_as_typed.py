"""Numbers in quotes, and hexes by number."""

import re

import pytest

import hulldown
from hulldown import Text
from hulldown.campaigns.plan import read_plan
from hulldown.play.scenarios.armies import read_army
from hulldown.play.scenarios.scenario import read_scenario

HEXES = Text(
    "hexes.rules",
    """game "Hexes"
sides: red, blue
board: 12 by 9 hexes
option night: no or yes
unit scout
terrain hill
track ready: yes or no
action march(mover: friendly unit, goal: place):
    move mover to goal
step game:
    red takes an action
""",
)


def start(lines):
    return hulldown.load(HEXES).start(Text("s.yaml", f"game: hexes\n{lines}\n"))


def in_quotes(text):
    return re.sub(r"(?<=[ \[])(\d+(\.\d+)?)\b", r'"\1"', text)


def test_a_count_in_quotes_is_a_count():
    text = "version: 1\ngame: g\nunits: [{type: a, count: 2}]\nplatoons: [{units: [{type: b, count: 3}]}]\n"
    assert [line.count for line in read_army(Text("a.yaml", in_quotes(text))).lines] == [2, 3]


def test_every_number_of_a_scenario_may_be_in_quotes():
    text = "version: 1\ngame: g\ntable: {width: 48, depth: 36.5}\nunits: [{type: a, side: b, at: [10, 6.5]}]\n"
    text += "features: [{type: c, at: [1, 2], length: 6, width: 4, diameter: 0.5, facing: 30}]\n"
    scenario = read_scenario(in_quotes(text), "s.yaml")
    assert (scenario.table, scenario.units[0].place.value) == ((4800, 3650), "10,6.5")
    assert [entry.value for entry in scenario.features[0].size] == ["6", "4", "0.5"]
    assert read_scenario("game: g\nboard: {columns: '12', rows: ' 9'}\n", "s.yaml").board == (12, 9)


def test_a_version_in_quotes_is_heeded():
    with pytest.raises(hulldown.RulesError, match="newer than this program"):
        read_plan(Text("c.yaml", 'version: "2"\ngame: g\nscenarios: [a]\nsides: {red: {army: b}}\n'))


@pytest.mark.parametrize(("count", "said"), [("two", 'but is "two"'), ("0", "at least 1"), ("2.5", "a whole number")])
def test_quotes_do_not_excuse_a_wrong_count(count, said):
    with pytest.raises(hulldown.RulesError, match=said):
        read_army(Text("a.yaml", f'game: g\nunits: [{{type: a, count: "{count}"}}]\n'))


@pytest.mark.parametrize("yes", ['"yes"', "'True'", '"ON"'])
def test_yes_may_be_in_quotes(yes):
    game = start(f"options: {{night: {yes}}}\ntracks: {{ready: {yes}}}")
    assert (game.options["night"], game.view()["tracks"]["ready"]) == ("yes", True)


@pytest.mark.parametrize(("number", "name"), [("0503", "E3"), ('"0503"', "E3"), ("1209", "L9"), ("0101", "A1")])
def test_a_hex_may_be_given_by_column_and_row(number, name):
    lines = "terrain: {{{0}: hill}}\nunits: [{{type: scout, side: red, at: {0}}}]"
    assert start(lines.format(number)).view() == start(lines.format(name)).view()


def test_a_choice_may_name_a_hex_by_number_and_is_recorded_by_letter():
    game = start("units: [{type: scout, side: red, at: A1}]")
    game.play("march r1 0503")
    assert game.history[0].choice == "march r1 E3"


@pytest.mark.parametrize("number", ["0510", "0003", "1301", "503"])
def test_a_hex_off_the_board_is_quoted_as_written(number):
    with pytest.raises(hulldown.RulesError, match=f"(?s): {number} is not on the board.*from 0101 to 1209"):
        start(f"units: [{{type: scout, side: red, at: {number}}}]")


def test_a_list_pasted_with_its_backticks_is_told_so():
    with pytest.raises(hulldown.RulesError, match=r"(?s)a\.yaml:1: .*take out the lines of backticks"):
        read_army(Text("a.yaml", "```yaml\ngame: g\n```\n"))


def test_a_rule_file_may_name_a_hex_by_number():
    pack = """house rules "Numbers" for western_desert
example "By number":
    given axis panzer_3 x1 at 0503
    given allies crusader a1 at 1209
    then x1's place is E3 and a1's place is 1209 and x1 is at 0503
"""
    rules = hulldown.load("western_desert", hulldown.Text("numbers.rules", pack))
    assert [example.problems for example in hulldown.run_examples(rules, packs_only=True)] == [()]
