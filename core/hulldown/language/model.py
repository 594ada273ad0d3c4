"""A checked ruleset: every name resolved, every term typed, every clause hung on the thing that it names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, NamedTuple

from hulldown.documents.problems import Span
from hulldown.language import ops
from hulldown.language.editions import LATEST
from hulldown.language.syntax import nodes as syntax
from hulldown.language.types import AMOUNTS, NOTHING, NUMBER, TRUTH, UNKNOWN, Type, group_of


class Origin(NamedTuple):
    """Where something is written, and the rule, action or value that it is part of."""

    rule: str = ""
    at: Span = Span()


NOWHERE = Origin()
REPEATING = "repeating"  # the data of a LIST or a GIVING in which even things may come twice


@dataclass(frozen=True, eq=False)
class Term:
    """An expression, or a statement if its type is NOTHING. `binds` is a variable that it introduces."""

    op: ops.Op
    type: Type = NOTHING
    args: tuple[Term, ...] = ()
    data: Any = None
    origin: Origin = NOWHERE
    binds: Variable | None = None

    def walk(self) -> Iterator[Term]:
        pending = [self]
        while pending:
            term = pending.pop()
            yield term
            pending += reversed(term.args)

    def variables(self) -> list[Variable]:
        """Those that it uses and does not bind."""
        terms = list(self.walk())
        bound = {term.binds for term in terms}
        return list(dict.fromkeys(term.data for term in terms if term.op is ops.VAR and term.data not in bound))


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    type: Type

    @property
    def term(self) -> Term:
        return Term(ops.VAR, self.type, data=self)


def walk(roots: Iterable[Term]) -> Iterator[Term]:
    return chain.from_iterable(root.walk() for root in roots)


def walk_with_sentences(roots: Iterable[Term]) -> Iterator[Term]:
    """`walk` passes over what is only told, which has no part in play."""
    for term in walk(roots):
        yield from term.data.walk() if term.op is ops.NARRATION else (term,)


def constant(value: int, kind: Type) -> Term:
    return Term(ops.CONST, kind, data=int(value))


def those(group: Term, test: Callable[[Term], Term]) -> Term:
    """The members of a group that pass a test."""
    member = Variable("it", group.type.member)
    return Term(ops.WHERE, group.type, (group, test(member.term)), binds=member)


def joined(group: Term, more: Term) -> Term:
    """Things come once, and numbers as often as they occur."""
    return Term(ops.JOINED, group.type, (group, more if group.type.member in AMOUNTS else without(more, group)))


def without(group: Term, taken: Term, singly: bool = False) -> Term:
    """A group less another. A number may occur several times, and goes only as often as it is taken."""
    if group.type.member not in AMOUNTS and not singly:
        return those(group, lambda member: negation(Term(ops.IN, TRUTH, (member, taken))))
    position = Variable("it", NUMBER)
    item = Term(ops.ITEM, group.type.member, (group, position.term))

    def equals_among(numbers: Term) -> Term:
        return Term(ops.COUNT, NUMBER, (those(numbers, lambda number: Term(ops.EQUAL, TRUTH, (number, item))),))

    so_far = Term(ops.FIRST_FEW, group.type, (group, position.term))
    positions = Term(ops.NUMBERS, group_of(NUMBER), (constant(1, NUMBER), Term(ops.COUNT, NUMBER, (group,))))
    spared = Term(ops.MORE_THAN, TRUTH, (equals_among(so_far), equals_among(taken)))
    kept = Term(ops.WHERE, positions.type, (positions, spared), binds=position)
    return Term(ops.GIVING, group.type, (kept, item), REPEATING, binds=position)


def negation(test: Term) -> Term:
    return Term(ops.NOT, TRUTH, (test,))


def block(*statements: Term) -> Term:
    return Term(ops.BLOCK, args=statements)


YES = constant(1, TRUTH)
NO = constant(0, TRUTH)
SPOILT = Term(ops.CONST, UNKNOWN, data=0)


@dataclass(eq=False)
class Symbol:
    """Anything with a name. `key` is unique: it differs from `name` where a later layer has taken that."""

    noun: str
    name: str
    at: Span
    layer: int = 0
    prose: str = ""
    removed: bool = False
    key: str = ""
    sees: tuple[int, ...] = (0,)  # the layers whose names it can use, nearest first

    def __repr__(self) -> str:
        return f"<{self.noun} {self.name}>"


@dataclass(eq=False, repr=False)
class Side(Symbol):
    number: int = 0


@dataclass(eq=False, repr=False)
class Option(Symbol):
    type: Type = UNKNOWN
    alternatives: dict[str, int] = field(default_factory=dict)  # as written, to its value


@dataclass(eq=False, repr=False)
class Track(Symbol):
    """A track; a marker, which holds the set of sides that have placed one; or a pile or deck of cards."""

    on: Type | None = None
    owner: Variable | None = None
    type: Type = UNKNOWN
    start: Term = NO
    bounds: tuple[Term, ...] = ()
    reset: Procedure | None = None
    own: bool = False  # a marker that lapses only when its own side begins the step
    carried: bool = False  # from one game of a campaign to the next
    unlisted: bool = False  # bookkeeping, which views and logs leave out
    ordered: bool = False  # a list, which is among a ruleset's `lists` and not its `tracks`
    room: int = 0  # in a list, if its author has said
    seen_by: str = "all"
    refill: Track | None = None  # the pile whose cards come back when this one is drawn from empty

    @property
    def holds_cards(self) -> bool:
        return self.noun in ("pile", "deck")


class Secret(NamedTuple):
    """What is kept about a secret, for each holder. The markers hold sets of sides, with bit 0 for onlookers."""

    shown: Track  # to whom it has been revealed
    knew: Track  # who saw it when it was last hidden
    known: Track  # and what they saw


class Card(NamedTuple):
    name: str
    deck: Track
    faces: dict[Value, int]
    side: int = 0  # whose, if each side has the deck


class Member(NamedTuple):
    """How many figures of one type a squad may have."""

    kind: Kind
    least: int
    most: int


@dataclass(eq=False, repr=False)
class Kind(Symbol):
    """A type of unit, or a terrain. `family` is itself and every kind that descends from it."""

    number: int = 0
    parents: list[Kind] = field(default_factory=list)
    family: set[Kind] = field(default_factory=set)
    stats: dict[Value, Term] = field(default_factory=dict)
    default: bool = False
    on_edges: bool = False
    seen_by: str = "all"  # when a unit of this type is first fielded
    symbol: str = ""  # that its own declaration gives it, to be shown on the board
    size: tuple[int, ...] = (0, 0, 0)  # a feature's usual length, width and diameter
    members: tuple[Member, ...] = ()  # of a squad


@dataclass(eq=False, repr=False)
class Force(Symbol):
    units: dict[Kind, Term] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class MatchFormat(Symbol):
    wins: int = 2
    first: str = ""


@dataclass(eq=False, repr=False)
class Rule(Symbol):
    number: int = 0


Verb = Literal[
    "", "set", "add", "subtract", "multiply", "multiply_up", "floor", "ceiling",
    "forbid", "reroll", "before", "after", "instead of",
]  # fmt: skip


@dataclass(eq=False)
class Clause:
    """Part of a rule that hangs on something. `context` is its conditions and `for each` loops, outermost first."""

    verb: Verb
    rule: Rule
    at: Span
    order: tuple[int, int]
    context: tuple[Term, ...] = ()
    body: Term = NO  # the amount of a modifier, or the statements of a trigger
    text: str = ""

    @property
    def origin(self) -> Origin:
        return Origin(self.rule.name, self.at)


@dataclass(eq=False, repr=False)
class Value(Symbol):
    """A value, stat, condition, check, path or plugin function."""

    parameters: tuple[Variable, ...] = ()
    type: Type = UNKNOWN
    base: Term = SPOILT
    clauses: list[Clause] = field(default_factory=list)

    def terms(self) -> list[Term]:
        return [self.base, *(term for clause in self.clauses for term in (*clause.context, clause.body))]


@dataclass(eq=False, repr=False)
class Procedure(Symbol):
    """An action, step, phase, choice or roll. A choice or a roll also has the variables in reach where it stands."""

    inherited: tuple[Variable, ...] = ()
    parameters: tuple[Variable, ...] = ()
    domains: tuple[Term, ...] = ()  # what each parameter of an action or choice is picked from
    memberships: tuple[Term, ...] = ()  # the same, as conditions that explain themselves
    guards: list[Term] = field(default_factory=list)
    prologue: Term = field(default_factory=block)
    body: Term = field(default_factory=block)
    epilogue: Term = field(default_factory=block)  # runs the steps that were put off until its end
    clauses: list[Clause] = field(default_factory=list)
    results: tuple[Variable, ...] = ()  # of a roll: its outcome, then its natural total
    actor: Variable | None = None
    phase: Procedure | None = None
    lineage: tuple[object, ...] = ()  # the clauses that it stands in

    @property
    def offered(self) -> bool:
        return self.noun in ("action", "choice")

    def hung(self, *verbs: Verb) -> list[Clause]:
        return [clause for clause in self.clauses if clause.verb in verbs]

    def conditions(self) -> list[Term]:
        return [*self.guards, *(clause.body for clause in self.hung("forbid"))]

    def terms(self) -> list[Term]:
        own = [*self.domains, *self.guards, self.prologue, self.body, self.epilogue]
        return own + [term for clause in self.clauses for term in (*clause.context, clause.body)]


class Errand(NamedTuple):
    """A step that can be put off until the start or the end of `host`, with a list for each of its arguments.

    After those come the arguments that `host` must have, if it is `choosy`. All that wait for the same moment share a
    `queue` of their numbers.
    """

    step: Procedure
    moment: Literal["start", "end"]
    host: Procedure
    choosy: bool
    queue: Track
    number: int
    lists: tuple[Track, ...]


class Reason(NamedTuple):
    """Why a choice is refused. `parts` surround the values of the term's further arguments."""

    parts: tuple[str, ...]
    stated: bool  # the rule's author gave these words
    rule: Rule | None = None


