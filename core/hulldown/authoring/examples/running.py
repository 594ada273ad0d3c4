"""Runs `example` blocks. Each is played on its author's rules: the game, its own pack and what that needs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from weakref import WeakKeyDictionary

from hulldown.authoring.examples.scenarios import GIVEN_LINES, StartingPosition
from hulldown.documents.problems import Problem, RulesError, error, raise_any, refusal
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Value
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.printer import say
from hulldown.language.syntax.tree import is_chance
from hulldown.language.types import SHAPE, TRUTH
from hulldown.play.api import Rules, configuration_of
from hulldown.play.choices import Cells, Decision
from hulldown.play.engine.runtime import State
from hulldown.play.loading.loaded import LoadedRules, load_sources, part_of
from hulldown.play.odds.asking import CHECKING as CHECKING
from hulldown.play.odds.asking import check_average
from hulldown.play.odds.chance import Branches, Explorer
from hulldown.play.odds.graph import TooManyBranchesError
from hulldown.play.odds.quantities import spread_of, total
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import IllegalChoice, Refusal

_SET_UP_BRANCHES = 1000
_LONGEST_FRACTION = 10**9  # that an example can write
_TAIL = 10  # dice that were not followed are taken to come, on average, to no more times the most that was seen
_MOST_PASSED = 1000  # decisions, in playing on to a step
# With the same probes, examples that are checked and then run are compiled once.
_SOUND_PROBES: WeakKeyDictionary[LoadedRules, dict[object, Value]] = WeakKeyDictionary()
_COMPARISONS = (ops.IS, ops.AT, ops.ONE_OF, ops.AT_LEAST, ops.AT_MOST, ops.MORE_THAN, ops.LESS_THAN)
_Readings = Callable[[s.Expression, State], Iterator[str]]


@dataclass(frozen=True)
class ExampleResult:
    """`problems` say at which line it failed, and what happened instead."""

    title: str
    file: str
    line: int
    problems: tuple[Problem, ...]

    @property
    def passed(self) -> bool:
        return not self.problems


def run_examples(rules: Rules, packs_only: bool = False) -> list[ExampleResult]:
    """Run every example of the game and its packs, or of the packs alone. Each has its own options, or the default."""
    return list(each_example(configuration_of(rules).loaded, play=True, packs_only=packs_only))


def each_example(loaded: LoadedRules, play: bool, packs_only: bool = False) -> Iterator[ExampleResult]:
    """Without `play`, the examples are only read and set up."""
    extra = len(loaded.merged.layers) - len(loaded.sources)
    by_source: dict[int, list[s.Example]] = {}
    for thing in loaded.merged.declarations:
        if isinstance(thing, s.Example) and not thing.removed:
            by_source.setdefault(max(0, max((thing.layer, *thing.edited_by)) - extra), []).append(thing)
    for place, examples in by_source.items():
        if place or not packs_only:
            try:
                own = _part_of(loaded, sorted({0, place, *loaded.sources[place].needs}))
            except RulesError:  # it builds on an earlier pack without saying so
                own = _part_of(loaded, list(range(place + 1)))
            yield from Examiner(own, examples, len(own.merged.layers) - 1).results(play)


def _part_of(loaded: LoadedRules, kept: list[int]) -> LoadedRules:
    return loaded if len(kept) == len(loaded.sources) else load_sources(part_of(loaded.sources, kept), loaded.files)


class Examiner:
    """Every example's conditions are compiled into one program, so that a game with many is quick to test."""

    def __init__(self, loaded: LoadedRules, examples: Sequence[s.Example], layer: int) -> None:
        self.loaded, self.layer = loaded, layer
        self.probes: dict[int, Value] = {}
        self.prepared: list[tuple[s.Example, StartingPosition | RulesError]] = []
        for example in examples:
            try:
                with CHECKING:
                    self.prepared.append((example, self._prepare(example)))
            except RulesError as fault:
                self.prepared.append((example, fault))
        # What these ask about has a place in the state, so every program must have them all.
        self.askers = tuple(it for it in self.probes.values() if any(term.op is ops.RAN for term in it.base.walk()))
        starts = [start for _, start in self.prepared if isinstance(start, StartingPosition)]
        self.room = max((len(ids) for start in starts for ids in (start.scenario.units, start.feature_ids)), default=0)

    def _prepare(self, example: s.Example) -> StartingPosition:
        start, checker = StartingPosition(self.loaded, example), self.loaded.checker
        problems = checker.names.problems = []
        if not any(isinstance(line, s.Expect | s.ExpectAverage | s.ExpectRuling) for line in example.lines):
            problems.append(error("empty-example", example.at, "this example tests nothing", "add a then line"))
        sound = _SOUND_PROBES.setdefault(self.loaded, {})
        probes, keyed, started = {}, dict[object, Value](), False
        for line in example.lines:
            if started and isinstance(line, GIVEN_LINES):
                problems.append(error("misplaced", line.at, "given comes too late", "put it above when and then"))
            started |= not isinstance(line, GIVEN_LINES)
            if isinstance(line, s.Expect | s.ExpectAverage | s.GivenFact | s.PlayOn):
                node, wanted = _condition(line), None if isinstance(line, s.ExpectAverage) else TRUTH
                ids = [name for name in start.ids if name]
                key = node, self.layer, example.name, tuple(ids), line.at, tuple(start.feature_ids)
                probes[id(line)] = keyed[key] = sound.get(key) or checker.condition(
                    node, self.layer, example.name, ids, line.at, start.feature_ids, wanted
                )
            if isinstance(line, s.ExpectAverage) and not problems:
                check_average(probes[id(line)], say(line.quantity), line.at)
                if "/" in line.average and not int(line.average.partition("/")[2]):
                    problems.append(error("syntax", line.at, f"{line.average} is not a number", "write it like 20/9"))
            if isinstance(line, s.Expect) and line.chance and not is_chance(line.chance):
                problems.append(error("syntax", line.at, f"{line.chance} is not a chance", "write it like 1/6 or 50%"))
        raise_any(problems)
        sound |= keyed
        facts = [(line, probes.pop(id(line))) for line in example.lines if isinstance(line, s.GivenFact)]
        for line, fact in facts:
            start.take(fact.base, line)
        self.probes |= probes
        return start

    def results(self, play: bool) -> Iterator[ExampleResult]:
        for example, start in self.prepared:
            problems: list[Problem] = []
            try:
                if isinstance(start, RulesError):
                    raise start
                prepared = self._prepared(example, start)
                if play:
                    ExampleRun(prepared, self.probes, partial(self._readings, start)).through(example)
            except RulesError as fault:
                problems = self.loaded.explain(fault.problems)
            yield ExampleResult(example.name, example.at.file, example.at.line, tuple(problems))

    def _readings(self, start: StartingPosition, test: s.Expression, state: State) -> Iterator[str]:
        """Which parts of a test fail, and what the left side of each comparison really is."""
        if isinstance(test, s.Phrase) and test.form is ops.AND:
            for part in (part for part in test.operands if self._reading(start, part, state) != "yes"):
                yield from list(self._readings(start, part, state)) or [f"the part that fails is {say(part)}"]
        elif isinstance(test, s.Phrase) and test.form in (ops.OR, ops.NOT):
            for part in test.operands:
                yield from self._readings(start, part, state) if getattr(part, "form", 0) is not ops.AND else ()
        elif isinstance(test, s.Phrase) and test.form in _COMPARISONS:
            left = test.operands[0]
            left = s.Owned(left, "place", at=left.at) if test.form is ops.AT and say(left) in start.ids else left
            if reading := self._reading(start, left, state):
                yield f"{say(left)} is {reading}"

    def _reading(self, start: StartingPosition, part: s.Expression, state: State) -> str:
        """Nothing if it speaks for itself. It is compiled only now, when an example has failed."""
        with CHECKING:
            problems, ids = list[Problem](), [name for name in start.ids if name]
            self.loaded.checker.names.problems = problems
            probe = self.loaded.checker.condition(part, self.layer, "", ids, part.at, start.feature_ids, None)
        if problems or probe.type.item or probe.type == SHAPE or probe.base.op in (ops.VAR, ops.CONST, ops.SQUARE):
            return ""
        prepared = Prepared(self.loaded, {}, start.scenario, (probe, *self.askers), self.room, start.casualties)
        return prepared.naming(state).text(probe.type, _ask(prepared, probe, state))

    def _prepared(self, example: s.Example, start: StartingPosition) -> Prepared:
        # A square that is off one example's board must not spoil the others.
        own = tuple(self.probes[id(line)] for line in example.lines if id(line) in self.probes)
        try:
            return Prepared(self.loaded, {}, start.scenario, tuple(self.probes.values()), self.room, start.casualties)
        except RulesError:
            return Prepared(self.loaded, {}, start.scenario, (*own, *self.askers), self.room, start.casualties)


