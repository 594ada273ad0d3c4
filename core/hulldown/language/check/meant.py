"""Warns of a declaration that has a name with a meaning, but not its form, so that Hulldown would pass it over."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.documents.problems import Problem, either, warning
from hulldown.documents.texts import is_table
from hulldown.language.effects import Effects
from hulldown.language.meanings import CARD_MARK, POINTS, Meaning, meaning_of
from hulldown.language.model import Ruleset, Symbol

# Nobody takes a type of unit, a rule's title or a roll for a value or a step.
_MISTAKABLE = ("value", "condition", "function", "stat", "track", "marker", "option", "step", "phase", "action")


def passed_over(effects: Effects) -> Iterator[Problem]:
    for symbol in effects.ruleset.symbols:
        if symbol.removed or symbol.noun not in _MISTAKABLE or not (meaning := meaning_of(symbol.name)):
            continue
        if meaning is POINTS and is_table(symbol.at.file):  # the warning that no rule reads it says what to do
            continue
        if meaning.fits(symbol):
            yield from _part_of_a_mark(symbol, meaning, effects.ruleset)
        elif symbol.key == symbol.name and not (meaning.everyday and _serves_the_rules(symbol, effects)):
            message = f"{symbol.name} {meaning.purpose}, but this {symbol.noun} will not be used for that"
            yield warning("special-name", symbol.at, message, f"{_cure(symbol, meaning)}; or give it another name")


def _cure(symbol: Symbol, meaning: Meaning) -> str:
    heading = meaning.heading.replace(meaning.name, symbol.name, 1)
    if meaning.noun == "stat":
        return "make it a stat of units, in inches"
    if meaning.noun == "value":
        return f"write {heading}, and have it give {either(map(str, meaning.gives))}"
    return f"write {heading}"


def _serves_the_rules(symbol: Symbol, effects: Effects) -> bool:
    ruleset = effects.ruleset
    counts = (count for force in ruleset.forces for count in force.units.values())
    figures = filter(None, (*ruleset.extent, ruleset.playing, ruleset.teams, *counts))
    return symbol.noun == "action" or any(term.data is symbol for term in (*figures, *effects.all_terms()))


def _part_of_a_mark(symbol: Symbol, meaning: Meaning, ruleset: Ruleset) -> Iterator[Problem]:
    if meaning in CARD_MARK:
        declared = {value.name for value in ruleset.values if not value.removed}
        parts = (part.in_colour(meaning.colour_in(symbol.name)) for part in CARD_MARK)
        if missing := [name for name in parts if name not in declared]:
            message = f"{symbol.name} will not be printed, since a mark needs all three of its values"
            yield warning("special-name", symbol.at, message, f"declare {either(missing, 'and')} too")
