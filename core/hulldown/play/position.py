"""A whole state by name, paused procedures included, so that a save does not depend on where things lie in memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from hulldown.compiler.layout import Layout
from hulldown.compiler.routine import ITSELF, PARENT, Pause, Slot
from hulldown.kernel import memory
from hulldown.language.model import Clause, Track
from hulldown.language.types import (
    CARD,
    DIRECTION,
    EDGE,
    FEATURE,
    KIND,
    LENGTH,
    NUMBER,
    PLACE,
    SIDE,
    TIME,
    TRUTH,
    UNIT,
    Type,
)
from hulldown.play.battle import Battle
from hulldown.play.naming import Naming, Plain
from hulldown.play.opening import names_for
from hulldown.play.stage import State
from hulldown.play.views import Table

_FIGURES = {
    "first": (memory.FIRST, SIDE),
    "acting": (memory.ACTING, SIDE),
    "waiting_for": (memory.WHO, SIDE),
    "actions_under_way": (memory.BUSY, NUMBER),
    "begun": (memory.BEGUN, TRUTH),
    "finished_in_secret": (memory.SEALED, TRUTH),
}
_SETS = {"winners": memory.WINNERS, "beaten": memory.BEATEN, "in_secret": memory.FORK}
_STATUSES = {memory.WAITING: "waiting", memory.IN_PLAY: "in play", memory.REMOVED: "removed"}


def describe(battle: Battle, state: State) -> dict[str, Any]:
    live = battle.stage.constants["LIVE"]
    copies = {side: _describe_copy(battle, state[at : at + live]) for side, at in battle.stage.copies(state).items()}
    secrets = {battle.sides[side - 1]: copy for side, copy in copies.items() if side}
    return copies[0] | ({"secrets": secrets} if secrets else {})


def _clause_name(clause: Clause) -> str:
    return f"{clause.rule.key}: {clause.text} #{clause.order[1] + 1}"


def _holders(layout: Layout, kind: Type | None) -> range:
    return range(layout.population(kind) + 1 if kind else 1)


def _counters(battle: Battle) -> dict[str, int]:
    layout = battle.layout
    return {
        **{f"kept {track.key}": at for track, at in layout.kept.items()},
        **{f"running {procedure.key}": at for procedure, at in layout.running.items()},
        **{f"firing {_clause_name(clause)}": at for clause, at in layout.firing.items()},
        **({"actor": layout.actor} if layout.actor else {}),
        **({"together": layout.together} if layout.pending else {}),
        **{
            f"pending {getattr(what, 'key', what)} {holder}": at + holder
            for what, at in layout.pending.items()
            for holder in _holders(layout, getattr(what, "on", UNIT))
        },
    }


def _plain(naming: Naming, kind: Type, value: int) -> Plain:
    """A clock that has run past 99:59, or backwards, has no spelling."""
    return value if kind == TIME and not 0 <= value < 6000 else naming.plain(kind, value)


def _describe_copy(battle: Battle, state: State) -> dict[str, Any]:
    table, layout = Table(battle, state), battle.layout
    naming, phase = table.naming, state[memory.PHASE]

    def column(track: Track) -> Any:
        if track.holds_cards:
            piles = {
                naming.text(SIDE, side): table.pile(track, side) for side in (table.things(SIDE) if track.on else [0])
            }
            return {side: [naming.text(CARD, card) for card in cards] for side, cards in piles.items()}
        if not track.on:
            return _plain(naming, track.type, table.held(track))
        held = {naming.text(track.on, holder): table.held(track, holder) for holder in table.things(track.on)}
        if track.noun == "marker":
            return {holder: ["nobody"] * (bits & 1) + naming.sides(bits) for holder, bits in held.items() if bits}
        return {holder: _plain(naming, track.type, value) for holder, value in held.items() if value}

    return {
        "dice": str(state[memory.DICE]),
        **{name: naming.plain(kind, state[at]) for name, (at, kind) in _FIGURES.items()},
        **{name: naming.sides(state[at]) for name, at in _SETS.items()},
        "ending": table.ending(),
        "phase": battle.ruleset.procedures[phase - 1].key if phase else None,
        "units": [
            table.unit(unit)
            | {
                "raised_by": naming.plain(SIDE, state[layout.raiser + unit]),
                "status": _STATUSES[state[layout.status + unit]],
            }
            for unit in table.units
        ],
        "tracks": {track.key: column(track) for track in battle.ruleset.tracks},
        **({"features": list(map(table.feature, table.things(FEATURE)))} if layout.table else {}),
        "terrain": table.terrain(PLACE) | table.terrain(EDGE),
        "counters": {name: state[at] for name, at in _counters(battle).items() if state[at]},
        "stack": [] if state[memory.ENDING] else _describe_stack(battle, state, naming),
    }


def _variables_of(pauses: Sequence[Pause]) -> Iterator[tuple[int, str, Slot]]:
    """Of a procedure's one or two frames, named as if it had one. Both hold its parameters."""
    counts = Counter[str]()
    for depth, pause in enumerate(pauses):
        for index, slot in enumerate(pause.slots):
            name, stem = slot.name, slot.name.partition("#")[0]
            if not depth or index >= len(pause.routine.parameters) - 2:
                counts[stem] += 1
                name = stem + f"#{counts[stem]}" * (counts[stem] > 1)
            yield depth, name, slot


