"""The published page in Chromium, from a plain file host and under a path with a space in it."""

import base64
import gzip
import json
import random

import pytest
from playwright.sync_api import expect

import hulldown
from core.frontends.site.visiting import FileHost, answered
from core.frontends.web.harness import CHROMIUM, DESKTOP, PATIENCE, PHONE, STILL, chromium

MARKUP = "<img id=planted src=x onerror=alert(1)>"
RULE = f"""house rules "{MARKUP}" for tactical
rule "{MARKUP}":
    add 1 to hit_number when target is soldier
"""


@pytest.fixture(scope="module")
def host(site):
    with FileHost(site.parents[1]) as host:
        host.home = f"{host.url}/our%20club/game/"
        yield host


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(host, browser):
    """The test fails on a script's error, or on a request to any other host."""
    contexts, faults = [], []

    def visit(path="", **device):
        contexts.append(context := browser.new_context(**device))
        context.set_default_timeout(PATIENCE)
        context.add_init_script(STILL)
        context.on("request", lambda it: it.url.startswith((host.home, "blob:")) or faults.append(it.url))
        page = context.new_page()
        page.on("pageerror", lambda fault: faults.append(str(fault)))
        page.goto(host.home + path)
        return page

    yield visit
    host.down = False
    for context in contexts:
        context.close()
    assert not faults


def piece(page, name):
    return page.locator(f'#board [data-unit="{name}"] .counter').first


def downloaded(page, button):
    with page.expect_download() as coming:
        page.click(button)
    return hulldown.Text(coming.value.suggested_filename, coming.value.path().read_text(encoding="utf-8"))


def link_to(content):
    return "#rule=" + base64.urlsafe_b64encode(gzip.compress(content)).decode().rstrip("=")


def test_the_rulebook_and_sheets_need_no_script(visit):
    page = visit(java_script_enabled=False, viewport=PHONE)
    book = page.frame_locator("iframe")
    expect(book.locator("h1")).to_have_text("Tactical Game 2")
    page.get_by_role("link", name="Quick reference").click()
    expect(book.locator("h1")).to_contain_text("quick reference")
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#starting")).to_contain_text("needs JavaScript")


def test_an_evening_with_the_site(visit, host):
    """One visit does it all, since each start of Python takes seconds."""
    page = visit("#play", viewport=DESKTOP, has_touch=True)
    play_against_the_learner(page)
    game = hulldown.resume(downloaded_save(page))
    assert {turn.side for turn in game.history} == {"red", "blue"}
    assert not game.notices

    link = try_a_house_rule(page)
    follow_bad_links(page, link)

    # With no network, on a phone.
    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    host.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.set_viewport_size(PHONE)
    page.evaluate("location.hash = 'play'")
    page.reload()
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Tactical Game 2")
    expect(page.locator("#match")).to_be_visible()
    assert hulldown.resume(downloaded_save(page)).history == game.history
    for _ in range(2):  # the end of red's turn, with all of blue's; and the attack
        answered(page, page.locator("#undo").tap)
    assert hulldown.resume(downloaded_save(page)).history == ()
    for name in ("r1", "b1"):
        answered(page, lambda name=name: piece(page, name).tap(force=True))
    expect(page.locator(".pl-kill")).to_contain_text("(1/3)")  # a finger is shown the odds before it fires
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def downloaded_save(page):
    page.click("#more summary")
    return downloaded(page, "#save")


