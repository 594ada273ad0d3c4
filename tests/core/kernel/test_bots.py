import math
from collections import Counter
from functools import cache

import pytest

from core.kernel.toy_games import build, connect_four, duel, race, secret_throw, skirmish, tournament
from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.engines.wasm import WasmEngine
from hulldown.kernel.memory import DICE, ENDING, MANUAL, WHO
from hulldown.kernel.tallies import GREEDY_BOT, RANDOM_BOT, SEARCH_BOT, WINS

THINKERS = [GREEDY_BOT, SEARCH_BOT]


@cache
def engine(game, *arguments):
    return WasmEngine(game(*arguments))


def started(compiled):
    machine = compiled.machine()
    machine.write("S", DICE, [machine.call("stream", 5, 0)])
    machine.write("MIND", 0, [machine.call("stream", 5, 1)])
    machine.call("resume")
    return machine


def picks(compiled, machine, bot, budget=300, times=20):
    """The first argument of the bot's choice, in as many moods."""
    at = compiled.program.constants["CHOICE"] + 1
    found = []
    for mood in range(times):
        machine.write("MIND", 0, [machine.call("stream", mood, 0)])
        assert machine.call("decide", bot, budget) == 1
        found += machine.read("S", at, at + 1)
    return found


def play(compiled, machine, *numbers):
    for number in numbers:
        machine.write("S", compiled.program.constants["CHOICE"], [0, number, 0])
        machine.call("play")


@pytest.mark.parametrize("bot", [RANDOM_BOT, *THINKERS])
def test_a_bot_chooses_legally_whatever_the_dice_and_leaves_the_position(bot):
    machine = started(engine(skirmish))
    for _ in range(60):
        position, mind = machine.read("S", 0, 300), machine.read("MIND", 0, 1)
        cells = machine.read("CHOICES", 0, 3 * machine.call("list_choices"))
        chosen = []
        for dice, manual in (12345, 1), (position[DICE], 0):
            position[DICE], position[MANUAL] = dice, manual
            machine.write("S", 0, position)
            machine.write("MIND", 0, mind)
            assert machine.call("decide", bot, 20) == 1
            assert machine.read("S", 0, 300) == position
            chosen.append(machine.read("S", 300, 303))
        assert chosen[0] == chosen[1]
        assert chosen[0] in [cells[at : at + 3] for at in range(0, len(cells), 3)]
        machine.call("play")
        if machine.read("S", ENDING, ENDING + 1)[0]:
            break


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_does_not_see_a_secret_choice(bot):
    compiled = engine(secret_throw)
    answers = []
    for secret in range(3):
        machine = started(compiled)
        play(compiled, machine, secret)
        answers.append(picks(compiled, machine, bot))
    assert answers[0] == answers[1] == answers[2]


def test_search_does_not_suppose_that_its_own_secret_is_seen():
    # Pick 0 draws. Any other loses if the rival matches it: always if it is seen, but otherwise one time in four.
    source = """
    def resume():
        S[WHO] = 1
        S[PRIVATE] = 1
    def list_choices(): return offer_numbers(5)
    def play():
        if S[WHO] == 1:
            S[20] = S[CHOICE + 1]
            S[WHO] = 2
            S[PRIVATE] = 2
        else:
            S[PRIVATE] = 0
            finish(0 if S[20] == 0 else 2 if S[20] == S[CHOICE + 1] else 1)
    """
    compiled = WasmEngine(build(source))
    assert 0 not in picks(compiled, started(compiled), SEARCH_BOT, 3000)


def test_greedy_weighs_a_die_exactly():
    compiled = engine(race, 2)
    assert set(picks(compiled, started(compiled), GREEDY_BOT)) == {2}  # 4/3 of a step, against 1 and 1/2


@pytest.mark.parametrize("bot", THINKERS)
def test_a_sure_win_beats_a_better_score(bot):
    compiled = engine(race, 3)
    machine = started(compiled)
    machine.write("S", 21, [19, 19, 19])
    assert set(picks(compiled, machine, bot)) == {0}


def test_greedy_breaks_ties_evenly():
    compiled = engine(connect_four)
    counts = Counter(picks(compiled, started(compiled), GREEDY_BOT, times=700))
    assert all(abs(counts[column] - 100) < 4 * math.sqrt(700 * 6 / 49) for column in range(7))


def test_greedy_looks_through_decisions_inside_an_action():
    # 0 gains 2 at once. 1 lets the mover choose 0 or 3. 2 lets the rival choose 0 or 9.
    source = """
    def list_choices(): return offer_numbers(2 if S[BUSY] else 3)
    def score(side): return S[20] if side == 1 else 0
    def play():
        way = S[CHOICE + 1]
        if S[BUSY]:
            S[20] = way * (3 if S[WHO] == 1 else 9)
            S[BUSY] = 0
        elif way:
            S[BUSY] = 1
            S[WHO] = way
        else:
            S[20] = 2
    """
    compiled = WasmEngine(build(source))
    assert set(picks(compiled, started(compiled), GREEDY_BOT)) == {1}


def test_search_blocks_a_line_with_no_score_to_guide_it():
    compiled = engine(connect_four)
    machine = started(compiled)
    play(compiled, machine, 6, 0, 6, 1, 6)
    assert set(picks(compiled, machine, SEARCH_BOT)) == {6}


def test_search_goes_on_when_its_tree_is_full():
    compiled = engine(connect_four)
    assert picks(compiled, started(compiled), SEARCH_BOT, budget=60000, times=1) == [3]


def test_search_with_no_budget_is_greedy():
    compiled = engine(race, 2)
    assert set(picks(compiled, started(compiled), SEARCH_BOT, budget=0)) == {2}


def test_greedy_beats_random():
    wins, losses = duel(engine(skirmish), GREEDY_BOT, RANDOM_BOT, 50)
    assert wins >= 85 > losses


@pytest.mark.parametrize("game", [connect_four, skirmish])
def test_search_beats_greedy(game):
    wins, losses = duel(engine(game), SEARCH_BOT, GREEDY_BOT, 15, budget=200)
    assert wins > 1.5 * losses


@pytest.mark.parametrize("bot", THINKERS)
def test_a_bot_beats_seven_random_rivals(bot):
    tally = tournament(engine(race, 8).machine(), [RANDOM_BOT] * 4 + [bot] + [RANDOM_BOT] * 3, 30, budget=100)
    assert tally[WINS + 5] >= 20


@pytest.mark.parametrize("make", [PythonEngine, WasmEngine])
def test_an_outside_bot_is_asked_for_its_side(make):
    asked = []

    def outside_bot(side):
        asked.append(side)
        machine.write("S", 130, [0, 4, 0])

    machine = make(connect_four()).machine({"outside_bot": outside_bot})
    machine.write("S", WHO, [2])
    assert machine.call("decide", 7, 0) == 1
    assert (asked, machine.read("S", 130, 133)) == ([2], [0, 4, 0])


def test_whole_root():
    machine = engine(connect_four).machine()
    numbers = [*range(300), 2**40 - 1, 2**40, 10**15]
    assert [machine.call("whole_root", number) for number in numbers] == [math.isqrt(number) for number in numbers]