def _describe_stack(battle: Battle, state: State, naming: Naming) -> list[dict[str, Any]]:
    """Whether a procedure's own statements have a frame apart from its rules is the compiler's affair, and not told."""
    frames, frame = list[int](), state[memory.FRAME]
    while frame:
        frames.insert(0, frame)
        frame = state[frame + PARENT]
    described: list[dict[str, Any]] = []
    while frames:
        pauses = [battle.stage.traced.pauses[state[frame]] for frame in frames[:2]]
        del pauses[1 + pauses[0].callee.endswith(ITSELF) :]
        variables: dict[str, Any] = {}
        for depth, name, (_, kind, offset, _) in _variables_of(pauses):
            at = frames[depth] + offset
            members = [_plain(naming, kind.member, m) for m in state[at + 1 : at + 1 + state[at]]] if kind.item else []
            variables[name] = members if kind.item else _plain(naming, kind, state[at])
        described.append({"in": pauses[0].routine.title, "at": pauses[-1].label, "variables": variables})
        if pauses[-1].label.partition("#")[0] == "die":
            described[-1]["faces"] = state[memory.DIE]
        del frames[: len(pauses)]
    return described


def restore(battle: Battle, position: dict[str, Any], manual: bool) -> State:
    """Raises ValueError or LookupError if the position does not fit the rules."""
    stage, live = battle.stage, battle.stage.constants["LIVE"]
    state = _Restorer(battle, position, manual).state
    if secrets := position.get("secrets"):
        if not stage.constants["COPIES"] or list(secrets) != position["in_secret"]:
            raise ValueError("its secrets are not those of a secret step")
        state[live : 2 * live] = state[:live]
        for name, copy in reversed(secrets.items()):
            side = battle.sides.index(name) + 1
            own = _Restorer(battle, copy, manual).state[:live]
            own[memory.PRIVATE] = side
            state[(side + 1) * live : (side + 2) * live] = own
            if not own[memory.SEALED]:
                state[:live] = own
    at_rest = state[memory.ENDING] or stage.traced.pauses[state[state[memory.FRAME]]].subject
    if not at_rest or not (state[memory.ENDING] or (state[memory.FRAME] and state[memory.WHO])):
        raise ValueError("nobody has anything to decide in it")
    return state


