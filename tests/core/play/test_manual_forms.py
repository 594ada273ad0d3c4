"""Forms that the manual allows are accepted, and what is refused says what is really wrong."""

import re

import pytest

import hulldown
from core.play.proving import FAULTS, FIELD, after, failures, pack, problem, rule, track, yard
from hulldown import Draft, Text

TABLE = """game "Range"
sides: red, blue
board: 20" by 20" table
terrain rock
unit tank:
    diameter: 2"
deck luck:
    rank: numbers from 1 to 6
pile hand on each side, seen by all
track scars on each unit: a group of harm
track harm: bent or burnt
value wide(area: shape): area's width is more than 3"
action draw:
    move first 5 of luck to side's hand
step game:
    red takes an action
    red takes an action
"""
GIVEN = 'example "E":\n  given red tank r1 at 5,5\n  given rock k1 at 12,12 size 6" by 4"\n  '


def figure(text):
    return track(after(yard(text).start(FIELD), "read"), "result")


@pytest.mark.parametrize("name", ["break_in_brackets", "has_no_pile", "feature_width", "needs_brackets"])
def test_the_reported_packs_are_accepted(name):
    assert [found.code for found in hulldown.load(FAULTS / f"{name}.rules").warnings] == ["unused"]


@pytest.mark.parametrize(
    "lines",
    [
        ["then red has no hand and not red has hand", "when draw", "then red has hand and blue has no hand"],
        ["when draw", "then number of red's hand is 5"],
        ["then r1 has no scars"],
        ["then k1's width is 4\" and k1's depth is 6\" and total of rock's width is 4\" and k1 is wide"],
        ["then r1's width is 2\" and r1 is not wide"],
        ['then (circle of 3" / 2 around r1)\'s width is 3"'],
        ['then (point 2" + 1" from r1 toward n)\'s y is 8"'],
        ["then total of numbers from 1 + 2 to 4 is 7"],
    ],
)
def test_piles_shapes_and_sums_stand_where_the_manual_says(lines):
    assert failures(yard(GIVEN + "\n  ".join(lines), game=TABLE)) == []


@pytest.mark.parametrize(
    ("written", "part"),
    [
        ("distance from first of units to A1", "first of units"),
        ("item 1 + 1 of [4, 5]", "1 + 1"),
        ("number of places from A1 toward first of directions", "first of directions"),
        ("position of 2 * 2 in [4, 5]", "2 * 2"),
    ],
)
def test_where_brackets_are_needed_the_hint_shows_them(written, part):
    assert problem(yard, rule(f"set figure to {written}")).hint == f"put it in brackets here: ({part})"
    assert yard(rule(f"set figure to {written.replace(part, f'({part})')}")).warnings == ()


@pytest.mark.parametrize("indent", ["", "    ", "         "])
def test_a_line_goes_on_until_its_bracket_closes(indent):
    broken = f"(total of (numbers from 1\n{indent}to 6 # so far\n\n{indent}while it is less\n{indent}than 4))"
    assert figure(rule(f"set figure to {broken}", "add 1 to figure")) == 7
    assert figure(f"value v(k:\n{indent}number): k\n" + rule("set figure to v(2)")) == 2


def test_a_bracket_that_never_closes_hides_no_later_fault():
    with pytest.raises(hulldown.RulesError) as raised:
        yard("value v: (1 + 2\nvalue w: nonsense")
    assert [(found.line, found.code) for found in raised.value.problems] == [(2, "syntax"), (3, "unknown-name")]


@pytest.mark.parametrize("text", ["action board:\n  work", "action sides:\n  work", "unit board"])
def test_the_board_and_the_sides_take_no_names(text):
    assert yard(text).warnings == ()
    assert yard(text, "replace board: 6 by 6 squares").start(FIELD).view()["board"]["columns"] == 6


def test_the_reported_action_called_board_has_no_warning():
    assert hulldown.check(FAULTS / "action_called_board.rules") == []


def test_a_loop_names_its_rules_with_their_lines():
    path = FAULTS / "loop_names.rules"
    assert f'"Bold" at {path}:5 and "Quick" at {path}:7' in problem(hulldown.load, path).message


@pytest.mark.parametrize(
    "lines",
    [
        ["set opponent to red"],
        ["set side's opponent to red"],
        ["add 1 to rows"],
        ["forbid empty"],
        ["set facing to n"],
        ["after go:", "  set opponent to red"],
        ["after go:", "  set side's opponent to red"],
        ["after go:", "  set turn_order to [red]"],
        ["after go when opponent is red:", "  work"],
    ],
)
def test_what_is_built_in_is_said_to_be(lines):
    found = problem(yard, rule(*lines))
    assert " is built in" in found.message
    assert "opponent to" not in lines[-1] or re.search("change|modify", found.message + found.hint)
    assert found.hint


@pytest.mark.parametrize("dice", ["6, 6, 2", "6 6 2", "6, 6 and 2", "6,6\n  when roll 2"])
def test_an_example_rolls_several_dice(dice):
    opening = rule("before game:", "  roll opening: 3d6", "  set result to opening")
    assert (
        failures(yard(f'{opening}example "E":\n  given red tank r1 at A1\n  when roll {dice}\n  then result is 14'))
        == []
    )


@pytest.mark.parametrize("odd", ["\u200b", "\ufeff"])
def test_a_file_and_a_draft_agree_about_invisible_spaces(tmp_path, odd):
    text = pack(f'track cafe\u0301: 0\nrule "R":\n{odd}  add caf\u00e9 to hit_{odd}number{odd}', game="tactical").text
    (path := tmp_path / "odd.rules").write_text(text, encoding="utf-8")
    assert hulldown.check(path) == hulldown.check(Text("odd.rules", text)) == []
    assert Draft(Text("odd.rules", text)).problems == ()
    (found,) = Draft(Text("odd.rules", text + f"  add {odd}{odd} nonsense to hit_number")).problems
    assert (found.line, found.column) == (5, 10)
