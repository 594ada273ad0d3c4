"""What the first release's workbench stored is still there for its visitor."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect


@pytest.fixture
def server(tmp_path, new_server):
    with closing(sqlite3.connect(tmp_path / "hulldown.sqlite")) as db:
        db.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
    server = new_server(tmp_path)
    yield server
    server.stop()


@pytest.mark.exhaustive
def test_a_version_1_store_opens_on_every_page(visit, live, pick, server):
    page = visit("/write")
    page.context.add_cookies([{"name": "hulldown_visitor", "value": "1" * 32, "url": server.url}])
    page.goto("/write")
    expect(page.locator(".cm-content")).to_contain_text('rule "Steady"')

    page.goto("/try")  # the saved scenario has r1 on D2, and it was dragged on from there
    expect(page.locator("g.unit[data-unit=r1]")).to_have_attribute("data-at", "C3")
    expect(page.locator(".hd-chance")).to_have_text([re.compile("exactly 2/3"), re.compile("exactly 1/2")])

    page.goto("/compare")
    expect(page.get_by_text("100 games each way")).to_have_count(2)
    expect(page.locator("g.unit[data-unit=r1]")).to_have_attribute("data-at", "D2")

    page.goto("/play")
    expect(page.locator(".pl-seats")).to_contain_text(re.compile("A friend, by link.*Real dice"))
    page.locator(".pl-listed a").click()
    expect(page.locator(".pl-controls")).to_contain_text("Roll a d6")
    friend = visit(page.get_by_label("Blue's seat").input_value())
    expect(friend.get_by_role("button", name="Take this seat")).to_be_visible()

    page.goto("/play")
    pick(live(page), "Game", "Tank Battles")
    expect(page.locator(".hd-picker")).to_contain_text("Patrol")
    pick(page, "Game", "Tank War")
    expect(page.locator(".hd-picker")).to_contain_text("Allies army")
    page.goto("/armies?show=campaign")
    expect(page.locator(".ar-games")).to_contain_text("Won by Red")

    club = live(friend, "/shelf").locator(".sh-club .sh-file")
    expect(club).to_have_count(4)
    club.filter(has_text="Steady").get_by_role("button", name="To the bin").click()
    expect(club).to_have_count(3)
    friend.get_by_role("button", name="Take it back").click()
    expect(club).to_have_count(4)
