import zipfile

import httpx
from playwright.sync_api import expect

import hulldown
from core.frontends.web.harness import button, loading, picked, tab_to
from hulldown.frontends.web.shared.titles import title_of


def test_what_is_picked_is_the_same_in_every_tab_and_every_control_is_used(visit, pick):
    page = visit("/")
    other = visit.tab(page, "/shelf")
    for game in hulldown.games():
        expect(page.locator(f"[data-game={game}]")).to_be_visible()
    page.locator("[data-game=tank_battles]").click()
    pick(page, "Red army", "Armoured company")
    pick(page, "Blue army", "Infantry company")
    visit.stored(page, picked("lists"), {"red": "armoured_company", "blue": "infantry_company"})
    button(page, "Options").click()
    fields = page.locator(".hd-options .q-select")
    expect(fields.first).to_be_visible()
    for field in fields.all():
        field.click()
        page.get_by_role("option").nth(1).click()  # its usual setting, but by name
        expect(page.get_by_role("listbox")).to_have_count(0)
    visit.stored(page, lambda shelf: len(picked("options")(shelf)), fields.count())
    page.keyboard.press("Escape")
    expect(other.locator(".hd-summary")).to_contain_text("Infantry company for blue")

    page.locator("[data-game=tactical]").click()
    expect(page.locator("[data-game=tactical] img")).to_be_visible()
    pick(page, "Scenario", "Duel")
    pick(page, "House rules", "Heads down", several=True)
    expect(page.locator(".hd-pack")).to_contain_text("Heads down")
    expect(other.locator(".hd-summary")).to_contain_text("Tactical Game 2 · Duel · Heads down")
    other.locator(".hd-summary").click()
    pick(other, "Game", "Tank Battles")
    expect(page.locator(".hd-picker")).to_contain_text("Infantry company")
    pick(other, "Game", "Tactical Game 2")
    expect(page.locator(".hd-pack")).to_contain_text("Heads down")
    other.close()

    page.locator(".q-chip").get_by_role("button").click()
    visit.stored(page, picked("packs"), [])
    pick(page, "House rules", "Heads down", several=True)
    visit.stored(page, picked("packs"), ["heads_down"])
    for name in ("Rulebook", "Quick reference", "Changes", "Unit cards", "Cards", "Rules in detail"):
        with page.expect_popup() as sheet:
            page.get_by_role("link", name=name, exact=True).click()
        expect(sheet.value.locator("body")).to_contain_text(
            "Heads down" if name in ("Rulebook", "Changes") else "Tactical"
        )
        sheet.value.close()
    page.locator("[data-game=tic_tac_toe]").click()  # which is soon learnt
    expect(page.locator(".hd-chosen .hd-title")).to_contain_text("Tic")
    with page.expect_download() as download:
        button(page, "Download as a site").click()
    with zipfile.ZipFile(download.value.path()) as site:
        assert b'data-game="tic_tac_toe"' in site.read("index.html")
        assert "hulldown.js" in site.namelist()
    for name, path in (("Play", "/play"), ("Write a house rule", "/write")):
        with loading(page):
            page.locator(".hd-chosen").get_by_role("link", name=name).click()
        assert page.url.endswith(path)
        with loading(page):
            page.locator(".hd-brand").click()
        expect(page).to_have_title("Games · Hulldown")
    assert "masthead: Hulldown" not in visit.unused("/", "/play", but=())
    assert not visit.unused("/", but="masthead: ")
    expect(button(visit("/compare"), "Run the comparison")).to_be_disabled()  # another member


def test_each_page_is_reached_by_keyboard_fits_a_phone_and_shows_what_is_picked(visit):
    page = visit("/shelf", phone=True)
    names = page.locator(".hd-nav a > :last-child").all_inner_texts()
    for name in names:
        with loading(page):
            tab_to(page, name)
        expect(page).to_have_title(f"{name} · Hulldown")
        expect(page.locator(".hd-picking")).to_contain_text("The standard game")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    unused = visit.unused("/", *(f"/{name.lower()}" for name in names[1:]), but=())
    assert not [name for name in unused if name.startswith("masthead: ")]


def test_every_game_has_one_title():
    assert [title_of(game) for game in hulldown.games()] == [hulldown.load(game).title for game in hulldown.games()]
    assert title_of("tank_by_committee", "hand_me_downs") == "Hand-me-downs"
    assert title_of("tactical", "duel") == "Duel"  # which has none of its own


def test_the_api_still_refuses_in_its_own_form(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        unknown, misused = client.get("/api/nothing"), client.get("/api/check")
    assert (unknown.status_code, misused.status_code) == (404, 405)
    assert unknown.json()["problems"]
