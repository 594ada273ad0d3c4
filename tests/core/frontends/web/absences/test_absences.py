"""A server or a phone goes away, and comes back. These run first, while a restart throws away few compiled rules."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from core.frontends.web.harness import Server, Visitors, button, live, loading, upload
from core.frontends.web.play.hands import action, answered, click, unit

PACK = 'house rules "Steady" for tactical\nrule "Steady":\n    add 1 to hit_number when target is soldier\n'


def test_a_text_a_comparison_and_a_match_outlast_a_restart(visit, pick, server):
    table, desk = visit("/play"), visit("/write")
    pick(table, "Scenario", "Duel")
    expect(unit(table, "b4")).to_be_visible()
    pick(table, "Blue", "Greedy bot")
    with loading(table):
        button(table, "Start the game").click()
    answered(table, lambda: click(table, "r2", "G2"))

    with loading(desk):
        upload(desk, "steady.rules", PACK)
    bench = visit.tab(desk, "/compare")
    pick(bench, "Bots", "Learner", several=True)  # which would take seconds to learn
    pick(bench, "Bots", "Random", several=True)
    pick(bench, "Games each way", "1,000")
    button(bench, "Run the comparison").click()
    bench.wait_for_url("**/compare?file=*")
    server.stop()
    address = bench.url
    bench.close()

    desk.locator(".cm-content").press("Control+End")
    desk.keyboard.insert_text("# typed with no server\n")
    expect(desk.locator(".hd-editor")).to_have_attribute("data-saved", "false")
    desk.goto("about:blank")
    with loading(table):  # it comes back by itself
        server.start()

    expect(unit(table, "r2")).to_have_attribute("data-at", "G2")
    action(table, "end_turn").click()
    expect(table.get_by_role("log")).to_contain_text(re.compile(r"\(b\d\) (moves|fires)|End of Blue"))
    expect(live(desk, "/write").locator(".hd-editor")).to_have_attribute("data-saved", "true")
    visit.stored(desk, lambda shelf: shelf.named("steady.rules").text, f"{PACK}# typed with no server\n")
    expect(live(desk, address).locator(".hd-command")).to_contain_text(
        "steady.rules --bots random --seed 0 --games 1000"
    )
    expect(desk.locator(".hd-origin")).to_contain_text("Out of date: the house rules have been edited.")


@pytest.fixture
def forgetful(tmp_path, browser):
    """A server for which a second without a page is as long as a minute."""
    server = Server(tmp_path, prelude="from hulldown.frontends.web import serving; serving.PATIENCE = 1")
    try:
        yield (visitors := Visitors(server, browser))
        visitors.close()
    finally:
        server.stop()


def test_a_phone_that_sleeps_comes_back_to_its_seat(forgetful):
    page = forgetful("/shelf", phone=True)
    match = page.request.post("/api/matches", data={"rules": "tactical", "scenario": "duel"}).json()
    with loading(live(page, f"/play/{match['id']}?seat={match['seats']['blue']}")):
        button(page, "Take this seat").click()
    page.context.set_offline(True)
    page.evaluate("window.socket.io.engine.close()")
    red = {"Authorization": f"Bearer {match['seats']['red']}"}
    for position, choice in enumerate(("move r2 G2", "end_turn")):
        address, body = f"{forgetful.server.url}/api/matches/{match['id']}/choices", {"position": position}
        httpx.post(address, json=body | {"choice": choice}, headers=red, trust_env=False).raise_for_status()
    page.wait_for_timeout(2500)
    expect(page.locator(".pl-prompt")).to_contain_text("Waiting for Red")
    with loading(page):
        page.context.set_offline(False)
    expect(unit(page, "r2")).to_have_attribute("data-at", "G2")
    action(page, "end_turn").tap()
    expect(page.get_by_role("log")).to_contain_text("End of Blue's turn")
