"""A book's scenarios: each with its map, its terms and each side's forces."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.manuscript import Row
from hulldown.authoring.prose.references import questions_in
from hulldown.authoring.prose.scenes import Position
from hulldown.documents.problems import RulesError
from hulldown.documents.texts import Name, Text
from hulldown.language import model as m
from hulldown.language.types import SIDE, TRUTH, UNIT, Type
from hulldown.play.engine.naming import written
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.reading import Setting
from hulldown.play.scenarios.scenario import scenario_from
from hulldown.play.views import StateReader
from hulldown.publish.rulebook.page import Block, Paragraph, Section, capital, filled, joined, listed, plain, strong
from hulldown.publish.rulebook.prose.diagrams import Draughtsman
from hulldown.publish.rulebook.scenarios import size_of


class Battles:
    """`columns` are filled in for each unit, with the figures of `row`."""

    def __init__(self, draughtsman: Draughtsman, row: Row, columns: Sequence[p.Column] = ()) -> None:
        self.draughtsman, self.edition, self.row, self.columns = draughtsman, draughtsman.edition, row, columns
        self.probes = tuple(dict.fromkeys(it.probe for figure in row.figures.values() for it in questions_in(figure)))

    def each(self, names: Sequence[str]) -> Iterator[Section]:
        for name in names:
            try:
                yield self.battle(name)
            except RulesError:
                words = "It cannot be played with these house rules and options."
                yield Section(capital(self.edition.called(name)), [Paragraph(words)])

    def battle(self, name: Name | Text) -> Section:
        """As it stands before the first die is rolled or the first choice made. Raises RulesError."""
        loaded = self.edition.loaded
        prepared = Prepared(loaded, self.edition.chosen, scenario_from(loaded.scenario(name)), self.probes)
        position, scenario = Position(prepared, prepared.begun(0, manual=True), {}), prepared.scenario
        reader = StateReader(prepared, position.state)
        facts = [f"first turn: {self.edition.called(scenario.first.value.lower())}"] if scenario.first else []
        options = (name.value.lower() for name, _ in scenario.options)
        facts += [
            f"{self.edition.called(it)}: {self.edition.called(prepared.options[it])}"
            for it in options
            if it in prepared.options
        ]
        facts += self._settings(position, reader, scenario.tracks, None, 0)
        view = reader.view()
        board, drawn = view["board"], any(view[part] for part in ("terrain", "features", "markers", "units"))
        if position.naming.measured:
            facts.append(f"table: {written(board['width'])}″ by {written(board['depth'])}″")
        elif scenario.board and not drawn:
            facts.append(f"board: {board['columns']} by {board['rows']}")
        blocks: list[Block] = [Paragraph(plain(scenario.description), "prose"), Paragraph(_run_on(facts))]
        blocks += [self.draughtsman.map(position), self._terrain(view["features"])] if board and drawn else []
        for side in range(1, len(prepared.sides) + 1):
            blocks += self._forces(position, reader, side)
        title = plain(scenario.title) or capital(self.edition.called(PurePath(scenario.file).stem))
        return Section(title, blocks, style="battle")

    def _terrain(self, features: list[dict[str, Any]]) -> Paragraph:
        """Pieces that are alike are told together."""
        spots = defaultdict(list)
        for piece in (piece for piece in features if piece["at"]):
            sized = piece["length"] or piece["width"] or piece["diameter"]
            turned = f" turned {piece['facing']}°" if piece["facing"] and piece["length"] != piece["width"] else ""
            kind = joined(*map(self.edition.called, piece["terrain"]), size_of(piece) if sized else "")
            spots[kind].append(_spot(piece["at"]) + turned)
        pieces = "; ".join(f"{kind} at {listed(places)}" for kind, places in spots.items())
        lead = "Centres are in inches east and north of the south-west corner, and lengths run north unless turned."
        return Paragraph(f"{strong('Terrain.')} {lead} {capital(pieces)}." if pieces else "", "forces")

    def _settings(
        self, position: Position, reader: StateReader, settings: Sequence[Setting], kind: Type | None, holder: int
    ) -> Iterator[str]:
        """Those of them that players see."""
        tracks: dict[str, m.Track] = {track.key: track for track in reader.declared("track", kind)}
        for track in filter(None, (tracks.get(setting.name.value.lower()) for setting in settings)):
            name, value = self.edition.called(track.name), reader.held(track, holder)
            colon = "" if kind == UNIT else ":"
            if track.type.item:
                words = position.naming.text(track.type, value).split(",")
                yield f"{name}{colon} {', '.join(map(self.edition.called, words))}"
            else:
                yield (
                    name
                    if track.type == TRUTH and value
                    else f"{name}{colon} {self.edition.spoken(position, track.type, value)}"
                )

    def _forces(self, position: Position, reader: StateReader, side: int) -> Iterator[Block]:
        scenario, called, name = position.prepared.scenario, self.edition.called, position.naming.text(SIDE, side)
        own = [setting for whose, setting in scenario.side_tracks if whose.value.lower() == name]
        rows = Counter[tuple[str, ...]]()
        for number, unit in ((n, unit) for n in reader.units if (unit := reader.unit(n))["side"] == name):
            facing = written(unit["facing"]).upper() if unit["facing"] is not None else ""
            if facing.isdecimal():
                facing = f"{facing}°" if self.columns else f"facing {facing}°"
            at = joined(_spot(unit["at"]), facing) if unit["at"] else ""
            given = scenario.units[number - 1].tracks if number <= len(scenario.units) and not self.columns else ()
            notes = [*map(called, reader.markers(UNIT, number)), *self._settings(position, reader, given, UNIT, number)]
            notes += [f"{len(squad)} figures"] if (squad := position.prepared.figures(position.state, number)) else []
            cells = (self.edition.fill(column.cell, self.row, None, position, number) for column in self.columns)
            rows[capital(called(str(unit["type"]))), at, ", ".join(notes), *cells] += 1
        counted = [(kind if n == 1 else f"{n} × {kind}", *rest) for (kind, *rest), n in rows.items()]
        heading, terms = (
            strong(f"{capital(called(name))}."),
            _run_on([*self._settings(position, reader, own, SIDE, side)]),
        )
        if self.columns and counted:
            headings = (self.edition.fill(column.heading, self.row) for column in self.columns)
            yield from (Paragraph(joined(heading, terms), "side"), filled(("Unit", "At", "Notes", *headings), counted))
        elif counted or terms:
            units = "; ".join(joined(kind, at, f"({notes})" if notes else "") for kind, at, notes in counted)
            yield Paragraph(joined(heading, f"{units}." if units else "", terms), "forces")


def _spot(at: Any) -> str:
    """A point is in brackets, so that the commas of a list do not run into its own."""
    return at if isinstance(at, str) else f"({written(at)})"


def _run_on(facts: list[str]) -> str:
    return " ".join(f"{capital(fact)}." for fact in facts)
