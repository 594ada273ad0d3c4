import pytest


@pytest.fixture
def table(start):
    return start(scenario="duel", seed=7)


def history(table):
    return [turn["choice"] for turn in table.get("host", "/save").json()["history"]]


def test_a_move_is_taken_back_at_once_and_only_once(table):
    table.play("red", "move r1 C3")
    position = table.play("red", "move r3 F3")["position"]
    assert [table.post("red", "/undo", position=position).status_code for _ in range(2)] == [200, 409]
    assert history(table) == ["move r1 C3"]
    assert table.post("red", "/choices", position=1, choice="move r3 F3").status_code == 409


def test_there_must_be_something_of_ones_own_to_undo(table):
    table.play("red", "move r1 C3")
    assert table.post("blue", "/undo", position=0).json()["problems"][0]["code"] == "nothing-to-undo"


@pytest.mark.parametrize(("agree", "left"), [(True, []), (False, ["attack r1 b1"])])
def test_a_roll_needs_consent(table, agree, left):
    table.play("red", "attack r1 b1")
    asked = table.undo("red")["undo"]
    assert asked["waiting"] == ["blue"] and table.state("blue")["undo"] == asked
    table.post("red", "/consent", number=asked["number"], agree=True)
    assert table.post("host", "/consent", number=asked["number"], agree=True).status_code == 403
    assert history(table) == ["attack r1 b1"]
    assert table.post("blue", "/consent", number=asked["number"], agree=agree).json()["undo"] is None
    assert history(table) == left


def test_a_typed_die_needs_consent(start):
    table = start(scenario="duel", dice="manual")
    table.play("red", "attack r1 b1")
    table.play("red", "roll 1")
    assert table.undo("red")["undo"]["waiting"] == ["blue"]


def test_consent_does_not_carry_over_to_a_later_request(table):
    table.play("red", "attack r1 b1")
    old = table.undo("red")["undo"]["number"]
    assert table.play("red", "attack r3 b2")["undo"] is None
    table.undo("red")
    assert table.post("blue", "/consent", number=old, agree=True).status_code == 409
    assert len(history(table)) == 2


def test_anothers_choice_is_not_taken_back_unasked(table):
    table.play("red", "end_turn")
    table.play("blue", "move b3 H7")
    assert table.undo("red")["undo"]["waiting"] == ["blue"]
    assert table.places()["b3"] == "H7"


def test_a_secret_choice_is_taken_back_without_touching_the_others(start):
    table = start()
    table.play("red")
    blue = table.play("blue")
    assert table.undo("red")["undo"] is None
    assert table.places("red") == {}
    assert table.state("blue") == {key: blue[key] for key in blue if key not in ("events", "repeated")}


NO_ROLL_OFF = {
    "file": "quiet.rules",
    "text": 'house rules "Quiet" for tactical\nrule "Red":\n    instead of roll_off:\n        set first_side to red\n',
}


@pytest.mark.parametrize("asker", ["red", "blue"])
def test_a_revealed_secret_needs_consent_even_with_no_dice(start, asker):
    table = start(options={"army": "tanks"}, packs=[NO_ROLL_OFF])
    for side in ["red", "blue"] * 3:
        table.play(side)
    assert not any(event["dice"] for event in table.get(None, "/log").json()["events"])
    assert len(table.undo(asker)["undo"]["waiting"]) == 1
    assert len(table.places()) == 6


THREE = """game "Three"
sides: north, east, south

step game:
    repeat until game_over:
        for each side in sides:
            side chooses:
                throw:
                    roll luck: d6

victory "Never":
    side wins when 1 is more than 2
"""


def test_every_seat_must_agree(start):
    table = start(rules={"file": "three.rules", "text": THREE})
    table.play("north", "throw")
    number = table.undo("north")["undo"]["number"]
    assert table.post("east", "/consent", number=number, agree=True).json()["undo"]["waiting"] == ["south"]
    assert history(table) == ["throw"]
    table.post("south", "/consent", number=number, agree=True)
    assert history(table) == []


def test_an_agreed_undo_keeps_the_others_secret_choices(start):
    rules = """game "Cups"
sides: red, blue
track pot on each side: 0
step game:
    for each side in sides secretly:
        repeat 2 times:
            side chooses:
                shake:
                    roll cup: d6
                    add cup to side's pot
"""
    table = start(rules={"file": "cups.rules", "text": rules})

    def pot(side):
        return table.state(side)["view"]["sides"][side]["tracks"]["pot"]

    table.play("blue")
    table.play("red")
    reds = pot("red")
    table.post("red", "/consent", number=table.undo("blue")["undo"]["number"], agree=True)
    assert (pot("blue"), pot("red")) == (0, reds) and reds > 0
