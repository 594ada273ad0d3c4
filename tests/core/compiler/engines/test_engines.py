import ast
import gc
import subprocess
import sys
import textwrap
import weakref

import pytest

from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.engines.wasm import WasmEngine
from hulldown.compiler.engines.wasm.context import ModuleState
from hulldown.compiler.engines.wasm.translator import translate
from hulldown.compiler.ir.program import Fault, Program
from hulldown.compiler.ir.subset import check_subset


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HULLDOWN_CACHE", str(tmp_path))


@pytest.fixture(params=[PythonEngine, WasmEngine])
def engine(request):
    return request.param


def program(source, **parts):
    functions = {node.name: node for node in ast.parse(textwrap.dedent(source)).body}
    made = Program(functions, **{"arrays": {"A": 40}, **parts})
    check_subset(made)
    return made


NUMBERS = [0, 1, -1, 2, -2, 6, -6, 7, -7, 64, -64, 10**9, -(10**9), 2**63 - 1, -(2**63) + 1]


@pytest.mark.parametrize("sign", ["//", "%"])
def test_division_floors(engine, sign):
    divisors = [number for number in NUMBERS if number]
    source = f"def by(a, b): return a {sign} b\n"
    source += "".join(f"def by{index}(a): return a {sign} {b}\n" for index, b in enumerate(divisors))
    machine = engine(program(source)).machine()
    for a in NUMBERS:
        for index, b in enumerate(divisors):
            assert machine.call("by", a, b) == machine.call(f"by{index}", a) == divmod(a, b)[sign == "%"]


def test_a_size_is_compared_with_its_limit_on_both_sides_of_zero(engine):
    machine = engine(program("def over(a): return abs(a) > 6\ndef within(a): return not abs(a) > 6")).machine()
    for a in NUMBERS:
        assert (machine.call("over", a), machine.call("within", a)) == (abs(a) > 6, abs(a) <= 6)


def test_long_shifts_leave_the_sign(engine):
    machine = engine(program("def by(a, b): return a >> b\ndef far(a): return a >> 70")).machine()
    for a in NUMBERS:
        assert [machine.call("by", a, b) for b in (0, 5, 63, 64, 200)] == [a >> b for b in (0, 5, 63, 64, 200)]
        assert machine.call("far", a) == -(a < 0)


def test_part_of_an_index_may_be_negative_or_large(engine):
    source = """
    def near(i): return A[i + 30] + T[30 + i] + A[5 - i - 3]
    def far(i): A[i + 100000] += A[i + 100001]
    def back(i): return A[i - 100000] + A[i - 99990 - 10]
    """
    machine = engine(program(source, tables={"T": range(100, 140)})).machine()
    machine.write("A", 0, range(40))
    assert machine.call("near", -28) == 2 + 102 + 30
    machine.call("far", -99997)
    assert machine.call("back", 100003) == 2 * (3 + 4)


@pytest.mark.parametrize("edge", [127, 128, -128, -129, 32767, 32768, -32769, 2**31 - 1, 2**31, -(2**31) - 1, -(2**63)])
def test_tables_keep_their_values(engine, edge):
    source = "def at(i): return T[i]\ndef copy(n): A[0:n] = T[0:n]"
    machine = engine(program(source, tables={"T": [1, edge, -1]})).machine()
    machine.call("copy", 3)
    assert [machine.call("at", i) for i in range(3)] == machine.read("A", 0, 3) == [1, edge, -1]
    assert machine.read("T", 1, 3) == [edge, -1]


def test_recursion(engine):
    source = """
    def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
    def even(n): return n == 0 or odd(n - 1)
    def odd(n): return n != 0 and even(n - 1)
    def bottomless(n): return bottomless(n + 1) + 1
    """
    machine = engine(program(source)).machine()
    with pytest.raises(RecursionError):
        machine.call("bottomless", 0)
    assert (machine.call("fib", 20), machine.call("even", 10), machine.call("odd", 10)) == (6765, 1, 0)


