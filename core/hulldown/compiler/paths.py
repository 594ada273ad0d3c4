"""Compiles paths as breadth-first searches, with the rules for each step written into them."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.code import Code, X, all_of, cell, least
from hulldown.compiler.context import Env
from hulldown.compiler.groups import bound
from hulldown.compiler.summaries import Summaries
from hulldown.kernel.memory import STAMP
from hulldown.language.model import Term
from hulldown.language.types import PLACE


class Paths(Summaries):
    def members_of_path(self, code: Code, path: Term, env: Env, distinct: bool) -> Iterator[X]:
        def write(code: Code, env: Env, found: X) -> None:
            count = code.variable(0)
            for place in self._search(code, path, env, *self._ends(code, path, env)):
                code.assign(count, count + 1)
                code.assign(cell(found + count), place)
            code.assign(cell(found), count)
            code.give(found)

        return self._listed(code, path, self.helper("reach", [path], env, write, self.scratch(self.grid.size + 1)))

    def reaches(self, path: Term, env: Env, goal: X) -> X:
        def write(code: Code, env: Env, goal: X) -> None:
            start, steps = self._ends(code, path, env)
            code.give_if(goal.equals(start), 0)
            code.give_if(self.vector("distance", start, goal) > steps, 0)
            # The straight way is usually open, and if it is not, it makes the best explanation.
            here = code.variable(start)
            for _ in code.count(0, steps):
                there = code.let(self.neighbour(here, self.vector("direction", here, goal)))
                code.break_if(~all_of([there.something, self._asks(path, 0, env, here, there)]))
                code.give_if(there.equals(goal), 1)
                code.break_if(self._asks(path, 1, env, here, there))
                code.assign(here, there)
            for place in self._search(code, path, env, start, steps, goal):
                code.give_if(place.equals(goal), 1)
            code.give(0)

        return self.helper("reaches", [path], env, write, goal)

    def _ends(self, code: Code, path: Term, env: Env) -> tuple[X, X]:
        start, steps = (self.expression(argument, env) for argument in path.args[:2])
        return code.let(start), code.let(least(steps, self.grid.size))

    def _asks(self, path: Term, which: int, env: Env, here: X, there: X) -> X:
        """Whether a step may be taken (0), or ends the move (1)."""
        step = path.args[2]
        here, there = (self.typed(place, PLACE, present=True) for place in (here, there))
        return self.expression(step.args[which], bound(step, bound(path, env, here), there))

    def _search(self, code: Code, path: Term, env: Env, start: X, steps: X, goal: X | None = None) -> Iterator[X]:
        """Each place once. One that ended a move may still be passed through, if it is entered another way."""
        marks, queue = self.scratch(self.grid.size + 1), self.scratch(self.grid.size + 1)
        reached = code.let(cell(STAMP, "WATCH") + 1)
        queued = code.let(reached + 1)
        code.assign(cell(STAMP, "WATCH"), queued)
        code.assign(cell(marks + start), queued)
        code.assign(cell(queue), start)
        head, tail, left = code.variable(0), code.variable(1), code.variable(steps)
        for _ in code.repeat_while(all_of([left > 0, head < tail])):
            code.assign(left, left - 1)
            ring = code.variable(head)
            code.assign(head, tail)
            for index in code.count(ring, head):
                here = code.let(cell(queue + index))
                for there in self._each_neighbours(code, here):
                    tests = [cell(marks + there) < queued]
                    if goal is not None:
                        tests.append(self.vector("distance", there, goal) <= left)
                    for _ in code.when(all_of([*tests, self._asks(path, 0, env, here, there)])):
                        for _ in code.when(cell(marks + there) < reached):
                            code.assign(cell(marks + there), reached)
                            yield there
                        for _ in code.when(all_of([left, ~self._asks(path, 1, env, here, there)])):
                            code.assign(cell(marks + there), queued)
                            code.assign(cell(queue + tail), there)
                            code.assign(tail, tail + 1)
