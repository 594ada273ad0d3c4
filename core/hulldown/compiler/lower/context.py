"""What every part of the compiler shares: the program so far, its tables, and the sites that it reports from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from hulldown.compiler.board.grid import SLOTS
from hulldown.compiler.ir.code import Code, Late, Signature, Value, X, call, cell, x
from hulldown.compiler.ir.program import Program
from hulldown.compiler.layout import Layout, Setup
from hulldown.kernel.memory import LARGEST
from hulldown.kernel.shapes_layout import AXIS_BITS
from hulldown.language.effects import Effects
from hulldown.language.model import Origin, Procedure, Rule, Symbol, Term, Variable
from hulldown.language.types import PLACE, THINGS, TRUTH, Type

Hooks = Mapping[Symbol, Callable[..., Any]]
Env = Mapping[Variable, X]  # a group is the address of its list


class Site(NamedTuple):
    """A spot in the rules that a fault or a note can come from. `types` are those of a note's values."""

    kind: str
    origin: Origin
    subject: Any = None
    types: tuple[Type, ...] = ()


class Context:
    """A `traced` program also calls the host `note_N` for all that happens. Its state is the same."""

    def __init__(self, effects: Effects, setup: Setup, traced: bool, hooks: Hooks) -> None:
        self.hooks = hooks
        self.effects = effects
        self.ruleset = effects.ruleset
        self.layout = Layout(effects, setup)
        self.grid = self.layout.grid
        self.traced = traced
        self.program = Program()
        self.sites: list[Site] = []
        self.routines: dict[str, str] = {}  # of the kernel, with their modules
        self.choice = Late()  # the choice to play lies after the state, and scratch space after that
        self.scratch_cells = self.layout.width
        self._functions = 0
        self._helpers: dict[object, Signature] = {}

    def name(self, stem: str) -> str:
        """Names are the compiler's own: no text from a rule file gets into a program."""
        self._functions += 1
        return f"{stem}_{self._functions}"

    @staticmethod
    def origin_of(procedure: Procedure) -> Origin:
        return Origin(procedure.name, procedure.at)

    def number_of(self, procedure: Procedure) -> int:
        return self.ruleset.procedures.index(procedure) + 1

    def add(self, code: Code) -> Signature:
        self.program.functions[code.name] = code.definition()
        return code.signature()

    def helper(self, stem: str, terms: Sequence[Term], env: Env, write: Callable[..., None], *extra: X) -> X:
        """Call a function of the variables that some terms use, and of `extra`. `write(code, env, *extra)` fills it."""
        variables = list(dict.fromkeys(v for term in terms for v in term.variables() if v in env))
        arguments = [*(env[variable] for variable in variables), *extra]
        key = (stem, *terms, *((value.known, value.low > 0) for value in arguments))
        if key not in self._helpers:
            code = Code(self.name(stem))
            values = [value if value.known is not None else code.parameter() for value in arguments]
            inner = {v: self.typed(value, v.type, env[v].low > 0) for v, value in zip(variables, values, strict=False)}
            write(code, inner, *values[len(variables) :])
            self._helpers[key] = self.add(code)
        return self._helpers[key](*(value for value in arguments if value.known is None))

    def typed(self, value: X, kind: Type, present: bool = False) -> X:
        """`value`, with the bounds of its type. A `present` thing is not nothing."""
        if kind == PLACE and self.layout.table:
            return value.within(int(present), 1 << 2 * AXIS_BITS)
        if kind in THINGS:
            return value.within(int(present), self.layout.population(kind))
        return value.within(0, 1) if kind == TRUTH else value.within(-LARGEST, LARGEST)

    def kernel(self, module: str, routine: str, *arguments: Value) -> X:
        self.routines[routine] = module
        return call(routine, *arguments)

    def scratch(self, cells: int) -> X:
        self.scratch_cells += cells
        return self.choice.at(self.scratch_cells - cells)

    def site(self, kind: str, origin: Origin, subject: Any = None, types: Sequence[Type] = ()) -> int:
        self.sites.append(Site(kind, origin, subject, tuple(types)))
        return len(self.sites) - 1

    def note(self, kind: str, origin: Origin, subject: Any = None, *values: tuple[Type, X]) -> X:
        """Tell the host, which returns the first value, or 1 if there is none."""
        if not self.traced:
            return values[0][1] if values else x(1)
        host = f"note_{len(values)}"
        self.program.hosts[host] = len(values) + 1
        return call(host, self.site(kind, origin, subject, [kind for kind, _ in values]), *(v for _, v in values))

    def report(self, code: Code, kind: str, origin: Origin, subject: Any = None, *values: tuple[Type, X]) -> None:
        if self.traced:
            code.do(self.note(kind, origin, subject, *values))

    def fault(self, code: Code, test: X, why: int, origin: Origin) -> None:
        for _ in code.when(test):
            code.do(call("fault", why, self.site("fault", origin)))

    def burn(self, code: Code, amount: Value, origin: Origin) -> None:
        code.do(self.kernel("sums", "burn_fuel", amount, self.site("fault", origin)))

    def checked(self, number: X, origin: Origin) -> X:
        if number.low >= -LARGEST and number.high <= LARGEST:
            return number
        return self.kernel("sums", "checked", number, self.site("fault", origin))

    @staticmethod
    def fired(code: Code, rule: Rule) -> None:
        code.assign(cell(rule.number, "FIRED"), 1)

    def table(self, values: Sequence[int]) -> str:
        values = tuple(values)
        name = next((name for name, table in self.program.tables.items() if table == values), None)
        self.program.tables.setdefault(name := name or self.name("TABLE"), values)
        return name

    def look_up(self, values: Sequence[int], index: X) -> X:
        if index.known is not None:
            return x(values[index.known])
        return cell(index, self.table(values)).within(min(values), max(values))

    def chart(self, name: str) -> str:
        """One of the board's tables."""
        if name.upper() not in self.program.tables:
            self.program.tables[name.upper()] = getattr(self.grid, name)
        return name.upper()

    def read(self, name: str, index: X) -> X:
        return x(getattr(self.grid, name)[index.known]) if index.known is not None else cell(index, self.chart(name))

    def vector(self, name: str, start: X, end: X) -> X:
        return self.read(name, self.read("key", end) - self.read("key", start) + self.grid.origin)

    def neighbour(self, place: X, direction: Value) -> X:
        return self.read("neighbour", place * SLOTS + direction).within(0, self.grid.size)

    def roster(self, side: X) -> X:
        return side * (self.layout.units + 1) + self.layout.roster
