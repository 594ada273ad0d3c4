"""The pages Write and Try, as a player uses them."""

import re

import pytest
from playwright.sync_api import expect

import hulldown
from core.frontends.web.harness import button, downloaded, live, loading, more, picked, titles, upload
from core.language.packs.tables.sheets import workbook

MARKUP = "<img src=x onerror=alert(1)>"
HEADS_DOWN = "add 1 to hit_number when target is soldier and distance from attacker to target is more than 1"


def open_file(page, name, text):
    with loading(page):
        upload(page, name, text)
    return page


def write(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def has_written(text):
    """The editor says "saved" of the old text until it has noticed the new, so ask the shelf."""
    return lambda shelf: any(text in file.text for file in shelf.files())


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


@pytest.mark.exhaustive
def test_a_typo_is_mended_and_the_odds_change(visit, pick):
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

    trial = visit.tab(page, "/try")
    expect(trial.locator(".hd-chance").last).to_contain_text("exactly 1/2")
    write(page, "\n    add 1 to hit_number\n")
    expect(trial.locator(".hd-chance").last).to_contain_text("exactly 1/3")


def test_nothing_is_lost_to_a_reload_or_another_window(visit):
    page = open_file(visit("/write"), "kept.rules", 'house rules "Kept" for tactical\n')
    write(page, f"rule broken {MARKUP}\n")
    page.reload()  # most often before the pause after which it would be sent
    expect(live(page).locator(".cm-content")).to_contain_text(f"rule broken {MARKUP}")
    expect(page.locator(".hd-findings")).to_contain_text(MARKUP)
    expect(page.locator("main img[src=x]")).to_have_count(0)

    expect(page.locator(".hd-editor")).to_have_attribute("data-saved", "true")
    other = visit.tab(page, "/write?file=kept.rules")
    expect(other.locator(".cm-content")).to_contain_text(f"rule broken {MARKUP}")
    write(page, "# newer\n")
    visit.stored(page, has_written("# newer"), True)
    more(other, "Rename")
    other.get_by_role("dialog").get_by_label("Title").fill("Safe")
    other.get_by_label("File name").fill("safe")
    other.keyboard.press("Enter")
    page.wait_for_url("**/write?file=safe.rules")
    for window in (page, other):
        expect(window.locator(".cm-content")).to_contain_text(re.compile('"Safe".*# newer'))

    other.evaluate("() => { window.send = socket.emit; socket.emit = (...sent) => (window.held ??= []).push(sent) }")
    write(other, "# theirs")
    other.wait_for_function("window.held?.some((sent) => sent[1].args?.[0]?.includes('theirs'))")
    write(page, "# mine")
    visit.stored(page, has_written("# mine"), True)
    other.evaluate("() => { socket.emit = send; for (const sent of held) socket.emit(...sent) }")
    expect(other.get_by_text("your text is now safe_2.rules")).to_be_visible()
    for window, last in ((page, "# mine"), (other, "# theirs")):
        assert downloaded(window).endswith(f"{MARKUP}\n# newer\n{last}")


def choose(page, label, option):
    """From the last of the Builder's drop-downs with that name. It draws them all afresh."""
    (field := page.locator(f'.bd .q-select:has([aria-label="{label}"])').last.element_handle()).click()
    page.get_by_role("option", name=re.compile(f"^{option}")).click()
    page.wait_for_function("(field) => !field.isConnected", arg=field)


def build_every_way(page):
    """Turns the recipe's rule into the README's, then adds another and deletes it."""
    text, chances = page.locator(".cm-content"), page.locator(".bd-odds:not(.hd-stale) .bd-chance > :last-child")
    page.get_by_role("button", name="Gun shields").click()
    for amount in ("-1", "0.5"):
        page.get_by_label("Amount", exact=True).fill(amount)
        expect(page.get_by_role("alert").filter(has_text="give a whole number")).to_be_visible()
        expect(button(page, "Change it in the file")).to_be_disabled()
        page.get_by_label("Amount", exact=True).fill("0")
        expect(button(page, "Change it in the file")).to_be_enabled()
    button(page, "Amount: more").click()
    page.get_by_label("Title").fill("Heads down")
    page.get_by_label("Description").fill(MARKUP)
    for label, option in (("Type", "a soldier"), ("Add a condition", "The distance"), ("Comparison", "more than")):
        choose(page, label, option)
    for label in ("Change", "Figure or roll", "Unit", "Is or is not", "From", "To"):  # these are right as they are
        page.locator(f'.q-select:has([aria-label="{label}"])').click()
        page.get_by_role("option", selected=True).click()
        expect(page.get_by_role("listbox")).to_have_count(0)
    page.get_by_label("Distance", exact=True).fill("2")
    button(page, "Distance: less").click()
    expect(page.locator(".bd-sentence")).to_contain_text("soldier and the distance from the attacker to the target is")
    expect(chances).to_have_text(["33.3% (1/3)", "16.7% (1/6)"])  # a long shot needs a 5, and then a 6
    button(page, "Change it in the file").click()
    expect(text).to_contain_text(f'rule "Heads down":    "{MARKUP}"    {HEADS_DOWN}example')
    expect(page.get_by_text("Example fails")).to_be_visible()  # its gun has lost its shield
    page.locator(".hd-findings [role=button]").first.click()
    expect(page.locator(".cm-activeLine")).to_contain_text("then")

    button(page, "Roll again").click()
    choose(page, "Roll", "the “red die” roll")
    choose(page, "Add another effect", "Roll again")
    page.get_by_role("button", name="Take out").first.click()
    choose(page, "Something else instead", "Roll again")
    expect(page.locator(".bd-odds")).to_contain_text("changes none")  # a die that is always thrown again
    button(page, "Add to the file").dblclick()
    expect(page.locator(".cm-line", has_text="reroll shot")).to_have_count(1)
    page.get_by_role("button", name="My rule").click()
    button(page, "Cancel").click()
    page.get_by_role("button", name="My rule").click()
    button(page, "Delete").click()
    expect(text).not_to_contain_text("reroll")


def test_a_rule_is_built_by_keyboard_on_a_phone(visit):
    page = visit("/write", phone=True)
    button(page, "Add a saving throw").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".bd-form")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("option", name="2D6")).to_be_visible()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    # Two dice are under 5 one time in six, and a shot at close range hits two times in three.
    expect(page.locator(".bd-odds:not(.hd-stale) .hd-new").first).to_contain_text("(1/9)")
    expect(page.get_by_label("Dice", exact=True)).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(button(page, "Add to the file")).to_be_in_viewport()
    button(page, "Add to the file").press("Enter")
    visit.stored(page, lambda shelf: ["by target's side: 2d6" in file.text for file in shelf.files()], [True])


