import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import hulldown
from hulldown import RulesError, simulate
from hulldown.analysis.simulation import cores, series
from wagers import EASIER, figures, pack, plugin_bots, wager

TACTICAL = hulldown.load("tactical", "return_fire")


def test_the_figures_are_those_of_arithmetic():
    idle = pack('rule "Idle":\n    add 1 to needed when stakes is 2')
    run = simulate(wager(EASIER, idle), games=6000)
    red = run.wins["red"]
    assert abs(red - 4000) < 120  # a 3 or more; the standard deviation is 37
    assert run.endings == {"Made it": red, "Fell short": 6000 - red}
    assert (run.decisions, run.draws, run.unfinished, run.first_player_wins) == (6000, 0, 0, red)
    assert run.figures["rules"]["Easier"].estimate == run.figures["actions"]["throw"].estimate == 1
    document = json.loads(json.dumps(run.to_json()))
    assert document["rules_never_fired"] == ["Idle"]
    assert document["by_first"] == {"red": {"games": 6000, "wins": run.wins}}
    assert document["lengths"] == [{"from": 1, "to": 1, "games": 6000}]


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_the_census_matches_the_same_game_played_by_hand(bot):
    for seed in range(5):
        run = simulate(TACTICAL, games=1, bots=[bot], seed=seed)
        game = run.sample_game()
        assert (run.endings, run.wins[game.winners[0]], run.decisions) == ({game.ending: 1}, 1, len(game.history))
        assert run.first_player_wins == (game.view()["first"] in game.winners)
        names = [turn.choice.split()[0] for turn in game.history]
        assert all(figure.estimate == names.count(name) for name, figure in run.figures["actions"].items())
        left = [f"{unit['side']} {unit['type']}" for unit in game.view()["units"]]
        assert len(run.figures["survivors"]) == 6
        assert all(figure.estimate == left.count(name) for name, figure in run.figures["survivors"].items())


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_rule_that_only_forbids_is_seen_to_fire(bot):
    rules = hulldown.load("minimum_range")
    (name,) = set(simulate(rules, games=1).figures["rules"]) - set(simulate(TACTICAL, games=1).figures["rules"])
    assert name not in simulate(rules, games=200, bots=[bot]).rules_never_fired


def test_results_depend_on_the_seed_and_not_on_jobs_or_threads():
    def play(jobs, seed=1):
        return figures(simulate(TACTICAL, games=150, bots=["greedy", "random"], seed=seed, jobs=jobs))

    with ThreadPoolExecutor(3) as pool:
        one, two, five = pool.map(play, (1, 2, 5))
    assert one == two == five
    assert one["checksum"] != play(1, seed=-1)["checksum"]


def test_long_play_in_python_moves_to_processes(monkeypatch):
    expected = figures(simulate(wager(), games=500))
    monkeypatch.setattr(cores, "PATIENCE", -1)
    monkeypatch.setattr(series.Series, "play", lambda *_: pytest.fail("a batch was played in a thread"))
    assert figures(simulate(wager(), games=500, engine="python", jobs=2)) == expected


def test_what_a_process_cannot_play_is_played_in_a_thread(monkeypatch):
    monkeypatch.setattr(cores, "PATIENCE", -1)
    with plugin_bots(local=lambda game: "throw"):
        assert simulate(wager(), games=50, bots=["local"], jobs=2).wins == simulate(wager(), games=50).wins


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import hulldown, hulldown.analysis.simulation.cores\n"
        "hulldown.analysis.simulation.cores.PATIENCE = -1\n"
        'print(hulldown.simulate(hulldown.load("pig"), games=4, jobs=2, engine="python").games)\n'
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("4\n", "")


def test_stopping_gives_the_first_games_and_progress_counts_them():
    stop, counts = threading.Event(), []

    def progress(done, total):
        counts.append((done, total))
        if done > 100:
            stop.set()

    run = simulate(TACTICAL, games=10**9, progress=progress, stop=stop)
    assert run.interrupted and counts == sorted(counts) and counts[-1] == (run.games, 10**9)
    assert figures(run) == figures(simulate(TACTICAL, games=run.games)) | {"interrupted": True}


def test_stopping_does_not_wait_for_a_long_search():
    stop = threading.Event()
    simulate(TACTICAL, games=1)
    threading.Timer(0.2, stop.set).start()
    run = simulate(TACTICAL, bots=["search"], budget=10_000_000, stop=stop)
    assert run.games == 0 and json.dumps(run.to_json(), allow_nan=False)


def test_games_that_stick_or_never_end_are_unfinished():
    stuck = simulate(wager(pack('rule "No":\n    forbid throw when not thrown')), games=3)
    endless = simulate(wager(pack('remove victory "Made it"\nremove victory "Fell short"')), games=3)
    assert (stuck.unfinished, stuck.dead_ends, endless.unfinished, endless.dead_ends) == (3, 3, 3, 0)
    assert "had no choice" in stuck.warnings[0] and "had not ended" in endless.warnings[0]


def test_a_rule_that_fails_is_the_same_error_in_both_engines():
    rules = wager(
        pack('track zero: 0\nrule "Oops":\n    add 1 / zero to needed\n    after throw:\n        add 1 to zero')
    )
    messages = set()
    for engine in ("wasm", "python"):
        with pytest.raises(RulesError, match=r'house.rules:5: error: "Oops" divided by zero') as caught:
            simulate(rules, engine=engine)
        messages.add(str(caught.value))
    assert len(messages) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"games": 0}, "number of games cannot be 0"),
        ({"games": 2.5}, "number of games cannot be 2.5"),
        ({"jobs": -1}, "number of jobs cannot be -1"),
        ({"bots": []}, "no bot was named"),
        ({"bots": ["random"] * 3}, "3 bots were named for red and blue"),
        ({"engine": "wsam"}, "did you mean wasm"),
        ({"scenario": "dual"}, "did you mean duel"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(RulesError, match=words):
        simulate(TACTICAL, **arguments)
