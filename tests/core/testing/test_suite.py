"""The conformance suite must catch faults that are planted in rules and in the engine."""

import re
from dataclasses import replace

import pytest

import hulldown
from hulldown import Game, IllegalChoice, Refusal, Text
from hulldown.play.saves import games as saves
from hulldown.testing import conform, self_play, suite

BIDDING = """game "Bidding"
sides: red, blue
track bid on each side: 0
track pot: 0
step game:
    for each side in sides secretly:
        repeat 2 times:
            side chooses:
                offer(amount: number from 1 to 3):
                    add amount to side's bid
    repeat 3 times:
        for each side in sides:
            side takes an action
action gamble(stake: number from 1 to 6):
    require stake is at most 3, "too bold"
    roll luck: d20
    add stake * luck to pot
rule "Lucky":
    add 1 to luck
rule "Never":
    add 1 to luck when pot is less than 0
"""


def load(more="", text=BIDDING):
    return hulldown.load(Text("bidding.rules", text + more))


def first_fault(rules=None):
    faults = self_play(rules or load(), games=4).faults
    assert faults
    assert all("To reproduce it" in fault for fault in faults)
    return faults[0]


def test_a_sound_game_has_no_faults_and_its_idle_rules_are_named():
    done = []
    result = self_play(load(), games=3, progress=lambda count, total: done.append((count, total)))
    assert (result.games, result.faults, result.rules_never_fired, done) == (3, [], ["Never"], [(1, 3), (2, 3), (3, 3)])


def test_a_faulty_scenario_is_an_error_and_not_a_fault():
    with pytest.raises(hulldown.RulesError):
        self_play(load(), "missing.yaml")


def test_a_rule_that_fails_is_reported_with_the_way_to_it():
    rules = load('rule "Shares":\n    after gamble when stake is 2:\n        set pot to pot / (stake - 2)\n')
    fault = first_fault(rules)
    assert '"Shares" divided by zero (bidding.rules:24)' in fault
    game = rules.start(seed=int(re.search(r"seed (\d+)", fault)[1]))
    for turn in fault.partition("then play ")[2].split("; "):
        side, choice = turn.split(": ")
        game.play(choice, side)
    with pytest.raises(hulldown.RulesError, match="divided by zero"):
        game.play("gamble 2")


def test_a_game_without_end(monkeypatch):
    monkeypatch.setattr(suite, "LONGEST_GAME", 200)
    assert "not ended after 200" in first_fault(load(text=BIDDING.replace("repeat 3 times", "repeat until game_over")))


def test_a_rare_dead_end_is_found_by_the_quick_games():
    rare = 'rule "Stuck":\n    forbid gamble when pot is 63 and red\'s bid is more than 3\n'
    faults = self_play(load(rare), games=20).faults
    (told,) = faults
    game = hulldown.simulate(load(rare), None, 1, seed=int(told.rpartition(" ")[2]), jobs=1).sample_game()
    assert not game.over and not game.choices() and f"no choice after {len(game.history)} choices" in told
    asking = next(number for number, line in enumerate(BIDDING.splitlines(), 1) if "takes an action" in line)
    assert f":{asking}. Offer a way" in told


def test_engines_that_disagree_are_caught(monkeypatch):
    def simulate(*given, seed, **named):
        return hulldown.simulate(*given, seed=seed + (named.get("engine") == "python"), **named)

    monkeypatch.setattr(suite, "simulate", simulate)
    assert "the two engines play different games" in first_fault()


def test_conform_runs_the_examples():
    example = 'example "Wrong":\n    when offer 1\n    then pot is 5\n'
    with pytest.raises(AssertionError, match=r'(?s)example "Wrong".*pot is 5'):
        conform(load(example), games=1)
    conform(load(example.replace("5", "0")), games=1)


def plant(monkeypatch, method, fault):
    sound = getattr(Game, method)
    monkeypatch.setattr(Game, method, lambda game, *given, **named: fault(sound, game, *given, **named))


def dead_end(sound, game, side=None):
    return [] if len(game.history) == 5 else sound(game, side)


def lists_too_much(sound, game, side=None):
    choices = sound(game, side)
    return choices + [replace(c, arguments=(replace(c.arguments[0], value=6),)) for c in choices[:1]]