def test_every_control_of_write_is_used(visit, pick):
    other, page = visit("/write"), visit("/write")
    for member in (other, page):
        member.get_by_role("tab", name="Recipes").click()
        with loading(member):
            member.get_by_text("Make a unit harder to hit").dblclick()
    expect(page.get_by_text("Example passes")).to_be_visible()
    expect(page.locator(".hd-told")).to_contain_text("Now picked: Make a unit harder to hit.")
    line = page.locator(".cm-line", has_text="add 1 to").bounding_box()
    page.mouse.move(line["x"] + 160, line["y"] + line["height"] / 2, steps=2)  # over hit_number
    expect(page.locator(".hd-tip")).to_contain_text("Gun shields")

    build_every_way(page)
    visit.stored(
        other, lambda shelf: [(file.version, "Gun shields" in file.text) for file in shelf.files()], [(1, True)]
    )

    more(page, "Earlier versions")
    page.locator(".q-dialog .q-select").click()
    page.get_by_role("option").last.click()
    button(page, "Bring it back").click()
    expect(page.locator(".cm-content")).not_to_contain_text("Heads down")
    more(page, "Share with the club")
    page.get_by_label("Your name").fill("Umpire")
    button(page, "Share it").click()
    visit.stored(page, lambda shelf: [(file.version, file.shared) for file in shelf.files()], [(5, 5)])

    open_file(page, "tactical.rules", 'house rules "Mine" for tactical\n')
    visit.stored(page, picked("packs"), ["tactical_2.rules"])
    page.get_by_role("tab", name="Names").click()
    page.get_by_label("Search the names").fill("round_limit")
    expect(page.locator(".hd-entry:visible")).to_have_count(1)
    button(page, "round_limit").click()
    expect(page.locator(".cm-line").first).to_have_text('house rules "Mine" for tactical')
    assert downloaded(page).split() == ["house", "rules", '"Mine"', "for", "tactical", "round_limit"]
    page.get_by_role("tab", name="Builder").click()
    page.get_by_role("tab", name="Names").click()
    with loading(page):
        page.locator(".hd-entry:visible").get_by_role("link").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("value round_limit")
    expect(page.get_by_text("This file is shipped")).to_be_visible()
    with loading(page):
        pick(page, "File", "Make a unit harder to hit")
    visit.stored(page, picked("packs"), ["harder_to_hit.rules"])
    button(page, "Put it back").click()
    visit.stored(page, picked("packs"), ["tactical_2.rules"])

    with loading(live(page, "/write?file=heads_down.rules")):
        button(page, "Edit a copy").click()
    more(page, "Rename")
    page.get_by_label("File name").fill("low")
    page.get_by_role("dialog").get_by_label("Title").fill("")
    button(page, "Rename it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Give it a title")
    button(page, "Cancel").click()
    more(page, "Delete")
    with loading(page):
        button(page, "Delete it").click()
    with loading(page):
        button(page, "New").click()
    with loading(page):
        button(page, "Compare").click()
    names = {"harder_to_hit.rules": "Make a unit harder to hit", "tactical_2.rules": "Mine"}
    visit.stored(page, titles, names | {"my_rules.rules": "My house rules"})

    live(page, "/write").get_by_role("tab", name="Starters").click()
    with loading(page):
        page.get_by_text("(squads)").click()
    visit.stored(page, picked("scenario"), "crossroads.yaml")
    expect(page.get_by_text("No problems.")).to_be_visible()
    write(page, "# mine\n")
    page.locator(".hd-summary").click()
    pick(page, "Red army", "A platoon")
    with loading(page):
        button(page, "Try it").click()
    expect(page.locator("g.unit")).to_have_count(8)  # the list's four squads are in place of the scenario's
    expect(page.locator(".hd-made")).to_contain_text("A platoon for red")
    assert not visit.unused("/write")


