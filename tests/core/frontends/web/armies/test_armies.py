"""The Armies page."""

import json
import re

import pytest
from playwright.sync_api import expect

import hulldown
from core.frontends.web.harness import button, downloaded, live, loading, more, picked, titles, upload
from hulldown.frontends.web.armies.muster import Muster


def printed(page):
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Print").click()
    popup.value.wait_for_load_state()
    assert not popup.value.locator(".hd-masthead").count()
    return popup.value.locator("body").text_content()


def test_a_list_is_totalled_and_held_to_its_limits_and_to_the_other_sides_list(visit, pick):
    page = visit("/armies")
    button(page, "Build for Tank Battles").click()
    total = page.get_by_role("status")
    expect(total).to_contain_text("30 points")  # as both of the game's example armies are
    expect(page.locator(".ar-sums")).to_contain_text("keeps to every limit")
    button(live(page).locator(".ar-unit", has_text="Trooper"), "One more").click()
    expect(total).to_contain_text("31 points")
    expect(page.locator(".ar-sums .hd-error")).to_contain_text("30")
    for points in (30, 29):
        button(page.locator(".ar-unit", has_text="Trooper"), "Fewer").click()
        expect(total).to_contain_text(f"{points} points")
    unequal = "one team has 29 points and the other 30. Give both teams armies of the same worth."
    expect(page.locator(".ar-sums .hd-problem")).to_contain_text(unequal)
    pick(page, "Red army", "My armoured company")
    expect(page.locator(".hd-picker .hd-error")).to_have_text(f"No game can start with these lists: {unequal}")
    pick(page, "Blue army", "My armoured company")
    expect(page.locator(".ar-sums")).to_contain_text("keeps to every limit")
    expect(page.locator(".hd-picker .hd-error")).to_have_count(0)

    button(page, "New").click()
    expect(page.locator(".ar-unit")).to_have_count(0)
    pick(page, "Add a unit", "Trooper · 1")
    expect(total).to_have_text("1 point")
    page.get_by_label("YAML").fill("game: tank_battles\nunits:\n  - {type: troopr")
    expect(page.locator(".ar-sums .hd-error")).to_be_visible()
    page.reload()
    expect(page.get_by_label("YAML")).to_have_value(re.compile("troopr$"))


@pytest.mark.exhaustive
def test_ones_own_list_is_played_and_umpired(visit, pick):
    page = visit("/write")
    for name, count in (("horde", 31), ("patrol", 27)):  # a tank costs 3, and the limit is 30
        text = f"game: tank_battles\nunits: [{{type: tank_1}}, {{type: trooper, count: {count}}}]\n"
        upload(live(page), f"{name}.yaml", text)  # the first under Write, which hands it to Armies
        expect(page.get_by_label("YAML")).to_have_value(re.compile(f"count: {count}}}"))
    button(page, "Play with it").click()
    with loading(page):
        page.get_by_text("As Red").click()
    pick(page, "Blue army", "Horde")
    expect(page.locator(".pl-lobby .hd-error")).to_contain_text("costs 34 points")
    pick(page, "Blue army", "Infantry company")
    expect(page.locator(".pl-lobby .hd-error")).to_have_count(0)
    pick(page, "Dice", "Real dice, typed in")  # so that the bot waits
    expect(visit.tab(page, "/try").locator("g.unit")).to_have_count(28 + 23)
    for lobby, where in (("play", "in reserve"), ("umpire", "in play")):
        if lobby == "umpire":
            page.goto("/umpire")
        button(live(page), "Start the game").click()
        expect(page.locator(".pl-side").first).to_contain_text(f"{where} 28")
        expect(page.locator(".pl-side").last).to_contain_text(f"{where} 23")  # two tanks and 21 troopers


