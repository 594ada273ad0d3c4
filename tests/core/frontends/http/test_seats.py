import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import hulldown

# Red is one move from the far row, and blue from nothing.
BRINK = {
    "file": "brink.yaml",
    "text": "game: tactical\nfirst: red\nunits:\n"
    "  - {id: r1, type: tank, side: red, at: A7}\n  - {id: b1, type: tank, side: blue, at: H5}\n",
}


def code(answer):
    return answer.status_code, answer.json()["problems"][0]["code"]


def test_a_seat_gets_what_the_library_gives(start):
    table = start(scenario="duel", seed=7, packs=["heads_down"])
    game = hulldown.load("tactical", "heads_down").start("duel", seed=7)
    assert table.choices("red") == [str(choice) for choice in game.choices("red")]
    assert table.choices("blue") == []
    played = table.play("red", "attack r1 b1")
    assert [event["text"] for event in played["events"]] == [event.text for event in game.play("attack r1 b1")]
    assert played["view"] == game.view("red")
    assert {event["file"] for event in played["events"]} == {"tactical.rules", "heads_down.rules"}


def test_odds_and_refusals_name_their_rules(start):
    table = start(scenario="duel", packs=["heads_down"])
    odds = table.get("red", "/odds", choice="attack r1 b1").json()
    assert odds["removed"] == {"b1": "1/6"}
    assert "heads_down.rules" in [modifier["file"] for modifier in odds["modifiers"]]
    assert table.get("red", "/why-not", choice="attack r1 b1").json() == {"refusal": None}
    refusal = table.get("red", "/why-not", choice="attack r3 b3").json()["refusal"]
    assert refusal["file"] == "tactical.rules" and "range" in refusal["message"]
    answer = table.post("red", "/choices", position=0, choice="attack r3 b3")
    assert code(answer) == (422, "illegal-choice") and answer.json()["refusal"] == refusal
    assert code(table.get("red", "/odds", choice="attack r3 b3")) == (422, "illegal-choice")


def test_odds_follow_play_and_undo(start):
    table = start(scenario="duel")

    def chance():
        return table.get("red", "/odds", choice="attack r1 b1").json()["removed"]["b1"]

    assert chance() == "1/3"
    for side, choice in [("red", "end_turn"), ("blue", "move b1 C3"), ("blue", "end_turn")]:
        table.play(side, choice)
    assert chance() == "2/3"
    table.post("blue", "/consent", number=table.undo("red")["undo"]["number"], agree=True)
    assert chance() == "1/3"


def test_nobody_acts_for_another_seat(start):
    table, other = start(scenario="duel"), start(scenario="duel")
    table.tokens["stranger"] = other.tokens["red"]
    tries = {"blue": "illegal-choice", "host": "forbidden", None: "no-token", "stranger": "bad-token"}
    for who, expected in tries.items():
        assert code(table.post(who, "/choices", position=0, choice="move r1 C3"))[1] == expected
        assert code(table.get(who, "/odds", choice="attack r1 b1"))[1] == expected
    assert table.places()["r1"] == "C2"


def test_a_secret_choice_changes_nothing_for_anyone_else(start):
    table = start()

    def seen():
        return [table.get(who, path).text for who in ("blue", "host", None) for path in ("", "/log", "/choices")] + [
            json.dumps(
                [match for match in table.client.get("/api/matches").json()["matches"] if match["id"] == table.id]
            )
        ]

    before = seen()
    table.play("red")
    assert len(table.places("red")) == 1
    assert seen() == before


def test_a_retry_or_double_click_plays_once(start):
    table = start(scenario="duel", dice="manual")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: table.post("red", "/choices", position=0, choice="move r1 C3"), range(4)))
    assert sorted(answer.json()["repeated"] for answer in answers) == [False, True, True, True]
    stale = table.post("red", "/choices", position=0, choice="end_turn")
    assert code(stale) == (409, "stale-position") and stale.json()["position"] == 1
    assert len(table.get("host", "/save").json()["history"]) == 1


def test_a_late_retry_is_not_played_on_the_next_turn(start):
    table = start(scenario="duel")
    table.play("red", "end_turn")
    table.play("blue", "end_turn")
    assert table.post("red", "/choices", position=0, choice="end_turn").json()["repeated"]
    assert table.state()["to_act"] == ["red"]


def test_simultaneous_choices_both_count(start):
    table = start()
    orders = {side: table.get(side, "/choices").json() for side in ("red", "blue")}

    def send(side):
        return table.post(
            side, "/choices", position=orders[side]["position"], choice=orders[side]["choices"][0]["text"]
        )

    with ThreadPoolExecutor(2) as pool:
        assert [answer.status_code for answer in pool.map(send, orders)] == [200, 200]
    assert [len(table.places(side)) for side in orders] == [1, 1]


@pytest.mark.parametrize("what", ["save", "seed"])
def test_save_and_seed_are_the_hosts_until_the_end(start, what):
    table = start(scenario=BRINK)
    assert [table.get(who, f"/{what}").status_code for who in ("red", "blue", None)] == [403, 403, 401]
    assert table.state("blue")["notices"] == []
    seed = table.get("host", f"/{what}").json()["seed"]
    assert [notice["kind"] for notice in table.state("blue")["notices"]] == [what]
    assert str(seed) not in table.get("blue").text
    assert table.play("red", "move r1 A8")["ended"]
    assert table.get("blue", f"/{what}").json()["seed"] == seed
    assert table.get(None, f"/{what}").status_code == 401