class Sentence(NamedTuple):
    """`parts` surround its gaps. Those whose numbers are among `dice` show the faces of the latest roll."""

    parts: tuple[str, ...]
    dice: tuple[int, ...] = ()
    choice: str = ""  # the action or choice among whose own statements it is


@dataclass(eq=False)
class Ruleset:
    merged: syntax.Merged
    edition: int = LATEST
    symbols: list[Symbol] = field(default_factory=list)
    sides: list[Side] = field(default_factory=list)
    unplayed: list[Side] = field(default_factory=list)  # those with no player, numbered after the rest
    pacts: Track | None = None  # a marker on each side, for those with which it is no longer as the teams have it
    playing: Term | None = None
    teams: Term | None = None
    shape: str = ""
    extent: tuple[Term, ...] = ()  # the board's columns and rows, or the table's width and depth
    cards: list[Card] = field(default_factory=list)
    secrets: dict[Track | None, Secret] = field(default_factory=dict)  # None stands for the types of units
    words: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    lists: list[Track] = field(default_factory=list)
    errands: list[Errand] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)
    terrains: list[Kind] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    matches: list[MatchFormat] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    procedures: list[Procedure] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    victories: list[tuple[Rule, Term]] = field(default_factory=list)  # those that are always watched
    labels: dict[str, str] = field(default_factory=dict)
    telling: set[str] = field(default_factory=set)  # the files that have sentences
    endings: list[str] = field(default_factory=list)
    entry: Procedure | None = None

    @property
    def has_unseen(self) -> bool:
        """Whether there may be cards, units, tracks or markers that a side cannot see, and so must imagine."""
        return bool(self.cards or self.secrets)

    @property
    def hosts(self) -> list[Value | Procedure]:
        """Everything that a clause can hang on."""
        return [*self.values, *self.procedures]

    @property
    def has_squads(self) -> bool:
        return any(kind.members for kind in self.kinds)

    def triggers(self) -> list[tuple[Procedure, Clause]]:
        return [(host, clause) for host in self.procedures for clause in host.hung("before", "after", "instead of")]

    def word(self, text: str) -> int:
        if text not in self.words:
            self.words.append(text)
        return self.words.index(text) + 1
