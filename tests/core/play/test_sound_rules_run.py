"""Whatever passes the checker compiles, and plays alike on both engines or fails with a RulesError."""

import random

import pytest

import hulldown
from core.language.front_end import EVERY_FORM, EVERY_TABLE_FORM, TACTICAL
from core.language.random_rules import invented, mutated
from hulldown import Text


def outcome(rules, engine):
    try:
        result = hulldown.simulate(rules, games=1, seed=1, jobs=1, engine=engine).to_json()
    except hulldown.RulesError as fault:
        return str(fault)
    return result["wins"], result["decisions"]


def try_out(*texts):
    files = [Text(f"{name}.rules", text) for name, text in zip(("g", "pack"), texts, strict=False)]
    problems = hulldown.check(files[0], packs=files[1:], files=False)
    assert all(problem.message for problem in problems)
    if not any(problem.severity == "error" for problem in problems):
        rules = hulldown.load(*files, files=False)
        assert outcome(rules, "wasm") == outcome(rules, "python")


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_game(seed):
    try_out(mutated([TACTICAL, EVERY_TABLE_FORM][seed % 2], random.Random(seed)))


@pytest.mark.parametrize("seed", range(10))
def test_an_invented_rule(seed):
    game = "\n".join(line for line in EVERY_FORM.split("\n") if not line.startswith("function"))
    try_out(game, 'house rules "P" for g\n' + invented(random.Random(seed)))
