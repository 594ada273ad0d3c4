from pathlib import Path

import pytest


@pytest.fixture
def begun(cli, samples):
    assert cli("campaign start", samples / "convoy" / "long_haul.yaml", "haul.json").status == 0


def test_check_totals_a_list(cli, samples):
    ran = cli("check", samples / "convoy" / "guards.yaml")
    assert (ran.status, ran.out.splitlines()[0]) == (0, "The Guards: 370 points")
    assert cli("check --json", samples / "convoy" / "raiders.yaml").json["armies"][0]["points"] == 180


def test_a_campaign_runs_to_its_end(cli, begun):
    assert cli("campaign record haul.json --game 1 --kill boss:brute --winner red").status == 0
    boss = cli("campaign train haul.json boss --json", typed=["1", "7", "2"]).json["crews"][0]
    assert boss["tracks"] == {"xp": 30 + 10 + 20 - 50, "knows": ["lucky"]}
    ran = cli("campaign play haul.json --save last.json", typed=["wait"] * 4)
    assert "boss tank (leader, platoon 1, xp 10, knows lucky)" in ran.out
    assert "2 of 2 games played" in cli("campaign roster haul.json").out
    again = cli("campaign record haul.json last.json")
    assert (again.status, "already been counted" in again.err) == (1, True)


def test_an_unfinished_game_is_counted_once_it_is_finished(cli, begun):
    assert "campaign record haul.json convoy-1.json" in cli("campaign play haul.json", typed=["wait", "quit"]).err
    assert cli("campaign record haul.json convoy-1.json").status == 1
    cli("play convoy-1.json --bots random --save convoy-1.json")
    assert len(cli("campaign record haul.json convoy-1.json --json").json["games"]) == 1


def test_mistakes_leave_the_file_alone(cli, samples, begun):
    cli("campaign record haul.json --game 1")
    before = Path("haul.json").read_text()
    assert cli("campaign start", samples / "convoy" / "long_haul.yaml", "haul.json").status == 1
    assert cli("campaign train haul.json boss", typed=["study"]).status == 1
    assert cli("campaign play haul.json --save haul.json --bots random").status == 1
    assert cli("campaign record haul.json --kill boss:brute").status == 2
    assert cli("campaign record haul.json --game 2 --kill boss").status == 2
    assert Path("haul.json").read_text() == before
