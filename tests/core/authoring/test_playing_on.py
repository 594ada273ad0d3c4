"""Examples that play on to a step, and that ask what ran."""

import pytest

import hulldown
from core.play.proving import failures, problem, rule, yard

# Of the yard's actions that name nothing, only end_turn is left.
QUIET = rule("forbid go", "forbid read", "forbid throw", title="Quiet")
DUSK = """track dusks: 0
step dusk:
    add 1 to dusks
    roll gloom: d6
    if gloom is at least 5:
        work
        red may light_fire:
            add 100 to dusks
""" + rule("after round:", "    dusk")


def example(*lines):
    return "\n    ".join(['example "On":', "given red tank r1 at A1", "given blue tank b1 at A2", *lines]) + "\n"


def test_each_line_plays_on_to_the_next_time_and_follows_the_dice():
    lines = [
        "then dusk did not run",
        "when play goes on to dusk",
        "then dusks is 1",
        "then the chance that work ran is 1/3",
    ]
    lines += ["when play goes on to dusk", "then dusks is 2 and gloom ran and light_fire did not run"]
    assert failures(yard(QUIET + DUSK + example(*lines))) == []


def test_what_ran_is_of_the_last_choice_and_not_of_what_was_replaced():
    spared = rule("instead of hit:", "    work")
    lines = ["when strike r1 b1", "then strike ran and work ran and hit did not run", "when read", "then not work ran"]
    rules = yard(spared + example(*lines))
    assert failures(rules) == []
    assert "has not taken place" in hulldown.rulebook(rules, "md", "details")


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["when end_turn", "then hit ran"], "it is not so that hit ran"),
        (["when end_turn", "then turn did not run"], "it is not so that turn did not run"),
        (["when end_turn", "then turn ran and result is 3"], "result is 0"),
        (["when play goes on to hit", "then yes"], "the game ends before hit"),
        (["when play goes on to rund", "then yes"], "did you mean round?"),
        (["then figure ran"], "figure is a value"),
    ],
)
def test_failures_are_explained(lines, said):
    (found,) = failures(yard(QUIET + example(*lines)))
    assert said in found


def test_play_that_never_gets_there_is_given_up():
    (found,) = failures(yard(rule("forbid go") + example("when play goes on to hit", "then yes")))
    assert "does not come to hit in 1000 decisions" in found


def test_a_rule_cannot_ask():
    assert "only an example" in problem(yard, rule("add 1 to figure when hit ran")).message
