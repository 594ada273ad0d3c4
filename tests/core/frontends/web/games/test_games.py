import httpx
from playwright.sync_api import expect

import hulldown


def test_each_game_is_shown_and_what_is_picked_reaches_the_rulebook(visit, pick):
    page = visit("/")
    for game in hulldown.games():
        expect(page.locator(f"[data-game={game}]")).to_be_visible()
    expect(page.locator("[data-game=tactical] img")).to_be_visible()
    page.locator("[data-game=tactical]").click()
    pick(page, "Scenario", "Duel")
    pick(page, "House rules", "Heads down")
    expect(page.locator(".hd-pack")).to_contain_text("Heads down")

    page.goto("/rulebook")
    expect(page.locator("body")).to_contain_text("Soldiers keep their heads down")
    page.goto("/compare")
    expect(page.locator(".hd-picker").first).to_contain_text("Heads down")
    expect(visit("/compare").get_by_role("button", name="Run the comparison")).to_be_disabled()  # another browser


def test_the_api_still_refuses_in_its_own_form(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        unknown, misused = client.get("/api/nothing"), client.get("/api/check")
    assert (unknown.status_code, misused.status_code) == (404, 405)
    assert unknown.json()["problems"]
