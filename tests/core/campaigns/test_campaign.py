"""Campaigns, in a game where a kill earns a tenth of the victim's price, surviving earns 20, and a skill costs 50."""

import json
import shutil
from pathlib import Path

import pytest

import hulldown
from hulldown import Campaign, RulesError, Text
from hulldown.play.saves.migrations import CAMPAIGN

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def campaign(tmp_path):
    """Its source files are gone, and it has been through its own file."""
    folder = Path(shutil.copytree(SAMPLES / "convoy", tmp_path / "convoy"))
    text = Campaign.start(folder / "long_haul.yaml").saved()
    shutil.rmtree(folder)
    return Campaign.open(Text("haul.json", text), files=False)


def held(campaign, track="xp"):
    return {crew["id"]: crew["tracks"][track] for crew in campaign.roster()["crews"]}


def played(game, *choices):
    for choice in choices:
        game.play(choice)
    return game


def test_a_played_game_and_the_same_one_at_a_table_leave_the_same_crews(campaign):
    table = Campaign.open(Text("copy.json", campaign.saved()))
    table.record_table(1, [("t1", "brute"), ("B1", "boss")], winners=["red"])
    game = played(campaign.next_game(), "ambush t1 brute", "ambush b1 boss", "wait", "wait")
    campaign.record(hulldown.resume(Text("game.json", game.saved())))
    # The list gives the boss 30 to begin with.
    assert held(campaign) == held(table) == {"boss": 30, "t1": 30, "t2": 20, "r1": 20, "brute": 0, "b1": 30, "b2": 20}
    assert campaign.roster()["sides"] == table.roster()["sides"] == {"red": {"fame": 1}, "blue": {"fame": 1}}
    view = campaign.next_game().view()
    assert [unit["tracks"] for unit in view["reserves"] if unit["id"] == "t1"] == [
        {"platoon": 1, "xp": 30, "knows": [], "hurt": 0}
    ]
    assert (len(view["reserves"]), view["sides"]["red"]["tracks"]["fame"]) == (7, 1)


def test_a_destroyed_crew_starts_afresh_and_one_that_sat_out_is_unchanged(campaign):
    campaign.record_table(1)
    campaign.record_table(2, [("t1", "brute")], lost=["t1"], survivors=["t2"])
    assert held(campaign) == {"boss": 50, "t1": 0, "t2": 40, "r1": 20, "brute": 0, "b1": 20, "b2": 20}
    assert campaign.over
    with pytest.raises(RulesError, match="all 2 games have been played"):
        campaign.next_game()


def test_training_takes_real_dice_and_may_take_an_army_over_its_points(campaign):
    campaign.record_table(1)
    lesson = played(campaign.training("BOSS"), "study", "roll 5")
    campaign.record(lesson)
    assert (held(campaign)["boss"], held(campaign, "knows")["boss"]) == (0, ["quick"])
    assert campaign.next_game().view()["reserves"][0]["tracks"]["knows"] == ["quick"]  # at 570 points
    with pytest.raises(RulesError, match="crews have changed"):
        campaign.record(lesson)


def test_a_lesson_is_saved_half_way_and_can_still_be_undone(campaign):
    campaign.record_table(1)
    lesson = hulldown.resume(Text("lesson.json", played(campaign.training("boss"), "study").saved()))
    lesson.undo()
    campaign.record(played(lesson, "study", "roll 2"))
    assert (lesson.notices, held(campaign)["boss"], held(campaign, "knows")["boss"]) == ((), 0, ["lucky"])


def test_a_lesson_that_the_first_release_saved_is_finished_and_recorded():
    campaign = Campaign.open(SAMPLES / "training_v1" / "campaign.json")
    lesson = hulldown.resume(SAMPLES / "training_v1" / "lesson.json")
    campaign.record(played(lesson, "roll 5"))
    assert (lesson.notices, held(campaign)["boss"], held(campaign, "knows")["boss"]) == ((), 0, ["quick"])
    assert campaign.roster()["training"] == [{"crew": "boss", "after_game": 1, "choices": ["study", "roll 5"]}]


def test_no_game_is_counted_twice(campaign):
    game = played(campaign.next_game(), *["wait"] * 4)
    campaign.record(game)
    before = campaign.saved()
    for again in (lambda: campaign.record(game), lambda: campaign.record_table(1)):
        with pytest.raises(RulesError, match="game 1 has already been counted"):
            again()
    assert campaign.saved() == before


@pytest.mark.parametrize(
    ("deed", "said"),
    [
        (lambda c: c.record(c.next_game()), "not over"),
        (lambda c: c.record(hulldown.load("pig").start()), "not part of this campaign"),
        (lambda c: c.record_table(2), "not the turn of game 2"),
        (lambda c: c.record_table(1, [("boss", "brut")]), "did you mean brute"),
        (lambda c: c.record_table(1, lost=["bos"]), "did you mean boss"),
        (lambda c: c.record_table(1, [("boss", "b1"), ("t1", "B1")]), "accounted for twice"),
        (lambda c: c.record_table(1, [("boss", "b1")], survivors=["b1"]), "accounted for twice"),
        (lambda c: c.record_table(1, [("boss", "boss")]), "its own killer"),
        (lambda c: c.record_table(1, winners=["green"]), "no side called green"),
        (lambda c: c.training("nobody"), "no crew called nobody"),
    ],
)
def test_a_refusal_changes_nothing(campaign, deed, said):
    before = campaign.saved()
    with pytest.raises(RulesError, match=said):
        deed(campaign)
    assert campaign.saved() == before


@pytest.mark.parametrize("version", range(1, CAMPAIGN.version + 1))
def test_a_file_of_each_version_plays_on(version):
    campaign = Campaign.open(SAMPLES / f"campaign_v{version}.json")
    assert (campaign.played, held(campaign)["boss"], held(campaign, "knows")["boss"]) == (
        1,
        30 + 10 + 20 - 50,
        ["lucky"],
    )
    campaign.record(played(campaign.next_game(), *["wait"] * 4))
    assert (campaign.over, held(campaign)["boss"]) == (True, 30)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"version": 99}, "newer than this program"),
        ({"games": 3}, "should be a list"),
        ({"format": "x"}, "not a campaign"),
    ],
)
def test_a_damaged_file_is_refused(campaign, change, said):
    with pytest.raises(RulesError, match=said):
        Campaign.open(Text("haul.json", json.dumps(json.loads(campaign.saved()) | change)))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("road,", "raod,", 3), ("blue:", "bleu:", 6), ("guards", "gaurds", 5), ("title", "titel", 2)],
)
def test_a_slip_in_a_plan_is_reported_at_its_line(old, new, line):
    plan = SAMPLES / "convoy" / "long_haul.yaml"
    (problem,) = hulldown.check(Text(str(plan), plan.read_text().replace(old, new)))
    assert (problem.line, new.strip(",:") in problem.message) == (line, True)
