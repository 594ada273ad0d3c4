"""Compiles what is worked out from a group, such as its count, as a function around its loop."""

from __future__ import annotations

from hulldown.compiler.board.grid import FAR
from hulldown.compiler.ir.code import Code, X, cell, greatest, least, pick
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.groups import Groups, bound
from hulldown.kernel import memory
from hulldown.kernel.shapes_layout import NEVER
from hulldown.language.model import Term


class Summaries(Groups):
    def _summary(self, term: Term, env: Env) -> X:
        write = getattr(self, f"_write_{term.op}")
        return self.helper(term.op, [term], env, lambda code, env: write(code, term, env))

    compile_all = compile_total = compile_first = compile_last = compile_least_by = _summary
    compile_highest = compile_lowest = compile_shortest = _summary

    def compile_count(self, term: Term, env: Env) -> X:
        group = term.args[0]
        if group.op == "side_units":
            return cell(self.roster(self.expression(group.args[0], env))).within(0, self.layout.units)
        if group.op == "var":
            return cell(env[group.data]).within(0, self.room(group))
        return self._summary(term, env)

    def compile_any(self, term: Term, env: Env) -> X:
        if term.args[0].op in ("side_units", "var"):
            return self.compile_count(term, env).differs(0)
        return self._summary(term, env)

    def _write_any(self, code: Code, term: Term, env: Env) -> None:
        for _ in self.members(code, term.args[0], env, distinct=False):
            code.give(1)
        code.give(0)

    def _write_all(self, code: Code, term: Term, env: Env) -> None:
        for member in self.members(code, term.args[0], env, distinct=False):
            code.give_if(~self.expression(term.args[1], bound(term, env, member)), 0)
        code.give(1)

    def _write_count(self, code: Code, term: Term, env: Env) -> None:
        count = code.variable(0)
        for _ in self.members(code, term.args[0], env):
            code.assign(count, count + 1)
        code.give(count.within(0, memory.LARGEST // 1000))

    def _write_total(self, code: Code, term: Term, env: Env) -> None:
        total = code.variable(0)
        for member in self.members(code, term.args[0], env):
            code.assign(total, total + member)
        code.give(self.checked(total.within(-memory.LARGEST - 1, memory.LARGEST), term.origin))

    def _write_first(self, code: Code, term: Term, env: Env) -> None:
        for member in self.members(code, term.args[0], env, distinct=False):
            code.give(member)
        code.give(0)

    def _write_last(self, code: Code, term: Term, env: Env) -> None:
        last = code.variable(0)
        for member in self.members(code, term.args[0], env):
            code.assign(last, member)
        code.give(self.typed(last, term.type))

    def _write_highest(self, code: Code, term: Term, env: Env) -> None:
        """Of an empty group it is 0, but the shortest of no distances is as far as nowhere."""
        none = -memory.LARGEST - 1 if term.op == "highest" else memory.LARGEST + 1
        best = code.variable(none)
        for member in self.members(code, term.args[0], env, distinct=False):
            code.assign(best, (greatest if term.op == "highest" else least)(best, member))
        code.give(pick(best.equals(none), (NEVER if self.layout.table else FAR) if term.op == "shortest" else 0, best))

    _write_lowest = _write_shortest = _write_highest

    def _write_least_by(self, code: Code, term: Term, env: Env) -> None:
        best, record = code.variable(0), code.variable(memory.LARGEST + 1)
        for member in self.members(code, term.args[0], env, distinct=False):
            measure = code.let(self.expression(term.args[1], bound(term, env, member)))
            for _ in code.when(measure < record):
                code.assign(best, member)
                code.assign(record, measure)
        code.give(self.typed(best, term.type))
