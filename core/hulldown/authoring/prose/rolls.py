"""Every roll that players make, with what it is held against and the rules that modify either."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from hulldown.language import model as m
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
from hulldown.language.types import TRUTH
from hulldown.play.loading.loaded import LoadedRules

_MODIFYING = ("set", "add", "subtract", "multiply", "multiply_up", "floor", "ceiling", "reroll")


class Throw(NamedTuple):
    """`tests` take the roll as an operand. `figures` are the values that they and the roll itself consult."""

    owner: s.Declaration
    roll: s.Roll
    tests: list[s.Phrase | s.Call]
    figures: list[m.Value]
    modifiers: list[m.Rule]


def throws_in(loaded: LoadedRules) -> list[Throw]:
    """In the order written. A draw from a bag or a pile is not one."""
    owners = (it for it in loaded.merged.declarations if isinstance(it, s.Procedure | s.Rule) and not it.removed)
    return [throw for owner in owners for throw in _throws(loaded.ruleset, owner)]


def _throws(ruleset: m.Ruleset, owner: s.Declaration) -> Iterator[Throw]:
    parts = list(within(owner))
    if not (rolls := [it for it in parts if isinstance(it, s.Roll) and it.how != "pick"]):
        return
    told = {id(part) for it in parts if s.only_tells(it) for part in within(it)}
    uses = [it for it in parts if isinstance(it, s.Phrase | s.Call) and id(it) not in told]
    for roll in sorted(rolls, key=lambda it: it.at):
        own = s.Name(roll.name)
        tests = [it for it in uses if own in (it.operands if isinstance(it, s.Phrase) else it.arguments)]
        read = [part for it in (roll, *tests) for part in within(it)]
        names = {
            it.word if isinstance(it, s.Name) else it.name for it in read if isinstance(it, s.Name | s.Call | s.Owned)
        }
        figures = [it for it in ruleset.values if it.name in names and it.noun == "value" and it.type != TRUTH]
        hosts = (it for it in ruleset.hosts if it in figures or (it.noun, it.name) == ("roll", roll.name))
        rules = (clause.rule for host in hosts for clause in host.clauses if clause.verb in _MODIFYING)
        yield Throw(owner, roll, tests, figures, [it for it in dict.fromkeys(rules) if not it.removed])
