"""Sets a comparison up, and sees it through."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from hulldown.analysis.bots.learning import Progress
from hulldown.analysis.bots.players import whole_number
from hulldown.analysis.simulation.batches import MOST_GAMES, hire, job_count
from hulldown.analysis.simulation.deadline import Deadline
from hulldown.analysis.simulation.series import LEARNER, Series, bot_names
from hulldown.analysis.simulation.simulation import Simulation
from hulldown.analysis.simulation.variants import Stat, numbers_in, written
from hulldown.analysis.verdict.comparison import Comparison
from hulldown.analysis.verdict.contrast import Contrast
from hulldown.analysis.verdict.pairs import Pairs, clock_of
from hulldown.analysis.verdict.repeats import Extent, command
from hulldown.analysis.verdict.restricted import restrictions
from hulldown.analysis.verdict.rolls import witnessed
from hulldown.analysis.verdict.schooling import School
from hulldown.analysis.verdict.scrutiny import Scrutiny
from hulldown.analysis.verdict.stages import Stages, Subject
from hulldown.documents.problems import RulesError, Span, error, refusal, suggest
from hulldown.documents.texts import Name, Text
from hulldown.play.api import Rules, configuration_of
from hulldown.play.configuration import first_layers

USUAL_GAMES = 5000  # 4,802 on each side bound a change in any share to 2 points: 1.96 * sqrt(2 * 0.5 * 0.5 / 4802)
_WEAK_BOTS = ("random", "greedy")  # the weakest first

# In seconds.
_SUMMING_UP = 0.15
_FIRST_LEARNING = 5.0
_FIRST_PLAY = 2.0
_LOOK_EVERY = 1.0


def compare(
    before: Rules | None,
    after: Rules,
    scenario: Name | Text | None = None,
    games: int | None = None,
    bots: Sequence[str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    engine: str = "wasm",
    budget: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    sweep: str | None = None,
    *,
    seconds: float | None = None,
    repeat: str | None = None,
    watch: Callable[[Comparison], None] | None = None,
    learning: Progress | None = None,
    armies: Mapping[str, Name | Text] | None = None,
) -> Comparison:
    """Have bots play two sets of rules on the same dice, and weigh each choice that the second adds.

    `seconds` bounds the whole call, and may be `math.inf`. With it, `learner` plays until wins are measured to 2
    points or time is up. Without it, `random` and `greedy` bots each play 5,000 games of each set. `bots` and `games`
    overrule both. `repeat` is an earlier comparison's, and gives that answer again. `watch` is given the answer so far
    about once a second.

    With None for `before`, it is `after` without its last pack. `sweep` repeats the comparison for each value of an
    option, or of a stat as in `tank.range=2..5`, `tank.range=2,4` or, for one more and one less, `tank.range`. If the
    two sets of rules are the same, each other value is compared with the present one. The rest is as for `simulate`.
    Raises RulesError.
    """
    if seconds is not None and repeat is not None:
        raise refusal(
            "bad-value", Span(), "a comparison that is repeated takes as long as it takes", "leave out seconds"
        )
    deadline = Deadline.after(seconds, stop).less(_SUMMING_UP)
    earlier = None if repeat is None else Extent.read(repeat)
    timed = seconds is not None or repeat is not None
    if games is not None or not timed:
        games = whole_number("the number of games", USUAL_GAMES if games is None else games, MOST_GAMES)
    names = tuple(dict.fromkeys(bot_names(((LEARNER,) if timed else _WEAK_BOTS) if bots is None else bots)))
    before = before or _baseline(after, sweep)
    plans = []
    if armies:
        scenario = configuration_of(after).loaded.with_armies(scenario, armies)
    for option, old_rules, new_rules in _settings(before, after, sweep):
        old, new = _both(old_rules, new_rules, scenario, names[0], seed, engine, budget)
        present = _same_texts(old_rules, new_rules) and old.prepared.options == new.prepared.options
        if not (option and present and len(after.options[next(iter(option))]) > 1):
            pair = witnessed(old, new)
            # A set number of games by the older bots are the very ones that `simulate` plays.
            plans += [
                _Plan(bot, option, *(_paired(each, bot, not games or bot == LEARNER) for each in pair)) for bot in names
            ]
    run = _Run(before, after, names, sweep, games, earlier, job_count(jobs), scheduler, progress, watch, armies or {})
    return run.see_through(plans, School(run.jobs, learning, earlier.rounds if earlier else ()), deadline)


class _Plan(NamedTuple):
    bot: str
    option: dict[str, str]
    old: Series
    new: Series


@dataclass(frozen=True)
class _Run:
    before: Rules
    after: Rules
    bots: tuple[str, ...]
    sweep: str | None
    games: int | None
    earlier: Extent | None
    jobs: int
    scheduler: str | None
    progress: Progress | None
    watch: Callable[[Comparison], None] | None
    armies: Mapping[str, Name | Text]

    @property
    def _judge(self) -> str:
        """The strongest bot, which alone weighs the new choices."""
        return max(reversed(self.bots), key=_strength)

    def see_through(self, plans: Sequence[_Plan], school: School, deadline: Deadline) -> Comparison:
        """Someone who is watching gets a first answer in good time, even if the learner then has more to learn."""
        pairs, glimpse = [(plan.old, plan.new) for plan in plans], deadline.within(_FIRST_LEARNING)
        compiled_here = [series for pair in pairs for series in pair if self.scheduler is None or series.learns]
        if not deadline.sees_through([series.prepare for series in compiled_here]):
            return self._answer(self._stages(plans, pairs), (), deadline.stopped)
        hurried = self.watch and not self.earlier and deadline.left > 3 * _FIRST_LEARNING
        stages = self._stages(plans, school.teach(pairs, deadline, glimpse if hurried else deadline))
        if self.watch and hurried and (rounds := school.cut_short):
            self._play(stages, rounds, deadline.within(_FIRST_PLAY))
            self.watch(self._answer(stages, rounds, False, provisional=True))
            taught = school.teach(pairs, deadline, deadline)
            if deadline.stopped:
                return self._answer(stages, rounds, True)
            stages = self._stages(plans, taught)
        self._play(stages, school.cut_short, deadline)
        return self._answer(stages, school.cut_short, deadline.stopped and not stages.finished)

    def _stages(self, plans: Sequence[_Plan], pairs: Sequence[tuple[Series, Series]]) -> Stages:
        subjects = [
            Subject(plan.bot, plan.option, Pairs(*pair), restrictions(*pair) if plan.bot == self._judge else [])
            for plan, pair in zip(plans, pairs, strict=True)
        ]
        return Stages(subjects, self.games, self.earlier.size if self.earlier else None)

    def _play(self, stages: Stages, rounds: tuple[int, ...], deadline: Deadline) -> None:
        report = self.progress or (lambda done, total: None)
        report(*stages.progress())
        with closing(hire(stages.all_series, self.jobs, self.scheduler)) as runner:
            look = time.monotonic() + _LOOK_EVERY / 2
            for _ in stages.play(runner, deadline.passed):
                report(*stages.progress())
                if self.watch and time.monotonic() >= look and deadline.left > _LOOK_EVERY:
                    self.watch(self._answer(stages, rounds, False, provisional=True))
                    look = time.monotonic() + _LOOK_EVERY

    def _answer(self, stages: Stages, rounds: tuple[int, ...], stopped: bool, provisional: bool = False) -> Comparison:
        extent = Extent(stages.size, provisional or stopped or bool(self.earlier and self.earlier.provisional), rounds)
        scrutiny, results = Scrutiny(len(stages.subjects), extent.provisional), []
        for subject in stages.subjects:
            pairs = subject.pairs.copy()
            old, new = (Simulation(each, stages.tally(each), pairs.games + stopped) for each in (pairs.old, pairs.new))
            weighings = tuple(each.weigh(scrutiny.choices(len(subject.restrictions))) for each in subject.restrictions)
            results.append(Contrast(subject.bots, subject.option, old, new, pairs, weighings, scrutiny))
        whole = self.games and extent == Extent(self.games)
        rest = [*(["--games", str(self.games)] if self.games else []), *([] if whole else ["--repeat", str(extent)])]
        again = command(self.before, self.after, stages.subjects[0].pairs.new, self.bots, self.sweep, self.armies, rest)
        return Comparison(self.before, self.after, results, self._judge, extent, again)


def _strength(bot: str) -> int:
    return _WEAK_BOTS.index(bot) if bot in _WEAK_BOTS else len(_WEAK_BOTS)


def _paired(series: Series, bot: str, in_step: bool) -> Series:
    clock = clock_of(series.prepared)
    cell = series.prepared.layout.tracks[clock[0]] if clock else 0
    return replace(series, bots=(bot,) * len(series.bots), in_step=in_step, ledger=True, clock=cell)


def _both(
    before: Rules, after: Rules, scenario: Name | Text | None, bot: str, seed: int, engine: str, budget: int | None
) -> tuple[Series, Series]:
    new = Series.of(after, scenario, [bot], seed, engine, budget)
    try:
        return Series.of(before, scenario, [bot], seed, engine, budget), new
    except RulesError as fault:
        message = "this scenario can be played only with the house rules, so there is nothing to compare it with"
        hint = "use a scenario that suits both, or put what it needs in a pack that is on both sides (--with)"
        unfit = error("scenario-needs-pack", Span(new.scenario.file), message, hint)
        raise RulesError([unfit, *fault.problems]) from None


def _same_texts(before: Rules, after: Rules) -> bool:
    return configuration_of(before).loaded.sources == configuration_of(after).loaded.sources


def _baseline(after: Rules, sweep: str | None) -> Rules:
    whole = configuration_of(after)
    if len(whole.loaded.sources) == 1:
        if sweep:
            return after
        message = f"{after.name} is a whole game, so there is nothing to compare it with"
        raise refusal("nothing-to-compare", Span(), message, "name a pack of house rules, or an option to sweep")
    return Rules(first_layers(whole.loaded, -1, whole.chosen))


def _settings(before: Rules, after: Rules, sweep: str | None) -> list[tuple[dict[str, str], Rules, Rules]]:
    if sweep is None:
        return [({}, before, after)]
    if "." in sweep:
        return _stat_settings(before, after, sweep)
    if (name := sweep.strip().lower()) not in after.options:
        raise refusal("unknown-option", Span(), f"there is no option called {sweep}", suggest(name, after.options))
    shared = () if _same_texts(before, after) else before.options.get(name, ())
    return [
        (
            option := {name: value},
            before.with_options(option) if value in shared else before,
            after.with_options(option),
        )
        for value in after.options[name]
    ]


def _stat_settings(before: Rules, after: Rules, sweep: str) -> list[tuple[dict[str, str], Rules, Rules]]:
    """The earlier rules take each value too, unless they are the same rules or the stat is a pack's own."""
    name, given, listed = sweep.partition("=")
    old, new = configuration_of(before), configuration_of(after)
    stat, shared = Stat.named(new, name), None
    now = stat.present(new)
    values = [stat.number(written(it)) for it in numbers_in(listed)] if given else [now - 1, now, now + 1][now == 0 :]
    if _same_texts(before, after):
        values = [value for value in values if value != now] or values
    else:
        with suppress(RulesError):
            shared = Stat.named(old, name)
    return [
        ({str(stat): written(value)}, Rules(shared.at(old, value)) if shared else before, Rules(stat.at(new, value)))
        for value in values
    ]
