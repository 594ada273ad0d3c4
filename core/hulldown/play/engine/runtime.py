"""A ruleset compiled for one set-up, and the machine that its games take turns on."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from time import process_time
from typing import Any, NamedTuple

from hulldown.compiler.assembly import Compiled, compile_ruleset
from hulldown.compiler.engines.python import PythonEngine, PythonMachine
from hulldown.compiler.functions import why_not_compiled
from hulldown.compiler.ir.program import Fault, Machine
from hulldown.compiler.layout import Specialisation
from hulldown.compiler.lower.context import Site
from hulldown.compiler.lower.expressions.plugin_calls import packings
from hulldown.documents.problems import Problem, RulesError, Span, either, error, refusal, suggest, warning
from hulldown.kernel import memory
from hulldown.language import meanings
from hulldown.language.check.suspects import suspects
from hulldown.language.effects import Effects
from hulldown.language.model import Symbol, Value
from hulldown.play.engine.plugin_functions import PluginFunction
from hulldown.play.engine.quiet import fastest_engine, quietened
from hulldown.play.plugins.catalogue import discover

State = list[int]

_MOST_SUSPECTS = 4
_QUICK_LISTING = 0.05  # seconds, which no player notices
_FAULTS = {
    memory.OVERFLOW: ("overflow", "made a number too large", f"numbers go up to {memory.LARGEST}: add a limit"),
    memory.DIVISION_BY_ZERO: ("division-by-zero", "divided by zero", "say what happens when that number is 0"),
    memory.ENDLESS: ("endless", "goes on for ever", "make sure that something ends it, or that a side must decide"),
    memory.TOO_DEEP: ("endless", "sets itself off without end", "add a condition that breaks the chain"),
    memory.TOO_MANY_UNITS: ("too-many-units", "creates too many units", "withdraw removed units and use them again"),
    memory.TOO_MANY_CHOICES: ("too-many-choices", "offers too many choices at once", "split it into two decisions"),
    memory.BAD_DICE: (
        "too-many-dice",
        "rolls too many dice",
        "a pool keeps 100, or up to 1000 if that many are written out; a roll with needing can always have 1000",
    ),
    memory.GROUP_TOO_LARGE: (
        "too-large",
        "keeps too long a list",
        "use a shorter range; or give a track more room: a list of up to 200 units",
    ),
    memory.SHARED_CARDS: ("shared-cards", "moves cards that are not its side's in a secret step", "deal afterwards"),
    memory.TOO_MANY_FEATURES: ("too-many-features", "puts down too much terrain", "move removed features back"),
}


class Note(NamedTuple):
    """What the traced program reported. `private` is the side in whose secret copy it happened, or 0.

    The end of a secret step also has the `state` at that moment, which still holds every side's copy.
    """

    site: Site
    values: tuple[int, ...]
    private: int
    state: Sequence[int] = ()


def _is_asked_for(value: Value) -> bool:
    """Whether Python reads it, as it does the values that have a meaning by their name."""
    if any(it.fits(value) for it in (meanings.RESULT, meanings.PREVIEW, meanings.PREVIEW_BEARINGS)):
        return True
    return value.noun in ("stat", "check") and not value.removed


class Runtime:
    # Seconds that slow lists of choices may take in all, before it pays to compile their code as WebAssembly.
    patience = 1.0

    def __init__(
        self,
        effects: Effects,
        setup: Specialisation,
        probes: Sequence[Value],
        game: str,
        versions: Mapping[str, int],
        explain: Callable[[Iterable[Problem]], list[Problem]],
    ) -> None:
        self.effects, self.setup, self.ruleset = effects, setup, effects.ruleset
        self._explain = explain
        self._game, self._versions = game, versions
        self._hooks = self._plugin_functions()
        own = [value for value in self.ruleset.values if _is_asked_for(value)]
        self.traced = self._compile(True, [*own, *probes])
        self.layout, self.constants = self.traced.layout, self.traced.program.constants
        self.size = self.constants["STATE"]
        self.functions = self._hosts()
        self.notes: list[Note] | None = None
        self._waited = 0.0
        self._lock = threading.RLock()

    def _compile(self, traced: bool, probes: Sequence[Value] = (), learning: bool = False) -> Compiled:
        try:
            return compile_ruleset(self.effects, self.setup, traced, probes, self._hooks, learning)
        except RulesError as fault:
            raise RulesError(self._explain(fault.problems)) from None
        except RecursionError:
            at = self.ruleset.merged.layers[-1].at
            raise refusal("too-large", at, "these rules nest too deeply", "split long conditions into values") from None

    def plain(self, learning: bool = False) -> Compiled:
        """A new program that reports nothing, for bots to be linked into."""
        return self._compile(False, learning=learning)

    def _plugin_functions(self) -> dict[Symbol, Callable[..., Any]]:
        game, found = self._game, dict[Symbol, Callable[..., Any]]()
        offered = discover().functions(game)
        for value in (value for value in self.ruleset.values if value.noun == "function" and not value.removed):
            version = self._versions.get(value.name, 1)
            if version <= len(offered.get(value.name, ())):
                found[value] = offered[value.name][version - 1]
            elif value.name in offered:
                message = f"this was played with version {version} of {value.name}, which the plugin {game} lacks"
                raise self._error("newer-plugin", value.at, message, "install a newer release of the plugin")
            elif game in discover().games:
                message = f"the plugin {game} has no function called {value.name}"
                raise self._error("unknown-function", value.at, message, suggest(value.name, offered))
            else:
                message = f"{value.name} comes from the plugin {game}, which is not installed"
                raise self._error("missing-plugin", value.at, message, "install the plugin")
        return found

    def _hosts(self) -> dict[str, PluginFunction]:
        """The functions that could not be compiled in."""
        hosts = {}
        for index, value in enumerate(self.ruleset.values):
            if (name := f"function_{index}") in self.traced.program.hosts and value in self._hooks:
                hosts[name] = PluginFunction(self._hooks[value], *packings(value, self.layout))
        return hosts

    def slow_functions(self) -> list[Problem]:
        """A warning for each of the plugin's functions that cannot be compiled in, whether or not it is called."""
        problems = []
        for index, value in enumerate(self.ruleset.values):
            if value not in self._hooks or f"function_{index}_" in self.traced.program.functions:
                continue
            if obstacle := why_not_compiled(self._hooks[value], *packings(value, self.layout)):
                where = f"at {obstacle.at} " if obstacle.at else ""
                message = (
                    f"simulation will be far slower wherever {value.name} is called: "
                    f"it cannot be compiled, because {where}it {obstacle.reason}"
                )
                hint = "keep the Python function to integers, tuples, lists and plain loops"
                problems.append(warning("slow-function", value.at, message, hint))
        return self._explain(problems)

    def _error(self, code: str, at: Span, message: str, hint: str) -> RulesError:
        return RulesError(self._explain([error(code, at, message, hint)]))

    def fault_error(self, fault: Fault, compiled: Compiled) -> RulesError:
        """The same words, whichever engine ran into it."""
        site = compiled.sites[fault.site]
        if fault.code == memory.HOOK_FAILED:
            host = self.functions.get(f"function_{self.ruleset.values.index(site.subject)}")
            cause = host.failure if host else "it raised an error, gave the wrong shape, or overflowed 64 bits"
            message = (
                f'the function {site.subject.name} of the plugin {self._game}, called by "{site.origin.rule}", failed'
            )
            return self._error("plugin-function", site.origin.at, f"{message}: {cause}", "tell the plugin's author")
        code, deed, hint = _FAULTS[fault.code]
        message = f'"{site.origin.rule}" {deed}'
        if site.subject:
            message = "a chain never ends, or goes too deep: " + either((f'"{rule}"' for rule in site.subject), "and")
        elif blamed := suspects(self.effects, site.origin, fault.code == memory.ENDLESS):
            named = either(f'"{origin.rule}" at {origin.at}' for origin in blamed[:_MOST_SUSPECTS])
            if fault.code == memory.ENDLESS:
                message = f'"{site.origin.rule}", at {site.origin.at}, {deed}, most likely because of {named}'
                return self._error(code, blamed[0].at, message, hint)
            message += f", with a figure that comes from {named}"
        return self._error(code, site.origin.at, message, hint)

    @cached_property
    def _machine(self) -> PythonMachine:
        sites, itself = self.traced.sites, weakref.ref(self)

        def note(site: int, *values: int) -> int:
            if (runtime := itself()) and runtime.notes is not None:
                state = runtime.state() if sites[site].kind == "reveal" else ()
                runtime.notes.append(Note(sites[site], values, runtime.cells[memory.PRIVATE], state))
            return values[0] if values else 1

        hosts = {name: note for name in self.traced.program.hosts if name.startswith("note_")}
        return PythonEngine(self.traced.program).machine({**hosts, **self.functions})

    @cached_property
    def _names(self) -> dict[str, Any]:
        return self._machine.names

    @cached_property
    def cells(self) -> list[int]:
        """The machine's own array, which holds a game only inside `running`."""
        cells: list[int] = self._names["S"]
        return cells

    @contextmanager
    def running(
        self, state: Sequence[int], notes: list[Note] | None = None, telling: bool = False
    ) -> Iterator[list[int]]:
        """Put a game on the machine. If `telling`, its sentences are noted too. A rule that fails raises RulesError."""
        with self._lock:
            self.cells[: self.size] = state
            self.notes = notes
            self._names["WATCH"][memory.FUEL], self._names["WATCH"][memory.TELLING] = 0, telling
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

    def redealt(self, state: State, number: int) -> State:
        """The game as the deciding side might imagine it. Nothing that it cannot see has any part in the result."""
        with self.running(state):
            self._names["MIND"][0] = self.call("stream", number, 1 << 41)
            self.call("redeal")
            return self.state()

    def state(self) -> State:
        return self.cells[: self.size]

    def put_choice(self, cells: Sequence[int]) -> None:
        self.cells[self.size : self.size + len(cells)] = cells

    def listed(self) -> list[tuple[int, ...]]:
        """The choices of the game on the machine."""
        width, start = self.layout.width, process_time()
        if self._waited > self.patience:
            self._lister.write("S", 0, self.state())
            choices = self._lister.read("CHOICES", 0, self._lister.call("list_choices") * width)
        else:
            notes, self.notes = self.notes, None
            choices = self._names["CHOICES"][: self.call("list_choices") * width]
            self.notes = notes
            self._waited += max(0, process_time() - start - _QUICK_LISTING)
        return [tuple(choices[at : at + width]) for at in range(0, len(choices), width)]

    @cached_property
    def _lister(self) -> Machine:
        return fastest_engine(quietened(self.traced.program), "list_choices").machine(self.functions)

    def explain(self, function: str, *arguments: int) -> list[Note] | None:
        """None if a test holds, and otherwise what it noted."""
        notes: list[Note] = []
        self.notes = notes
        self._names["WATCH"][memory.FUEL] = 0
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

    def last_copy(self, state: Sequence[int], side: int) -> Sequence[int]:
        """A side's copy from the secret step that has just ended, or the game as it stood if the side took no part."""
        live = self.constants["LIVE"]
        start = live * (side + 1) if state[live + memory.FORK] >> side & 1 else live
        return state[start : start + live]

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
