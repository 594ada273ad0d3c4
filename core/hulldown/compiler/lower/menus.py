"""Compiles what bots and players ask of a decision: the list of its choices, a random one, and a ruling on one.

A random choice is drawn without making the list. Each way to fill all but the last parameter is drafted with the number
of candidates for the last; one candidate is drawn evenly from them all, and drawn again if it is not legal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from hulldown.compiler.ir.code import Code, X, all_of, cell, greatest, x
from hulldown.compiler.ir.routine import Pause
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.groups import bound
from hulldown.compiler.lower.offers import Offers, Plan
from hulldown.kernel import memory
from hulldown.language.model import Origin, Procedure, Term, Variable
from hulldown.language.types import AMOUNTS, PLACE, THINGS

LONGEST_MENU = 20_000
_DRAWS = 40  # before giving up, and making the list


@dataclass(eq=False)
class Menu:
    """`offsets` says where in the paused frame each variable lies, and `chooser` where the deciding side does."""

    offers: tuple[Procedure, ...]
    may_decline: bool
    offsets: dict[Variable, int]
    chooser: int
    origin: Origin


class _Candidates(NamedTuple):
    """Candidates that can be counted and indexed. Some may be nothing, or fail `test`."""

    size: X
    at: Callable[[X], X]
    test: Callable[[X], X] = lambda member: x(1)


class Menus(Offers):
    def most_choices(self, menus: list[Menu]) -> int:
        def most(offer: Procedure) -> int:
            rooms = [self._most_in(d) for d in offer.domains]
            return prod(max(15, 2 * n + 1) if p.type.item else n for p, n in zip(offer.parameters, rooms, strict=True))

        return min(max((sum(map(most, menu.offers)) for menu in menus), default=0) + 1, LONGEST_MENU)

    def _most_in(self, domain: Term) -> int:
        if domain.op == "numbers" and all(end.op in ("const", "option") for end in domain.args):
            return max(self.layout.figure(domain.args[1]) - self.layout.figure(domain.args[0]) + 1, 1)
        return 1000 if domain.type.member in AMOUNTS else self.room(domain)

    def write_menus(self, pauses: list[Pause]) -> None:
        paused = [pause for pause in pauses if isinstance(pause.subject, Menu)]
        self._most = self.program.constants["MOST_CHOICES"] = self.most_choices([pause.subject for pause in paused])
        self.program.arrays["CHOICES"] = self._most * self.layout.width
        self.program.arrays["DRAFTS"] = self._most * (self.layout.width + 1)
        writers = {"list_choices": self._write_list, "random_choice": self._write_random}
        for name, write in (writers | ({"rule_on_choice": self._write_ruling} if self.traced else {})).items():
            code = Code(name)
            code.assign(cell(memory.FUEL, "WATCH"), 0)
            frame = code.let(cell(memory.FRAME))
            number = code.let(cell(frame))
            for pause in paused:
                inner = Code(self.name(name))
                write(inner, pause.subject, self._recalled(inner, inner.parameter(), pause.subject))
                code.give_if(number.equals(pause.number), self.add(inner)(frame))
            self.add(code)

    def _recalled(self, code: Code, frame: X, menu: Menu) -> Env:
        used = {
            v
            for offer in menu.offers
            for t in (*offer.domains, *offer.memberships, *offer.conditions())
            for v in t.variables()
        }
        env, read = {}, dict[int, X]()
        for variable, offset in menu.offsets.items():
            if variable in used:
                if offset not in read:
                    read[offset] = code.let(frame + offset if variable.type.item else cell(frame + offset))
                env[variable] = self.typed(read[offset], variable.type, present=offset == menu.chooser)
        return env

    def _declining(self, menu: Menu) -> Iterator[list[X]]:
        if menu.may_decline:
            yield [x(len(self.layout.offers)), *[x(0)] * (self.layout.width - 1)]

    def _append(self, code: Code, array: str, at: X, cells: list[X], origin: Origin) -> None:
        self.fault(code, at >= self._most * len(cells), memory.TOO_MANY_CHOICES, origin)
        for offset, value in enumerate(cells):
            code.assign(cell(at + offset, array), value)
        code.assign(at, at + len(cells))

    def _write_list(self, code: Code, menu: Menu, env: Env) -> None:
        at = code.variable(0)
        for offer in menu.offers:
            for inner in self.legal(code, self.plan(offer), env):
                self._append(code, "CHOICES", at, self.cells_of(offer, inner), self.origin_of(offer))
        for cells in self._declining(menu):
            self._append(code, "CHOICES", at, cells, menu.origin)
        code.give(at // self.layout.width)

    def _write_ruling(self, code: Code, menu: Menu, env: Env) -> None:
        for offer in menu.offers:
            for _ in code.when(cell(self.choice.at()).equals(self.layout.offers.index(offer))):
                inner = {**env, **{variable: code.let(value) for variable, value in self.chosen(offer).items()}}
                code.give(self.passes([*offer.memberships, *self.conditions(offer)], inner))
        code.give(int(menu.may_decline))

    # Random choices

    def _write_random(self, code: Code, menu: Menu, env: Env) -> None:
        width = self.layout.width
        at, total = code.variable(0), code.variable(0)

        def draft(weight: X, cells: list[X], origin: Origin) -> None:
            code.assign(total, total + weight)
            self._append(code, "DRAFTS", at, [total, *cells], origin)

        unfinished = []
        for offer in menu.offers:
            plan = self.plan(offer, rings_first=True)
            if plan.group or not plan.stages or not self._indexable(plan.stages[-1].source):
                for inner in self.legal(code, self.plan(offer), env):
                    draft(x(1), self.cells_of(offer, inner), self.origin_of(offer))
                continue
            unfinished.append((offer, plan))
            for inner in self.legal(code, plan, env, len(plan.stages) - 1):
                weight = self._candidates(plan.stages[-1].source, inner).size
                draft(weight, self.cells_of(offer, inner), self.origin_of(offer))
        for cells in self._declining(menu):
            draft(x(1), cells, menu.origin)
        code.give_if(~total, 0)
        for _ in code.count(0, _DRAWS if unfinished else 1):
            drawn = code.let(self.kernel("dice", "whim", total))
            code.assign(at, 0)
            for _ in code.repeat_while(cell(at, "DRAFTS") <= drawn):
                code.assign(at, at + (width + 1))
            for offset in range(width):
                code.assign(cell(self.choice.at(offset)), cell(at + (offset + 1), "DRAFTS"))
            self._finish_draft(code, unfinished, env, code.let(cell(at, "DRAFTS") - 1 - drawn))
        if unfinished:
            code.give(self.kernel("turns", "listed_at_random"))

    def _finish_draft(self, code: Code, unfinished: list[tuple[Procedure, Plan]], env: Env, index: X) -> None:
        if not unfinished:
            code.give(1)
            return
        offer, plan = unfinished[0]
        for matches in code.either(cell(self.choice.at()).equals(self.layout.offers.index(offer))):
            if not matches:
                self._finish_draft(code, unfinished[1:], env, index)
                continue
            *head, last = plan.stages
            arguments, inner = self.chosen(offer), dict(env)
            for stage in head:
                inner[stage.variable] = self.typed(code.let(arguments[stage.variable]), stage.variable.type, True)
            candidates = self._candidates(last.source, inner)
            member = code.let(candidates.at(index))
            inner[last.variable] = self.typed(member, last.variable.type, present=True)
            present = x(1) if last.variable.type not in THINGS else member.something
            for _ in code.when(
                all_of([present, candidates.test(inner[last.variable]), self.passes(last.tests, inner)])
            ):
                code.assign(arguments[last.variable], member)
                code.give(1)

    def _indexable(self, group: Term) -> bool:
        if self.layout.table and group.type.member == PLACE:
            return True
        if group.op == "value" and group.data.noun != "function":
            return self._indexable(self._group_with_modifiers(group.data))
        if group.op == "where":
            return self._indexable(group.args[0])
        listed = ("places", "directions", "numbers", "ring", "neighbours", "side_units")
        if self.layout.table and group.op == "directions":
            return False
        return group.op in listed or (group.op == "side_enemies" and self.layout.duel)

    def _points(self, group: Term, env: Env) -> _Candidates:
        """A point that is suggested twice is drawn twice as often: finding repeats would cost more than the draw."""

        def write(code: Code, env: Env) -> None:
            count = code.variable(0)
            for _ in self.members(code, group, env, distinct=False):
                code.assign(count, count + 1)
            code.give(count)

        size = self.helper("candidates", [group], env, write)
        return _Candidates(size, lambda index: self.nth(group, env, index + 1, distinct=False))

    def _candidates(self, group: Term, env: Env) -> _Candidates:
        group, env = self.opened(group, env)
        if group.op == "where":
            source = self._candidates(group.args[0], env)
            return source._replace(
                test=lambda member: all_of(
                    [source.test(member), self.expression(group.args[1], bound(group, env, member))]
                )
            )
        if self.layout.table and group.type.member == PLACE:
            return self._points(group, env)
        values = [self.expression(argument, env) for argument in group.args]
        match group.op:
            case "numbers":
                return _Candidates(greatest(values[1] - values[0] + 1, 0), lambda index: values[0] + index)
            case "ring":
                key = self.read("key", values[0])
                return _Candidates(
                    self.ring_size(values[1]),
                    lambda index: self.read("place_at", key + self.read("ring", index)),
                    lambda member: values[0].something,
                )
            case "neighbours":
                return _Candidates(x(len(self.grid.directions)), lambda index: self.neighbour(values[0], index + 1))
            case "side_units" | "side_enemies":
                roster = self.roster(values[0] if group.op == "side_units" else self._opponent(group, values[0]))
                return _Candidates(cell(roster), lambda index: cell(roster + 1 + index))
        return _Candidates(x(self.layout.population(group.type.member)), lambda index: index + 1)
