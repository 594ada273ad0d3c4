"""Who plays what, and the playing of one batch of those games."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import add
from typing import NamedTuple

from hulldown.analysis.bots.arena import Arena, Interrupter, arena_for, call_interruptibly, check_engine, fresh_machine
from hulldown.analysis.bots.lessons import Lessons
from hulldown.analysis.bots.players import bot_number, checked_budget, consult, is_learner, known_bot
from hulldown.analysis.simulation.testimony import Testimony, testimony_of, together
from hulldown.compiler.ir.program import Machine
from hulldown.documents.problems import Span, either, refusal
from hulldown.documents.texts import Name, Text
from hulldown.kernel import memory, tallies
from hulldown.play.api import Game, Rules, configuration_of, playthrough_of
from hulldown.play.choices import Decision
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.armies import refuse_empty_lists

LEARNER = "learner"
LONGEST_GAME = 20_000  # decisions; a game that is still going counts as unfinished

_SUMS = ("TALLY", "ENDING_TALLY", "OFFER_TALLY", "RULE_TALLY", "FIELDED_TALLY", "SURVIVOR_TALLY")


@dataclass(frozen=True)
class Tally:
    """The arrays of `kernel.tallies`, summed over some games. A cell that is absent is 0.

    If the series keeps a ledger, `rows` has those of the games, one after another.
    """

    sums: dict[str, list[int]] = field(default_factory=dict)
    seconds: float = 0.0
    testimony: Testimony = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)

    def __add__(self, other: Tally) -> Tally:
        both = {name: list(map(add, self.sums[name], other.sums[name])) for name in self.sums if name in other.sums}
        testimony = together(self.testimony, other.testimony)
        return Tally(self.sums | other.sums | both, self.seconds + other.seconds, testimony, self.rows + other.rows)

    def cell(self, at: int, array: str = "TALLY") -> int:
        cells = self.sums.get(array, ())
        return cells[at] if at < len(cells) else 0

    def column(self, at: int) -> list[int]:
        """One cell of every game's row."""
        return self.rows[at :: len(self.rows) // self.games]

    @property
    def games(self) -> int:
        return self.cell(tallies.GAMES)


class Trial(NamedTuple):
    """Restricted play of the choice that has these offers, in one of the manners of `kernel.tallies`."""

    offers: tuple[int, ...]
    manner: int


@dataclass(frozen=True)
class Series:
    """A numbered series of games. Each depends only on this and its number, wherever it is played."""

    rules: Rules
    scenario: Text
    bots: tuple[str, ...]  # one a side
    seed: int
    engine: str
    budget: int
    lessons: Lessons | None = None  # the learner's
    docket: tuple[int, ...] = ()  # what `kernel.witness` is to watch; with none, it does not look on
    in_step: bool = False  # fresh dice at each decision
    ledger: bool = False  # a row for each game
    clock: int = 0  # the cell of the state that a row has as its rounds
    trial: Trial | None = None

    @classmethod
    def of(
        cls,
        rules: Rules,
        scenario: Name | Text | None,
        bots: str | Sequence[str],
        seed: int,
        engine: str,
        budget: int | None,
        armies: Mapping[str, Name | Text] | None = None,
    ) -> Series:
        """Raises RulesError if any part will not do."""
        check_engine(engine)
        names, loaded = bot_names(bots), configuration_of(rules).loaded
        text = loaded.with_armies(scenario, armies) if armies else loaded.scenario(scenario)
        prepared = configuration_of(rules).prepared(text)
        refuse_empty_lists(prepared.scenario, prepared.layout)
        sides = prepared.sides
        if len(names) not in (1, len(sides)):
            message = f"{len(names)} bots were named for {either(sides, 'and')}"
            raise refusal("bad-value", Span(), message, "name one bot for each side, or one for all")
        return cls(rules, text, names * (len(sides) // len(names)), int(seed), engine, checked_budget(budget))

    @property
    def prepared(self) -> Prepared:
        return configuration_of(self.rules).prepared(self.scenario)

    @property
    def in_python(self) -> bool:
        """Whether much of the play holds Python's lock, so that threads would only take turns."""
        outside = any(bot_number(name) == tallies.OUTSIDE_BOT for name in self.bots)
        return self.engine == "python" or outside or bool(self.prepared.runtime.functions)

    @property
    def learns(self) -> bool:
        return any(map(is_learner, self.bots))

    @property
    def _arena(self) -> Arena:
        return arena_for(self.prepared.runtime, self.learns or bool(self.docket))

    def prepare(self) -> None:
        self._arena.engine(self.engine)

    def play(self, first: int, count: int, interrupter: Interrupter | None = None) -> Tally:
        """Raises RulesError if a rule or a plugin's bot fails."""
        return self._play(first, count, interrupter.call if interrupter else call_interruptibly)[0]

    def record(self) -> tuple[Tally, list[list[int]]]:
        """The first game, and its choices. It is played on one run of dice, as a `Game` would be."""
        return self._play(0, 1, call_interruptibly, recording=True)

    def replay(self, choices: Sequence[Sequence[int]]) -> Game:
        """The first game rolls the same dice as one that is started with the seed of the series."""
        game = self.rules.start(self.scenario, self.seed)
        for cells in choices:
            game.play(Decision(self.prepared, playthrough_of(game).state).choice(cells))
        return game

    def reseeded(self, step: int) -> Series:
        return replace(self, seed=self.seed + step)

    def _play(
        self, first: int, count: int, call: Callable[..., int], recording: bool = False
    ) -> tuple[Tally, list[list[int]]]:
        prepared = self.prepared
        arrays, width = self._arena.program.arrays, prepared.layout.width
        witnessed = bool(self.docket) and not self.trial

        def outside_bot(machine: Machine) -> None:
            (side,) = machine.read("S", memory.WHO, memory.WHO + 1)
            consult(self.bots[side - 1], self.rules, prepared, machine)

        with fresh_machine(prepared.runtime, self.engine, outside_bot, self.lessons, bool(self.docket)) as machine:
            machine.write("OPENING", 0, prepared.opening)
            machine.write("SETTINGS", 0, self._settings(recording, witnessed))
            if witnessed:
                machine.write("DOCKET", 0, self.docket)
            for offer in self.trial.offers if self.trial else ():
                machine.write("ON_TRIAL", offer, [1])
            began, rows = time.perf_counter(), list[int]()
            if self.ledger:
                for start in range(first, first + count, tallies.ROW_ROOM):
                    games = min(tallies.ROW_ROOM, first + count - start)
                    call(machine, "play_games", start, games)
                    rows += machine.read("ROWS", 0, games * arrays["ROWS"] // tallies.ROW_ROOM)
            else:
                call(machine, "play_games", first, count)
            seconds = time.perf_counter() - began
            summed = [name for name in arrays if name in _SUMS or (witnessed and name.startswith("SEEN_"))]
            sums = {name: machine.read(name, 0, arrays[name]) for name in summed}
            (length,) = machine.read("SETTINGS", tallies.RECORDED, tallies.RECORDED + 1)
            choices = [machine.read("RECORD", n * width, (n + 1) * width) for n in range(length)]
            return Tally(sums, seconds, testimony_of(machine) if witnessed else {}, rows), choices

    def _settings(self, recording: bool, witnessed: bool) -> list[int]:
        settings = [0] * tallies.SETTINGS_SIZE
        settings[tallies.SEED] = self.seed % (1 << 63)
        settings[tallies.MOST_DECISIONS] = LONGEST_GAME
        settings[tallies.CENSUS] = int(not self.trial or self.trial.manner == tallies.EAGER)
        settings[tallies.IN_STEP] = int(self.in_step and not recording)
        settings[tallies.LEDGER] = int(self.ledger)
        settings[tallies.CLOCK] = self.clock
        settings[tallies.MANNER] = self.trial.manner if self.trial else 0
        settings[tallies.WITNESS] = int(witnessed)
        settings[tallies.RECORDING] = int(recording)
        for side, name in enumerate(self.bots, 1):
            settings[tallies.BOT + side] = bot_number(name)
            settings[tallies.BUDGET + side] = self.budget
        return settings


def bot_names(bots: str | Sequence[str]) -> tuple[str, ...]:
    """Raises RulesError if there is none, or one is unknown."""
    names = tuple(map(known_bot, bots.split(",") if isinstance(bots, str) else bots))
    if not names:
        raise refusal("bad-value", Span(), "no bot was named", "name one, such as greedy")
    return names
