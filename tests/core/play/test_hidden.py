"""Hidden units, secret tracks and face-down markers."""

import json
from collections import Counter

import pytest

import hulldown
from core.play.proving import FIELD, YARD, after, failures, problem, rule, units, yard
from hulldown import Text
from hulldown.play.api import playthrough_of
from hulldown.play.saves.position import describe, restore
from hulldown.testing import self_play

ENDLESS = YARD.replace("trail * 10 + digit", "digit")  # so that bots can play on without an overflow
BLOCKS = """
change unit soldier, seen by its side
change class vehicle, seen by its side
track fuel on each unit: unit's strength, seen with its unit
track plan on each side: feint or assault, seen by its side
track luck: 4, from 0 to 9, seen by nobody
marker mine on each place, seen by its side
marker decoy on each place, seen by its side
action spot(target: enemy unit):
    reveal target
action spy(target: enemy unit):
    reveal target to side
action duck(mover: friendly unit):
    hide mover
action scheme:
    side secretly chooses:
        bluff:
            put decoy on C3
        commit:
            set side's plan to assault
            put mine on C3
action sweep:
    reveal C3
action confess:
    reveal side's plan
action shoot(target: enemy unit):
    require target is not heavy, "{target} has a strength of {target's strength}"
    require target is not at E5, "too far"
    roll pips: d6
    remove target when pips is more than target's strength
"""


def field(b1="soldier", b2="tank"):
    text = FIELD.text.replace("b1, type: soldier", f"b1, type: {b1}").replace("b2, type: tank", f"b2, type: {b2}")
    return Text("field.yaml", text)


@pytest.fixture(scope="module")
def rules():
    return yard(BLOCKS)


def told(game, side):
    return [event.text for event in game.log(side)]


def imagined(game, count=200):
    """What the side to act might take the game for, as its bots and its odds do."""
    prepared, state = playthrough_of(game).prepared, playthrough_of(game).state
    states = (prepared.runtime.switched(prepared.runtime.redealt(state, n), 0) for n in range(count))
    return [describe(prepared, each) for each in states]


def test_a_hidden_unit_shows_only_its_id_side_and_place(rules):
    game = rules.start(FIELD)
    theirs, own = units(game, "red")["b2"], units(game, "blue")["b2"]
    assert [theirs[key] for key in ("type", "stats", "tracks", "at", "hidden")] == [None, {}, {}, "E5", True]
    assert [own[key] for key in ("type", "stats", "tracks")] == ["tank", {"strength": 3}, {"fuel": 3}]
    assert {unit["type"] for unit in units(game).values()} == {None}
    assert "tank" not in hulldown.picture(game.view())


def test_a_secret_track_is_left_out_of_other_views(rules):
    view = rules.start(FIELD).view("red")
    assert (view["sides"]["red"]["tracks"], view["sides"]["blue"]["tracks"]) == ({"plan": "feint"}, {})
    assert "luck" not in view["tracks"]


def test_a_unit_is_revealed_with_its_tracks_and_hidden_again(rules):
    game = after(rules.start(FIELD), "spot b2")
    assert told(game, None)[-2:] == ["b2 is revealed: tank", "b2's fuel is revealed: 3"]
    assert units(game)["b2"]["tracks"] == {"fuel": 3}
    after(game, "end_turn", "duck b2")
    assert told(game, "red")[-1] == "b2 is hidden"
    assert units(game, "red")["b2"]["type"] is None


def test_a_unit_revealed_to_one_side_stays_hidden_from_onlookers(rules):
    game = after(rules.start(FIELD), "spy b2")
    assert (units(game, "red")["b2"]["type"], units(game)["b2"]["type"]) == ("tank", None)
    assert told(game, None)[-2] == "b2 is revealed to red"
    assert told(game, "red")[-2] == "b2 is revealed to red: tank"


def test_two_secret_choices_look_alike_until_they_are_revealed(rules):
    one, two = (after(rules.start(FIELD), "scheme", choice, "end_turn") for choice in ("bluff", "commit"))
    assert (one.view("blue"), one.log("blue")) == (two.view("blue"), two.log("blue"))
    assert one.view("blue")["markers"] == [{"type": "a marker", "at": "C3", "sides": ["red"]}]
    assert "a marker is put on C3" in told(one, "blue")
    assert two.view("red")["markers"][0]["type"] == "mine"
    assert imagined(one, 10) == imagined(two, 10)
    assert told(after(two, "sweep"), "blue")[-1] == "C3's mine is revealed"
    assert two.view("blue")["markers"][0]["type"] == "mine"
    assert after(two, "end_turn", "confess").view("blue")["sides"]["red"]["tracks"] == {"plan": "assault"}


