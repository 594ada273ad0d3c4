"""Lays packs over a game, in order, carrying out each `change`, `replace` and `remove`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from hulldown.documents.problems import Problem, Span, article, closest, either, error, suggest, warning
from hulldown.language.syntax import nodes as s

_REMOVABLE = ("rule", "victory", "action", "step", "phase", "unit", "example", "check", "match")
_REMOVABLE_IF_UNUSED = (
    "value",
    "condition",
    "path",
    "track",
    "marker",
    "option",
    "terrain",
    "force",
    "function",
    "pile",
)
_SHELVES = {"rule": "rule", "victory": "rule", "example": "example", "board": "board", "sides": "sides"}
_Key = tuple[int, str, str]


def lay_over(base: s.Merged, layer: s.Layer, files: Sequence[s.RuleFile], problems: list[Problem]) -> s.Merged:
    """`base` with one more layer. An empty base makes that layer the game."""
    merger = _Merger(base, layer, problems)
    # What it declares comes first, so that it can also be changed.
    for item in sorted((it for file in files for it in file.items), key=lambda it: not isinstance(it, s.Declaration)):
        if isinstance(item, s.Declaration):
            merger.add(item)
        elif isinstance(item, s.Edit):
            merger.edit(item)
        else:
            merger.remove(item)
    merger.spoilt.update(*(file.spoilt for file in files))
    return s.Merged((*base.layers, layer), merger.in_order(), frozenset(merger.spoilt))


def upsets(merged: s.Merged, number: int) -> list[Problem]:
    """Where a pack alters things, for when it causes errors that all lie in other files."""
    pack, found = merged.layers[number], []
    hint = "without this pack there are none. Its lines take the place of the old ones, so keep what others rely on"
    for thing in (thing for thing in merged.declarations if number in thing.edited_by):
        places = (thing.at, *(part.at for part in (*getattr(thing, "fields", ()), *getattr(thing, "rows", ()))))
        if at := next((at for at in places if at.file == pack.at.file), None):
            message = f"the errors in other files may come from this change to {label(thing.noun, thing.name)}"
            found.append(warning("upset", at, message, hint))
    return found or [warning("upset", pack.at, "the errors in other files come from this pack", "leave it out")]


def shelf(declaration: s.Declaration) -> str:
    """Titles and names are kept apart, so a rule may be titled after the value that it changes."""
    return _SHELVES.get(declaration.noun, "name")


def label(noun: str, name: str) -> str:
    if noun in ("sides", "board"):
        return f"the {noun}" if noun == "board" else "the list of sides"
    return f'the {noun} "{name}"' if noun in ("rule", "victory", "example") else f"the {noun} {name}"


def twice_declared(declaration: s.Declaration, first: Span) -> Problem:
    message = f"{label(declaration.noun, declaration.name)} has a name that is already taken, at {first}"
    return error("duplicate", declaration.at, message, "give one of them another name")


class _Merger:
    def __init__(self, base: s.Merged, layer: s.Layer, problems: list[Problem]) -> None:
        self.number = len(base.layers)
        self.layer = layer
        self.problems = problems
        self.spoilt = set(base.spoilt)
        self.things: dict[_Key, s.Declaration] = {self._key(thing): thing for thing in base.declarations}

    @staticmethod
    def _key(thing: s.Declaration) -> _Key:
        return thing.layer, shelf(thing), thing.name.casefold()

    def in_order(self) -> tuple[s.Declaration, ...]:
        """A replaced rule takes effect where its replacement stands, so that the last word is the latest pack's."""

        def position(thing: s.Declaration) -> tuple[int, int]:
            if not isinstance(thing, s.Rule):
                return thing.layer, 0
            author = max((thing.layer, *thing.edited_by))
            return author, thing.at.line if 0 < author == self.number else 0

        return tuple(sorted(self.things.values(), key=position))

    def add(self, thing: s.Declaration) -> None:
        thing = replace(thing, layer=self.number)
        if first := self.things.get(self._key(thing)):
            self.problems.append(twice_declared(thing, first.at))
            return
        if earlier := self._visible(shelf(thing), thing.name) if shelf(thing) != "example" else None:
            name = f' "{thing.name}"' if isinstance(thing, s.Rule) else f" {thing.name}"
            verb = "change" if isinstance(earlier, s.Data) else "replace"
            hint = f"to alter that one, write: {verb} {earlier.noun}{name}"
            message = f"there is already {label(earlier.noun, earlier.name)}, at {earlier.at}"
            if isinstance(thing, s.Sides | s.Board):
                self.problems.append(error("duplicate", thing.at, message, f"write: replace {thing.name}: ..."))
                return
            self.problems.append(warning("shadow", thing.at, f"{message}; this is a second, separate one", hint))
        self.things[self._key(thing)] = thing

    def _visible(self, where: str, name: str) -> s.Declaration | None:
        layers = (self.number, *reversed(self.layer.needs), 0)
        return next((thing for layer in layers if (thing := self.things.get((layer, where, name.casefold())))), None)

    def _find(self, noun: str, name: str, at: Span) -> s.Declaration | None:
        where = _SHELVES.get(noun, "name")
        earlier = (self.things.get((layer, where, name.casefold())) for layer in range(self.number - 1, 0, -1))
        found = self._visible(where, name) or next(filter(None, earlier), None)
        if found and (found.noun == noun or {found.noun, noun} == {"value", "condition"}):
            return found
        if found:
            hint = f"write {found.noun} where you have {noun}"
            message = f"{name} is not {article(noun)}: it is {article(found.noun)}"
            self.problems.append(error("wrong-kind", at, message, hint))
        elif name not in self.spoilt:
            known = {thing.name: thing for thing in self.things.values() if shelf(thing) == where}
            alike = [title for title, thing in known.items() if thing.noun == noun]
            hint = suggest(name, alike)
            if not closest(name, alike) and (near := closest(name, known)):
                hint = f"did you mean {label(known[near].noun, near)}?"
            self.problems.append(error("unknown-name", at, f"there is no {label(noun, name)[4:]}", hint))
        return None

    def _clashes(self, old: s.Declaration, verb: str, at: Span) -> bool:
        """Whether another pack, which this one does not build on, has already replaced or removed the thing."""
        rivals = [layer for layer in old.edited_by if layer not in self.layer.needs]
        if not rivals or (old.removed and verb == "remove"):
            return False
        if isinstance(old, s.Data | s.Chart) and not (old.removed or old.replaced or verb == "replace"):
            return False
        deed = "removed" if old.removed else "replaced" if old.replaced else "changed"
        where = old.at if deed != "changed" or not isinstance(old, s.Data) or not old.fields else old.fields[-1].at
        message = f"this would {verb} {label(old.noun, old.name)}, which is already {deed} at {where}"
        self.problems.append(error("conflict", at, message, "leave out one of the two packs, or merge them into one"))
        return True

    def edit(self, edit: s.Edit) -> None:
        new = edit.declaration
        old = self._find(new.noun, new.name, new.at)
        if old is None or self._clashes(old, edit.verb, edit.at):
            return
        if edit.verb == "change" and isinstance(old, s.Chart) and isinstance(new, s.Chart):
            new = self._changed_chart(old, new)
        elif edit.verb == "change":
            assert isinstance(old, s.Data) and isinstance(new, s.Data)
            new = self._changed(old, new)
        elif getattr(old, "parameters", ()) and not getattr(new, "parameters", ()) and old.noun != "action":
            names = ", ".join(f"{p.name}: {'group of ' * p.several}{p.type}" for p in getattr(old, "parameters", ()))
            message = f"this leaves out the brackets of {label(old.noun, old.name)}, which other rules may rely on"
            hint = f"write: replace {new.noun} {old.name}({names}):"
            self.problems.append(warning("parameters", new.at, message, hint))
        edited_by = tuple(dict.fromkeys((*old.edited_by, self.number))) if old.layer != self.number else ()
        replaced = bool(edited_by) and (old.replaced or edit.verb == "replace")
        new = replace(new, name=old.name, layer=old.layer, edited_by=edited_by, replaced=replaced)
        self.things[self._key(old)] = new

    def _changed(self, old: s.Data, new: s.Data) -> s.Data:
        fields = {field.name: field for field in old.fields}
        if new.parameters and new.parameters != old.parameters:
            hint = f"leave the brackets out, or write: replace {old.noun} {old.name}"
            self.problems.append(error("misplaced", new.at, "a change cannot alter what stands in brackets", hint))
        for index, field in enumerate(new.fields):
            if any(other.name == field.name for other in new.fields[:index]):
                self.problems.append(error("duplicate", field.at, f"{field.name} is given twice", "leave one out"))
            before = fields.pop(field.name, None)
            if before and before.layer not in (0, self.number, *self.layer.needs):
                message = f"{old.name}'s {field.name} is also changed at {before.at}; this later change wins"
                self.problems.append(warning("overlap", field.at, message, "leave out one of the two lines"))
            fields[field.name] = replace(field, layer=self.number)
        parents = tuple(dict.fromkeys(old.parents + new.parents))
        old = replace(old, seen_by=new.seen_by or old.seen_by, refill=new.refill or old.refill)
        old = replace(old, on=old.on if new.on == "game" else new.on)
        old = replace(old, members=new.members or old.members, prose=new.prose or old.prose)
        return replace(old, fields=tuple(fields.values()), parents=parents)

    def _changed_chart(self, old: s.Chart, new: s.Chart) -> s.Chart:
        """A row takes the place of one with its key. Any other new row is consulted before the old ones."""
        first_line = attrgetter("key", "type", "columns", "across", "across_type", "headings")
        if first_line(new) != first_line(old):
            hint = f"copy its first line from {old.at}, or write: replace chart {old.name}"
            self.problems.append(error("misplaced", new.at, "a change cannot alter a chart's first line", hint))
            return old
        fresh = {(row.low, row.high): row for row in new.rows}
        kept = tuple(fresh.pop((row.low, row.high), row) for row in old.rows)
        rows = (*fresh.values(), *kept) if old.type else (*kept, *fresh.values())
        return replace(old, rows=rows, prose=new.prose or old.prose)

    def remove(self, removal: s.Removal) -> None:
        if removal.noun not in _REMOVABLE + _REMOVABLE_IF_UNUSED:
            hint = suggest(removal.noun, _REMOVABLE + _REMOVABLE_IF_UNUSED, f"remove a {either(_REMOVABLE[:5])}")
            message = f"there is no kind of thing called {removal.noun} to remove"
            self.problems.append(error("syntax", removal.at, message, hint))
            return
        old = self._find(removal.noun, removal.name, removal.at)
        if old and not self._clashes(old, "remove", removal.at):
            edited_by = (*old.edited_by, self.number)
            self.things[self._key(old)] = replace(old, removed=True, edited_by=edited_by, at=removal.at)
