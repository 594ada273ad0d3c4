"""Compiles and runs the translated module with wasmtime."""

from __future__ import annotations

import atexit
import ctypes
import os
import platform
import weakref
from array import array as Array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from hulldown.compiler.engines import cache as disk
from hulldown.compiler.engines.python import check_span, find_host
from hulldown.compiler.engines.wasm.context import ModuleState
from hulldown.compiler.engines.wasm.fingerprint import fingerprint
from hulldown.compiler.engines.wasm.translator import translate
from hulldown.compiler.ir.program import Hosts, Program

if TYPE_CHECKING:
    import wasmtime

_ALIVE: weakref.WeakSet[object] = weakref.WeakSet()


class WasmEngine:
    """A program, compiled once for any number of machines.

    `entries` names the functions that will be called from Python; by default, all. Naming them saves compiling the
    rest, and a copy of each function that is always inlined.
    """

    def __init__(self, program: Program, entries: Iterable[str] | None = None) -> None:
        self.program = program
        module = ModuleState(program)
        self.layout, self.imports = module.layout, module.imports
        self.runtime = _runtime()
        self.module = _compile(self.runtime, module, list(program.functions if entries is None else entries))
        _ALIVE.update((self.runtime, self.module))

    def machine(self, hosts: Hosts | None = None) -> WasmMachine:
        """A new machine, its arrays all zeros. A host that is not given raises `LookupError` if it is ever called."""
        return WasmMachine(self, hosts)


class WasmMachine:
    """A `Machine`. A host may use it while it is being called."""

    def __init__(self, engine: WasmEngine, hosts: Hosts | None) -> None:
        import wasmtime

        self._tables = engine.program.tables
        self._store = store = wasmtime.Store(engine.runtime)
        _ALIVE.add(store)
        self._raised: list[BaseException] = []
        word = wasmtime.ValType.i64
        imports = [
            wasmtime.Func(
                store,
                wasmtime.FuncType([word() for _ in range(arity)], [word()]),
                _guard(find_host(hosts, name), self._raised),
            )
            for name, arity in engine.imports
        ]
        self._exports = wasmtime.Instance(store, engine.module, imports).exports(store)
        memory = self._exports[""]
        assert isinstance(memory, wasmtime.Memory)
        # The memory cannot grow, so it stays where it is for as long as the store lives.
        whole = (ctypes.c_ubyte * engine.layout.size).from_address(ctypes.addressof(memory.data_ptr(store).contents))
        cells = memoryview(whole).cast("B").cast("q")
        regions = engine.layout.regions
        self._arrays = {name: cells[regions[name].base // 8 :][:size] for name, size in engine.program.arrays.items()}

    def call(self, function: str, *arguments: int) -> int:
        import wasmtime

        entry = self._exports[function]
        assert isinstance(entry, wasmtime.Func)
        try:
            return int(entry(self._store, *map(int, arguments)))
        except (_Unwind, wasmtime.Trap, wasmtime.WasmtimeError) as error:
            if not self._raised:
                if isinstance(error, wasmtime.Trap) and error.trap_code == wasmtime.TrapCode.STACK_OVERFLOW:
                    raise RecursionError(f"{function} ran out of stack") from None
                raise
        raise self._raised.pop()

    def read(self, array: str, start: int, stop: int) -> list[int]:
        if array in self._tables:
            check_span(array, len(self._tables[array]), start, stop)
            return list(map(int, self._tables[array][start:stop]))
        cells = self._arrays[array]
        check_span(array, len(cells), start, stop)
        return cells[start:stop].tolist()

    def write(self, array: str, start: int, values: Sequence[int]) -> None:
        cells = self._arrays[array]
        check_span(array, len(cells), start, start + len(values))
        cells[start : start + len(values)] = Array("q", values)


class _Unwind(Exception):
    """Leaves WebAssembly in place of a host's exception, which wasmtime would keep in a global that threads share."""


def _guard(host: Callable[..., int], raised: list[BaseException]) -> Callable[..., int]:
    # wasmtime holds this for as long as the store lives, so it must not refer to the machine.
    def guarded(*arguments: int) -> int:
        try:
            return int(host(*arguments) or 0)
        except BaseException as error:
            raised.append(error)
        raise _Unwind

    return guarded


@atexit.register
def _abandon() -> None:
    """Never free what is alive at exit: wasmtime's destructors print tracebacks once its modules are torn down.

    Closing them here instead would pull the memory from under a daemon thread that is still playing.
    """
    for each in list(_ALIVE):
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(each))


@cache
def _runtime() -> wasmtime.Engine:
    import wasmtime

    config = wasmtime.Config()
    config.cranelift_opt_level = "speed"
    # Its thread pool does not survive a fork: a child that compiled would wait for ever.
    config.parallel_compilation = os.getpid() == _FIRST_PROCESS
    return wasmtime.Engine(config)


_FIRST_PROCESS = os.getpid()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_runtime.cache_clear)


def _compile(runtime: wasmtime.Engine, source: ModuleState, entries: list[str]) -> wasmtime.Module:
    from importlib.metadata import version

    import wasmtime

    key = disk.key(fingerprint(source, entries), version("wasmtime").encode(), platform.machine().encode())
    if (compiled := disk.load(key)) is not None:
        with suppress(wasmtime.WasmtimeError):  # made for another processor, or with other settings
            return wasmtime.Module.deserialize(runtime, compiled)
    module = wasmtime.Module(runtime, translate(source, entries))
    disk.store(key, bytes(module.serialize()))
    return module
