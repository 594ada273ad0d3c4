"""A ruleset compiled for one set-up, and the machine that its games take turns on."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from hulldown.compiler.assembly import Compiled, compile_ruleset
from hulldown.compiler.context import Site
from hulldown.compiler.layout import Setup
from hulldown.compiler.program import Fault
from hulldown.compiler.python_engine import PythonEngine
from hulldown.kernel import memory
from hulldown.language.effects import Effects
from hulldown.language.model import Value
from hulldown.language.problems import Problem, RulesError, Span, either, error, refusal, suggest
from hulldown.language.types import TRUTH
from hulldown.play.plugins import discover

State = list[int]

_FAULTS = {
    memory.OVERFLOW: ("overflow", "made a number too large", f"numbers go up to {memory.LARGEST}: add a limit"),
    memory.DIVISION_BY_ZERO: ("division-by-zero", "divided by zero", "say what happens when that number is 0"),
    memory.ENDLESS: ("endless", "goes on for ever", "make sure that something ends it, or that a side must decide"),
    memory.TOO_DEEP: ("endless", "sets itself off without end", "add a condition that breaks the chain"),
    memory.TOO_MANY_UNITS: ("too-many-units", "creates too many units", "withdraw removed units and use them again"),
    memory.TOO_MANY_CHOICES: ("too-many-choices", "offers too many choices at once", "split it into two decisions"),
    memory.BAD_DICE: ("too-many-dice", "rolls more than 100 dice", "limit the number of dice"),
    memory.GROUP_TOO_LARGE: ("too-large", "keeps too long a list of numbers", "use repeat, or a shorter range"),
}


class Note(NamedTuple):
    """What the traced program reported. `private` is the side in whose secret copy it happened, or 0."""

    site: Site
    values: tuple[int, ...]
    private: int


class Stage:
    def __init__(
        self,
        effects: Effects,
        setup: Setup,
        probes: Sequence[Value],
        game: str,
        explain: Callable[[Iterable[Problem]], list[Problem]],
    ) -> None:
        self.effects, self.setup, self.ruleset = effects, setup, effects.ruleset
        self._explain = explain
        self.functions = self._plugin_functions(game)
        own = [value for value in self.ruleset.values if value.noun in ("stat", "check") and not value.removed]
        self.traced = self._compile(True, [*own, *probes])
        self.layout, self.constants = self.traced.layout, self.traced.program.constants
        self.size = self.constants["STATE"]
        self.notes: list[Note] | None = None
        self._lock = threading.RLock()

    def _compile(self, traced: bool, probes: Sequence[Value] = ()) -> Compiled:
        try:
            return compile_ruleset(self.effects, self.setup, traced, probes)
        except RulesError as fault:
            raise RulesError(self._explain(fault.problems)) from None
        except RecursionError:
            at = self.ruleset.merged.layers[-1].at
            raise refusal("too-large", at, "these rules nest too deeply", "split long conditions into values") from None

    def plain(self) -> Compiled:
        """A new program that reports nothing, for bots to be linked into."""
        return self._compile(False)

    def _plugin_functions(self, game: str) -> dict[str, Callable[..., int]]:
        offered, found = discover().functions(game), {}
        for index, value in enumerate(self.ruleset.values):
            if value.noun != "function" or value.removed:
                continue
            if value.name in offered:
                found[f"function_{index}"] = self._guarded(value, offered[value.name])
            elif game in discover().games:
                message = f"the plugin {game} has no function called {value.name}"
                raise self._error("unknown-function", value.at, message, suggest(value.name, offered))
            else:
                message = f"{value.name} comes from the plugin {game}, which is not installed"
                raise self._error("missing-plugin", value.at, message, "install the plugin")
        return found

    def _guarded(self, value: Value, function: Callable[..., int]) -> Callable[..., int]:
        def guarded(*arguments: int) -> int:
            try:
                result = function(*map(int, arguments))
                if not isinstance(result, int) or abs(result) > memory.LARGEST:
                    raise ValueError(f"it returned {result!r:.40}")
            except Exception as fault:
                message = f"the plugin's function {value.name} failed: {type(fault).__name__}: {fault}"
                raise self._error("plugin-function", value.at, message, "tell the plugin's author") from fault
            return int(bool(result) if value.type == TRUTH else result)

        return guarded

    def _error(self, code: str, at: Span, message: str, hint: str) -> RulesError:
        return RulesError(self._explain([error(code, at, message, hint)]))

    def fault_error(self, fault: Fault, compiled: Compiled) -> RulesError:
        """The same words, whichever engine ran into it."""
        site = compiled.sites[fault.site]
        code, deed, hint = _FAULTS[fault.code]
        message = f'"{site.origin.rule}" {deed}'
        if site.subject:
            message = "a chain never ends: " + either((f'"{rule}"' for rule in site.subject), "and")
        return self._error(code, site.origin.at, message, hint)

    @cached_property
    def _names(self) -> dict[str, Any]:
        sites = self.traced.sites

        def note(site: int, *values: int) -> int:
            if self.notes is not None:
                self.notes.append(Note(sites[site], values, self.cells[memory.PRIVATE]))
            return values[0] if values else 1

        hosts = {name: note for name in self.traced.program.hosts if name.startswith("note_")}
        return PythonEngine(self.traced.program).machine(hosts | self.functions).names

    @cached_property
    def cells(self) -> list[int]:
        """The machine's own array, which holds a game only inside `running`."""
        cells: list[int] = self._names["S"]
        return cells

    @contextmanager
    def running(self, state: Sequence[int], notes: list[Note] | None = None) -> Iterator[list[int]]:
        """Put a game on the machine. A rule that fails raises RulesError."""
        with self._lock:
            self.cells[: self.size] = state
            self.notes = notes
            try:
                yield self.cells
            except Fault as fault:
                raise self.fault_error(fault, self.traced) from None
            except RecursionError:
                at = self.ruleset.merged.layers[-1].at
                raise self._error("endless", at, "a chain of rules never ends", _FAULTS[memory.TOO_DEEP][2]) from None
            finally:
                self.notes = None
                self._names["WATCH"][memory.EXPLAINING] = 0

    def call(self, function: str, *arguments: int) -> int:
        return int(self._names[function](*arguments) or 0)

    def state(self) -> State:
        return self.cells[: self.size]

    def put_choice(self, cells: Sequence[int]) -> None:
        self.cells[self.size : self.size + len(cells)] = cells

    def listed(self) -> list[tuple[int, ...]]:
        """The choices of the game on the machine."""
        notes, self.notes = self.notes, None
        width, choices = self.layout.width, self._names["CHOICES"]
        count = self.call("list_choices")
        self.notes = notes
        return [tuple(choices[at : at + width]) for at in range(0, count * width, width)]

    def explain(self, function: str, *arguments: int) -> list[Note] | None:
        """None if a test holds, and otherwise what it noted."""
        notes: list[Note] = []
        self.notes = notes
        self._names["WATCH"][memory.EXPLAINING] = 1
        holds = self.call(function, *arguments)
        self._names["WATCH"][memory.EXPLAINING] = 0
        self.notes = None
        return None if holds else notes

    # Secret steps

    def copies(self, state: Sequence[int]) -> dict[int, int]:
        """Where each side's copy starts in a state, with 0 for the game as it stood."""
        private, live = state[memory.PRIVATE], self.constants["LIVE"]
        if not private or state[memory.ENDING]:
            return {0: 0}
        sides = [side for side in range(1, self.layout.sides + 1) if state[memory.FORK] >> side & 1]
        return {side: 0 if side == private else live * (side + 1) for side in (0, *sides)}

    def deciders(self, state: Sequence[int]) -> dict[int, int]:
        """The sides that must decide or roll, each with the copy in which it does."""
        if state[memory.ENDING]:
            return {}
        copies = self.copies(state)
        if len(copies) == 1:
            return {state[memory.WHO]: 0}
        found: dict[int, int] = {}
        for side, at in copies.items():
            if side and not state[at + memory.SEALED]:
                found.setdefault(state[at + memory.WHO], side)
        return found

    def switched(self, state: State, copy: int) -> State:
        """The same game with another side's copy live, or with what is known to all if that side has none."""
        copies = self.copies(state)
        copy = copy if copy in copies else 0
        if not copies[copy]:
            return state
        with self.running(state):
            self.call("switch_to", copy)
            return self.state()
