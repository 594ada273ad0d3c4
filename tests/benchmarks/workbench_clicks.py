"""How long the workbench takes to answer a click on the board, in Chromium. The aim is under 200 ms.

    python tests/benchmarks/workbench_clicks.py [GAME]... [--clicks N]

Both sides share a screen and make seeded random choices. Each click is timed inside the page, from the release of the
button until the frame after the orders panel has changed.
"""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile

import httpx
from playwright.sync_api import sync_playwright

import hulldown

STOPWATCH = """() => {
    window.laps = [];
    let started = null;
    document.querySelector(".board").addEventListener("pointerup", (event) => (started = event.timeStamp), true);
    new MutationObserver(() => {
        const from = started;
        started = null;
        if (from) requestAnimationFrame(() => laps.push(performance.now() - from));
    }).observe(document.querySelector(".pl-orders"), { subtree: true, childList: true, attributes: true });
}"""
LOCATE = """(name) => {
    const svg = document.querySelector(".board svg"), { scale, originY } = svg.dataset;
    const drawn = svg.querySelector(`[data-unit="${name}"] .counter, [data-place="${name}"] .ground`);
    const [x, y] = name.split(",");
    const point = drawn ? new DOMPoint() : new DOMPoint(x * scale, originY - y * scale);
    const found = point.matrixTransform((drawn ?? svg).getScreenCTM());
    return [found.x, found.y];
}"""
DECISION = "document.querySelector('.pl-controls').dataset.decision"


def seated(browser, url, name, game):
    """Set-up is played through the API, since nothing is on the board to click before it."""
    with httpx.Client(base_url=f"{url}/api/matches", timeout=60, trust_env=False) as api:
        match = api.post(f"{url}/api/matches", json={"rules": name, "seed": game.seed}).json()
        while not any(on_board(game, choice) for choice in game.choices()):
            choice = random.choice(game.choices())
            seat = {"Authorization": f"Bearer {match['seats'][choice.side]}"}
            made = {"position": api.get(match["id"], headers=seat).json()["position"], "choice": str(choice)}
            api.post(f"{match['id']}/choices", headers=seat, json=made).raise_for_status()
            game.play(choice)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    for token in match["seats"].values():
        page.goto(f"{url}/play/{match['id']}?seat={token}")
        page.get_by_role("button", name="Take this seat").click()
        page.wait_for_url(f"**/{match['id']}")
    page.wait_for_function("window.did_handshake === true")
    return page


def on_board(game, choice):
    standing = {unit["id"] for unit in game.view()["units"]}
    return choice.arguments and all(each.type == "place" or str(each) in standing for each in choice.arguments)


def measure(page, game, clicks):
    page.evaluate(STOPWATCH)
    made = 0
    while made < clicks and not game.over:
        choices, before = game.choices(), page.evaluate(DECISION)
        choice = random.choice(choices)
        for word in map(str, choice.arguments if on_board(game, choice) else ()):
            page.mouse.click(*page.evaluate(LOCATE, word))
            made += 1
            page.wait_for_function(f"laps.length >= {made}")
        if page.evaluate(DECISION) == before:  # it needs a button too, and those are not timed
            page.get_by_role("button", name="More").click()
            page.get_by_text("Type an order").click()
            page.get_by_role("dialog").get_by_role("textbox").fill(str(choice))
            page.keyboard.press("Enter")
            page.get_by_role("dialog").wait_for(state="detached")
            page.wait_for_function(f"(before) => {DECISION} !== before", arg=before)
        game.play(choice)
    return page.evaluate("laps")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=["tactical", "western_desert", "tank_battles"])
    parser.add_argument("--clicks", type=int, default=40)
    given = parser.parse_args()
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "hulldown.frontends.cli", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                for name in given.games:
                    game = hulldown.load(name).start(seed=1)
                    laps = measure(page := seated(browser, url, name, game), game, given.clicks)
                    page.close()
                    middle, slow = statistics.median(laps), statistics.quantiles(laps, n=20, method="inclusive")[-1]
                    figures = f"median {middle:.0f} ms, 95th percentile {slow:.0f} ms"
                    print(f"{name}: {len(laps)} clicks, {figures}, load average {os.getloadavg()[0]:.1f}", flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
