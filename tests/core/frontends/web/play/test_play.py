"""The Play and Umpire pages. A seeded game is followed on a copy, which says what to click and what should follow."""

import re
from functools import partial

import httpx
import ifaddr
import pytest
from playwright.sync_api import expect
from starlette.datastructures import URL

import hulldown
from hulldown.frontends.web.shared.links import homes


@pytest.fixture
def opened(server):
    def start(rules, **more):
        answer = httpx.post(f"{server.url}/api/matches", json={"rules": rules, **more}, timeout=60, trust_env=False)
        assert answer.status_code == 201, answer.text
        return answer.json()

    return start


@pytest.fixture
def sit(visit, live):
    def sit(match, *sides, phone=False, listen=None):
        page = visit(f"/play/{match['id']}?seat={match['seats'][sides[0]]}", phone)
        if listen:
            listen(page)
        for side in sides:
            if side != sides[0]:
                page.goto(f"/play/{match['id']}?seat={match['seats'][side]}")
            button(live(page), "Take this seat").click()
            page.wait_for_url(f"**/play/{match['id']}")
            live(page)
        return page

    return sit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def unit(page, name):
    return page.locator(f'.board g.unit[data-unit="{name}"]')


def option(page, word):
    return page.locator(f'.pl-option[data-word="{word}"]')


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def spot(page, name):
    """Where a unit, a place or a point in inches is on the screen."""
    return page.evaluate(
        """(name) => {
            const svg = document.querySelector(".board svg"), { scale, originY } = svg.dataset;
            const drawn = svg.querySelector(`[data-unit="${name}"] .counter, [data-place="${name}"] .ground`);
            const [x, y] = name.split(",");
            const point = drawn ? new DOMPoint() : new DOMPoint(x * scale, originY - y * scale);
            const found = point.matrixTransform((drawn ?? svg).getScreenCTM());
            return [found.x, found.y];
        }""",
        name,
    )


def click(page, *names):
    for name in names:
        page.mouse.click(*spot(page, name))


def answered(page, act):
    """Does something that makes a choice, and waits for the next decision."""
    controls = page.locator(".pl-controls")
    before = controls.get_attribute("data-decision")
    act()
    page.wait_for_function("(old) => document.querySelector('.pl-controls').dataset.decision !== old", arg=before)


def make(page, game, choice):
    """By the action's button if it has one, and then by the board or a button for each argument."""

    def act():
        if action(page, choice.name).count():
            asks_more = action(page, choice.name).inner_text().endswith("…")
            action(page, choice.name).click()
            if not asks_more:
                return
            expect(page.locator(".pl-question")).to_contain_text(choice.name.replace("_", " "), ignore_case=True)
        for argument in choice.arguments:
            if argument.type == "place" or (argument.type == "unit" and unit(page, argument.value).count()):
                click(page, str(argument))
            elif argument.type == "group":
                for member in argument.value:
                    option(page, member).click()
                    expect(option(page, member)).to_have_attribute("aria-pressed", "true")
                action(page, "gathered").click()
            else:
                option(page, str(argument)).click()

    answered(page, act)
    game.play(choice)


def shows(page, game):
    """The units stand where they do in the copy."""
    drawn = page.eval_on_selector_all(".board g.unit", "(all) => all.map((u) => [u.dataset.unit, u.dataset.at])")
    places = {name: [float(part) for part in at.split(",")] if "," in at else at for name, at in drawn}
    return places == {each["id"]: each["at"] for each in game.view()["units"]}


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


def test_odds_refusals_real_dice_undo_and_a_save(visit, pick, live, server, tmp_path):
    page = visit("/play")
    pick(page, "Game", "Tactical")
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
    expect(page.locator(".pl-kill")).to_contain_text("67%b2 is removed (2/3)")  # 3 or more on a d6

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
    with page.expect_navigation():  # it comes back by itself
        server.restart()
    expect(unit(live(page), "r2")).to_have_attribute("data-at", "G2")
    action(page, "end_turn").click()
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"\(b\d\) (moves|fires)|End of Blue"))

    button(page, "More").click()
    with page.expect_download() as download:
        page.get_by_text("Save the game").click()
    download.value.save_as(saved := tmp_path / "battle.json")
    assert hulldown.resume(saved).history[0].choice == "attack r3 b2"
    page.goto("/play")
    expect(live(page).locator(".pl-listed")).to_contain_text("Red v Blue (bot)")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files(saved)
    expect(page.get_by_role("log")).to_contain_text("Soldier (r3) fires at Tank (b2), needs 3, rolls 5: a hit")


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
    expect(page.locator(".pl-kill")).to_contain_text("b1 is removed")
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
        expect(pages[choices[0].side].locator(".pl-question")).to_contain_text("Mulligan")
        make(pages[choices[0].side], game, choices[0] if len(game.history) == 2 else choices[-1])

    make(red, game, game.choices("red")[0])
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
    expect(page.locator(".pl-question")).to_contain_text("Mulligan")


