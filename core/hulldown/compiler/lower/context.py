"""What a lowering function is given: the program so far, and the scope in which its term stands."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from hulldown.compiler.ir.code import Code, Late, Operand, Signature, X, call, cell, x
from hulldown.compiler.ir.program import Program
from hulldown.compiler.ir.routine import Routine
from hulldown.compiler.layout import Layout
from hulldown.kernel.measures import AXIS_BITS
from hulldown.kernel.memory import LARGEST
from hulldown.language.effects import Effects
from hulldown.language.model import Origin, Rule, Symbol, Term, Variable
from hulldown.language.types import PLACE, THINGS, TRUTH, Type

Hooks = Mapping[Symbol, Callable[..., Any]]
# What each variable in reach holds, a group being the address of its list; and each term that is worked out already.
Env = Mapping[Variable | Term, X]

_Work = TypeVar("_Work", bound=Callable[..., Any])


class Site(NamedTuple):
    """A spot in the rules that a fault or a note can come from. `types` are those of a note's values."""

    kind: str
    origin: Origin
    subject: Any = None
    types: tuple[Type, ...] = ()


@dataclass(frozen=True)
class BlockScope:
    """Where a statement stands. It may add to `env`, which lasts until the end of its block."""

    routine: Routine
    env: dict[Variable | Term, X]
    reacting: Rule | None = None  # the rule in whose trigger it is
    actor: X | None = None  # of the action among whose own statements it is
    own_side: Variable | None = None  # of the step among whose own statements it is, if that is a side's
    judging: bool = False  # whether wins and losses are only noted, to be weighed together

    def binding(self, variable: Variable | None, value: X) -> BlockScope:
        assert variable
        return replace(self, env={**self.env, variable: value})


class Context:
    """One program under construction. If `traced`, it also calls the host `note_N` for all that happens."""

    def __init__(self, effects: Effects, layout: Layout, traced: bool, hooks: Hooks, learning: bool) -> None:
        self.ruleset, self.effects, self.layout, self.grid = effects.ruleset, effects, layout, layout.grid
        self.traced, self.hooks, self.learning = traced, hooks, learning
        self.program = Program()
        self.sites: list[Site] = []
        self.kernel_calls: dict[str, str] = {}  # the routines to link in, with their modules
        self.choice = Late()  # the choice to play lies after the state, and scratch space after that
        self.scratch_cells = layout.width
        self.memo: dict[Hashable, Any] = {}  # see `remembered`
        self._names = 0

    # Functions

    def name(self, stem: str) -> str:
        """Names are the compiler's own: no text from a rule file gets into a program."""
        self._names += 1
        return f"{stem}_{self._names}"

    def add(self, code: Code) -> Signature:
        self.program.functions[code.name] = code.definition()
        return code.signature()

    def helper(self, stem: str, terms: Sequence[Term], env: Env, write: Callable[..., None], *extra: X) -> X:
        """Call a function of the variables that some terms use, and of `extra`. `write(code, env, *extra)` fills it."""
        variables = list(dict.fromkeys(v for term in terms for v in term.variables() if v in env))
        arguments = [*(env[variable] for variable in variables), *extra]
        key = (stem, *terms, *((value.known, value.low > 0) for value in arguments))
        if key not in self.memo:
            code = Code(self.name(stem))
            values = [value if value.known is not None else code.parameter() for value in arguments]
            inner = {v: self.typed(value, v.type, env[v].low > 0) for v, value in zip(variables, values, strict=False)}
            write(code, inner, *values[len(variables) :])
            self.memo[key] = self.add(code)
        function: Signature = self.memo[key]
        return function(*(value for value in arguments if value.known is None))

    def kernel(self, module: str, routine: str, *arguments: Operand) -> X:
        """Call a hand-written routine."""
        self.kernel_calls[routine] = module
        return call(routine, *arguments)

    # Data

    def typed(self, value: X, kind: Type, present: bool = False) -> X:
        """`value`, with the bounds of its type. A `present` thing is not nothing."""
        if kind == PLACE and self.layout.table:
            return value.within(int(present), 1 << 2 * AXIS_BITS)
        if kind in THINGS:
            return value.within(int(present), self.layout.population(kind))
        return value.within(0, 1) if kind == TRUTH else value.within(-LARGEST, LARGEST)

    def scratch(self, cells: int) -> X:
        """The address of some cells that nothing else uses. They do not outlast a pause."""
        self.scratch_cells += cells
        return self.choice.at(self.scratch_cells - cells)

    def table(self, values: Sequence[int]) -> str:
        values = tuple(values)
        name = next((name for name, table in self.program.tables.items() if table == values), None)
        self.program.tables.setdefault(name := name or self.name("TABLE"), values)
        return name

    def look_up(self, values: Sequence[int], index: X) -> X:
        if index.known is not None:
            return x(values[index.known])
        return cell(index, self.table(values)).within(min(values), max(values))

    # Notes and faults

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

    def burn(self, code: Code, fuel: Operand, origin: Origin) -> None:
        code.do(self.kernel("sums", "burn_fuel", fuel, self.site("fault", origin)))

    def checked(self, number: X, origin: Origin) -> X:
        """`number`, tested for overflow unless its bounds rule that out."""
        if number.low >= -LARGEST and number.high <= LARGEST:
            return number
        return self.kernel("sums", "checked", number, self.site("fault", origin))


def remembered(work: _Work) -> _Work:
    """Do `work(cx, *arguments)` once for each program, so that a module can keep what only it needs."""

    @wraps(work)
    def recall(cx: Context, *arguments: Hashable) -> Any:
        if (key := (work, *arguments)) not in cx.memo:
            cx.memo[key] = work(cx, *arguments)
        return cx.memo[key]

    return cast(_Work, recall)
