"""The spread of a number, on the Try page and in a match."""

import pytest
from playwright.sync_api import expect

import hulldown
from hulldown.frontends.screen.odds import odds_card
from hulldown.frontends.screen.vocabulary import Vocabulary

PACK = """house rules "Volleys" for tactical
track harm on each unit: 0
rule "Volleys":
    after attack:
        roll shots: 12 dice
        add number of (shots where it is at least 4) to attacker's harm
"""


@pytest.mark.exhaustive
def test_tracks_have_charts_and_any_number_can_be_asked_for(visit, pick, live):
    page = visit("/write")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open").click()
    chooser.value.set_files({"name": "volleys.rules", "mimeType": "text/plain", "buffer": PACK.encode()})
    page.wait_for_url("**/write?file=volleys.rules")
    page.goto("/try")
    pick(live(page), "Scenario", "Duel")
    expect(page.locator("g.unit")).to_have_count(7)
    pick(page, "Pick an action, or click the board", "Attack r1 b1")
    before, after = page.locator(".hd-column.hd-before"), page.locator(".hd-column.hd-after")
    expect(before).to_contain_text("r1's harm: always 0")
    expect(after).to_contain_text("r1's harm: on average 6")
    expect(after.locator(".hd-spread")).to_contain_text("622.6%61.3%")  # 924 and 2,510 ways of 4,096

    page.get_by_label("A number to work out").fill("r1's harn")
    expect(page.locator("[data-odds]")).to_contain_text("did you mean harm?")
    page.get_by_label("A number to work out").fill("number of blue's units")
    expect(before).to_contain_text("number of blue's units: on average 11/3")


def test_on_a_phone_the_odds_come_into_sight(visit, pick):
    page = visit("/try", phone=True)
    pick(page, "Scenario", "Duel")
    expect(page.locator("g.unit")).to_have_count(7)
    pick(page, "Pick an action, or click the board", "Attack r3 b2")
    expect(page.locator(".hd-chance")).to_contain_text("exactly 2/3")
    expect(page.locator(".hd-chance")).to_be_in_viewport()


def test_a_match_gives_the_average_and_a_bar_for_each_value():
    game = hulldown.load(hulldown.Text("volleys.rules", PACK)).start("duel")
    card = odds_card(game.odds("attack r1 b1"), Vocabulary(game.rules, game.view()), game.view())
    assert "<b>6</b>" in card and "(r1)" in card and "harm, on average" in card
    assert "Attack: Tank (r1), Soldier (b1)" in card and "Soldier (b1) is removed" in card
    assert "Long shots: hit number 5" in card
    assert 'title="6: 22.6%; at least that: 61.3%"' in card
    assert card.count("<i ") == 13