def play_against_the_learner(page):
    page.click("#start")
    expect(page.locator("#prompt")).to_have_text("Red to play")
    # A save from Python takes its place, for the sake of its seed.
    page.click("#new")
    for save in ("{", hulldown.load("tactical").start("duel", seed=7).saved()):
        page.set_input_files("#open", {"name": "old.json", "mimeType": "text/plain", "buffer": save.encode()})
        if save == "{":
            expect(page.locator("#refused")).to_contain_text("this save cannot be read")
    expect(page.locator("#match")).to_be_visible()
    for name in ("r1", "b3"):
        answered(page, lambda name=name: piece(page, name).click(force=True))
    expect(page.locator("#alert")).to_contain_text("the target is out of range")
    piece(page, "b1").hover(force=True)
    expect(page.locator(".pl-kill")).to_contain_text("(b1) is removed (1/3)")  # 5 or more on a d6
    answered(page, lambda: piece(page, "b1").click(force=True))
    expect(page.locator("#report")).to_contain_text("Soldier (b1)")
    answered(page, page.locator("[data-action=end_turn]").click)
    expect(page.locator("#prompt")).not_to_contain_text("Waiting")


def try_a_house_rule(page):
    kept = {"hulldown /our%20club/game/ earlier": json.dumps({"version": 1, "value": ['house rules "Old" for x']})}
    page.evaluate("(kept) => { Object.assign(localStorage, kept) }", kept)
    page.click("#to-rule")
    page.select_option("#beginnings", label="Old")
    page.select_option("#beginnings", label="Make a unit harder to hit")
    assert "Gun shields" in page.input_value("#text")
    page.fill("#text", RULE.replace("hit_number", "hit_numbr"))
    expect(page.locator("#problems button")).to_contain_text("did you mean hit_number?")
    expect(page.locator("#lines mark")).to_have_text("3")
    page.fill("#text", RULE)
    expect(page.locator("#problems")).to_have_text("No problems found")
    page.click("#try-games")
    expect(page.locator("#verdict")).to_contain_text("at a soldier", timeout=3 * PATIENCE)
    page.click("#stop")
    assert hulldown.load(downloaded(page, "#keep")).start("duel").odds("attack r1 b1").removed["b1"] * 6 == 1
    page.click("#share")
    expect(page.locator("#link")).to_be_visible()
    return page.input_value("#link")


def follow_bad_links(page, link):
    def follow(address):
        page.evaluate("(address) => { told.replaceChildren(); location.href = address }", address)
        return expect(page.locator("#told"))

    noise = base64.b64encode(random.Random(0).randbytes(9000))
    follow(link[:-6]).to_contain_text("This link is damaged")
    follow(link_to(noise)).to_contain_text("This link is too long")
    follow(link_to(b" " * 1_000_000)).to_contain_text("This link is too long")
    assert page.input_value("#text") == RULE
    page.fill("#text", noise.decode())
    page.click("#share")
    expect(page.locator("#told")).to_contain_text("too long for a link")

    page.fill("#text", f'house rules "Mine" for tactical\n{MARKUP}')
    expect(page.locator("#problems")).to_contain_text(MARKUP)
    follow(link).to_contain_text("came in a link")
    assert page.input_value("#text") == RULE
    assert page.locator("#planted").count() == 0
    page.select_option("#beginnings", label="Mine")  # which the link did not wipe out
    assert page.input_value("#text").endswith(MARKUP)


def test_the_guides_front_end_plays_a_game_to_its_end(site, visit, guide):
    assert len(guide["html"].splitlines()) <= 42
    (site / "mine.html").write_text(guide["html"], encoding="utf-8")
    page = visit("mine.html")
    expect(page.locator("h1")).to_have_text("red to play")
    page.get_by_role("button", name="attack r1 b1").hover()
    expect(page.get_by_role("button", name="attack r1 b1")).to_have_attribute("title", "b1 is removed: 1/3")
    # Red walks a tank to the far row, and blue lets it.
    while "won" not in (heading := page.inner_text("h1")):
        names = page.locator("button").all_inner_texts()
        moves = [name for name in names if name.startswith("move r1") and heading.startswith("red")]
        choice = max(moves, key=lambda name: name[-1]) if moves else "end_turn"
        page.get_by_role("button", name=choice, exact=True).click()
    assert heading.endswith(": red won")
    assert json.loads(page.evaluate("localStorage.tactical"))["history"][-1]["choice"].endswith("8")
