import pickle

import pytest

import hulldown
from hulldown.play.events import happenings
from hulldown.play.events.event import happening_of
from hulldown.publish.narration.battle_report import BattleReport
from hulldown.publish.narration.excerpts import about, names_in

# Its units are called by words that sentences use.
WORDY = hulldown.Text(
    "wordy.yaml",
    """game: tactical
first: red
units:
  - {id: moves, side: red, type: tank, at: C2}
  - {id: removed, side: blue, type: soldier, at: C5}
  - {id: b2, side: blue, type: soldier, at: H8}
""",
)


@pytest.fixture(scope="module")
def game():
    game = hulldown.load("tactical").start(WORDY, dice="manual")
    for choice in ("move moves C3", "end_turn", "end_turn", "attack moves removed", "roll 6"):
        game.play(choice)
    return game


def test_a_unit_is_called_by_its_type_and_no_other_word_is(game):
    lines = BattleReport(game.log(), game.view()).text().splitlines()
    assert "Red · Move: Tank (moves) from C2 to C3" in lines
    assert "Red · Attack: Tank (moves) → Soldier (removed)" in lines
    assert "    Soldier (removed) is removed" in lines


def test_an_event_keeps_its_data_but_gives_programs_only_its_fields(game):
    event = pickle.loads(pickle.dumps(next(event for event in game.log() if event.kind == "move")))
    move = happening_of(event)
    assert (type(move), move.start.text, move.end.text) == (happenings.Moved, "C2", "C3")
    assert list(event.to_json()) == ["kind", "text", "rule", "file", "line", "dice", "details", "secret"]
    assert names_in(event) == ["moves", "C2", "C3"]


def test_a_page_about_one_unit_does_not_name_it_again(game):
    told = [about("moves", event) for event in game.log()]
    assert "attacks_made becomes 1" in told
    assert not any("moves" in text for text in told)
