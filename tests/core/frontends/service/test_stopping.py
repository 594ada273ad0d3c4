"""Work that is cut short."""

import pickle
import subprocess
import sys

LONG = {"rules": "tactical", "packs": ["heads_down"], "games": 100_000, "bots": ["greedy"], "seed": 5}


def test_a_worker_whose_server_has_gone_leaves_quietly():
    program = [sys.executable, "-c", "from hulldown.frontends.service.workers import work; work()"]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        worker.stdout.close()
        worker.stdin.write(pickle.dumps((abs, (-1,))))
        worker.stdin.flush()
        assert (worker.stderr.read(), worker.wait()) == (b"", 0)


def test_a_cancelled_comparison_has_the_games_so_far_and_the_next_is_whole(client, until):
    url = f"/api/comparisons/{client.post('/api/comparisons', json=LONG).json()['id']}"
    until(lambda: client.get(url).json()["done"] >= 2)
    job = client.post(f"{url}/cancel").json()
    (entry,) = job["result"]["results"]
    assert (job["status"], job["result"]["interrupted"]) == ("cancelled", True)
    assert entry["before"]["games"] + entry["after"]["games"] == job["done"] < job["total"]
    assert "stopped early" in client.get(f"{url}/report").text

    url = f"/api/comparisons/{client.post('/api/comparisons', json=LONG | {'games': 5}).json()['id']}"
    until(lambda: client.get(url).json()["status"] == "done")
    assert client.get(url).json()["done"] == 10
