"""Checks that need the whole ruleset: values that depend on themselves, and deeds where they cannot be done."""

from __future__ import annotations

from hulldown.documents.problems import either
from hulldown.language import ops
from hulldown.language.check.names import Names
from hulldown.language.effects import Effects
from hulldown.language.meanings import SCORE
from hulldown.language.model import Origin, Term, Value, walk
from hulldown.language.types import NUMBER, SHAPE, SIDE, UNKNOWN


def _cancels_outside(body: Term, effects: Effects) -> bool:
    return any(term.op is ops.CANCEL and term.data not in effects.runs(body) for term in body.walk())


def _too_open(body: Term, effects: Effects) -> Term | None:
    """Something that a secret step leads to, and that cannot be laid together afterwards."""
    barred = (ops.SECRETLY, ops.CREATE, ops.MUSTER, ops.PUT_FEATURE, ops.MOVE_FEATURE, ops.REMOVE_FEATURE)
    return next((term for term in effects.terms_run(body) if term.op in barred), None)


def _keeps_a_shape(term: Term) -> bool:
    if term.op in (ops.LET, ops.CALL, ops.EQUAL, ops.IN, ops.LIST) and any(part.type == SHAPE for part in term.args):
        return True
    passed_on = term.op is ops.VALUE and term.data.noun == "function"
    return not passed_on and term.op is not ops.HOST and any(part.type.item == SHAPE for part in term.args)


def check_soundness(names: Names, effects: Effects) -> None:
    _check_cycles(names, effects)
    values = sorted(names.ruleset.values, key=effects.size)
    if vast := next((v for v in values if effects.size(v) > 1_000_000 or effects.size(v, True) > 20_000), None):
        hint = "use each value that it rests on fewer times, or keep a result in a track"
        names.report("too-large", vast.at, f"{vast.name} is too long once the values in it are written out", hint)
    for term in effects.all_terms(sentences=True):
        _check_deed(term, names, effects)
    score = names.find(SCORE.name, (0,), Value)
    if score and score.type != UNKNOWN and (score.type != NUMBER or [p.type for p in score.parameters] != [SIDE]):
        message = "score tells bots how well a side stands, so it must be a number for a side"
        names.report("wrong-type", score.at, message, "write: value score(side: side): ...")


def _lacks_ground(needs: ops.Ground, names: Names) -> tuple[str, str, str] | None:
    """The code, message and hint, if the game is not played on what an op needs."""
    shape = names.ruleset.shape
    if ops.Ground.BOARD in needs and not shape and "board" not in names.ruleset.merged.spoilt:
        return "incomplete", "this needs a board, and the game has none", "write: board: 8 by 8 squares"
    if ops.Ground.GRID in needs and shape == "table":
        hint = "on a table, use distances, points and shapes"
        return "wrong-kind", "this needs squares or hexes, and the game has a measured table", hint
    if ops.Ground.TABLE in needs and shape != "table":
        return "wrong-kind", "this needs a measured table", "write: board: 72 inches by 48 inches table"
    return None


def _check_deed(term: Term, names: Names, effects: Effects) -> None:
    at = term.origin.at
    if term.op.needs is not ops.Ground.ANY and at.line and (lack := _lacks_ground(term.op.needs, names)):
        code, message, hint = lack
        names.report(code, at, message, hint)
    elif _keeps_a_shape(term):
        hint = "make it a value, which is worked out where it is used"
        names.report(
            "wrong-type",
            next((it.origin.at for it in term.walk() if it.origin.at.line), at),
            "a shape cannot be kept or counted",
            hint,
        )
    elif term.op is ops.SECRETLY and (deed := _too_open(term.args[1], effects)):
        message = "what the sides do secretly cannot create units, change features, or hold another secret step"
        hint = f"do this before or after the secret step at {at}"
        names.report("misplaced", deed.origin.at if deed.origin.at.line else at, message, hint)
    elif term.op is ops.SECRETLY and any(ops.Aspect.ENDING in inner.op.writes for inner in term.args[1].walk()):
        message = "the game cannot end while the sides act in secret, or whoever was quickest would decide it"
        names.report("misplaced", at, message, "keep what happens in a track, and judge it after this step")
    elif term.op is ops.SECRETLY and _cancels_outside(term.args[1], effects):
        message = "what a side does in secret cannot cancel a step that began outside"
        names.report("misplaced", at, message, "keep it in a track, and cancel after this step")
    elif term.op is ops.JUDGE and ops.Aspect.PAUSE in effects.does(term):
        message = "a victory that is judged for each side cannot roll or ask"
        names.report("misplaced", at, message, "do that in a rule, and keep the result in a track")


def _check_cycles(names: Names, effects: Effects) -> None:
    done: set[Value] = set()

    def visit(value: Value, trail: list[tuple[Value, Origin]]) -> None:
        values = [other for other, _ in trail]
        if value in values:
            loop = trail[values.index(value) :]
            chain = " -> ".join(other.name for other, _ in (*loop, loop[0]))
            # The line most likely at fault is the one that a pack added.
            at = max((use.at for _, use in loop), key=lambda at: at.file != names.ruleset.merged.layers[0].at.file)
            hint = "a modifier cannot read the value that it modifies; to cap it, write: limit NAME to at most ..."
            uses = (f'"{use.rule}" at {use.at}' for other, use in loop if use.rule != other.name)
            if rules := list(dict.fromkeys(uses)):
                chain += f", by way of {either(rules, 'and')}"
            if len(rules) > 1:
                hint = "each reads what another modifies: let one of them read a track or a stat instead"
            if value.type != UNKNOWN:
                names.report("cycle", at, f"{value.name} depends on itself: {chain}", hint)
        elif value not in done:
            for term in (term for term in walk(value.terms()) if term.op is ops.VALUE):
                visit(term.data, [*trail, (value, term.origin)])
            done.add(value)

    for value in (
        *names.ruleset.values,
        *(term.data for term in effects.all_terms(sentences=True) if term.op is ops.VALUE),
    ):
        visit(value, [])
