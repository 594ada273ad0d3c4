"""What a record holds. Each is a constant in a module beside this one, and is known to all as `ops.NAME`.

The grammar, the printer, the export's schema, `Effects`, highlighting, completion, the rulebook and the reference all
read the records. The compiler registers one function for each. After adding a form, run docs/write_forms.py.

In place of OWN, a typing rule is registered in `check.expressions` or `check.orders`, and English in
`publish.rulebook.phrases`.
"""

from __future__ import annotations

import re
from dataclasses import KW_ONLY, dataclass
from enum import Enum, Flag, IntEnum, auto
from functools import cached_property
from typing import Final

from hulldown.language.types import Type

OWN: Final = None  # in place of a signature or of English: a function is registered for it
DECLARED: dict[str, Op] = {}


class Aspect(Enum):
    """A part of a game's state that an op may read or write, or something else that running it may do."""

    NAMED = auto()  # the track, pile, rule or step that is the term's data
    PLACE = auto()
    FACING = auto()
    TYPE = auto()
    ROSTER = auto()  # each unit's side, and whether it is in play
    TERRAIN = auto()  # features too
    CARDS = auto()
    SIGHT = auto()  # who can see each secret
    FIRST = auto()
    ACTING = auto()
    BEATEN = auto()
    ENDING = auto()
    CREATION = auto()
    REMOVAL = auto()
    PAUSE = auto()  # for a die or a decision
    SECRECY = auto()


class Ground(Flag):
    """What a game must be played on, if it is to use an op."""

    ANY = 0
    BOARD = auto()
    GRID = auto()
    TABLE = auto()


class Level(IntEnum):
    """How tightly a phrase holds together. One that is looser than its place allows is printed in brackets."""

    LOOSE, OR, AND, NOT, TEST, SUM, PRODUCT, PREFIX, GROUP, AREA, ATOM = range(11)


# The rules of grammars/rules.lark that a wording can belong to, and have gaps for.
PREDICATES = ("predicate", "trait", "description", "relation", "comparison")  # these follow a subject
LEVELS = {
    **dict.fromkeys(("entry", "expr"), Level.LOOSE),  # an entry is a stat's figure, or a cell of a chart
    "manner": Level.LOOSE,  # follows the dice of a roll
    "either": Level.OR,
    "both": Level.AND,
    "denial": Level.NOT,
    **dict.fromkeys(("test", *PREDICATES), Level.TEST),
    "sum": Level.SUM,
    "product": Level.PRODUCT,
    **dict.fromkeys(("unary", "slice"), Level.PREFIX),
    **dict.fromkeys(("some", "group"), Level.GROUP),
    **dict.fromkeys(("place", "others"), Level.AREA),
    **dict.fromkeys(("chain", "atom", "name", "digits"), Level.ATOM),
}
_GAP = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, eq=False, repr=False)
class Op:
    """What a checked term does. `reads` and `writes` are its own: its operands' are added to them."""

    name: str
    _: KW_ONLY
    reads: tuple[Aspect, ...]
    writes: tuple[Aspect, ...]
    needs: Ground = Ground.ANY
    rewritten: bool = False  # the checker puts other ops in its place, so that the compiler never meets it

    def __post_init__(self) -> None:
        if DECLARED.setdefault(self.name, self) is not self:
            raise ValueError(f"two ops are called {self.name}")

    def __repr__(self) -> str:
        return f"ops.{self.name.upper()}"

    def __reduce__(self) -> tuple[object, ...]:
        return _declared, (self.name,)


def _declared(name: str) -> Op:
    return DECLARED[name]


@dataclass(frozen=True, eq=False, repr=False)
class Form(Op):
    """A fixed wording, such as "unary: item {chain} of {group}".

    Before the colon is the rule of the grammar that it joins, and each gap names the rule that fills it: `{chain}`
    takes a name, a number, `x's name` or anything in brackets. `english` has a `{}` for each gap.
    `example` is for the reference, and a test checks it in a small game.
    """

    wording: str
    english: str | None
    _: KW_ONLY
    takes: tuple[Type, ...] | None
    example: str
    also: tuple[str, ...] = ()  # other wordings that mean the same
    exported_as: str = ""

    @property
    def tag(self) -> str:
        return self.exported_as or self.name

    @property
    def spellings(self) -> list[tuple[str, str]]:
        """Each wording, as its rule and its words."""
        return [(rule, words) for rule, _, words in (each.partition(": ") for each in (self.wording, *self.also))]

    @cached_property
    def gaps(self) -> list[str]:
        return _GAP.findall(self.wording)

    @cached_property
    def template(self) -> str:
        """The wording alone, with `{}` for each gap."""
        return _GAP.sub("{}", self.spellings[0][1])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PhraseForm(Form):
    """The form of an expression."""

    gives: Type | None

    @cached_property
    def level(self) -> Level:
        return LEVELS[self.spellings[0][0]]


@dataclass(frozen=True, eq=False, repr=False)
class OrderForm(Form):
    """The form of a statement of one line."""


@dataclass(frozen=True, eq=False, repr=False)
class BuiltIn(Op):
    """A word that is read as `x's word`, where x is `of` a type; or by itself, if `of` is None."""

    of: Type | None
    word: str
    gives: Type
    _: KW_ONLY
    english: str = ""  # where the word itself will not do
    gives_way: bool = False  # it came after the first release, so any other use of its word outranks it