def test_seats_are_told_of_a_chosen_seed(start):
    assert [notice["kind"] for notice in start(seed=1).state("red")["notices"]] == ["seed"]


def test_a_notice_cannot_be_buried(service, start):
    table = start(scenario="duel")
    table.get("host", "/save")
    for _ in range(110):
        service.matches.get(table.id).seed(table.tokens["host"])
    notices = table.state("red")["notices"]
    assert len(notices) == 100 and notices[0]["kind"] == "save"


def test_a_series_keeps_its_seed_between_games(start):
    table = start(scenario=BRINK, series="best_of_three")
    assert code(table.post("red", "/next-game")) == (409, "no-next-game")
    assert not table.play("red", "move r1 A8")["ended"]
    assert table.get("red", "/seed").status_code == 403
    assert table.post("blue", "/next-game").json()["series"]["results"] == [["red"]]
    assert table.state()["to_act"] == ["blue"]
    table.play("blue", "end_turn")
    assert table.play("red", "move r1 A8")["ended"]


def test_a_seat_can_shut_the_host_out(start):
    table = start()
    assert table.post("blue", "/seats/red/token").status_code == 403
    fresh = table.post("red", "/seats/red/token").json()["token"]
    assert code(table.get("red")) == (401, "bad-token")
    table.tokens["red"] = fresh
    assert table.state("red")["notices"] == []
    assert table.post("host", "/seats/red/token").status_code == 200
    assert [notice["kind"] for notice in table.state("blue")["notices"]] == ["token"]


def test_a_save_travels(client, start, table_of):
    table = start(scenario="duel", packs=["heads_down"], options={"easy_hits": True})
    table.play("red", "attack r1 b1")
    save = table.get("host", "/save")
    assert [rules["files"][0]["file"] for rules in save.json()["rules"]] == ["tactical.rules", "heads_down.rules"]
    game = hulldown.resume(hulldown.Text("battle.json", save.text))
    assert not game.notices and game.view("red") == table.state("red")["view"]
    again = table_of(client, client.post("/api/saves", json={"save": save.json()}))
    assert again.id != table.id and again.state("red")["view"] == game.view("red")
    assert again.state()["options"]["easy_hits"] == "yes"
    assert [notice["kind"] for notice in again.state("blue")["notices"]] == ["save"]


def test_only_the_host_deletes(client, start):
    table = start()
    statuses = [client.delete(table.url(), headers=table.headers(who)).status_code for who in (None, "red", "host")]
    assert statuses == [401, 403, 204]
    assert code(table.get("red")) == (404, "unknown-match")


def test_bots_play_their_seats(start, until):
    table = start(scenario="duel", bots={"blue": "random"}, seed=3)
    assert set(table.tokens) == {"host", "red"}
    table.play("red", "end_turn")
    until(lambda: table.state()["to_act"] != ["blue"])
    assert any(event["text"].startswith("blue: ") for event in table.get(None, "/log").json()["events"])
    assert table.undo("red")["undo"] is None  # a bot always agrees
    assert table.get("host", "/save").json()["history"] == []


def test_two_bots_play_to_the_end(start, until):
    table = start(scenario="duel", bots={"red": "greedy", "blue": "random"}, seed=3)
    until(lambda: (state := table.state())["ended"] or len(state["notices"]) > 1)
    assert table.state()["view"]["over"]


def test_the_learner_learns_the_game_and_then_plays(start, until):
    table = start(scenario="duel", bots={"red": "learner"}, seed=3)
    until(lambda: table.state()["to_act"] == ["blue"] or table.state()["ended"])
    assert table.state()["learning"] is None
    assert any(event["text"].startswith("red: ") for event in table.get(None, "/log").json()["events"])


def test_a_log_can_be_followed_through_secrets_and_undo(start):
    table = start(options={"army": "tanks"})
    log, cursor, sent = [], "", []

    def follow():
        nonlocal cursor
        more = table.get("red", "/log", cursor=cursor).json()
        log[more["start"] :], cursor = more["events"], more["cursor"]
        sent.append(len(more["events"]))
        assert log == table.get("red", "/log").json()["events"]

    for side in ["blue", "red"] * 3:
        table.play(side)
        follow()
    side = table.state()["to_act"][0]
    table.play(side, next(choice for choice in table.choices(side) if choice.startswith("move")))
    follow()
    table.undo(side)
    follow()
    follow()
    assert sent[-1] == 0


def test_the_manuals_examples_run(client, tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[4] / "docs" / "http.md").read_text(encoding="utf-8")
    game, embedding = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("httpx.Client", lambda base_url, timeout: TestClient(client.app, base_url=base_url))
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    monkeypatch.setattr("random.choice", lambda choices: choices[-1])
    exec(game, {})
    assert capsys.readouterr().out.strip() in [entry.name for entry in hulldown.load("tactical").index()]
    exec(embedding, names := {})
    assert "/api/matches" in names["app"].openapi()["paths"] and (tmp_path / "data" / "hulldown.sqlite").exists()
