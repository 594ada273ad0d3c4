import os
import time

import pytest

import hulldown
from hulldown.frontends.http import Limits, Service
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.workers import WorkerPool

SMALL = {"rules": "tactical", "packs": ["heads_down"], "scenario": "duel", "games": 40, "bots": ["random"], "seed": 5}
ENDLESS = SMALL | {"games": 100_000, "bots": ["search"]}


def test_a_comparison_is_watched_to_its_result(client):
    job = client.post("/api/comparisons", json=SMALL).json()
    stream = client.get(f"/api/comparisons/{job['id']}/events").text
    assert '"status": "done"' in stream.splitlines()[-2], stream
    job = client.get(f"/api/comparisons/{job['id']}").json()
    assert job["done"] == job["total"] == 80
    before, after = hulldown.load("tactical"), hulldown.load("tactical", "heads_down")
    expected = hulldown.compare(before, after, "duel", 40, ["random"], seed=5, jobs=1).to_json()["results"][0]
    for half in ("before", "after"):
        assert job["result"]["results"][0][half]["wins"] == expected[half]["wins"]
    assert "Heads down" in client.get(f"/api/comparisons/{job['id']}/report").text
    assert client.post(f"/api/comparisons/{job['id']}/cancel").json()["status"] == "done"


def test_a_comparison_that_is_given_seconds_shows_its_answer_so_far(client, until):
    job = f"/api/comparisons/{client.post('/api/comparisons', json=ENDLESS | {'seconds': 600}).json()['id']}"
    until(lambda: client.get(job).json()["so_far"])
    so_far, last = client.get(job).json(), client.post(f"{job}/cancel").json()
    assert so_far["result"] is None and so_far["so_far"]["summary"] and last["so_far"] is None
    assert last["result"]["results"][0]["after"]["games"] >= so_far["so_far"]["results"][0]["after"]["games"]
    assert client.post("/api/comparisons", json=SMALL | {"seconds": 0}).status_code == 422


def test_a_slow_job_holds_up_no_match_and_can_be_cancelled(client, start, until):
    slow, queued = (client.post("/api/comparisons", json=body).json()["id"] for body in (ENDLESS, SMALL))

    def status(job):
        return client.get(f"/api/comparisons/{job}").json()["status"]

    until(lambda: status(slow) == "running")
    table = start(scenario="duel", bots={"blue": "random"}, seed=1)
    assert table.get("red", "/odds", choice="attack r1 b1").status_code == 200
    table.play("red", "end_turn")
    until(lambda: table.state()["to_act"] != ["blue"])
    assert (status(slow), status(queued)) == ("running", "waiting")
    assert client.get(f"/api/comparisons/{slow}/report").status_code == 409
    assert client.post(f"/api/comparisons/{slow}/cancel").json()["status"] == "cancelled"
    until(lambda: status(queued) == "done")
    assert status(slow) == "cancelled"


def test_limits_hold(tmp_path, connect, start_on, until):
    limits = Limits(matches=1, choices=1, waiting_jobs=1, job_seconds=1)
    with Service(tmp_path, limits) as service, connect(service) as client:
        table = start_on(client, scenario="duel")
        assert client.post("/api/matches", json={"rules": "tactical"}).status_code == 429
        table.play("red", "move r1 C3")
        assert table.post("red", "/choices", position=1, choice="end_turn").json()["problems"][0]["code"] == "too-long"
        job = service.jobs.get(client.post("/api/comparisons", json=ENDLESS).json()["id"])
        second = client.post("/api/comparisons", json=ENDLESS)
        assert second.status_code == 429 or job.finished
        until(lambda: job.finished)
        assert (job.status, job.problems[0].code) == ("failed", "too-much-work")


def test_a_rule_that_fails_in_play_leaves_the_match_as_it_was(start):
    text = 'house rules "Bad" for tactical\nrule "Bad":\n    after attack:\n'
    text += "        set rounds_played to 1 / rounds_played\n"
    table = start(scenario="duel", packs=[{"file": "bad.rules", "text": text}])
    before = table.state("red")
    answer = table.post("red", "/choices", position=0, choice="attack r1 b1")
    assert answer.status_code == 422
    assert [(p["code"], p["file"], p["line"]) for p in answer.json()["problems"]] == [
        ("division-by-zero", "bad.rules", 4)
    ]
    assert table.state("red") == before


def test_workers_outlive_a_task_that_overruns_or_dies():
    workers = WorkerPool(1, 60, 0)
    try:
        first = workers.run(os.getpid)
        assert workers.run(print, "a plugin may print") is None
        assert workers.run(os.getpid) == first != os.getpid()
        workers.seconds = 0.2
        with pytest.raises(Refused, match=r"more than the 0\.2 seconds"):
            workers.run(time.sleep, 600)
        workers.seconds = 60
        with pytest.raises(Refused, match="its process ended"):
            workers.run(os._exit, 1)
        assert workers.run(os.getpid) != first
    finally:
        workers.close()


# The engine gives up after so many places. Each is made costly, so that the clock runs out long before on any machine.
SLOW = f"""house rules "Slow" for tactical

value legs(a: place, b: place): {" + ".join(f"(distance from a to b) * (a's row + {n}) / b's row" for n in range(15))}
value tour(a: place, b: place): {" + ".join(["legs(a, b) - legs(b, a)"] * 10)}

rule "Slow":
    after attack:
        repeat until game_over:
            for each a in places:
                for each b in places:
                    set rounds_played to number of places where tour(it, a) is more than tour(it, b)
"""


def test_a_rule_that_would_run_for_minutes_is_cut_short(tmp_path, connect, start_on):
    with Service(tmp_path, Limits(choice_seconds=0.5)) as service, connect(service) as client:
        table = start_on(client, scenario="duel", packs=[{"file": "slow.rules", "text": SLOW}])
        before = table.state("red")
        answer = table.post("red", "/choices", position=0, choice="attack r1 b1")
        assert (answer.status_code, answer.json()["problems"][0]["code"]) == (422, "too-much-work")
        assert table.state("red") == before
        table.play("red", "move r1 C3")
        assert table.places()["r1"] == "C3"