def test_a_legal_list_is_made_with_buttons_and_every_control_is_used(visit, pick):
    def units(shelf):
        return [[group.units for group in Muster(file.text).groups()] for file in shelf.files("army")]

    page = visit("/armies")
    with loading(page):
        button(page, "Build for Tank War").click()
    pick(page, "Army list", "Panzer company")
    button(page, "New").click()
    expect(page.locator(".ar-unit")).to_have_count(0)
    page.locator(".ar-add").click()
    page.get_by_role("option", name="Stuart").click()
    for name, count in (("One more", 2), ("Fewer", 1)):
        button(page, name).press("Enter")
        expect(page.locator(".ar-count > div")).to_have_text(str(count))
        expect(button(page, name)).to_be_focused()
    page.locator(".ar-add").click()
    page.get_by_role("option", name="Greyhound").click()
    button(page.locator(".ar-unit", has_text="Greyhound"), "One more").click()
    expect(page.locator(".ar-sums")).to_contain_text("0 commanders")
    stuart = page.locator(".ar-unit", has_text="Stuart")
    for box in stuart.get_by_role("checkbox").all():
        box.click()
        expect(page.get_by_label("YAML")).to_have_value(re.compile(box.inner_text().lower()))
    pick(page, "Quality", "Veteran")
    expect(page.get_by_label("YAML")).to_have_value(re.compile("veteran"))
    pick(page, "Radio", "Platoon network")
    expect(page.get_by_label("YAML")).to_have_value(re.compile("platoon_network"))
    button(page, "Add a platoon").click()
    button(page, "Remove platoon 2").click()
    kit = {"quality": "veteran", "radio": "platoon_network"}
    platoon = [{"type": "stuart", "markers": ["commander"]}, {"type": "greyhound", "count": 2, "tracks": kit}]
    visit.stored(page, units, [[platoon]])
    page.get_by_label("YAML").fill(legal := downloaded(page).replace("platoon_network", "company_network"))
    more(page, "Earlier versions")
    button(page, "Cancel").click()
    more(page, "Rename")
    page.get_by_label("Title").fill("Scouts")
    page.get_by_label("File name").fill("scouts")
    button(page, "Rename it").click()
    visit.stored(page, titles, {"scouts.yaml": "Scouts"})
    more(page, "Share with the club")
    page.get_by_label("Your name").fill("Quartermaster")
    button(page, "Share it").click()
    upload(page, "spare.yaml", legal)
    expect(page.get_by_label("YAML")).to_have_value(re.compile("My army"))
    more(page, "Delete")
    button(page, "Delete it").click()
    visit.stored(page, titles, {"scouts.yaml": "Scouts"})
    expect(page.get_by_label("YAML")).to_have_value(re.compile("Scouts"))
    more(page, "Earlier versions")
    page.locator(".q-dialog .q-select").click()
    page.get_by_role("option").first.click()
    button(page, "Bring it back").click()
    expect(page.get_by_label("YAML")).to_have_value(re.compile("My army"))
    page.locator(".q-select", has_text="Radio").last.click()
    page.get_by_role("option").first.click()  # none, as it is no commander
    expect(page.locator(".ar-sums")).to_contain_text("keeps to every limit")
    assert "Greyhound" in printed(page)
    button(page, "Play with it").click()
    with loading(page):
        page.get_by_text("As Axis").click()
    visit.stored(page, picked("lists"), {"axis": "scouts.yaml"})
    assert visit.unused("/armies") == {"Army lists", "Campaign"}  # the tabs, which the campaign's tour uses


