import json
import math
import shlex
import threading

import pytest

import hulldown
from duels import DUEL, duel, pack, throw_with
from hulldown import RulesError, compare
from hulldown.analysis.bots.learning import lessons_for
from hulldown.analysis.verdict import comparing, schooling
from hulldown.frontends.cli import main

RULES = duel(throw_with(1))


def answer(document):
    """All but the time that it took, and whether it was stopped."""
    if isinstance(document, dict):
        return {key: answer(value) for key, value in document.items() if key not in UNSTEADY}
    return [answer(item) for item in document] if isinstance(document, list) else document


UNSTEADY = ("seconds", "learning_seconds", "interrupted", "warnings")


def test_a_run_that_is_stopped_is_repeated_by_its_code_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(comparing, "_LOOK_EVERY", 0)
    stop, seen = threading.Event(), []

    def watch(so_far):
        seen.append(so_far)
        if so_far.results[0].before.games > 150:
            stop.set()

    first = compare(None, RULES, bots=["greedy"], seconds=math.inf, watch=watch, stop=stop, jobs=2)
    assert first.interrupted and seen[0].margin > seen[-1].margin == first.margin
    for earlier in (seen[len(seen) // 2], first):
        again = compare(None, RULES, bots=["greedy"], repeat=earlier.repeat, jobs=1)
        assert answer(again.to_json()) == answer(earlier.to_json())


def test_time_that_runs_out_is_no_interruption():
    comparison = compare(None, RULES, games=10**12, bots=["random"], seconds=0.4)
    assert not comparison.interrupted and comparison.results[0].before.games == comparison.results[0].after.games
    none = compare(None, RULES, seconds=1e-6)
    assert none.summary == ["No games were played."] and "Allow more seconds" in none.warnings[0]
    assert json.dumps(none.to_json(), allow_nan=False) and none.choices["big_throw"]["reading"] == "unknown"


def test_a_set_number_of_games_are_those_that_simulate_plays():
    (result,) = compare(None, RULES, games=300, bots=["greedy"], seed=5).results
    alone = hulldown.simulate(RULES, games=300, bots=["greedy"], seed=5)
    assert result.after.to_json()["checksum"] == alone.to_json()["checksum"]


@pytest.mark.parametrize(
    "line",
    [
        "'house rules.rules' --seconds 5 --bots random --seed 3",
        "dig_in --with heads_down --option protection=2 --scenario duel --games 6 --bots search --budget 3",
        "tactical --sweep pushing --games 4 --bots random",
    ],
)
def test_the_command_that_is_given_repeats_the_answer(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.rules").write_text(DUEL.text)
    (tmp_path / "house rules.rules").write_text(pack(throw_with(1)).text)
    assert main(["compare", *shlex.split(line), "--json"]) == 0
    first = json.loads(capsys.readouterr().out)
    assert main([*shlex.split(first["command"])[1:], "--json"]) == 0
    assert answer(json.loads(capsys.readouterr().out)) == answer(first)


def test_rules_that_differ_by_two_packs_have_no_command():
    after = hulldown.load("tactical", "heads_down", "fast_tanks")
    assert compare(hulldown.load("tactical"), after, games=1, bots=["random"]).command is None


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"seconds": 0}, "seconds cannot be 0"),
        ({"seconds": math.nan}, "seconds cannot be nan"),
        ({"seconds": "ten"}, "seconds cannot be 'ten'"),
        ({"repeat": "soon"}, "not the code"),
        ({"repeat": "12", "seconds": 3}, "leave out seconds"),
    ],
)
def test_a_faulty_limit_is_refused(how, words):
    with pytest.raises(RulesError, match=words):
        compare(None, RULES, **how)


def test_the_learner_plays_where_seconds_are_given_and_a_learning_cut_short_is_repeated(tmp_path, monkeypatch):
    monkeypatch.setenv("HULLDOWN_CACHE", str(tmp_path))
    rules = duel(throw_with(1))
    half, again = (compare(None, each, repeat="60-3-3") for each in (rules, duel(throw_with(1))))
    assert answer(half.to_json()) == answer(again.to_json()) and half.repeat == "60-3-3"
    assert "had not finished learning" in half.warnings[0]
    whole = compare(None, rules, seconds=math.inf)
    assert whole.choices["big_throw"]["reading"] == "always" and whole.results[0].bots == "learner"
    assert not whole.warnings and whole.margin <= 0.02
    assert whole.results[0].after.learning_seconds > 0 == hulldown.simulate(rules, games=1).learning_seconds


def test_someone_who_is_watching_gets_an_answer_before_the_learning_is_over(monkeypatch):
    monkeypatch.setattr(comparing, "_FIRST_LEARNING", 0)
    monkeypatch.setattr(comparing, "_FIRST_PLAY", 0.5)

    def slow_to_learn(prepared, start, jobs, progress, stop, rounds):
        return lessons_for(prepared, start, jobs, progress, None, 3 if stop.is_set() else rounds)

    monkeypatch.setattr(schooling, "lessons_for", slow_to_learn)
    seen = []
    last = compare(None, RULES, games=20, seconds=math.inf, watch=seen.append)
    assert any("had not finished learning" in warning for warning in seen[0].warnings) and not last.warnings
