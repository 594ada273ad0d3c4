"""Random programs, full of side effects, do the same in WebAssembly as in Python."""

import ast
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.engines.wasm import WasmEngine
from hulldown.compiler.ir.program import Fault, Program
from hulldown.compiler.ir.subset import check_subset

CELLS = 64
VARIABLES = "abcd"
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


@pytest.fixture(autouse=True, scope="module")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HULLDOWN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def indent(lines):
    return ["    " + line for line in lines]


class Author:
    """Writes programs that end, and whose numbers stay small: whatever is stored is first reduced."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.callable = ["note"]

    def pick(self, *options):
        return self.random.choice(options)

    def small(self, depth):
        return f"({self.expression(depth)} % {self.pick(7, 64, 201)} - {self.pick(0, 3, 100)})"

    def index(self, depth):
        inner = f"{self.expression(depth)} % 16"
        return self.pick(str(self.random.randrange(32)), inner, f"{inner} + 9", f"20 - {inner}", f"3 + ({inner} - 2)")

    def expression(self, depth):
        if depth <= 0:
            return self.pick(*VARIABLES, *VARIABLES, "0", "1", "(-3)", "5", "True", "False", "A[3]", "T[2]")

        def part():
            return self.expression(depth - self.pick(1, 1, 2))

        return self.pick(
            lambda: f"({part()} {self.pick(*'+-*&|^')} {part()})",
            lambda: f"({part()} {self.pick('//', '%')} {self.pick('1', '3', '8', '-5', f'({part()} or 2)')})",
            lambda: f"({part()} {self.pick('<<', '>>')} ({part()} & 3))",
            lambda: f"({self.pick('-', 'not ')}{part()})",
            lambda: f"({part()} {self.pick(*COMPARISONS)} {part()})",
            lambda: f"({part()}{''.join(f' {self.pick(*COMPARISONS)} {part()}' for _ in range(self.pick(2, 3)))})",
            lambda: "(" + self.pick(" and ", " or ").join(part() for _ in range(self.pick(2, 3))) + ")",
            lambda: f"({part()} if {part()} else {part()})",
            lambda: self.pick(f"abs({part()})", f"{self.pick('min', 'max')}({part()}, {part()})"),
            lambda: f"({self.pick(*VARIABLES)} := {self.small(depth - 1)})",
            lambda: f"{self.pick('A', 'T')}[{self.index(depth - 1)}]",
            lambda: f"{self.pick(*self.callable)}({self.pick('2', self.small(depth - 1))}, {self.small(depth - 2)})",
        )()

    def slices(self):
        length = self.pick("0", "1", "3", "20", "n")
        source = self.pick(f"A[j:j + {length}]", f"T[j:j + {length}]", f"[{self.pick(0, -1, 7)}] * {length}")
        stop = self.pick(f"i + {length}", f"i + {length} + 0 * note(i, j)")
        return [f"i = {self.index(1)}", f"j = {self.index(1)}", f"n = {self.index(0)}", f"A[i:{stop}] = {source}"]

    def machine(self, depth):
        """The shape of a resumable procedure, and shapes near enough to be mistaken for it."""
        pc = f"pc{depth}"
        keys = sorted(self.random.sample(range(-1, 8), self.pick(3, 4, 6)))
        if self.pick(0, 0, 0, 0, 1):
            self.random.shuffle(keys)
        body = self.pick([], [], ["note(-1, -1)"])
        for key in keys:
            go = [f"{pc} = {self.pick(*keys, *keys, 9, self.pick(*keys) + 2**32, f'{self.expression(1)} % 8')}"]
            other = [f"{pc} = {self.pick(*keys)}"]
            ending = self.pick(
                go,
                [*go, "continue"],
                [f"if {self.expression(1)}:", *indent([*other, "continue"]), *go],
                [f"if {self.expression(1)}:", *indent(other), "else:", *indent(go)],
                ["for i in range(2):", *indent([*other, "continue"]), *go, "note(0, 0)"],
            )
            start = ["A[63] += 1", "if A[63] > 150: break", f"note({key}, {pc})"]
            body += [f"if {pc} == {key}:", *indent(start + self.block(depth - 2, True) + ending)]
        body += ["A[63] += 1", "if A[63] > 150: break", *self.pick([], ["break"], [f"{pc} = {keys[0]}"])]
        return [f"{pc} = {self.pick(*keys)}", "while True:", *indent(body)]

    def routine(self):
        """A resumable procedure, and a function that takes it up at each of its blocks, and so inlines it."""
        keys = range(self.pick(2, 3, 6))
        lines = ["c = 2", "d = -1", "if pc:", "    a = A[3]", "while 1:"]
        for key in keys:
            go, other = (f"pc = {self.pick(*keys)}" for _ in range(2))
            usual = [
                [go],
                [go, "continue"],
                ["return a"],
                [f"if {self.expression(1)}:", *indent([other, "continue"]), go],
            ]
            ending = self.pick(
                *usual * 6, [go, "note(pc, 0)"], ["if a: break", go], ["pc = a % 2"], ["if b: continue", go]
            )
            start = ["A[63] += 9", "if A[63] > 150: return pc", f"note({key}, pc)"]
            lines += indent([f"if pc == {key}:", *indent([*start, *self.block(0, False), *ending])])
        calls = [line for key in keys for line in ("A[63] = 0", f"note(routine({key}, a, b), 0)")]
        return [
            "def routine(pc, a, b):",
            *indent([*lines, "return 7"]),
            "def resume(a, b):",
            *indent([*calls, "return 0"]),
        ]

    def chain(self, depth, looping):
        lines = []
        for key in self.random.choices(range(-2, 12), k=self.pick(2, 5)):
            lines += [f"{'elif' if lines else 'if'} a == {key}:", *indent(self.block(depth - 1, looping))]
        return [f"a = {self.expression(1)} % 8", *lines, *self.pick([], ["else:", "    note(a, 99)"])]

    def statement(self, depth, looping):
        def inner(looping=looping):
            return indent(self.block(depth - 1, looping))

        name = self.pick(*VARIABLES)
        leave = self.pick(f"return {self.small(1)}", *(["break", "continue"] * 2 if looping else []))
        simple = [
            lambda: [f"{name} = {self.small(3)}"],
            lambda: [f"A[{self.index(2)}] = {self.small(2)}"],
            lambda: [f"{self.pick(name, f'A[{self.index(2)}]')} {self.pick('+', '-', '^', '%')}= {self.small(2)} or 3"],
            lambda: [f"{self.pick(*self.callable)}({self.small(2)}, {self.small(2)})"],
            lambda: [f"if {self.expression(2)}: {leave}"],
            lambda: [f"if {self.expression(2)} == 4: fault(1, {name})"],
            self.slices,
        ]
        compound = [
            lambda: [f"if {self.expression(3)}:", *inner()],
            lambda: [f"if {self.expression(2)}:", *inner(), f"elif {self.expression(2)}:", *inner(), "else:", *inner()],
            lambda: [f"while (A[63] < 150 and {self.expression(2)}):", "    A[63] += 9", *inner(True)],
            lambda: [
                f"for {name} in range({self.pick('3', 'b % 3, c % 5', '4, b%4, -2', '0, 5, 3')}):",
                *inner(True),
            ],
            lambda: [f"for {name} in {self.pick('T[b % 4:3]', 'A[60:62]')}:", *inner(True)],
            lambda: self.chain(depth, looping),
            lambda: self.machine(depth),
        ]
        return self.pick(*simple, *(compound if depth > 0 else []))()

    def block(self, depth, looping):
        return [line for _ in range(self.pick(1, 1, 2, 3)) for line in self.statement(depth, looping)]

    def program(self):
        lines = ["def note(a, b):", "    A[59] = (A[59] * 31 + a * 7 + b) % 1000003", "    return A[59] % 3"]
        for number, depth in enumerate([None, 0, 0, 1, 2, 2]):
            body = [] if depth is None else self.block(depth, False)
            lines += [f"def f{number}(a, b):", *indent(["c = 2", "d = -1", *body])]
            lines += indent(["note(a + 3 * b, c + 3 * d)"] * (number > 2) + [f"return {self.small(1)}"])
            self.callable += [f"f{number}"] * (number < 4)
        functions = {
            node.name: node for node in ast.parse("\n".join(lines + self.pick(list, list, self.routine)())).body
        }
        table = [self.random.randrange(-100, self.pick(100, 100, 300)) for _ in range(CELLS)]
        return Program(functions, {"A": CELLS}, {"T": table}, hot=["resume"])


def outcome(machine, name, cells, arguments):
    machine.write("A", 0, cells)
    try:
        result = machine.call(name, *arguments)
    except Fault as fault:
        result = fault.args
    return result, machine.read("A", 0, CELLS)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=4, max_size=4))
def test_random_programs(seed, calls):
    author = Author(seed)
    program = author.program()
    check_subset(program)
    entries = [name for name in program.functions if name != "routine"]
    python, wasm = PythonEngine(program).machine(), WasmEngine(program, entries).machine()
    for arguments in calls:
        cells = [author.random.randrange(-5, 6) for _ in range(CELLS)]
        for name in entries:
            assert outcome(wasm, name, cells, arguments) == outcome(python, name, cells, arguments), name
