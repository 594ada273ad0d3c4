from collections import Counter

import pytest

from core.kernel.toy_games import build, connect_four, race, secret_throw, skirmish, tournament
from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.engines.wasm import WasmEngine
from hulldown.kernel import memory
from hulldown.kernel import tallies as t

TALLIES = ["TALLY", "ENDING_TALLY", "OFFER_TALLY", "RULE_TALLY", "FIELDED_TALLY", "SURVIVOR_TALLY"]


def everything(program, machine, names=TALLIES):
    return {name: machine.read(name, 0, program.arrays[name]) for name in names if name in program.arrays}


def measure(figures):
    return [sum(figures), sum(figure**2 for figure in figures), sum(figure > 0 for figure in figures)]


@pytest.mark.parametrize("game", [connect_four, secret_throw, skirmish, lambda: race(3)])
def test_the_engines_play_the_same_games(game):
    program = game()
    engines = PythonEngine(program), WasmEngine(program, ["play_games"])
    for bots, games, cap in ([0, 0, 0], 10, 2000), ([1, 1, 0], 2, 2000), ([2, 1, 2], 1, 30):
        results = []
        for engine in engines:
            machine = engine.machine()
            assert tournament(machine, bots, games, budget=8, cap=cap, census=1, recording=1)[t.GAMES] == games
            results.append(everything(program, machine, [*TALLIES, "RECORD", "S", "MIND"]))
        assert results[0] == results[1]


def test_results_depend_only_on_the_seed_and_the_games_number():
    program = skirmish()
    engine = WasmEngine(program, ["play_games"])
    whole, parts = engine.machine(), engine.machine()
    settings = {"bots": [t.GREEDY_BOT, t.SEARCH_BOT], "budget": 10}
    tally = tournament(whole, games=5, census=1, **settings)
    tournament(parts, games=2, first=3, census=1, **settings)
    tournament(parts, games=3, first=0, census=1, **settings)
    assert everything(program, whole) == everything(program, parts)
    assert tournament(engine.machine(), games=5, **settings) == tally
    assert tournament(engine.machine(), games=5, seed=2, **settings)[t.CHECKSUM] != tally[t.CHECKSUM]


def test_tallies_match_the_recorded_games_replayed():
    program = skirmish()
    machine, referee = WasmEngine(program, ["play_games"]).machine(), PythonEngine(program).machine()
    state = referee.names["S"]
    tally, lengths, offers, fielded, survivors = Counter(), [], [], [], []
    for game in range(12):
        tournament(machine, [t.GREEDY_BOT] * 2, 1, first=game, census=1, recording=1)
        (length,) = machine.read("SETTINGS", t.RECORDED, t.RECORDED + 1)
        record = machine.read("RECORD", 0, 3 * length)
        state[:] = [0] * len(state)
        state[memory.DICE] = referee.call("stream", 1, 2 * game)
        referee.call("resume")
        for at in range(0, len(record), 3):
            state[300:] = record[at : at + 3]
            referee.call("play")
        assert state[memory.ENDING] == 1
        first, winner = state[memory.FIRST], state[memory.WINNERS] // 2
        tally.update([t.GAMES, t.WINS + winner, t.WENT_FIRST + first, t.WINS_BY_FIRST + t.SEATS * first + winner])
        tally[t.FIRST_WINS] += first == winner
        tally[t.LENGTHS + max(n for n in range(t.LENGTH_BINS) if t.shortest_in_bin(n) <= length)] += 1
        lengths.append(length)
        offers.append(Counter(record[::3]))
        classes = {unit: state[50 + unit] * 4 + state[30 + unit] for unit in range(1, 17)}
        fielded.append(Counter(classes.values()))
        survivors.append(Counter(at for unit, at in classes.items() if state[70 + unit] == memory.IN_PLAY))
    found = everything(program, machine)
    tally[t.DECISIONS], tally[t.DECISION_SQUARES], _ = measure(lengths)
    tally[t.CHECKSUM] = found["TALLY"][t.CHECKSUM]
    assert found["TALLY"] == [tally[cell] for cell in range(t.TALLY_SIZE)]
    assert found["ENDING_TALLY"] == [0, 12, 0]
    for name, games, size in ("OFFER", offers, 6), ("FIELDED", fielded, 12), ("SURVIVOR", survivors, 12):
        assert found[name + "_TALLY"] == [cell for at in range(size) for cell in measure([game[at] for game in games])]


COUNTDOWN = """
def resume():
    S[WHO] = 1
    FIRED[0] = 1
def score(side): return S[21] if side == 1 else 0
def list_choices():
    FIRED[1] = 1
    S[CHOICE + 1] = 0
    return offer_numbers(0 if S[20] == S[22] else 2)
def play():
    S[20] += 1
    S[21] += S[CHOICE + 1]
    if not S[CHOICE + 1]:
        FIRED[2] = 1
    if S[20] == 5:
        finish(0)
"""


def test_only_what_really_happens_counts_as_fired():
    machine = PythonEngine(build(COUNTDOWN)).machine()
    machine.write("OPENING", 22, [-1])
    assert tournament(machine, [t.GREEDY_BOT], 3, census=1)[t.DRAWS] == 3
    assert machine.read("RULE_TALLY", 0, 9) == measure([1] * 3) + measure([5] * 3) + [0, 0, 0]


@pytest.mark.parametrize("bot", [t.RANDOM_BOT, t.GREEDY_BOT, t.SEARCH_BOT])
@pytest.mark.parametrize(
    ("stuck_at", "cap", "outcome", "length"), [(3, 9, t.DEAD_ENDS, 3), (-1, 4, t.CAPPED, 4), (-1, 5, t.DRAWS, 5)]
)
def test_unfinished_games_are_counted_apart(bot, stuck_at, cap, outcome, length):
    machine = PythonEngine(build(COUNTDOWN)).machine()
    machine.write("OPENING", 22, [stuck_at])
    tally = tournament(machine, [bot], 2, budget=10, cap=cap)
    assert tally[outcome] == tally[t.DRAWS] + tally[t.CAPPED] + tally[t.DEAD_ENDS] == 2
    assert (tally[t.DECISIONS], tally[t.WENT_FIRST + 1]) == (2 * length, 2)
