"""House rules attach to the game by name."""

import pytest

import hulldown
from hulldown import RulesError, Text

COLUMN = """game: western_desert
first: axis
units:
  - {id: x1, type: panzer_3, side: axis, at: E5, facing: N, markers: [hq]}
  - {id: a1, type: stuart, side: allies, at: L9, facing: N}
"""


def load(*lines):
    return hulldown.load(
        "western_desert", Text("mine.rules", "\n".join(['house rules "Mine" for western_desert', *lines]))
    )


def test_what_bars_a_move_bars_it_in_an_hq_move_too():
    rules = load(
        'rule "Out of bounds":', '    forbid move when destination is E3 and side is axis, "keep off {destination}"'
    )
    game = rules.start(Text("column.yaml", COLUMN), seed=1)
    alone = {str(choice.arguments[1]) for choice in game.choices() if choice.name == "move"}
    game.play("hq_move x1")
    assert {str(choice.arguments[1]) for choice in game.choices() if choice.name == "order_move"} == alone
    assert len(alone) == 6 + 12 - 1
    refusal = game.why_not("order_move x1 E3")
    assert (refusal.rule, refusal.message) == ("Out of bounds", "keep off E3")


def test_a_removed_action_is_never_allowed():
    game = load("remove action pivot").start(Text("column.yaml", COLUMN), seed=1)
    game.play("hq_move x1")
    assert {choice.name for choice in game.choices()} == {"order_move", "halt"}


def test_an_action_cannot_depend_on_being_allowed():
    with pytest.raises(RulesError) as caught:
        load('rule "Circle":', "    forbid move when move(mover, destination) is allowed")
    assert [(problem.code, problem.file, problem.line) for problem in caught.value.problems] == [
        ("cycle", "mine.rules", 3)
    ]


def test_a_new_action_costs_one_and_takes_its_time():
    game = load("action brew_tea:", '    "Nothing happens."').start(Text("column.yaml", COLUMN), seed=1)
    game.play("brew_tea")
    tracks = game.view()["tracks"]
    assert (tracks["actions_taken"], tracks["clock"]) == (1, "09:05")


PACKS_TOGETHER = """house rules "Together" for western_desert
needs base_game_extras, crew_quality, overwatch

example "A natural 12 kills, though it only just reaches the defence":
    given axis panzer_3 x1 at E3 facing S
    given allies matilda a1 at E5 facing N
    given E5 is rough
    when fire x1 a1
    then the chance that a1 is removed is 1/36
    then a1 has no disabled

example "A unit that is disabled in the middle of its move cannot turn":
    given allies crusader a1 at E2 facing S
    given axis pak_38 x1 at G4 facing NW with on_watch
    when move a1 E5
    when open_fire x1 rolling 4, 5
    then a1 has disabled and a1 is at E3 and actions_taken is 1
    then face n is refused
"""


def test_where_two_packs_meet():
    results = hulldown.run_examples(hulldown.load(Text("together.rules", PACKS_TOGETHER)), packs_only=True)
    assert [result.problems for result in results if result.file == "together.rules"] == [(), ()]
