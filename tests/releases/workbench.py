"""Fills a server's database as a club would: through the workbench, in a browser."""

import re
import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect, sync_playwright

from core.frontends.web.harness import PATIENCE, Server
from releases.frozen import VISITOR

PACK = 'house rules "Steady" for tactical\nrule "Steady":\n    add 1 to hit_number when target is soldier\n'
SCENARIO = """game: tactical
title: Ambush
first: red
units:
  - {id: r1, side: red, type: tank, at: C2}
  - {id: r2, side: red, type: artillery, at: E1}
  - {id: r3, side: red, type: soldier, at: G1}
  - {id: b1, side: blue, type: soldier, at: C4}
  - {id: b2, side: blue, type: tank, at: F7}
  - {id: b3, side: blue, type: artillery, at: H8}
"""
GAME = """game "Toss"
sides: red, blue
step game:
    red takes an action
action toss:
    roll coin: d2
    red wins when coin is 2
"""
ARMY = "game: tank_battles\ntitle: Patrol\nunits: [{type: tank_1}, {type: trooper, count: 27}]\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def live(page, path=None):
    if path:
        page.goto(path)
    page.wait_for_function("window.did_handshake === true")
    return page


def pick(page, label, option):
    page.locator(".q-select", has=page.locator(".q-field__label").get_by_text(label, exact=True)).click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def fill(folder):
    """Leaves the database in `folder`, and returns what must be found in it."""
    folder.mkdir()
    server = Server(folder)
    expect.set_options(timeout=PATIENCE)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            context = browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900})
            context.set_default_timeout(PATIENCE)
            context.add_cookies([{"name": "hulldown_visitor", "value": VISITOR, "url": server.url}])
            page = context.new_page()
            found = {"army": _army(page), "campaign": _campaign(page), "files": _files(page), "match": _match(page)}
    finally:
        server.stop()
    server.log.unlink()
    with closing(sqlite3.connect(folder / "hulldown.sqlite")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return found


def _army(page):
    button(live(page, "/armies"), "Build for Tank Battles").click()
    expect(page.locator(".ar-builder")).to_be_visible()
    live(page).locator("input[type=file]").set_input_files(upload("patrol.yaml", ARMY))
    expect(page.get_by_label("YAML")).to_have_value(re.compile("count: 27"))
    return {"name": "patrol.yaml", "text": ARMY}


def _campaign(page):
    pick(live(page, "/play"), "Game", "Tank War")
    expect(page.locator(".hd-picker")).to_contain_text("Allies army")
    button(live(page, "/armies?show=campaign"), "New campaign").click()
    button(page, "Begin").click()
    button(page, "Enter a result from the table").click()
    pick(page, "Winner", "Allies")
    pick(page, "Panzer IV G (ax1)", "Killed by Sherman (al1)")
    button(page, "Count this game").click()
    expect(page.locator(".ar-games")).to_contain_text("Won by Allies")
    return {"winners": ["allies"], "kills": [["al1", "ax1"]]}


def _files(page):
    files = {"toss.rules": GAME, "steady.rules": PACK, "ambush.yaml": SCENARIO}
    for name, text in files.items():
        with live(page, "/write").expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open").click()
        chooser.value.set_files(upload(name, text))
        page.wait_for_url(f"**/write?file={name}")
        live(page).get_by_role("button", name="Try it").click()
        page.wait_for_url("**/try")
    return files


def _match(page):
    """Both seats are this browser's. Red has moved its tank."""
    pick(live(page, "/play"), "Blue", "On this screen")
    button(page, "Start the game").click()
    page.wait_for_url("**/play/*")
    for part in ('[data-unit="r1"] .counter', '[data-place="B3"] .ground'):
        box = live(page).locator(f".board {part}").bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator('.board g.unit[data-unit="r1"]')).to_have_attribute("data-at", "B3")
    return {"id": page.url.rpartition("/")[2], "at": {"r1": "B3", "b1": "C4"}}
