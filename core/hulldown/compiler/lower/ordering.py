"""Compiles the groups that are kept or ordered: piles of cards, sets of words, and sorted or numbered members."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, cell, pick, x
from hulldown.compiler.lower.context import Env
from hulldown.compiler.lower.geometry import Geometry
from hulldown.compiler.lower.groups import bound
from hulldown.language.model import Term


class Ordering(Geometry):
    def address(self, term: Term, owner: list[X]) -> X:
        """Of a track, or of a pile."""
        return (owner[0] if owner else x(0)) + self.layout.tracks[term.data]

    def _held_by(self, term: Term, env: Env) -> X:
        return self.address(term, [self.expression(argument, env) for argument in term.args])

    def members_of_pile(self, code: Code, pile: Term, env: Env, distinct: bool) -> Iterator[X]:
        card = code.variable(cell(self._held_by(pile, env)))
        for _ in code.repeat_while(card):
            yield self.typed(card, pile.type.member, present=True)
            code.assign(card, cell(card + self.layout.next_card))

    def _by_card(self, term: Term, card: X) -> X:
        return self.look_up((0, *term.data), card)

    # A set of words has a bit for each of its type's, in order.

    def members_of_track(self, code: Code, track: Term, env: Env, distinct: bool) -> Iterator[X]:
        bits, words = code.let(cell(self._held_by(track, env))), [*map(self.ruleset.word, track.type.member.words)]
        for index in code.count(0, len(words)):
            yield from (code.let(self.look_up(words, index)) for _ in code.when(bits >> index & 1))

    def _bit(self, words: tuple[str, ...], word: X) -> X:
        return self.look_up(
            [0, *(1 << words.index(known) if known in words else 0 for known in self.ruleset.words)], word
        )

    def bits_of(self, group: Term, words: tuple[str, ...], env: Env) -> X:
        def write(code: Code, env: Env) -> None:
            bits = code.variable(0)
            for word in self.members(code, group, env, distinct=False):
                code.assign(bits, bits | self._bit(words, word))
            code.give(bits)

        return self.helper("bits", [group], env, write)

    def holds(self, group: Term, env: Env, thing: X) -> X:
        group, env = self.opened(group, env)
        if group.op == "track":
            return (cell(self._held_by(group, env)) & self._bit(group.type.member.words, thing)).differs(0)
        if group.op == "pile":
            return all_of([thing.something, cell(thing + self.layout.card_pile).equals(self._held_by(group, env))])
        return super().holds(group, env, thing)

    # Order

    def members_of_sorted(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        room, site = self.room(group), self.site("fault", group.origin)
        members, keys = self.scratch(room + 1), self.scratch(room + 1)
        code.assign(cell(members), 0)
        for member in self.members(code, group.args[0], env):
            key = self.expression(group.args[1], bound(group, env, member))
            code.do(self.kernel("sums", "insert_by_key", members, keys, member, key, room, site))
        return self._listed(code, group, members)

    def members_of_weighted(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        for member in self.members(code, group.args[0], env, distinct):
            yield from (member for _ in code.count(0, self.expression(group.args[1], bound(group, env, member))))

    def members_of_first_few(self, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
        left = code.variable(self.expression(group.args[1], env))
        for member in self.members(code, group.args[0], env):
            for _ in code.when(left > 0):
                code.assign(left, left - 1)
                yield member

    def compile_item(self, term: Term, env: Env) -> X:
        """Past the end it is 0, or nothing."""
        group, wanted = term.args[0], self.expression(term.args[1], env)
        if group.op == "var" and wanted.cost < 4:
            inside = all_of([wanted >= 1, wanted <= cell(env[group.data])])
            return self.typed(pick(inside, cell(env[group.data] + wanted), 0), term.type)
        return self.typed(self.nth(group, env, wanted, distinct=True), term.type)

    def nth(self, group: Term, env: Env, wanted: X, distinct: bool) -> X:
        def write(code: Code, env: Env, wanted: X) -> None:
            left = code.variable(wanted)
            for member in self.members(code, group, env, distinct):
                code.give_if(left.equals(1), member)
                code.assign(left, left - 1)
            code.give(0)

        return self.helper("item" if distinct else "candidate", [group], env, write, wanted)

    def compile_position(self, term: Term, env: Env) -> X:
        def write(code: Code, env: Env, thing: X) -> None:
            position = code.variable(0)
            for member in self.members(code, term.args[0], env):
                code.assign(position, position + 1)
                code.give_if(member.equals(thing), position)
            code.give(0)

        return self.helper("position", [term.args[0]], env, write, self.expression(term.args[1], env))

    def compile_chart(self, term: Term, env: Env) -> X:
        rows = list(zip(term.args[::2], term.args[1::2], strict=True))
        by_word = all(test.op == "equal" and test.args[1].op == "const" and test.args[1].type.words for test, _ in rows)
        if rows and by_word and all(entry.op == "const" for _, entry in rows):
            entries = {test.args[1].data: entry.data for test, entry in reversed(rows)}
            table = [entries.get(word, 0) for word in range(len(self.ruleset.words) + 1)]
            return self.look_up(table, self.expression(rows[0][0].args[0], env))
        result = x(0)
        for test, entry in reversed(rows):
            result = pick(self.expression(test, env), self.expression(entry, env), result)
        return result
