from playwright.sync_api import expect


def test_a_selection_outlasts_a_reload(visit, pick):
    page = visit("/")
    pick(page, "Game", "Tactical")
    pick(page, "House rules", "Heads down")
    page.reload()
    expect(page.locator(".q-chip")).to_contain_text("Heads down")
