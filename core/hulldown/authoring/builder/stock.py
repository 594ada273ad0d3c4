"""What a game has to build with, in its own words. It is plain data, and so can leave a worker."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from hulldown.compiler.board.grid import column_name
from hulldown.language import meanings, ops
from hulldown.language import model as m
from hulldown.language.effects import Effects, Resource
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.parser import parse
from hulldown.language.types import NOTHING, UNIT, Type
from hulldown.play.api import Rules, configuration_of

Variables = tuple[tuple[str, Type], ...]
_OF_PLAY = meanings.COST, meanings.POINTS, *meanings.HULL_SIZES


class Thing(NamedTuple):
    """`takes` is its parameters, and `sees` all that a clause on it can use. `on` is what it belongs to.

    `reads` names the values that it rests on, and `family` the types of this kind that take the field. `line` is where
    the open file declares it, or else removes it, if it is `gone`.
    """

    noun: str
    name: str
    words: str
    about: str = ""
    type: Type = NOTHING
    on: Type | None = None
    takes: Variables = ()
    sees: Variables = ()
    reads: frozenset[str] = frozenset()
    family: tuple[str, ...] = ()
    harms: bool = False
    changes: int = 0  # how many clauses hang on it
    line: int = 0
    gone: bool = False


@dataclass(frozen=True, eq=False)
class Stock:
    """`names` has every name, word and title in use, offered or not, each with its line in the open file."""

    things: tuple[Thing, ...]
    names: tuple[tuple[str, int], ...]
    labels: dict[str, str]
    shape: str
    places: tuple[str, ...]
    is_pack: bool
    has_actions: bool
    has_facing: bool

    def all(self, *nouns: str) -> list[Thing]:
        return [thing for thing in self.things if thing.noun in nouns and not thing.gone]

    def called(self, name: str) -> str:
        return self.labels.get(name) or name.replace("_", " ")

    def without(self, lines: range) -> Stock:
        """As if those lines of the open file had not been written."""
        kept = (it for it in self.things if it.gone or it.line not in lines)
        things = tuple(it._replace(gone=False, line=0) if it.line in lines else it for it in kept)
        return replace(self, things=things, names=tuple(it for it in self.names if it[1] not in lines))


def stock_of(rules: Rules, file: str) -> Stock:
    """For writing in `file`, which need not be among the rules yet."""
    loaded = configuration_of(rules).loaded
    ruleset, effects = loaded.ruleset, loaded.checker.effects
    described = {(entry.kind, entry.name): entry.prose.replace("_", " ") for entry in rules.index()}
    text, is_pack = loaded.texts.get(file, ""), all(it.file != file for it in loaded.sources[0].texts)
    items = parse(text, file)[0].items
    # What a pack changes stays on offer, even if the pack has dropped its other uses.
    declared = (getattr(item, "declaration", item) for item in items)
    stats = {line.name for it in declared if isinstance(it, syntax.Data) for line in it.fields}
    changed = (it for it in ruleset.hosts if it.name in stats or any(clause.at.file == file for clause in it.clauses))
    hidden = _workings(ruleset, effects).difference(changed if is_pack else ())
    things: dict[tuple[str, str], Thing] = {}
    for symbol in ruleset.symbols:
        if (key := (symbol.noun, symbol.name)) in described and not symbol.removed and symbol not in hidden:
            thing = _thing(symbol, effects)._replace(about=described[key], line=_line(symbol, file))
            if symbol.noun in ("roll", "choice") and key in things:  # a clause hangs on all of that name
                thing = thing._replace(sees=tuple(it for it in thing.sees if it in things[key].sees))
            things[key] = thing
    for item in items:
        if isinstance(item, syntax.Removal):
            things[item.noun, item.name] = Thing(item.noun, item.name, item.name, line=item.at.line, gone=True)
    names = [(symbol.name, _line(symbol, file)) for symbol in ruleset.symbols]
    names += ((word, _line(it, file)) for it in ruleset.symbols for word in getattr(it, "type", NOTHING).words)
    return Stock(
        tuple(sorted(things.values(), key=_rank)),
        tuple(names),
        dict(ruleset.labels),
        ruleset.shape,
        tuple(_places(ruleset)),
        is_pack=is_pack,
        has_actions=effects.offers_actions,
        has_facing=any(ops.Aspect.FACING in term.op.reads for term in effects.all_terms()),
    )


def _line(symbol: m.Symbol, file: str) -> int:
    """A stat is declared by whichever type first has it, and outlives that."""
    return symbol.at.line if symbol.at.file == file and symbol.noun != "stat" else 0


def _rank(thing: Thing) -> tuple[int, bool, int]:
    """House rules most often change what lies between two units, and what the game's own rules change."""
    return -min(2, sum(UNIT in (kind, kind.item) for _, kind in thing.sees)), not thing.line, -thing.changes


