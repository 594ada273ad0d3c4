"""The index of a ruleset: every name that a house rule can attach to."""

from __future__ import annotations

from dataclasses import dataclass

from hulldown.language import ops
from hulldown.language.model import Option, Procedure, Ruleset, Symbol, Track, Value, Variable
from hulldown.language.syntax.nodes import Number
from hulldown.language.syntax.printer import say
from hulldown.language.types import DICE, Type


@dataclass(frozen=True)
class Entry:
    """`kind` is the word that declares it, or stat, roll or choice.

    `sees` maps each name that a clause on it can use to its type. `type` is what it holds or gives, if anything, and
    `on` what a track or marker is kept on. A `carried` track goes on to the next game of a campaign. `seen_by`
    is all, its side or nobody; or its unit, for a track that is seen with that.
    """

    kind: str
    name: str
    sees: dict[str, str]
    type: str
    on: str
    prose: str
    file: str
    line: int
    carried: bool = False
    seen_by: str = "all"


def index_of(ruleset: Ruleset) -> list[Entry]:
    named = (symbol for symbol in ruleset.symbols if not symbol.removed)
    return [_entry(symbol) for symbol in named if not isinstance(symbol, Track) or symbol.name.isidentifier()]


def _spelt(kind: Type) -> str:
    if not kind.item:
        return " or ".join(kind.words) or kind.name
    return f"group of {_spelt(kind.item)}" if kind.item.words or kind.item == DICE else f"group of {_spelt(kind.item)}s"


def _plainly(symbol: Symbol) -> str:
    """For the things that have nowhere to be described."""
    if isinstance(symbol, Procedure) and symbol.noun == "roll":
        node = symbol.body.data
        dice = {"pick": "A draw", "mixed": "A pool of dice", "pool": f"A pool of d{node.faces}"}.get(node.how)
        if not isinstance(node.count, Number):
            dice = dice or f"A roll of {say(node.count)}"
        manners = "".join(f", {say(manner)}" for manner in node.manners)
        return f'{dice or f"A roll of {say(node.count)}d{node.faces}"}{manners}, in "{symbol.body.origin.rule}".'
    if isinstance(symbol, Value) and (symbol.noun == "stat" or symbol.base.op is ops.BY_CARD):
        return "Given for each type of unit." if symbol.noun == "stat" else "Printed on each card."
    return ""


def _entry(symbol: Symbol) -> Entry:
    variables: tuple[Variable, ...] = ()
    if isinstance(symbol, Value | Procedure):
        inherited = symbol.inherited if isinstance(symbol, Procedure) and symbol.noun != "action" else ()
        variables = inherited + symbol.parameters
    sees = {variable.name: _spelt(variable.type) for variable in variables if variable.name.isidentifier()}
    holds = _spelt(symbol.type) if isinstance(symbol, Value | Track | Option) else ""
    if isinstance(symbol, Procedure) and symbol.results:
        holds = _spelt(symbol.results[0].type)
    on = (symbol.on.name if symbol.on else "game") if isinstance(symbol, Track) else ""
    return Entry(
        symbol.noun,
        symbol.name,
        sees,
        holds,
        on,
        symbol.prose or _plainly(symbol),
        symbol.at.file,
        symbol.at.line,
        getattr(symbol, "carried", False),
        getattr(symbol, "seen_by", "all"),
    )
