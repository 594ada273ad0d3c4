"""Other ways to say a thing, on a board where red has r1 at A1, r2 at B2 and r3 at E1, and blue b1 at B3."""

import pytest

import hulldown
from core.play.proving import after, problem, rule, start, track, yard

GIVEN = """
terrain hill
example "Wordings":
    given red soldier r1 at A1 facing north
    given red tank r2 at B2 facing SouthEast
    given red heavy r3 at E1
    given blue soldier b1 at B3
    given A1 is hill
"""


def holds(test):
    (result,) = hulldown.run_examples(yard(f"{GIVEN}    then {test}"))
    assert all(found.code == "example" for found in result.problems), result.problems
    return result.passed


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("r2's strength is 3 or more", "r2's strength is 4 or more"),
        ("r2's strength is 3 or less", "r2's strength is 2 or less"),
        ("19:31 is after 19:30", "19:30 is after 19:30"),
        ("06:00 is before 19:30", "19:30 is before 19:30"),
        ("r1 is on a hill", "r2 is on hill"),
        ("r2 is adjacent to b1", "r1 is touching b1"),
        ("distance between r1 and r3 is 4", "distance between r1 and r3 is 5"),
        ("r1's facing is n and r2's facing is south_east", "r1's facing is south"),
        ("red has no reserves and red has enemies", "red has casualties"),
        ("r1 is within 1 of r1's friends that are tank", "r1 is within 3 of r1's friends that are heavy"),
        ("b1 is next to red's units where its strength is 3", "b1 is next to red's units where its strength is 1"),
        ("the chance that r1 is soldier is 6 in 6", "the chance that r1 is soldier is 1 in 6"),
    ],
)
def test_a_wording(true, false):
    assert (holds(true), holds(false)) == (True, False)


def test_the_words_of_a_wording_are_still_free_as_names():
    names = "option fog: on or off\ntrack north: 4\ntrack after: 4\n"
    game = start(names + rule("set figure to north when fog is on and north is after"))
    assert track(after(game, "read"), "result") == 4


def test_a_limit_may_come_before_the_phase():
    pack = "phase lull:\n    red takes an action\n    red takes an action\n"
    pack += "action rest once per game during lull:\n    work\n" + rule("after go:", "    lull")
    game = start(pack)
    assert game.why_not("rest") and after(game, "go", "rest").why_not("rest")


def test_a_step_can_be_run_again_with_other_arguments():
    game = start(rule("instead of note:", "    note(digit - 1)"))
    assert track(after(game, "go"), "trail") == 4
    assert "note(digit - 1)" in problem(yard, rule("before note:", "    subtract 1 from digit")).hint


def test_each_die_of_a_pool_can_be_altered():
    pack = "action volley:\n    roll shots: 2 dice\n    set result to total of shots\n"
    cure = "set shots to (shots giving it + 1)"
    assert cure in problem(yard, pack + rule("add 1 to shots")).hint
    game = start(pack + rule("after shots:", f"    {cure}"), dice="manual")
    assert track(after(game, "volley", "roll 3", "roll 3"), "result") == 8


@pytest.mark.parametrize(
    ("dice", "taken", "left"),
    [("6, 6, 6", "6", (6, 6)), ("2, 5, 2, 3", "2, 3, 3", (5, 2)), ("1, 2", "4", (1, 2)), ("3, 3", "3, 3", ())],
)
def test_a_number_leaves_a_group_only_as_often_as_it_is_taken(dice, taken, left):
    pack = f"value pool: [{dice}]\n" + rule(f"subtract [{taken}] from pool", "add [9, 9] to pool")
    pack += f"action list:\n    for each n in ([{dice}] - [{taken}]) + pool:\n        note(n)"
    assert track(after(start(pack), "list"), "trail") == int("".join(map(str, (*left, *left, 9, 9))))
