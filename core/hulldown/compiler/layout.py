"""Where each part of a game lies in the state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hulldown.compiler.board.grid import Grid, grid
from hulldown.compiler.board.tabletop import Tabletop
from hulldown.kernel.measures import RECORD
from hulldown.kernel.memory import HEADER, MASK_BITS
from hulldown.language import ops
from hulldown.language.dice import MOST_THROWN
from hulldown.language.effects import Effects
from hulldown.language.model import Kind, Option, Procedure, Term, Track, Value, walk
from hulldown.language.ops import Aspect
from hulldown.language.types import (
    AMOUNTS,
    CARD,
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    NUMBER,
    PLACE,
    SIDE,
    THINGS,
    TRUTH,
    UNIT,
    Type,
)

FEATURE_COLUMNS = ("place", "facing", "length", "width", "diameter", "removed")
SPARE_FEATURES = 30
MOST_POINTS = 400  # in a group of points that has to be kept
SPARE_UNITS = 100  # room for those that rules create
SPARE_FIGURES = 200
USUAL_LIST = 60  # the least room in a list of the game or of a side
SHORT_LIST = 12  # the room in a list on each unit or place
MOST_NUMBERS = 100  # in a group of numbers that has to be kept, unless the rules plainly roll a larger pool
_OF_UNITS_ASIDE = {ops.SET_ASIDE, ops.ASIDE, ops.CARRIER, ops.PASSENGERS, ops.UNITS_ASIDE, ops.SIDE_UNITS_ASIDE}


@dataclass(frozen=True)
class Specialisation:
    """All that a program is specialised to, besides its rules. `options` is in the ruleset's order."""

    options: tuple[int, ...]
    board: tuple[int, int] | None = None
    listed_units: int = 0
    listed_features: int = 0
    noted: tuple[Procedure, ...] = field(default=(), repr=False)  # examples ask whether these ran
    listed_figures: int = 0


