"""The Play and Umpire pages. A seeded game is followed on a copy, which says what to click and what should follow."""

import re
from functools import partial

import ifaddr
import pytest
from playwright.sync_api import expect
from starlette.datastructures import URL

import hulldown
from core.frontends.web.harness import button
from core.frontends.web.play.hands import action, answered, click, make, option, shows, spot, unit
from hulldown.frontends.web.shared.links import homes


def test_tactical_is_played_to_its_end_on_one_screen(opened, sit):
    page = sit(opened("tactical", scenario="duel", seed=3), "red", "blue")
    game = hulldown.load("tactical").start("duel", seed=3)
    while not game.over:
        choice = hulldown.Bot("greedy", seed=len(game.history)).choose(game)
        if choice.arguments:
            answered(page, lambda choice=choice: click(page, *map(str, choice.arguments)))
        else:
            answered(page, action(page, choice.name).click)
        game.play(choice)
    expect(page.locator(".pl-prompt")).to_contain_text(f"{game.winners[0].title()} wins: {game.ending}")
    assert shows(page, game)

    button(page, "Replay").click()
    expect(page.locator(".pl-replay")).to_contain_text(f"0 of {len(game.history)}")
    assert shows(page, game.replay()[0])
    button(page, "Step on").click()
    expect(page.locator(".pl-replay")).to_contain_text("1 of")
    assert shows(page, game.replay()[1])


def test_odds_refusals_real_dice_and_undo(visit, pick, live):
    page = visit("/play")
    pick(page, "Scenario", "Duel")
    expect(unit(page, "b4")).to_be_visible()
    pick(page, "Dice", "Real dice, typed in")
    expect(page.locator(".pl-seats")).to_contain_text("Learner bot")
    button(page, "Start the game").click()
    page.wait_for_url("**/play/*")
    click(live(page), "r3")
    expect(page.locator('g.place.lit[data-place="D3"]')).to_be_visible()
    expect(page.locator("g.unit.target")).to_have_attribute("data-unit", "b2")
    click(page, "b3")
    expect(page.locator(".pl-orders [role=alert]")).to_contain_text(re.compile(r"out of range.*tactical.*\.rules:\d+"))
    page.mouse.move(*spot(page, "b2"))
    expect(page.locator(".pl-kill")).to_contain_text("67%Tank (b2) is removed (2/3)")  # 3 or more on a d6

    click(page, "b2")
    expect(page.locator(".pl-controls")).to_contain_text("Roll a d6")
    option(page, "5").click()
    action(page, "destroy").click()
    expect(page.get_by_role("log")).to_contain_text("Soldier (r3) fires at Tank (b2), needs 3, rolls 5: a hit")
    button(page, "Undo").click()
    expect(unit(page, "b2")).to_be_visible()
    answered(page, action(page, "destroy").click)

    page.mouse.move(*spot(page, "r2"))
    page.mouse.down()
    page.mouse.move(*spot(page, "G2"), steps=3)
    page.mouse.up()
    expect(unit(page, "r2")).to_have_attribute("data-at", "G2")


def test_a_house_rules_action_gets_controls_and_its_text_stays_text(opened, sit):
    pack = """house rules "Taunts" for tactical
action taunt(crew: friendly unit, loudness: number from 1 to 3):
    "<b id=bold>Shout</b>"
    require crew is tank, "<img id=image src=x> only tanks taunt"
    roll jeer: d6
"""
    page = sit(opened("tactical", scenario="duel", packs=[{"file": "taunts.rules", "text": pack}]), "red", phone=True)
    page.touchscreen.tap(*spot(page, "r3"))
    expect(page.locator("g.unit.target")).to_have_count(1)
    page.touchscreen.tap(*spot(page, "b2"))
    expect(page.locator(".pl-kill")).to_contain_text("(2/3)")  # a finger is shown the odds before it fires
    button(page, "Cancel").click()
    action(page, "taunt").click()
    expect(page.locator(".pl-controls")).to_contain_text("<b id=bold>Shout</b>")
    page.touchscreen.tap(*spot(page, "r3"))
    expect(page.locator(".pl-orders [role=alert]")).to_contain_text("<img id=image src=x> only tanks taunt")
    option(page, "r1").click()
    option(page, "2").click()
    expect(page.get_by_role("log")).to_contain_text("Red · Taunt: Tank (r1) 2")
    assert page.locator("#bold, #image").count() == 0


