"""What the rules around a table have declared, which settles what its words mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from hulldown.documents.problems import Problem
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import children, within


def _names(node: s.Node) -> Iterator[str]:
    """Those that a declaration takes, so that nothing else in its layer can have them."""
    if isinstance(node, s.Chart):
        yield from (*node.columns, *([] if node.type and node.columns else [node.name]))
    elif isinstance(node, s.Sides):
        yield from node.sides
    elif isinstance(node, s.Data) and node.kind == "deck":
        yield from (node.name, *(field.name for field in node.fields))
    elif isinstance(node, s.Declaration | s.Roll | s.Offer) and not isinstance(node, s.Rule | s.Example | s.Board):
        yield node.name
    if not isinstance(node, s.Expression | s.Chart):
        yield from (name for child in children(node) for name in _names(child))


def takes_a_figure(thing: s.Node) -> tuple[str, ...]:
    """The names that it declares for which `name(3)` is a call, and so no keyword."""
    if isinstance(thing, s.Chart):
        return (thing.columns or (thing.name,)) if thing.type else ()
    return (thing.name,) if isinstance(thing, s.Value | s.Condition | s.Function) and thing.parameters else ()


class Context:
    """`earlier` is what the game and the needed packs declare, and `own` all that the table's own layer says."""

    def __init__(self, earlier: Sequence[s.Declaration], own: Sequence[s.Node]) -> None:
        self.problems: list[Problem] = []
        self.in_game = not earlier
        things = [thing for thing in (*earlier, *own) if isinstance(thing, s.Declaration)]
        self.known: dict[str, s.Declaration] = {it.name: it for it in things if isinstance(it, s.Data | s.Chart)}
        self._rules = (*earlier, *own)
        self.calls = {name for thing in things for name in takes_a_figure(thing)}
        self.on_grid = any(isinstance(it, s.Board) and it.shape != "table" for it in things)
        self.own_names = {name for thing in own if not isinstance(thing, s.Edit) for name in _names(thing)}
        self.earlier_names = {name for thing in earlier for name in _names(thing)}
        self.figures = {it.name for it in things if isinstance(it, s.Option | s.Value | s.Track)} | {"rows", "columns"}
        charts = [thing for thing in things if isinstance(thing, s.Chart) and not thing.type]
        self.keys = {row.low.word for chart in charts for row in chart.rows if isinstance(row.low, s.Name)}
        self.key_types = {chart.key for chart in charts}
        listings = (getattr(thing, "alternatives", ()) for thing in things)
        self._alternatives = {word.word for listing in listings for word in listing if isinstance(word, s.Name)}
        self.stats = {field.name for kind in self.kinds.values() for field in kind.fields}

    @cached_property
    def mentioned(self) -> set[str]:
        return {part.word for thing in self._rules for part in within(thing) if isinstance(part, s.Name)}

    @property
    def kinds(self) -> dict[str, s.Data]:
        return {name: it for name, it in self.known.items() if isinstance(it, s.Data) and it.kind in ("unit", "class")}

    @property
    def columns(self) -> set[str]:
        """Those of the charts, whose names a stat may share."""
        return {name for it in self.known.values() if isinstance(it, s.Chart) for name in it.columns or (it.name,)}

    @property
    def words(self) -> set[str]:
        return self.keys | self._alternatives

    def is_keyed(self, column: str) -> bool:
        """Whether a column is named for the rows of a chart, as `weapons` is."""
        return bool({column, column.removesuffix("s")} & self.key_types)

    def learn(self, items: Sequence[s.Declaration | s.Edit]) -> None:
        added = [item for item in items if isinstance(item, s.Declaration)]
        self.known |= {thing.name: thing for thing in added}
        self.own_names |= {name for thing in added for name in _names(thing)}
