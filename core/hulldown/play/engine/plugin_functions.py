"""Calls a plugin's function for a program that could not take it in, by the protocol of compiler `plugin_calls`."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, get_args, get_type_hints

from hulldown.compiler.functions import Packing
from hulldown.compiler.lower.expressions.plugin_calls import BEGIN, FAILED, FETCH, SEND


class PluginFunction(threading.local):
    """`failure` says what went wrong in the last call on this thread."""

    def __init__(self, function: Callable[..., Any], takes: list[Packing], gives: Packing) -> None:
        self.function, self.takes, self.gives = function, takes, gives
        self.makers = _tuple_makers(function, len(takes))
        self.cells: list[int] = []
        self.failure = ""

    def __call__(self, order: int, value: int) -> int:
        if order == BEGIN:
            self.cells = []
        elif order == SEND:
            self.cells.append(int(value))
        elif order == FETCH:
            return self.cells[value]
        else:
            try:
                sent = iter(self.cells)
                result = self.function(*(_read(sent, *pair) for pair in zip(self.takes, self.makers, strict=True)))
                self.cells = _flattened(result, self.gives)
            except Exception as fault:
                self.failure = f"{type(fault).__name__}: {fault}"
                return FAILED
            return len(self.cells)
        return 0


def _tuple_makers(function: Callable[..., Any], count: int) -> list[Callable[[Any], Any]]:
    """A parameter that is annotated as a named tuple, or a list of them, is given those."""
    makers: list[Callable[[Any], Any]] = [tuple] * count
    with suppress(Exception):  # annotations are the plugin's own affair
        hints = get_type_hints(function)
        for index, name in enumerate(list(inspect.signature(function).parameters)[:count]):
            kinds = (hints.get(name), *get_args(hints.get(name)))
            makers[index] = next((kind._make for kind in kinds if hasattr(kind, "_make")), tuple)  # type: ignore[union-attr]
    return makers


def _read(cells: Iterator[int], form: Packing, make: Callable[[Any], Any]) -> Any:
    if form.room:
        return [_read(cells, Packing(form.width), make) for _ in range(next(cells))]
    return make([next(cells) for _ in range(form.width)]) if form.width else next(cells)


def _flattened(result: object, form: Packing) -> list[int]:
    if form.room:
        if isinstance(result, list) and len(result) <= form.room:
            return [len(result), *(cell for item in result for cell in _flattened(item, Packing(form.width)))]
    elif form.width:
        if isinstance(result, tuple) and len(result) == form.width:
            return [cell for item in result for cell in _flattened(item, Packing())]
    elif isinstance(result, int) and abs(result) < -FAILED:
        return [int(result)]
    wanted = f"a list of up to {form.room}" if form.room else f"a tuple of {form.width}" if form.width else "an integer"
    raise TypeError(f"it gave {result!r:.40} where {wanted} is due")
