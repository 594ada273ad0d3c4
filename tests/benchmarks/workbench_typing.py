"""How soon the workbench answers the last key on Write, and a click on Try, timed inside real Chromium.

    python tests/benchmarks/workbench_typing.py [--rounds 10] [GAME...]

Each round types a new misspelt name, key by key, and waits for it to be underlined. The first of each kind is left
out, since it starts the workers.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import sync_playwright

# Notes when the user last did something, and when the page first showed what is `wanted` after that.
WATCH = """
for (const kind of ["keydown", "pointerup"]) addEventListener(kind, () => (window.acted = performance.now()), true);
new MutationObserver(() => {
  const [selector, text] = window.wanted ?? [];
  const shown = selector && [...document.querySelectorAll(selector)].some((it) => !text || it.textContent === text);
  if (shown) [window.took, window.wanted] = [performance.now() - window.acted, null];
}).observe(document, { childList: true, subtree: true, characterData: true, attributes: true });
"""


def timed(page, selector, text, act):
    page.evaluate("(wanted) => { window.wanted = wanted; window.took = null }", [selector, text])
    act()
    return page.wait_for_function("window.took").json_value()


def visit(page, path):
    page.goto(path)
    page.wait_for_function("window.did_handshake === true")


def typing(page, rounds):
    visit(page, "/write")
    page.get_by_text("No problems.").wait_for()
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("value mine: x")
    for number in range(rounds + 1):
        page.keyboard.press("Control+Backspace")
        word = f"mispelt{number}x"
        yield timed(page, ".hd-underline", word, lambda word=word: page.keyboard.type(word, delay=40))
    page.keyboard.press("Control+Backspace")
    page.keyboard.insert_text("1")
    page.get_by_text("No problems.").wait_for()


def clicking(page, rounds):
    visit(page, "/try")
    page.get_by_text("Click the unit that fires.").wait_for()
    side = page.locator("g.unit").first.get_attribute("data-side")
    units = page.locator(f"g.unit[data-side={side}]")
    for number in range(rounds + 1):
        unit = units.nth(number % 2)
        name, box = unit.get_attribute("data-unit"), unit.locator(".counter").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        yield timed(page, f"g.unit.chosen[data-unit={name}]", "", lambda middle=middle: page.mouse.click(*middle))
        page.get_by_text(f"{name} is the firer").wait_for()


def measure(browser, url, game, rounds):
    page = browser.new_page(base_url=url, viewport={"width": 1440, "height": 900})
    page.set_default_timeout(90_000)
    page.add_init_script(WATCH)
    visit(page, "/")
    page.locator(f"[data-game={game}]").click()
    page.locator(f"[data-game={game}][aria-pressed=true]").wait_for()
    page.wait_for_function("!document.querySelector('.q-skeleton')")
    for what, trial in (("last key to underline", typing), ("click to marked firer", clicking)):
        times = list(trial(page, rounds))[1:]
        figures = f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        print(f"{game}: {what}: {figures}; load average {os.getloadavg()[0]:.1f}", flush=True)
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["tactical", "western_desert", "tank_war"])
    parser.add_argument("--rounds", type=int, default=10)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        program = "from hulldown.frontends.cli import main; main()"
        command = [sys.executable, "-c", program, "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                for game in asked.games:
                    measure(browser, url, game, asked.rounds)
                browser.close()
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
