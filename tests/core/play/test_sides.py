"""Secret steps, victories, and more than two sides."""

import pytest

import hulldown
from core.play.proving import after, listed, rule, start, track, yard
from hulldown.testing import conform

AUCTION = """game "Auction"
sides: red, blue, green
track bid on each side: 0
track pot: 0
step game:
    for each side in sides secretly:
        side chooses:
            offer(amount: number from 1 to 3):
                roll tip: d6
                set side's bid to amount
                add amount to pot
    repeat 2 times:
        for each side in turn_order:
            side takes an action
action wait:
    add 0 to pot
action resign:
    side loses
action claim:
    for each bidder in sides:
        bidder wins when bidder's bid is highest of sides' bid
"""


@pytest.fixture(scope="module")
def auction():
    return yard(game=AUCTION)


def bid(game, **amounts):
    for side, amount in amounts.items():
        game.play(f"offer {amount}", side)
    return game


def test_sides_choose_at_once_and_see_only_their_own(auction):
    game = auction.start(seed=1)
    assert game.to_act == ("red", "blue", "green")
    bid(game, green=3, red=1)
    assert (game.to_act, game.choices("green")) == (("blue",), [])
    assert [track(game, "pot", side) for side in (None, "red", "blue", "green")] == [0, 1, 0, 3]
    assert game.log() == game.log("blue") == []
    assert {event.secret for event in game.log("green")} == {"green"}
    assert game.why_not("offer 2", "green")


def test_all_is_shown_at_the_end_and_every_addition_counts(auction):
    game = bid(auction.start(seed=1), green=3, red=1, blue=2)
    assert track(game, "pot") == 6
    assert [side["tracks"]["bid"] for side in game.view()["sides"].values()] == [1, 2, 3]
    told = [event.text for event in game.log()]
    assert {"pot becomes 6", "red's bid becomes 1", "blue's bid becomes 2", "green's bid becomes 3"} <= set(told)


def test_the_order_of_secret_choices_changes_no_die(auction):
    one, other = bid(auction.start(seed=4), red=1, blue=2, green=3), bid(auction.start(seed=4), green=3, blue=2, red=1)
    assert set(one.history) == set(other.history)
    assert one.view() == other.view()


def test_each_side_types_its_own_secret_dice(auction):
    game = bid(auction.start(dice="manual"), blue=2)
    assert (listed(game, side="blue")[0], listed(game, side="red")[0]) == ("roll 1", "offer 1")
    game.play("roll 4", "blue")
    assert "tip: 4" in map(str, game.log("blue"))
    assert game.log("red") == []


def test_a_beaten_side_is_passed_over_and_the_last_standing_wins(auction):
    game = after(bid(auction.start(), red=1, blue=1, green=1), "resign", "wait", "wait")
    assert (game.over, game.to_act) == (False, ("blue",))
    assert after(game, "resign").winners == ("green",)


def test_a_game_whose_steps_run_out_is_drawn(auction):
    game = after(bid(auction.start(), red=1, blue=1, green=1), *["wait"] * 6)
    assert (game.over, game.winners, game.to_act, game.choices()) == (True, (), (), [])
    assert "the game is over" in game.why_not("wait").message


@pytest.mark.parametrize(("bids", "winners"), [((1, 3, 2), ("blue",)), ((3, 1, 3), ("red", "green")), ((3, 3, 3), ())])
def test_no_side_wins_by_being_listed_first(bids, winners):
    rules = yard(game=AUCTION + 'victory "Top bid":\n    side wins when side\'s bid is 3\n')
    game = bid(rules.start(), **dict(zip(rules.sides, bids, strict=True)))
    assert (game.over, game.winners, game.ending) == (True, winners, "Top bid")


def test_a_standing_victory_is_judged_before_a_reaction_is_asked():
    reaction = rule("after hit:", "    blue may cheer:", "        note(1)")
    game = start(reaction + "victory \"First blood\":\n    side wins when any side's opponent's casualties")
    assert after(game, "strike r1 b1").winners == ("red",)


def test_eight_sides_conform():
    rules = yard(game=AUCTION.replace("green", "green, black, white, grey, brown, pink"))
    assert len(rules.start().to_act) == 8
    conform(rules, games=2)


def test_a_side_cannot_choose_for_another():
    game = start()
    with pytest.raises(hulldown.IllegalChoice, match="for red to decide"):
        game.play("go", "blue")
    with pytest.raises(hulldown.IllegalChoice):
        game.play("strike b1 r1")
    assert game.history == ()


PLOT = """
track fuel: 3, from 0 to 3
action plot:
    for each plotter in sides secretly:
        plotter chooses:
            mark(victim: enemy unit):
                remove victim
                subtract 2 from fuel
"""


def test_odds_do_not_look_past_a_secret_step():
    one, other = (after(start(PLOT), "plot", f"mark {victim}") for victim in ("b1", "b2"))
    assert one.odds("mark r1") == other.odds("mark r1")


def test_secret_additions_keep_within_bounds():
    assert track(after(start(PLOT), "plot", "mark b1", "mark r1"), "fuel") == 0


def test_a_standing_victory_waits_until_the_armies_have_deployed():
    landing = rule(
        "before game:",
        "    withdraw units",
        "    for each one in reserves:",
        "        one's side chooses:",
        "            land(spot: place in places that are empty):",
        "                move one to spot",
    )
    game = start(landing + 'victory "Alone":\n    side wins when side has no enemies')
    after(game, *(f"land A{row}" for row in range(1, 6)))
    assert not after(game, "strike r1 b1").over
    assert after(game, "strike r1 b2").winners == ("red",)


def test_a_standing_victory_is_judged_where_every_choice_is_secret():
    game = """game "Sealed"
sides: red, blue
track rounds: 0
step game:
    repeat 5 times:
        for each side in sides secretly:
            side may nod:
                stop
        add 1 to rounds
victory "Second round":
    red wins when rounds is 2
"""
    played = after(yard(game=game).start(), *["nod"] * 3)
    assert not played.over and after(played, "nod").ending == "Second round"


def test_what_each_side_secretly_adds_to_a_group_is_kept():
    tracks = "track order: flank or charge\ntrack orders: a group of order\n"
    both = ("        add flank to orders when side is red", "        add charge to orders when side is blue")
    game = start(tracks + rule("after work:", "    for each side in sides secretly:", *both))
    assert track(after(game, "go"), "orders") == ["flank", "charge"]
