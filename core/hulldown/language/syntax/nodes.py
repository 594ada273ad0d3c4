"""The syntax tree. An exported ruleset is this tree as JSON, so the fields' names and types are a file format."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from hulldown.language.ops import OrderForm, PhraseForm
from hulldown.language.syntax.example_lines import ExampleLine as ExampleLine
from hulldown.language.syntax.example_lines import Expect as Expect
from hulldown.language.syntax.example_lines import ExpectAverage as ExpectAverage
from hulldown.language.syntax.example_lines import ExpectRuling as ExpectRuling
from hulldown.language.syntax.example_lines import GivenFact as GivenFact
from hulldown.language.syntax.example_lines import GivenFeature as GivenFeature
from hulldown.language.syntax.example_lines import GivenOption as GivenOption
from hulldown.language.syntax.example_lines import GivenScenario as GivenScenario
from hulldown.language.syntax.example_lines import GivenUnit as GivenUnit
from hulldown.language.syntax.example_lines import Play as Play
from hulldown.language.syntax.example_lines import PlayOn as PlayOn
from hulldown.language.syntax.leaves import Decimal as Decimal
from hulldown.language.syntax.leaves import Dice as Dice
from hulldown.language.syntax.leaves import Expression as Expression
from hulldown.language.syntax.leaves import Length as Length
from hulldown.language.syntax.leaves import Name as Name
from hulldown.language.syntax.leaves import Node as Node
from hulldown.language.syntax.leaves import Number as Number
from hulldown.language.syntax.leaves import Time as Time
from hulldown.language.syntax.leaves import Truth as Truth
from hulldown.language.syntax.leaves import Wording as Wording
from hulldown.language.syntax.lexer import Contest
from hulldown.language.syntax.prose import Chapter

SUBJECT = "_"  # the member under test in a filter such as `units next to target`


@dataclass(frozen=True)
class Call(Expression):
    name: str
    arguments: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Owned(Expression):
    owner: Expression
    name: str


@dataclass(frozen=True)
class Phrase(Expression):
    """An operator or a fixed wording."""

    form: PhraseForm
    operands: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Select(Expression):
    group: Expression
    how: Literal["where", "while", "giving", "sorted by", "ranked by", "weighted by"]
    body: Expression
    alias: str = "it"


@dataclass(frozen=True)
class Parameter(Node):
    name: str
    type: str
    several: bool = False
    allegiance: Literal["", "friendly", "enemy"] = ""
    among: Expression | None = None
    suggested: Expression | None = None


@dataclass(frozen=True)
class Limit(Node):
    times: int
    per: str
    owner: Expression | None = None


class Statement(Node):
    pass


@dataclass(frozen=True)
class Adjust(Statement):
    """Changes a track, or, as a clause of a rule, modifies a value, a stat or a roll."""

    verb: Literal["set", "add", "subtract", "multiply", "multiply_up", "floor", "ceiling"]
    target: Expression
    amount: Expression


@dataclass(frozen=True)
class Require(Statement):
    condition: Expression
    message: str = ""


@dataclass(frozen=True)
class Forbid(Statement):
    name: str
    message: str = ""


@dataclass(frozen=True)
class Reroll(Statement):
    """All the dice of a roll; or, with a `manner` of rerolling or exploding, those that show certain faces."""

    name: str
    manner: Expression | None = None


@dataclass(frozen=True)
class Let(Statement):
    name: str
    value: Expression


@dataclass(frozen=True)
class Roll(Statement):
    """`count` is how many dice; or the group to pick from, the faces of mixed dice, or the dice that are given."""

    name: str
    how: Literal["sum", "pool", "pick", "mixed", "given"]
    count: Expression
    faces: int = 6
    bonus: Expression | None = None
    by: Expression | None = None
    manners: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class If(Statement):
    condition: Expression
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()


@dataclass(frozen=True)
class ForEach(Statement):
    name: str
    group: Expression
    body: tuple[Statement, ...]
    secretly: bool = False


@dataclass(frozen=True)
class Repeat(Statement):
    how: Literal["times", "while", "until"]
    measure: Expression
    body: tuple[Statement, ...]


@dataclass(frozen=True)
class Together(Statement):
    body: tuple[Statement, ...]


@dataclass(frozen=True)
class Trigger(Statement):
    timing: Literal["before", "after", "instead of"]
    name: str
    body: tuple[Statement, ...]
    when: Expression | None = None


@dataclass(frozen=True)
class Offer(Node):
    name: str
    body: tuple[Statement, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    limit: Limit | None = None
    prose: str = ""


@dataclass(frozen=True)
class Choose(Statement):
    offers: tuple[Offer, ...]
    side: Expression | None = None
    may_decline: bool = False
    secretly: bool = False


@dataclass(frozen=True)
class Create(Statement):
    type: Expression
    side: Expression
    place: Expression | None = None
    name: str = ""


@dataclass(frozen=True)
class Perform(Statement):
    step: Expression


@dataclass(frozen=True)
class Tell(Statement):
    """A sentence for the battle report, or none, so that a step goes unreported."""

    prose: str = ""


def only_tells(node: Node) -> bool:
    """Whether it has sentences, and no part in play."""
    match node:
        case If(_, then, otherwise):
            return bool(then) and all(map(only_tells, then + otherwise))
        case ForEach(body=body, secretly=False):
            return bool(body) and all(map(only_tells, body))
    return isinstance(node, Tell)


@dataclass(frozen=True)
class Order(Statement):
    """A fixed wording that changes the game."""

    form: OrderForm
    operands: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Declaration(Node):
    """`layer` is 0 for the game and counts packs from 1. A removed thing keeps its name, and does nothing.

    `edited_by` lists the later layers that replaced or changed it, whose names it may therefore use. `replaced` says
    that one of them replaced it.
    """

    name: str
    prose: str = field(default="", kw_only=True)
    layer: int = field(default=0, kw_only=True)
    edited_by: tuple[int, ...] = field(default=(), kw_only=True)
    replaced: bool = field(default=False, kw_only=True)
    removed: bool = field(default=False, kw_only=True)

    @property
    def noun(self) -> str:
        """The keyword that declares it."""
        return getattr(self, "kind", type(self).__name__.lower())


@dataclass(frozen=True)
class Sides(Declaration):
    """The first `playing` of them play, dealt in turn into `teams`."""

    sides: tuple[str, ...]
    playing: Expression | None = None
    teams: Expression | None = None


@dataclass(frozen=True)
class Side(Declaration):
    """One with no player."""


@dataclass(frozen=True)
class Board(Declaration):
    shape: Literal["squares", "hexes", "table"]
    columns: Expression
    rows: Expression


@dataclass(frozen=True)
class Option(Declaration):
    alternatives: tuple[Expression, ...]


@dataclass(frozen=True)
class Track(Declaration):
    """It starts at its first alternative, or, if it only says what it `holds`, at nothing."""

    alternatives: tuple[Expression, ...] = ()
    holds: str = ""
    on: str = "game"
    least: Expression | None = None
    most: Expression | None = None
    reset: str = ""
    several: bool = False
    carried: bool = False
    unlisted: bool = False
    seen_by: Literal["all", "its side", "its unit", "nobody"] = "all"
    ordered: bool = field(default=False, kw_only=True)  # a list, which has the usual room unless `room` is given
    room: int = field(default=0, kw_only=True)


@dataclass(frozen=True)
class Pile(Declaration):
    seen_by: Literal["all", "its side", "nobody"]
    on: str = "game"
    refill: str = ""


@dataclass(frozen=True)
class Row(Node):
    """It is for keys from `low` to `high`. An end that is left out is open. A table has it `printed`, key first."""

    cells: tuple[Expression, ...]
    low: Expression | None = None
    high: Expression | None = None
    printed: tuple[str, ...] = field(default=(), kw_only=True, compare=False)


@dataclass(frozen=True)
class Heading(Node):
    """Of a column, in a chart with two keys. Its ends are as a row's."""

    low: Expression | None = None
    high: Expression | None = None