@pytest.mark.exhaustive
def test_a_turn_of_western_desert(opened, sit):
    game = hulldown.load("western_desert").start("ridge", seed=2)
    first = game.to_act
    page = sit(opened("western_desert", scenario="ridge", seed=2), *game.sides)
    wishes = ["fire", "move", "pivot"]
    while game.to_act == first:
        wish = wishes.pop(0) if wishes else "pass"
        choices = game.choices()
        make(page, game, next((choice for choice in choices if choice.name == wish), choices[-1]))
    expect(page.locator(".pl-prompt")).to_contain_text(f"{game.to_act[0].title()} to play")
    assert game.history[0].choice.startswith("fire")
    assert shows(page, game)
    answered(page, lambda: action(page, "pass").dblclick(delay=150))
    game.play("pass")
    button(page, "Replay").click()
    expect(page.locator(".pl-replay")).to_contain_text(f"0 of {len(game.history)}")


@pytest.mark.exhaustive
def test_a_turn_of_tank_war(opened, sit):
    game = hulldown.load("tank_war").start("old_hands", seed=1)
    page = sit(opened("tank_war", scenario="old_hands", seed=1), *game.sides)
    wishes = ["advance", "drive", "fire"]
    while game.view()["tracks"]["turns_played"] == 0:
        choices = game.choices()
        wished = [choice for choice in choices if choice.name in wishes[:1]]
        quiet = [choice for choice in choices if choice.name in ("down", "halt", "decline", "hold_fire")]
        if wished:
            wishes.pop(0)
        make(page, game, (wished or quiet or choices)[0])
    expect(page.locator(".pl-clock")).to_contain_text("turns played 1")
    assert not wishes
    assert shows(page, game)


@pytest.mark.exhaustive
def test_any_legal_point_is_taken_and_a_turn_of_tank_battles_is_played(opened, sit):
    army = """game: tank_battles
first: red
options: {objective: elimination}
units:
  - {id: r1, type: tank_1, side: red, at: [40, 8]}
  - {id: b1, type: tank_1, side: blue, at: [40, 40], facing: 180}
"""
    page = sit(opened("tank_battles", scenario={"file": "pair.yaml", "text": army}), "red", "blue")
    answered(page, lambda: click(page, "r1"))
    click(page, "80,30")
    expect(page.locator(".pl-orders [role=alert]")).to_contain_text("Rule:")
    answered(page, lambda: click(page, "43.3,15.7"))
    x, y = map(float, unit(page, "r1").get_attribute("data-at").split(","))
    assert (x, y) == pytest.approx((43.3, 15.7), abs=0.15)
    answered(page, action(page, "end_movement").click)
    answered(page, lambda: click(page, "r1"))
    page.mouse.move(*spot(page, "b1"))
    expect(page.locator(".pl-kill")).to_contain_text("(b1) is removed")
    answered(page, lambda: click(page, "b1"))
    expect(page.get_by_role("log")).to_contain_text("fires at One-cannon tank (b1)")
    if action(page, "end_turn").count():
        action(page, "end_turn").click()
    expect(page.locator(".pl-prompt")).to_contain_text(re.compile("Blue to play|Red wins"))


def test_two_browsers_program_their_tanks_and_neither_is_sent_the_others_cards(opened, sit):
    match, sent = opened("tank_by_committee", seed=5), []
    game = hulldown.load("tank_by_committee").start(seed=5)

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(str(frame))))

    pages = {"red": sit(match, "red", listen=listen), "blue": sit(match, "blue", phone=True)}
    red, blue = pages.values()
    sent.append(red.request.get(red.url).text())
    while game.choices()[0].name != "program":
        choices = game.choices()
        expect(pages[choices[0].side].locator(".pl-question")).to_contain_text("Throw cards back")
        make(pages[choices[0].side], game, choices[0] if len(game.history) == 2 else choices[-1])

    expect(red.locator(".pl-reminders")).to_have_text("Card 1 of 2")
    make(red, game, game.choices("red")[0])
    expect(red.locator(".pl-reminders")).to_have_text("Card 2 of 2")
    second = next(choice for choice in game.choices("red") if "turn" in str(choice))
    option(red, str(second.arguments[0])).hover()
    expect(red.locator(".plan .stop")).to_have_text(["1", "2"])  # the card that is down already, and this one
    (after := game.copy()).play(second)
    stop = after.preview("red")[-1]
    expect(red.locator(".pl-sketch")).to_have_count(len(game.choices("red")))
    ghost = red.locator(".ghost.considered")
    assert ghost.get_attribute("transform").endswith(f"rotate({stop['facing']})") and stop["facing"] != 0
    centre = ghost.evaluate("(ghost) => [ghost.getScreenCTM().e, ghost.getScreenCTM().f]")
    assert centre == pytest.approx(spot(red, ",".join(map(str, stop["at"]))), abs=1)
    while game.choices("blue"):
        make(blue, game, game.choices("blue")[0])
    expect(blue.locator(".pl-prompt")).to_contain_text("Waiting for Red")
    expect(red.locator(".pl-acting")).to_have_count(1)

    def named(side):
        return {card["id"] for card in game.view(side)["cards"] if card["id"] and card["deck"] == "tank_cards"}

    everything = " ".join(sent).replace("_", " ").lower()
    assert any(card.replace("_", " ") in everything for card in named("red") - named(None))
    assert not [card for card in named("blue") - named("red") if card.replace("_", " ") in everything]
    assert match["seats"]["blue"].lower().replace("_", " ") not in everything

    while game.view()["tracks"]["rounds_played"] == 0:
        make(red, game, game.choices("red")[0])
    expect(blue.locator(".pl-clock")).to_contain_text("rounds played 1")
    assert shows(red, game)
    assert shows(blue, game)
    button(red, "Undo").click()
    expect(blue.locator(".pl-request")).to_contain_text("Red asks to take back")
    button(blue, "Allow").click()
    expect(red.locator(".pl-clock")).to_contain_text("rounds played 0")


