"""A runtime's program with the bots linked in, on either engine."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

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

_ARENAS: WeakKeyDictionary[Runtime, Arena] = WeakKeyDictionary()
_LOCK = threading.Lock()


class Arena:
    """It must not refer to its runtime, or neither would ever be freed."""

    def __init__(self, runtime: Runtime) -> None:
        self.compiled = runtime.plain()
        self.program = self.compiled.program
        link(self.program, "tournament", "play_games")
        self._engines: dict[str, PythonEngine | WasmEngine] = {}
        self._lock = threading.Lock()

    def engine(self, name: str) -> PythonEngine | WasmEngine:
        with self._lock:
            if name not in self._engines:
                if name == "wasm":
                    from hulldown.compiler.engines.wasm import WasmEngine

                    self._engines[name] = WasmEngine(self.program, ("play_games", "decide"))
                else:
                    self._engines[name] = PythonEngine(self.program)
            return self._engines[name]


def arena_for(runtime: Runtime) -> Arena:
    with _LOCK:
        if runtime not in _ARENAS:
            _ARENAS[runtime] = Arena(runtime)
        return _ARENAS[runtime]


class Interrupter:
    """Cuts short the calls that other threads are making through it. Their results are then worthless."""

    def __init__(self) -> None:
        self.interrupted = False
        self._machines: set[Machine] = set()

    def call(self, machine: Machine, function: str, *arguments: int) -> None:
        self._machines.add(machine)
        try:
            if not self.interrupted:
                machine.call(function, *arguments)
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


def call_interruptibly(machine: Machine, function: str, *arguments: int) -> None:
    """Python hears Ctrl-C only between its own instructions, so the main thread has another run the WebAssembly."""
    interrupter = Interrupter()
    if threading.current_thread() is not threading.main_thread():
        return interrupter.call(machine, function, *arguments)
    with ThreadPoolExecutor(1, "hulldown") as pool:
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
def fresh_machine(runtime: Runtime, engine: str, outside_bot: Callable[[Machine], None]) -> Iterator[Machine]:
    """A machine for one thread. A rule that fails on it raises RulesError."""
    arena = arena_for(runtime)
    held: list[Machine] = []

    def host(side: int) -> int:
        outside_bot(held[0])
        return 0

    held.append(arena.engine(engine).machine({**runtime.functions, "outside_bot": host}))
    try:
        yield held[0]
    except Fault as fault:
        raise runtime.fault_error(fault, arena.compiled) from None
    except RecursionError:
        at = runtime.ruleset.merged.layers[-1].at
        raise refusal("endless", at, "a chain of rules never ends", "add a condition that breaks the chain") from None
    finally:
        held.clear()  # wasmtime keeps the host for as long as the machine lives
