import ast
import textwrap
from collections import Counter
from importlib import resources
from pathlib import Path
from types import SimpleNamespace

import pytest

from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.ir import link as linking
from hulldown.compiler.ir.link import LinkError, link
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import check_subset

MODULES = {
    "first": """
        from hulldown.kernel.second import BASE, SHARED, helper
        STEP = BASE + SIDES
        STEPS = (1, -STEP)
        OWN = [0] * max(STEP * 2, 1)
        UNUSED = [0] * UNKNOWN
        ask: Annotated[Callable[[int, int], int], "host"]
        def folded(x: int) -> int:
            "Says nothing."
            y: int = x + STEP * 2
            if SIDES > 2 and x:
                return never(UNKNOWN)
            elif x and SIDES:
                y += 1 if SIDES == 2 else UNKNOWN
            return y and SIDES
        def needy(x: int) -> int:
            return ask(OWN[x], STEPS[x]) + SHARED[0] + helper(x)
    """,
    "second": """
        BASE = 10
        SHARED = [0] * BASE
        def helper(x: int) -> int:
            return helper(x - 1) if x else BASE
        @hot
        def spare() -> None: ...
    """,
}


@pytest.fixture
def program(tmp_path, monkeypatch):
    for name, source in MODULES.items():
        (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
    monkeypatch.setattr(linking, "resources", SimpleNamespace(files=lambda package: tmp_path))
    return Program(constants={"SIDES": 2})


def test_constants_and_dead_code_are_folded(program):
    link(program, "first", "folded")
    expected = "def folded(x):\n y = x + 24\n if x: y += 1\n return y and 2"
    assert [ast.dump(function) for function in program.functions.values()] == [ast.dump(ast.parse(expected).body[0])]


def test_only_what_is_used_comes_along(program):
    link(program, "first", "needy")
    check_subset(program)
    assert set(program.functions) == {"needy", "helper"}
    assert (program.arrays, program.tables) == ({"OWN": 24, "SHARED": 10}, {"STEPS": (1, -12)})
    assert program.hosts == {"ask": 2}


def test_a_function_can_be_marked_as_hot(program):
    link(program, "second")
    check_subset(program)
    assert program.hot == ["spare"]


def test_the_programs_own_names_come_first(program):
    program.constants["BASE"] = 3
    program.functions["helper"] = ast.parse("def helper(x): return 100").body[0]
    link(program, "first")
    assert PythonEngine(program).machine({"ask": lambda a, b: b}).call("needy", 1) == 100 - 5


def test_missing_names_are_reported(program):
    with pytest.raises(LinkError, match="no function absent"):
        link(program, "first", "absent")
    with pytest.raises(LinkError, match="SIDES"):
        link(Program(), "first", "folded")


def test_the_dice_follow_their_recurrence():
    program = Program(arrays={"S": 1})
    link(program, "dice", "roll")
    machine = PythonEngine(program).machine()
    word = 123456789 << 20
    machine.write("S", 0, [word])
    for _ in range(50):
        word = word * 2083801278 % (2083801278 * 2**32 - 1)
        assert machine.call("roll", 6) == word % 2**32 * 6 // 2**32 + 1


def test_no_two_kernel_modules_define_the_same_function_or_array():
    names = Counter()
    for path in Path(resources.files("hulldown.kernel")).rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            match node:
                case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.BinOp(ast.List()) | ast.Tuple()):
                    names[name] += 1
    assert [name for name, count in names.items() if count > 1] == []
