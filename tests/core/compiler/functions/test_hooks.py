"""Compiled hooks against the same functions run as plain Python, on both engines."""

import copy
import math
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.engines.wasm import WasmEngine
from hulldown.compiler.functions import Packing, translate_hook, why_not_compiled
from hulldown.compiler.ir.program import Fault, Program

INT, PAIR, BOX = Packing(), Packing(2), Packing(6)
INTS, PAIRS, BOXES = Packing(0, 40), Packing(2, 40), Packing(6, 8)
CODE, SITE, OUT, FAULT = 9, 77, 500, "fault"
ONE = 1 << 14
SINES = tuple(round(ONE * math.sin(math.radians(degrees))) for degrees in range(360))
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
EDGES = sorted(
    {sign * (1 << bits) + step for sign in (1, -1) for bits in (0, 1, 6, 31, 32, 62, 63) for step in (-1, 0, 1)}
    - {-(1 << 63) - 1, 1 << 63, (1 << 63) + 1}
    | {3037000499, 3037000500, -3037000500}
)


@cache
def machines(function, takes, gives):
    program = Program(arrays={"S": 1000})
    assert translate_hook(program, "hook", function, takes, gives, CODE), why_not_compiled(function, takes, gives)
    assert all(name.startswith("hook") for name in {*program.functions, *program.arrays, *program.tables} - {"S"})
    return PythonEngine(program).machine(), WasmEngine(program).machine()


def run(machine, takes, gives, arguments):
    cells, passed = [0], []
    for form, argument in zip(takes, arguments, strict=True):
        passed.append(len(cells) if any(form) else argument)
        if form.room:
            cells += [len(argument), *(cell for item in argument for cell in (item if form.width else [item]))]
        elif form.width:
            cells += argument
    machine.write("S", 0, cells)
    try:
        result = machine.call("hook", SITE, *passed, *[OUT] * any(gives))
    except Fault as fault:
        assert (fault.code, fault.site) == (CODE, SITE)
        return FAULT
    assert machine.read("S", 0, len(cells)) == cells
    if not any(gives):
        return result
    assert result == 0
    out, width = machine.read("S", OUT, 1000), gives.width
    if not gives.room:
        return tuple(out[:width])
    return [tuple(out[1 + at * width :][:width]) if width else out[1 + at] for at in range(out[0])]


def compiled(function, takes, gives, *arguments):
    python, wasm = (run(machine, takes, gives, arguments) for machine in machines(function, takes, gives))
    assert python == wasm
    return wasm


def plain(function, *arguments):
    try:
        return function(*copy.deepcopy(arguments))
    except (ArithmeticError, AssertionError, IndexError, ValueError):
        return FAULT


class Box(NamedTuple):
    x: int
    y: int
    facing: int
    length: int
    width: int
    radius: int


def heading(facing):
    return SINES[(facing + 90) % 360], SINES[facing % 360]


def on_plate(troopers: list[Box], plate: Box) -> list[int]:
    c, s = heading(plate.facing)
    return [
        2 * abs((x - plate.x) * c + (y - plate.y) * s) <= plate.length * ONE
        and 2 * abs((y - plate.y) * c - (x - plate.x) * s) <= plate.width * ONE
        for x, y, *_ in troopers
    ]


