"""Validates whatever it is given: rule files, scenarios, army lists, campaigns, exports and saves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from hulldown.language.documents import Document, read_document
from hulldown.language.parser import parse
from hulldown.language.problems import Problem, RulesError, Span, either, quoted, refusal, warning
from hulldown.language.schemas import validate
from hulldown.play.armies import read_army
from hulldown.play.armies_audit import Audit, audit, rules_named, shipped_armies
from hulldown.play.battle import scenario_from
from hulldown.play.campaign_plan import shipped_plans
from hulldown.play.draft_mending import installed_game
from hulldown.play.examples import each_example
from hulldown.play.plugins import discover
from hulldown.play.rules import Rules, load
from hulldown.play.scenario import Entry
from hulldown.play.sources import Name, Text, games, is_document, is_table, names_a_file, read


def check(
    *targets: Name | Text,
    packs: Sequence[Name | Text] = (),
    options: Mapping[str, object] | None = None,
    scenario: Name | Text | None = None,
    files: bool = True,
    audited: Callable[[Audit], object] | None = None,
) -> list[Problem]:
    """Every problem in some games and files, each taken with `packs` and `options`. It raises nothing.

    Rules are tried with `scenario`, or their default one. A scenario or an army list is held against the
    first rules among the targets that are for its game, or else against the game that it names. `audited` is called
    with the totals of each army list. `files` is as for `load`.
    """
    checker = _Checker(packs, options or {}, scenario, files)
    for target in targets:
        with checker.gathering():
            checker.check_target(target)
    for text in checker.scenarios:
        with checker.gathering():
            checker.check_scenario(text)
    for text in checker.tables:
        with checker.gathering():
            checker.check_table(text)
    for text in checker.armies:
        with checker.gathering():
            result = audit(text, checker.rules_for(read_army(text).game, text), scenario, files)
            checker.problems += result.problems
            if audited:
                audited(result)
    return list(dict.fromkeys([*discover().problems, *checker.problems]))


class _Checker:
    def __init__(
        self, packs: Sequence[Name | Text], options: Mapping[str, object], scenario: Name | Text | None, files: bool
    ) -> None:
        self.files = files
        self.packs, self.options, self.scenario = packs, options, scenario
        self.problems: list[Problem] = []
        self.loaded: list[Rules] = []
        self.scenarios: list[Text] = []
        self.armies: list[Text] = []
        self.named: list[Name | Text] = []
        self.tables: list[Text] = []

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except RulesError as fault:
            self.problems += fault.problems

    def check_target(self, target: Name | Text) -> None:
        if self.files and not isinstance(target, Text) and names_a_file(target) and Path(target).suffix != ".rules":
            target = read(target)
        elif isinstance(target, str) and target not in games():
            path = (shipped_armies() | shipped_plans()).get(target)
            target = read(path) if path else target
        if isinstance(target, Text) and is_table(target):
            self.tables.append(target)
        elif not isinstance(target, Text) or not is_document(target):
            self._check_rules(target)
        elif '"hulldown-save"' in target.text[:200] or (kind := _format_of(target)) == "hulldown-save":
            from hulldown.play.saves import resume

            self.problems += resume(target, self.files).notices
        elif kind == "hulldown-ruleset":
            self._check_rules(target)
        elif kind in ("campaign", "hulldown-campaign"):
            self._check_campaign(target, begun=kind != "campaign")
        elif kind == "army":
            self.armies.append(target)
        else:
            self.scenarios.append(target)

    def _check_campaign(self, text: Text, begun: bool) -> None:
        from hulldown.play.campaign import Campaign

        if not begun:
            Campaign.start(text, *self.packs, options=self.options, files=self.files)
        elif not (campaign := Campaign.open(text, self.files)).over:
            campaign.next_game(seed=0).choices()

    def _check_rules(self, target: Name | Text) -> None:
        self.named.append(target)
        rules = load(target, *self.packs, options=self.options, files=self.files)
        self.loaded.append(rules)
        self.problems += rules.warnings
        self.problems += _against_schema(rules)
        for result in each_example(rules._book, play=False, packs_only=len(rules._book.sources) > 1):
            self.problems += result.problems
        rules.start(self.scenario, seed=0).choices()

    def check_table(self, table: Text) -> None:
        """With the first rules among the targets; or else with those beside it that name it; or else for its shape."""
        from hulldown.language.spreadsheet import UNIT_KEYS
        from hulldown.language.spreadsheet_reader import read_grid

        if self.named:
            self.problems += load(self.named[0], *self.packs, table, options=self.options, files=self.files).warnings
            return
        users = list(_naming(table)) if self.files else []
        for text in users:
            game = installed_game(text, self.files)
            self.problems += load(game.name if game else text, *self.packs, table, options=self.options).warnings
        if users:
            return
        try:
            grid = read_grid(table.text, table.file, UNIT_KEYS)
        except RulesError as fault:
            raise RulesError(quoted(fault.problems, {table.file: table.text})) from None
        found = f"{len(grid.rows)} row{'s' * (len(grid.rows) != 1)} of {either((c.name for c in grid.columns), 'and')}"
        hint = f'write units from "{Path(table.file).name}" in a pack, or name a game: check GAME {table.file}'
        self.problems.append(
            warning("unused-table", Span(table.file), f"no rules use this table, which has {found}", hint)
        )

    def check_scenario(self, text: Text) -> None:
        self.rules_for(scenario_from(text).game, text).start(text, seed=0).choices()

    def rules_for(self, game: Entry | None, text: Text) -> Rules:
        name = Path(game.value).stem.casefold() if game else None
        rules = next((rules for rules in self.loaded if name in (None, rules.name.casefold())), None)
        if not rules and not game:
            raise refusal("no-game", Span(text.file, 1, 1), "this scenario names no game", "add a line: game: NAME")
        if not rules and game:
            rules = rules_named(game, text, self.packs, self.files).with_options(self.options)
        assert rules
        return rules


def _naming(table: Text) -> Iterator[Text]:
    """The rule files beside a table that take something from it."""
    for path in sorted(Path(table.file).parent.glob("*.rules")):
        with suppress(RulesError):
            text = read(path)
            if any(
                sheet.file.lower() == Path(table.file).name.lower() for sheet in parse(text.text, text.file)[0].sheets
            ):
                yield text


def _format_of(text: Text) -> object:
    data = read_document(text.text, text.file).data
    if not isinstance(data, dict):
        return None
    keys = {key.lower(): value for key, value in data.items()}
    if "scenarios" in keys and not keys.keys() & {"format", "declarations"}:
        return "campaign"
    return data.get("format") or ("declarations" in data and "hulldown-ruleset") or (_is_army(keys) and "army")


def _is_army(data: dict[str, Any]) -> bool:
    """A list has units and nothing that sets a scene. Unlike a scenario's, its units have no side and no place."""

    def has(entry: object, *keys: str) -> bool:
        return isinstance(entry, dict) and any(key.lower() in keys for key in entry)

    if data.keys() & {"first", "board", "table", "options", "sides", "places", "map", "terrain", "edges", "features"}:
        return False
    entries = [entry for key, value in data.items() if isinstance(value, list) and key != "markers" for entry in value]
    return "side" in data or (bool(entries) and not any(has(entry, "side", "at") for entry in entries))


def _against_schema(rules: Rules) -> Iterable[Problem]:
    from hulldown.language.export import to_json

    return validate(Document(to_json(rules._book.merged), "", rules._book.sources[-1].texts[0].file), "ruleset")
