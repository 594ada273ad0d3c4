"""A ruleset as scenes that lead to one another, and how one ruleset differs from another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from hulldown.compiler.lower.scenes import Scene, Scenes
from hulldown.language import ops
from hulldown.language.effects import Resource
from hulldown.language.model import Clause, Procedure, Symbol, Term, Track, Value, Variable, walk
from hulldown.language.ops import Aspect
from hulldown.language.types import KIND
from hulldown.play.prepared import Prepared

TRIGGERS = ("before", "after", "instead of")


class Label(NamedTuple):
    """What a scene is known by in both rulesets. Namesakes are told apart by their order."""

    noun: str  # action, choice, step, phase, roll or rule
    name: str
    nth: int


class Script:
    def __init__(self, prepared: Prepared) -> None:
        self.ruleset, self.layout, self.effects = prepared.ruleset, prepared.layout, prepared.runtime.effects
        self.scenes = Scenes(self.ruleset)
        self.labels: dict[Scene, Label] = {}
        namesakes = Counter[tuple[str, str]]()
        for scene in self.scenes.numbers:
            symbol = scene.rule if isinstance(scene, Clause) else scene
            if not symbol.removed and scene is not self.ruleset.entry:
                namesakes[symbol.noun, symbol.name] += 1
                self.labels[scene] = Label(symbol.noun, symbol.name, namesakes[symbol.noun, symbol.name])
        self.by_label = {label: scene for scene, label in self.labels.items()}
        self._sequels = dict(_sequels(scene.body for scene in self.scenes.numbers))
        self._acting = {s for s in self.labels if any(term.op is ops.ACT for term in walk(self.statements(s)))}
        self._next = {scene: list(dict.fromkeys(self._called(scene))) for scene in self.labels}

    def own(self, scene: Scene) -> list[Term]:
        """Its statements. A roll's are those that go by its result."""
        return self._sequels.get(scene, []) if is_roll(scene) else [scene.body]

    def statements(self, scene: Scene) -> list[Term]:
        """With those of the rules that hang on it."""
        hung = scene.hung("before", "after", "instead of") if isinstance(scene, Procedure) else []
        return [*self.own(scene), *(clause.body for clause in hung)]

    def _called(self, scene: Scene) -> Iterator[Procedure]:
        for term in walk(self.statements(scene)):
            if term.op is not ops.ACT:
                yield from (callee for callee in self.effects.callees(term) if callee in self.labels)

    def within(self, scene: Scene, deepest: int) -> dict[Scene, int]:
        """The scene and those that it leads to, each with how many steps away it is. Another action is not one."""
        found, pending = {scene: 0}, [scene]
        for outer in pending:
            for inner in self._next[outer] if found[outer] < deepest else ():
                if inner not in found:
                    found[inner] = found[outer] + 1
                    pending.append(inner)
        return found

    def leading_to(self, scene: Scene) -> list[Procedure]:
        callers = (outer for outer, inner in self._next.items() if scene in inner and outer is not scene)
        return [outer for outer in callers if isinstance(outer, Procedure)]

    def takes_actions(self, scene: Scene) -> bool:
        """Whether whole actions are played inside it, as they are in a turn."""
        return not self._acting.isdisjoint(self.within(scene, len(self.labels)))

    @cached_property
    def unread(self) -> set[Track]:
        """The tracks and markers that nothing goes by. Adding to one is not reading it."""
        terms = list(self.effects.all_terms())
        updates = {part for term in terms if term.op is ops.SET_TRACK for part in term.walk() if part.data is term.data}
        read = {term.data for term in terms if term.op in (ops.TRACK, ops.MARKER) and term not in updates}
        return {track for track in self.ruleset.tracks if track not in read and not track.holds_cards}

    @cached_property
    def fleeting(self) -> set[Track]:
        """The tracks that keep the books of a turn, and the markers that one action both puts on and takes off."""
        found = {track for track in self.ruleset.tracks if track.reset and track.noun == "track"}
        for action in self.effects.actions:
            terms = [term for scene in self.within(action, len(self.labels)) for term in walk(self.statements(scene))]
            put, taken = ({term.data for term in terms if term.op is op} for op in (ops.PUT, ops.TAKE))
            found |= put & taken
        return found

    def deeds(self, terms: Iterable[Term]) -> set[Resource]:
        """What they may change, that anything goes by."""
        return {deed for term in terms for deed in self.effects.does(term)} - self.unread - {Aspect.PAUSE}

    def matters(self, scene: Scene) -> bool:
        """Whether it does more than keep the books."""
        return bool(self.deeds(self.statements(scene)) - self.fleeting)

    def values_read(self, terms: Iterable[Term]) -> list[Value]:
        read = {item for term in terms for item in self.effects.reads(term)}
        return [value for value in self.ruleset.values if value in read]

    def is_idle(self, clause: Clause) -> bool:
        """Whether it does no more than roll dice and keep counts that nothing goes by."""
        if clause.verb not in ("before", "after") or any(term.op is ops.STOP for term in clause.body.walk()):
            return False
        return not self.deeds([clause.body])

    def fingerprint(self, terms: Iterable[Term]) -> Hashable:
        """The same for terms that say the same, in any ruleset and with its options filled in."""
        return tuple((term.op.name, len(term.args), self._datum(term)) for term in walk(terms))

    def _datum(self, term: Term) -> Hashable:
        data = self.layout.options[term.data] if term.op is ops.OPTION else term.data
        if isinstance(data, Symbol | Variable):
            return data.name
        if term.op is ops.THROW:
            return str(term.data.how), int(term.data.faces or 0)
        if not isinstance(data, int):
            return data if isinstance(data, str) else None
        if data and term.type.words:
            return self.ruleset.words[data - 1]
        return self.ruleset.kinds[data - 1].name if data and term.type == KIND else data


