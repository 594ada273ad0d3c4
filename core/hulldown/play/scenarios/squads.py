"""Which figures each squad of a scenario has."""

from __future__ import annotations

import re
from collections.abc import Iterable

from hulldown.documents.problems import Problem, either, error, suggest
from hulldown.language.check.squads import singulars
from hulldown.language.model import Kind, Member, Ruleset
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import UnitEntry


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def sizes_of(ruleset: Ruleset, units: Iterable[UnitEntry]) -> list[int]:
    """How many figures each has, or 0 if it is no squad. What is wrong with it is reported when it is set out."""
    squads = {_squeezed(kind.key): kind for kind in ruleset.kinds if kind.members}
    return [len(figures_of(squads.get(_squeezed(unit.type.value)), unit, [])) for unit in units]


def figures_of(squad: Kind | None, unit: UnitEntry, problems: list[Problem]) -> list[Kind]:
    if not squad:
        return []
    total, of_types = unit.strength
    if not squad.members and (asked := total or next((setting.name for setting in of_types), None)):
        hint = "for several units, list each one, or give a count in an army list"
        problems.append(error("bad-value", asked.at, f"{squad.key} is not a squad, so it has no figures", hint))
    if not squad.members:
        return []
    counts = {member: member.least for member in squad.members}
    named = {_squeezed(member.kind.key): member for member in squad.members}
    for name, number in of_types:
        if member := next(filter(None, map(named.get, singulars(_squeezed(name.value)))), None):
            counts[member] = _count(number, member.least, member.most, f"{squad.key}'s {member.kind.key}", problems)
        else:
            hint = suggest(name.value, (member.kind.key for member in squad.members))
            problems.append(error("unknown-name", name.at, f"{squad.key} has no figure called {name.value}", hint))
    if total:
        _fill(squad, counts, total, problems)
    return [member.kind for member, count in counts.items() for _ in range(count)]


def _fill(squad: Kind, counts: dict[Member, int], total: Scalar, problems: list[Problem]) -> None:
    """A total can say only how many there are of the one type whose number varies."""
    varying = [member for member in squad.members if member.most > member.least]
    least, most = sum(counts.values()), sum(member.most for member in squad.members)
    extra = _count(total, least, most, f"{squad.key}'s figures", problems) - least
    if varying[1:] and 0 < extra < most - least:
        message = f"this does not say how many are {either([member.kind.key for member in varying])}"
        hint = f"give each, as in figures: {{{varying[0].kind.key}: {varying[0].most}}}"
        problems.append(error("bad-value", total.at, message, hint))
    for member in varying:
        counts[member] += (more := min(extra, member.most - member.least))
        extra -= more


def _count(number: Scalar, least: int, most: int, what: str, problems: list[Problem]) -> int:
    if number.value.isdecimal() and least <= int(number.value) <= most:
        return int(number.value)
    hint = f"give from {least} to {most}" if most > least else f"there must be {least}"
    problems.append(error("bad-value", number.at, f"the number of {what} cannot be {number.value}", hint))
    return least
