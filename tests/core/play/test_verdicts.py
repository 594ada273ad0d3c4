"""Sides that qualify at once are judged together, and a side that has lost is asked nothing more."""

import pytest

import hulldown
from core.play.proving import FAULTS, after, as_first_released, failures, track, yard
from hulldown.testing import conform

THREE = """game "Three"
sides: red, blue, green
track points on each side: 0
track over: no, reset each turn
track speaker: red
value ahead(side: side): side's points is at least 1
step game:
    repeat 2 times:
        for each side in turn_order:
            turn(side)
step turn(side: side):
    repeat until over:
        side takes an action
step crown(side: side):
    side wins when side is ahead
step ask(who: side):
    who takes an action
action pass:
    set over to yes
action resign:
    side loses
action oust(other: side):
    other loses
action claim:
    add 1 to red's points
    add 1 to green's points
"""


def claimed(rules):
    game = after(rules.start(), "claim")
    assert game.over
    return game.winners


def on_claim(*lines):
    return "\n    ".join(['rule "Verdict":\n  after claim:', *lines])


def test_the_reported_pack_draws():
    assert failures(hulldown.load(FAULTS / "two_winners.rules")) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["for each one in sides:", "  one wins when one is ahead"],
        ["for each one in sides that are ahead:", "  add 1 to one's points", "  one wins"],
        ["for each one in sides:", "  crown(one)"],
        ["for each one in sides:", "  one wins when one is ahead", "  stop when one is green", "blue wins"],
        ["red wins when red is ahead", "blue wins when blue is ahead", "green wins when green is ahead", "blue wins"],
    ],
)
def test_all_that_qualify_win_but_in_the_first_edition_only_the_first(lines):
    assert claimed(yard(on_claim(*lines), game=THREE)) == ("red", "green")
    assert claimed(as_first_released(on_claim(*lines), game=THREE)) == ("red",)


@pytest.mark.parametrize(
    ("lines", "winners"),
    [
        (["[red, green] win"], ("red", "green")),
        (["sides that are ahead wins"], ("red", "green")),
        (["sides where it is ahead lose"], ("blue",)),
        (["sides win"], ()),
        (["for each one in sides:", "  one loses"], ()),
        (["for each one in sides sorted by its points:", "  one wins"], ("blue",)),
        (["green wins when green is ahead", "red wins when red's points is 1"], ("green",)),
    ],
)
def test_groups_win_and_lose_and_an_order_that_is_written_is_kept(lines, winners):
    assert claimed(yard(on_claim(*lines), game=THREE)) == winners


def test_a_standing_victory_can_name_a_group():
    assert claimed(yard('victory "Ahead":\n  sides that are ahead win', game=THREE)) == ("red", "green")


def asked(game, *choices):
    """Who decides after some choices, until the end, if all pass."""
    sides = []
    after(game, *choices)
    while not game.over:
        sides += game.to_act
        game.play(game.choices()[0])
    return sides


@pytest.mark.parametrize(
    "turn",
    [
        ["repeat until over:", "  side takes an action"],
        ["repeat until over:", "  ask(side)"],
        ["repeat until over:", "  let who be side", "  who takes an action"],
        ["set speaker to side", "repeat until over:", "  speaker takes an action"],
        ["repeat until over:", "  for each one in sides where it is side:", "    one takes an action"],
    ],
)
def test_a_beaten_side_is_asked_nothing_and_its_turn_ends(turn):
    rules = yard("\n  ".join(["replace step turn(side: side):", *turn]), game=THREE)
    assert asked(rules.start(), "resign") == ["blue", "green"] * 2
    assert asked(rules.start(), "oust blue") == ["red", "green"] * 2


def test_in_the_first_edition_it_finished_the_round():
    assert asked(as_first_released(game=THREE).start(), "resign") == ["red", *["blue", "green"] * 2]


def test_nor_is_it_offered_a_reaction_or_a_secret_choice():
    bids = "  for each one in sides secretly:\n      one chooses:\n        bid:\n          add 1 to one's points"
    rules = yard(
        f'rule "R":\n  after oust:\n    blue may protest:\n      add 5 to blue\'s points\n  {bids}', game=THREE
    )
    assert after(rules.start(), "oust blue").to_act == ("red", "green")


def test_a_side_that_a_standing_victory_beats_is_not_asked_the_decision_that_finds_it_out():
    text = (
        'victory "Out":\n  side loses when side is blue and side is ahead\nrule "R":\n  before turn when side is blue:'
    )
    assert asked(yard(text + "\n    add 1 to blue's points", game=THREE).start()) == ["red", "green"] * 2


def test_a_loop_that_passes_the_word_on_goes_on_without_it():
    loop = """replace step game:
    repeat until red's points is 6:
        add 1 to red's points
        speaker takes an action
        set speaker to (blue if speaker is red otherwise green if speaker is blue otherwise red)"""
    game = yard(loop, game=THREE).start()
    assert (asked(game, "oust blue"), track(game, "speaker")) == (["green", "red", "green"], "red")


def test_both_engines_play_it_alike():
    conform(yard(on_claim("for each one in sides:", "  crown(one)"), game=THREE), games=2)


def test_two_victories_at_one_moment_are_warned_of():
    lines = (
        f'victory "{side}":\n    after turn:\n        {side} wins when any {side}\'s units\n'
        for side in ("red", "blue")
    )
    rules = hulldown.load(
        "tactical", hulldown.Text("rivals.rules", 'house rules "Rivals" for tactical\n' + "".join(lines))
    )
    assert [(problem.code, problem.line) for problem in rules.warnings] == [("rival-victories", 5)]
