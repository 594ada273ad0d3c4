"""When a new rule comes into play, or why it does not. It is what there is to say of one that changes no odds."""

from __future__ import annotations

from collections.abc import Sequence

from hulldown.analysis.simulation.simulation import source_of
from hulldown.analysis.verdict.causes.scripts import TRIGGERS, Script
from hulldown.analysis.verdict.contrast import Contrast
from hulldown.analysis.verdict.words import average, percent
from hulldown.documents.problems import either
from hulldown.kernel import tallies
from hulldown.language.model import Clause, Procedure, Rule, Value
from hulldown.play.engine.naming import spoken

_SELDOM = 0.05  # of games
_MOST_NAMED = 3


def how_often(result: Contrast, rules: Sequence[Rule]) -> list[str]:
    """One sentence on the rules that fired, or none."""
    _, tally = source_of(result.after)

    def a_game(rule: Rule, figure: int) -> float:
        return tally.cell(tallies.MEASURE * rule.number + figure, "RULE_TALLY") / max(tally.games, 1)

    fired = {rule: share for rule in rules if (share := a_game(rule, tallies.NONZERO))}
    if not fired:
        return []
    rare = {rule: share for rule, share in fired.items() if share < 1 - _SELDOM}
    (rule, share), *others = sorted((rare or fired).items(), key=lambda item: -item[1])[:_MOST_NAMED]
    hung = _hung(result, rule.name)
    barred = [host.name for host, clause in hung if clause.verb == "forbid" and _is_offered(host)]
    altered = {host.name for host, clause in hung if isinstance(host, Value) and clause.verb != "forbid"}
    deed = "comes into play"
    if len(barred) == len(hung) == 1:
        deed = f'limits "{spoken(barred[0])}"'
    elif len(altered) == 1 and not barred:
        deed = f'applies to "{spoken(*altered)}"'
    text = f'The rule "{rule.name}" {deed} in {percent(share)} of games'
    if (times := a_game(rule, tallies.SUM) / share) >= 1.5:
        text += f", at {average(times)} decisions in each of those"
    text += "."
    if others:
        text += " " + either([f'"{other.name}" comes into play in {percent(part)}' for other, part in others], "and")
        text += "."
    if max(fired.values()) < _SELDOM:
        text += " That is too seldom to change much. Widen its conditions, or try a --scenario that calls for it."
    elif len(barred) == 1:
        taken = result.pairs.average(("actions", barred[0]))
        old, new = taken.before.estimate, taken.after.estimate
        was = f"from {average(old)}" if taken.change.direction() and average(old) != average(new) else "much as before"
        text += f' "{spoken(barred[0]).capitalize()}" is taken {average(new)} times a game, {was}.'
    return [text]


def untaken(played: Sequence[Contrast], rule: str) -> list[str]:
    """The actions and choices that alone lead to a rule, if nobody ever took any of them."""
    script = Script(played[0].pairs.new.prepared)
    hung = _hung(played[0], rule)
    pending = [host for host, clause in hung if isinstance(host, Procedure) and clause.verb in TRIGGERS]
    if len(pending) < len(hung):
        return []
    for scene in pending:
        if not scene.offered:
            if not (callers := script.leading_to(scene)):
                return []
            pending += [caller for caller in callers if caller not in pending]
    offers = list(dict.fromkeys(scene.name for scene in pending if scene.offered))
    taken = any(result.pairs.average(("actions", name)).after.estimate for result in played for name in offers)
    return [] if taken else offers


def _hung(result: Contrast, rule: str) -> list[tuple[Value | Procedure, Clause]]:
    hosts = result.pairs.new.prepared.ruleset.hosts
    return [(host, clause) for host in hosts for clause in host.clauses if clause.rule.name == rule]


def _is_offered(host: Value | Procedure) -> bool:
    return isinstance(host, Procedure) and bool(host.offered)
