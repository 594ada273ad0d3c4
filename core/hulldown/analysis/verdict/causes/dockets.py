"""Which scenes a comparison watches, and what it reads in each. It is settled from the rules, before any game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hulldown.analysis.verdict.causes.scripts import TRIGGERS, Edits, Label, Script, is_roll
from hulldown.compiler.lower.scenes import Cast, Scene
from hulldown.kernel import testimony as t
from hulldown.language import ops
from hulldown.language.model import Clause, Procedure, Term, Track, Variable, walk
from hulldown.language.ops import Aspect
from hulldown.language.types import NUMBER, PLACE, SIDE, TRUTH, UNIT
from hulldown.play.prepared import Prepared

_FURTHEST = 3  # steps from an edit, at which its effect is still looked for
_DEEPEST = 8
_FEW_TYPES = 8


class Gauge(NamedTuple):
    """`reads` and `who` are as in `kernel.testimony`, and `of` is a scene or the name of a track."""

    reads: int
    who: int = t.NOBODY
    of: Label | str = ""


class State(NamedTuple):
    """A marker, or a track that is yes or no, of one of the cast."""

    who: int
    track: str


@dataclass(frozen=True)
class Cause:
    """An edited rule, or with no `rule` any other edit. `sign` is what shows in a scene that it applied.

    It is `foregone` if it alters a roll whatever the dice show, so that the rolls that it altered are a fair sample.
    """

    rule: str = ""
    sign: State | str | None = None
    foregone: bool = False
    direct: bool = False  # it alters the scene's own figures
    ground: tuple[int, str] | None = None  # which of the cast must be in what terrain, if that is all that it asks


@dataclass
class Watch:
    """`away` is how many steps the nearest edit lies inside the scene. `gates` are edits to when it is allowed."""

    label: Label
    scene: Scene
    cast: Cast
    is_new: bool
    away: int = _FURTHEST
    causes: list[Cause] = field(default_factory=list)
    gates: list[str] = field(default_factory=list)
    gauges: dict[Gauge, float] = field(default_factory=dict)  # each with how much it would tell a player, up to 1
    states: list[State] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    steady: list[State | str] = field(default_factory=list)  # signs of circumstances that the edits leave alone

    def bit(self, sign: State | str | None) -> int:
        if isinstance(sign, State):
            return 1 << self.states.index(sign) if sign in self.states else 0
        return 1 << t.STATES + self.rules.index(sign) if sign in self.rules else 0


class Docket:
    def __init__(self, before: Prepared, after: Prepared) -> None:
        self.old, self.new = Script(before), Script(after)
        self.edits = Edits(self.old, self.new)
        self._watches: dict[Label, Watch] = {}
        for script in (self.new, self.old) if self.edits else ():
            for scene in script.labels:
                self._consider(script, scene)
        for watch in self._watches.values():
            self._equip(watch)
        self.edited = {watch.scene for watch in self._watches.values() if watch.causes and not watch.away}
        useful = [watch for watch in self._watches.values() if watch.gauges or watch.gates]
        self.watches = sorted(useful, key=lambda watch: min(watch.away, 1) if watch.gates else watch.away)[: t.SLOTS]

    # Where to look

    def _watch(self, label: Label, away: int) -> Watch | None:
        if (scene := self.new.by_label.get(label)) is None:
            return None
        if label not in self._watches:
            self._watches[label] = Watch(label, scene, self.new.scenes.cast(scene), label not in self.old.by_label)
        watch = self._watches[label]
        watch.away = min(watch.away, away)
        return watch

    def _consider(self, script: Script, scene: Scene) -> None:
        label = script.labels[scene]
        if label not in self.old.by_label:
            if isinstance(scene, Procedure) or scene.verb != "instead of":
                self._watch(label, 0)
        elif isinstance(scene, Procedure):
            if scene.offered and (gates := self._gates(script, scene)) and (watch := self._watch(label, _FURTHEST)):
                watch.gates += [gate for gate in gates if gate not in watch.gates]
            if causes := list(self._causes(script, scene)):
                self._follow_up(script, scene, causes, 0)

    def _follow_up(self, script: Script, scene: Procedure, causes: list[Cause], away: int) -> None:
        if not (watch := self._watch(script.labels[scene], away)) or watch.is_new:
            return
        known = dict.fromkeys([*watch.causes, *causes])
        direct = {cause.rule for cause in known if cause.direct}
        watch.causes = [cause for cause in known if cause.direct or cause.rule not in direct]
        if away < _FURTHEST and scene.noun != "action":
            further = [Cause(cause.rule, cause.rule or None) for cause in causes]
            for outer in script.leading_to(scene):
                if script.takes_actions(scene) or not script.takes_actions(outer):
                    self._follow_up(script, outer, further, away + 1)

    def _gates(self, script: Script, offer: Procedure) -> list[str]:
        values = script.values_read([*offer.domains, *offer.conditions()])
        clauses = [*offer.hung("forbid"), *(clause for value in values for clause in value.clauses)]
        rules = [clause.rule.name for clause in clauses if clause in self.edits.clauses]
        other = script.labels[offer] in self.edits.guards or any(value.name in self.edits.values for value in values)
        return list(dict.fromkeys(rules or ([""] if other else [])))

    def _causes(self, script: Script, scene: Procedure) -> Iterator[Cause]:
        modifiers = _modifiers(script, scene)
        for clause, foregone in modifiers.items():
            if clause in self.edits.clauses:
                name, cast = clause.rule.name, script.scenes.cast(scene)
                siblings = [
                    other for host in script.ruleset.hosts for other in host.clauses if other.rule is clause.rule
                ]
                if any(other.verb == "forbid" for other in siblings):
                    yield Cause(name, name, direct=True)  # those that it applies to are also made to do other things
                elif state := _state_of(clause, cast):
                    yield Cause(name, state, foregone=True, direct=True)
                else:
                    ground = _ground_of(clause, cast) if sum(other in modifiers for other in siblings) == 1 else None
                    yield Cause(name, name, foregone, direct=True, ground=ground)
        for clause in scene.clauses:
            if clause in self.edits.clauses and clause not in modifiers and clause.verb != "forbid":
                yield Cause(clause.rule.name, clause.rule.name, direct=clause.verb not in TRIGGERS)
        values = script.values_read([scene.body, *_deciding(script, scene)])
        if script.labels[scene] in self.edits.bodies or any(value.name in self.edits.values for value in values):
            yield Cause()

    # What to read

    def _equip(self, watch: Watch) -> None:
        scripts = [self.new] if watch.is_new else [self.new, self.old]
        gauges: dict[Gauge, float] = {}
        for script in scripts:
            for gauge, worth in _gauges(script, script.by_label[watch.label], watch.cast):
                if all(_address(each, gauge) for each in scripts) and self._matters(watch, gauge):
                    gauges[gauge] = max(worth, gauges.get(gauge, 0))
        if not (watch.causes or watch.is_new):
            gauges = {gauge: worth for gauge, worth in gauges.items() if gauge.reads == t.TRAVEL}
        watch.gauges = dict(sorted(gauges.items(), key=lambda item: -item[1])[: t.GAUGES - 1])
        watch.states = list(dict.fromkeys(c.sign for c in watch.causes if isinstance(c.sign, State)))[: t.STATES]
        edited = [cause.rule for cause in watch.causes if cause.rule]
        steady = []
        if not watch.is_new and isinstance(watch.scene, Procedure):
            modifiers = _modifiers(self.new, watch.scene)
            unfair = {clause.rule.name for clause, foregone in modifiers.items() if not foregone}
            steady = [clause.rule.name for clause in modifiers if clause.rule.name not in (*edited, *unfair)]
        watch.rules = list(dict.fromkeys([*edited, *steady]))[: t.WATCHED_RULES]
        watch.steady = [*steady, *(state for state in watch.states if _track(self.old, state.track))]

    def _matters(self, watch: Watch, gauge: Gauge) -> bool:
        """That a new rule keeps its own books is no news, unless a die decides what goes in them."""
        if not watch.is_new or not gauge.of:
            return True
        if isinstance(gauge.of, Label):
            return is_roll(watch.scene) and bool(self.new.deeds(self.new.statements(self.new.by_label[gauge.of])))
        return is_roll(watch.scene) or (isinstance(watch.scene, Clause) and bool(_track(self.old, gauge.of)))

    def _key_mask(self, watch: Watch) -> int:
        """With many types of unit, distance is kept only where it is most likely to matter."""
        layout, mask = self.new.layout, (1 << t.RULES_AT) - 1
        few_types, unit = len(self.new.ruleset.kinds) <= _FEW_TYPES, watch.cast.first
        if not watch.gates and (layout.table or not (few_types or any(cause.direct for cause in watch.causes))):
            mask &= ~(t.MOST_BANDS << t.BAND_AT)
        if unit and unit.type != UNIT:
            mask &= ~(t.MOST_KINDS << t.FIRST_KIND_AT)
        return mask

    def cells(self, script: Script) -> tuple[int, ...]:
        """For the array DOCKET."""
        cells = [0] * (len(script.scenes.numbers) + 1)
        numbers = {rule.name: rule.number for rule in script.ruleset.rules if not rule.removed}
        for slot, watch in enumerate(self.watches):
            if scene := script.by_label.get(watch.label):
                cells[script.scenes.numbers[scene]] = len(cells)
                entry = [0] * t.ENTRY
                entry[: t.RULE_LIST] = slot, len(watch.rules), len(watch.gauges) + 1, self._key_mask(watch)
                for at, rule in enumerate(watch.rules, t.RULE_LIST):
                    entry[at] = numbers.get(rule, -1)
                for n, state in enumerate(watch.states):
                    if track := _track(script, state.track):
                        entry[t.STATE_LIST + 2 * n : t.STATE_LIST + 2 * n + 2] = state.who, script.layout.tracks[track]
                for n, gauge in enumerate(watch.gauges, 1):
                    at = t.GAUGE_LIST + t.GAUGE * n
                    entry[at : at + t.GAUGE] = gauge.reads, gauge.who, *(_address(script, gauge) or (0, 0))
                cells += entry
        return tuple(cells)


def _deciding(script: Script, scene: Procedure) -> list[Term]:
    """What settles a scene's course. For a roll, that may be in the step to which its result is handed."""
    if not is_roll(scene):
        return script.own(scene)
    first = script.own(scene)[:1]
    if first and first[0].op is ops.CALL:
        first = list(first[0].data.body.args[:1])
    return [term.args[0] if term.op in (ops.BRANCH, ops.LET) else term for term in first]


