"""A kernel program: functions in the kernel subset, and the arrays that they work on."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass
class Program:
    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    arrays: dict[str, int] = field(default_factory=dict)  # writable, by length; they start as zeros
    tables: dict[str, Sequence[int]] = field(default_factory=dict)  # read-only
    constants: dict[str, int] = field(default_factory=dict)  # for routines that are linked in
    hosts: dict[str, int] = field(default_factory=dict)  # Python functions that it calls, by number of arguments
    hot: list[str] = field(default_factory=list)  # functions that are worth much more code, if that makes them faster


class Fault(Exception):
    """The program called `fault`."""

    def __init__(self, code: int, site: int) -> None:
        super().__init__(code, site)
        self.code = code
        self.site = site


Hosts = Mapping[str, Callable[..., int]]


class Machine(Protocol):
    """One running copy of a program, with arrays of its own. It serves one thread."""

    def call(self, function: str, *arguments: int) -> int: ...

    def read(self, array: str, start: int, stop: int) -> list[int]: ...

    def write(self, array: str, start: int, values: Sequence[int]) -> None: ...
