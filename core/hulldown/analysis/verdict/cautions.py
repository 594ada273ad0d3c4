"""Reasons to doubt a comparison, each with what to try."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from hulldown.analysis.simulation.simulation import source_of
from hulldown.analysis.verdict.contrast import Contrast
from hulldown.analysis.verdict.occasions import untaken
from hulldown.analysis.verdict.words import percent
from hulldown.documents.problems import either
from hulldown.language.model import Symbol
from hulldown.play.api import Rules, configuration_of
from hulldown.play.engine.naming import spoken

_MOST_NAMED = 3
_STUCK = "Leave it something that it can always do, such as to pass."
_ENDLESS = "Add a time limit, and see that no action can be taken over and over for nothing."


def added(before: Rules, after: Rules, what: str) -> list[Symbol]:
    """The `rules`, `procedures` or `kinds` that only the new rules have."""
    old, new = (getattr(configuration_of(rules).loaded.ruleset, what) for rules in (before, after))
    known = {(symbol.name, symbol.at) for symbol in old}
    return [symbol for symbol in new if symbol.layer and (symbol.name, symbol.at) not in known]


def cautions(before: Rules, after: Rules, played: Sequence[Contrast]) -> list[str]:
    if not played:
        return []
    absent = list(_absentees(before, after, played))
    found = [*absent, *_idle_rules(before, after, played, advise=not absent), *_idle_choices(played)]
    if all(result.unmoved and not any(choice.came_up for choice in result.weighings) for result in played):
        found.append("The games went exactly the same way before and after.")
    for result in played:
        for when, simulation in (("before", result.before), ("after", result.after)):
            advice = [_STUCK, _ENDLESS] if simulation.dead_ends else [_ENDLESS]
            for warning, remedy in zip(simulation.warnings, advice, strict=False):
                found.append(f"With {result.label}, {when} the change, {warning} {remedy}")
    return [*found, *_draws(played), *_disagreements(played)]


def _elsewhere(result: Contrast) -> str:
    """How to name another scenario."""
    series, _ = source_of(result.after)
    others = [name for name in series.rules.scenarios if name != Path(series.scenario.file).stem]
    return f"--scenario, such as {others[0]}" if others else "--scenario"


def _with(idle: Sequence[Contrast], played: Sequence[Contrast]) -> str:
    return f" with {either(result.label for result in idle)}" if len(played) > 1 else ""


def _quoted(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED + 1 else []
    return either([*(f'"{spoken(name)}"' for name in (names[:_MOST_NAMED] if more else names)), *more], "and")


def _absentees(before: Rules, after: Rules, played: Sequence[Contrast]) -> Iterator[str]:
    fielded = {kind for result in played for kind in result.pairs.names("types")}
    absent = [
        kind.name
        for kind in configuration_of(after).loaded.ruleset.kinds
        if kind in added(before, after, "kinds") and not any(each.name in fielded for each in kind.family)
    ]
    if absent:
        yield (
            f"No {either(map(spoken, absent))} took the field. Have the house rules add it to a force. Or move it to a "
            "pack of its own, give that with --with, and name a --scenario that fields it."
        )


def _idle_rules(before: Rules, after: Rules, played: Sequence[Contrast], advise: bool) -> Iterator[str]:
    idle: dict[str, list[str]] = {}
    tried = {name for result in played for choice in result.weighings for name in choice.fired}
    for name in dict.fromkeys(rule.name for rule in added(before, after, "rules") if rule.name not in tried):
        if results := [result for result in played if name in result.after.rules_never_fired]:
            idle.setdefault(_with(results, played), []).append(name)
    for bots, names in idle.items():
        rule, it, its = ("rules", "them", "their") if names[1:] else ("rule", "it", "its")
        text = f"The {rule} {_quoted(names)} never fired{bots}, so these games do not test {it}."
        advice = f"Check {its} conditions, or set up a game that calls for {it} with {_elsewhere(played[0])}."
        advice = advice if bots else _waiting(played, names) or advice
        yield f"{text} {advice}" if advise else text


def _waiting(played: Sequence[Contrast], rules: Sequence[str]) -> str:
    """Of the first of some idle rules that waits on actions that nobody took."""
    for rule in rules:
        if offers := untaken(played, rule):
            what = f'"{rule}"' if rules[1:] else "it"
            that, it = ("those", "them") if offers[1:] else ("that", "it")
            text = f"Only {_quoted(offers)} can lead to {what}, and no side ever took {that}. "
            text += f"Set up a game that calls for {it} with {_elsewhere(played[0])}."
            if all(result.bots != "random" for result in played):
                text += f" If the bots only pass {it} up, --bots random will take {it}."
            return text
    return ""


def _idle_choices(played: Sequence[Contrast]) -> Iterator[str]:
    choices = [choice for result in played for choice in result.weighings]
    offered = {choice.name for choice in choices if choice.came_up}
    taken = {name for result in played for name in result.pairs.names("actions")}
    for name in dict.fromkeys(choice.name for choice in choices if choice.name not in offered | taken):
        yield (
            f'The action "{spoken(name)}" was never taken, as no side ever had the chance. Check what it requires, '
            f"or set up a game that calls for it with --option or {_elsewhere(played[0])}."
        )


def _draws(played: Sequence[Contrast]) -> Iterator[str]:
    for result in played:
        if (drawn := result.after.draws / result.after.games) > 0.5:
            yield (
                f"Most games{_with([result], played)} are drawn ({percent(drawn)}), which hides who gains. Try a "
                f"longer time limit, a way to break ties, or a quicker fight with {_elsewhere(result)}."
            )


def _disagreements(played: Sequence[Contrast]) -> Iterator[str]:
    for one, other in combinations(played, 2):
        for who, mine in one.balance.items() if one.option == other.option else ():
            theirs = other.balance[who]
            ways = [entry.change.direction() if entry.real else 0 for entry in (mine, theirs)]
            if ways[0] != ways[1] and (mine.change - theirs.change).direction():
                yield (
                    f"The bots disagree: wins for {who} move by {100 * mine.change.estimate:+.1f} points with "
                    f"{one.label}, but by {100 * theirs.change.estimate:+.1f} with {other.label}. The effect "
                    "depends on how well the game is played, so give more weight to the stronger bot."
                )
                break
