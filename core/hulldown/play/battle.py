"""Rules, options and a scenario together: all that the games of one simulation share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from hulldown.compiler.layout import Setup
from hulldown.language.checker import WIDEST_BOARD
from hulldown.language.model import Option, Value
from hulldown.language.problems import Problem, RulesError, Span, error
from hulldown.play.book import Book
from hulldown.play.naming import Naming, unit_ids
from hulldown.play.opening import given_ids, set_out
from hulldown.play.scenario import Scenario, read_scenario
from hulldown.play.sources import Text


class Battle:
    """`chosen` options outrank the scenario's. `opening` is the state before anything has run. Raises RulesError."""

    def __init__(
        self,
        book: Book,
        chosen: Mapping[str, str],
        scenario: Scenario,
        probes: tuple[Value, ...] = (),
        room: int = 0,
        casualties: Sequence[int] = (),
    ) -> None:
        self.book, self.scenario = book, scenario
        self._namings: dict[tuple[int, ...], Naming] = {}
        try:
            options = self._settle_options(chosen)
            self.options = {option.key: text for option, text in options.items() if not option.removed}
            values = tuple(option.alternatives[text] for option, text in options.items())
            self.stage = book.stage(Setup(values, scenario.board, max(len(scenario.units), room)), probes)
            self.opening = set_out(self.stage, scenario, casualties)
        except RulesError as fault:
            texts = [Text(scenario.file, scenario.text)] if scenario.text else []
            raise RulesError(book.explain(fault.problems, *texts)) from None
        self.layout, self.ruleset = self.stage.layout, book.ruleset
        self.sides = tuple(side.name for side in self.ruleset.sides)

    def _settle_options(self, chosen: Mapping[str, str]) -> dict[Option, str]:
        book, scenario = self.book, self.scenario
        options = {option: next(iter(option.alternatives)) for option in book.ruleset.options}
        problems = self._misfits()
        for setting in scenario.options:
            try:
                options.update(
                    [book.option(setting.name.value, setting.value.value, setting.name.at, setting.value.at)]
                )
            except RulesError as fault:
                problems += fault.problems
        if problems:
            raise RulesError(problems)
        return options | dict(book.option(name, value, Span()) for name, value in chosen.items())

    def _misfits(self) -> list[Problem]:
        book, game, board = self.book, self.scenario.game, self.scenario.board
        names = (book.name.casefold(), Path(book.sources[0].texts[0].file).stem.casefold())
        if game and Path(game.value).stem.casefold() not in names and not book.sources[0].exported:
            message = f"this scenario is for {game.value}, but the game is {book.name}"
            return [error("wrong-game", game.at, message, f"if it suits this game, write: game: {book.name}")]
        if board and (not book.ruleset.shape or max(board) > WIDEST_BOARD):
            hint = f"a board has up to {WIDEST_BOARD} columns and rows" if book.ruleset.shape else "leave it out"
            return [error("bad-value", self.scenario.board_at, f"{book.name} cannot use this board", hint)]
        return []

    def naming(self, state: Sequence[int]) -> Naming:
        start = self.layout.raiser + 1
        raisers = tuple(state[start : start + state[self.layout.unit_count]])
        if raisers not in self._namings:
            if len(self._namings) > 1000:
                self._namings.clear()
            self._namings[raisers] = Naming(
                self.ruleset, self.layout.grid, unit_ids(given_ids(self.scenario), raisers, self.sides)
            )
        return self._namings[raisers]


def scenario_from(text: Text) -> Scenario:
    return read_scenario(text.text, text.file) if text.file or text.text else Scenario()
