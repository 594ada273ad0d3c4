import base64
import json
from pathlib import Path

import pytest
from starlette.websockets import WebSocketDisconnect

import hulldown
from core.language.packs.tables.sheets import workbook

TYPO = 'house rules "Typo" for tactical\n\nrule "Low":\n    add 1 to hit_numbr when target is soldier\n'
SOUND = TYPO.replace("numbr", "number")


def codes(answer):
    return [problem["code"] for problem in answer.json()["problems"]]


def test_games_are_listed_and_described(client):
    assert client.get("/api/games").json()["games"] == hulldown.games()
    game = client.get("/api/games/tactical").json()
    assert game["options"]["size"] == ["8", "6"] and "duel" in game["scenarios"] and "heads_down" in game["packs"]
    assert {name["file"] for name in game["names"] if name["name"] == "hit_number"} == {"tactical.rules"}
    missing = client.get("/api/games/tactcal")
    assert missing.status_code == 404 and missing.json()["problems"][0]["hint"] == "did you mean tactical?"


@pytest.mark.parametrize(("path", "status"), [("check", 200), ("matches", 422), ("comparisons", 422)])
def test_faulty_rules_get_the_problems_of_check(client, path, status):
    expected = [problem.to_json() for problem in hulldown.check(hulldown.Text("mine.rules", TYPO))]
    assert expected[0]["line"] == 4
    answer = client.post(f"/api/{path}", json={"rules": "tactical", "packs": [{"file": "mine.rules", "text": TYPO}]})
    assert (answer.status_code, answer.json()["problems"]) == (status, expected)


def test_sound_rules_have_no_problems(client):
    assert client.post("/api/check", json={"rules": {"file": "mine.rules", "text": SOUND}}).json() == {"problems": []}


