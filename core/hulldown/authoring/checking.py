"""Validates whatever it is given: rule files, scenarios, army lists, campaigns, exports and saves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hulldown.authoring.examples.running import each_example
from hulldown.authoring.prose.checks import book_problems, undescribed
from hulldown.campaigns.audit import Audit, audit, rules_named, shipped_armies
from hulldown.campaigns.plan import shipped_plans
from hulldown.documents.kinds import FileKind, kind_of
from hulldown.documents.problems import Problem, RulesError, Span, either, gathering, quoted, refusal, warning
from hulldown.documents.texts import Name, Text, is_document, is_table, names_a_file, read
from hulldown.language.syntax.parser import parse
from hulldown.play.api import Rules, configuration_of, load, playthrough_of, resume
from hulldown.play.loading.gathering import installed_game
from hulldown.play.loading.sources import games
from hulldown.play.plugins.catalogue import discover
from hulldown.play.scenarios.armies import read_army
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import scenario_from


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
    checker = _FileChecker(packs, options or {}, scenario, files)
    for target in targets:
        with gathering(checker.problems):
            checker.check_target(target)
    for text in checker.scenarios:
        with gathering(checker.problems):
            checker.try_out(checker.rules_for(scenario_from(text).game, text), text)
    for text in checker.tables:
        with gathering(checker.problems):
            checker.check_table(text)
    for text in checker.armies:
        with gathering(checker.problems):
            result = audit(text, checker.rules_for(read_army(text).game, text), scenario, files)
            checker.problems += result.problems
            if audited:
                audited(result)
    return list(dict.fromkeys([*discover().problems, *checker.problems]))


class _FileChecker:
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

    def check_target(self, target: Name | Text) -> None:
        if self.files and not isinstance(target, Text) and names_a_file(target) and Path(target).suffix != ".rules":
            target = read(target)
        elif isinstance(target, str) and target not in games():
            path = (shipped_armies() | shipped_plans()).get(target)
            target = read(path) if path else target
        if isinstance(target, Text) and is_table(target):
            self.tables.append(target)
        elif not isinstance(target, Text) or not is_document(target) or (kind := kind_of(target)) is FileKind.EXPORT:
            self._check_rules(target)
        elif kind is FileKind.SAVE:
            self.problems += resume(target, self.files).notices
        elif kind in (FileKind.PLAN, FileKind.CAMPAIGN):
            self._check_campaign(target, begun=kind is FileKind.CAMPAIGN)
        elif kind is FileKind.ARMY:
            self.armies.append(target)
        else:
            self.scenarios.append(target)

    def _check_campaign(self, text: Text, begun: bool) -> None:
        from hulldown.campaigns.campaign import Campaign

        if not begun:
            Campaign.start(text, *self.packs, options=self.options, files=self.files)
        elif not (campaign := Campaign.open(text, self.files)).over:
            campaign.next_game(seed=0).choices()

    def _check_rules(self, target: Name | Text) -> None:
        self.named.append(target)
        rules = load(target, *self.packs, options=self.options, files=self.files)
        self.loaded.append(rules)
        self.problems += rules.warnings
        loaded = configuration_of(rules).loaded
        for result in each_example(loaded, play=False, packs_only=len(loaded.sources) > 1):
            self.problems += result.problems
        self.problems += [*book_problems(loaded), *undescribed(loaded)]
        try:
            self.try_out(rules, self.scenario)
        except RulesError as fault:
            own = {text.file for _, text in (*loaded.sources[0].scenarios, *loaded.sources[0].armies)}
            if self.scenario or not all(problem.file in own for problem in fault.problems):
                raise
            # The rules are what was asked about, and they are sound.
            self.problems += (replace(problem, severity="warning") for problem in fault.problems)

    def try_out(self, rules: Rules, scenario: Name | Text | None) -> None:
        game = rules.start(scenario, seed=0)
        game.choices()
        self.problems += game.notices
        self.problems += playthrough_of(game).prepared.runtime.slow_functions()

    def check_table(self, table: Text) -> None:
        """With the first rules among the targets; or else with those beside it that name it; or else for its shape."""
        from hulldown.language.packs.tables.keys import of_units
        from hulldown.language.packs.tables.layout import read_table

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
            grid = read_table(table, of_units(), remarks := list[Problem]())
        except RulesError as fault:
            raise RulesError(quoted(fault.problems, {table.file: table.text})) from None
        self.problems += quoted(remarks, {table.file: table.text})
        rows = "1 row" if len(grid.rows) == 1 else f"{len(grid.rows)} rows"
        found = f"{rows} of {either((column.name for column in grid.columns), 'and')}"
        hint = f'write units from "{Path(table.file).name}" in a pack, or name a game: check GAME {table.file}'
        message = f"no rules use this table, which has {found}"
        self.problems.append(warning("unused-table", Span(table.file), message, hint))

    def rules_for(self, game: Scalar | None, text: Text) -> Rules:
        name = Path(game.value).stem.casefold() if game else None
        if rules := next((rules for rules in self.loaded if name in (None, rules.name.casefold())), None):
            return rules
        if not game:
            raise refusal("no-game", Span(text.file, 1, 1), "this scenario names no game", "add a line: game: NAME")
        return rules_named(game, text, self.packs, self.files).with_options(self.options)


def _naming(table: Text) -> Iterator[Text]:
    """The rule files beside a table that take something from it."""
    for path in sorted(Path(table.file).parent.glob("*.rules")):
        with suppress(RulesError):
            text = read(path)
            sheets = parse(text.text, text.file)[0].sheets
            if any(sheet.file.lower() == Path(table.file).name.lower() for sheet in sheets):
                yield text
