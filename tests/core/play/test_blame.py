"""Faults in play point to the pack that causes them, roundings are shown, and many rules on one step stay cheap."""

import ast

import pytest

import hulldown
from core.play.proving import FAULTS, FIELD, after, as_first_released, problem, rule, track, yard
from hulldown.kernel import memory
from hulldown.play.api import configuration_of

ENDLESS = """game "Endless"
sides: red, blue
board: 5 by 5 squares
unit soldier
unit tank
unit heavy
track left: 2
value share: 1
step game:
    repeat while left is more than 0:
        subtract 1 / share from left
    repeat until game_over:
        turn
step turn:
    repeat 3 times:
        add 0 to left
    choice
step choice:
    red takes an action
action resign:
    red loses
"""
INNOCENT = rule("instead of choice:", "  as usual", "after turn:", "  add 0 to left", title="Innocent")


@pytest.fixture
def impatient(monkeypatch):
    """A loop is given up after a thousandth of the usual turns."""
    monkeypatch.setattr(memory, "LOOP_FUEL", memory.LOOP_FUEL * 1000)


@pytest.mark.usefixtures("impatient")
def test_the_reported_endless_turn_names_the_packs_rule():
    (found,) = hulldown.check(FAULTS / "endless_turn.rules")
    assert (found.code, found.file, found.line) == ("endless", str(FAULTS / "endless_turn.rules"), 4)
    assert '"Instead of playing"' in found.message


@pytest.mark.parametrize(
    ("text", "line", "name"),
    [
        (rule("instead of choice:", "  add 0 to left"), 3, "Test"),
        (rule("forbid turn"), 3, "Test"),
        (rule("before turn:", "  cancel turn"), 3, "Test"),
        ("replace step choice:\n  add 0 to left", 2, "choice"),
        ("remove step choice", 2, "choice"),
        (rule("set share to 2"), 3, "Test"),
    ],
)
@pytest.mark.usefixtures("impatient")
def test_an_endless_loop_of_the_games_is_put_down_to_the_pack(text, line, name):
    found = problem(yard(INNOCENT, text, game=ENDLESS).start, FIELD)
    assert (found.code, found.file, found.line) == ("endless", "pack2.rules", line)
    assert f'because of "{name}"' in found.message
    assert "Innocent" not in found.message


@pytest.mark.usefixtures("impatient")
def test_a_packs_own_loop_is_its_own_fault():
    own = rule("before game:", "  repeat while left is 2:", "    add 0 to left")
    found = problem(yard(own, INNOCENT, game=ENDLESS).start, FIELD)
    assert (found.file, found.line, found.message) == ("pack1.rules", 4, '"Test" goes on for ever')


def test_another_fault_names_the_rule_that_gave_the_figure():
    found = problem(yard(rule("set share to 0"), game=ENDLESS).start, FIELD)
    assert found.message == '"game" divided by zero, with a figure that comes from "Test" at pack1.rules:3'


def test_the_reported_odds_show_the_rounding():
    odds = hulldown.load(FAULTS / "rounding_unshown.rules").start("duel").odds("attack r1 b1")
    assert odds.figures == ("hit_number is 7", "in hit_number, 7.5 is rounded down to 7")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("multiply figure by 1 / 3 rounded up", ["in figure, 10/3 is rounded up to 4"]),
        ("multiply figure by 0.25", ["in figure, 2.5 is rounded down to 2"]),
        ("add 7 / 2 to figure", ["in figure, 3.5 is rounded down to 3"]),
        ("multiply figure by 1.5", []),
    ],
)
def test_each_rounding_of_a_modifier_is_shown(line, told):
    aim = "action aim:\n  roll luck: d20\n  work when luck is at least figure\n"
    assert list(yard(aim + rule(line)).start(FIELD).odds("aim").figures[1:]) == told


def insteads(count):
    """Every third applies, adds its number to `result` and goes on as usual. The step itself asks, and so pauses."""
    lines = "instead of work when {0} - {0} / 3 * 3 is trail:", "  add {0} to result", "  as usual"
    asks = rule("after work:", "  red may wave:", "    note(1)", title="Asks")
    return asks + "".join(rule(*(line.format(n) for line in lines), title=f"R{n}") for n in range(1, count + 1))


def test_the_program_grows_in_step_with_the_rules_on_one_step():
    def size(count):
        program = configuration_of(yard(insteads(count))).prepared(FIELD).runtime.traced.program
        return sum(1 for function in program.functions.values() for _ in ast.walk(function))

    small, middling, large = map(size, (20, 40, 60))
    assert large - middling <= (middling - small) * 1.05


@pytest.mark.parametrize("load", [yard, as_first_released])
def test_each_of_many_runs_once_and_the_step_once(load):
    game = after(load(insteads(22)).start(FIELD), "go", "wave")
    assert (track(game, "result"), track(game, "trail")) == (sum(range(3, 23, 3)), 51)