def lay_card(tank: Box, mark: tuple[int, int], side: int) -> tuple[int, int]:
    c, s = heading(facing=tank.facing)
    along, across = mark
    across += (tank.width if side > 0 else -tank.width) // 2
    return tank._replace(x=tank.x + (along * c - across * s) // ONE, y=tank.y + (along * s + across * c) // ONE)[:2]


def reach(box, ax, ay):
    c, s = heading(box[2])
    return (abs(c * ax + s * ay) * box[3] + abs(c * ay - s * ax) * box[4]) // (2 * ONE) + box[5] * ONE


def push(a, b):
    (c, s), (d, t) = heading(a[2]), heading(b[2])
    best = (1 << 60, 0, 0)
    for ax, ay in ((c, s), (-s, c), (d, t), (-t, d)):
        gap = (a[0] - b[0]) * ax + (a[1] - b[1]) * ay
        depth = reach(a, ax, ay) + reach(b, ax, ay) - abs(gap)
        if depth <= 0:
            return 0, 0
        best = min(best, (depth, ax, ay) if gap >= 0 else (depth, -ax, -ay))
    depth, ax, ay = best
    return (depth // ONE + 2) * ax // ONE, (depth // ONE + 2) * ay // ONE


def separate(tanks, boulders):
    for _ in range(8):
        moved = []
        for i, tank in enumerate(tanks):
            x, y, *_ = tank
            for other in tanks[:i] + tanks[i + 1 :] + boulders:
                dx, dy = push(tank, other)
                x += dx
                y += dy
            moved.append((x, y, *tank[2:]))
        if all(old == new for old, new in zip(tanks, moved, strict=True)):
            break
        tanks = moved
    return [(x, y) for x, y, *_ in tanks]


def bump(numbers, at, by=3):
    numbers[at] += by


def aliases(numbers, n):
    older = old = new = numbers
    for step in range(n):
        older, old, new = old, new, [a + b + step for a, b in zip(old, new, strict=False)]
        bump(old, -1)
    numbers.append(n)
    new += older[-2:]
    return older + old + new + [n] * n + numbers.copy()[1:n]


def first_pair(numbers, total):
    for i, a in enumerate(numbers, start=1):
        for b in reversed(numbers):
            if a == b:
                continue
            if a + b == total:
                return i, b
    return -1, -1


def searches(numbers, n):
    seen: list[tuple[int, int]] = []
    for total in range(4, -4, n):
        if (total, total) not in seen and total in numbers:
            seen.append(first_pair(numbers, total))
        if len(seen) > 2:
            seen.pop()
            break
    else:
        seen.extend([STEPS[n]])
    return seen


def folds(numbers, n):
    assert n != 6
    if n == -6:
        raise ValueError(f"no {n}")
    a = any(12 // a > n for a in numbers)
    b = sum(a * b for a in numbers if a > 0 for b in range(a))
    c = max(numbers) if n > 2 else min((n * n for n in numbers), default=n)
    d = (n and numbers[n]) or -1 < n <= 10 // n < 6
    while True:
        e = n
        n //= 2
        if n in (0, -1):
            break
    return a, b, c, d, e, math.isqrt(n + 9) + (not numbers) + max(divmod(b, 7)) + ~(n**2)


def ranks(numbers, n):
    grid = [(0, 0)] * len(numbers)
    numbers.sort()
    for at in range(len(numbers) - 1, -1, -1):
        numbers[at], numbers[n % len(numbers)] = numbers[n % len(numbers)], numbers[at]
        grid[at] = numbers[at] % 3, at
    for dx, dy in STEPS:
        first, *rest = dx, dy, n
        chosen = grid if first < n else list(grid)
        chosen.append((rest[0], rest[-1]))
    return sorted(pair for pair in grid if pair >= (0, n))


def box(place):
    return st.builds(Box, place, place, st.integers(-400, 400), *[st.integers(0, 900)] * 2, st.integers(0, 90))


boxes = st.lists(box(st.integers(-900, 900)), max_size=4)
small = st.integers(-6, 6)
smalls = st.lists(small, max_size=6)
CASES = [
    (on_plate, (BOXES, BOX), INTS, (boxes, box(small))),
    (lay_card, (BOX, PAIR, INT), PAIR, (box(st.integers(-9999, 9999)), st.tuples(small, small), small)),
    (separate, (BOXES, BOXES), PAIRS, (boxes, boxes)),
    (aliases, (INTS, INT), Packing(0, 99), (smalls, small)),
    (searches, (INTS, INT), PAIRS, (smalls, small)),
    (ranks, (INTS, INT), PAIRS, (smalls, small)),
    (folds, (INTS, INT), BOX, (smalls, small)),
]


@pytest.mark.parametrize(("function", "takes", "gives", "inputs"), CASES, ids=[case[0].__name__ for case in CASES])
@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_hook_gives_what_python_gives(function, takes, gives, inputs, data):
    arguments = data.draw(st.tuples(*inputs))
    assert compiled(function, takes, gives, *arguments) == plain(function, *arguments)


def operate(which, a, b):
    if which < 4:
        return a + b if which == 0 else a - b if which == 1 else a * b if which == 2 else a // b
    if which < 8:
        return a % b if which == 4 else a << min(b, 99) if which == 5 else a >> b if which == 6 else -a
    if which < 12:
        return abs(a) if which == 8 else a * -2 if which == 9 else a - 5 if which == 10 else math.isqrt(a)
    return a // 7 if which == 12 else a * a if which == 13 else (a & 255) * b if which == 14 else a << 1


@pytest.mark.parametrize("which", range(16))
def test_arithmetic_is_exact_or_faults_at_the_edges_of_64_bits(which):
    for a in EDGES:
        for b in EDGES if which < 7 or which == 14 else [0]:
            expected = plain(operate, which, a, b)
            if expected != FAULT and not -(1 << 63) <= expected < 1 << 63:
                expected = FAULT
            assert compiled(operate, (INT, INT, INT), INT, which, a, b) == expected, (a, b)


def shapes(n):
    if n == 0:
        return 1, 2
    if n == 1:
        return 1, 2, 3
    if n == 2:
        return 5
    if n < 99:
        return [(n, n)] * n


def long_list(n):
    return len([a for a in range(n) if a >= 0])


def endless(n):
    while n:
        pass
    return 1


def test_wrong_shapes_and_limits_fault():
    assert [compiled(shapes, (INT,), PAIR, n) for n in (0, 1, 2, 3, 99)] == [(1, 2), FAULT, FAULT, FAULT, FAULT]
    assert [compiled(shapes, (INT,), Packing(2, 3), n) for n in (0, 3, 4)] == [FAULT, [(3, 3)] * 3, FAULT]
    assert compiled(shapes, (INT,), INTS, 3) == FAULT
    assert [compiled(long_list, (INT,), INT, n) for n in (1024, 1025)] == [1024, FAULT]
    assert [compiled(endless, (INT,), INT, n) for n in (1, 0)] == [FAULT, 1]


def halves(n):
    return int(n / 2)


def recurs(n):
    return n and recurs(n - 1)


def unset(n):
    if n:
        m = 1
    return m


def prints(n):
    print(n)


@pytest.mark.parametrize(
    ("function", "line", "words"),
    [(halves, 1, "operator"), (recurs, 1, "within itself"), (unset, 3, "reads m"), (prints, 1, "`print(n)`")],
)
def test_a_refusal_names_the_line(function, line, words):
    why = why_not_compiled(function, [INT], INT)
    assert why.at == f"{__file__}:{function.__code__.co_firstlineno + line}"
    assert words in why.reason


@pytest.mark.parametrize("function", [halves, abs, eval("lambda n: n"), lambda n: n, cache(endless), push, None])
def test_a_refusal_leaves_the_program_alone(function):
    program = Program()
    assert not translate_hook(program, "hook", function, [INT], INT, CODE)
    assert program == Program()