def test_what_is_imagined_does_not_depend_on_which_unit_is_which(rules):
    one, two = rules.start(field()), rules.start(field("tank", "soldier"))
    assert imagined(one, 10) == imagined(two, 10)
    guesses = imagined(one)
    armies = Counter(tuple(unit["type"] for unit in each["units"]) for each in guesses)
    own = ("soldier", "tank", "heavy")
    assert armies.keys() == {(*own, "soldier", "tank"), (*own, "tank", "soldier")}
    assert min(armies.values()) > 70
    assert all(each["tracks"]["fuel"]["b1"] == {"soldier": 1, "tank": 3}[each["units"][3]["type"]] for each in guesses)
    assert {each["tracks"]["luck"] for each in guesses} == set(range(10))


def test_a_unit_that_was_seen_is_remembered(rules):
    game = after(rules.start(FIELD), "spot b2", "end_turn", "duck b2", "end_turn")
    assert {(each["units"][3]["type"], each["units"][4]["type"]) for each in imagined(game, 20)} == {
        ("soldier", "tank")
    }


def test_a_face_down_marker_may_be_imagined_as_any(rules):
    game = after(rules.start(FIELD), "scheme", "commit", "end_turn")
    laid = Counter((bool(each["tracks"]["mine"]), bool(each["tracks"]["decoy"])) for each in imagined(game))
    assert laid.keys() == {(True, False), (False, True)}


@pytest.mark.parametrize("bot", ["greedy", "search", "learner"])
def test_a_bot_plays_alike_whatever_is_hidden(bot, crash_course):
    rules = yard(game=ENDLESS + BLOCKS)
    games = rules.start(field()), rules.start(field("tank", "soldier"))
    one, two = ([str(hulldown.Bot(bot, seed=seed).choose(game)) for seed in range(3)] for game in games)
    assert one == two


def test_the_log_gives_no_figure_that_rests_on_a_secret(rules):
    game = after(rules.start(FIELD, seed=1), "shoot b1")
    assert "b1's strength is 1" in told(game, "blue")
    assert not any("strength" in text for text in told(game, "red"))


def test_a_refusal_gives_the_plain_reason_first_and_fills_in_no_secret(rules):
    game = rules.start(field("soldier", "heavy"))
    assert game.why_not("shoot b2").message == "too far"
    assert rules.start(field("heavy", "heavy")).why_not("shoot b1").message == "b1 has a strength of ?"


def test_a_stat_that_a_secret_alters_is_left_out():
    game = yard(
        "track elite on each unit: yes, seen by its side\n" + rule("add 1 to strength when unit is elite")
    ).start(FIELD)
    assert (units(game, "red")["b1"]["stats"], units(game, "blue")["b1"]["stats"]) == ({}, {"strength": 2})


def test_a_save_and_its_position_keep_who_has_seen_what(rules):
    game = after(rules.start(FIELD), "spy b1", "spot b2", "scheme", "commit", "end_turn", "duck b2")
    resumed, kept = hulldown.resume(Text("a.json", game.saved())), playthrough_of(game)
    assert [resumed.view(side) for side in (None, *game.sides)] == [game.view(side) for side in (None, *game.sides)]
    position = json.loads(game.saved())["position"]
    assert describe(kept.prepared, restore(kept.prepared, position, False)) == position


UNNAMED = Text(
    "unnamed.yaml", "game: yard\nunits:\n- {type: tank, side: red, at: A1}\n- {type: soldier, side: red, at: A2}"
)


def test_hidden_units_without_ids_are_numbered_at_random(rules):
    firsts = Counter(
        (unit["type"], unit["at"]) for n in range(60) for unit in [units(rules.start(UNNAMED, n), "red")["r1"]]
    )
    assert firsts.keys() == {("tank", "A1"), ("soldier", "A2")}


