"""What each type of unit does to each other, with no scenario."""

from __future__ import annotations

import csv
import io
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from hulldown.analysis.questions.attacks import Brief, Found, Survey
from hulldown.analysis.questions.cards import by_cards
from hulldown.analysis.questions.ground import FURTHEST, Conditions, Ground, checked_facing, fielded_types, types_named
from hulldown.analysis.questions.results import FIGURES, SAMPLES
from hulldown.analysis.simulation.variants import MOST_SWEPT, key_of, numbers_in, plain
from hulldown.documents.problems import RulesError, Span, either, refusal, suggest
from hulldown.documents.texts import Name, Text
from hulldown.language import ops
from hulldown.language.check.checker import WIDEST_BOARD
from hulldown.language.model import Ruleset
from hulldown.play.api import Rules, configuration_of
from hulldown.play.configuration import Configuration
from hulldown.play.scenarios.scenario import Scenario, scenario_from

_MOST_ASSUMPTIONS = 4
_Tick = Callable[[int, int], None]


def matchups(
    rules: Rules,
    distance: float | str | Sequence[float] | None = None,
    facing: str = "front",
    terrain: str | Sequence[str] = (),
    *,
    attackers: str | Sequence[str] = (),
    targets: str | Sequence[str] = (),
    scenario: Name | Text | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> Matchups:
    """Stand each type of unit alone before each other, and work out every attack that it has.

    `distance` is in places, or in inches between nearest edges, and several are swept: a list, or text such as
    `"6..48/6"`. Without it, each action has one at which most types can make it.

    `facing` is the part of the target that is attacked: front, side or rear. The
    target stands in the `terrain`. `attackers` and `targets` name the types or classes to keep. A `scenario` gives
    only its options and the game's tracks. Rules with packs are held against the game alone. Raises RulesError.
    """
    configuration = configuration_of(rules)
    loaded, ruleset = configuration.loaded, configuration.loaded.ruleset
    if not fielded_types(ruleset) or len(ruleset.sides) < 2:
        message = f"{rules.name} has no types of unit on two sides, so it has no matchups"
        raise refusal("no-matchups", Span(), message, "for the chances of one choice, ask for its odds")
    distances = _distances(ruleset, distance)
    names = tuple(key_of(name) for name in _listed(terrain))
    base = scenario_from(loaded.bare_scenario(scenario)) if scenario else Scenario()
    furthest = max([*distances, 2400 if ruleset.shape == "table" else 3])
    conditions = Conditions(checked_facing(facing), names, base, int(seed), furthest)
    asked = _Asked(conditions, distances, _listed(attackers), _listed(targets))
    tick = progress or (lambda done, total: None)
    if not (found := asked.of(rules, {}, tick)):
        message = f"no action or card of {rules.name} does anything to a lone enemy on bare ground"
        hint = "an attack is found if it names only its attacker, its target, and words or cards; or ask for its odds"
        raise refusal("no-matchups", Span(), message, hint)
    rows = [_row(each, ruleset) for each in found]
    notes = _notes(configuration, asked.conditions, found)
    if rules.packs:
        rows = _against_the_game(rows, found, asked, rules.without_packs(), tick, notes)
    return Matchups(rules, rows, asked.conditions.facing, names, notes)


@dataclass(frozen=True)
class _Asked:
    conditions: Conditions
    distances: Sequence[int]
    attackers: Sequence[str]
    targets: Sequence[str]

    def _cards(self, ruleset: Ruleset) -> set[str]:
        return {key_of(name) for name in self.attackers} - {kind.key for kind in ruleset.kinds}

    def _brief(self, ruleset: Ruleset, settled: Mapping[str, int]) -> Brief:
        attackers = types_named(ruleset, () if self._cards(ruleset) and ruleset.cards else self.attackers)
        return Brief(attackers, types_named(ruleset, self.targets), self.distances, settled)

    def of(self, rules: Rules, settled: Mapping[str, int], tick: _Tick) -> list[Found]:
        configuration = configuration_of(rules)
        ground, ruleset = Ground(configuration, self.conditions), configuration.loaded.ruleset
        brief, cards, results = self._brief(ruleset, settled), self._cards(ruleset), []
        survey = Survey(ground, brief)
        for done, task in enumerate(survey.tasks):
            tick(done, len(survey.tasks))
            results.append(task())
        found = survey.attacks_among(results)
        found = found or by_cards(configuration, self.conditions, brief.targets, self.distances, tick)
        if cards and (unknown := cards - {each.attacker for each in found}):
            hint = suggest(min(unknown), dict.fromkeys(each.attacker for each in found))
            raise refusal("unknown-type", Span(), f"there is no attacker called {min(unknown)}", hint)
        return [each for each in found if not cards or each.attacker in map(key_of, self.attackers)]


def _listed(names: str | Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _distances(ruleset: Ruleset, given: float | str | Sequence[float] | None) -> list[int]:
    if isinstance(given, str):
        return _distances(ruleset, [plain(number) for number in numbers_in(given)])
    wanted: list[Any] = [] if given is None else [*given] if isinstance(given, Sequence) else [given]
    if wanted and not ruleset.shape:
        raise refusal("bad-value", Span(), "this game has no board, and so no distances", "leave the distance out")
    if len(wanted) > MOST_SWEPT:
        raise refusal("bad-value", Span(), f"{len(wanted)} distances are too many", f"give up to {MOST_SWEPT}")
    on_table, most = ruleset.shape == "table", WIDEST_BOARD - 3
    for each in wanted:
        sound = isinstance(each, int | float) and math.isfinite(each)
        if not (sound and (0 <= each <= FURTHEST if on_table else each == int(each) and 1 <= each <= most)):
            hint = f"give from 0 to {FURTHEST} inches" if on_table else f"give from 1 to {most} whole {ruleset.shape}"
            raise refusal("bad-value", Span(), f"the distance cannot be {each!r}", hint)
    return sorted({round(each * (100 if on_table else 1)) for each in wanted})


def _row(found: Found, ruleset: Ruleset) -> Matchups.Row:
    result, scale = found.result, 100 if ruleset.shape == "table" else 1
    distance = found.distance / scale if found.distance % scale else found.distance // scale
    return Matchups.Row(
        *(found.attacker, found.action, found.target),
        distance if ruleset.shape else None,
        result.removed,
        result.exact,
        result.effects,
        result.marks,
        result.lost,
        found.cost,
        result.refused,
    )


def _against_the_game(
    rows: list[Matchups.Row], found: list[Found], asked: _Asked, game: Rules, tick: _Tick, notes: list[str]
) -> list[Matchups.Row]:
    """The types that were asked for may be a pack's own, so the game is asked for those of them that it has."""
    ruleset = configuration_of(game).loaded.ruleset
    known = {kind.key for kind in fielded_types(ruleset)}
    attackers, targets = (sorted(known & {getattr(row, end) for row in rows}) for end in ("attacker", "target"))
    try:
        asked = replace(asked, attackers=attackers, targets=targets)
        earlier = asked.of(game, {each.action: each.distance for each in found}, tick) if targets else []
    except RulesError as fault:
        notes.append(f"Changes are not marked, since without the house rules {fault.problems[0].message}.")
        return rows
    before = {row.key: row for row in (_row(each, ruleset) for each in earlier)}
    if gone := dict.fromkeys(row.action for row in before.values() if all(row.action != it.action for it in rows)):
        notes.append(f"With the house rules there is no attack by {either(gone, 'and')}.")
    return [replace(row, before=before.get(row.key), changed=not row.is_like(before.get(row.key))) for row in rows]


def _notes(configuration: Configuration, conditions: Conditions, found: Sequence[Found]) -> list[str]:
    notes = []
    terms = configuration.loaded.checker.effects.all_terms()
    if conditions.facing != "front" and not any(ops.Aspect.FACING in term.op.reads for term in terms):
        notes.append("No rule of this game reads a facing, so that makes no difference.")
    if assumed := list(dict.fromkeys(text for each in found for text in each.result.assumptions)):
        notes.append(f"Where it comes up, {either(assumed[:_MOST_ASSUMPTIONS], 'and')}.")
    if not all(each.result.exact for each in found):
        notes.append(f"Figures marked ~ are of open-ended dice, or come from {SAMPLES:,} samples.")
    return notes


class Matchups:
    """Made by `matchups`. It has `rows`, and `notes` on what was assumed. `hulldown.report` makes a page of it."""

    @dataclass(frozen=True)
    class Row:
        """One attack. `removed` is the chance that the target is, and `lost` that the attacker is.

        `effects` gives the mean change in each of the target's tracks, and its `figures lost`. `marks` gives the
        chance that it survives with each marker, or is `moved` or `turned`. `cost` is the attacker's. An attack that
        the rules do not allow says why it is `refused`. If a pack `changed` it, `before` is the game's, if it has one.
        """

        attacker: str
        action: str
        target: str
        distance: float | None
        removed: Fraction
        exact: bool
        effects: Mapping[str, Fraction]
        marks: Mapping[str, Fraction]
        lost: Fraction
        cost: Fraction | None
        refused: str
        before: Matchups.Row | None = None
        changed: bool = False

        @property
        def key(self) -> tuple[str, str, str, float | None]:
            return self.attacker, self.action, self.target, self.distance

        @property
        def per_point(self) -> dict[str, Fraction]:
            """`removed` and each effect, for each point of cost. Empty if there is none."""
            figures = {"removed": self.removed, **self.effects}
            return {name: figure / self.cost for name, figure in figures.items()} if self.cost else {}

        def is_like(self, other: Matchups.Row | None) -> bool:
            """Sampled figures are alike if they are within a point or two."""
            if not other or (bool(self.refused), self.cost) != (bool(other.refused), other.cost):
                return False
            mine, theirs = ({" a": it.removed, " b": it.lost, **it.effects, **it.marks} for it in (self, other))
            doubt = 0 if self.exact and other.exact else 0.02
            pairs = ((mine.get(name, Fraction(0)), theirs.get(name, Fraction(0))) for name in mine | theirs)
            return all(abs(one - two) <= doubt * max(1.0, abs(float(one))) for one, two in pairs)

        def to_json(self) -> dict[str, Any]:
            tables = {"effects": self.effects, "marks": self.marks, "per_point": self.per_point}
            return vars(self) | {
                **{name: {key: str(value) for key, value in table.items()} for name, table in tables.items()},
                "removed": str(self.removed),
                "lost": str(self.lost),
                "cost": None if self.cost is None else float(self.cost),
                "refused": self.refused or None,
                "before": self.before and self.before.to_json(),
            }

    def __init__(
        self, rules: Rules, rows: Sequence[Row], facing: str, terrain: Sequence[str], notes: list[str]
    ) -> None:
        self.rules, self.rows, self.notes = rules, list(rows), notes
        self._facing, self._terrain = facing, list(terrain)

    def __repr__(self) -> str:
        return f"<Matchups of {self.rules.name}: {len(self.rows)} rows>"

    def _names(self, table: str) -> list[str]:
        """Of effects or marks, the commonest first."""
        rows = (*self.rows, *(row.before for row in self.rows if row.before))
        counts = Counter(name for row in rows for name in getattr(row, table))
        return sorted(counts, key=lambda name: (name != FIGURES, -counts[name]))

    def to_json(self) -> dict[str, Any]:
        shape = configuration_of(self.rules).loaded.ruleset.shape
        return {
            "game": self.rules.name,
            "title": self.rules.title,
            "packs": list(self.rules.packs),
            "measured_in": "inches" if shape == "table" else shape or None,
            "facing": self._facing,
            "terrain": self._terrain,
            "effects": self._names("effects"),
            "marks": self._names("marks"),
            "notes": self.notes,
            "rows": [row.to_json() for row in self.rows],
        }

    def to_csv(self) -> str:
        """A line for each row, with decimals for fractions. No cell of text can be taken for a formula."""
        effects, marks = self._names("effects"), self._names("marks")

        def cells(row: Matchups.Row) -> dict[str, object]:
            priced = row.per_point
            return {
                **{key: getattr(row, key) for key in ("attacker", "action", "target", "distance", "removed")},
                **{f"mean {name}": row.effects.get(name, 0) for name in effects},
                **{f"chance {name}": row.marks.get(name, 0) for name in marks},
                "attacker lost": row.lost,
                "cost": row.cost,
                **{f"{name} per point": priced.get(name, 0) if priced else None for name in ("removed", *effects)},
                "exact": row.exact,
                "refused": row.refused,
            } | ({"changed": row.changed, "removed before": row.before and row.before.removed} if packs else {})

        packs, text = self.rules.packs, io.StringIO()
        lines = [cells(row) for row in self.rows]
        table = [list(lines[0]), *(line.values() for line in lines)]
        csv.writer(text, lineterminator="\n").writerows(map(_cell, line) for line in table)
        return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return f"{float(value):.6g}"
    if isinstance(value, str):
        words = " ".join("".join(it if it.isprintable() else " " for it in value).split())
        return f"'{words}" if words.startswith(("=", "+", "-", "@")) else words
    return value
