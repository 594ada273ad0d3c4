"""Which calls are written out in place. A call costs about twenty nodes' time, but each copy has to be compiled."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from hulldown.compiler.engines.wasm.survey import Survey, survey_of
from hulldown.compiler.ir.program import Program

# In nodes, with all that is inlined in its turn.
_ANYWHERE = 50
_IN_LOOPS = 200
_ONLY_CALL = 600
_MOST_GROWTH = 3000  # of one function
_WHOLE = 8000  # of a call in a hot function, with all that it calls
_MOST_HOT_GROWTH = 12000
_CALL = 10  # what a call that is not inlined counts for
_DEEPEST = 12


class Inlining:
    def __init__(self, program: Program) -> None:
        self._functions, self._hot = program.functions, program.hot
        self._wholes: dict[str, int] = {}
        self._surveys: dict[str, Survey] = {}
        self._weights: dict[str, int] = {}

    def survey(self, name: str) -> Survey:
        if name not in self._surveys:
            self._surveys[name] = survey_of(self._functions[name].body)
        return self._surveys[name]

    def pays(self, name: str, active: list[str], looping: bool, growth: int) -> bool:
        """For a call in the last of `active`, which is written inside the others. The first has grown by `growth`."""
        if name not in self._functions or name in active or name in self._hot or len(active) > _DEEPEST:
            return False
        if active[0] in self._hot and self._whole(name) <= _WHOLE and growth <= _MOST_HOT_GROWTH:
            return True
        weight = self._weight(name)
        if growth + weight > _MOST_GROWTH:
            return False
        if weight <= (_IN_LOOPS if looping else _ANYWHERE):
            return True
        return weight <= _ONLY_CALL and all(self._calls[each] == 1 for each in (name, *active[1:]))

    def _weight(self, name: str, depth: int = 0) -> int:
        """Its size, with that of the small functions that it calls."""
        if name not in self._weights:
            found = self.survey(name)
            weight = self._weights[name] = found.size  # stands in while a cycle runs
            for callee, looping in found.calls if depth < _DEEPEST else ():
                if callee in self._functions:
                    inner = self._weight(callee, depth + 1)
                    weight += inner if inner <= (_IN_LOOPS if looping else _ANYWHERE) else _CALL
            self._weights[name] = weight
        return self._weights[name]

    def _whole(self, name: str, depth: int = 0) -> int:
        """Its size with all that it calls, however large."""
        if name not in self._wholes:
            found, self._wholes[name] = self.survey(name), _WHOLE + 1  # stands in while a cycle runs
            if depth < _DEEPEST:
                inner = (self._whole(callee, depth + 1) for callee, _ in found.calls if callee in self._functions)
                self._wholes[name] = found.size + sum(inner)
        return self._wholes[name]

    @cached_property
    def _calls(self) -> Counter[str]:
        return Counter(callee for name in self._functions for callee, _ in self.survey(name).calls)
