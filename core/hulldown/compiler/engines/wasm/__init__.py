"""Runs a kernel program as WebAssembly. wasmtime is imported only when an engine is made."""

from hulldown.compiler.engines.wasm.engine import WasmEngine, WasmMachine

__all__ = ["WasmEngine", "WasmMachine"]
