"""At the table: every control of a match, saves, guests, thumbs and keys."""

import json
import re

from playwright.sync_api import expect

import hulldown
from core.frontends.web.harness import (
    PHONE,
    button,
    downloaded_by,
    live,
    loading,
    more,
    tab_to,
    upload,
)
from core.frontends.web.play.hands import action, answered, click, option, spot, unit

LAPTOP = {"width": 1280, "height": 800}


def matches(shelf):
    return len(shelf.matches())


def tap(page, name):
    page.touchscreen.tap(*spot(page, name))


def steps(page, count):
    """The replay says how many choices the server has."""
    button(page, "Replay").click()
    expect(page.locator(".pl-replay")).to_contain_text(f"0 of {count}")


def test_a_host_and_a_guest_use_every_control(visit, pick):
    host = visit("/play")
    pick(host, "Scenario", "Duel")
    expect(unit(host, "b4")).to_be_visible()
    pick(host, "Red", "A friend, by link")
    pick(host, "Blue", "On this screen")
    pick(host, "Dice", "Real dice, typed in")
    pick(host, "Length", "Best of three")
    with loading(host):
        button(host, "Start the game").dblclick()
    visit.stored(host, matches, 1)
    link = host.get_by_label("Red's seat").input_value()
    expect(host.locator(".pl-invite")).to_contain_text("only on this computer")
    button(host, "Copy").first.click()
    expect(button(host, "Copied")).to_be_visible()

    guest = visit(link[:-5])
    expect(guest.locator(".hd-page")).to_contain_text("This link was cut short")
    with loading(guest):
        guest.get_by_text("Just watch").click()
    button(guest, "More").click()
    expect(guest.locator(".q-menu .q-item:visible")).to_have_text(["Invite onlookers", "Save the battle report"])
    guest.get_by_text("Invite onlookers").click()
    expect(guest.get_by_role("dialog").get_by_role("textbox")).to_have_value(host.url)
    with loading(live(guest, link)):
        button(guest, "Take this seat").click()
    expect(host.locator(".pl-invite")).to_contain_text("Red has sat down")
    button(host, "Done").click()
    answered(guest, action(guest, "end_turn").click)
    answered(guest, button(guest, "Undo").click)
    action(guest, "attack").click()
    expect(button(guest, "Cancel")).to_be_visible()
    unit(guest, "b4").click()  # which is no attacker, so the order is still to be given
    button(guest, "Cancel").click()
    button(guest, "More").click()
    expect(guest.get_by_text("Save the game")).to_be_hidden()
    guest.get_by_text("Type an order").click()
    guest.get_by_role("textbox").fill("attack r3 b2")
    answered(guest, button(guest, "Play it").click)
    expect(guest.get_by_role("dialog")).to_have_count(0)
    answered(guest, option(guest, "1").click)

    steps(host, 2)
    expect(button(host, "Undo")).to_be_hidden()
    host.get_by_role("slider").click(position={"x": host.get_by_role("slider").bounding_box()["width"] - 3, "y": 14})
    expect(host.get_by_role("log")).to_contain_text("rolls 1")
    host.get_by_role("switch").click()
    expect(host.get_by_role("log")).to_contain_text("Red · Attack")
    for label, count in (("Step back", "1 of 2"), ("Step on", "2 of 2")):
        button(host, label).click()
        expect(host.locator(".pl-replay")).to_contain_text(count)
    for page, answer in ((host, "Refuse"), (guest, "Withdraw"), (host, "Allow")):
        button(guest, "Undo").click()
        button(page, answer).click()
        expect(button(guest, "Withdraw")).to_be_hidden()
    expect(host.locator(".pl-replay")).to_be_hidden()
    expect(guest.locator(".pl-request")).to_contain_text("The game went back")
    answered(guest, button(guest, "Roll for me").click)
    button(host, "Dismiss").first.click()
    for page in (guest, host):
        expect(page.locator(".pl-notice")).to_have_count(0)
        page.reload()
        expect(live(page).locator(".pl-prompt")).to_contain_text("Red")
        assert page.locator(".pl-notice").count() == 0

    steps(host, 2)
    button(host, "Back to the game").click()
    button(host, "Zoom").click()
    expect(host.locator(".board.zoomed")).to_be_visible()
    button(host, "Zoom").click()
    expect(host.locator(".board.zoomed")).to_have_count(0)
    click(host, "b4")
    assert "Soldier (r3) fires at Tank (b2)" in downloaded_by(host, lambda: more(host, "Save the battle report"))
    save = json.loads(downloaded_by(host, lambda: more(host, "Save the game")))
    assert (save["seats"], len(save["history"])) == ({"red": "(friend)", "blue": "(here)"}, 2)
    expect(guest.locator(".pl-request")).to_contain_text("shows every secret")

    expect(live(guest, "/play").locator(".pl-listed")).to_contain_text(
        re.compile(r"Duel.*Red to play.*Round 1.*games 0–0.*Red \(you\) v Blue · begun \d\d \w+ \d{4}")
    )
    button(guest, "Leave").click()
    button(guest, "Give up my seat").click()
    visit.stored(guest, matches, 0)
    expect(host.locator(".pl-request")).to_contain_text("Red has left the game")
    expect(live(guest, link).locator(".hd-page")).to_contain_text("This link has been used")
    button(host, "More").press("Enter")
    expect(host.locator(".q-menu:focus-within")).to_be_visible()
    host.keyboard.press("Tab")
    expect(host.locator(".q-item:focus")).to_have_text("Invite players and onlookers")
    host.keyboard.press("Enter")
    button(host, "Make a new link").click()
    expect(host.get_by_label("Red's seat")).not_to_have_value(link)
    with loading(live(host, "/play")):
        host.locator(".pl-listed a").click()
    button(live(host, "/play"), "Delete").click()
    button(host, "Cancel").click()
    button(host, "Delete").click()
    button(host, "Delete it for good").click()
    visit.stored(host, matches, 0)
    assert visit.unused("/play") == {"Choose a file"}  # which the next test uses
    assert not visit.unused("/play/*")


