"""The pages Write, Try and Compare, as a player uses them."""

import re

import pytest
from playwright.sync_api import expect

import hulldown
from core.language.packs.tables.sheets import workbook

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def open_file(live):
    def open_file(page, name, text):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open").click()
        raw = text if isinstance(text, bytes) else text.encode()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": raw})
        page.wait_for_url(f"**/write?file={name}")
        return live(page)

    return open_file


def write(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def aim(page, firer, target):
    page.mouse.click(*middle(page, f"g.unit[data-unit={firer}] .counter"))
    expect(page.get_by_text(f"{firer} is the firer")).to_be_visible()
    page.mouse.click(*middle(page, f"g.unit[data-unit={target}] .counter"))


def drag(page, unit, place):
    page.mouse.move(*middle(page, f"g.unit[data-unit={unit}] .counter"))
    page.mouse.down()
    page.mouse.move(*middle(page, f"g.place[data-place={place}] .ground"), steps=3)
    page.mouse.up()


def test_a_typo_is_mended_the_odds_change_and_the_balance_is_compared(visit, pick, live):
    page = visit("/write")
    write(page, f'rule "{MARKUP}":')
    page.keyboard.type("\nadd 1 to hit_nu")
    expect(page.get_by_role("option", name="hit_number")).to_be_visible()
    page.get_by_role("option", name="hit_number").click()
    page.keyboard.insert_text(" when target is solider")
    expect(page.locator(".hd-underline")).to_have_text("solider")
    expect(page.get_by_text("did you mean soldier?")).to_be_visible()
    page.keyboard.press("Control+Backspace")
    page.keyboard.insert_text("soldier")
    expect(page.get_by_text("No problems.")).to_be_visible()
    expect(page.locator(".hd-underline")).to_have_count(0)

    page.get_by_role("button", name="Try it").click()
    page.wait_for_url("**/try")
    pick(live(page), "Scenario", "Duel")
    expect(page.locator("g.unit")).to_have_count(7)
    aim(page, "r1", "b1")
    # A long shot hits on 5 or 6, and with the rule on 6. Point-blank it is 3 or more, and then 4 or more.
    expect(page.locator(".hd-chance")).to_have_text([re.compile("exactly 1/3"), re.compile("exactly 1/6")])
    drag(page, "r1", "C3")
    expect(page.locator(".hd-chance")).to_have_text([re.compile("exactly 2/3"), re.compile("exactly 1/2")])
    modifier = page.locator(".hd-modifier.hd-after")
    expect(modifier).to_contain_text(MARKUP)
    modifier.get_by_role("link").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("add 1 to hit_number")

    page.get_by_role("link", name="Compare").click()
    page.wait_for_url("**/compare")
    expect(live(page).locator(".q-select", has_text="Bots")).to_contain_text("Learner")
    pick(page, "Bots", "Learner", several=True)  # which would take seconds to learn
    pick(page, "Bots", "Greedy", several=True)
    pick(page, "Games each way", "20,000")
    page.get_by_role("button", name="Run the comparison").click()
    sentences = page.locator(".lead li")
    expect(page.locator(".lead")).to_contain_text("at a soldier now hits")
    expect(page.locator(".discs")).to_have_count(4)
    expect(page.get_by_role("status")).to_contain_text("sharpening")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("These are the results so far")).to_be_visible()
    expect(page.locator(".hd-command")).to_contain_text("--scenario duel --bots greedy --seed 0 --games 20000 --repeat")
    expect(page.locator(".hd-chart")).to_be_hidden()
    page.get_by_text("All the figures").click()
    expect(page.locator(".hd-chart")).to_be_visible()
    expect(page.get_by_text("Step 0 of")).to_be_visible()
    expect(page.locator("g.unit")).to_have_count(7)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".hd-story")).to_contain_text("Red · ")
    told = sentences.locator("p").all_inner_texts()
    page.goto("/compare/report")
    expect(page.locator(".lead").first.locator("p")).to_have_text(told)
    expect(page.locator("img")).to_have_count(0)