def _condition(line: s.Expect | s.ExpectAverage | s.GivenFact | s.PlayOn) -> s.Expression:
    if isinstance(line, s.ExpectAverage):
        return line.quantity
    if isinstance(line, s.PlayOn):
        return s.Phrase(ops.RAN, (s.Name(line.step, at=line.at),), at=line.at)
    return line.condition if isinstance(line, s.Expect) else line.fact


def _idlest(decision: Decision) -> Cells | None:
    """To decline; or else the first choice that names nothing, such as ending a turn; or else the first."""

    def effort(cells: Cells) -> int:
        offer = decision.offer(cells)
        return 0 if offer is None else 2 if offer.parameters else 1

    return min(decision.listed(), key=effort, default=None)


def _agrees(written: str, found: Fraction, doubt: Fraction) -> bool:
    """A fraction must be exact, but for the `doubt`. A percentage or a decimal must be right to its digits."""
    digits, scale = written.removesuffix("%"), 100 if "%" in written else 1
    if "%" in written or "." in written:
        doubt += Fraction(1, 2 * scale * 10 ** len(digits.partition(".")[2]))
    return abs(found - Fraction(digits) / scale) <= doubt


def _told(found: Fraction, doubt: Fraction = Fraction(0)) -> str:
    return f"about {float(found):.6g}" if doubt or found.denominator > _LONGEST_FRACTION else str(found)


