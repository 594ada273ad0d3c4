"""The position that a save holds: a whole state by name, so that it does not depend on where things lie in memory.

It is a format of its own, with a version in `migrations`, and must not change when the view does.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hulldown.compiler.layout import Layout
from hulldown.kernel import memory
from hulldown.language.model import Clause, Track
from hulldown.language.types import CARD, DIRECTION, EDGE, FEATURE, LENGTH, NUMBER, PLACE, SIDE, TRUTH, UNIT, Type
from hulldown.play.engine.lists import read_list, write_list
from hulldown.play.engine.runtime import State
from hulldown.play.prepared import Prepared
from hulldown.play.saves import frames
from hulldown.play.saves.migrations import POSITION
from hulldown.play.scenarios.opening import names_for
from hulldown.play.views import StateReader, unit_columns

# A figure that a position lacks is 0, no or nothing.
_FIGURES = {
    "first": (memory.FIRST, SIDE),
    "acting": (memory.ACTING, SIDE),
    "waiting_for": (memory.WHO, SIDE),
    "actions_under_way": (memory.BUSY, NUMBER),
    "begun": (memory.BEGUN, TRUTH),
    "finished_in_secret": (memory.SEALED, TRUTH),
}
_SETS = {"winners": memory.WINNERS, "beaten": memory.BEATEN, "in_secret": memory.FORK}
_STATUSES = {memory.WAITING: "waiting", memory.IN_PLAY: "in play", memory.REMOVED: "removed", memory.ASIDE: "aside"}
# What a replay must arrive at. The rest is how far the rules have got, which follows from the same choices.
_ON_THE_TABLE = ("dice", "first", "waiting_for", "finished_in_secret", *_SETS, "ending", "phase", "units", "features")


def describe(prepared: Prepared, state: State) -> dict[str, Any]:
    live = prepared.runtime.constants["LIVE"]
    copies = {
        side: _describe_copy(prepared, state[at : at + live]) for side, at in prepared.runtime.copies(state).items()
    }
    secrets = {prepared.sides[side - 1]: copy for side, copy in copies.items() if side}
    return {"version": POSITION.version} | copies[0] | ({"secrets": secrets} if secrets else {})


def agrees(saved: dict[str, Any], replayed: dict[str, Any], stack_too: bool) -> bool:
    """Only what both speak of is compared, so a release that keeps more, or less, still agrees with an old save."""

    def alike(old: Any, new: Any) -> bool:
        if isinstance(old, dict) and isinstance(new, dict):
            return all(alike(old[key], new[key]) for key in old.keys() & new.keys())
        if isinstance(old, list) and isinstance(new, list):
            return len(old) == len(new) and all(map(alike, old, new))
        return bool(old == new)

    keys = (*_ON_THE_TABLE, "stack") if stack_too else _ON_THE_TABLE
    secrets = saved.get("secrets", {}), replayed.get("secrets", {})
    return (
        alike({key: saved[key] for key in keys if key in saved}, replayed)
        and saved["terrain"] == replayed["terrain"]
        and all(held == replayed["tracks"].get(name, held) for name, held in saved["tracks"].items())
        and secrets[0].keys() == secrets[1].keys()
        and all(agrees(copy, secrets[1][side], stack_too) for side, copy in secrets[0].items())
    )


def _clause_name(clause: Clause) -> str:
    return f"{clause.rule.key}: {clause.text} #{clause.order[1] + 1}"


def _holders(layout: Layout, kind: Type | None) -> range:
    return range(layout.population(kind) + 1 if kind else 1)


def _counters(prepared: Prepared) -> dict[str, int]:
    layout = prepared.layout
    return {
        **{f"kept {track.key}": at for track, at in layout.kept.items()},
        **{f"running {procedure.key}": at for procedure, at in layout.running.items()},
        **{f"firing {_clause_name(clause)}": at for clause, at in layout.firing.items()},
        **({"together": layout.together} if layout.pending else {}),
        **{
            f"pending {getattr(what, 'key', what)} {holder}": at + holder
            for what, at in layout.pending.items()
            for holder in _holders(layout, getattr(what, "on", UNIT))
        },
    }


def _describe_unit(table: StateReader, unit: int) -> dict[str, Any]:
    raiser, status = (table.state[column + unit] for column in (table.layout.raiser, table.layout.status))
    described = table.unit(unit) | {"raised_by": table.naming.plain(SIDE, raiser), "status": _STATUSES[status]}
    if status == memory.ASIDE:
        described["carrier"] = table.naming.plain(UNIT, table.state[table.layout.carrier + unit])
    if figures := table.prepared.figures(table.state, unit):
        described["figures"] = [_describe_unit(table, figure) for figure in figures]
    return described


def _describe_copy(prepared: Prepared, state: State) -> dict[str, Any]:
    table, layout = StateReader(prepared, state), prepared.layout
    naming = table.naming

    def entries(track: Track, holder: int = 0) -> list[Any]:
        return [frames.plain(naming, track.type.member, it) for it in read_list(layout, state, track, holder)]

    def column(track: Track) -> Any:
        if track.ordered and track.on:
            return {naming.text(track.on, it): own for it in table.things(track.on) if (own := entries(track, it))}
        if track.ordered:
            return entries(track)
        if track.holds_cards:
            piles = [(side, cards) for pile, side, cards in table.piles() if pile is track]
            if track.on and (unused := table.pile(track)):  # the decks of sides that are not playing
                piles.append((0, unused))
            return {naming.text(SIDE, side): [naming.text(CARD, card) for card in cards] for side, cards in piles}
        if not track.on and track.noun == "marker":
            return table.held(track)
        if not track.on:
            return frames.plain(naming, track.type, table.held(track))
        held = {naming.text(track.on, holder): table.held(track, holder) for holder in table.things(track.on)}
        if track.noun == "marker":
            placed = ((holder, bits & 1, naming.sides(bits)) for holder, bits in held.items() if bits)
            return {holder: ["nobody", *sides] if unowned else sides for holder, unowned, sides in placed}
        return {holder: frames.plain(naming, track.type, value) for holder, value in held.items() if value}

    return {
        "dice": str(state[memory.DICE]),
        **{name: naming.plain(kind, state[at]) for name, (at, kind) in _FIGURES.items()},
        **{name: naming.sides(state[at]) for name, at in _SETS.items()},
        "ending": table.ending(),
        "phase": table.phase(),
        **frames.describe_actor(naming, state[layout.actor] if layout.actor else 0),
        "units": [_describe_unit(table, unit) for unit in table.units],
        "tracks": {track.key: column(track) for track in (*prepared.ruleset.tracks, *prepared.ruleset.lists)},
        **({"features": list(map(table.feature, table.things(FEATURE)))} if layout.table else {}),
        "terrain": table.terrain(PLACE) | table.terrain(EDGE),
        "counters": {name: state[at] for name, at in _counters(prepared).items() if state[at]},
        "stack": [] if state[memory.ENDING] else frames.describe_stack(prepared, state, naming),
    }


def restore(prepared: Prepared, position: dict[str, Any], manual: bool) -> State:
    """Raises ValueError or LookupError if the position does not fit the rules."""
    runtime, live = prepared.runtime, prepared.runtime.constants["LIVE"]
    state = _Restorer(prepared, position, manual).state
    if secrets := position.get("secrets"):
        if not runtime.constants["COPIES"] or list(secrets) != position["in_secret"]:
            raise ValueError("its secrets are not those of a secret step")
        state[live : 2 * live] = state[:live]
        for name, copy in reversed(secrets.items()):
            side = prepared.sides.index(name) + 1
            own = _Restorer(prepared, copy, manual).state[:live]
            own[memory.PRIVATE] = side
            state[(side + 1) * live : (side + 2) * live] = own
            if not own[memory.SEALED]:
                state[:live] = own
    at_rest = state[memory.ENDING] or runtime.traced.pauses[state[state[memory.FRAME]]].subject
    if not at_rest or not (state[memory.ENDING] or (state[memory.FRAME] and state[memory.WHO])):
        raise ValueError("nobody has anything to decide in it")
    return state


class _Restorer:
    def __init__(self, prepared: Prepared, data: dict[str, Any], manual: bool) -> None:
        self.prepared, self.layout = prepared, prepared.layout
        self.state = state = [0] * prepared.runtime.size
        self._units(data["units"], data.get("features", []))
        for name, (at, kind) in _FIGURES.items():
            state[at] = self._read(kind, data[name]) if name in data else 0
        for name, at in _SETS.items():
            state[at] = self._sides(data.get(name, ()))
        state[memory.DICE], state[memory.MANUAL], state[memory.STALE] = int(data["dice"]) % (1 << 63), manual, -1
        state[memory.ENDING] = self.layout.endings.index(data["ending"]) + 1 if data["ending"] else 0
        state[memory.PHASE] = frames.phase_number(prepared, data["phase"])
        for name, at in _counters(prepared).items():
            state[at] = self._read(NUMBER, data["counters"].get(name, 0))
        if self.layout.actor:
            state[self.layout.actor] = frames.read_actor(self.naming, data)
        self._tracks(data["tracks"])
        self._lists(data["tracks"])
        if not all(state[self.layout.card_pile + card] for card in range(1, len(prepared.ruleset.cards) + 1)):
            raise ValueError("a card is missing")
        self._terrain(data["terrain"])
        frames.StackBuilder(prepared, state, self.naming).lay(data["stack"])
        with prepared.runtime.running(state):
            prepared.runtime.call("muster_roll")
            self.state = prepared.runtime.state()

    def _read(self, kind: Type, value: object) -> int:
        return frames.read(self.naming, kind, value)

    def _sides(self, names: Sequence[str]) -> int:
        return sum({1 if name == "nobody" else 1 << self.naming.read(SIDE, name) for name in names})

    def _units(self, units: list[dict[str, Any]], features: list[dict[str, Any]]) -> None:
        layout, state = self.layout, self.state
        sides = [*self.prepared.sides, *(side.name for side in layout.ruleset.unplayed)]
        sizes = [len(unit.get("figures", ())) for unit in units]
        if len(units) > layout.units or sum(sizes) > layout.figures or len(features) > layout.features:
            raise ValueError("it has more pieces than the rules can field")
        raisers = [sides.index(unit["raised_by"]) + 1 for unit in units]
        terrains = [self._bits(feature["terrain"]) for feature in features]
        self.naming = names_for(layout, self.prepared.scenario, raisers, terrains, sizes)
        self._features(features, terrains)
        state[layout.unit_count] = len(units)
        following = layout.units + 1
        for number, unit in enumerate(units, 1):
            self._unit(number, unit, number)
            for figure in unit.get("figures", ()):
                self._unit(following, figure, number)
                following += 1
                state[layout.figure_count] += 1
            if size := sizes[number - 1]:
                state[layout.first_figure + number], state[layout.after_figures + number] = following - size, following

    def _unit(self, number: int, unit: dict[str, Any], squad: int) -> None:
        layout, state = self.layout, self.state
        state[layout.raiser + number] = self.naming.read(SIDE, unit["raised_by"])
        for key, (kind, start) in unit_columns(layout).items():
            state[start + number] = self.naming.read(kind, unit[key], optional=kind in (PLACE, DIRECTION))
        state[layout.status + number] = {text: status for status, text in _STATUSES.items()}[unit["status"]]
        if layout.carrier:
            state[layout.carrier + number] = self._read(UNIT, unit.get("carrier"))
        if layout.squads:
            state[layout.squad + number], state[layout.first_figure + number] = squad, number
            state[layout.after_figures + number] = number + 1

    def _tracks(self, columns: dict[str, Any]) -> None:
        for track in self.prepared.ruleset.tracks:
            start, column = self.layout.tracks[track], columns[track.key]
            if track.holds_cards:
                for side, cards in dict(column).items():
                    self._pile(start + self._read(SIDE, side), [self.naming.read(CARD, card) for card in cards])
                continue
            if not track.on:
                self.state[start] = self._read(NUMBER if track.noun == "marker" else track.type, column)
                continue
            size = self.layout.population(track.on) + 1
            self.state[start : start + size] = [0] * size
            for holder, value in dict(column).items():
                held = self._sides(value) if track.noun == "marker" else self._read(track.type, value)
                self.state[start + self.naming.read(track.on, holder)] = held

    def _lists(self, columns: dict[str, Any]) -> None:
        for track in self.prepared.ruleset.lists:
            column = columns[track.key]
            held = (
                {self.naming.read(track.on, name): it for name, it in dict(column).items()} if track.on else {0: column}
            )
            for holder, entries in held.items():
                write_list(
                    self.layout, self.state, track, holder, [self._read(track.type.member, it) for it in entries]
                )

    def _pile(self, pile: int, cards: list[int]) -> None:
        link = pile
        for card in cards:
            if self.state[self.layout.card_pile + card]:
                raise ValueError("a card is in two places")
            self.state[link], self.state[self.layout.card_pile + card] = card, pile
            link = self.layout.next_card + card

    def _features(self, features: list[dict[str, Any]], terrains: list[int]) -> None:
        with self.prepared.runtime.running(self.state) as cells:
            for number, (feature, bits) in enumerate(zip(features, terrains, strict=True), 1):
                size = (self._read(LENGTH, feature[name]) for name in ("length", "width", "diameter"))
                where = self._read(PLACE, feature["at"]), self._read(DIRECTION, feature["facing"])
                self.prepared.runtime.call("lay_feature", bits, *where, *size)
                cells[self.layout.feature["removed"] + number] = self._read(TRUTH, feature["removed"])
            self.state[:] = self.prepared.runtime.state()

    def _terrain(self, terrain: dict[str, list[str]]) -> None:
        for start in self.layout.terrain.values():
            self.state[start] = 1
        for name, kinds in terrain.items():
            holder = EDGE if "/" in name else PLACE
            self.state[self.layout.terrain[holder] + self.naming.read(holder, name)] = self._bits(kinds)

    def _bits(self, terrains: list[str]) -> int:
        numbers = {kind.key: kind.number for kind in self.prepared.ruleset.terrains}
        return sum({1 << numbers[name] for name in terrains})
