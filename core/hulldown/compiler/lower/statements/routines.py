"""The routines of a program: what each takes and gives back, and the queue of those that are still to be written."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from hulldown.compiler.ir.code import X, cell
from hulldown.compiler.ir.routine import Pause, Routine, Use
from hulldown.compiler.lower.context import BlockScope, Context, remembered
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Origin, Procedure, Term, Variable, walk_with_sentences
from hulldown.language.types import NUMBER

Body = Callable[[BlockScope], None]


@dataclass
class Routines:
    """The first is the game's own, whose frame lies at `stack`."""

    stack: int
    by_key: dict[object, Routine] = field(default_factory=dict)
    pauses: list[Pause] = field(default_factory=list)
    titles: Counter[str] = field(default_factory=Counter)
    unwritten: deque[Callable[[], None]] = field(default_factory=deque)

    def write_all(self) -> None:
        while self.unwritten:
            self.unwritten.popleft()()
        self._place_frames()

    def _place_frames(self) -> None:
        found: dict[Routine, int | None] = {}
        pending: list[tuple[Routine, int | None]] = [(next(iter(self.by_key.values())), self.stack)]
        while pending:
            routine, address = pending.pop()
            if routine in found:
                if found[routine] in (address, None):
                    continue
                address = None
            routine.address = found[routine] = address
            pending += ((callee, address and address + routine.size.value) for callee in routine.callees)


@remembered
def routines_of(cx: Context) -> Routines:
    return Routines(cx.layout.stack)


def routine_for(
    cx: Context, key: object, title: str, origin: Origin, variables: Sequence[Variable], write: Body
) -> Routine:
    """It is written later, so that routines can call one another."""
    routines = routines_of(cx)
    if key not in routines.by_key:
        routines.titles[title] += 1
        if routines.titles[title] > 1:
            title += f"#{routines.titles[title]}"
        routine = routines.by_key[key] = Routine(cx.name("routine"), title, origin, routines.pauses)
        parameters = [(variable, routine.parameter()) for variable in variables]
        routines.unwritten.append(partial(_write, cx, routine, parameters, write))
    return routines.by_key[key]


def _write(cx: Context, routine: Routine, parameters: list[tuple[Variable, X]], write: Body) -> None:
    scope = BlockScope(routine, {})
    for variable, value in parameters:
        if variable.type.item:
            room = cx.layout.room(variable.type.member)
            scope.env[variable] = routine.list_of(variable.name, variable.type, room)
            cx.fault(routine, cell(value) > room, memory.GROUP_TOO_LARGE, routine.origin)
            routine.do(cx.kernel("sums", "copy_list", scope.env[variable], value))
        else:
            scope.env[variable] = routine.adopt(variable.name, variable.type, cx.typed(value, variable.type))
    write(scope)
    routine.finish()


def hold(routine: Routine, address: int, use: Use, name: str, value: X) -> None:
    """Set a cell of the state for as long as the routine runs."""
    before = routine.keep(name, NUMBER, cell(address), use)
    routine.assign(cell(address), value)
    routine.epilogue.append(partial(routine.assign, cell(address), before))


def variables_used(cx: Context, terms: Iterable[Term]) -> set[Variable]:
    """Those that the rolls and choices among them use are included."""
    used: set[Variable] = set()
    for term in walk_with_sentences(terms):
        if term.op in (ops.VAR, ops.SET_VAR):
            used.add(term.data)
        elif term.op is ops.AS_USUAL:
            used.update(term.data[0].inherited, term.data[0].parameters, term.data[0].results)
        elif term.op in (ops.ROLL, ops.CHOOSE):
            for inner in cx.effects.callees(term):
                used |= variables_used(cx, [*inner.terms(), *inner.memberships])
    return used


@remembered
def inputs_of(cx: Context, procedure: Procedure) -> list[Variable]:
    """What each of a procedure's routines is passed."""
    used = variables_used(cx, procedure.terms()) | set(outputs_of(cx, procedure)) if procedure.inherited else set()
    return [*(v for v in procedure.inherited if v in used), *procedure.parameters, *procedure.results]


@remembered
def outputs_of(cx: Context, procedure: Procedure) -> tuple[Variable, ...]:
    """A roll's results. A choice that stands in a rule about a roll may change them too."""
    if procedure.noun != "choice":
        return procedure.results
    for term in procedure.body.walk():
        if term.op is ops.SET_VAR and term.data in procedure.inherited:
            return (term.data,)
        if term.op is ops.AS_USUAL and term.data[0].results:
            return tuple(term.data[0].results)
        for offer in term.data[0] if term.op is ops.CHOOSE else ():
            if (outputs := outputs_of(cx, offer)) and outputs[0] in procedure.inherited:
                return outputs
    return ()