def test_a_save_keeps_its_seats_or_asks_for_them(visit, pick):
    game = hulldown.load("tactical").start("duel", seed=3, match="best_of_three")
    game.play("end_turn")
    page, second = visit("/play"), game.saved()
    upload(page, "from the terminal", second, "Choose a file")
    expect(page.get_by_role("dialog")).to_contain_text("does not say who had each side")
    pick(page, "Red", "Random bot")
    with loading(page):
        button(page, "Open the game").click()
    kept = downloaded_by(page, lambda: more(page, "Save the game"))
    page.context.clear_cookies()
    with loading(live(page, "/play")):
        upload(page, "battle.sav", kept, "Choose a file")
    expect(page.locator(".pl-name")).to_have_text(["Redrandom bot", "Blueyou"])
    expect(page.locator(".pl-prompt")).to_contain_text("Blue to play")

    while not game.over:
        game.play(hulldown.Bot("greedy", seed=len(game.history)).choose(game))
    damaged = json.loads(game.saved()) | {"seats": dict.fromkeys(game.sides, "(here)")}
    damaged["history"][0]["choice"] = "move r1 H8"
    with loading(live(page, "/play")):
        upload(page, "damaged.json", json.dumps(damaged), "Choose a file")
    expect(page.locator(".pl-request")).to_contain_text("goes on from its saved position")
    lobby = visit.tab(page, "/play")
    won = "1–0" if game.winners == ("red",) else "0–1"
    expect(lobby.locator(".pl-listed").first).to_contain_text(re.compile(f"With a game to come.*games {won}"))
    button(page, "Next game").click()
    expect(page.locator(".pl-prompt")).to_contain_text("to play")


