"""Two people at one page, or at one terminal, who bid in secret and then play in the open."""

import subprocess
import sys

import pytest

import hulldown
from hulldown.frontends.service.visibility import Showing, Transcript, may_take_save, noticed, on_page

BIDS = """game "Bids"
sides: red, blue
track bid on each side: 0
step game:
    for each side in sides secretly:
        side chooses:
            offer(amount: number from 1 to 3):
                set side's bid to amount
    for each side in sides:
        side takes an action
    red wins
action wait:
    set side's bid to 0
"""
BOTH = ("red", "blue")


@pytest.fixture(scope="module")
def after():
    rules = hulldown.load(hulldown.Text("bids.rules", BIDS))

    def after(*choices):
        game = rules.start(seed=1)
        for choice in choices:
            game.play(choice, game.to_act[0])
        return game

    return after


def test_a_shared_page_is_curtained_after_a_secret_choice_until_it_is_handed_over(after):
    game = after("offer 2")
    assert on_page(game, BOTH, "red") == Showing(curtain="blue")
    assert on_page(game, BOTH, "blue").side == "blue"


def test_a_shared_page_in_open_play_turns_at_once_and_has_an_onlookers_log(after):
    assert on_page(after("offer 2", "offer 1", "wait"), BOTH, "red") == Showing("blue", None)


def test_a_page_with_one_seat_shows_that_side_and_one_with_none_an_onlooker(after):
    game = after("offer 2")
    assert (on_page(game, ["red"], None), on_page(game, [], "red")) == (Showing("red", "red"), Showing())


def test_a_terminal_is_wiped_between_secrets_and_tells_nobody_anothers(after):
    transcript, game = Transcript(after(), BOTH), after("offer 2")
    assert transcript.turn_to(after(), "red")
    assert [event.kind for event in transcript.news(game) if event.secret][:1] == ["choice"]
    assert not transcript.news(game)
    assert transcript.turn_to(game, "blue")
    assert not any(event.secret for event in transcript.news(game))


def test_a_replay_does_not_count_anothers_secret_choices(after):
    game = after("offer 2")
    assert [len(noticed(game.replay(), game.history, side)) for side in ("red", "blue", None)] == [2, 1, 1]


def test_the_save_is_the_hosts_and_a_seats_only_at_the_end(after):
    going, over = after(), after("offer 2", "offer 1", "wait", "wait")
    assert may_take_save(going, None, is_host=True) and may_take_save(over, "red", is_host=False)
    assert not may_take_save(going, "red", is_host=False) and not may_take_save(over, None, is_host=False)


def test_the_terminal_needs_nothing_of_the_server():
    program = "import sys, hulldown.frontends.cli.terminal.session; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"sqlite3", "fastapi", "starlette", "nicegui"} & set(loaded)
