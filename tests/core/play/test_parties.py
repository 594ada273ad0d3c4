"""Sides with no player, alliances, sixteen sides, and a deck or a bag for each side."""

import json
import re
from collections import Counter

import pytest

import hulldown
from core.play.proving import FIELD, YARD, after, failures, listed, problem, track, units, yard
from core.play.test_hidden import ENDLESS
from hulldown import Text
from hulldown.play.api import playthrough_of
from hulldown.play.saves.position import describe, restore

BEASTS = """
side beasts, with no player
track meals on each side: 0
rule "Hunger":
    after round:
        for each beast in beasts's units:
            roll prey: one of beast's enemies
            remove prey
            add 1 to beasts's meals
victory "Wiped out":
    side loses when no side's units
"""
WILD = Text("wild.yaml", FIELD.text + "  - {type: heavy, side: beasts, at: C5}\n")
THREE = YARD.replace("sides: red, blue", "sides: red, blue, green")
TRIO = Text("trio.yaml", FIELD.text + "  - {id: g1, type: tank, side: green, at: C5}\n")
PACTS = """
action befriend(other: side):
    make side and other allies
action betray(other: side):
    make side and other enemies
"""


def survives_a_save(game):
    position, prepared = json.loads(game.saved())["position"], playthrough_of(game).prepared
    return describe(prepared, restore(prepared, position, False)) == position


def test_nobody_is_seated_for_a_side_with_no_player_and_it_is_everyones_enemy():
    game = yard(BEASTS).start(WILD)
    assert game.sides == ("red", "blue") and game.view()["sides"]["beasts"]["player"] is False
    assert "strike r1 be1" in listed(game) and "strike b1 be1" in listed(after(game, "end_turn"))
    after(game, "end_turn")
    assert game.to_act == ("red",) and len(game.view()["casualties"]) == 1
    assert game.view()["sides"]["beasts"]["tracks"] == {"meals": 1}
    assert survives_a_save(game) and "beasts" in hulldown.picture(game.view())


def test_it_does_not_stop_the_last_side_from_winning():
    game = after(yard(BEASTS).start(WILD), "strike r1 b1", "strike r1 b2")
    assert game.winners == ("red",) and "be1" in units(game)


def test_it_can_win():
    game = after(
        yard(BEASTS + 'victory "Fed":\n    beasts win when beasts\'s meals is 1').start(WILD), "end_turn", "end_turn"
    )
    assert game.winners == ("beasts",)


def test_its_choices_are_passed_over_and_its_dice_are_typed_by_the_first_side():
    rules = yard(BEASTS + 'rule "Stirring":\n    before round:\n        turn(beasts)\n        roll mood by beasts: d6')
    game = rules.start(WILD, dice="manual")
    assert game.to_act == ("red",) and len(listed(game, "roll")) == 6
    assert "end_turn" in listed(after(game, "roll 1"))
    assert "has no player" in problem(yard, BEASTS + "action ask:\n    beasts takes an action").message


def test_it_follows_those_that_play_when_an_option_leaves_some_out():
    game = YARD.replace(
        "sides: red, blue", "option players: 2 or 4\nsides: players of red, blue, green, gold in 2 teams"
    )
    example = (
        'example "Fed":\n    given red tank r1 at A1\n    given beasts tank x1 at A2\n    given blue tank b1 at A3\n'
    )
    example += "    then x1's side is beasts and number of x1's enemies is 2 and beasts is not allied with red\n"
    assert failures(yard(BEASTS + example, game=game)) == []


def test_bots_play_with_it(crash_course):
    report = hulldown.simulate(yard(BEASTS, game=ENDLESS), WILD, games=20, bots=["learner", "greedy"], jobs=1)
    assert report.games == 20 and report.wins.keys() == {"red", "blue"}


def test_an_alliance_is_made_and_broken():
    game = after(yard(PACTS, game=THREE).start(TRIO), "befriend green")
    assert game.log()[-1].text == "red and green become allies"
    assert {text.split()[-1] for text in listed(game, "strike")} == {"b1", "b2"}
    assert [held["allies"] for held in game.view()["sides"].values()] == [["green"], [], ["red"]]
    assert survives_a_save(game)
    after(game, "end_turn", "end_turn")
    assert "strike g1 r1" not in listed(game) and "strike g1 r1" in listed(after(game, "betray red"))