def test_nothing_is_lost_to_a_reload_a_restart_or_another_window(visit, server, open_file, live):
    page = open_file(visit("/write"), "kept.rules", 'house rules "Kept" for tactical\n')
    write(page, f"rule broken {MARKUP}\n")
    page.reload()  # most often before the pause after which it would be sent
    expect(live(page).locator(".cm-content")).to_contain_text(f"rule broken {MARKUP}")
    expect(page.locator(".hd-findings")).to_contain_text(MARKUP)
    expect(page.locator("main img[src=x]")).to_have_count(0)

    server.stop()
    write(page, "# typed with no server\n")
    expect(page.locator(".hd-editor")).to_have_attribute("data-saved", "false")
    page.goto("about:blank")
    server.start()
    page.goto("/write")
    expect(live(page).locator(".hd-editor")).to_have_attribute("data-saved", "true")

    other = visit("/write?file=kept.rules", phone=True)
    expect(other.locator(".cm-content")).to_contain_text(f"rule broken {MARKUP}# typed with no server")
    assert other.evaluate("document.documentElement.scrollWidth <= innerWidth")
    write(page, "# mine")
    expect(page.locator(".hd-editor")).to_have_attribute("data-saved", "true")
    write(other, "# theirs")
    expect(other.get_by_text("your text is now kept_2.rules")).to_be_visible()
    for window, last in ((page, "# mine"), (other, "# theirs")):
        with window.expect_download() as download:
            window.get_by_role("button", name="Download").click()
        assert download.value.path().read_text().endswith(f"no server\n{last}")


def test_a_recipe_the_builder_and_the_names(visit, pick, live):
    page = visit("/write")
    page.get_by_role("tab", name="Recipes").click()
    page.get_by_text("Make a unit harder to hit").click()
    page.wait_for_url("**/write?file=harder_to_hit.rules")
    expect(live(page).get_by_text("Example passes")).to_be_visible()

    line = page.locator(".cm-line", has_text="add 1 to").bounding_box()
    page.mouse.move(line["x"] + 160, line["y"] + line["height"] / 2, steps=2)  # over hit_number
    expect(page.locator(".hd-tip")).to_contain_text("Gun shields")

    pick(page, "Change", "Subtract")
    pick(page, "When", "attacker")
    pick(page, "Is", "tank")
    page.get_by_role("button", name="Add to the file").click()
    expect(page.locator(".cm-content")).to_contain_text("subtract 1 from hit_number when attacker is tank")
    expect(page.get_by_text("Example fails")).to_be_visible()  # its tank now hits on a 5

    page.get_by_role("tab", name="Names").click()
    page.get_by_label("Search the names").fill("round_limit")
    expect(page.locator(".hd-entry:visible")).to_have_count(1)
    page.locator(".hd-entry:visible").get_by_role("link").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("value round_limit")
    expect(page.get_by_text("This file is shipped")).to_be_visible()


def test_a_workbook_serves_the_game_that_names_it(visit, open_file):
    game = 'game "Muster"\nsides: red\nunits from "My Army.xlsx"\nstep game:\n    create lancer for red\n'
    example = 'example "Swift":\n    given red lancer r1\n    then r1\'s pace is 7\n'
    page = open_file(visit("/write"), "muster.rules", game + example)
    expect(page.locator(".hd-findings")).to_contain_text("no table called My Army.xlsx")
    open_file(page, "my_army.xlsx", workbook(Units=[["Unit", "Pace"], ["Lancer", 7]]))
    expect(page.locator(".hd-findings")).to_contain_text("sheet Units, cell B2: no rule reads the column pace")
    page.goto("/write?file=muster.rules")
    expect(page.locator(".hd-findings")).to_contain_text("Example passes: Swift")


def test_a_position_is_arranged_and_saved_as_a_scenario(visit, pick, live, open_file):
    pack = 'house rules "Woods" for tactical\nterrain woods:\n    "Trees."\n'
    page = open_file(visit("/write"), "woods.rules", pack)
    page.goto("/try")
    pick(live(page), "Scenario", "Duel")
    expect(page.locator("g.unit")).to_have_count(7)
    drag(page, "r1", "D2")
    expect(page.locator("g.unit[data-unit=r1]")).to_have_attribute("data-at", "D2")
    for tool, place, units in (("Terrain", "B5", 7), ("Add", "A2", 8), ("Remove", "A8", 7)):
        page.locator(".hd-tools").get_by_role("button", name=tool).click()
        page.mouse.click(*middle(page, f"g.place[data-place={place}] .ground"))
        expect(page.locator("g.unit")).to_have_count(units)
    page.get_by_role("button", name="Save as a scenario").click()
    page.get_by_label("Title").fill("Ambush: 12:30")
    page.get_by_role("button", name="Save it").click()
    expect(page.get_by_text("Saved as ambush_12_30.yaml")).to_be_visible()

    page.goto("/write?file=ambush_12_30.yaml")
    expect(live(page).get_by_text("No problems.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    saved = hulldown.Text("ambush.yaml", download.value.path().read_text())
    view = hulldown.load(hulldown.Text("woods.rules", pack)).start(saved).view()
    assert view["terrain"] == {"B5": ["woods"]}
    assert {unit["at"] for unit in view["units"]} == {"D2", "F1", "E3", "A2", "C4", "E4", "H8"}