def test_results_are_plain_integers(engine):
    source = "def yes():\n A[0] = 1 < 2\n return True\ndef nothing():\n 'Says nothing.'\ndef bare(): return"
    machine = engine(program(source)).machine()
    results = [machine.call("yes"), machine.call("nothing"), machine.call("bare"), *machine.read("A", 0, 1)]
    assert repr(results) == "[1, 0, 0, 1]"


def test_a_machine_outlives_a_fault(engine):
    machine = engine(program("def f(x):\n A[0] += 1\n if x: fault(3, x)\n return A[0]")).machine()
    with pytest.raises(Fault) as caught:
        machine.call("f", -17)
    assert (caught.value.code, caught.value.site) == (3, -17)
    assert machine.call("f", 0) == 2


@pytest.mark.parametrize("error", [ValueError("no"), KeyboardInterrupt(), StopIteration()])
def test_a_hosts_exception_comes_out_unchanged(engine, error):
    def halve(number):
        if number % 2:
            raise error
        return number // 2

    machine = engine(program("def f(x): return halve(x) + 1", hosts={"halve": 1})).machine({"halve": halve})
    with pytest.raises(type(error)) as caught:
        machine.call("f", 3)
    assert caught.value is error
    assert machine.call("f", -(2**40)) == 1 - 2**39


def test_a_host_may_use_its_machine(engine):
    def visit():
        machine.write("A", 1, [machine.call("double", machine.read("A", 0, 1)[0])])

    source = "def double(x): return 2 * x\ndef f():\n A[0] = 21\n visit()\n return A[1]"
    machine = engine(program(source, hosts={"visit": 0})).machine({"visit": visit})
    assert machine.call("f") == 42


def test_a_missing_host_matters_only_when_called(engine):
    machine = engine(program("def f(x): return x and ask()", hosts={"ask": 0})).machine()
    assert machine.call("f", 0) == 0
    with pytest.raises(LookupError, match="ask"):
        machine.call("f", 1)


def test_machines_keep_to_their_own_arrays(engine):
    compiled = engine(program("def f(): pass"))
    one, other = compiled.machine(), compiled.machine()
    one.write("A", 38, [5, -6])
    assert (one.read("A", 37, 40), other.read("A", 37, 40)) == ([0, 5, -6], [0, 0, 0])
    with pytest.raises(IndexError):
        one.write("A", 39, [1, 2])
    with pytest.raises(IndexError):
        one.read("A", -1, 2)


def test_a_machine_is_freed(engine, small_heap):
    machine = engine(program("def f(): return ask()", hosts={"ask": 0})).machine({"ask": lambda: 1})
    watch = weakref.ref(machine)
    del machine
    gc.collect()
    assert watch() is None


def test_nodes_may_be_shared_and_have_no_positions(engine):
    x = ast.Name("x", ast.Load())
    square = ast.BinOp(x, ast.Mult(), x)
    signature = ast.arguments([], [ast.arg("x")], None, [], [], None, [])
    function = ast.FunctionDef("f", signature, [ast.Return(ast.BinOp(square, ast.Add(), square))], [])
    assert engine(Program({"f": function})).machine().call("f", 5) == 50


def test_python_exposes_its_names_and_no_other_builtins():
    machine = PythonEngine(program("def f(): A[2] = 9")).machine()
    names = machine.names
    names["f"]()
    assert names["A"][2] == 9
    assert set(names["__builtins__"]) == {"abs", "min", "max", "range"}


def test_only_what_the_entries_reach_is_translated():
    used = "def f(x): return g(x) + 1\ndef g(x): return x * 3\n"
    more = program(used + "def unused(): return 5")
    assert translate(ModuleState(more), ["f"]) == translate(ModuleState(program(used)), ["f"])
    assert WasmEngine(more, ["f"]).machine().call("f", 2) == 7


def test_wasmtime_is_not_imported_until_needed():
    check = "import sys, hulldown.compiler.engines.wasm; print('wasmtime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "False\n"