def test_a_workbook_serves_the_game_that_names_it(visit):
    game = 'game "Muster"\nsides: red\nunits from "My Army.xlsx"\nstep game:\n    create lancer for red\n'
    example = 'example "Swift":\n    given red lancer r1\n    then r1\'s pace is 7\n'
    page = open_file(visit("/write"), "muster.rules", game + example)
    expect(page.locator(".hd-findings")).to_contain_text("no table called My Army.xlsx")
    open_file(page, "my_army.xlsx", workbook(Units=[["Unit", "Pace"], ["Lancer", 7]]))
    expect(page.locator(".hd-findings")).to_contain_text("sheet Units, cell B2: no rule reads the column pace")
    page.goto("/write?file=muster.rules")
    expect(page.locator(".hd-findings")).to_contain_text("Example passes: Swift")


def test_a_position_is_kept_and_saved_and_every_control_of_try_is_used(visit, pick):
    pack = 'house rules "Woods" for tactical\nterrain woods:\n    "Trees."\n'
    page = live(open_file(visit("/write"), "woods.rules", pack), "/try")
    r1, unsaved = page.locator("g.unit[data-unit=r1]"), page.get_by_text("Not saved")
    start = r1.get_attribute("data-at")
    drag(page, "r1", "D4")
    expect(unsaved).to_be_visible()
    pick(page, "Scenario", "Duel")
    expect(page.locator("g.unit")).to_have_count(7)
    expect(unsaved).to_be_hidden()
    pick(page, "Scenario", "The standard game")
    expect(r1).to_have_attribute("data-at", "D4")
    button(page, "Start again").click()
    expect(r1).to_have_attribute("data-at", start)
    pick(page, "Scenario", "Duel")
    expect(page.locator("g.unit")).to_have_count(7)
    pick(page, "Pick an action, or click the board", "Attack r1 b1")
    page.get_by_label("A number to work out").fill("number of blue's units")
    expect(page.locator(".hd-column.hd-before")).to_contain_text("on average 11/3")
    page.locator(".board").focus()
    for key in ("n", "m", "ArrowRight", "m"):  # to the first piece, which is on C2, and carry it east
        page.keyboard.press(key)
    expect(r1).to_have_attribute("data-at", "D2")
    drag(page, "r1", "D3")
    expect(r1).to_have_attribute("data-at", "D3")
    button(page, "Undo").click()
    expect(r1).to_have_attribute("data-at", "D2")
    choices = {"Terrain": {"Paint": "Woods"}, "Add": {"Side": "Blue", "Unit": "Soldier"}}
    for tool, place, units in (("Terrain", "B5", 7), ("Add", "A2", 8), ("Remove", "A8", 7), ("Turn", "A1", 7)):
        button(page.locator(".hd-tools"), tool).click()
        for label, word in choices.get(tool, {}).items():
            pick(page, label, word)
        if tool == "Terrain":
            page.get_by_role("checkbox").click()
        page.mouse.click(*middle(page, f"g.place[data-place={place}] .ground"))
        expect(page.locator("g.unit")).to_have_count(units)
    button(page, "Odds").click()
    button(page, "Save as a scenario").click()
    button(page, "Cancel").click()
    button(page, "Save as a scenario").click()
    page.get_by_label("Title").fill("")
    button(page, "Save it").click()
    expect(page.get_by_role("dialog")).to_contain_text("Give the scenario a title")
    page.get_by_label("Title").fill("Ambush: 12:30")
    pick(page, "Who goes first", "Red")
    button(page, "Save it").click()
    expect(page.get_by_text("Saved as ambush_12_30.yaml")).to_be_visible()
    expect(unsaved).to_be_hidden()
    aim(page, "r1", "b2")
    with loading(page):
        page.locator(".hd-modifier").get_by_role("link").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("hit_number")
    assert not visit.unused("/try")

    with loading(page):
        button(page, "New").click()
    visit.stored(page, picked("packs"), ["woods.rules", "my_rules.rules"])
    page.goto("/write?file=ambush_12_30.yaml")
    expect(live(page).get_by_text("No problems.")).to_be_visible()
    saved = hulldown.Text("ambush.yaml", downloaded(page))
    view = hulldown.load(hulldown.Text("woods.rules", pack)).start(saved).view()
    assert view["terrain"] == {"B5": ["woods"]}
    assert {unit["at"] for unit in view["units"]} == {"D2", "F1", "E3", "A2", "C4", "E4", "H8"}
