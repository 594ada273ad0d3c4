"""The function that compiles each op. Each table is also the decorator that enters one:

    @registry.value(ops.NEGATIVE)
    def negative(cx: Context, term: Term, number: X) -> X:
        return -number

A function is given its operands compiled already. A lazy one is given the variables in reach instead, and compiles what
it needs: for an operand that is a group, binds a variable, or may be left unevaluated.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from hulldown.compiler.ir.code import Code, X
from hulldown.compiler.lower.context import BlockScope, Context, Env
from hulldown.language.model import Term
from hulldown.language.registry import Registry

# The value of an expression: `(cx, term, *operands)`, or lazily `(cx, term, env)`.
value = Registry[Callable[..., X]]()
lazy_value = Registry[Callable[[Context, Term, Env], X]]()

# A loop over a group, which yields each member: `(cx, code, *operands)`, or lazily `(cx, code, group, env, distinct)`.
members = Registry[Callable[..., Iterator[X]]]()
lazy_members = Registry[Callable[[Context, Code, Term, Env, bool], Iterator[X]]]()

# Whether a thing is in a group, for one that can tell without its loop: `(cx, group, env, thing)`.
membership = Registry[Callable[[Context, Term, Env, X], X]]()

# A statement: `(cx, scope, term)`.
statement = Registry[Callable[[Context, BlockScope, Term], None]]()

# An op that never stands alone, with the function that reads it as a part of something else.
part = Registry[Callable[..., object]]()
