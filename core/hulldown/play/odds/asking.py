"""Reads an expression that a player asks the odds of, and works it out in any state."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from weakref import WeakKeyDictionary

from hulldown.documents.problems import Problem, RulesError, Span, raise_any, refusal
from hulldown.language import ops
from hulldown.language.model import Value
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.vocabulary import Name, Vocabulary, outranking
from hulldown.language.types import FEATURE, TRUTH, UNIT
from hulldown.play.engine.runtime import Note, State
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.odds.quantities import SCALES
from hulldown.play.prepared import Prepared
from hulldown.play.views import StateReader

CHECKING = threading.Lock()  # the checker of loaded rules gathers the problems of one question at a time

_FILE = "<of>"
_LEAD = "value asked: "
_HINT = "write a number as a rule would, such as: b1's damage, or: number of blue's units"
_MOST_KEPT = 16
_PROBES: WeakKeyDictionary[LoadedRules, dict[object, Value]] = WeakKeyDictionary()  # so that each is compiled once


def check_average(probe: Value, text: str, at: Span) -> None:
    """Raises RulesError unless it has one."""
    if probe.type not in (*SCALES, TRUTH):
        hint = f"count them, as in: number of ({text})" if probe.type.item else _HINT
        raise refusal("wrong-type", at, f"{text} is {probe.type}, and only a number has an average", hint)


class Question:
    """Its units and features go by the ids that they have in `state`. Raises RulesError."""

    def __init__(self, prepared: Prepared, state: State, text: str) -> None:
        self.prepared, self.text, naming = prepared, " ".join(text.split()), prepared.naming(state)
        units = [naming.text(UNIT, unit) for unit in StateReader(prepared, state).things(UNIT)]
        key = self.text, tuple(units), tuple(naming.things[FEATURE]) if prepared.layout.table else ()
        with self._blamed():
            with CHECKING:
                probes = _PROBES.setdefault(prepared.loaded, {})
                if len(probes) > _MOST_KEPT:
                    probes.clear()
                self.probe = probes.get(key) or probes.setdefault(key, _checked(prepared.loaded, *key))
            self._pieces = {it: naming.read(it.type, it.name) for it in self.probe.parameters}
            self._cell = self._cell_read()
            if self._cell is None:
                self._runtime = prepared.loaded.runtime(prepared.runtime.setup, (self.probe,))

    def _cell_read(self) -> int | None:
        """A plain track needs nothing compiled, unless there may be a secret in it."""
        term = self.probe.base
        plain = term.op is ops.TRACK and all(owner.op is ops.VAR for owner in term.args)
        if not plain or self.prepared.ruleset.has_unseen:
            return None
        return self.prepared.layout.tracks[term.data] + sum(self._pieces[owner.data] for owner in term.args)

    def answer(self, state: State, notes: list[Note]) -> int:
        if self._cell is not None:
            return state[self._cell]
        with self._blamed(), self._runtime.running(state, notes):
            return self._runtime.call(self._runtime.traced.probes[self.probe], *self._pieces.values())

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        """Its problems quote it, and have no file."""

        def quoted(problem: Problem) -> Problem:
            column = min(max(problem.column - len(_LEAD), 1), len(self.text) + 1)
            hint = _HINT if not problem.hint or "value NAME" in problem.hint else problem.hint
            return replace(problem, file="", line=0, column=column, quote=self.text, hint=hint)

        try:
            yield
        except RulesError as fault:
            raise RulesError(quoted(it) if it.file == _FILE else it for it in fault.problems) from None


def _checked(loaded: LoadedRules, text: str, units: tuple[str, ...], features: tuple[str, ...]) -> Value:
    checker, layer, at = loaded.checker, len(loaded.merged.layers) - 1, Span(_FILE, 1)
    sees, words = checker.names.sees(layer), set(re.findall(r"\w+", text.lower()))
    units, features = (tuple(name.lower() for name in ids) for ids in (units, features))
    names = [Name(word, "value") for word in words if checker.names.find(word, sees, Value)]
    names += [Name(word, "thing") for word in words if word in units + features or checker.names.find_all(word, sees)]
    if not text:
        raise refusal("syntax", at, "there is no number to work out", _HINT)
    file, faults = parse(_LEAD + text, _FILE, Vocabulary(outranking(names, loaded.ruleset.edition)))
    raise_any(faults)
    if not isinstance(found := file.items[0], syntax.Value):
        raise refusal("syntax", at, "this cannot be read", _HINT)
    problems = checker.names.problems = []
    probe = checker.condition(found.base, layer, text, list(units), at, features, None)
    raise_any(problems)
    check_average(probe, text, at)
    if any(term.op is ops.RAN for term in probe.base.walk()):
        raise refusal("misplaced", at, "only an example can ask what ran", "ask for a track that it changes")
    return probe
