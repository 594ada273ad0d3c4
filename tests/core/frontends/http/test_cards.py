"""Hidden cards: what an undo, a preview and a replay may and may not show."""

import json

import pytest

RULES = """game "Stakes"
sides: red, blue
board: 4 by 4 squares

deck pack:
    rank: numbers from 1 to 6
pile hand on each side, seen by its side
pile plan on each side, seen by its side
pile table, seen by all
track edge on each side: 0

step game:
    repeat until game_over:
        for each side in sides:
            side chooses:
                lay(card: card in side's hand):
                    move card to side's plan
                draw:
                    move (first of pack) to side's hand
                give:
                    move (first of pack) to side's opponent's hand
                expose:
                    move (first of side's opponent's hand) to table
                glimpse:
                    let top be first of pack
                    move top to table
                    move top to pack
                size_up:
                    set side's edge to (first of side's opponent's hand)'s rank

victory "Never":
    side wins when 1 is more than 2
"""
HANDS = "game: stakes\nsides:\n  red: {tracks: {hand: [pack_1]}}\n  blue: {tracks: {hand: [pack_2]}}\n"


@pytest.fixture
def stakes(start):
    return start(rules={"file": "stakes.rules", "text": RULES}, scenario={"file": "hands.yaml", "text": HANDS})


@pytest.fixture
def committee(start):
    table = start(rules="tank_by_committee", seed=5)
    for side in ["red", "blue"] * 2:
        table.play(side, "decline")
    return table


def seen(table, who):
    return {card["id"] for card in table.state(who)["view"]["cards"] if card["id"]}


def test_moving_ones_own_card_is_taken_back_at_once(stakes):
    stakes.play("red")
    assert stakes.undo("red")["undo"] is None
    assert stakes.state()["to_act"] == ["red"]


@pytest.mark.parametrize("choice", ["draw", "give", "expose", "glimpse", "size_up"])
def test_whatever_tells_of_a_hidden_card_needs_consent(stakes, choice):
    stakes.play("red", choice)
    assert stakes.undo("red")["undo"]["waiting"] == ["blue"]
    assert stakes.state()["to_act"] == ["blue"]


def test_a_preview_follows_the_plan_and_a_card_that_is_only_considered(committee):
    def preview(**query):
        return committee.get("red", "/preview", **query).json()["stops"]

    assert preview() == []
    choice = committee.choices("red")[0]
    (considered,) = preview(choice=choice)
    assert preview() == []
    committee.play("red", choice)
    assert preview() == [considered]
    assert committee.get("blue", "/preview").json()["stops"] == []
    assert committee.get(None, "/preview").status_code == 401
    assert committee.get("red", "/preview", choice="program nonsense").status_code == 422


def test_a_preview_never_plays_the_round(committee):
    for side in ["blue"] * 3 + ["red"] * 2:
        committee.play(side)
    planned = committee.get("red", "/preview").json()
    assert len(planned["stops"]) == 2
    assert committee.get("red", "/preview", choice=committee.choices("red")[0]).json() == planned


def test_a_replay_does_not_count_anothers_secret_choices(committee):
    before = committee.get("red", "/replay", step=99).json()
    assert before["step"] == before["last"] == 4
    committee.play("blue")
    assert committee.get("red", "/replay", step=99).json() == before
    assert committee.get("blue", "/replay", step=99).json()["last"] == 3  # its own, and none of red's


@pytest.mark.parametrize("who", ["red", "host", None])
def test_no_route_names_a_card_in_anothers_hand(committee, who):
    for side in ("blue", "blue", "red"):
        committee.play(side)
    hidden = {card for card in seen(committee, "blue") if not card[-1].isdigit() and card.count("_") > 1}
    hidden -= seen(committee, who) | {"spin_clockwise"}
    assert len(hidden) >= 5
    answers = [committee.get(who, path).text for path in ("", "/log", "/choices", "/preview")]
    answers += [committee.get(who, "/replay", step=step).text for step in range(7)]
    assert not [card for card in hidden if card in " ".join(answers)]


def test_a_refusal_does_not_tell_where_a_card_is(committee):
    held = next(
        card["id"] for card in committee.state("blue")["view"]["cards"] if card["pile"] == "hand" and card["id"]
    )
    spare = next(
        name
        for name in (f"lunge_left_{action}" for action in ("heal", "ray_left", "ray_right", "cone_left"))
        if name not in seen(committee, "red") | seen(committee, "blue")
    )
    first, second = (
        json.dumps(committee.get("red", "/why-not", choice=f"program {card}").json()).replace(card, "")
        for card in (held, spare)
    )
    assert first == second


def test_with_real_dice_the_server_deals_and_no_seat_learns_the_others_cards(start):
    table, told = start(rules="tank_by_committee", dice="manual", seed=5), []
    for side in ["red", "blue"] * 2:
        told += [table.get("red", "/choices").text, table.get("red", "/log").text]
        table.play(side, "decline")
    assert table.choices("red")[0].startswith("program")
    hidden = {card for card in seen(table, "blue") - seen(table, "red") if card.count("_") > 2}
    assert len(hidden) >= 3
    told += [table.get("red", "/replay", step=step).text for step in range(5)]
    assert not [card for card in hidden if card in " ".join(told)]
    assert table.get("red", "/replay", step=99).json()["last"] == 4
    assert not [event for event in table.get("red", "/log").json()["events"] if event["dice"]]


def test_a_deal_is_undone_with_its_choice_and_falls_the_same_and_dice_are_still_typed(start):
    rules = RULES.replace("move (first of pack) to side's hand", "deal 2 from pack to side's hand")
    rules = rules.replace("move (first of pack) to side's opponent's hand", "roll luck: d6")
    table = start(rules={"file": "stakes.rules", "text": rules}, dice="manual")
    table.play("red", "draw")
    assert len(hand := seen(table, "red")) == 2
    assert (seen(table, "blue"), table.state()["to_act"]) == (set(), ["blue"])
    request = table.undo("red")["undo"]
    assert request["reason"] == "cards have been dealt"
    table.post("blue", "/consent", number=request["number"], agree=True)
    assert seen(table, "red") == set()
    table.play("red", "draw")
    assert seen(table, "red") == hand
    table.play("blue", "give")
    assert table.choices("blue") == [f"roll {face}" for face in range(1, 7)]


def test_beside_a_real_table_draws_are_typed_and_everyone_is_told(start):
    rules = RULES.replace("move (first of pack) to side's hand", "deal 1 from pack to side's hand")
    table = start(rules={"file": "stakes.rules", "text": rules + "option umpire: yes or no\n"}, dice="manual")
    assert [notice["kind"] for notice in table.state()["notices"]] == ["cards"]
    table.play("red", "draw")
    assert len(table.choices("red")) == 6


def test_no_route_tells_whom_another_side_appointed_in_secret(start):
    table = start(rules="tactical", packs=["secret_general"], scenario="duel", seed=1)
    table.play("blue", "appoint b2")
    table.play("red", "appoint r1")
    told = {who: table.get(who, "/log").text + table.get(who, "/replay", step=9).text for who in ("red", "blue", None)}
    assert [who for who, text in told.items() if "appoint b2" in text] == ["blue"]