def lists_too_little(sound, game, side=None):
    return sound(game, side)[:1]


def never_objects(sound, game, choice, side=None):
    return None


def always_objects(sound, game, choice, side=None):
    return Refusal("", "no")


def refusal_takes_a_turn_back(sound, game, choice, side=None):
    try:
        return sound(game, choice, side)
    except IllegalChoice:
        if game.history:
            game.undo()
        raise


def undoes_nothing(sound, game):
    pass


def view_holds_a_set(sound, game, side=None):
    return sound(game, side) | {"extra": {1}}


def view_leaks(sound, game, side=None):
    return sound(game, side) | {"blue": sound(game, "blue")["sides"], "red": sound(game, "red")["sides"]}


def log_leaks(sound, game, side=None):
    return sound(game, "red") + sound(game, "blue")


def choices_leak(sound, game, side=None):
    return sound(game, side)[:: -1 if len(game.history) % 2 else 1]


def odds_leak(sound, game, choice, side=None):
    return replace(sound(game, choice, side), assumptions=tuple(turn.choice for turn in game.history))


@pytest.mark.parametrize(
    ("method", "fault", "words"),
    [
        ("choices", dead_end, "a dead end"),
        ("choices", lists_too_much, "is listed for"),
        ("choices", lists_too_little, "is accepted, but not listed"),
        ("why_not", never_objects, "but why_not says: None"),
        ("why_not", always_objects, "but why_not says: no"),
        ("play", refusal_takes_a_turn_back, "changes the game"),
        ("undo", undoes_nothing, "undo does not bring the game back"),
        ("view", view_holds_a_set, "not plain JSON"),
        ("view", view_leaks, "shows in the view"),
        ("log", log_leaks, "shows in the log"),
        ("choices", choices_leak, "shows in the choices"),
        ("odds", odds_leak, "shows in the odds"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, method, fault, words):
    plant(monkeypatch, method, fault)
    assert words in "\n".join(self_play(load(), games=4).faults)


CODED = """game "Coded"
sides: red, blue
track code on each side: 0, unlisted
track pot: 0
step game:
    for each side in sides secretly:
        side chooses:
            pick(number: number from 1 to 3):
                set side's code to number
    repeat 2 times:
        for each side in sides:
            side takes an action
action guess(number: number from 1 to 3):
    roll luck: d20
    add 1 to pot when luck is 20
"""


@pytest.mark.parametrize(
    ("leak", "words"),
    [
        ("forbid guess when number is side's opponent's code", "shows in the choices"),
        ("after luck:\n        add 1 to pot when luck is 1 and side's opponent's code is 1", "shows in the odds"),
    ],
)
def test_rules_that_give_away_a_secret_after_its_step_are_caught(leak, words):
    assert self_play(load(text=CODED), games=4).faults == []
    assert words in first_fault(load(f'rule "Leak":\n    {leak}\n', CODED))


def test_rules_may_show_a_secret():
    shown = CODED.replace("    repeat 2 times:", "    set pot to 10 * red's code + blue's code\n    repeat 2 times:")
    assert self_play(load('rule "Known":\n    forbid guess when number is red\'s code\n', shown), games=4).faults == []


def test_a_log_that_tells_secret_choices_once_their_step_is_over_is_caught(monkeypatch):
    def tells_afterwards(sound, game, side=None):
        if not any(event.kind == "reveal" for event in sound(game)):
            return sound(game, side)
        kept = [event for other in game.sides if other != side for event in sound(game, other) if event.secret]
        return [replace(event, secret=None) for event in kept] + sound(game, side)

    plant(monkeypatch, "log", tells_afterwards)
    assert re.search(r"chose pick . or pick . is secret, .* shows in the log", first_fault(load(text=CODED)))


def test_a_position_that_forgets_its_dice_is_caught(monkeypatch):
    restore = saves.restore
    monkeypatch.setattr(saves, "restore", lambda battle, data, manual: restore(battle, data | {"dice": "5"}, manual))
    assert "from its position alone goes on differently" in first_fault()


def test_a_save_that_forgets_its_seed_is_caught(monkeypatch):
    record_text = saves.record_text
    monkeypatch.setattr(saves, "record_text", lambda data: record_text(data | {"seed": 99}))
    assert "does not replay" in first_fault()
