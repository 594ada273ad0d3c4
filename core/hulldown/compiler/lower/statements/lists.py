"""Lists: reading them, changing them, and laying together what secret steps did to them."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, cell, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context, Env
from hulldown.compiler.lower.state import touch
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.compiler.lower.terms import listed, operands
from hulldown.language import ops
from hulldown.language.model import Origin, Term, Track


def list_address(cx: Context, track: Track, holder: X | None = None) -> X:
    return (x(0) if holder is None else holder) * (cx.layout.list_room(track) + 1) + cx.layout.lists[track]


def each_list(cx: Context, code: Code, track: Track) -> Iterator[X]:
    """The address of each holder's."""
    holders = code.count(1, cx.layout.population(track.on) + 1) if track.on else [x(0)]
    return (code.let(list_address(cx, track, holder)) for holder in holders)


@registry.lazy_members(ops.LISTED)
def entries(cx: Context, code: Code, group: Term, env: Env, distinct: bool) -> Iterator[X]:
    return listed(cx, code, group, list_address(cx, group.data, *operands(cx, group, env)))


@registry.value(ops.HEAD)
def head(cx: Context, term: Term) -> X:
    return cx.typed(cell(list_address(cx, term.data) + 1), term.type)


@registry.statement(ops.APPEND, ops.DROP, ops.EMPTY_LIST)
def change(cx: Context, scope: BlockScope, term: Term) -> None:
    code, track, given = scope.routine, term.data, arguments(cx, scope, term)
    entry, holder = (given[:0], given) if term.op is ops.EMPTY_LIST else (given[:1], given[1:])
    address = list_address(cx, track, *holder)
    for _ in code.when(all_of(thing.something for thing in holder)):
        if term.op is ops.APPEND:
            limit = cx.layout.list_room(track), cx.site("fault", term.origin)
            code.do(cx.kernel("sums", "append", address, *entry, *limit))
            changed = x(1)
        else:
            changed = cx.kernel("sums", "drop_first" if entry else "empty_list", address, *entry)
        for _ in code.when(changed):
            touch(cx, code, track)
            if not track.unlisted:
                things = zip((argument.type for argument in term.args), given, strict=True)
                cx.report(code, term.op.name, term.origin, track, *things)


@registry.statement(ops.PUT_OFF)
def tell_of_errand(cx: Context, scope: BlockScope, term: Term) -> None:
    things = zip((argument.type for argument in term.args), arguments(cx, scope, term), strict=True)
    cx.report(scope.routine, "later", term.origin, term.data, *things)


def empty_all(cx: Context, code: Code, track: Track) -> None:
    for address in each_list(cx, code, track):
        code.do(cx.kernel("sums", "empty_list", address))
    touch(cx, code, track)


def write_merging(cx: Context) -> None:
    code = Code("merge_lists")
    before, after = code.parameter(), code.parameter()
    for track in cx.ruleset.lists:
        limit = cx.layout.list_room(track), cx.site("fault", Origin(track.name, track.at))
        for address in each_list(cx, code, track):
            code.do(cx.kernel("sums", "merge_list", address, before + address, after + address, *limit))
    cx.add(code)
