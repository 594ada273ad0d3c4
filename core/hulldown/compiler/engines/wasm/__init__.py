"""Runs a kernel program as WebAssembly. wasmtime is imported only when an engine is made, and never in a browser."""

import sys

if sys.platform == "emscripten":
    from hulldown.compiler.engines.wasm.browser import BrowserEngine as WasmEngine
    from hulldown.compiler.engines.wasm.browser import BrowserMachine as WasmMachine
else:
    from hulldown.compiler.engines.wasm.engine import WasmEngine, WasmMachine

__all__ = ["WasmEngine", "WasmMachine"]
