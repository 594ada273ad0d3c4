"""Under Pyodide, the translated module runs on JavaScript's own WebAssembly engine, by way of browser.js."""

from __future__ import annotations

import weakref
from array import array as Array
from collections.abc import Iterable, Sequence
from importlib import import_module

from hulldown.compiler.engines import cache as disk
from hulldown.compiler.engines.python import check_span, find_host
from hulldown.compiler.engines.wasm.context import ModuleState
from hulldown.compiler.engines.wasm.fingerprint import fingerprint
from hulldown.compiler.engines.wasm.translator import translate
from hulldown.compiler.ir.program import Hosts, Program


class BrowserEngine:
    """As `WasmEngine`. What is cached is the translation, since a browser does not give up its machine code."""

    def __init__(self, program: Program, entries: Iterable[str] | None = None) -> None:
        self.program = program
        source, names = ModuleState(program), list(program.functions if entries is None else entries)
        self.layout, self.imports = source.layout, source.imports
        key = disk.key(fingerprint(source, names), b"browser")
        if (code := disk.load(key)) is None:
            disk.store(key, code := translate(source, names))
        self.module = import_module("hulldown_browser").compile(code)

    def machine(self, hosts: Hosts | None = None) -> BrowserMachine:
        return BrowserMachine(self, hosts)


class BrowserMachine:
    """A `Machine`. A host may use it while it is being called."""

    def __init__(self, engine: BrowserEngine, hosts: Hosts | None) -> None:
        self._program, self._regions = engine.program, engine.layout.regions
        self._raised = raised = list[BaseException]()
        functions = {name: find_host(hosts, name) for name, _ in engine.imports}

        def host(name: str, *arguments: int) -> int | None:
            """None makes the script unwind. This must not refer to the machine, or that would never be freed."""
            try:
                return int(functions[name](*arguments) or 0)
            except BaseException as error:
                raised.append(error)
            return None

        self._instance = engine.module.lend(host)
        weakref.finalize(self, self._instance.release).atexit = False

    def call(self, function: str, *arguments: int) -> int:
        if (result := self._instance.call(function, *map(int, arguments))) is not None:
            return int(result)
        raise self._raised.pop() if self._raised else RecursionError(f"{function} ran out of stack")

    def read(self, array: str, start: int, stop: int) -> list[int]:
        if (table := self._program.tables.get(array)) is not None:
            check_span(array, len(table), start, stop)
            return list(map(int, table[start:stop]))
        return Array("q", self._instance.bytes(*self._span(array, start, stop)).to_bytes()).tolist()

    def write(self, array: str, start: int, values: Sequence[int]) -> None:
        self._instance.bytes(*self._span(array, start, start + len(values))).assign(Array("q", values).tobytes())

    def _span(self, array: str, start: int, stop: int) -> tuple[int, int]:
        check_span(array, self._program.arrays[array], start, stop)
        return self._regions[array].base + 8 * start, 8 * (stop - start)
