"""The live copy of a state, by name: the table as a player sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from hulldown.compiler.layout import Layout
from hulldown.documents.problems import RulesError
from hulldown.kernel import memory
from hulldown.language.meanings import RESULT
from hulldown.language.model import Track, Value
from hulldown.language.types import CARD, DIRECTION, EDGE, FEATURE, KIND, LENGTH, PLACE, SIDE, TRUTH, UNIT, Type
from hulldown.play.engine.lists import read_list, waiting
from hulldown.play.engine.naming import Plain, written
from hulldown.play.engine.outlines import around_all, outline
from hulldown.play.engine.runtime import Note
from hulldown.play.engine.sight import FACE_DOWN, UNKNOWN_UNIT, Sight, rests_on_secrets
from hulldown.play.prepared import Prepared

STATUSES = {memory.IN_PLAY: "units", memory.WAITING: "reserves", memory.REMOVED: "casualties", memory.ASIDE: "aside"}


def unit_columns(layout: Layout) -> dict[str, tuple[Type, int]]:
    """What is built into a unit, each with its type and where its column starts."""
    columns = {"type": (KIND, layout.kind), "side": (SIDE, layout.side), "at": (PLACE, layout.place)}
    return columns | {"facing": (DIRECTION, layout.facing)}


class StateReader:
    def __init__(self, prepared: Prepared, state: Sequence[int], viewer: int | None = None) -> None:
        """Cards, units and markers that the `viewer` cannot see go unnamed, and such tracks are left out."""
        self.prepared, self.state, self.layout = prepared, state, prepared.layout
        self.naming = prepared.naming(state)
        if viewer is not None and prepared.ruleset.cards:
            self.naming = self.naming.hiding(prepared.unseen(state, viewer))
        self.sight = Sight(self.layout, state, viewer)
        self.units = range(1, state[self.layout.unit_count] + 1)

    def things(self, kind: Type) -> Sequence[int]:
        """Figures come after the units."""
        if kind == UNIT and self.layout.squads:
            return [*self.units, *(figure for unit in self.units for figure in self.prepared.figures(self.state, unit))]
        if kind == FEATURE:
            return range(1, len(self.naming.things[FEATURE]) + 1)
        return self.units if kind == UNIT else range(1, self.layout.population(kind) + 1)

    def declared(self, noun: str, holder: Type | None) -> Sequence[Track]:
        return self.prepared.loaded.listed_tracks.get((noun, holder), ())

    def held(self, track: Track, holder: int = 0) -> int:
        return self.state[self.layout.tracks[track] + holder]

    def tracks(self, kind: Type | None, holder: int = 0) -> dict[str, Plain]:
        tracks = {t.key: self.naming.plain(t.type, self.held(t, holder)) for t in self._seen_tracks(kind, holder)}
        return tracks | {track.key: self.entries(track, holder) for track in self.declared("list", kind)}

    def entries(self, track: Track, holder: int = 0) -> list[Any]:
        """Of a list."""
        return [self.naming.plain(track.type.member, it) for it in read_list(self.layout, self.state, track, holder)]

    def later(self) -> Iterator[dict[str, Any]]:
        for errand, held in waiting(self.layout, self.state):
            words = [self.naming.plain(track.type.member, it) for track, it in zip(errand.lists, held, strict=True)]
            own = len(errand.step.parameters)
            when = {"at": errand.moment, "of": errand.host.key, "its_arguments": words[own:]}
            yield {"step": errand.step.key, "arguments": words[:own]} | when

    def _seen_tracks(self, kind: Type | None, holder: int) -> Sequence[Track]:
        tracks = self.declared("track", kind)
        return [track for track in tracks if self.sight.sees(track, holder)] if self.sight.secrets else tracks

    def markers(self, kind: Type, holder: int) -> list[str]:
        return [name for name, _ in self.sight.markers(self.declared("marker", kind), holder)]

    def _laid_markers(self, kind: Type) -> Iterator[dict[str, Any]]:
        declared = self.declared("marker", kind)
        holders = {holder for marker in declared for holder in self.things(kind) if self.held(marker, holder)}
        laid = [(name, at, bits) for at in sorted(holders) for name, bits in self.sight.markers(declared, at)]
        order = [*(marker.key for marker in declared), FACE_DOWN]
        for name, holder, bits in sorted(laid, key=lambda marker: order.index(marker[0])):
            yield {"type": name, "at": self.naming.plain(kind, holder), "sides": self.naming.sides(bits)}

    def terrain(self, kind: Type) -> dict[str, list[str]]:
        """Of each place or edge that has other than the default."""
        holders = self.things(kind) if kind in self.layout.terrain else ()
        return {self.naming.text(kind, holder): names for holder in holders if (names := self._terrains(kind, holder))}

    def _terrains(self, kind: Type, holder: int) -> list[str]:
        bits = self.state[self.layout.terrain[kind] + holder]
        return [it.key for it in self.prepared.ruleset.terrains if bits >> it.number & 1] if bits else []

    def _kit(self, kind: Type, piece: int) -> dict[str, Any]:
        return {"markers": self.markers(kind, piece), "tracks": self.tracks(kind, piece)}

    def unit(self, unit: int) -> dict[str, Any]:
        plain, columns = self.naming.plain, unit_columns(self.layout).items()
        seen = {"id": plain(UNIT, unit)} | {key: plain(kind, self.state[at + unit]) for key, (kind, at) in columns}
        return seen if self.sight.sees(None, unit) else seen | {"type": None}

    def feature(self, feature: int) -> dict[str, Any]:
        figures: dict[str, Any] = {
            "id": self.naming.plain(FEATURE, feature),
            "terrain": self._terrains(FEATURE, feature),
        }
        for name, start in self.layout.feature.items():
            kind = {"place": PLACE, "facing": DIRECTION, "removed": TRUTH}.get(name, LENGTH)
            figures[name.replace("place", "at")] = self.naming.plain(kind, self.state[start + feature])
        return figures

    def _seen_features(self) -> Iterator[dict[str, Any]]:
        for feature in self.things(FEATURE):
            seen = self.feature(feature)
            if not seen.pop("removed"):
                yield seen | {"outline": outline(seen)} | self._kit(FEATURE, feature)

    def pile(self, pile: Track, side: int = 0) -> list[int]:
        cards = [self.held(pile, side)]
        while cards[-1]:
            cards.append(self.state[self.layout.next_card + cards[-1]])
        return cards[:-1]

    def piles(self) -> Iterator[tuple[Track, int, list[int]]]:
        for pile in (track for track in self.prepared.ruleset.tracks if track.holds_cards):
            yield from ((pile, side, self.pile(pile, side)) for side in (self.things(SIDE) if pile.on else [0]))

    def _card(self, number: int, pile: Track, side: int) -> dict[str, Any]:
        card, seen = self.prepared.ruleset.cards[number - 1], number not in self.naming.unseen
        faces = {face.key: self.naming.plain(face.type, value) for face, value in card.faces.items() if seen}
        name = {"id": card.name if seen else None, "type": " ".join(map(written, faces.values())) or None}
        return name | {"faces": faces, "deck": card.deck.key, "pile": pile.key, "side": self.naming.plain(SIDE, side)}

    def ending(self) -> str | None:
        return self.layout.endings[self.state[memory.ENDING] - 1] if self.state[memory.ENDING] else None

    def phase(self) -> str | None:
        return self.prepared.ruleset.procedures[self.state[memory.PHASE] - 1].key if self.state[memory.PHASE] else None

    def view(self) -> dict[str, Any]:
        state, naming, grid = self.state, self.naming, self.layout.grid
        shape = self.prepared.ruleset.shape
        size: dict[str, float] = {"columns": grid.columns, "rows": grid.rows}
        if table := self.layout.table:
            size = {"width": table.width / 100, "depth": table.depth / 100}
        return {
            "game": self.prepared.loaded.name,
            "board": {"shape": shape, **size} if shape else None,
            **self._armies(),
            "features": list(self._seen_features()),
            "cards": [self._card(card, pile, side) for pile, side, cards in self.piles() for card in cards],
            "terrain": self.terrain(PLACE),
            "edges": self.terrain(EDGE),
            "markers": [marker for kind in (PLACE, EDGE) for marker in self._laid_markers(kind)],
            "tracks": self.tracks(None),
            "places": {
                naming.text(kind, holder): self.tracks(kind, holder)
                for kind in (PLACE, EDGE)
                if self.declared("track", kind) or self.declared("list", kind)
                for holder in self.things(kind)
                if any(self.held(track, holder) for track in self._seen_tracks(kind, holder))
                or any(self.entries(track, holder) for track in self.declared("list", kind))
            },
            "sides": {naming.text(SIDE, side): self._side(side) for side in self.things(SIDE)},
            "first": naming.plain(SIDE, state[memory.FIRST]),
            "phase": self.phase(),
            **({"later": list(self.later())} if self.prepared.ruleset.errands else {}),
        }

    def _side(self, side: int) -> dict[str, Any]:
        seen = {"tracks": self.tracks(SIDE, side), "markers": self.markers(SIDE, side)}
        standing = {"team": self.layout.team_of(side), "beaten": bool(self.state[memory.BEATEN] >> side & 1)}
        allies = {"allies": self.naming.sides(self.allies(side))} if self.prepared.ruleset.pacts else {}
        return seen | standing | allies | ({"player": False} if side > self.layout.sides else self._result(side))

    def _result(self, side: int) -> dict[str, int]:
        """Left out if it rests on a secret, or cannot be worked out yet."""
        runtime, notes = self.prepared.runtime, list[Note]()
        if (value := RESULT.value(runtime.ruleset)) and not self._may_read_unseen_cards(value):
            with suppress(RulesError), runtime.running(self.state, notes):
                result = runtime.call(runtime.traced.probes[value], side)
                if self.sight.viewer is None or not rests_on_secrets(notes, self.sight.viewer):
                    return {RESULT.name: result}
        return {}

    def _may_read_unseen_cards(self, value: Value) -> bool:
        reads = self.prepared.runtime.effects.reads
        piles = (it for term in value.terms() for it in reads(term) if isinstance(it, Track) and it.holds_cards)
        return bool(self.naming.unseen) and any(piles)

    def allies(self, side: int) -> int:
        """The set of the other sides that are not its enemies."""
        team_of, pacts = self.layout.team_of, self.prepared.ruleset.pacts
        team = sum(1 << other for other in self.things(SIDE) if other != side and team_of(other) == team_of(side))
        return team ^ self.held(pacts, side) if pacts else team

    def _armies(self) -> dict[str, list[dict[str, Any]]]:
        runtime = self.prepared.runtime
        stats = {stat: function for stat, function in runtime.traced.probes.items() if stat.noun == "stat"}
        armies: dict[str, list[dict[str, Any]]] = {name: [] for name in STATUSES.values()}
        if not self.layout.carrier:
            del armies["aside"]
        viewer, notes = self.sight.viewer if self.sight.secrets else None, list[Note]()
        with runtime.running(self.state, None if viewer is None else notes) as cells:

            def figure(kind: Type, found: int) -> object:
                if kind.item:
                    return [self.naming.plain(kind.item, it) for it in cells[found + 1 : found + 1 + cells[found]]]
                return self.naming.plain(kind, found)

            def described(unit: int) -> dict[str, Any]:
                figures = {}
                for stat, function in stats.items() if self.sight.sees(None, unit) else ():
                    notes.clear()
                    found = figure(stat.type, runtime.call(function, unit))
                    if viewer is None or not rests_on_secrets(notes, viewer):
                        figures[stat.key] = found
                seen = self.unit(unit) | self._kit(UNIT, unit) | {"stats": figures}
                if None in self.sight.secrets:
                    seen["hidden"] = not self.sight.is_shown(None, unit)
                if self.layout.table:
                    seen["outline"] = outline(seen | figures)
                return seen

            for unit in self.units:
                seen, status = described(unit), self.state[self.layout.status + unit]
                if figures := self.prepared.figures(self.state, unit):
                    seen |= self._squad(status, figures, described)
                if status == memory.ASIDE:
                    seen["carrier"] = self.naming.plain(UNIT, self.state[self.layout.carrier + unit])
                armies[STATUSES[status]].append(seen)
        return armies

    def _squad(self, status: int, figures: range, described: Callable[[int], dict[str, Any]]) -> dict[str, Any]:
        statuses = {figure: self.state[self.layout.status + figure] for figure in figures}
        standing = [described(figure) for figure in figures if statuses[figure] == status != memory.REMOVED]
        fallen = [self.unit(figure) for figure in figures if statuses[figure] == memory.REMOVED]
        around = {"outline": around_all([it["outline"] for it in standing])} if self.layout.table else {}
        return {"figures": standing, "fallen": fallen} | around

    def _lists_told(self) -> Iterator[tuple[object, str]]:
        for track in (track for track in self.prepared.ruleset.lists if not track.unlisted):
            for holder in self.things(track.on) if track.on else [0]:
                whose = f"{self.naming.text(track.on, holder)}'s " if track.on else ""
                entries = ", ".join(map(written, self.entries(track, holder)))
                yield (track, holder), f"{whose}{track.key} holds {entries or 'nothing'}"
        if self.prepared.ruleset.errands:
            steps = (" ".join(map(written, (it["step"], *it["arguments"]))) for it in self.later())
            yield "later", f"still to come: {', '.join(steps) or 'nothing'}"

    def facts(self) -> dict[object, str]:
        """Each thing that can change, as a sentence, so that two states can be told apart in words."""
        facts: dict[object, str] = {}
        for unit in self.things(UNIT):
            name, *figures = self.unit(unit).values()
            status = {"units": f"at {written(figures[2])}" if figures[2] else "in play", "reserves": "in reserve"}
            status["aside"] = "set aside"
            facts[unit] = f"{name} is {status.get(STATUSES[self.state[self.layout.status + unit]], 'removed')}"
            facts[unit, "what"] = f"{name} is {figures[1]}'s {figures[0] or UNKNOWN_UNIT}"
            if None in self.sight.secrets:
                facts[unit, "sight"] = f"{name} is {'revealed' if self.sight.is_shown(None, unit) else 'hidden'}"
            if figures[3] is not None:
                facts[unit, "facing"] = f"{name} faces {figures[3]}"
        for kind in (None, UNIT, SIDE, PLACE, EDGE, FEATURE):
            tracks, markers = self.declared("track", kind), self.declared("marker", kind)
            for holder in (self.things(kind) if kind else [0]) if tracks or markers else ():
                name = self.naming.text(kind, holder) if kind else ""
                for track in self._seen_tracks(kind, holder):
                    value = self.naming.text(track.type, self.held(track, holder))
                    whose = f"{name}'s " if kind else ""
                    facts[track, holder] = f"{whose}{track.key} is {written(value)}"
                laid = self.markers(kind, holder) if kind and markers else []
                for marker in markers:
                    facts[marker, holder] = f"{name} has {'' if marker.key in laid else 'no '}{marker.key}"
                if any(marker in self.sight.secrets for marker in markers):
                    facts[FACE_DOWN, kind, holder] = f"{name} has {laid.count(FACE_DOWN)} face down"
        for one, other in combinations(self.things(SIDE), 2) if self.prepared.ruleset.pacts else ():
            pair = " and ".join(self.naming.sides(1 << one | 1 << other))
            facts[SIDE, one, other] = f"{pair} are {'allies' if self.allies(one) >> other & 1 else 'enemies'}"
        facts |= self._lists_told()
        for feature in map(self.feature, self.things(FEATURE)):
            where = "removed" if feature["removed"] else f"at {written(feature['at'])}"
            facts[FEATURE, feature["id"]] = f"{feature['id']} is {where}"
        for pile, side, cards in self.piles():
            unseen = sum(card in self.naming.unseen for card in cards)
            held = f"{unseen} cards" if unseen else ", ".join(self.naming.text(CARD, card) for card in cards)
            whose = f"{self.naming.text(SIDE, side)}'s " if side else ""
            facts[pile, side] = f"{whose}{pile.key} holds {held or 'no cards'}"
        for kind in (kind for kind in self.layout.terrain if kind != FEATURE):
            terrain = self.terrain(kind)
            for name in (self.naming.text(kind, holder) for holder in self.things(kind)):
                facts[kind, name] = f"{name} is {' and '.join(terrain.get(name, ['open']))}"
        if ending := self.ending():
            winners = " and ".join(self.naming.sides(self.state[memory.WINNERS]))
            facts["end"] = f'{winners or "nobody"} wins by "{ending}"'
        return facts
