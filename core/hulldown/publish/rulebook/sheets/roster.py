"""An army list or a campaign's crews, with boxes to tick at the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any, Literal

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.references import BOX, questions_in
from hulldown.authoring.prose.scenes import Position, Question
from hulldown.campaigns.audit import Parade, find_list
from hulldown.campaigns.campaign import Campaign, mustering
from hulldown.documents.english import counted
from hulldown.documents.problems import Span
from hulldown.documents.texts import Name, Text
from hulldown.language import model as m
from hulldown.language.types import EDGE, FEATURE, KIND, NUMBER, PLACE, SIDE, TRUTH, UNIT
from hulldown.play.api import Rules
from hulldown.play.scenarios.armies import ArmyLine, group_track, read_army
from hulldown.play.views import StateReader
from hulldown.publish.rulebook.page import (
    Block,
    Paragraph,
    Section,
    Table,
    capital,
    filled,
    joined,
    listed,
    mark,
    plain,
    strong,
)
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.chapters import Compositor, proofed
from hulldown.publish.rulebook.prose.figures import BLANK, boxed, boxes
from hulldown.publish.rulebook.sheets.units import unit_cards
from hulldown.publish.rulebook.writers import writer_for

_MOST_COLUMNS = 6  # of tracks and the author's own


def roster(
    army: Name | Text | Campaign,
    rules: Rules | None = None,
    form: Literal["html", "md"] = "html",
    *,
    scenario: Name | Text | None = None,
    files: bool = True,
) -> str:
    """An army list to take to the table, with boxes to tick and a card for each type in it, as HTML or Markdown.

    `army`, `rules`, `scenario` and `files` are as for `audit`, and any limit that the list breaks is printed on it. A
    `Campaign` gives a sheet for each side, with its crews as they now are, and has its own rules and scenario.

    Raises RulesError for a list or a chapter that cannot be read, and ValueError for an unknown form.
    """
    write = writer_for(form)
    if isinstance(army, Campaign):
        if rules or scenario:
            raise ValueError("a campaign has its own rules and scenarios")
        clerk = _Clerk(army.rules)
        parade, facts = Parade(army.rules, mustering(army), clerk.probes), army.roster()
        sides = [side for side in facts["sides"] if any(crew["side"] == side for crew in facts["crews"])]
        sheets: list[Block] = [clerk.sheet(parade, side, _games(clerk.printing, facts)) for side in sides]
        return write(Section(plain(army.title) or "Campaign", sheets, style="sheet roster"))
    text, rules = find_list(army, rules, files)
    clerk = _Clerk(rules)
    parade = Parade.of_list(text, rules, scenario, clerk.probes)
    return write(replace(clerk.sheet(parade, parade.scenario.lists[0][0]), style="sheet roster"))


def _games(printing: Printing, facts: dict[str, Any]) -> Table:
    won = (listed(map(printing.called, game["winners"])) for game in facts["games"])
    results = [f"Won by {capital(sides)}" if sides else "Drawn" for sides in won]
    lost = [plain(", ".join(game["lost"])) for game in facts["games"]]
    rows = [
        [
            str(number + 1),
            capital(printing.called(title)),
            *((results[number], lost[number]) if results[number:] else ("", "")),
        ]
        for number, title in enumerate(facts["scenarios"])
    ]
    return Table(("Game", "Scenario", "Result", "Crews lost"), rows)


class _Clerk:
    """The author's chapter gives the columns. Tracks and markers that it does not speak for get their own."""

    def __init__(self, rules: Rules) -> None:
        self.printing = Printing(rules)
        self.edition = proofed(self.printing)
        self.compositor = Compositor(self.printing, self.edition, sheet=p.ROSTER)
        resolved = self.edition.manuscript.resolved
        tables = (it for it in self.compositor.chapter_of if isinstance(it, p.Survey))
        self.surveys = [it for it in tables if any(row.unit for row in resolved[it].rows)]
        sound = [it for it in self.surveys if not resolved[it].problems]
        self.rows = {(it, row.kind): row for it in sound for row in resolved[it].rows}
        told = {symbol for it in sound for symbol in (*resolved[it].covers, *resolved[it].uses)}
        self.written = any(not it.layer for it in sound)
        kept = (it for noun in ("track", "marker") for it in self.printing.loaded.listed_tracks.get((noun, UNIT), ()))
        self.tracks = [
            it for it in kept if it not in told and not it.reset and it.type not in (UNIT, PLACE, EDGE, FEATURE)
        ]
        self.bounds = {it: [*map(_asking, it.bounds)] for it in self.tracks if it.type == NUMBER and it.bounds}
        asked = [it for row in self.rows.values() for figure in row.figures.values() for it in questions_in(figure)]
        asked += (it for pair in self.bounds.values() for it in pair)
        self.probes = tuple(dict.fromkeys(it.probe for it in asked))

    def sheet(self, parade: Parade, side: str, games: Table | None = None) -> Section:
        printing, prepared = self.printing, parade.prepared
        army = read_army(text := dict(parade.scenario.lists)[side])
        reader, lines = StateReader(prepared, prepared.opening), (it for it in army.lines for _ in range(it.count))
        entries = enumerate(prepared.scenario.units, 1)
        units = {number: next(lines) for number, it in entries if it.side.value.lower() == side}
        rows, last = [], None
        for unit, line in units.items():
            row = ({"Kills": BLANK} if games else {}) | self._row(parade, reader, unit, line)
            rows.append({"": self._groups(line) if line.groups != last else ""} | row)
            last = line.groups
        ends = ("Notes", "Points", "Kills", "Lost")
        headings = sorted(
            dict.fromkeys(name for row in rows for name in row), key=lambda it: ends.index(it) if it in ends else -1
        )
        total, packs = parade.points(side), [strong(printing.pack(it)) for it in range(1, len(printing.layers))]
        facts = [plain(printing.rules.title), counted(len(units), "unit")]
        facts += [strong(f"{total:,} points")] if total is not None else []
        facts += self._carried(reader, side) if games else []
        problems = () if games else parade.problems(side)
        fielded = {self._kind(reader, it) for unit in units for it in (unit, *prepared.figures(reader.state, unit))}
        housed = f"With these house rules: {listed(packs)}." if packs else ""
        blocks: list[Block] = [
            Paragraph(" · ".join(facts), "lead"),
            Paragraph(joined("" if games else plain(army.description), housed)),
            *(Paragraph(joined(mark("Breaks a limit"), plain(it.message))) for it in problems),
            Section("", [games] if games else [], style="games"),
            Section("", [filled(headings, [[row.get(it, "") for it in headings] for row in rows])], style="muster"),
            *unit_cards(printing, self.edition, fielded),
            Section("", self._notes(), style="columns"),
        ]
        title = plain(army.title) or capital(printing.called(PurePath(text.file).stem))
        return Section(f"{capital(printing.called(side))}: {title}" if games else title, blocks, style="army")

    def _notes(self) -> list[Block]:
        """All the rest of the chapter."""
        chapters = (
            replace(it, passages=[x for x in it.passages if x not in self.surveys]) for it in self.compositor.own
        )
        return [block for chapter in chapters for block in self.compositor.chapter(chapter).blocks]

    def _kind(self, reader: StateReader, unit: int) -> m.Kind:
        key = reader.naming.plain(KIND, reader.state[reader.layout.kind + unit])
        return next(kind for kind in self.printing.ruleset.kinds if kind.key == key)

    def _groups(self, line: ArmyLine) -> str:
        names = (self.printing.called(group_track(self.printing.ruleset, key.value)) for key, _ in line.groups)
        each = zip(line.titles, names, line.groups, strict=True)
        return (
            strong(", ".join(title or f"{capital(name)} {number}" for title, name, (_, number) in each))
            if line.groups
            else ""
        )

    def _carried(self, reader: StateReader, side: str) -> Iterator[str]:
        position = Position(reader.prepared, reader.prepared.opening, {})
        for kind, holder in (None, 0), (SIDE, reader.prepared.sides.index(side) + 1):
            for track in (it for it in reader.declared("track", kind) if it.carried):
                yield f"{self.printing.called(track.name)} {self._held(position, track, reader.held(track, holder))}"

    def _held(self, position: Position, track: m.Track, value: int) -> str:
        if isinstance(members := position.naming.plain(track.type, value), list):
            return ", ".join(self.printing.called(str(it)) for it in members)
        return self.edition.spoken(position, track.type, value)

    def _row(self, parade: Parade, reader: StateReader, unit: int, line: ArmyLine) -> dict[str, str]:
        called, kind = self.printing.called, self._kind(reader, unit)
        position, laid = Position(parade.prepared, parade.prepared.opening, {}), reader.markers(UNIT, unit)
        marks = (called(it.name) for it in self.tracks if it.key in laid)
        row = {"Unit": ", ".join((joined(strong(capital(called(kind.name))), reader.naming.text(UNIT, unit)), *marks))}
        for survey in self.surveys:
            if figures := self.rows.get((survey, kind)):
                own = self.edition.manuscript.resolved[survey].own
                for heading, cell in survey.columns:
                    row[self.edition.fill(heading, own)] = self.edition.fill(cell, figures, None, position, unit)
        men = Counter(self._kind(reader, it) for it in parade.prepared.figures(reader.state, unit))
        squad = " ".join(f"{capital(called(it.name))}\N{NO-BREAK SPACE}{boxes(n)}" for it, n in men.items())
        for name, text in ({"Figures": squad} | self._tracked(position, reader, unit, line)).items():
            row[name] = joined(row.get(name, ""), text)
        cost = parade.cost([unit])
        return {"Points": "" if cost is None else f"{cost:,}", "Lost": "" if men else BOX} | row

    def _tracked(self, position: Position, reader: StateReader, unit: int, line: ArmyLine) -> dict[str, str]:
        """A column for each track, unless so many would not fit the page."""
        called, given = self.printing.called, {it.name.value.lower() for it in line.tracks}
        shown = {
            *reader.markers(UNIT, unit),
            *(group_track(self.printing.ruleset, key.value) for key, _ in line.groups),
        }
        columns, flags = {}, []
        for track in (it for it in self.tracks if it.key not in shown):
            if self.written and not (track.layer or track.carried or track.key in given):
                continue
            value = reader.held(track, unit)
            if track.noun == "marker" or track.type == TRUTH:
                flags.append(called(track.name) if value else boxed(called(track.name)))
            else:
                columns[capital(called(track.name))] = self._tally(position, track, unit, value)
        if len(columns) + sum(len(it.columns) for it in self.surveys) > _MOST_COLUMNS:
            columns, flags = {}, [*(f"{name} {tally}" for name, tally in columns.items()), *flags]
        return columns | {"Notes": "; ".join(flags)}

    def _tally(self, position: Position, track: m.Track, unit: int, value: int) -> str:
        """Boxes, for a number that starts at one of its bounds. Otherwise its value, and room for another."""
        names = (it.name for bound in self.bounds.get(track, ()) for it in bound.probe.parameters)
        own = Position(position.prepared, position.state, dict.fromkeys(names, unit))
        bounds: Sequence[int] = [own.ask(it)[0] for it in self.bounds.get(track, ())]
        if value in bounds and not track.carried:
            return boxes(bounds[1] - bounds[0]) or "–"
        held = self._held(position, track, value)
        return joined("" if held == "none" or (held == "0" and not track.carried) else held, BLANK)


def _asking(term: m.Term) -> Question:
    return Question(m.Value("value", "the roster", Span(), parameters=tuple(term.variables()), type=NUMBER, base=term))