def test_a_shared_screen_is_curtained_between_secret_choices(opened, sit):
    page = sit(opened("tank_by_committee", seed=5), "red", "blue")
    button(page, "I am Red").click()
    action(page, "decline").click()
    expect(page.locator(".pl-prompt")).to_contain_text("Pass the screen to Blue")
    assert page.locator(".pl-card").count() == 0
    button(page, "Undo").click()
    expect(page.locator(".pl-prompt")).to_contain_text("Pass the screen to Red")
    button(page, "I am Red").click()
    expect(page.locator(".pl-question")).to_contain_text("Throw cards back")


@pytest.mark.parametrize(
    ("opened_at", "listening", "expected"),
    [
        ("http://127.0.0.1:8000/", "0.0.0.0", ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]),
        ("http://[::1]:8000/", "::", ["http://[fd00::5]:8000"]),
        ("http://127.0.0.1:8000/", "127.0.0.1", []),
        ("http://club.example/", "0.0.0.0", []),
    ],
)
def test_a_link_has_an_address_that_a_friend_can_reach(monkeypatch, opened_at, listening, expected):
    ips = ["127.0.0.1", "172.17.0.1", "169.254.0.9", "192.168.1.20", ("fe80::1", 0, 2), ("fd00::5", 0, 0)]
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(ip, 24, "eth0") for ip in ips])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert homes(URL(opened_at), listening) == expected


def test_a_secret_general_never_reaches_the_other_sides_page(opened, sit):
    match = opened("tactical", packs=["secret_general"], scenario="duel", seed=1)
    red, blue = sit(match, "red"), sit(match, "blue")
    for page, general in ((blue, "b2"), (red, "r1")):
        box = unit(page, general).bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".pl-report")).to_contain_text("general goes with")
    expect(red.locator(".pl-report")).to_contain_text("Both generals are chosen in secret")
    assert "Blue's general" not in red.locator(".pl-report").inner_text()


def test_an_upload_that_is_not_text_is_refused_in_words(visit):
    page = visit("/play")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": "photo.json", "mimeType": "application/json", "buffer": b"\x89PNG\0\1\2"})
    expect(page.get_by_text("photo.json: this is not a plain text file")).to_be_visible()


@pytest.mark.exhaustive
def test_a_starter_is_copied_and_its_squads_are_dragged_whole(visit, pick, live):
    page = visit("/write")
    page.get_by_role("tab", name="Starters").click()
    page.get_by_text("Patrol (squads)").click()
    page.wait_for_url("**/write?file=my_squads*")
    expect(live(page).get_by_text("Example passes")).to_be_visible()
    page.goto("/play")
    pick(live(page), "Blue", "On this screen")
    button(page, "Start the game").click()
    page.wait_for_url("**/play/*")
    live(page)
    for number in range(8):
        squad, y = (f"r{number // 2 + 1}", 5) if number % 2 == 0 else (f"b{number // 2 + 1}", 31)
        option(page, squad).click()
        expect(page.locator(".board .candidate").first).to_be_visible()
        answered(page, partial(click, page, f"{8 + number // 2 * 8},{y}"))
    squad, goal = ("r1", "8,13") if "Red" in page.locator(".pl-prompt").inner_text() else ("b1", "8,23")
    figures = unit(page, squad).locator("g.figure .counter")
    before = [figure.bounding_box() for figure in figures.all()]
    page.mouse.move(*spot(page, squad))
    page.mouse.down()
    page.mouse.move(*spot(page, goal), steps=3)
    answered(page, page.mouse.up)  # too far to advance, so it runs
    shifts = [figure.bounding_box()["y"] - box["y"] for figure, box in zip(figures.all(), before, strict=True)]
    assert len(shifts) == 10 and max(shifts) - min(shifts) < 1 < abs(shifts[0])
