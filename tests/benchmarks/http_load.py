"""Many matches at once on a real server: how long a choice takes to be answered.

    python tests/benchmarks/http_load.py [--matches 50] [--seconds 20] [--pause 1] [--job] [--game tactical]

Each match has a spectator on its event stream, and players who list their choices, think for `pause` seconds on
average, and send one at random. With `--pause 0` they never think, which finds the most that the server can do.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time

import psutil


class Line:
    """One kept-alive connection. A full client library would cost more than the server that it is to measure."""

    def __init__(self, port):
        self.port, self.used = port, -1e9

    async def send(self, method, path, body=None, token=None):
        if time.monotonic() - self.used > 3:  # the server drops idle connections
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        content = json.dumps(body).encode() if body else b""
        head = f"{method} /api{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(content)}\r\n"
        head += "Content-Type: application/json\r\n" + f"Authorization: Bearer {token}\r\n" * bool(token)
        self.writer.write(head.encode() + b"\r\n" + content)
        return (await self.reader.readuntil(b"\r\n\r\n")).decode()

    async def ask(self, *request):
        head = await self.send(*request)
        answer = json.loads(await self.reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1])))
        assert head.split()[1].startswith("2"), answer
        self.used = time.monotonic()
        return answer


async def watch(port, path):
    line = Line(port)
    await line.send("GET", f"{path}/events")
    while await line.reader.read(65536):
        pass


async def play(port, number, settings, end, times):
    line, whims = Line(port), random.Random(number)
    await asyncio.sleep(whims.uniform(0, settings.pause))
    while time.monotonic() < end:
        match = await line.ask("POST", "/matches", {"rules": settings.game, "seed": whims.randrange(10**6)})
        path = f"/matches/{match['id']}"
        spectator = asyncio.create_task(watch(port, path))
        state = await line.ask("GET", path)
        while state["to_act"] and time.monotonic() < end:
            token = match["seats"][whims.choice(state["to_act"])]
            offer = await line.ask("GET", f"{path}/choices", None, token)
            await asyncio.sleep(whims.uniform(0, 2 * settings.pause))
            order = {"position": offer["position"], "choice": whims.choice(offer["choices"])["text"]}
            began = time.perf_counter()
            state = await line.ask("POST", f"{path}/choices", order, token)
            times.append(1000 * (time.perf_counter() - began))
        spectator.cancel()


async def measure(port, server, settings):
    line, times = Line(port), []
    await line.ask("POST", "/matches", {"rules": settings.game})  # compiles the rules
    if settings.job:
        job = {"rules": "tactical", "packs": ["heads_down"], "games": 100_000, "bots": ["search"]}
        await line.ask("POST", "/comparisons", job)
    end, used = time.monotonic() + settings.seconds, sum(server.cpu_times()[:2])
    await asyncio.gather(*(play(port, number, settings, end, times) for number in range(settings.matches)))
    cuts = statistics.quantiles(times, n=100)
    print(f"{settings.matches} matches, {len(times)} choices, {len(times) / settings.seconds:.0f} a second")
    print(f"median {cuts[49]:.1f} ms, 95th percentile {cuts[94]:.1f} ms, slowest {max(times):.1f} ms")
    used = 1000 * (sum(server.cpu_times()[:2]) - used) / len(times)
    print(f"the server's CPU time for each choice, with its listing and its stream: {used:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--pause", type=float, default=1)
    parser.add_argument("--game", default="tactical")
    parser.add_argument("--job", action="store_true", help="run a long comparison meanwhile")
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program = "from hulldown.frontends.cli import main; main()"
        command = [sys.executable, "-c", program, "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
                asyncio.run(measure(port, psutil.Process(server.pid), settings))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