def test_a_mustered_force_is_numbered_at_random_and_only_its_side_is_told():
    raising = "force pair:\n    tank: 1\n    soldier: 1\naction levy:\n    muster pair for side\n"
    rules = yard(BLOCKS + raising)
    games = [after(rules.start(FIELD, seed), "levy") for seed in range(20)]
    assert {game.view("red")["reserves"][0]["type"] for game in games} == {"tank", "soldier"}
    for game in games:
        assert told(game, "red")[-2] == f"red gains {game.view('red')['reserves'][0]['type']} r4"
        assert told(game, "blue")[-2:] == ["red gains hidden unit r4", "red gains hidden unit r5"]


def test_an_untried_unit_is_unknown_even_to_its_side():
    game = yard("change unit soldier, seen by nobody").start(FIELD)
    assert [units(game, "red")[name]["type"] for name in ("r1", "r2", "b2")] == [None, "tank", "tank"]


def test_a_scenario_says_that_a_unit_starts_in_the_open(rules):
    scenario = Text("open.yaml", FIELD.text.replace("at: E5", "at: E5, hidden: no"))
    assert units(rules.start(scenario))["b2"]["type"] == "tank"
    assert problem(yard().start, Text("a.yaml", FIELD.text.replace("at: E5", "at: E5, hidden: yes"))).line == 7


def test_examples_set_up_secrets_and_ask_about_them():
    example = """
example "Spying":
    given red soldier r1 at A1
    given blue tank b1 at B1
    given blue tank b2 at B2
    given b2 is not hidden
    given blue's plan is not hidden
    given C3 has mine for blue
    then b1 is hidden and b1 is seen by blue and b1 is not seen by red and b2 is not hidden
    then blue's plan is seen by red and red's plan is hidden and luck is hidden
    then C3's mine is hidden and C3's mine is seen by blue
    when spy b1
    then b1 is hidden and number of (red's enemies seen by red) is 2
    when sweep
    then C3's mine is seen by red
"""
    assert failures(yard(BLOCKS + example)) == []


def test_a_declared_name_beats_the_keyword():
    own = "marker hidden on each unit\nstep hide(unit: unit):\n    put hidden on unit\n"
    own += "action lurk(unit: friendly unit):\n    require unit is not hidden\n    hide(unit)\n"
    game = after(yard(own).start(FIELD), "lurk r1")
    assert units(game)["r1"]["markers"] == ["hidden"] and game.why_not("lurk r1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("track depth on each place: 0, seen by its side", "depth belongs to no side"),
        ("track fuel on each side: 0, seen with its unit", "only a track on each unit"),
        ("track fuel on each unit: 0, seen with its unit", "no unit is hidden"),
        ("unit section, seen by its side:\n    made of: 3 soldier", "section cannot be hidden"),
        ("terrain bog, seen by nobody", "cannot say who sees it"),
        ("action blab:\n    reveal trail", "trail is not something that can be hidden"),
        ("action blab:\n    reveal units", "nothing of a unit is ever hidden"),
        ("action blab:\n    require A1 is hidden", "always in plain sight"),
    ],
)
def test_what_cannot_be_secret_is_refused(text, message):
    assert message in problem(yard, text).message


def test_a_public_track_that_starts_from_a_hidden_type_is_warned_of():
    game = Text(
        "yard.rules",
        YARD.replace("unit soldier:", "track hp on each unit: unit's strength\nunit soldier, seen by its side:"),
    )
    assert [found.code for found in hulldown.check(game) if found.code == "telltale"] == ["telltale"]


def test_self_play_finds_a_choice_whose_legality_gives_a_secret_away():
    hidden = ENDLESS + "change class vehicle, seen by its side\nchange unit soldier, seen by its side\n"
    assert not self_play(yard(game=hidden), FIELD, games=2).faults
    telling = yard(rule("forbid strike when target is tank"), game=hidden)
    assert "shows in its choices, such as strike" in self_play(telling, FIELD, games=2).faults[0]


def test_the_odds_against_a_hidden_unit_are_those_of_all_that_it_could_be(rules):
    one, two = (rules.start(field(*types)).odds("shoot b1") for types in (("soldier", "tank"), ("tank", "soldier")))
    assert one == two
    assert float(one.removed["b1"]) == pytest.approx((5 / 6 + 3 / 6) / 2, abs=0.04)
