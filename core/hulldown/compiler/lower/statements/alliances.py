"""Making and breaking alliances."""

from __future__ import annotations

from hulldown.compiler.ir.code import all_of, x
from hulldown.compiler.lower import registry
from hulldown.compiler.lower.context import BlockScope, Context
from hulldown.compiler.lower.expressions.sides import allied
from hulldown.compiler.lower.state import touch, track_cell
from hulldown.compiler.lower.statements.blocks import arguments
from hulldown.language import ops
from hulldown.language.model import Term
from hulldown.language.types import SIDE


@registry.statement(ops.MAKE_ALLIES, ops.MAKE_ENEMIES)
def change_alliance(cx: Context, scope: BlockScope, term: Term) -> None:
    assert cx.ruleset.pacts
    code, (one, other), joining = scope.routine, arguments(cx, scope, term), term.op is ops.MAKE_ALLIES
    changes = ~allied(cx, one, other) if joining else allied(cx, one, other)
    for _ in code.when(all_of([one.something, other.something, one.differs(other), changes])):
        for side, partner in ((one, other), (other, one)):
            held = track_cell(cx, cx.ruleset.pacts, side)
            code.assign(held, held ^ x(1) << partner)
        for aspect in term.op.writes:
            touch(cx, code, aspect)
        cx.report(code, "allies" if joining else "enemies", term.origin, None, (SIDE, one), (SIDE, other))
