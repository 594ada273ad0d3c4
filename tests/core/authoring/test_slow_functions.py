"""`check` says when a plugin's function stays in Python."""

import sys
from types import SimpleNamespace

import pytest

import hulldown
from hulldown import hookimpl
from hulldown.play.plugins.catalogue import discover

RULES = """game "Halves"

sides: red, blue

function half(whole: number): number

step game:
    red takes an action
    red wins

action wait:
    require {} is 2
"""


def by_floor(whole):
    return whole // 2


def by_float(whole):
    whole += 0
    return int(whole / 2)


def by_another(whole):
    return by_float(whole)


@pytest.fixture
def slow_functions(tmp_path, monkeypatch):
    def check(function, use="half(4)"):
        (tmp_path / "halves.rules").write_text(RULES.format(use))
        (info := tmp_path / "halves-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: halves\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[hulldown]\nhalves = halves_plugin\n")
        plugin = SimpleNamespace(
            hulldown_rule_files=hookimpl(lambda: [tmp_path / "halves.rules"]),
            hulldown_functions=hookimpl(lambda: {"half": function}),
        )
        monkeypatch.setitem(sys.modules, "halves_plugin", plugin)
        monkeypatch.syspath_prepend(tmp_path)
        discover.cache_clear()
        problems = hulldown.check("halves")
        assert all(problem.severity == "warning" for problem in problems)
        return [problem for problem in problems if problem.code == "slow-function"]

    yield check
    discover.cache_clear()


def test_nothing_is_said_of_a_function_that_is_compiled(slow_functions):
    assert slow_functions(by_floor) == []


@pytest.mark.parametrize("function", [by_float, by_another])
def test_the_warning_is_at_the_declaration_and_names_the_python_line(slow_functions, function):
    (problem,) = slow_functions(function)
    assert problem.file.endswith("halves.rules") and problem.line == 5
    assert problem.message == (
        "simulation will be far slower wherever half is called: it cannot be compiled, because at "
        f"{__file__}:{by_float.__code__.co_firstlineno + 2} it uses an operator that does not give an integer"
    )


def test_a_function_that_only_a_pack_would_call_is_warned_of_too(slow_functions):
    assert len(slow_functions(by_float, use="2")) == 1


def test_a_lambda_is_named_by_its_own_line(slow_functions):
    (problem,) = slow_functions(function := lambda whole: whole // 2)
    assert f"{__file__}:{function.__code__.co_firstlineno} it" in problem.message


def test_a_built_in_function_has_no_line(slow_functions):
    (problem,) = slow_functions(abs, use="half(-2)")
    assert problem.message.endswith("because it needs abs, which is not a plain Python function")