def test_an_umpire_on_a_phone_uses_every_control(visit, pick):
    page = visit("/umpire", phone=True)
    expect(button(page, "Umpire Tank Battles")).to_be_visible()
    with loading(page):
        tab_to(page, "Umpire Tank Battles")
    expect(button(page, "Start the game")).to_be_visible()
    tab_to(page, "Options")
    pick(page, "Objective", "Elimination")
    pick(page, "Rounds", "1")
    page.keyboard.press("Escape")
    pick(page, "Dice", "Real dice, typed in")
    with loading(page):
        tab_to(page, "Start the game")

    def press(*names):
        """Each is one choice: an action's button, or the only answer that the question needs."""
        for name in names:
            answered(page, action(page, name).or_(option(page, name)).click)

    def scores(red, blue):
        expect(page.locator(".pl-score")).to_have_text([f"score {red}", f"score {blue}"])

    answered(page, button(page, "Roll for me").click)
    answered(page, button(page, "Undo").click)
    press("6", "1", "north", "2")
    place = action(page, "end_movement").bounding_box()
    press("end_movement")
    assert action(page, "end_turn").bounding_box() == place and place["y"] + place["height"] <= 844
    action(page, "fire").click()
    button(page, "Cancel").click()
    action(page, "fire").click()
    press("r1")
    action(page, "trooper_down").click()
    press("blue")
    answered(page, lambda: action(page, "done").dblclick(delay=150))  # End turn comes to lie in the same place
    scores(30, 29)  # a trooper costs a point
    told = ["Round 1 of 1", "Two-cannon tank (r1) has 1 cannon left", "One-cannon tank (r2) has 1 cannon left"]
    expect(page.locator(".pl-reminders span")).to_have_text([*told, "Red holds the north turret"])
    press("report_contact", "no_crew")
    expect(page.locator(".pl-question")).to_have_text("Troopers in the open: Red, trooper")
    press("3", "1", "3", "1", "4")
    expect(page.locator(".pl-throw")).to_have_text("Die 2 of 34??")
    press("2", "1", "4")
    scores(29, 29)  # a tie goes to the defender
    press("call_off", "end_turn", "end_movement")
    expect(page.locator(".pl-reminders")).to_contain_text("This is the last attack of the game")
    answered(page, button(page, "Undo").click)
    page.get_by_role("switch").click()
    save = downloaded_by(page, button(page, "Save").click)

    for lobby in ("/play", "/umpire"):
        with loading(live(page, lobby)):
            upload(page, "table.json", save, "Choose a file")
        assert "/umpire/" in page.url
        scores(29, 29)
    expect(live(page, "/umpire").locator(".pl-listed").first).to_contain_text("score 29–29")
    button(page, "Delete").first.click()
    button(page, "Cancel").click()
    button(page, "Delete").first.click()
    button(page, "Delete it for good").click()
    visit.stored(page, matches, 2)
    with loading(page):
        page.locator(".pl-listed a").first.click()
    assert not visit.unused("/umpire")
    assert not visit.unused("/umpire/*")


def test_a_thumb_picks_one_trooper_out_of_a_rank_and_can_put_it_back(opened, sit):
    rank = "".join(f"  - {{id: r{n}, type: trooper, side: red, at: [12, {20 + n * 1.5}]}}\n" for n in range(1, 9))
    text = f"game: tank_battles\nfirst: red\nunits:\n{rank}  - {{id: b1, type: tank_1, side: blue, at: [80, 24]}}\n"
    page = sit(opened("tank_battles", scenario={"file": "rank.yaml", "text": text}), "red", phone=True)
    tap(page, "r4")
    expect(page.locator(".board.zoomed")).to_be_visible()
    (x, y), (_, above) = spot(page, "r4"), spot(page, "r5")
    assert y - above >= 44
    answered(page, lambda: page.touchscreen.tap(x + 20, y))  # beside it will do
    expect(page.locator("g.unit.chosen")).to_have_attribute("data-unit", "r4")
    window, piece = page.locator(".board.zoomed").bounding_box(), spot(page, "r4")
    assert 0 < piece[0] - window["x"] < window["width"] and 0 < piece[1] - window["y"] < window["height"]
    answered(page, button(page, "Cancel").tap)
    expect(page.locator("g.unit.lit")).to_have_count(8)
    expect(page.locator(".board.zoomed")).to_have_count(0)
    sizes = [control.bounding_box() for control in page.locator(".pl-match button:visible").all()]
    assert min(min(size["width"], size["height"]) for size in sizes) >= 44
    answered(page, option(page, "r1").tap)
    page.get_by_label("Or type x,y in inches").fill("14, 20")
    answered(page, lambda: page.keyboard.press("Enter"))
    expect(unit(page, "r1")).to_have_attribute("data-at", "14,20")
    page.set_viewport_size(LAPTOP)
    board, report = (page.locator(part).bounding_box() for part in (".pl-window", ".hd-panel.pl-story"))
    page.set_viewport_size(PHONE)
    assert report["y"] > board["y"] + board["height"] and report["width"] > 800 and report["height"] > 190


