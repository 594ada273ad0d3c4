"""Whole games, refusals and army lists."""

import pytest

import hulldown
from hulldown.testing import self_play


@pytest.fixture(scope="module")
def rules():
    return hulldown.load("tank_war")


def test_it_conforms_on_both_engines_with_its_packs():
    assert self_play(hulldown.load("tank_war", "ammunition", "shaken"), "old_hands", games=1).faults == []


def test_self_play_uses_every_skill(rules):
    result = hulldown.simulate(rules, "old_hands", games=3000, seed=1, jobs=1)
    # These need another scenario, a crew with a full table, or a try at a skill that is not paid for.
    elsewhere = {"Playing for objectives", "Inexperienced firer", "Company and battalion networks"}
    elsewhere |= {"Skills must be paid for", "Last side standing", "Pinned to destruction", "An exceptional commander"}
    assert set(result.rules_never_fired) <= elsewhere
    assert set(result.actions_never_taken) <= {"deploy", "train_instead", "keep_busy"}


def test_greedy_beats_random(rules):
    result = hulldown.simulate(rules, "old_hands", games=6, bots=("greedy", "random"), seed=1, jobs=1)
    assert result.wins["allies"] >= 3
    assert result.wins["axis"] == 0


def test_any_legal_point_is_accepted_and_too_long_a_move_gives_both_lengths(rules, tmp_path):
    (path := tmp_path / "duel.yaml").write_text(
        "game: tank_war\nfirst: allies\nunits:\n- {id: a1, type: sherman, side: allies, at: [30, 10]}\n"
        "- {type: tiger, side: axis, at: [30, 38]}\n"
    )
    game = rules.start(path, seed=1)
    game.play("advance a1")
    assert game.why_not("drive 31.37,15.02") is None
    assert game.why_not("drive 36,18").message == 'that is a move of 10", and a1 may go 9"'


def platoon(kind, radio="no_network", others=""):
    leader = f"{{type: {kind}, markers: [commander], tracks: {{radio: {radio}}}}}"
    return f"  - - {leader}\n    - {{type: {others or kind}, count: 2}}\n"


def assert_faults(tmp_path, platoons, expected):
    """The first platoon is at line 4. A line of None stands for any."""
    (path := tmp_path / "army.yaml").write_text(f"game: tank_war\ntitle: Trial\nplatoons:\n{platoons}")
    problems = hulldown.check(path)
    matches = [
        {e for e in expected if e[1] in problem.message and e[0] in (None, problem.line)} for problem in problems
    ]
    assert all(matches)
    assert set().union(*matches) == expected


def test_a_lone_platoon_cannot_be_a_company_nor_a_network_mixed(tmp_path):
    expected = {(4, "needs 2 platoons, and the army has 1"), (5, "in a networked platoon of sherman")}
    assert_faults(tmp_path, platoon("sherman", "company_network", "stuart"), expected)


def test_the_other_limits_are_named_at_their_lines(tmp_path):
    platoons = platoon("jeep", "battalion_network") * 2 + platoon("tiger") + "  - - {type: jeep}\n"
    total = 2 * (3 * 36 + 25 + 25) + 3 * 395 + 25 + 36
    expected = {(6, "a second commander"), (10, "1 vehicles, not 3 to 5"), (10, "0 commanders")}
    assert_faults(tmp_path, platoons, expected | {(None, f"costs {total} points, and the limit is 1250")})


@pytest.mark.parametrize(
    ("plan", "options", "reason"),
    [
        ("three_days", {}, "al2 has 0 XP, and a skill costs 50"),
        ("veterans_road", {"tournament": "no"}, "skills are not in play"),
    ],
)
def test_a_crew_that_cannot_train_is_told_why(plan, options, reason):
    with pytest.raises(hulldown.RulesError, match=reason):
        hulldown.Campaign.start(plan, options=options).training("al2")


def test_a_list_can_take_a_commander_with_a_bonus_of_two(rules, tmp_path):
    text = "game: tank_war\nplatoons:\n" + platoon("sherman").replace("[commander]", "[commander, exceptional]")
    army = hulldown.Text("army.yaml", text)
    result = hulldown.audit(army, rules)
    assert (result.points, result.problems) == (3 * 195 + 25 + 25, ())
    reserves = rules.start(armies={"allies": army}).view()["reserves"]
    assert [unit["stats"]["command_bonus"] for unit in reserves if unit["side"] == "allies"] == [2, 1, 1]
    others = platoon("sherman").replace("count: 2", "count: 2, markers: [exceptional]")
    assert_faults(tmp_path, others, {(5, "is exceptional, but is not a commander")})


def test_a_crew_that_took_no_part_cannot_have_a_kill():
    campaign = hulldown.Campaign.start("three_days")
    with pytest.raises(hulldown.RulesError, match="al1 has a kill, but took no part"):
        campaign.record_table(1, [("al1", "ax1")], survivors=["al2"])
    campaign.record_table(1, [("al2", "ax1")], survivors=["al2"])
    assert [crew["id"] for crew in campaign.roster()["crews"] if crew["tracks"]["xp"]] == ["al2"]


def test_killing_a_friend_at_a_table_earns_nothing():
    campaign = hulldown.Campaign.start("three_days")
    campaign.record_table(1, [("al1", "al2"), ("ax1", "al3")])
    earned = {crew["id"]: crew["tracks"]["xp"] for crew in campaign.roster()["crews"]}
    assert (earned["al1"], earned["ax1"]) == (20, 20 + 195 // 10)


@pytest.mark.parametrize(("width", "depth"), [(48, 36), (96, 60)])
def test_deployment_zones_lie_along_the_edges_of_any_table(rules, width, depth):
    units = "units: [{id: a1, type: sherman, side: allies}, {id: x1, type: tiger, side: axis}]"
    text = f"game: tank_war\ntable: {{width: {width}, depth: {depth}}}\n{units}\n"
    game = rules.start(hulldown.Text("table.yaml", text), seed=1)
    game.play(f"deploy a1 {width - 1},10 0")
    assert len(game.choices()) == 2 * 11
    assert game.why_not(f"deploy x1 {width - 1},{depth - 2} 180") is None
    assert "deployment zone" in game.why_not(f"deploy x1 10,{depth - 11} 180").message


CHORES = """house rules "Chores" for tank_war
action brew_tea:
    "It gives no order."
action wave:
    set free_action to yes
"""


def test_a_new_action_costs_the_order_die_unless_it_is_free():
    game = hulldown.load("tank_war", hulldown.Text("chores.rules", CHORES)).start(
        hulldown.Text(
            "duel.yaml",
            "game: tank_war\nfirst: allies\nunits:\n- {id: a1, type: sherman, side: allies, at: [30, 10]}\n"
            "- {id: a2, type: sherman, side: allies, at: [40, 10]}\n"
            "- {id: x1, type: tiger, side: axis, at: [30, 38], tracks: {order: down}}\n",
        ),
        seed=1,
    )
    game.play("wave")
    game.play("brew_tea")
    assert [str(choice) for choice in game.choices()] == ["keep_busy a1", "keep_busy a2"]
    game.play("keep_busy a2")
    assert "already has an order" in game.why_not("advance a2").message
    game.play("brew_tea")
    assert {choice.name for choice in game.choices()} == {"return_die", "keep_order"}
