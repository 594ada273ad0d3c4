import ast

import pytest

from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.subset import SubsetError, check_subset


def program(line, signature="f(x)"):
    return Program({"f": ast.parse(f"def {signature}:\n {line}").body[0]}, {"A": 4}, {"T": (1, 2)}, hosts={"h": 1})


@pytest.mark.parametrize(
    "line",
    [
        *["return 1.5", "return 'a'", "return 1 << 9223372036854775808", "return x / 2", "return x ** 2", "return ~x"],
        *["return y", "return A", "return A[-1]", "return A[0:2]", "return B[0]", "return x.real", "return (1, 2)"],
        *["return x is 1", "return x in A", "return min(1, 2, 3)", "return len(A)", "return h()", "return f(x=1)"],
        *["T[0] = 1", "T[0:1] = A[0:1]", "A[0:4:2] = A[0:2]", "A[0:2] = [x] * 2", "A[0:2] += A[0:2]", "x = y = 1"],
        *["x, y = 1, 2", "y: int = 1", "x + 1", "break", "assert x", "global A", "h = h(1)", "def g(): pass"],
        *["for i in A: pass", "for i in range(0, 9, x): pass", "for i in range(0, 9, 0): pass"],
        "while x: pass\n else: pass",
    ],
)
def test_refused(line):
    with pytest.raises(SubsetError, match=r"^f: "):
        check_subset(program(line))


@pytest.mark.parametrize("signature", ["f(x=1)", "f(*x)", "f(x: int)", "f() -> int", "f(*, x)", "g(x)"])
def test_refused_signatures(signature):
    with pytest.raises(SubsetError):
        check_subset(program("pass", signature))


def test_the_message_quotes_the_code():
    with pytest.raises(SubsetError, match="`x / 2` is outside the kernel subset"):
        check_subset(program("if x: return 1 + x / 2"))


def test_a_name_means_one_thing():
    with pytest.raises(SubsetError, match="A names two things"):
        check_subset(Program(arrays={"A": 1}, tables={"A": (1,)}))