@dataclass(frozen=True)
class Chart(Declaration):
    """Each column is a value of the key. With no `type`, the keys are new words, of a type that is named as the key.

    A chart with a second key, which runs `across`, has `headings` in place of `columns`, and is one value of both.
    """

    key: str
    rows: tuple[Row, ...]
    type: str = ""
    columns: tuple[str, ...] = ()
    across: str = ""
    across_type: str = ""
    headings: tuple[Heading, ...] = ()
    titles: tuple[str, ...] = field(default=(), kw_only=True, compare=False)  # its columns, as a table spells them


@dataclass(frozen=True)
class Marker(Declaration):
    on: str
    until: str = ""
    own: bool = False
    seen_by: Literal["all", "its side", "its unit", "nobody"] = "all"


@dataclass(frozen=True)
class Field(Node):
    """`layer` is the pack whose `change` gave this figure, or else 0. `printed` is how its table has it."""

    name: str
    value: Expression
    layer: int = field(default=0, kw_only=True)
    tabled: bool = field(default=False, kw_only=True)
    printed: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Member(Node):
    """The figures of one type in a squad, which has the `least` unless a scenario or an army list asks for more."""

    type: str
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class Data(Declaration):
    kind: Literal["unit", "class", "terrain", "force", "path", "match", "deck", "bag"]
    fields: tuple[Field, ...] = ()
    parents: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    printed: str = field(default="", kw_only=True)  # its name as a table has it
    members: tuple[Member, ...] = field(default=(), kw_only=True)
    seen_by: Literal["", "all", "its side", "its unit", "nobody"] = field(default="", kw_only=True)
    on: str = field(default="game", kw_only=True)
    refill: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Value(Declaration):
    base: Expression
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Function(Declaration):
    gives: str
    parameters: tuple[Parameter, ...] = ()
    several: bool = False