class _Restorer:
    def __init__(self, battle: Battle, data: dict[str, Any], manual: bool) -> None:
        self.battle, self.layout = battle, battle.layout
        self.state = state = [0] * battle.stage.size
        self._units(data["units"], data.get("features", []))
        for name, (at, kind) in _FIGURES.items():
            state[at] = self._read(kind, data[name])
        for name, at in _SETS.items():
            state[at] = self._sides(data[name])
        state[memory.DICE], state[memory.MANUAL], state[memory.STALE] = int(data["dice"]) % (1 << 63), manual, -1
        state[memory.ENDING] = self.layout.endings.index(data["ending"]) + 1 if data["ending"] else 0
        phases = {p.key: number for number, p in enumerate(battle.ruleset.procedures, 1) if p.noun == "phase"}
        state[memory.PHASE] = phases[data["phase"]] if data["phase"] else 0
        for name, count in data["counters"].items():
            state[_counters(battle)[name]] = count
        self._tracks(data["tracks"])
        if not all(state[self.layout.card_pile + card] for card in range(1, len(battle.ruleset.cards) + 1)):
            raise ValueError("a card is missing")
        self._terrain(data["terrain"])
        self._stack(data["stack"])
        with battle.stage.running(state):
            battle.stage.call("muster_roll")
            self.state = battle.stage.state()

    def _read(self, kind: Type, value: object) -> int:
        return self.naming.read(NUMBER if kind == TIME and isinstance(value, int) else kind, value, optional=True)

    def _sides(self, names: Sequence[str]) -> int:
        return sum({1 if name == "nobody" else 1 << self.naming.read(SIDE, name) for name in names})

    def _units(self, units: list[dict[str, Any]], features: list[dict[str, Any]]) -> None:
        layout, state, sides = self.layout, self.state, self.battle.sides
        if len(units) > layout.units or len(features) > layout.features:
            raise ValueError("it has more pieces than the rules can field")
        raisers = [sides.index(unit["raised_by"]) + 1 for unit in units]
        numbers = {kind.key: kind.number for kind in layout.ruleset.terrains}
        terrains = [sum({1 << numbers[name] for name in feature["terrain"]}) for feature in features]
        self.naming = names_for(layout, self.battle.scenario, raisers, terrains)
        self._features(features, terrains)
        state[layout.unit_count] = len(units)
        for number, unit in enumerate(units, 1):
            state[layout.raiser + number] = raisers[number - 1]
            state[layout.kind + number] = self.naming.read(KIND, unit["type"])
            state[layout.side + number] = self.naming.read(SIDE, unit["side"])
            state[layout.place + number] = self._read(PLACE, unit["at"])
            state[layout.facing + number] = self._read(DIRECTION, unit["facing"])
            state[layout.status + number] = {text: status for status, text in _STATUSES.items()}[unit["status"]]

    def _tracks(self, columns: dict[str, Any]) -> None:
        for track in self.battle.ruleset.tracks:
            start, column = self.layout.tracks[track], columns[track.key]
            if track.holds_cards:
                for side, cards in dict(column).items():
                    self._pile(start + self._read(SIDE, side), [self.naming.read(CARD, card) for card in cards])
                continue
            if not track.on:
                self.state[start] = self._read(track.type, column)
                continue
            self.state[start : start + self.layout.population(track.on) + 1] = [0] * (
                self.layout.population(track.on) + 1
            )
            for holder, value in dict(column).items():
                held = self._sides(value) if track.noun == "marker" else self._read(track.type, value)
                self.state[start + self.naming.read(track.on, holder)] = held

    def _pile(self, pile: int, cards: list[int]) -> None:
        link = pile
        for card in cards:
            if self.state[self.layout.card_pile + card]:
                raise ValueError("a card is in two places")
            self.state[link], self.state[self.layout.card_pile + card] = card, pile
            link = self.layout.next_card + card

    def _features(self, features: list[dict[str, Any]], terrains: list[int]) -> None:
        with self.battle.stage.running(self.state) as cells:
            for number, (feature, bits) in enumerate(zip(features, terrains, strict=True), 1):
                size = (self._read(LENGTH, feature[name]) for name in ("length", "width", "diameter"))
                where = self._read(PLACE, feature["at"]), self._read(DIRECTION, feature["facing"])
                self.battle.stage.call("lay_feature", bits, *where, *size)
                cells[self.layout.feature["removed"] + number] = self._read(TRUTH, feature["removed"])
            self.state[:] = self.battle.stage.state()

    def _terrain(self, terrain: dict[str, list[str]]) -> None:
        numbers = {kind.key: kind.number for kind in self.battle.ruleset.terrains}
        for start in self.layout.terrain.values():
            self.state[start] = 1
        for name, kinds in terrain.items():
            holder = EDGE if "/" in name else PLACE
            self.state[self.layout.terrain[holder] + self.naming.read(holder, name)] = sum(
                {1 << numbers[k] for k in kinds}
            )

    def _pauses(self, title: str, label: str) -> list[Pause]:
        known = {(pause.routine.title, pause.label): pause for pause in self.battle.stage.traced.pauses}
        if (title, label) in known:
            return [known[title, label]]
        for outer in known.values():
            if outer.routine.title == title and outer.callee.endswith(ITSELF) and (outer.callee, label) in known:
                return [outer, known[outer.callee, label]]
        raise ValueError(f"{title} never waits at {label}")

    def _stack(self, described: list[dict[str, Any]]) -> None:
        state, stage = self.state, self.battle.stage
        frame, expected = self.layout.stack, stage.traced.pauses[0].routine.title
        for data in described:
            pauses, frames = self._pauses(data["in"], data["at"]), []
            for pause in pauses:
                if pause.routine.title != expected or frame + pause.routine.size.value > stage.constants["LIVE"]:
                    raise ValueError(f"{data['in']} cannot be under way there")
                state[frame], state[frame + PARENT], state[memory.FRAME] = pause.number, state[memory.FRAME], frame
                frames.append(frame)
                frame, expected = frame + pause.routine.size.value, pause.callee
            state[memory.DIE] = data.get("faces", 0)
            for depth, name, (_, kind, offset, _) in _variables_of(pauses):
                cells = self._variable(name, kind, data["variables"])
                if offset + len(cells) > pauses[depth].routine.size.value:
                    raise ValueError(f"{name} holds too much")
                state[frames[depth] + offset : frames[depth] + offset + len(cells)] = cells

    def _variable(self, name: str, kind: Type, variables: dict[str, Any]) -> list[int]:
        value = variables[name]
        if name.startswith("done ") and not 0 <= value <= len(variables[name.replace("done", "each", 1)]):
            raise ValueError(f"{name} is out of range")
        return [len(value), *(self._read(kind.member, m) for m in value)] if kind.item else [self._read(kind, value)]