def test_an_alliance_sets_off_a_victory_and_allies_may_share_it():
    rules = yard(PACTS + "victory \"Peace\":\n    side wins when any side's units and no side's enemies", game=THREE)
    game = after(rules.start(TRIO), "strike r1 b1", "strike r1 b2")
    assert not game.over and after(game, "befriend green").winners == ("red", "green")


def test_teammates_can_fall_out():
    game = YARD.replace("sides: red, blue", "sides: red, blue, green in 2 teams")
    game = yard(PACTS, game=game).start(TRIO)
    assert "strike r1 g1" not in listed(game) and "strike r1 g1" in listed(after(game, "betray green"))


def crowd(count):
    names = ", ".join(f"clan_{letter}" for letter in "abcdefghijklmnopq"[:count])
    return Text(
        "crowd.rules", f'game "Crowd"\nsides: {names}\nstep game:\n    roll lucky: one of sides\n    lucky wins\n'
    )


def test_sixteen_sides_play_and_are_told_apart():
    rules = hulldown.load(crowd(16))
    report = hulldown.simulate(rules, games=400, bots="random", jobs=1)
    assert len(report.wins) == 16 and sum(report.wins.values()) == 400 and min(report.wins.values()) > 8
    counters = re.findall(r'class="counter" d="([^"]+)" fill="([^"]+)"', hulldown.picture(rules.start().view()))
    assert [len(set(part)) for part in zip(*counters, strict=True)] == [16, 16]
    assert "1 to 16 sides" in problem(hulldown.load, crowd(17)).message


ORDERS = """
deck orders on each side, refilled from spent:
    order: [2 * advance, fire]
pile spent on each side, seen by all
action draw_one:
    deal 1 from side's orders to side's spent
"""
CHITS = """
bag chits, refilled from drawn:
    lull: 2
pile drawn, seen by all
action dip:
    roll chit: one of chits
    move chit to drawn
    add 1 to result when chit is lull
"""


def held(game, pile, side=None):
    return [card for card in game.view()["cards"] if (card["pile"], card["side"]) == (pile, side)]


def test_each_side_has_its_own_deck_which_is_refilled_when_it_is_empty():
    game = after(yard(ORDERS).start(FIELD), *["draw_one"] * 3)
    assert {card["id"] for card in held(game, "spent", "red")} == {"red_advance", "red_advance_2", "red_fire"}
    assert (len(held(game, "orders", "red")), len(held(game, "orders", "blue"))) == (0, 3)
    after(game, "draw_one")
    assert (len(held(game, "orders", "red")), len(held(game, "spent", "red"))) == (2, 1)
    assert survives_a_save(game)


def test_the_decks_of_sides_that_are_not_playing_stay_out():
    game = YARD.replace("sides: red, blue", "option players: 2 or 3\nsides: players of red, blue, green")
    game = after(yard(ORDERS, game=game).start(FIELD), "draw_one")
    assert len(game.view()["cards"]) == 6 and survives_a_save(game)


def test_a_card_knows_whose_it_is_and_its_odds_count_repeats():
    example = """
example "Two in three":
    given red soldier r1 at A1
    when draw_one
    then (first of red's spent)'s side is red
    then the chance that first of red's spent is advance is 2/3
"""
    assert failures(yard(ORDERS + example)) == []


def test_two_packs_add_their_tokens_to_one_bag():
    rules = yard("change bag chits:\n    raid: 1", "change bag chits:\n    storm: 2", game=YARD + CHITS)
    game = after(rules.start(FIELD), *["dip"] * 10)
    assert Counter(card["type"] for card in held(game, "drawn")) == {"lull": 2, "raid": 1, "storm": 2}
    assert track(game, "result") == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bag chits:\n    lull: many", "many is not a number of tokens"),
        ("bag chits:\n    lull: 0", "the bag chits is empty"),
        ("bag chits on each unit:\n    lull: 1", "cannot be kept on each unit"),
        ("bag chits, refilled from chits:\n    lull: 1", "refilled from itself"),
        ("pile used, seen by all\nbag chits on each side, refilled from used:\n    lull: 1", "used is shared"),
        ("unit truck, refilled from nowhere", "is not refilled"),
    ],
)
def test_a_faulty_bag_is_refused(text, message):
    assert message in problem(yard, text).message
