"""A plugin's functions, compiled and not, on both engines."""

import math
import random
import sys
from types import SimpleNamespace

import pytest
from hulldown_plugins.tank_battles.plates import plate_under

import hulldown
from hulldown import hookimpl
from hulldown.compiler.functions import Packing, why_not_compiled
from hulldown.play.plugins.catalogue import discover

ENGINES = ("python", "wasm")
RULES = """game "Doubles"
sides: red, blue
function twice(face: number): number
step game:
    red takes an action
action throw:
    roll face: d6
    settle_up(face)
step settle_up(face: number):
    red wins when twice(face) is face + face and face is at least 4
    blue wins
"""
CALLS = []


def compiled(face):
    return face * 2


def uncompiled(face):
    CALLS.append(face)
    return int(str(face)) * 2


def raising_compiled(face):
    return 1 // (face - face)


def raising(face):
    raise ValueError(f"no {face}")


def misshapen(face):
    return [face, face]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def load(function):
        (tmp_path / "doubles.rules").write_text(RULES)
        (info := tmp_path / "doubles-1.dist-info").mkdir(exist_ok=True)
        (info / "METADATA").write_text("Name: doubles\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[hulldown]\ndoubles = doubles_plugin\n")
        plugin = SimpleNamespace(
            hulldown_rule_files=hookimpl(lambda: [tmp_path / "doubles.rules"]),
            hulldown_functions=hookimpl(lambda: {"twice": function}),
        )
        monkeypatch.setitem(sys.modules, "doubles_plugin", plugin)
        monkeypatch.syspath_prepend(tmp_path)
        discover.cache_clear()
        return hulldown.load("doubles")

    yield load
    discover.cache_clear()


def test_compiled_or_not_both_engines_play_the_same_games(install):
    assert why_not_compiled(compiled, [Packing()], Packing()) is None
    assert why_not_compiled(uncompiled, [Packing()], Packing())
    CALLS.clear()
    wins = [
        hulldown.simulate(install(function), games=60, seed=1, jobs=1, engine=engine).wins
        for function in (compiled, uncompiled)
        for engine in ENGINES
    ]
    assert wins == [wins[0]] * 4
    assert 18 <= wins[0]["red"] <= 42
    assert len(CALLS) >= 2 * 60


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("function", [raising_compiled, raising, misshapen])
def test_a_failure_names_the_plugin_the_function_and_the_rule(install, function, engine):
    with pytest.raises(hulldown.RulesError) as caught:
        hulldown.simulate(install(function), games=1, jobs=1, engine=engine)
    (problem,) = caught.value.problems
    assert problem.line == 10
    assert all(name in f"{problem.message} {problem.hint}" for name in ("doubles", "twice", "settle_up"))


def test_turret_occupancy_is_compiled():
    assert why_not_compiled(plate_under, [Packing(2), Packing(6, 100)], Packing()) is None


def test_turret_occupancy_agrees_with_plain_geometry():
    whim = random.Random(1)
    for _ in range(2000):
        x, y, facing = whim.randint(-400, 400), whim.randint(-400, 400), whim.randrange(360)
        turned = complex(x, y) * complex(math.cos(math.radians(facing)), math.sin(math.radians(facing)))
        beyond = max(abs(turned.real) - 150, abs(turned.imag) - 250)
        if abs(beyond) > 0.1:
            assert plate_under((x, y), [(19200, 0, 0, 500, 500, 0), (0, 0, facing, 500, 300, 0)]) == 2 * (beyond < 0)
    assert [plate_under((x, 250), [(0, 0, 0, 500, 500, 0)]) for x in (250, 251)] == [1, 0]
