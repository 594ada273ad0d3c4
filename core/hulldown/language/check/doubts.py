"""Warnings for house rules that are sound, but cannot do what they seem to say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hulldown.documents.problems import Problem, article, warning
from hulldown.language import ops
from hulldown.language.effects import Effects
from hulldown.language.model import Procedure, Ruleset, Symbol, Term, Value, Variable, walk

_TYPED_BY_PLAYERS = ("option", "action", "track", "marker", "unit", "terrain")


def doubts(effects: Effects) -> Iterator[Problem]:
    ruleset = effects.ruleset
    terms = list(effects.all_terms())
    for check in ruleset.values:
        if check.noun == "check" and check.layer and not check.removed:
            yield from _overlooks_reserves(check)
    if not effects.offers_actions:
        called = {term.data for term in terms if term.op is ops.CALL}
        yield from (_never_offered(action) for action in effects.actions if action.layer and action not in called)
    for procedure in ruleset.procedures:
        for parameter, domain in zip(procedure.parameters, procedure.domains, strict=False):
            yield from _moves_a_casualty(parameter.term, domain, procedure.body)
        if procedure.actor and procedure.noun == "action":
            yield from _outlives_its_unit(procedure.actor, procedure.body, [])
    for term in terms:
        if term.op is ops.WHERE and term.binds:
            yield from _seeks_casualties_in_play(term.binds, *term.args)
        if term.op is ops.EACH and term.binds:
            yield from _moves_a_casualty(term.binds.term, *term.args)


def namesakes(ruleset: Ruleset, groups: Iterable[list[Symbol]]) -> Iterator[Problem]:
    """Two packs may each have a name, but players can call only the later one by it. Each group is latest first."""
    for latest, *earlier in groups:
        for other in earlier:
            strangers = other.layer not in (0, latest.layer, *ruleset.merged.layers[latest.layer].needs)
            if strangers and other.noun in _TYPED_BY_PLAYERS and not (other.removed or latest.removed):
                message = f"another pack has {article(other.noun)} {other.name} too, at {other.at}"
                hint = f"both work, but that one is now called {other.key} in play; to avoid this, rename one"
                yield warning("namesake", latest.at, message, hint)


def _ops(roots: Iterable[Term]) -> set[ops.Op]:
    return {term.op for term in walk(roots)}


def _overlooks_reserves(check: Value) -> Iterator[Problem]:
    counted = _ops(term for term in walk(check.terms()) if term.op in (ops.COUNT, ops.TOTAL))
    if counted & {ops.UNITS, ops.SIDE_UNITS} and not _ops(check.terms()) & {ops.RESERVES, ops.SIDE_RESERVES}:
        message = f"{check.name} counts only the units on the board, and those of an army list wait in reserve"
        yield warning("reserves", check.at, message, "to count them all, write: (side's units + side's reserves)")


def _never_offered(action: Procedure) -> Problem:
    message = f"nobody can choose {action.name}, since no side ever takes an action in this game"
    hint = f"offer it in a rule, under a line such as after STEP:, with: SIDE may {action.name}:"
    return warning("unused", action.at, message, hint)


def _moves_a_casualty(unit: Term, among: Term, body: Term) -> Iterator[Problem]:
    while among.op in (ops.WHERE, ops.WHILE, ops.SORTED, ops.FIRST_FEW, ops.LAST_FEW):
        among = among.args[0]
    if among.op in (ops.CASUALTIES, ops.SIDE_CASUALTIES) and not _ops([body]) & {ops.WITHDRAW, ops.CALL}:
        name = unit.data.name
        for term in body.walk():
            if term.op is ops.MOVE and term.args[0].op is ops.VAR and term.args[0].data is unit.data:
                message = f"{name} is a casualty, and nothing moves a casualty"
                yield warning("casualty", term.origin.at, message, f"bring it back first, with: withdraw {name}")


def _outlives_its_unit(actor: Variable, term: Term, later: list[Term]) -> Iterator[Problem]:
    """An action ends with its unit, so what is written after the unit's removal is skipped."""
    if term.op is ops.BLOCK:
        for place, statement in enumerate(term.args, 1):
            yield from _outlives_its_unit(actor, statement, [*term.args[place:], *later])
    elif term.op is ops.BRANCH:
        for block in term.args[1:]:
            yield from _outlives_its_unit(actor, block, later)
    elif term.op is ops.REMOVE and _is_among(actor, term.args[0]):
        plain = (it for it in later if it.op not in (ops.BRANCH, ops.NARRATION, ops.LET, ops.STOP))
        if skipped := next((it for it in plain if set(it.variables()) != {actor} and it.origin.at.line), None):
            message = (
                f"this is skipped once {actor.name} is removed, on line {term.origin.at.line}, since its action ends"
            )
            yield warning("skipped", skipped.origin.at, message, "move it above, or into a rule that comes after it")


def _is_among(unit: Variable, units: Term) -> bool:
    return any(it.op is ops.VAR and it.data is unit for it in (units.args if units.op is ops.LIST else (units,)))


def _seeks_casualties_in_play(member: Variable, among: Term, test: Term) -> Iterator[Problem]:
    while among.op is ops.WHERE:
        among = among.args[0]
    test = test.args[0] if test.op is ops.NOT else test
    if among.op in (ops.UNITS, ops.SIDE_UNITS) and test.op is ops.REMOVED and _is_among(member, test.args[0]):
        hint = "ask about casualties, or side's casualties; or say: side has no TYPE"
        yield warning("casualty", test.origin.at, "these units are in play, so none of them is ever removed", hint)
