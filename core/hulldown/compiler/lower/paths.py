"""Compiles paths as breadth-first searches, with the rules for each step written into them."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, cell, least
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.groups import bound
from hulldown.compiler.lower.summaries import Summaries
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

    def members_of_route(self, code: Code, route: Term, env: Env, distinct: bool) -> Iterator[X]:
        """The places that a shortest way to a goal enters, in order. There are none if it is out of reach."""

        def write(code: Code, env: Env, found: X) -> None:
            goal = code.let(self.expression(route.args[1], env))
            code.assign(cell(found), 0)
            code.give_if(~self.holds(route.args[0], env, goal), found)
            self._trace(code, route.args[0], env, goal, found)
            # No path leads there, so it is reached in one bound.
            code.assign(cell(found), 1)
            code.assign(cell(found + 1), goal)
            code.give(found)

        return self._listed(code, route, self.helper("route", [route], env, write, self.scratch(self.grid.size + 1)))

    def _trace(self, code: Code, group: Term, env: Env, goal: X, found: X) -> None:
        """Return the route by the first of a group's paths that leads to the goal."""
        group, env = self.opened(group, env, code)
        if group.op == "if":
            for holds in code.either(self.expression(group.args[0], env)):
                self._trace(code, group.args[1 if holds else 2], env, goal, found)
        elif group.op in ("joined", "where"):
            for part in group.args if group.op == "joined" else group.args[:1]:
                self._trace(code, part, env, goal, found)
        elif group.op == "path":
            (start, steps), trail = self._ends(code, group, env), self.scratch(self.grid.size + 1)
            for place in self._search(code, group, env, start, steps, goal, trail):
                for _ in code.when(place.equals(goal)):
                    length, back = code.variable(0), code.variable(goal)
                    for _ in code.repeat_while(back.differs(start)):
                        code.assign(length, length + 1)
                        code.assign(back, cell(trail + back))
                    code.assign(cell(found), length)
                    code.assign(back, goal)
                    for index in code.count(0, length):
                        code.assign(cell(found + length - index), back)
                        code.assign(back, cell(trail + back))
                    code.give(found)

    def _ends(self, code: Code, path: Term, env: Env) -> tuple[X, X]:
        start, steps = (self.expression(argument, env) for argument in path.args[:2])
        return code.let(start), code.let(least(steps, self.grid.size))

    def _asks(self, path: Term, which: int, env: Env, here: X, there: X) -> X:
        """Whether a step may be taken (0), or ends the move (1)."""
        step = path.args[2]
        here, there = (self.typed(place, PLACE, present=True) for place in (here, there))
        return self.expression(step.args[which], bound(step, bound(path, env, here), there))

    def _search(
        self, code: Code, path: Term, env: Env, start: X, steps: X, goal: X | None = None, trail: X | None = None
    ) -> Iterator[X]:
        """Each place once. One that ended a move may still be passed through, if it is entered another way.

        At `trail`, each place is given the one that it was entered from.
        """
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
                        if trail is not None:
                            code.assign(cell(trail + there), here)
                        for _ in code.when(cell(marks + there) < reached):
                            code.assign(cell(marks + there), reached)
                            yield there
                        for _ in code.when(all_of([left, ~self._asks(path, 1, env, here, there)])):
                            code.assign(cell(marks + there), queued)
                            code.assign(cell(queue + tail), there)
                            code.assign(tail, tail + 1)