def _modifiers(script: Script, scene: Procedure) -> dict[Clause, bool]:
    """The clauses that alter its figures, each with whether the dice have no say in that."""
    clauses = [clause for clause in scene.clauses if clause.verb not in (*TRIGGERS, "forbid", "reroll")]
    values = script.values_read([scene.body, *_deciding(script, scene), *(term for c in clauses for term in c.context)])
    clauses += [clause for value in values for clause in value.clauses]
    return {clause: is_roll(scene) and _blind(clause) and _alone(script, scene, clause) for clause in clauses}


def _alone(script: Script, scene: Procedure, clause: Clause) -> bool:
    """Whether its rule could not also fire later in the scene, which would depend on how that went."""
    hosts = (host for host in script.within(scene, _DEEPEST) if isinstance(host, Procedure))
    others = (other for host in hosts for other in host.clauses if host is not scene or other.verb == "after")
    return all(other is clause or other.rule is not clause.rule for other in others)


def _blind(clause: Clause) -> bool:
    """Whether its conditions read no number that has been handed in, since that may be a roll."""
    variables = (variable for term in clause.context for variable in term.variables())
    return not any(NUMBER in (variable.type, variable.type.item) for variable in variables)


def _state_of(clause: Clause, cast: Cast) -> State | None:
    """Its condition, if that is no more than a state of one of the cast."""
    match clause.context:
        case [Term(op, kind, [Term(ops.VAR, data=variable)], track)] if op in (ops.TRACK, ops.MARKER) and kind == TRUTH:
            return State(who, track.name) if (who := _who_is(variable, cast)) else None
    return None


