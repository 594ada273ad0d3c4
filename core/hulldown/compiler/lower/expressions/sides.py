"""The sides and their teams, and how the game stands."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, greatest, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import Context, Env
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Term


@registry.value(ops.FIRST_SIDE, ops.ACTING_SIDE)
def kept_side(cx: Context, term: Term) -> X:
    return cx.typed(cell(memory.FIRST if term.op is ops.FIRST_SIDE else memory.ACTING), term.type)


@registry.value(ops.PHASE)
def phase(cx: Context, term: Term) -> X:
    return cell(memory.PHASE)


@registry.value(ops.GAME_OVER)
def game_over(cx: Context, term: Term) -> X:
    return cell(memory.ENDING).differs(0)


@registry.value(ops.BEATEN, ops.VICTORIOUS)
def standing(cx: Context, term: Term, side: X) -> X:
    return is_beaten(side) if term.op is ops.BEATEN else (cell(memory.WINNERS) >> side & 1).within(0, 1)


def is_beaten(side: X) -> X:
    return (cell(memory.BEATEN) >> side & 1).within(0, 1)


def is_passed_over(cx: Context, side: X) -> X:
    """Whether nobody would answer for it."""
    return any_of([is_beaten(side), side > cx.layout.sides]) if cx.ruleset.unplayed else is_beaten(side)


@registry.value(ops.TEAM)
def team(cx: Context, term: Term, side: X) -> X:
    return cx.look_up([0, *map(cx.layout.team_of, range(1, cx.layout.all_sides + 1))], side)


def in_one_team(cx: Context, one: X, other: X) -> X:
    """Of two sides, neither of which is nothing."""
    layout = cx.layout
    if layout.teams == layout.sides:
        return one.equals(other)
    if not cx.ruleset.unplayed:
        return ~((one - other) % layout.teams)
    teams = [0, *map(layout.team_of, range(1, layout.all_sides + 1))]
    return cx.look_up(teams, one).equals(cx.look_up(teams, other))


def allied(cx: Context, one: X, other: X) -> X:
    """As the teams have it, unless the rules have since changed that."""
    if not cx.ruleset.pacts:
        return in_one_team(cx, one, other)
    return in_one_team(cx, one, other).differs(cell(one + cx.layout.tracks[cx.ruleset.pacts]) >> other & 1)


@registry.value(ops.ALLIED)
def is_allied(cx: Context, term: Term, one: X, other: X) -> X:
    return all_of([one.something, other.something, allied(cx, one, other)])


@registry.value(ops.OPPONENT)
def opponent(cx: Context, term: Term, side: X) -> X:
    """The next enemy in order that is not beaten."""
    if cx.layout.duel:
        return other_of_two(cx, side)
    count = cx.layout.sides

    def write(code: Code, env: Env, side: X) -> None:
        for step in code.count(0, count if cx.ruleset.unplayed else count - 1):
            other = code.let((side + step) % count + 1)
            code.give_if(all_of([side.differs(0), ~allied(cx, side, other), ~is_beaten(other)]), other)

    return cx.helper("opponent", [], {}, write, side).within(0, count)


def other_of_two(cx: Context, side: X) -> X:
    return x(3) - side if side.low > 0 else cx.look_up((0, 2, 1), side)


@registry.members(ops.SIDES)
def sides(cx: Context, code: Code) -> Iterator[X]:
    count = cx.layout.sides
    return map(x, range(1, count + 1)) if count <= 2 else code.count(1, count + 1)


@registry.members(ops.TEAMMATES)
def teammates(cx: Context, code: Code, side: X) -> Iterator[X]:
    """Its whole team, itself included."""
    for other in code.count(1, cx.layout.all_sides + 1):
        yield from (other for _ in code.when(all_of([side.something, in_one_team(cx, side, other)])))


@registry.members(ops.TURN_ORDER)
def turn_order(cx: Context, code: Code) -> Iterator[X]:
    first = code.let(greatest(cell(memory.FIRST), 1) - 1)
    for step in code.count(0, cx.layout.sides):
        side = code.let((first + step) % cx.layout.sides + 1)
        yield from (side for _ in code.when(~is_beaten(side)))
