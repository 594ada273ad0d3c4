import pytest

import hulldown
from core.play.proving import FIELD, after, listed, problem, rule, start, track, units, yard


def trail(*packs, choices=("go",)):
    return track(after(start(*packs), *choices), "trail")


def hang(timing, *lines):
    return rule(f"{timing}:", *(f"    {line}" for line in lines), title=f"{timing} {lines[0]}")


@pytest.mark.parametrize(
    ("packs", "expected"),
    [
        ([hang("after work", "note(7)"), hang("before work", "note(1)"), hang("after work", "note(8)")], 1578),
        ([hang("instead of work", "note(1)"), hang("instead of work", "note(2)")], 2),
        ([hang("instead of work", "note(1)"), hang("instead of work when trail is 3", "note(2)")], 1),
        ([hang("instead of work", "note(1)", "as usual"), hang("instead of work", "note(2)", "as usual")], 215),
        ([hang("instead of work", "note(1)"), hang("instead of work", "note(2)", "as usual", "note(3)")], 213),
        ([hang("instead of work when trail is 0", "note(1)"), hang("instead of work", "note(2)", "as usual")], 25),
        ([hang("instead of work", "note(1)"), hang("after work", "note(7)"), hang("before work", "note(2)")], 21),
        ([hang("instead of work", "as usual", "note(1)", "as usual"), hang("after work", "note(7)")], 57157),
        ([hang("after work", "note(1)", "work")], 515),
        ([hang("before work", "note(1)", "work")], 155),
        ([hang("instead of work", "note(1)", "work")], 15),
        ([hang("after work", "note(1)", "go"), hang("after go", "note(2)", "work")], 515252515),
        (
            [hang("before work", "note(1)", "cancel work"), hang("after work", "note(7)"), hang("after go", "note(8)")],
            18,
        ),
        ([hang("after work", "note(1)", "cancel go", "note(2)"), hang("after go", "note(8)")], 51),
        ([hang("before work", "note(1)", "stop", "note(2)")], 15),
        (["replace step work:\n    note(1)\n    stop\n    note(2)", hang("after work", "note(7)")], 17),
        (["remove step work", hang("after go", "note(7)")], 7),
        ([rule("forbid work"), hang("after work", "note(1)"), hang("after go", "note(7)")], 7),
    ],
)
def test_the_order_in_which_rules_run(packs, expected):
    assert trail(*packs) == expected


def test_cancelling_a_turn_passes_play_on():
    game = after(start(hang("after work", "cancel turn")), "go")
    assert game.to_act == ("blue",)
    assert track(after(game, "read"), "result") == 10


def test_cancelling_what_is_not_under_way_does_nothing():
    assert trail(hang("before work", "cancel hit", "note(1)")) == 15


@pytest.mark.parametrize("engine", [None, "wasm", "python"])
def test_an_endless_chain_is_an_error_that_names_its_rules(engine):
    rules = yard("step ping:\n    pong\nstep pong:\n    ping\n" + hang("after work", "ping"))
    game = rules.start(FIELD)
    found = problem(hulldown.simulate, rules, FIELD, 20, engine=engine) if engine else problem(game.play, "go")
    assert found.code == "endless"
    assert '"ping"' in found.message
    assert '"pong"' in found.message
    assert track(game, "trail") == 0


def test_an_endless_loop_is_an_error_at_its_line():
    found = problem(start(hang("after work", "repeat while trail is 5:", "    set result to 1")).play, "go")
    assert (found.code, found.file, found.line) == ("endless", "pack1.rules", 4)


def test_a_rule_rerolls_a_roll_once_and_sees_its_modifiers():
    game = start(rule("add 1 to pips", "reroll pips when pips is less than 3"), dice="manual")
    assert track(after(game, "throw", "roll 1", "roll 1"), "result") == 2
    assert track(after(game, "throw", "roll 2"), "result") == 3
    assert track(after(game, "throw", "roll 1", "roll 6"), "result") == 7


def test_two_rules_reroll_once_each():
    again = rule("reroll pips when pips is 1")
    game = after(start(again, again.replace("Test", "Other"), dice="manual"), "throw", "roll 1", "roll 1")
    assert listed(game) == [f"roll {face}" for face in range(1, 7)]
    assert track(after(game, "roll 1"), "result") == 1


def test_a_rule_may_stand_in_for_a_roll_or_read_its_natural_die():
    assert track(after(start(hang("instead of pips", "set pips to 40"), dice="manual"), "throw"), "result") == 40
    game = start(rule("add 3 to pips", "after pips:", "    note(natural pips)"), dice="manual")
    after(game, "throw", "roll 2")
    assert (track(game, "result"), track(game, "trail")) == (5, 2)


def test_a_removed_unit_is_read_as_it_last_stood_and_removed_only_once():
    lines = "remove target", "move target to A5", "set result to target's row * 10 + target's strength"
    game = start(hang("after hit", *lines))
    events = game.play("strike r1 b2")
    assert track(game, "result") == 53
    assert [event.text for event in events if event.kind in ("remove", "move")] == ["b2 is removed"]
    assert "b2" not in units(game)