def _ground_of(clause: Clause, cast: Cast) -> tuple[int, str] | None:
    match clause.context:
        case [Term(ops.TERRAIN, _, [Term(ops.PLACE, _, [Term(ops.VAR, data=variable)])], terrain)]:
            return (who, terrain.name) if (who := _who_is(variable, cast)) else None
    return None


def _who_is(variable: Variable, cast: Cast) -> int:
    units = [member and member.type == UNIT and member.name for member in cast[:2]]
    return t.FIRST_UNIT + units.index(variable.name) if variable.name in units else t.NOBODY


def _track(script: Script, name: Label | str) -> Track | None:
    return next((track for track in script.ruleset.tracks if track.name == name and not track.removed), None)


def _address(script: Script, gauge: Gauge) -> tuple[int, int] | None:
    """None if the ruleset lacks what it reads."""
    if not gauge.of:
        return 0, 0
    if isinstance(gauge.of, Label):
        scene = script.by_label.get(gauge.of)
        return (script.scenes.numbers[scene], 0) if scene else None
    if not (track := _track(script, gauge.of)):
        return None
    layout = script.layout
    if gauge.reads == t.FLAGS and track.on:
        return layout.tracks[track], layout.population(track.on)
    return layout.tracks[track], layout.pending.get(track, 0)


