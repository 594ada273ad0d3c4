"""Rules, options and a scenario together: all that the games of one simulation share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from hulldown.compiler.layout import Specialisation
from hulldown.documents.problems import Problem, RulesError, Span, error, gathering, raise_any
from hulldown.documents.texts import Text
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.check.checker import WIDEST_BOARD
from hulldown.language.model import Option, Ruleset, Value
from hulldown.language.types import FEATURE
from hulldown.play.engine.naming import Naming
from hulldown.play.engine.runtime import Note, State
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.scenarios.armies import muster
from hulldown.play.scenarios.opening import names_for, set_out
from hulldown.play.scenarios.scenario import Scenario
from hulldown.play.scenarios.squads import sizes_of


class Prepared:
    """`chosen` options outrank the scenario's. `opening` is the state before anything has run. Raises RulesError."""

    def __init__(
        self,
        loaded: LoadedRules,
        chosen: Mapping[str, str],
        scenario: Scenario,
        probes: tuple[Value, ...] = (),
        room: int = 0,
        casualties: Sequence[str] = (),
    ) -> None:
        self.loaded, self.scenario = loaded, scenario
        try:
            options = self._settle_options(chosen)
            self.options = {option.key: text for option, text in options.items() if not option.removed}
            values = tuple(option.alternatives[text] for option, text in options.items())
            scenario = muster(scenario, loaded.ruleset)
            self.scenario = scenario = _for_those_playing(scenario, loaded.ruleset, options)
            room_for = max(len(scenario.units), room), max(len(scenario.features), room) if scenario.features else 0
            asked = {step for probe in probes for term in probe.base.walk() if term.op is ops.RAN for step in term.data}
            noted = tuple(step for step in loaded.ruleset.procedures if step in asked) if asked else ()
            figures = _room_for_figures(loaded.ruleset, scenario, room)
            setup = Specialisation(values, scenario.board or scenario.table, *room_for, noted, figures)
            self.runtime = loaded.runtime(setup, probes)
            self.opening = set_out(self.runtime, scenario, casualties)
        except RulesError as fault:
            texts = [Text(scenario.file, scenario.text)] if scenario.text else []
            texts += [text for _, text in scenario.lists]
            raise RulesError(loaded.explain(fault.problems, *texts)) from None
        self.layout, self.ruleset = self.runtime.layout, loaded.ruleset
        self.sides = tuple(side.name for side in self.ruleset.sides[: self.layout.sides])
        self._names_for = lru_cache(1000)(partial(names_for, self.layout, scenario))

    def _settle_options(self, chosen: Mapping[str, str]) -> dict[Option, str]:
        loaded, scenario = self.loaded, self.scenario
        options = {option: next(iter(option.alternatives)) for option in loaded.ruleset.options}
        problems = self._misfits()
        for name, value in scenario.options:
            with gathering(problems):
                options.update([loaded.option(name.value, value.value, name.at, value.at)])
        raise_any(problems)
        return options | dict(loaded.option(name, value, Span()) for name, value in chosen.items())

    def _misfits(self) -> list[Problem]:
        loaded, game, board = self.loaded, self.scenario.game, self.scenario.board
        names = (loaded.name.casefold(), Path(loaded.sources[0].texts[0].file).stem.casefold())
        if game and Path(game.value).stem.casefold() not in names and not loaded.sources[0].exported:
            message = f"this scenario is for {game.value}, but the game is {loaded.name}"
            return [error("wrong-game", game.at, message, f"if it suits this game, write: game: {loaded.name}")]
        if loaded.ruleset.shape == "table" and board:
            hint = "write: table: {width: 72, depth: 48}"
            return [error("bad-value", self.scenario.board_at, f"{loaded.name} is played on a measured table", hint)]
        if loaded.ruleset.shape != "table" and (self.scenario.table or self.scenario.features):
            at = self.scenario.features[0].at if self.scenario.features else self.scenario.board_at
            return [error("bad-value", at, f"{loaded.name} has no measured table", "use board and terrain instead")]
        if board and (not loaded.ruleset.shape or max(board) > WIDEST_BOARD):
            hint = f"a board has up to {WIDEST_BOARD} columns and rows" if loaded.ruleset.shape else "leave it out"
            return [error("bad-value", self.scenario.board_at, f"{loaded.name} cannot use this board", hint)]
        return []

    def naming(self, state: Sequence[int]) -> Naming:
        layout = self.layout
        raisers = tuple(state[layout.raiser + 1 : layout.raiser + 1 + state[layout.unit_count]])
        start = layout.terrain[FEATURE] + 1 if layout.table else 0
        terrains = tuple(state[start : start + state[layout.feature_count]]) if layout.table else ()
        squads = range(1, len(raisers) + 1) if layout.squads else ()
        return self._names_for(raisers, terrains, tuple(len(self.figures(state, unit)) for unit in squads))

    def figures(self, state: Sequence[int], unit: int) -> range:
        """Of a squad, standing or not. Any other unit has none."""
        layout = self.layout
        if not layout.squads or state[layout.first_figure + unit] == unit:
            return range(0)
        return range(state[layout.first_figure + unit], state[layout.after_figures + unit])

    def begun(self, seed: int, manual: bool, first: str | None = None, notes: list[Note] | None = None) -> State:
        """The opening, run to its first decision or typed die."""
        with self.runtime.running(self.opening, notes, telling=notes is not None) as cells:
            cells[memory.DICE], cells[memory.MANUAL] = self.runtime.call("stream", seed % (1 << 63), 0), manual
            if first:
                cells[memory.FIRST] = self.sides.index(first) + 1
            self.runtime.call("resume")
            return self.runtime.state()

    def unseen(self, state: Sequence[int], side: int) -> set[int]:
        """The cards that a side cannot see, or for 0 an onlooker."""
        piles = state[self.layout.card_pile + 1 : self.layout.card_pile + 1 + len(self.ruleset.cards)]
        hidden = {pile for pile in set(piles) if not self.layout.seen_by(pile) >> side & 1}
        return {card for card, pile in enumerate(piles, 1) if pile in hidden}


def _room_for_figures(ruleset: Ruleset, scenario: Scenario, units: int) -> int:
    if not ruleset.has_squads:
        return 0
    largest = max(sum(member.most for member in kind.members) for kind in ruleset.kinds)
    return max(sum(sizes_of(ruleset, scenario.units)), units * largest)


def _for_those_playing(scenario: Scenario, ruleset: Ruleset, options: Mapping[Option, str]) -> Scenario:
    """One scenario can serve any number of players: what it gives to an absent side is left out."""
    if not (playing := ruleset.playing):
        return scenario
    count = playing.data.alternatives[options[playing.data]] if playing.op is ops.OPTION else playing.data
    absent = {side.name for side in ruleset.sides[count:]}
    return replace(
        scenario,
        units=tuple(unit for unit in scenario.units if unit.side.value.lower() not in absent),
        side_tracks=tuple(pair for pair in scenario.side_tracks if pair[0].value.lower() not in absent),
    )