def test_a_friend_sits_down_by_a_link_that_works_once(visit, pick, live):
    host = visit("/play")
    pick(host, "Game", "Tactical")
    pick(host, "Blue", "A friend, by link")
    button(host, "Start the game").click()
    expect(host.locator(".pl-invite")).to_contain_text("Send a link")
    link = host.get_by_label("Blue's seat").input_value()
    expect(host.locator(".pl-invite")).to_contain_text("only on this computer")
    button(live(host), "Copy").first.click()
    expect(button(host, "Copied")).to_be_visible()
    friend = visit(link)
    button(friend, "Take this seat").click()
    expect(host.locator(".pl-invite")).to_contain_text("Blue has sat down")
    expect(friend.locator(".pl-prompt")).to_contain_text("Blue to play")
    answered(live(friend), lambda: click(friend, "C8"))
    expect(unit(friend, "b1")).to_have_attribute("data-at", "C8")
    assert "takes its place" in friend.request.get(friend.url).text()
    assert "takes its place" not in host.request.get(host.url).text()  # deployment is secret
    friend.context.clear_cookies()
    friend.goto(link)
    expect(friend.locator(".hd-page")).to_contain_text("This link has been used")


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


def test_umpiring_on_a_phone(visit, live):
    page = visit("/umpire", phone=True)
    button(page, "Umpire Tank Battles").click()
    expect(page.locator(".hd-page")).to_contain_text("Real dice")
    button(live(page), "Start the game").click()
    page.wait_for_url("**/umpire/*")

    def tap(*names):
        """Each is one choice: an action's button, or the only answer that the question needs."""
        for name in names:
            answered(page, action(page, name).or_(option(page, name)).click)

    def tally(side):
        return page.locator(".pl-side", has_text=side).locator(".pl-score")

    expect(live(page).locator(".pl-controls")).to_contain_text("Roll a d6")
    tap("6", "1", "go_second", "end_movement", "end_movement")
    expect(page.locator(".pl-prompt")).to_contain_text("Red to play")
    tap("r1")
    expect(page.locator(".pl-controls")).to_contain_text("Nothing fell")
    action(page, "trooper_down").click()
    tap("blue", "done")
    expect(tally("Red")).to_contain_text("tally 1")  # a trooper costs a point
    tap("report_contact", "1", "1")  # one trooper a side
    expect(page.locator(".pl-question")).to_contain_text("Attack with")
    tap("1")
    expect(page.locator(".pl-question")).to_contain_text("Defend with")
    tap("1", "4", "4")
    expect(tally("Blue")).to_contain_text("tally 1")  # a tie goes to the defender
    tap("end_turn")
    expect(page.locator(".pl-clock")).to_contain_text("rounds played 1")


def test_a_secret_general_never_reaches_the_other_sides_page(opened, sit):
    match = opened("tactical", packs=["secret_general"], scenario="duel", seed=1)
    red, blue = sit(match, "red"), sit(match, "blue")
    for page, general in ((blue, "b2"), (red, "r1")):
        box = unit(page, general).bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".pl-report")).to_contain_text("· Appoint")
    expect(red.locator(".pl-report")).to_contain_text("Red and Blue chose in secret")
    assert "Blue · Appoint" not in red.locator(".pl-report").inner_text()


def test_an_upload_that_is_not_text_is_refused_in_words(visit):
    page = visit("/play")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": "photo.json", "mimeType": "application/json", "buffer": b"\x89PNG\0\1\2"})
    expect(page.get_by_text("photo.json: this is not a plain text file")).to_be_visible()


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