def _gauges(script: Script, scene: Scene, cast: Cast) -> Iterator[tuple[Gauge, float]]:
    """All that a scene may do, each with how much it would tell a player."""
    units = [who for who, member in enumerate(cast[:2], t.FIRST_UNIT) if member and member.type == UNIT]
    inside = script.within(scene, _DEEPEST)
    done = {(term.op, term.data if isinstance(term.data, Track) else None): depth
            for inner, depth in reversed(inside.items()) for term in walk(script.statements(inner))}  # fmt: skip
    if (ops.REMOVE, None) in done:
        yield from ((Gauge(t.GONE, who), 0.9) for who in units)
        if isinstance(scene, Clause) or scene.offered:
            yield Gauge(t.ENEMY_LOSSES, t.OWN_SIDE), 0.8
            yield Gauge(t.OWN_LOSSES, t.OWN_SIDE), 0.6
        elif cast.other_side:
            yield from ((Gauge(t.OWN_LOSSES, who), 0.9) for who in (t.SECOND_SIDE, t.FIRST_SIDE))
        else:
            yield Gauge(t.LOSSES), 0.6
    if (ops.MOVE, None) in done:
        yield from ((Gauge(t.TRAVEL, who), 0.7) for who in units)
    if any(Aspect.CREATION in op.writes for op, _ in done):
        yield Gauge(t.RAISED), 0.9
    sequel = walk(script.own(scene) if is_roll(scene) else [])
    by_the_dice = {term.data for term in sequel if term.op in (ops.SET_TRACK, ops.PUT, ops.TAKE, ops.CALL)}
    for (op, track), depth in done.items():
        decided = track in by_the_dice
        if (
            track
            and op.writes
            and track.name.isidentifier()
            and track not in script.unread
            and (decided or track not in script.fleeting)
        ):
            worth = 0.95 if decided else (0.5 if track.unlisted else 0.7) * 0.9**depth
            yield from ((gauge, worth) for gauge in _gauges_of(track, cast, units))
    for inner, depth in inside.items():
        if isinstance(inner, Procedure) and 0 < depth <= 2 and not inner.offered:
            if is_roll(scene) and (inner in by_the_dice or script.matters(inner)):
                yield Gauge(t.RUNS, of=script.labels[inner]), 0.8 * 0.9 ** (depth - 1)
            elif not script.takes_actions(scene) if is_roll(inner) else script.matters(inner):
                yield Gauge(t.RUNS, of=script.labels[inner]), 0.8 if is_roll(inner) else 0.6 * 0.9 ** (depth - 1)


def _gauges_of(track: Track, cast: Cast, units: list[int]) -> list[Gauge]:
    if track.noun != "marker" and track.type not in (NUMBER, TRUTH):
        return []
    counted = track.type == NUMBER
    if track.on == UNIT and not units:
        return [Gauge(t.TOTAL if counted else t.FLAGS, of=track.name)]
    if track.on == PLACE and not counted:
        return [Gauge(t.FLAGS, of=track.name)]
    sides = [who for who, member in enumerate(cast[2:], t.FIRST_SIDE) if member] or [t.OWN_SIDE]
    holders = {UNIT: units, SIDE: sides, None: [t.NOBODY]}.get(track.on, [])
    return [Gauge(t.TRACK if counted else t.FLAG, who, track.name) for who in holders]
