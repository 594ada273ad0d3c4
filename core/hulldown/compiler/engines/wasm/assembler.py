"""The body of one WebAssembly function as it is written: its code, locals and labels."""

from __future__ import annotations

from hulldown.compiler.engines.wasm import encoding as op
from hulldown.compiler.engines.wasm.encoding import signed, unsigned


class Assembler:
    """Locals are taken and given back as on a stack. A label is the depth of its block."""

    def __init__(self, arity: int) -> None:
        self.code = bytearray()
        self.emit = self.code.extend
        self._arity = arity
        self.used = arity
        self._most = arity
        self._depth = 0

    def finish(self) -> bytes:
        return op.vector([unsigned(self._most - self._arity) + op.I64]) + self.code + op.END

    def local(self) -> int:
        self.used += 1
        if self.used > self._most:
            self._most = self.used
        return self.used - 1

    def keep(self) -> int:
        """Pop the top of the stack into a new local."""
        local = self.local()
        self.set(local)
        return local

    def get(self, *locals_: int) -> None:
        for local in locals_:
            self.emit(op.GET + unsigned(local))

    def set(self, local: int) -> None:
        self.emit(op.SET + unsigned(local))

    def tee(self, local: int) -> None:
        self.emit(op.TEE + unsigned(local))

    def const(self, number: int, then: bytes = b"") -> None:
        self.emit(op.CONST + signed(number) + then)

    def const32(self, number: int, then: bytes = b"") -> None:
        self.emit(op.const32(number) + then)

    def open(self, kind: bytes = op.BLOCK) -> int:
        self.emit(kind)
        self._depth += 1
        return self._depth

    def close(self) -> None:
        self.emit(op.END)
        self._depth -= 1

    def block(self, kind: bytes = op.BLOCK) -> Assembler:
        """For `with`, which gives its label and closes it."""
        self.open(kind)
        return self

    def __enter__(self) -> int:
        return self._depth

    def __exit__(self, *fault: object) -> None:
        self.close()

    def br(self, label: int) -> None:
        self.emit(op.BR + unsigned(self._depth - label))

    def br_if(self, label: int) -> None:
        self.emit(op.BR_IF + unsigned(self._depth - label))

    def br_when(self, left: int, comparison: bytes, right: int, label: int) -> None:
        """Branch if two locals pass `comparison`."""
        self.get(left, right)
        self.emit(comparison)
        self.br_if(label)

    def switch(self, local: int, labels: dict[int, int], default: int) -> None:
        """Branch to the label for the value of `local`."""
        low, high = min(labels), max(labels)
        # The table's own test sees only 32 bits.
        self.get(local)
        self.const(low, op.SUB)
        self.const(high - low, op.GT_UNSIGNED)
        self.br_if(default)
        self.get(local)
        self.const(low, op.SUB + op.WRAP + op.BR_TABLE)
        self.emit(op.vector(unsigned(self._depth - labels.get(key, default)) for key in range(low, high + 1)))
        self.emit(unsigned(self._depth - default))

    def pick(self, comparison: bytes) -> None:
        """Of the top two values, leave the first if it passes `comparison` with the second, or else the second."""
        second, first = self.keep(), self.keep()
        self.get(first, second, first, second)
        self.emit(comparison + op.SELECT)

    def divide_by(self, divisor: int, remainder: bool) -> None:
        """Python's `//` or `%` of the top value by a positive constant."""
        if divisor & (divisor - 1) == 0:
            if remainder:
                self.const(divisor - 1, op.AND)
            else:
                self.const(divisor.bit_length() - 1, op.SHR)
            return
        # For a negative n, n // d is ~(~n // d); and wasmtime turns the unsigned division into a multiplication.
        number, sign = self.keep(), self.local()
        if remainder:
            self.get(number)
        self.get(number, number)
        self.const(63, op.SHR)
        self.tee(sign)
        self.emit(op.XOR)
        self.const(divisor, op.DIV_UNSIGNED)
        self.get(sign)
        self.emit(op.XOR)
        if remainder:
            self.const(divisor, op.MUL + op.SUB)

    def divide(self, remainder: bool) -> None:
        """Python's `//` or `%` of the top two values. WebAssembly rounds towards zero, so this may step down."""
        divisor, number, rest = self.keep(), self.keep(), self.local()
        self.get(number, divisor)
        if remainder:
            self.emit(op.REM)
            self.tee(rest)
            self.get(divisor)
        else:
            quotient = self.local()
            self.emit(op.DIV)
            self.tee(quotient)
            self.get(number, quotient, divisor)
            self.emit(op.MUL + op.SUB)
            self.set(rest)
            self.const(-1)
        self.const(0)
        self.get(rest)
        self.const(0, op.NE)
        self.get(rest, divisor)
        self.emit(op.XOR)
        self.const(0, op.LT + op.I32_AND + op.SELECT + op.ADD)
