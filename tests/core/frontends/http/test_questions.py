from pathlib import Path

import pytest

LOTS = {"file": "lots.rules", "text": (Path(__file__).parents[2] / "analysis/questions/lots.rules").read_text()}
ARMIES = {
    side: {"file": f"{kind}.yaml", "text": f"game: lots\nunits:\n  - {{type: {kind}}}\n"}
    for side, kind in (("red", "squire"), ("blue", "knight"))
}


@pytest.fixture
def ask(client, until):
    def ask(question, **body):
        started = client.post(f"/api/questions/{question}", json=body)
        assert started.status_code == 202, started.text
        url = f"/api/questions/jobs/{started.json()['id']}"
        return url, until(lambda: (job := client.get(url).json())["status"] not in ("waiting", "running") and job)

    return ask


def test_matchups_come_with_a_table_and_a_page(client, ask):
    url, job = ask("matchups", rules="tactical", packs=["thick_armour"], distance=2, attackers=["tank"])
    assert {row["target"]: row["removed"] for row in job["result"]["rows"]} == {
        "soldier": "1/3",
        "tank": "0",
        "artillery": "1/3",
    }
    assert client.get(f"{url}/csv").text.splitlines()[1].startswith("tank,attack,soldier,2,0.333333")
    page = client.get(f"{url}/report")
    assert "was 33" in page.text and "sandbox" in page.headers["content-security-policy"]


def test_fair_and_price_are_played_with_lists(client, ask):
    how = {"rules": LOTS, "armies": ARMIES, "bots": ["random"]}
    url, job = ask("fair", vary="red.squire", **{"from": 1, "to": 6}, **how)
    assert (job["status"], job["result"]["best"]) == ("done", 3)
    assert client.get(f"{url}/csv").status_code == 409
    _, job = ask("price", types=["knight"], against="squire", **how)
    assert job["result"]["rows"][0]["reading"] == "cheap"


def test_faults_are_told(client, ask):
    assert client.post("/api/questions/matchups", json={"rules": "chess"}).status_code == 422
    _, job = ask("fair", rules="tactical", vary="tnak.range")
    assert (job["status"], job["problems"][0]["hint"]) == ("failed", "did you mean tank?")


def test_the_odds_of_a_quantity(start):
    table = start(scenario="duel")
    found = table.get("red", "/odds", choice="attack r1 b1", of="number of blue's units").json()["of"]
    assert (found["mean"], found["chances"]) == ("11/3", {"3": "1/3", "4": "2/3"})
    assert table.get("red", "/odds", choice="attack r1 b1", of="nonsense").status_code == 422