@dataclass(frozen=True)
class Condition(Declaration):
    kind: Literal["condition", "check"]
    body: tuple[Statement, ...] = ()
    parameters: tuple[Parameter, ...] = ()


@dataclass(frozen=True)
class Procedure(Declaration):
    kind: Literal["action", "step", "phase"]
    body: tuple[Statement, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    during: str = ""
    limit: Limit | None = None


@dataclass(frozen=True)
class Rule(Declaration):
    kind: Literal["rule", "victory"]
    body: tuple[Statement, ...] = ()
    when: Expression | None = None


@dataclass(frozen=True)
class Example(Declaration):
    lines: tuple[ExampleLine, ...]


@dataclass(frozen=True)
class Header(Node):
    """`game` is empty in a game's own header, and names the game in a pack's."""

    title: str
    game: str = ""
    prose: str = ""


@dataclass(frozen=True)
class Needs(Node):
    packs: tuple[str, ...]


@dataclass(frozen=True)
class Applies(Node):
    condition: Expression


@dataclass(frozen=True)
class Label(Node):
    """What players are to read in place of a name."""

    name: str
    words: str


@dataclass(frozen=True)
class Edit(Node):
    verb: Literal["change", "replace"]
    declaration: Declaration


@dataclass(frozen=True)
class Removal(Node):
    noun: str
    name: str


@dataclass(frozen=True)
class Sheet(Node):
    """A line that takes units from a table, or else the rows of `chart`. `page` names a sheet of a workbook."""

    file: str
    page: str = ""
    chart: Chart | None = None
    replacing: bool = False


@dataclass(frozen=True)
class RuleFile:
    """`spoilt` holds the words of lines that could not be read, so that their absence is not reported again."""

    file: str
    header: Header | None
    needs: tuple[Needs, ...]
    items: tuple[Declaration | Edit | Removal, ...]
    spoilt: frozenset[str] = frozenset()
    sheets: tuple[Sheet, ...] = ()
    contests: tuple[Contest, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Layer(Node):
    """The game, or a pack. `needs` lists the layers whose names it can see, besides the game's."""

    name: str
    title: str = ""
    prose: str = ""
    needs: tuple[int, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Merged:
    """A game with its packs laid over it."""

    layers: tuple[Layer, ...]
    declarations: tuple[Declaration, ...]
    spoilt: frozenset[str] = frozenset()
