import re

from playwright.sync_api import expect

from core.frontends.web.harness import picked


def test_every_question_is_asked_and_answered(visit, pick, live):
    page = visit("/compare")
    pick(page, "House rules", "Thick armour", several=True)
    visit.stored(page, picked("packs"), ["thick_armour"])
    distance = live(page, "/ask").get_by_label("Distance in squares").element_handle()
    pick(page, "Scenario", "Duel")
    go, verdict = page.get_by_role("button", name="Work it out"), page.locator(".hd-verdict")

    def download(name):
        with page.expect_download() as taken:
            page.get_by_role("button", name=name, exact=True).click()
        return taken.value.path().read_text(encoding="utf-8")

    # What beats what: a tank hits on 5 or 6 from two squares, and thick armour turns that into damage.
    pick(page, "Attackers", "Tank", several=True)
    pick(page, "Targets", "Tank", several=True)
    pick(page, "Target is hit in the", "Rear")
    page.get_by_label("Distance in squares").fill("far")
    go.click()
    expect(page.get_by_role("alert")).to_contain_text('"far" is not a number or a range')
    page.get_by_label("Distance in squares").fill("1..2")
    go.click()
    cells = page.locator(".heat td.changed")
    expect(cells).to_have_text(["0was 67", "0was 33"])
    assert distance.evaluate("(field) => field.isConnected")  # a pick that alters no field shuts none
    pick(page, "Show", "Mean change in damage")
    expect(cells).to_have_text(["0.67was 0", "0.33was 0"])
    assert download("Spreadsheet").splitlines()[2].startswith("tank,attack,tank,2,0,0.333333")
    assert "on the rear of" in download("Page")

    page.get_by_role("button", name="What is fair?").click()
    pick(page, "Option", "Pushing")
    pick(page, "Vary", "A stat")
    pick(page, "Of the type", "Tank")
    pick(page, "Stat", "Range")
    pick(page, "Vary", "The number of units")
    pick(page, "Side", "Blue")
    pick(page, "Type", "Artillery")
    page.get_by_label("From", exact=True).fill("7")
    page.get_by_label("To", exact=True).fill("8")
    pick(page, "Played by", "Greedy")
    pick(page, "For at most", "A minute")
    go.click()
    expect(verdict).to_contain_text("No value of blue's number of artillery from 7 to 8 is fair.")
    expect(page.locator(".hd-share")).to_have_count(2)

    page.get_by_role("button", name="What is it worth?").click()
    pick(page, "Types to price", "Tank", several=True)
    pick(page, "Against", "Artillery")
    pick(page, "Forces of up to", "8 units")
    pick(page, "Played by", "Search")
    go.click()
    expect(page.get_by_role("status")).to_contain_text("games played")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("The run was stopped early.")).to_be_visible()
    expect(page.locator(".hd-listing")).to_contain_text("worth, in artillery")

    # Answers wait for a member's return, and say when the rules have moved on.
    page.reload()
    live(page).get_by_role("button", name="What beats what?").click()
    expect(cells).to_have_count(2)
    pick(page, "House rules", "Craters", several=True)
    expect(page.get_by_text("Out of date")).to_be_visible()
    pick(page, "Target stands in", "Crater", several=True)
    page.get_by_role("link", name="go to Try").click()
    expect(page).to_have_url(re.compile("/try"))
    assert not visit.unused("/ask")