def test_a_turn_by_keyboard_and_an_undo_that_stops_at_anothers_secrets(opened, sit):
    page = sit(opened("tactical", seed=1), "red", "blue")

    def deploy():
        page.locator(".board").focus()
        page.keyboard.press("n")
        answered(page, lambda: page.keyboard.press("Enter"))

    lift = page.locator("[data-press=lift]")
    if lift.count():
        lift.press("Enter")
    expect(page.locator("g.place.lit").first).to_be_visible()
    first = page.locator(".pl-prompt").inner_text().split()[0]
    for _ in range(6):
        deploy()
    lift.press("Enter")
    expect(page.locator("g.place.lit").first).to_be_visible()
    deploy()
    answered(page, lambda: button(page, "Undo").press("Enter"))
    button(page, "Undo").press("Enter")
    expect(page.locator(".pl-orders [role=alert]")).to_contain_text(f"what {first.lower()} chose is secret")
    for _ in range(6):
        deploy()
    expect(page.locator(".board g.unit")).to_have_count(12)
    expect(page.locator(".pl-orders [role=alert]")).to_be_hidden()
    if lift.count():
        answered(page, lambda: lift.press("Enter"))
    page.locator(".board").focus()
    page.keyboard.press("n")
    page.keyboard.press("Enter")
    expect(page.locator("g.unit.chosen")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("g.unit.chosen")).to_have_count(0)
    answered(page, lambda: action(page, "end_turn").press("Enter"))
    expect(page.locator(".pl-controls :focus, .pl-controls:focus")).to_have_count(1)


def test_a_game_is_started_and_joined_by_keyboard(visit):
    def choose(label, wanted):
        tab_to(host, label)
        expect(host.get_by_role("option", selected=True)).to_be_visible()
        host.keyboard.type(wanted)
        expect(host.locator(".q-menu .q-manual-focusable--focused")).to_contain_text(wanted)
        host.keyboard.press("Enter")
        expect(host.get_by_role("listbox")).to_have_count(0)

    host = visit("/play")
    seat = host.locator(".pl-seat").last.element_handle()
    choose("Scenario", "Duel")
    expect(unit(host, "b4")).to_be_visible()
    assert seat.evaluate("(field) => field.isConnected")  # or it would shut, had it been opened meanwhile
    expect(host.get_by_label("Scenario")).to_be_focused()
    choose("Blue", "A")
    with loading(host):
        tab_to(host, "Start the game")
    link = host.get_by_label("Blue's seat").input_value()
    expect(host.locator(".q-dialog:focus-within")).to_be_visible()
    tab_to(host, "Copy")
    expect(button(host, "Copied")).to_be_visible()
    tab_to(host, "Done")
    expect(host.get_by_role("dialog")).to_have_count(0)
    guest = visit(link)
    with loading(guest):
        tab_to(guest, "Take this seat")
    tab_to(host, "End turn")
    expect(guest.locator(".pl-prompt")).to_contain_text("Blue to play")
    visit.stored(guest, matches, 1)
    assert guest.locator(".hd-panel.pl-story").bounding_box()["height"] > 600  # beside a square board
