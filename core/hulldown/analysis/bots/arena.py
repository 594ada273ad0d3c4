"""A runtime's program with the bots linked in, on either engine."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from hulldown.analysis.bots import threads
from hulldown.analysis.bots.lessons import Lessons
from hulldown.compiler.engines.python import PythonEngine
from hulldown.compiler.ir.link import link
from hulldown.compiler.ir.program import Fault, Machine
from hulldown.documents.problems import Span, refusal, suggest
from hulldown.kernel import memory, tallies
from hulldown.play.engine.runtime import Runtime

if TYPE_CHECKING:
    from hulldown.compiler.engines.wasm import WasmEngine

ENGINES = ("wasm", "python")
GLANCE = 0.05  # seconds; on Windows, Ctrl-C does not end a wait that has no limit

_ARENAS: WeakKeyDictionary[Runtime, dict[bool, Arena]] = WeakKeyDictionary()
_LOCK = threading.Lock()


class Arena:
    """It must not refer to its runtime, or neither would ever be freed."""

    def __init__(self, runtime: Runtime, learning: bool) -> None:
        self.compiled = runtime.plain(learning)
        self.program = self.compiled.program
        link(self.program, "tournament", "play_games")
        self._entries = ["play_games", "decide"]
        if learning:
            link(self.program, "learner.practice", "survey", "practise", "audition")
            self._entries += ["survey", "practise", "audition", "digest_position", "remember_choice"]
        self._engines: dict[str, PythonEngine | WasmEngine] = {}
        self._lock = threading.Lock()

    def engine(self, name: str) -> PythonEngine | WasmEngine:
        with self._lock:
            if name not in self._engines:
                if name == "wasm":
                    from hulldown.compiler.engines.wasm import WasmEngine

                    self._engines[name] = WasmEngine(self.program, self._entries)
                else:
                    self._engines[name] = PythonEngine(self.program)
            return self._engines[name]


def arena_for(runtime: Runtime, learning: bool = False) -> Arena:
    """Only with `learning` can the learner play in it."""
    with _LOCK:
        arenas = _ARENAS.setdefault(runtime, {})
        if learning not in arenas:
            arenas[learning] = Arena(runtime, learning)
        return arenas[learning]


class Interrupter:
    """Cuts short the calls that other threads are making through it. Their results are then worthless."""

    def __init__(self) -> None:
        self.interrupted = False
        self._machines: set[Machine] = set()

    def call(self, machine: Machine, function: str, *arguments: int) -> int:
        self._machines.add(machine)
        try:
            return 0 if self.interrupted else machine.call(function, *arguments)
        finally:
            self._machines.discard(machine)

    def interrupt(self) -> None:
        """Returns once they have stopped. A rule in a long loop is told that it is out of fuel, until it hears."""
        self.interrupted = True
        while machines := self._machines.copy():
            for machine in machines:
                machine.write("SETTINGS", tallies.MOST_DECISIONS, [0])
                machine.write("CALLED_OFF", 0, [1])
                machine.write("WATCH", memory.FUEL, [memory.MOST_FUEL])
            time.sleep(0.001)


def call_interruptibly(machine: Machine, function: str, *arguments: int) -> int:
    """Python hears Ctrl-C only between its own instructions, so the main thread has another run the WebAssembly."""
    interrupter = Interrupter()
    if threading.current_thread() is not threading.main_thread():
        return interrupter.call(machine, function, *arguments)
    with threads.pool(1) as pool:
        try:
            call = pool.submit(interrupter.call, machine, function, *arguments)
            while not wait([call], GLANCE).done:
                pass
        finally:
            interrupter.interrupt()
    return call.result()


def check_engine(name: str) -> None:
    if name not in ENGINES:
        raise refusal("unknown-engine", Span(), f"there is no engine called {name}", suggest(str(name), ENGINES))


@contextmanager
def fresh_machine(
    runtime: Runtime,
    engine: str,
    outside_bot: Callable[[Machine], None],
    lessons: Lessons | None = None,
    learning: bool = False,
) -> Iterator[Machine]:
    """A machine for one thread, with the learner's `lessons` if it plays. A rule that fails raises RulesError."""
    arena = arena_for(runtime, learning or lessons is not None)
    held: list[Machine] = []

    def host(side: int) -> int:
        outside_bot(held[0])
        return 0

    held.append(arena.engine(engine).machine({**runtime.functions, "outside_bot": host}))
    if lessons and arena.compiled.weight_names:
        lessons.teach(held[0], arena.compiled.weight_names)
    try:
        yield held[0]
    except Fault as fault:
        raise runtime.fault_error(fault, arena.compiled) from None
    except RecursionError:
        at = runtime.ruleset.merged.layers[-1].at
        raise refusal("endless", at, "a chain of rules never ends", "add a condition that breaks the chain") from None
    finally:
        held.clear()  # wasmtime keeps the host for as long as the machine lives