@pytest.mark.parametrize(("timing", "survivors"), [("before strike", {"b1", "b2"}), ("after hit", {"b2"})])
def test_an_action_ends_when_its_acting_unit_is_removed(timing, survivors):
    game = after(start(hang(timing, "remove striker")), "strike r1 b1")
    assert (track(game, "trail"), set(units(game))) == (0, {"r2", "r3", *survivors})


def offered(game, choice, name="cheer"):
    game.play(choice)
    return name in listed(game)


def test_once_per_turn_and_declining_spends_nothing():
    game = start(hang("after work", "blue may cheer once per turn:", "    add 1 to result"))
    assert offered(game, "go")
    assert (game.to_act, listed(game)) == (("blue",), ["cheer", "decline"])
    assert offered(after(game, "decline"), "go")
    assert not offered(after(game, "cheer"), "go")
    assert offered(after(game, "end_turn"), "go")


def test_once_per_counts_for_each_side():
    game = start("action rally twice per game:\n    add 1 to result")
    assert game.why_not("rally") is None
    assert after(game, "rally", "rally").why_not("rally").rule == "rally"
    assert after(game, "end_turn", "rally").why_not("rally") is None
    assert after(game, "end_turn").why_not("rally")


def test_once_per_may_count_for_each_unit():
    game = start("action rest(sleeper: friendly unit) once per round for each sleeper:\n    add 1 to result")
    assert listed(after(game, "rest r2"), "rest") == ["rest r1", "rest r3"]
    assert listed(after(game, "end_turn", "end_turn"), "rest") == ["rest r1", "rest r2", "rest r3"]


def test_a_forbidden_choice_is_not_listed_and_its_refusal_names_the_rule():
    game = start(rule('forbid strike when target is tank, "{target} is too tough"', title="Armour"))
    refusal = game.why_not("strike r1 b2")
    assert (refusal.rule, refusal.message, refusal.file, refusal.line) == (
        "Armour",
        "b2 is too tough",
        "pack1.rules",
        3,
    )
    assert listed(game, "strike") == ["strike r1 b1", "strike r2 b1", "strike r3 b1"]


def test_a_choice_with_nothing_legal_is_passed_over():
    offer = "blue chooses:", "    pick(unit: friendly heavy):", "        note(1)", "note(2)"
    assert trail(hang("after work", *offer)) == 52


PHASES = """
replace step turn(side: side):
    morning
    evening
phase morning:
    acting_side takes an action
phase evening:
    acting_side takes an action
action wake during morning:
    note(1)
action sleep during evening:
    note(2)
"""


def test_an_action_is_offered_only_during_its_phase():
    game = start(PHASES)
    assert (game.view()["phase"], listed(game, "wake"), listed(game, "sleep")) == ("morning", ["wake"], [])
    assert "only during evening" in game.why_not("sleep").message
    assert (after(game, "go").view()["phase"], listed(game, "wake"), listed(game, "sleep")) == (
        "evening",
        [],
        ["sleep"],
    )


def test_a_phase_can_be_hung_on_or_forbidden():
    game = after(start(PHASES + rule("forbid evening", "after morning:", "    note(7)")), "wake")
    assert (game.to_act, game.view()["phase"], track(game, "trail")) == (("blue",), "morning", 17)


def test_markers_last_as_long_as_they_say():
    text = """
    marker brief on each unit, until next turn
    marker lasting on each unit, until its side's next turn
    action flag(bearer: friendly unit):
        put brief on bearer
        put lasting on bearer
    """
    game = start(text)
    seen = [units(after(game, choice))["r1"]["markers"] for choice in ("flag r1", "end_turn", "end_turn")]
    assert seen == [["brief", "lasting"], ["lasting"], []]


def test_units_are_created_captured_changed_and_withdrawn():
    text = """
    action muddle(prize: enemy unit, leaver: friendly unit):
        create tank for side at C3 as recruit
        set recruit's type to heavy
        set prize's side to side
        withdraw leaver
    """
    game = after(start(text), "muddle b1 r1")
    found = {(unit["side"], unit["type"], unit["at"]) for unit in units(game).values()}
    assert found - {("red", "tank", "B2"), ("red", "heavy", "E1"), ("blue", "tank", "E5")} == {
        ("red", "heavy", "C3"),
        ("red", "soldier", "B3"),
    }
    assert [unit["id"] for unit in game.view()["reserves"]] == ["r1"]
    assert "strike b1 b2" in listed(game)


def test_a_group_is_removed_whole_though_the_acting_unit_is_first_in_it():
    game = start("action blow_up(bomber: friendly unit):\n    remove units within 1 of bomber\n    note(1)")
    after(game, "blow_up r2")
    assert (set(units(game)), track(game, "trail")) == ({"r3", "b2"}, 0)


def test_an_action_that_a_rule_runs_or_asks_about_must_fit_its_parameters():
    pack = """
        action try(one: friendly unit, other: unit):
            note(1) when strike(one, other) is allowed
            strike(one, other)
    """
    game = after(start(pack), "try r1 r2")
    assert (len(units(game)), track(game, "trail")) == (5, 0)
    assert (len(units(after(game, "try r1 b1"))), track(game, "trail")) == (4, 19)
