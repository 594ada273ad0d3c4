"""The Armies page."""

import re

import pytest
from playwright.sync_api import expect

import hulldown
from hulldown.frontends.web.armies.muster import Muster


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_list_is_totalled_as_it_is_built_and_its_limits_are_shown(visit, live, pick):
    page = visit("/armies")
    button(page, "Build for Tank Battles").click()
    total = page.get_by_role("status")
    expect(total).to_contain_text("30 points")  # as both of the game's example armies are
    expect(page.locator(".ar-sums")).to_contain_text("keeps to every limit")
    button(live(page).locator(".ar-unit", has_text="Trooper"), "One more").click()
    expect(total).to_contain_text("31 points")
    expect(page.locator(".ar-sums .hd-error")).to_contain_text("30")
    page.reload()
    expect(total).to_contain_text("31 points")

    button(live(page), "New").click()
    expect(page.locator(".ar-unit")).to_have_count(0)
    pick(page, "Add a unit", "Trooper · 1")
    expect(total).to_have_text("1 point")
    page.get_by_label("YAML").fill("game: tank_battles\nunits:\n  - {type: troopr")
    expect(page.locator(".ar-sums .hd-error")).to_be_visible()
    page.reload()
    expect(page.get_by_label("YAML")).to_have_value(re.compile("troopr$"))


def test_ones_own_list_is_played_and_umpired(visit, live, pick, tmp_path):
    page = visit("/armies")
    button(page, "Build for Tank Battles").click()
    expect(page.locator(".ar-builder")).to_be_visible()
    for name, count in (("horde", 31), ("patrol", 27)):  # a tank costs 3, and the limit is 30
        (path := tmp_path / f"{name}.yaml").write_text(
            f"game: tank_battles\nunits: [{{type: tank_1}}, {{type: trooper, count: {count}}}]\n"
        )
        live(page).locator("input[type=file]").set_input_files(path)
        expect(page.get_by_label("YAML")).to_have_value(re.compile(f"count: {count}}}"))
    button(page, "Play with it").click()
    page.wait_for_url("**/play")
    pick(live(page), "Blue army", "horde.yaml")
    expect(page.locator(".pl-lobby .hd-problems")).to_contain_text("costs 34 points")
    pick(page, "Blue army", "Infantry company")
    expect(page.locator(".pl-lobby .hd-error")).to_have_count(0)
    pick(page, "Dice", "Real dice, typed in")  # so that the bot waits
    for lobby, where in (("play", "in reserve"), ("umpire", "in play")):
        if lobby == "umpire":
            page.goto("/umpire")
        button(live(page), "Start the game").click()
        expect(page.locator(".pl-side").first).to_contain_text(f"{where} 28")
        expect(page.locator(".pl-side").last).to_contain_text(f"{where} 23")  # two tanks and 21 troopers


def test_a_campaign_keeps_its_roster(visit, live, pick, tmp_path):
    page = visit("/armies")
    button(page, "Build for Tank War").click()
    expect(page.locator(".ar-builder")).to_contain_text("Platoon 1")
    live(page).get_by_role("tab", name="Campaign").click()
    page.wait_for_url("**show=campaign")
    button(live(page), "New campaign").click()
    button(page, "Begin").click()
    button(page, "Enter a result from the table").click()
    pick(page, "Winner", "Allies")
    for victim in ("ax1", "ax2", "ax3"):
        pick(page, f"Panzer 4g ({victim})", "Killed by Sherman (al1)")
    expect(page.locator(".ar-dialog")).to_contain_text("Killed by")
    button(page, "Count this game").click()
    expect(page.locator(".ar-games")).to_contain_text("Won by allies")
    page.reload()
    expect(page.locator("[data-crew=al1]")).to_contain_text("xp")

    button(live(page).locator("[data-crew=al1]"), "Train").click()
    expect(page.locator(".ar-dialog")).to_contain_text("Training Sherman (al1)")
    button(page, "1").click()
    expect(page.locator(".ar-dialog")).to_contain_text("for skill die")
    button(page, "Roll for me").click()
    button(page, "Keep this").click()
    expect(page.locator("[data-crew=al1]")).to_contain_text("skills")
    with page.expect_download() as download:
        button(page, "Download").click()
    download.value.save_as(tmp_path / "days.json")
    roster = hulldown.Campaign.open(tmp_path / "days.json").roster()
    assert roster["games"][0]["kills"] == [["al1", "ax1"], ["al1", "ax2"], ["al1", "ax3"]]

    for gone in ("skills", "xp"):
        button(page, "Undo").click()
        page.get_by_text("Take back the last").click()
        expect(page.locator("[data-crew=al1]")).not_to_contain_text(gone)
    expect(page.locator(".ar-due")).to_contain_text("1. Crossroads")
    button(page, "Delete").click()
    page.get_by_text("Delete this campaign for good").click()
    expect(page.locator(".hd-page")).to_contain_text("A campaign is a run of games")


def test_a_campaigns_game_on_screen_is_counted(visit, live, tmp_path):
    quick = 'house rules "Quick" for tank_war\nrule "No fight":\n    instead of game:\n        allies wins\n'
    hulldown.Campaign.start("three_days", hulldown.Text("quick.rules", quick)).save(tmp_path / "quick.json")
    page = visit("/armies?show=campaign", phone=True)
    button(page, "Build for Tank War").click()
    expect(button(page, "New campaign")).to_be_visible()
    live(page).locator("input[type=file]").set_input_files(tmp_path / "quick.json")
    expect(page.locator(".ar-due")).to_contain_text("1. Crossroads")
    button(page, "Play it on screen").click()
    button(page, "Start the game").click()
    expect(page.locator(".pl-prompt")).to_contain_text("Allies wins")
    expect(page.locator(".pl-notice")).to_have_count(0)  # nobody knows its seed
    page.goto("/armies?show=campaign")
    button(live(page), "Count the game just played").click()
    expect(page.locator(".ar-games")).to_contain_text("Won by allies")
    expect(page.locator(".ar-due")).to_contain_text("2. High ground")


def test_a_button_keeps_a_lists_groups_and_comments():
    muster = Muster("game: g  # ours\nplatoons:\n  - units: [{type: a}]\n  - - {type: b, count: 2}\n")
    muster.groups()[1].units.append({"type": "c"})
    again = Muster(muster.text())
    assert [(group.number, [unit["type"] for unit in group.units]) for group in again.groups()] == [
        (1, ["a"]),
        (2, ["b", "c"]),
    ]
    assert muster.text().startswith("# ours\n")


@pytest.mark.parametrize("text", ["", "- 1", "units: 3", "units: [tank]", "units: [{type: a, count: many}]", "a: ["])
def test_what_is_no_list_is_left_to_the_editor(text):
    with pytest.raises(ValueError, match=r"."):
        Muster(text)