def is_roll(scene: Scene) -> bool:
    return isinstance(scene, Procedure) and scene.noun == "roll"


def _sequels(bodies: Iterable[Term]) -> Iterator[tuple[Scene, list[Term]]]:
    for block in (term for term in walk(bodies) if term.op is ops.BLOCK):
        for at, statement in enumerate(block.args):
            if statement.op is ops.ROLL:
                known, sequel = set(statement.data.results), []
                for later in block.args[at + 1 :]:
                    if known.intersection(_variables(later)):
                        sequel.append(later)
                        known.add(later.binds)
                yield statement.data, sequel


def _variables(statement: Term) -> Iterator[Variable]:
    """Those that the rolls and choices in it use are included."""
    for term in statement.walk():
        if term.op is ops.VAR:
            yield term.data
        for inner in [term.data] if term.op is ops.ROLL else term.data[0] if term.op is ops.CHOOSE else []:
            for part in (*inner.domains, *inner.guards, inner.body):
                yield from _variables(part)


class Edits:
    """What differs between two rulesets. The sets hold the parts of both."""

    def __init__(self, old: Script, new: Script) -> None:
        self.clauses: set[Clause] = set()
        self.values: set[str] = set()  # by name
        self.bodies: set[Label] = set()  # or, for a roll, its dice or what goes by them
        self.guards: set[Label] = set()
        parts = [dict(_parts(script)) for script in (old, new)]
        for mine, theirs in (parts, parts[::-1]):
            for (what, name, _), part in ((key, part) for key, part in mine.items() if key not in theirs):
                if isinstance(part, Clause):
                    self.clauses.add(part)
                elif what == "value":
                    self.values.add(str(name))
                elif isinstance(name, Label):
                    (self.bodies if what == "body" else self.guards).add(name)

    def __bool__(self) -> bool:
        return bool(self.clauses or self.values or self.bodies or self.guards)


def _parts(script: Script) -> Iterator[tuple[tuple[str, Label | str, Hashable], Clause | None]]:
    def marks(host: Value | Procedure) -> Iterator[tuple[Hashable, Clause]]:
        for clause in host.clauses:
            if not script.is_idle(clause):
                yield (clause.rule.name, clause.verb, script.fingerprint([*clause.context, clause.body])), clause

    for value in script.ruleset.values:
        if value.base.op is ops.BY_TYPE:
            for kind, figure in zip(script.ruleset.kinds, value.base.args[1:], strict=True):
                yield ("value", value.name, (kind.name, script.fingerprint([figure]))), None
        else:
            yield ("value", value.name, script.fingerprint([value.base])), None
        yield from ((("value", value.name, mark), clause) for mark, clause in marks(value))
    for scene, label in script.labels.items():
        if isinstance(scene, Procedure) and (script.own(scene) or scene.clauses):
            yield ("body", label, script.fingerprint([scene.body, *script.own(scene)])), None
            yield ("guards", label, script.fingerprint([*scene.domains, *scene.guards])), None
            yield from ((("clause", label, mark), clause) for mark, clause in marks(scene))
