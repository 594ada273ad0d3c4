"""Samples a choice whose dice cannot be followed: as WebAssembly, or as Python where there is no wasmtime."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.ir.link import link
from hulldown.compiler.ir.program import Fault
from hulldown.kernel import memory
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.quiet import fastest_engine, quietened
from hulldown.play.engine.runtime import Runtime
from hulldown.play.odds.chance import LONGEST_ACTION, Branches, Explorer

if TYPE_CHECKING:
    from hulldown.compiler.engines.wasm import WasmEngine

_BATCH = 250  # between which Ctrl-C can be heard
_RETOLD = 50  # of the first samples, and as many of those that end in a new way

_ENGINES: WeakKeyDictionary[Runtime, PythonEngine | WasmEngine] = WeakKeyDictionary()


def sampled(explorer: Explorer, decision: Decision, cells: Cells, samples: int, redealing: bool) -> Branches:
    """The dice are its own, and tell nothing of the game's. A few are played again, for the explorer's notes."""
    counts: Counter[tuple[int, ...]] = Counter()
    firsts: dict[tuple[int, ...], int] = {}
    for number, changes in enumerate(_changes(decision, cells, samples, redealing)):
        counts[changes] += 1
        firsts.setdefault(changes, number)
    for number in (*range(_RETOLD), *islice((number for number in firsts.values() if number >= _RETOLD), _RETOLD)):
        _retell(explorer, decision, cells, number, redealing)
    ends = []
    for changes, count in counts.items():
        ends.append((state := list(decision.state), Fraction(count, samples)))
        for address, value in zip(changes[::2], changes[1::2], strict=True):
            state[address] = value
    return ends


def _changes(decision: Decision, cells: Cells, samples: int, redealing: bool) -> Iterator[tuple[int, ...]]:
    runtime, done = decision.runtime, 0
    machine = _engine(runtime).machine(runtime.functions)
    machine.write("ASKED", 0, [*decision.state, *cells])
    while done < samples:
        try:
            done = machine.call("take_samples", done, min(done + _BATCH, samples), redealing)
        except Fault as fault:
            raise runtime.fault_error(fault, runtime.traced) from None
        written = iter(machine.read("CHANGES", 1, machine.read("CHANGES", 0, 1)[0]))
        yield from (tuple(islice(written, length)) for length in written)


def _retell(explorer: Explorer, decision: Decision, cells: Cells, number: int, redealing: bool) -> None:
    runtime = explorer.runtime
    with runtime.running(decision.state):
        dice = runtime.call("stream", number, 1 << 40)
    if redealing:
        decision = Decision(decision.prepared, runtime.redealt(decision.state, number))
    state = explorer.after(decision, cells, dice)
    for _ in range(LONGEST_ACTION):
        if not (ways := explorer.ways_on(state)):
            break
        state = explorer.after(ways[0], ways[1][0], state[memory.DICE])


def _engine(runtime: Runtime) -> PythonEngine | WasmEngine:
    """Of the traced program, which alone can stop at the end of an action."""
    if runtime not in _ENGINES:
        program = quietened(runtime.traced.program)
        program.constants = program.constants | {"STACK": runtime.layout.stack, "LONGEST_ACTION": LONGEST_ACTION}
        link(program, "sampling", "take_samples")
        _ENGINES[runtime] = fastest_engine(program, "take_samples")
    return _ENGINES[runtime]