class Layout:
    """The cells up to `stack`. What lies beyond depends on the procedures."""

    def __init__(self, effects: Effects, setup: Specialisation) -> None:
        self.ruleset = ruleset = effects.ruleset
        self.options: Mapping[Option, int] = dict(zip(ruleset.options, setup.options, strict=True))
        columns, rows = setup.board or [self.figure(term) for term in ruleset.extent] or (0, 0)
        self.table = Tabletop(columns, rows) if ruleset.shape == "table" else None
        self.grid: Grid = grid(
            "hexes" if ruleset.shape == "hexes" else "squares", *((0, 0) if self.table else (columns, rows))
        )
        self.directions = 360 if self.table else len(self.grid.directions)
        terms = list(effects.all_terms(sentences=True))
        self.ops = {term.op for term in terms}
        self.sides = self.figure(ruleset.playing) if ruleset.playing else len(ruleset.sides)
        self.teams = min(self.figure(ruleset.teams), self.sides) if ruleset.teams else self.sides
        self.all_sides = self.sides + len(ruleset.unplayed)  # those with no player come after those that play
        self.duel = self.all_sides == self.sides == self.teams == 2 and not ruleset.pacts
        self.features = setup.listed_features + (SPARE_FEATURES if ops.PUT_FEATURE in self.ops else 0)
        self.units = setup.listed_units + self._raised(terms, lambda kind: 1, SPARE_UNITS)
        self.squads = ruleset.has_squads
        figures = setup.listed_figures + self._raised(terms, _usual_size, SPARE_FIGURES)
        self.figures = figures if self.squads else 0  # they are numbered after the units
        self.offers = [procedure for procedure in ruleset.procedures if procedure.offered and not procedure.removed]
        self.most_chosen = max(self.units + self.figures, len(ruleset.cards))  # members of a group that is chosen
        self.mask_cells = self.most_chosen // MASK_BITS + 1
        self.width = 1 + max((sum(self.cells(p.type) for p in offer.parameters) for offer in self.offers), default=0)
        self.endings = [*ruleset.endings, "End of play"]

        self._populations = {UNIT: self.units + self.figures, SIDE: self.all_sides, PLACE: self.grid.size}
        self._populations |= {KIND: len(ruleset.kinds)}
        self._populations |= {TRUTH: 2, DIRECTION: self.directions, FEATURE: self.features, CARD: len(ruleset.cards)}
        self.most_dice = max([MOST_NUMBERS, *map(self._pool_size, ruleset.procedures)])  # that are kept in a pool
        self.faces = max((self._faces(term) for term in terms if term.op is ops.THROW), default=0)

        self._next = HEADER
        self.unit_count = self._take(1)
        self.kind, self.side, self.status, self.place, self.facing = (self._column(UNIT) for _ in range(5))
        self.raiser = self._column(UNIT) if ops.SET_SIDE in self.ops else self.side
        self.carrier = self._column(UNIT) if self.ops & _OF_UNITS_ASIDE else 0
        self.figure_count = self._take(int(self.squads))
        self.squad, self.first_figure, self.after_figures = (self._column(UNIT) if self.squads else 0 for _ in range(3))
        self.ran = {procedure: self._take(1) for procedure in setup.noted}
        self.kept = {it: self._take(1) for it in (*ruleset.tracks, *ruleset.lists) if it.reset}  # set by a scenario
        self.running = {term.data: 0 for term in terms if term.op is ops.CANCEL}
        self.running = {procedure: self._take(1) for procedure in self.running}
        triggers = ruleset.triggers()
        self.firing = {clause: self._take(1) for host, clause in triggers if host in effects.runs(clause.body)}
        # The acting unit, while its action's own steps run; -1 once some rule has removed it.
        self.actor = self._take(1) if any(Aspect.REMOVAL in effects.does(clause.body) for _, clause in triggers) else 0
        self.totals = totals = self._totals(effects, terms)
        # Secret steps merge these bit by bit.
        sets = [t for t in ruleset.tracks if t.noun == "marker" or (t.type.item and not t.holds_cards)]
        piles = [track for track in ruleset.tracks if track.holds_cards]
        self.tracks = {t: self._column(t.on) for t in ruleset.tracks if t not in (*totals, *sets, *piles)}
        self.piles = self._next
        self.tracks |= {pile: self._column(pile.on) for pile in piles}
        self.next_card, self.card_pile = (self._take(len(ruleset.cards) + 1 if piles else 0) for _ in range(2))
        self.feature_count = self._take(1 if self.table else 0)
        self.feature = {name: self._column(FEATURE) for name in FEATURE_COLUMNS if self.table}
        self.records = self._take(RECORD * (self.features + 1) if self.table else 0)
        self.together = self._take(1 if ops.TOGETHER in self.ops else 0)
        self.pending: dict[object, int] = {track: self._column(track.on) for track in self._deferred(effects, terms)}
        self.pending |= {name: self._column(UNIT) for name in ("east", "north", "turn") if ops.TOGETHER in self.ops}
        self.summed = self._next
        self.tracks |= {track: self._column(track.on) for track in totals}
        self.masks = self._next
        self.tracks |= {track: self._column(track.on) for track in sets}
        holders = dict.fromkeys(EDGE if terrain.on_edges else PLACE for terrain in ruleset.terrains)
        self.terrain = {holder: self._column(holder) for holder in ([FEATURE] if self.table else holders)}
        self.occupant = self._column(PLACE)
        self.roster = self._take((self.all_sides + 1) * (self.units + 1))
        self.lists = {it: self._take(self._lists_of(it) * (self.list_room(it) + 1)) for it in ruleset.lists}
        self.stack = self._next
        self._owners: dict[int, tuple[Track, int]] = {}

    def _take(self, cells: int) -> int:
        self._next += cells
        return self._next - cells

    def _column(self, holder: Type | None) -> int:
        """A cell for each thing of a kind, and one for nothing."""
        return self._take(self.population(holder) + 1 if holder else 1)

    def figure(self, term: Term) -> int:
        return self.options[term.data] if term.op is ops.OPTION else int(term.data)

    def side_in_play(self, declared: int) -> int:
        """A side's number in this game, which is 0 if it is not playing."""
        beyond = declared - len(self.ruleset.sides)
        return self.sides + beyond if beyond > 0 else declared if declared <= self.sides else 0

    def team_of(self, side: int) -> int:
        """A side with no player is a team of its own."""
        return (side - 1) % self.teams + 1 if side <= self.sides else self.teams + side - self.sides

    def number_of(self, procedure: Procedure) -> int:
        return self.ruleset.procedures.index(procedure) + 1

    def population(self, kind: Type) -> int:
        """How many things of a kind there can be."""
        if kind == EDGE:
            return self.grid.edge_count
        numbers = max(self.most_dice, self._populations[UNIT], self.grid.size)
        return self._populations.get(kind, len(kind.words) or numbers)

    def room(self, kind: Type) -> int:
        """In a list of things of a kind."""
        lists = (self.list_room(it) for it in self.ruleset.lists if it.type.item == kind)  # these may have repeats
        most = MOST_POINTS if self.table and kind == PLACE else self.population(kind) + self._repeats[kind]
        return max(most, *lists, 0)

    @cached_property
    def _profile_lists(self) -> list[Value]:
        profiles = (it for it in self.ruleset.values if it.base.op in (ops.BY_TYPE, ops.CHART))
        return [it for it in profiles if it.type.item and (it.type.item.words or it.type.item in THINGS)]

    @cached_property
    def kits(self) -> set[Value]:
        """The profiles that list rows of a chart, as weapons do. Modifiers add and subtract these one at a time."""
        keys = {it.parameters[0].type for it in self.ruleset.values if it.base.op is ops.CHART and it.parameters}
        return {it for it in self._profile_lists if it.type.member.words and it.type.member in keys}

    @cached_property
    def _repeats(self) -> Counter[Type]:
        """How much longer a list of each kind can be, since a profile may name a thing twice."""
        most: Counter[tuple[Type, object]] = Counter()
        found: Counter[Type] = Counter()
        for value in self._profile_lists:
            kind = value.type.member
            for written in (term for term in value.base.walk() if term.op is ops.LIST):
                most |= Counter((kind, member.data) for member in written.args)
            for clause in value.clauses if value in self.kits else ():
                found[kind] += len(clause.body.args) if clause.body.op is ops.LIST else self.population(kind)
        for (kind, _), count in most.items():
            found[kind] += count - 1
        return found

    def list_room(self, track: Track) -> int:
        return track.room or (max(USUAL_LIST, 2 * self.units) if track.on in (None, SIDE) else SHORT_LIST)

    def _lists_of(self, track: Track) -> int:
        return self.population(track.on) + 1 if track.on else 1

    def list_at(self, track: Track, holder: int = 0) -> int:
        """Its count, which its entries follow."""
        return self.lists[track] + holder * (self.list_room(track) + 1)

    def pile_owner(self, address: int) -> tuple[Track, int]:
        if address not in self._owners:
            pile = max((track for track, start in self.tracks.items() if start <= address), key=self.tracks.__getitem__)
            self._owners[address] = pile, address - self.tracks[pile]
        return self._owners[address]

    def seen_by(self, address: int) -> int:
        """The sides that can see a pile, with bit 0 for onlookers."""
        pile, owner = self.pile_owner(address)
        return {"all": (2 << self.sides) - 1, "its side": 1 << owner & ~1, "nobody": 0}[pile.seen_by]

    def cells(self, kind: Type) -> int:
        """Of an argument in a choice."""
        return self.mask_cells if kind.item else 1

    def _pool_size(self, roll: Procedure) -> int:
        """Every list of numbers is given this much room, so it is no more than the rules show a need for."""
        throw = roll.body
        if (
            throw.op is not ops.THROW
            or not roll.results[0].type.item
            or throw.args[0].op not in (ops.CONST, ops.OPTION)
        ):
            return 0
        explodes = any(term.op is ops.EXPLODING for term in walk(roll.terms()))
        return min(self.figure(throw.args[0]) * (3 if explodes else 1), MOST_THROWN)

    def _faces(self, throw: Term) -> int:
        if throw.data.how in ("sum", "pool"):
            return int(throw.data.faces)
        kind = throw.args[0].type.member
        return max(self.room(kind), 1000) if kind == NUMBER or throw.args[0].op is ops.WEIGHTED else self.room(kind)

    def _raised(self, terms: list[Term], size: Callable[[Kind], int], spare: int) -> int:
        musters = [term for term in terms if term.op is ops.MUSTER]
        forces = (force.units.items() for term in musters for force in term.data)
        sizes = [sum(self.figure(count) * size(kind) for kind, count in force) for force in forces]
        in_game = set(walk(procedure.body for procedure in self.ruleset.procedures if not procedure.layer))
        again = ops.CREATE in self.ops or len(musters) > 1 or not in_game.issuperset(musters)
        return self.all_sides * max(sizes, default=0) + (spare if again else 0)

    def _deferred(self, effects: Effects, terms: list[Term]) -> list[Track]:
        """The tracks that are added to inside `together`. Tallies of uses are not among them."""
        changed = {term.data for term in _changes(effects, terms, ops.TOGETHER) if adds(term)}
        return [track for track in self.ruleset.tracks if track in changed and track.name.isidentifier()]

    def _totals(self, effects: Effects, terms: list[Term]) -> list[Track]:
        """The tracks that secret steps only add to, so that every side's additions count."""
        changes = _changes(effects, terms, ops.SECRETLY)
        outright = {term.data for term in changes if not adds(term)}
        changed = {term.data for term in changes} - outright
        return [track for track in self.ruleset.tracks if track in changed and track.type in AMOUNTS]


def _usual_size(kind: Kind) -> int:
    return sum(member.least for member in kind.members)


def _changes(effects: Effects, terms: list[Term], within: ops.Op) -> list[Term]:
    blocks = [term.args[-1] for term in terms if term.op is within]
    return [term for block in blocks for term in effects.terms_run(block) if term.op is ops.SET_TRACK]


def adds(change: Term) -> bool:
    value = change.args[0]
    return value.op in (ops.PLUS, ops.MINUS) and value.type != DIRECTION and value.args[0].data is change.data