def _ask(prepared: Prepared, probe: Value, state: State) -> int:
    pieces = [prepared.naming(prepared.opening).read(parameter.type, parameter.name) for parameter in probe.parameters]
    with prepared.runtime.running(state):
        return prepared.runtime.call(prepared.runtime.traced.probes[probe], *pieces)


class ExampleRun:
    """Dice that an example does not give are followed every way."""

    def __init__(self, prepared: Prepared, probes: dict[int, Value], readings: _Readings) -> None:
        self.prepared, self.runtime, self.probes, self.readings = prepared, prepared.runtime, probes, readings
        self.explorer = Explorer(prepared, finishing=False)
        self.branches: Branches = [(prepared.begun(0, manual=True), Fraction(1))]

    def through(self, example: s.Example) -> None:
        chances = (line.chance for line in example.lines if isinstance(line, s.Expect))
        exact = any(chances) or any(isinstance(line, s.ExpectAverage) for line in example.lines)
        first = next(line for line in example.lines if not isinstance(line, GIVEN_LINES))
        if not exact and not (isinstance(first, s.Play) and first.choice.split()[0] == "roll"):
            self._get_through_set_up()
        for line in example.lines:
            try:
                if isinstance(line, s.Play) and line.choice.split()[0] == "roll":
                    self.branches = [(self._rolled(state, line), chance) for state, chance in self.branches]
                elif isinstance(line, s.Play):
                    self._play(line)
                elif isinstance(line, s.PlayOn):
                    self._play_on(line)
                elif isinstance(line, s.Expect):
                    self._expect(line)
                elif isinstance(line, s.ExpectAverage):
                    self._expect_average(line)
                elif isinstance(line, s.ExpectRuling):
                    self._expect_ruling(line)
            except TooManyBranchesError:
                hint = "give some of the dice, as in: when CHOICE rolling 3, 4"
                raise refusal("example", line.at, "the dice can fall in too many ways to follow", hint) from None

    def _get_through_set_up(self) -> None:
        """A set-up with too many dice to follow, such as a deal, is rolled once, the same way every time."""
        if not self.explorer.is_short(self.branches[0][0], _SET_UP_BRANCHES):
            self.branches = [(self.prepared.begun(0, manual=False), Fraction(1))]

    def _settled(self) -> Branches:
        return [(list(state), chance) for state, chance in self.explorer.follow(self.branches)]

    def _finished(self) -> Branches:
        return Explorer(self.prepared, finishing=True).follow(self._settled())

    def _afresh(self) -> Branches:
        """Settled, and with no memory of what has run."""
        branches = self._settled()
        for state, _ in branches:
            for address in self.prepared.layout.ran.values():
                state[address] = 0
        return branches

    def _play_on(self, line: s.PlayOn) -> None:
        """Up to the first decision after the step has begun, or to the end of a game that ends without it."""
        probe, arrived, decisions = self.probes[id(line)], list[tuple[State, Fraction]](), 0
        self.branches = self._afresh()
        while self.branches:
            waiting, self.branches = self._settled(), []
            for state, chance in waiting:
                if _ask(self.prepared, probe, state) or state[memory.ENDING]:
                    arrived.append((state, chance))
                    continue
                decision = Decision(self.prepared, state)
                if (decisions := decisions + 1) > _MOST_PASSED or (cells := _idlest(decision)) is None:
                    message = f"play does not come to {line.step} in {decisions - 1} decisions, counting all ways"
                    raise refusal("example", line.at, message, "play the choices that lead there, with: when CHOICE")
                self.branches.append((self.explorer.after(decision, cells), chance))
        if not any(_ask(self.prepared, probe, state) for state, _ in arrived):
            hint = "play the choices that lead there, with: when CHOICE"
            raise refusal("example", line.at, f"the game ends before {line.step}", hint)
        self.branches = arrived

    def _ruling(self, state: State, text: str) -> tuple[Decision, Cells] | Refusal:
        refusals = []
        for own in self.runtime.deciders(state).values():
            decision = Decision(self.prepared, self.runtime.switched(state, own))
            try:
                return decision, decision.accept(text)
            except IllegalChoice as fault:
                refusals.append(fault.refusal)
        return refusals[0] if refusals else Refusal("", "the game is over")

    def _play(self, line: s.Play) -> None:
        """A choice is made wherever the dice so far have left it open."""
        rulings = [(self._ruling(state, line.choice), state, chance) for state, chance in self._afresh()]
        if all(isinstance(ruling, Refusal) for ruling, _, _ in rulings):
            raise refusal("example", line.at, f"{line.choice} is refused", str(rulings[0][0]))
        self.branches = [
            (state if isinstance(ruling, Refusal) else self._rolled(self.explorer.after(*ruling), line), chance)
            for ruling, state, chance in rulings
        ]

    def _rolled(self, state: State, line: s.Play) -> State:
        name, *words = line.choice.replace(",", " ").split()
        dice = [int(word) if word.isdecimal() else 0 for word in words if name == "roll"] + list(line.rolling)
        for count, die in enumerate(dice):
            faces = 0 if state[memory.ENDING] else (decision := Decision(self.prepared, state)).faces
            if not faces:
                message = f"this gives {len(dice)} dice, but the rules roll {count} here"
                raise refusal("example", line.at, message, "give each die that is rolled before the next decision")
            if not 1 <= die <= faces:
                raise refusal("example", line.at, f"this die cannot roll {die}", f"give one from 1 to {faces}")
            state = self.explorer.after(decision, (die,))
        return state

    def _expect(self, line: s.Expect) -> None:
        probe = self.probes[id(line)]
        branches = self._finished() if line.chance else self._settled()
        found = total(chance for state, chance in branches if _ask(self.prepared, probe, state))
        doubt = 1 - total(chance for _, chance in branches)
        hint = "mend the rule, or the example if the rule is right"
        if line.chance and not _agrees(line.chance, found, doubt):
            message = f"the chance that {say(line.condition)} is {_told(found, doubt)}, not {line.chance}"
            raise refusal("example", line.at, message, hint)
        if not line.chance and found + doubt != 1:
            message = f"it is not so that {say(line.condition)}"
            if found:
                message = f"{say(line.condition)} only with a chance of {_told(found, doubt)}"
                hint = "give the dice, with: rolling"
            elif actual := ", and ".join(dict.fromkeys(self.readings(line.condition, branches[0][0]))):
                message += f": {actual}"
                if len(branches) > 1:
                    message += ", on one way that the dice can fall"
            raise refusal("example", line.at, message, hint)

    def _expect_average(self, line: s.ExpectAverage) -> None:
        probe, branches = self.probes[id(line)], self._finished()
        found = spread_of("", probe.type, ((_ask(self.prepared, probe, state), chance) for state, chance in branches))
        doubt = (1 - total(found.chances.values())) * _TAIL * max(abs(Fraction(value)) for value in found.chances)
        if not _agrees(line.average, found.mean, doubt):
            message = f"the average of {say(line.quantity)} is {_told(found.mean, doubt)}, not {line.average}"
            raise refusal("example", line.at, message, "mend the rule, or the example if the rule is right")

    def _expect_ruling(self, line: s.ExpectRuling) -> None:
        for state, _ in self._settled():
            ruling = self._ruling(state, line.choice)
            if not isinstance(ruling, Refusal):
                if not line.allowed:
                    raise refusal("example", line.at, f"{line.choice} is allowed", "mend the rule, or the example")
            elif line.allowed or not (ruling.file or state[memory.ENDING]):  # a slip of the pen proves nothing
                raise refusal("example", line.at, f"{line.choice} is refused", str(ruling))
            elif line.by and line.by.casefold() not in (rule.casefold() for rule in ruling.rules()):
                raise refusal("example", line.at, f'{line.choice} is refused by "{ruling.rule}" instead', str(ruling))
