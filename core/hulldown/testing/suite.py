"""Plays games at random, and holds a sample of their decisions against the checks."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from hulldown import Event, Game, Problem, Rules, RulesError, Simulation, Text, run_examples, simulate
from hulldown.testing import checks, secrecy

Scenario = str | os.PathLike[str] | Text | None

LONGEST_GAME = 20_000  # decisions
SAMPLED = 4  # decisions of each game that are looked at closely, and as many again in secret steps
SAVED_EVERY = 8  # games, once in each of two ways: resuming may have to compile the rules afresh
MOST_FAULTS = 5
QUICK_GAMES = 25  # on the WebAssembly engine, for each that is played here
_SAVES = {0: checks.a_position_goes_on_alike, 1: checks.a_save_goes_on_alike}


@dataclass(frozen=True)
class SelfPlay:
    """Each of `faults` says how to reproduce it. `rules_never_fired` holds the titles of rules and victories.

    `simulation` holds the figures of the many quick games. If a fault cut play short, there is neither.
    `warnings` point to rules that gave something to a side that is not playing.
    """

    games: int
    faults: list[str]
    rules_never_fired: list[str]
    simulation: Simulation | None = None
    warnings: tuple[Problem, ...] = ()


def self_play(
    rules: Rules,
    scenario: Scenario = None,
    games: int = 20,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> SelfPlay:
    """Play random games, checking their endings, choices, refusals, copies, saves, views and secrets.

    If they are sound, the two engines must then play as many games alike. Many more are played on the quick one, to
    find rare faults and the rules that never fire. `progress(done, total)` is called after each game, and play stops
    early once several faults are found. Raises RulesError if the scenario cannot be set up.
    """
    rules.start(scenario, seed, dice="manual")
    faults: list[str] = []
    warnings: list[Problem] = []
    played = 0
    while played < games and len(faults) < MOST_FAULTS:
        trial = _CheckedGame(rules, scenario, seed + played)
        trial.run(_SAVES.get(played % SAVED_EVERY))
        faults += trial.faults
        warnings += trial.warnings
        played += 1
        if progress:
            progress(played, games)
    result = SelfPlay(played, faults, []) if faults or not played else _simulated(rules, scenario, played, seed)
    return replace(result, warnings=tuple(dict.fromkeys(warnings)))


def _absences(events: Iterable[Event]) -> Iterator[Problem]:
    hint = "name a side that plays, or say when it does, as in: when SIDE is not nothing"
    return (
        Problem("warning", "not-playing", it.file, it.line, 0, it.text, hint) for it in events if it.kind == "absent"
    )


def _simulated(rules: Rules, scenario: Scenario, games: int, seed: int) -> SelfPlay:
    many = games * QUICK_GAMES
    how = f". To reproduce it, simulate {many:,} games of random bots with seed {seed}"
    try:
        quick = simulate(rules, scenario, many, seed=seed, jobs=1)
        runs = [simulate(rules, scenario, games, seed=seed, jobs=1, engine=engine) for engine in ("wasm", "python")]
    except RulesError as fault:
        return SelfPlay(games, [checks.told(fault) + how], [])
    faults = [f"in {many:,} more games, played quickly: {it.removesuffix('.')}{how}" for it in quick.warnings]
    if quick.dead_ends and (one := _stuck_game(rules, scenario, range(seed, seed + 4 * many))):
        faults[0] = f"in {many:,} more games, played quickly: {quick.warnings[0]} {one}"
    wasm, python = (run.to_json() | {"engine": None, "seconds": None} for run in runs)
    if wasm != python:
        faults.append(f"the two engines play different games{how}, on each engine")
    return SelfPlay(games, faults, list(quick.rules_never_fired), quick)


def _waiting_at(game: Game) -> str:
    """The line that asks for a choice, where there is none. It is the one that will not let a side decline."""
    refusal = game.why_not("decline") if game.to_act else None
    return f'. The game waits in "{refusal.rule}", at {refusal.file}:{refusal.line}' if refusal and refusal.file else ""


def _stuck_game(rules: Rules, scenario: Scenario, seeds: range) -> str:
    """Where one sticks. Only the first game of a simulation can be played again, so each is given its own."""
    for seed in seeds:
        if (run := simulate(rules, scenario, 1, seed=seed, jobs=1)).dead_ends:
            game = run.sample_game()
            who, turns = " and ".join(game.to_act) or "a side", game.history
            after = (
                f"{len(turns):,} choices, of which the last is {turns[-1].side}: {turns[-1].choice}"
                if turns
                else "none"
            )
            cure = "Offer a way to pass, or add a victory for when a side cannot act"
            stuck = f"{who} has no choice after {after}{_waiting_at(game)}"
            return f"In one, {stuck}. {cure}. To reproduce it, simulate 1 game with seed {seed}"
    return ""


def conform(rules: Rules, scenario: Scenario = None, games: int = 5) -> None:
    """Run the examples and `self_play`. Raises AssertionError with everything that is wrong."""
    faults = [
        f'example "{example.title}": {problem}' for example in run_examples(rules) for problem in example.problems
    ]
    faults += self_play(rules, scenario, games).faults
    if faults:
        raise AssertionError("\n".join([f"{rules!r} does not conform:", *faults]))


class _CheckedGame:
    """One game, played through and then looked back over."""

    def __init__(self, rules: Rules, scenario: Scenario, seed: int) -> None:
        self.rules, self.scenario, self.seed = rules, scenario, seed
        self.random = random.Random(seed)
        self.faults: list[str] = []
        self.warnings: list[Problem] = []
        self.moments: list[Game] = []
        self.secret: list[int] = []

    def run(self, saving: Callable[..., None] | None) -> None:
        with self._watching():
            self._play_through()
        if self.faults:
            return
        last, history = len(self.moments) - 1, self.moments[-1].history
        words = sorted({word for turn in history for word in turn.choice.replace("+", " ").split()})
        for at in [*self._sample(list(range(last))), *self._sample(self.secret), last]:
            game = self.moments[at]
            with self._watching(at):
                checks.views_are_json(game)
                checks.listed_choices_are_accepted(game, self.random)
                checks.other_texts_follow_why_not(game, words, self.random)
                checks.copy_and_undo_go_on_alike(game, history[at:], self.moments[at:])
                secrecy.what_is_hidden_stays_so(game, self.random)
                if at in self.secret:
                    secrecy.secrets_are_kept(game, history[at], self.moments[at + 1], self.random)
                    secrecy.another_secret_looks_alike(game, history[at:], self.random)
            if self.faults:
                return
        if saving:
            at = self.random.randrange(last + 1)
            with self._watching(at):
                saving(self.moments[at], history[at:], self.moments[at:])

    def _sample(self, decisions: list[int]) -> list[int]:
        return sorted(self.random.sample(decisions, min(SAMPLED, len(decisions))))

    def _play_through(self) -> None:
        game = self.rules.start(self.scenario, self.seed)
        self.moments.append(game.copy())
        self.warnings += _absences(game.log())
        while not game.over:
            if len(self.moments) > LONGEST_GAME:
                raise checks.FaultError(f"the game has not ended after {LONGEST_GAME:,} decisions: add a time limit")
            sides = game.to_act
            choices = game.choices(self.random.choice(sides)) if sides else []
            if not choices:
                stuck = "a dead end: the game is not over, and there is nothing to choose"
                raise checks.FaultError(stuck + _waiting_at(game))
            self.warnings += _absences(checks.play_listed(game, choice := self.random.choice(choices)))
            if len(sides) > 1 or secrecy.is_secret(self.moments[-1], choice.side, game):
                self.secret.append(len(self.moments) - 1)
            self.moments.append(game.copy())

    @contextmanager
    def _watching(self, at: int = -1) -> Iterator[None]:
        try:
            yield
        except checks.FaultError as fault:
            self._report(str(fault), at)
        except RulesError as fault:
            self._report(checks.told(fault), at)
        except Exception as fault:  # a fault of the engine's or a plugin's, which is what the suite is for
            self._report(f"{type(fault).__name__}: {fault}", at)

    def _report(self, message: str, at: int) -> None:
        turns = self.moments[at].history if self.moments else ()
        name = self.scenario.file if isinstance(self.scenario, Text) else self.scenario
        start = f"start {os.fspath(name) if name else 'a game'} with seed {self.seed}"
        if len(turns) > checks.TOLD_IN_FULL:
            how = f"run self-play again: it comes after {len(turns):,} choices of the game with seed {self.seed}"
        elif turns:
            how = f"{start}, then play " + "; ".join(f"{turn.side}: {turn.choice}" for turn in turns)
        else:
            how = start
        self.faults.append(f"{message}. To reproduce it, {how}")
