"""The live copy of a state, by name: the table as a player sees it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hulldown.kernel import memory
from hulldown.language.model import Track
from hulldown.language.types import DIRECTION, EDGE, KIND, PLACE, SIDE, UNIT, Type
from hulldown.play.battle import Battle
from hulldown.play.naming import Plain, written

STATUSES = {memory.IN_PLAY: "units", memory.WAITING: "reserves", memory.REMOVED: "casualties"}


class Table:
    def __init__(self, battle: Battle, state: Sequence[int]) -> None:
        self.battle, self.state, self.layout = battle, state, battle.layout
        self.naming = battle.naming(state)
        self.units = range(1, state[self.layout.unit_count] + 1)

    def things(self, kind: Type) -> range:
        return self.units if kind == UNIT else range(1, self.layout.population(kind) + 1)

    def declared(self, noun: str, holder: Type | None) -> list[Track]:
        tracks = (track for track in self.battle.ruleset.tracks if not track.removed and track.key.isidentifier())
        return [track for track in tracks if (track.noun, track.on) == (noun, holder)]

    def held(self, track: Track, holder: int = 0) -> int:
        return self.state[self.layout.tracks[track] + holder]

    def tracks(self, kind: Type | None, holder: int = 0) -> dict[str, Plain]:
        return {t.key: self.naming.plain(t.type, self.held(t, holder)) for t in self.declared("track", kind)}

    def markers(self, kind: Type, holder: int) -> list[str]:
        return [marker.key for marker in self.declared("marker", kind) if self.held(marker, holder)]

    def terrain(self, kind: Type) -> dict[str, list[str]]:
        """Of each place or edge that has other than the default."""
        if kind not in self.layout.terrain:
            return {}
        found = ((holder, self.state[self.layout.terrain[kind] + holder]) for holder in self.things(kind))
        terrains = self.battle.ruleset.terrains
        return {
            self.naming.text(kind, h): [t.key for t in terrains if bits >> t.number & 1] for h, bits in found if bits
        }

    def unit(self, unit: int) -> dict[str, Any]:
        layout, plain = self.layout, self.naming.plain
        columns = {"type": (KIND, layout.kind), "side": (SIDE, layout.side), "at": (PLACE, layout.place)}
        columns["facing"] = DIRECTION, layout.facing
        return {"id": plain(UNIT, unit)} | {
            key: plain(kind, self.state[at + unit]) for key, (kind, at) in columns.items()
        }

    def ending(self) -> str | None:
        return self.layout.endings[self.state[memory.ENDING] - 1] if self.state[memory.ENDING] else None

    def view(self) -> dict[str, Any]:
        state, naming, grid = self.state, self.naming, self.layout.grid
        shape, phase = self.battle.ruleset.shape, state[memory.PHASE]
        return {
            "game": self.battle.book.name,
            "board": {"shape": shape, "columns": grid.columns, "rows": grid.rows} if shape else None,
            **self._armies(),
            "terrain": self.terrain(PLACE),
            "edges": self.terrain(EDGE),
            "markers": [
                {"type": marker.key, "at": naming.plain(kind, holder), "sides": naming.sides(self.held(marker, holder))}
                for kind in (PLACE, EDGE)
                for marker in self.declared("marker", kind)
                for holder in self.things(kind)
                if self.held(marker, holder)
            ],
            "tracks": self.tracks(None),
            "places": {
                naming.text(kind, holder): self.tracks(kind, holder)
                for kind in (PLACE, EDGE)
                if (tracks := self.declared("track", kind))
                for holder in self.things(kind)
                if any(self.held(track, holder) for track in tracks)
            },
            "sides": {
                name: {
                    "tracks": self.tracks(SIDE, side),
                    "markers": self.markers(SIDE, side),
                    "beaten": bool(state[memory.BEATEN] >> side & 1),
                }
                for side, name in enumerate(self.battle.sides, 1)
            },
            "first": naming.plain(SIDE, state[memory.FIRST]),
            "phase": self.battle.ruleset.procedures[phase - 1].key if phase else None,
        }

    def _armies(self) -> dict[str, list[dict[str, Any]]]:
        stage = self.battle.stage
        stats = {stat: function for stat, function in stage.traced.probes.items() if stat.noun == "stat"}
        armies: dict[str, list[dict[str, Any]]] = {name: [] for name in STATUSES.values()}
        with stage.running(self.state):
            for unit in self.units:
                figures = {stat.key: self.naming.plain(stat.type, stage.call(f, unit)) for stat, f in stats.items()}
                more = {"markers": self.markers(UNIT, unit), "tracks": self.tracks(UNIT, unit), "stats": figures}
                armies[STATUSES[self.state[self.layout.status + unit]]].append(self.unit(unit) | more)
        return armies

    def facts(self) -> dict[object, str]:
        """Each thing that can change, as a sentence, so that two states can be told apart in words."""
        facts: dict[object, str] = {}
        for unit in self.units:
            name, *figures = self.unit(unit).values()
            status = {"units": f"at {figures[2]}" if figures[2] else "in play", "reserves": "in reserve"}
            facts[unit] = f"{name} is {status.get(STATUSES[self.state[self.layout.status + unit]], 'removed')}"
            facts[unit, "what"] = f"{name} is {figures[1]}'s {figures[0]}"
            if figures[3]:
                facts[unit, "facing"] = f"{name} faces {figures[3]}"
        for kind in (None, UNIT, SIDE, PLACE, EDGE):
            tracks, markers = self.declared("track", kind), self.declared("marker", kind)
            for holder in (self.things(kind) if kind else [0]) if tracks or markers else ():
                name = self.naming.text(kind, holder) if kind else ""
                for track in tracks:
                    value = self.naming.text(track.type, self.held(track, holder))
                    facts[track, holder] = f"{name}'s " * bool(kind) + f"{track.key} is {written(value)}"
                for marker in markers:
                    facts[marker, holder] = f"{name} has {'' if self.held(marker, holder) else 'no '}{marker.key}"
        for kind in self.layout.terrain:
            terrain = self.terrain(kind)
            for name in (self.naming.text(kind, holder) for holder in self.things(kind)):
                facts[kind, name] = f"{name} is {' and '.join(terrain.get(name, ['open']))}"
        if ending := self.ending():
            facts["end"] = (
                f'{" and ".join(self.naming.sides(self.state[memory.WINNERS])) or "nobody"} wins by "{ending}"'
            )
        return facts
