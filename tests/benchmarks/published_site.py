"""How a published site does in Chromium. Run it as: python tests/benchmarks/published_site.py [GAME ...] [--clicks N]

Each game is published with --offline, and served from the loopback address with gzip, as a file host would. Every visit
is a first one. CPU time is that of all of Chromium's processes, and so says something even on a busy machine.
"""

import argparse
import gzip
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import hulldown

sys.path.insert(0, str(Path(__file__).parents[1]))
from core.frontends.site.visiting import FileHost, click_something
from core.frontends.web.harness import DESKTOP, STILL, chromium

GAMES = ("tactical", "western_desert", "tank_war", "tank_battles", "tank_by_committee")
RULE = """house rules "Heads down" for tactical
rule "Soldiers keep their heads down":
    add 1 to hit_number when target is soldier and distance from attacker to target is more than 1
"""
# From the button's release to the frame that shows the answer.
STOPWATCH = """() => {
    let released;
    window.waits = [];
    addEventListener("pointerup", (event) => (released = event.timeStamp), true);
    const painted = () => setTimeout(() => waits.push(performance.now() - released));
    document.getElementById("match").addEventListener("answered", () => requestAnimationFrame(painted));
}"""


@contextmanager
def timed(browser, what):
    def cpu():
        return {it["id"]: it["cpuTime"] for it in session.send("SystemInfo.getProcessInfo")["processInfo"]}

    session = browser.new_browser_cdp_session()
    before, began = cpu(), time.perf_counter()
    yield
    spent = sum(seconds - before.get(process, 0) for process, seconds in cpu().items())
    print(f"  {what}: {time.perf_counter() - began:.1f} s, with {spent:.1f} s of CPU", flush=True)


@contextmanager
def first_visit():
    with chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.set_default_timeout(300_000)
        page.add_init_script(STILL)
        yield browser, page


def play(host, game, clicks):
    with first_visit() as (browser, page):
        with timed(browser, "ready to play"):
            page.goto(f"{host.url}/{game}/#play")
            page.select_option("#side", "")
            page.click("#start")
            page.wait_for_selector("#controls [data-press]", state="attached")
        page.evaluate(STOPWATCH)
        whims = random.Random(0)
        with timed(browser, "all the clicks"):
            for _ in range(clicks):
                if not click_something(page, whims):
                    break
                page.wait_for_timeout(100)
        waits = sorted(page.evaluate("waits"))
        late = sum(wait > 200 for wait in waits)
        middle, high = statistics.median(waits), waits[len(waits) * 95 // 100]
        print(
            f"  a click: median {middle:.0f} ms, 95% in {high:.0f}, worst {waits[-1]:.0f}; {late} of {len(waits)} late"
        )


def verdict(host):
    """The rule is pasted as soon as the page is there, so that loading counts too."""
    with first_visit() as (browser, page), timed(browser, "a first verdict, from opening the page"):
        page.goto(f"{host.url}/tactical/#rule")
        page.fill("#text", RULE)
        page.wait_for_selector("#problems[data-state=sound]")
        with timed(browser, "a first verdict, from asking for it"):
            page.click("#try-games")
            page.wait_for_selector("#verdict .lead")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--clicks", type=int, default=200)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, FileHost(Path(folder)) as host:
        for game in asked.games:
            site = hulldown.publish(
                hulldown.load(game), Path(folder, game), True, seconds=60 if game == GAMES[0] else 0
            )
            host.zipped |= {
                site.folder / name: gzip.compress((site.folder / name).read_bytes(), 6) for name in site.files
            }
            size = sum(len(host.zipped[site.folder / name]) for name in site.files)
            print(f"{game}: {size / 1e6:.1f} MB compressed. The load average is {os.getloadavg()[0]:.1f}.")
            play(host, game, asked.clicks)
            if game == GAMES[0]:
                verdict(host)


if __name__ == "__main__":
    main()
