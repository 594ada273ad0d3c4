"""The positions in which a book's figures are worked out: set by `given` lines, and then played by the engine."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from hulldown.authoring.examples.running import ExampleRun
from hulldown.authoring.examples.scenarios import StartingPosition
from hulldown.authoring.prose.passages import Snippet
from hulldown.documents.problems import RulesError, Span, refusal
from hulldown.language import model as m
from hulldown.language.syntax import nodes as s
from hulldown.language.types import PLACE
from hulldown.play.engine.naming import UnreadableError
from hulldown.play.engine.runtime import State
from hulldown.play.loading.loaded import LoadedRules
from hulldown.play.odds.chance import Branches, Explorer
from hulldown.play.odds.graph import TooManyBranchesError
from hulldown.play.prepared import Prepared
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import UnitEntry


@dataclass(eq=False)
class Scene:
    """`options` are those that it sets for itself, and `plays` its `when` lines."""

    start: StartingPosition
    options: frozenset[str] = frozenset()
    plays: tuple[s.Play, ...] = ()


@dataclass(eq=False)
class Question:
    """An expression, checked. `samples` are the types that stand in it for a unit, which is fielded off the board."""

    probe: m.Value
    samples: dict[str, m.Kind] = field(default_factory=dict)


class Position:
    """A state of the game, of which questions can be asked. Raises RulesError if a rule fails."""

    def __init__(self, prepared: Prepared, state: State, pieces: Mapping[str, int]) -> None:
        self.prepared, self.state, self.pieces = prepared, state, pieces
        self.naming = prepared.naming(state)

    def ask(self, question: Question, it: int = 0, mover: str = "") -> list[int]:
        """The answer, or a group's members. `it` is the unit or place in hand, to which any `mover` is first moved."""
        runtime, probe, pieces = self.prepared.runtime, question.probe, {"it": it, **self.pieces}
        with runtime.running(self.state) as cells:
            if mover:
                cells[self.prepared.layout.place + pieces[mover]] = it
                runtime.call("muster_roll")
            answer = runtime.call(runtime.traced.probes[probe], *(pieces[each.name] for each in probe.parameters))
            return cells[answer + 1 : answer + 1 + cells[answer]] if probe.type.item else [answer]

    def place(self, written: Snippet) -> int:
        try:
            return self.naming.read(PLACE, written.text)
        except UnreadableError as fault:
            raise refusal("bad-value", written.at, fault.message, fault.hint) from None

    def holds(self, question: Question, it: int = 0, mover: str = "") -> bool:
        return bool(self.ask(question, it, mover)[0])


class Stage:
    """Sets out scenes under the options that were picked. One program answers all the `questions` of a book."""

    def __init__(
        self, loaded: LoadedRules, chosen: Mapping[str, str], scenes: Sequence[Scene], questions: Sequence[Question]
    ) -> None:
        self.loaded, self.chosen, self.scenes, self.questions = loaded, chosen, scenes, questions
        self._positions: dict[object, Position] = {}

    @cached_property
    def _room(self) -> int:
        pieces = (len(ids) for scene in self.scenes for ids in (scene.start.ids, scene.start.feature_ids))
        return max(pieces, default=0) + max((len(question.samples) for question in self.questions), default=0)

    def position(self, scene: Scene, *questions: Question, it: m.Kind | None = None) -> Position:
        """Where its `when` lines lead, or else just what it gives. `it` is the type of a table's row."""
        samples = {name: kind for each in questions for name, kind in each.samples.items()} | ({"it": it} if it else {})
        known = self._positions.get(key := (scene, *samples.items()))
        if known and all(question.probe in known.prepared.runtime.traced.probes for question in questions):
            return known
        prepared = self._prepared(scene, samples, questions)
        ways = self._played(prepared, scene.plays, scene.plays[-1].at, finishing=False) if scene.plays else []
        state = list(max(ways, key=lambda way: way[1])[0]) if ways else prepared.opening
        units, features = enumerate((*scene.start.ids, *samples), 1), enumerate(scene.start.feature_ids, 1)
        self._positions[key] = Position(prepared, state, {name: n for n, name in (*units, *features) if name})
        return self._positions[key]

    def chance(self, scene: Scene, plays: Sequence[s.Play], question: Question, it: m.Kind | None = None) -> Fraction:
        start = self.position(scene, question, it=it)
        ways = self._played(start.prepared, (*scene.plays, *plays), question.probe.at, finishing=True)
        ends = ((Position(start.prepared, list(state), start.pieces), chance) for state, chance in ways)
        return sum((chance for end, chance in ends if end.holds(question)), Fraction(0))

    def _prepared(self, scene: Scene, samples: Mapping[str, m.Kind], own: Sequence[Question]) -> Prepared:
        side, start = Scalar(self.loaded.ruleset.sides[0].name, Span()), scene.start
        extras = (
            UnitEntry(kind.at, None, Scalar(kind.key, kind.at), side, None, None, (), ()) for kind in samples.values()
        )
        scenario = replace(start.scenario, units=(*start.scenario.units, *extras), unchecked=True)
        chosen = {name: value for name, value in self.chosen.items() if name not in scene.options}

        def prepare(questions: Sequence[Question]) -> Prepared:
            probes = tuple(question.probe for question in questions)
            return Prepared(self.loaded, chosen, scenario, probes, self._room, start.casualties)

        try:
            return prepare(self.questions)
        except RulesError:  # a square that is off this scene's board may belong to another's question
            return prepare(own)

    @staticmethod
    def _played(prepared: Prepared, plays: Sequence[s.Play], at: Span, finishing: bool) -> Branches:
        run = ExampleRun(prepared, {}, lambda test, state: iter(()))
        if plays:
            run.through(s.Example("", tuple(plays)))
        try:
            return Explorer(prepared, finishing=finishing).follow(run.branches)
        except TooManyBranchesError:
            hint = "give some of the dice, as in: CHOICE rolling 3, 4"
            raise refusal("example", at, "the dice can fall in too many ways to follow", hint) from None