def test_a_campaign_keeps_its_roster_and_every_control_is_used(visit, pick):
    page = visit("/armies?show=campaign")
    with loading(page):
        button(page, "Build for Tank War").click()
    button(page, "New campaign").click()
    for label, word in {"Campaign": "Three days", "Allies": "Sherman company", "Axis": "Panzer company"}.items():
        pick(page, label, word)
    button(page, "Begin").dblclick()
    button(page, "Enter a result from the table").click()
    pick(page, "Winner", "Allies")
    for victim in ("ax1", "ax2", "ax3"):
        pick(page, f"Panzer IV G ({victim})", "Killed by Sherman (al1)")
    expect(page.locator(".ar-dialog")).to_contain_text("Killed by")
    button(page, "Count this game").click()
    expect(page.locator(".ar-games")).to_contain_text("Won by Allies")
    page.reload()
    expect(page.locator("[data-crew=al1]")).to_contain_text("XP")

    button(live(page).locator("[data-crew=al1]"), "Train").click()
    expect(page.locator(".ar-dialog")).to_contain_text("Training Sherman (al1)")
    button(page, "1").click()
    expect(page.locator(".ar-dialog")).to_contain_text("Skill die: roll a d6")
    expect(page.locator(".ar-dialog")).to_contain_text(re.compile(r"spends \d+ XP on training, and rolls 1"))
    button(page, "Roll for me").click()
    button(page, "Keep this").click()
    expect(page.locator("[data-crew=al1]")).to_contain_text("skills")
    expect(page.locator("[data-crew=al1] .ar-meaning")).to_have_count(1)
    skill = page.locator("[data-crew=al1] .ar-meaning").inner_text().partition(":")[0]
    assert skill in printed(page)
    roster = hulldown.Campaign.open(hulldown.Text("days.json", downloaded(page))).roster()
    assert roster["games"][0]["kills"] == [["al1", "ax1"], ["al1", "ax2"], ["al1", "ax3"]]
    for gone in ("skills", "xp"):
        button(page, "Undo").click()
        page.get_by_text("Take back the last").click()
        expect(page.locator("[data-crew=al1]")).not_to_contain_text(gone)
    expect(page.locator(".ar-due")).to_contain_text("1. Crossroads")

    def open_and_play():
        upload(page, "quick.json", quick)
        visit.stored(page, lambda shelf: len(shelf.files("campaign")), 2)
        expect(page.locator(".ar-files")).to_contain_text("three_days_2.json")
        expect(button(page, "Count the game just played")).to_have_count(0)
        play("Play it on screen")

    def play(label):
        button(page, label).click()
        pick(page, "Dice", "Real dice, typed in")
        with loading(page):
            button(page, "Start the game").click()
        expect(page.locator(".pl-prompt")).to_contain_text("Allies wins")
        expect(page.locator(".pl-notice")).to_have_count(0)  # nobody knows its seed
        with loading(page):
            page.get_by_role("link", name="Back to the campaign Three days").click()

    pack = 'house rules "Quick" for tank_war\nrule "No fight":\n    instead of game:\n        allies wins\n'
    quick = hulldown.Campaign.start("three_days", hulldown.Text("quick.rules", pack)).saved()
    open_and_play()
    more(page, "Delete")
    button(page, "Delete it").click()
    expect(page.locator(".ar-files")).not_to_contain_text("three_days_2.json")
    open_and_play()
    expect(button(page, "Train").first).to_be_disabled()
    button(page, "Give up that game").click()
    expect(button(page, "Train").first).to_be_enabled()
    play("Play it on screen")
    button(page, "Play it afresh").click()
    button(page, "Cancel").click()
    with loading(page):
        page.get_by_role("link", name="Go to the game on screen").click()
    button(live(page, "/armies?show=campaign"), "Count the game just played").click()
    expect(page.locator(".ar-due")).to_contain_text("2. High ground")
    visit.stored(page, lambda shelf: [len(json.loads(it.text)["games"]) for it in shelf.files("campaign")], [1, 0])
    page.get_by_role("tab", name="Campaign").click()
    unused = visit.unused("/armies")
    with loading(page):
        page.get_by_role("tab", name="Army lists").click()
    expect(page.locator(".ar-builder")).to_contain_text("Platoon 1")
    assert unused == {
        "Army lists",
        "Rename",
        "Earlier versions",
        "Share with the club",
    }  # the lists' tour uses that menu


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