def _workings(ruleset: m.Ruleset, effects: Effects) -> set[Resource]:
    """Bookkeeping, and what serves only bots, front ends, campaigns and print."""
    meant = {it for it in ruleset.symbols if meanings.is_meant(it) and not any(way.fits(it) for way in _OF_PLAY)}
    hints = [domain for procedure in ruleset.procedures for domain in procedure.domains]
    play = [term for it in ruleset.procedures for term in (*it.terms(), *it.memberships) if term not in hints]
    play += [term for _, term in ruleset.victories] + [track.start for track in ruleset.tracks]
    for value in ruleset.values:
        if value in meant:
            hints += value.terms()
        elif value.noun == "check" or meanings.is_meant(value):
            play += value.terms()
    advice = set[Resource]().union(*map(effects.reads, hints)).difference(*map(effects.reads, play))
    books: set[Resource] = {track for track in ruleset.tracks if track.unlisted or track.holds_cards}
    steps = (it for it in ruleset.procedures if it.noun == "step")
    clerks = {step for step in steps if effects.of(step) and effects.of(step) <= books}
    read = {*effects.values_read(), *filter(meanings.is_meant, ruleset.values)}
    printed = {it for it in ruleset.values if it.noun == "stat" and it not in read}
    return {*printed, *meant, *advice, *books, *clerks, *ruleset.lists, *ruleset.unplayed}


def _variables(variables: tuple[m.Variable, ...]) -> Variables:
    return tuple({it.name: it.type for it in variables if it.name.isidentifier()}.items())


def _thing(symbol: m.Symbol, effects: Effects) -> Thing:
    ruleset = effects.ruleset
    words = symbol.name if isinstance(symbol, m.Rule) else symbol.name.replace("_", " ")
    thing = Thing(symbol.noun, symbol.name, ruleset.labels.get(symbol.name, words))
    thing = thing._replace(changes=len(getattr(symbol, "clauses", ())))
    match symbol:
        case m.Value():
            takes, reads = _variables(symbol.parameters), set[Resource]().union(*map(effects.reads, symbol.terms()))
            rests_on = frozenset(it.name for it in (symbol, *reads) if isinstance(it, m.Value))
            owner = takes[0][1] if len(takes) == 1 else None
            return thing._replace(type=symbol.type, on=owner, takes=takes, sees=takes, reads=rests_on)
        case m.Procedure():
            takes = _variables(symbol.parameters)
            sees = takes if symbol.noun == "action" else _variables(symbol.inherited + symbol.parameters)
            harms = any(term.op is ops.REMOVE for term in symbol.body.walk())
            result = symbol.results[0].type if symbol.results else NOTHING
            return thing._replace(type=result, takes=takes, sees=sees, harms=harms)
        case m.Track():
            return thing._replace(type=symbol.type, on=symbol.on)
        case m.Option():
            return thing._replace(type=symbol.type)
        case m.Kind() if symbol.on_edges:
            return thing._replace(noun="edge terrain")
        case m.Kind() if symbol.noun != "terrain":
            figures = {member.kind for kind in ruleset.kinds for member in kind.members}
            fielded = (it for it in ruleset.kinds if it.noun == "unit" and not it.removed and it not in figures)
            return thing._replace(family=tuple(it.name for it in fielded if it in symbol.family))
    return thing


def _places(ruleset: m.Ruleset) -> Iterator[str]:
    """Those of the usual board, if its size is plain to see."""

    def usual(term: m.Term) -> int:
        if isinstance(term.data, m.Option):
            return next(iter(term.data.alternatives.values()))
        return int(term.data) if term.op is ops.CONST else 0

    if ruleset.shape in ("squares", "hexes"):
        columns, rows = (range(1, usual(term) + 1) for term in ruleset.extent)
        yield from (f"{column_name(column)}{row}" for column in columns for row in rows)
