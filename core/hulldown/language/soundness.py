"""Checks that need the whole ruleset: values that depend on themselves, and deeds where they cannot be done."""

from __future__ import annotations

from hulldown.language.effects import Effects
from hulldown.language.model import Term, Value
from hulldown.language.names import Names
from hulldown.language.problems import Span
from hulldown.language.types import NUMBER, SIDE, UNKNOWN

_NEEDS_A_BOARD = ("move", "distance", "places", "places_in_row", "places_in_column", "place_at", "direction")


def check_soundness(names: Names, effects: Effects) -> None:
    _check_cycles(names, effects)
    for term in effects.all_terms():
        _check_deed(term, names, effects)
    score = names.find("score", (0,), Value)
    if score and score.type != UNKNOWN and (score.type != NUMBER or [p.type for p in score.parameters] != [SIDE]):
        message = "score tells bots how well a side stands, so it must be a number for a side"
        names.report("wrong-type", score.at, message, "write: value score(side: side): ...")


def _check_deed(term: Term, names: Names, effects: Effects) -> None:
    at = term.origin.at
    if term.op in _NEEDS_A_BOARD and not names.ruleset.shape and at.line and "board" not in names.ruleset.merged.spoilt:
        names.report("incomplete", at, "this needs a board, and the game has none", "write: board: 8 by 8 squares")
    elif term.op == "secretly" and effects.does(term.args[1]) & {"secrecy", "creation"}:
        message = "what the sides do secretly cannot create units, or hold another secret step"
        names.report("misplaced", at, message, "do that before or after this step")
    elif term.op == "judge" and "pause" in effects.does(term):
        message = "a victory that is judged for each side cannot roll or ask"
        names.report("misplaced", at, message, "do that in a rule, and keep the result in a track")


def _check_cycles(names: Names, effects: Effects) -> None:
    done: set[Value] = set()

    def visit(value: Value, trail: list[tuple[Value, Span]]) -> None:
        values = [other for other, _ in trail]
        if value in values:
            loop = trail[values.index(value) :]
            chain = " -> ".join(other.name for other, _ in (*loop, loop[0]))
            # The line most likely at fault is the one that a pack added.
            at = max((at for _, at in loop), key=lambda at: at.file != names.ruleset.merged.layers[0].at.file)
            hint = "a modifier cannot read the value that it modifies; to cap it, write: limit NAME to at most ..."
            if value.type != UNKNOWN:
                names.report("cycle", at, f"{value.name} depends on itself: {chain}", hint)
        elif value not in done:
            for term in (term for root in value.terms() for term in root.walk() if term.op == "value"):
                visit(term.data, [*trail, (value, term.origin.at)])
            done.add(value)

    for value in (*names.ruleset.values, *(term.data for term in effects.all_terms() if term.op == "value")):
        visit(value, [])
