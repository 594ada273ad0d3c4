"""Whether a real server keeps its pace and its size as it is given more.

    python tests/benchmarks/http_growth.py crowd      20 matches started at once, then opened at once after a restart
    python tests/benchmarks/http_growth.py long       the cost of a move as one match grows, with a spectator's stream
    python tests/benchmarks/http_growth.py long_bot   the same against a bot
    python tests/benchmarks/http_growth.py finished   memory as matches are played to their end

CPU times are those of the server and its workers together, so other work on the machine has little effect on them.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import psutil

ENDLESS = """game "Endless"
sides: red, blue
track total on each side: 0
step game:
    repeat until game_over:
        for each side in sides:
            side takes an action
action throw:
    roll luck: d6
    set side's total to luck
action concede:
    side loses when side's total is more than 6
"""


@contextmanager
def serving(folder):
    program = "from hulldown.frontends.cli import main; main()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            with httpx.Client(base_url=f"{address}/api", timeout=300, trust_env=False) as api:
                api.get("/matches")
                yield psutil.Process(process.pid), api
        finally:
            process.terminate()


def cpu_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children(recursive=True)))


def megabytes(server):
    return server.memory_info().rss / 1e6


def seated(match, side):
    return {"Authorization": f"Bearer {match['seats'][side]}"}


def at_once(server, what, requests):
    began, used = time.monotonic(), cpu_seconds(server)
    with ThreadPoolExecutor(len(requests)) as pool:
        answers = list(pool.map(lambda request: request(), requests))
    met = [answer.json() for answer in answers if answer.is_success]
    took = f"{time.monotonic() - began:.1f} s, {cpu_seconds(server) - used:.1f} s of CPU, {megabytes(server):.0f} MB"
    print(f"{what}: {len(met)} of {len(requests)} in {took}", flush=True)
    return met


def crowd(folder, settings):
    start = {"rules": settings.game or "tank_war"}
    with serving(folder) as (server, api):
        matches = at_once(server, "started", [lambda: api.post("/matches", json=start)] * 20)
        matches += [api.post("/matches", json=start).json() for _ in range(20 - len(matches))]
    with serving(folder) as (server, api):
        at_once(server, "reopened", [lambda match=match: api.get(f"/matches/{match['id']}") for match in matches])


def watch(api, url):
    with suppress(httpx.TransportError), api.stream("GET", f"{url}/events") as stream:
        for _ in stream.iter_raw():
            pass


def long(folder, settings, bots=()):
    with serving(folder) as (server, api):
        start = {"rules": {"file": "endless.rules", "text": ENDLESS}, "bots": dict.fromkeys(bots, "random")}
        match = api.post("/matches", json=start).json()
        url, made = f"/matches/{match['id']}", 0
        threading.Thread(target=watch, args=(api, url), daemon=True).start()

        def play_up_to(total):
            nonlocal made
            while made < total:
                for side in match["seats"]:
                    while not (offer := api.get(f"{url}/choices", headers=seated(match, side)).json())["choices"]:
                        time.sleep(0.01)
                    order = {"position": offer["position"], "choice": "throw"}
                    api.post(f"{url}/choices", json=order, headers=seated(match, side)).raise_for_status()
                made += 2

        for mark in (mark for mark in (20, 2000, 8000) if mark <= settings.most):
            play_up_to(mark)
            used = cpu_seconds(server)
            play_up_to(mark + 200)
            print(f"after {mark} choices: {5 * (cpu_seconds(server) - used):.1f} ms of CPU each", flush=True)


def long_bot(folder, settings):
    long(folder, settings, ["blue"])


def finished(folder, settings):
    whims = random.Random(1)
    with serving(folder) as (server, api):
        for number in range(1, min(settings.most, 1000) + 1):
            match = api.post("/matches", json={"rules": settings.game or "tic_tac_toe", "seed": number}).json()
            url = f"/matches/{match['id']}"
            state = api.get(url).json()
            while not state["ended"]:
                seat = seated(match, state["to_act"][0])
                offer = api.get(f"{url}/choices", headers=seat).json()
                order = {"position": offer["position"], "choice": whims.choice(offer["choices"])["text"]}
                state = api.post(f"{url}/choices", json=order, headers=seat).json()
            watch(api, url)
            if number % 100 == 0:
                print(f"{number} matches: {megabytes(server):.1f} MB", flush=True)


def main():
    trials = {trial.__name__: trial for trial in (crowd, long, long_bot, finished)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--game", help="for crowd and finished")
    parser.add_argument("--most", type=int, default=8000, help="choices in the long match, or matches to finish")
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials[settings.trial](folder, settings)


if __name__ == "__main__":
    main()