def test_messages_hold_no_folders(client):
    again = 'house rules "Again" for tactical\n\nrule "Long":\n    set hit_number to 6\n\nunit tank:\n    range: 1\n'
    packs = ["heavy_tanks", "heads_down", {"file": "again.rules", "text": again + "unit tank:\n    range: 1\n"}]
    clash = {"file": "clash.rules", "text": 'house rules "Clash" for tactical\n\nreplace value hit_number: x\n'}
    for body in ({"packs": packs}, {"packs": [clash]}, {"scenario": "duel", "options": {"size": 6}}):
        answer = client.post("/api/check", json={"rules": "tactical", **body})
        assert codes(answer) and str(Path(hulldown.__file__).parents[2]) not in answer.text


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rules": "nothing"}, "unknown-game"),
        ({"options": {"size": 7}}, "bad-option"),
        ({"scenario": "nowhere"}, "unknown-scenario"),
        ({"bots": {"green": "random"}}, "unknown-side"),
        ({"bots": {"red": "genius"}}, "unknown-bot"),
        ({"series": "for_ever"}, "unknown-match"),
        ({"budget": 10**9}, "bad-request"),
        ({"seed": "7"}, "bad-request"),
        ({"sead": 7}, "bad-request"),
        ({"rules": {"file": "mine.rules"}}, "bad-request"),
        ({"packs": [{"file": "army.xlsx", "base64": "?"}]}, "bad-request"),
        ({"rules": {"file": "mine.rules", "text": "\ud800"}}, "bad-request"),
    ],
)
def test_a_bad_start_is_refused_with_one_problem(client, body, code):
    content = json.dumps({"rules": "tactical", **body})
    answer = client.post("/api/matches", content=content, headers={"Content-Type": "application/json"})
    assert (answer.status_code, codes(answer)) == (422, [code])


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\xff\xfe\xfd", b"[" * 100_000, b'{"save": {"a": NaN}}'])
@pytest.mark.parametrize("kind", ["application/json", "text/plain"])
def test_a_body_that_is_no_request_is_refused(client, content, kind):
    answer = client.post("/api/saves", content=content, headers={"Content-Type": kind})
    assert answer.status_code in (400, 422) and codes(answer) == ["bad-request"]


def test_a_damaged_save_is_refused(client, start):
    save = start(scenario="duel").get("host", "/save").json()
    for change in ({"version": 99}, {"format": "other"}, {"history": 3}, {"position": {}}, {"rules": []}):
        answer = client.post("/api/saves", json={"save": save | change})
        assert answer.status_code == 422 and codes(answer), change


def test_no_request_reaches_a_file(tmp_path, monkeypatch, connect):
    from hulldown.frontends.http import Service

    (tmp_path / "local.rules").write_text(SOUND)
    (tmp_path / "whole.rules").write_text('game "Whole"\nsides: red, blue\nprivate words\n')
    (tmp_path / "field").write_text("game: tactical\n")
    monkeypatch.chdir(tmp_path)
    bodies = [
        {"rules": "local"},
        {"rules": str(tmp_path / "local.rules")},
        {"packs": ["local"]},
        {"packs": ["local.rules"]},
        {"scenario": "field"},
        {"packs": [{"file": "../mine.rules", "text": SOUND}]},
        {"packs": [{"file": "mine.rules", "text": 'house rules "Mine" for tactical\nneeds local\n'}]},
        {"rules": {"file": "mine.rules", "text": 'house rules "Mine" for whole\n'}},
        {"rules": {"file": "mine.yaml", "text": "game: whole\n"}},
    ]
    with Service(tmp_path / "data") as service, connect(service) as client:
        for body in bodies:
            for path in ("check", "matches"):
                answer = client.post(f"/api/{path}", json={"rules": "tactical", **body})
                assert codes(answer) and "private" not in answer.text, (path, body)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Origin": "http://localhost:8000"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example:8000"}, 403),
        ({"Host": "localhost:8000@elsewhere.example"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/api/games", headers=headers).status_code == status


def test_named_hosts_and_origins_are_let_in(service, connect):
    client = connect(service, hosts=["Club.example"], origins=["https://front.example/"])
    answer = client.get("/api/games", headers={"Host": "club.example", "Origin": "https://front.example"})
    assert answer.status_code == 200 and answer.headers["access-control-allow-origin"] == "https://front.example"


def test_the_guard_covers_websockets_that_are_mounted_later(service, connect):
    client = connect(service)

    async def greet(socket):
        await socket.accept()
        await socket.send_text("hello")
        await socket.close()

    client.app.router.add_websocket_route("/socket", greet)
    with client.websocket_connect("ws://localhost:8000/socket", headers={"Origin": "http://localhost:8000"}) as socket:
        assert socket.receive_text() == "hello"
    foreign = {"Origin": "http://elsewhere.example"}
    with pytest.raises(WebSocketDisconnect), client.websocket_connect("ws://localhost:8000/socket", headers=foreign):
        pass


def test_large_requests_are_refused_however_they_are_sent(client, service):
    body = b" " * (service.limits.request_bytes + 1)
    for content in (body, iter([body[:100], body[100:]])):
        answer = client.post("/api/check", content=content)
        assert (answer.status_code, codes(answer)) == (413, ["too-large"])


def test_a_side_brings_its_own_list(client, start):
    patrol = {
        "file": "patrol.yaml",
        "text": "game: tank_battles\nunits: [{type: tank_1}, {type: trooper, count: 27}]\n",
    }
    for army, size in ((patrol, 28), ("infantry_company", 23)):
        table = start(rules="tank_battles", armies={"blue": army}, seed=1)
        assert sum(unit["side"] == "blue" for unit in table.state()["view"]["reserves"]) == size
        (side,) = table.state()["to_act"]
        assert table.get(side, "/odds", choice=table.choices(side)[0]).status_code == 200
    for armies in ({"pink": patrol}, {"blue": "patrol.yaml"}):
        assert client.post("/api/matches", json={"rules": "tank_battles", "armies": armies}).status_code == 422


def test_a_workbook_is_sent_as_its_bytes(client):
    def start(raw):
        packs = [{"file": "army.xlsx", "base64": base64.b64encode(raw).decode()}]
        return client.post("/api/matches", json={"rules": "tactical", "packs": packs, "scenario": "duel"})

    match = start(workbook(Units=[["Unit", "Movement"], ["Tank", 4]])).json()
    units = client.get(f"/api/matches/{match['id']}").json()["view"]["units"]
    assert {unit["stats"]["movement"] for unit in units if unit["type"] == "tank"} == {4}
    assert (codes(refused := start(b"Unit,Movement")), refused.status_code) == (["bad-workbook"], 422)
