"""What the packs change: where in the book each change belongs, which passages it touches, and what to say of it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.checks import bare_figures
from hulldown.authoring.prose.gist import mentions
from hulldown.authoring.prose.reach import Key, Reach, key_of
from hulldown.authoring.prose.references import LITERALS
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.effects import reachable
from hulldown.language.packs.layers import shelf
from hulldown.language.syntax import nodes as s
from hulldown.publish.rulebook.entries import stats, summary, traits
from hulldown.publish.rulebook.page import (
    Block,
    Item,
    Outline,
    Paragraph,
    Section,
    bare,
    capital,
    joined,
    listed,
    mark,
    plain,
    strong,
)
from hulldown.publish.rulebook.phrases import Phrases, a
from hulldown.publish.rulebook.printing import spaced
from hulldown.publish.rulebook.prose.figures import Edition
from hulldown.publish.rulebook.prose.generated import Generator

# Whatever else a pack adds does nothing by itself, and is explained beside the rule that uses it.
_TELLING = ("rule", "victory", "action", "check", "unit", "terrain", "match", "side")
_ALWAYS_TOLD = ("option", "chart")  # even where the rule that uses it has a description
_ANY_FIGURE = re.compile(r"\d|\b(one|two|three|four|five|six|twice|double|half)\b", re.IGNORECASE)


@dataclass(eq=False)
class Change:
    """`alters` is what it may make untrue, the most telling first. If it alters nothing, it goes `beside` its like."""

    thing: s.Declaration
    pack: int
    alters: list[Key]
    beside: list[Key]
    terms: list[s.Declaration] = field(default_factory=list)
    home: p.Passage | None = None


def _key(thing: s.Declaration) -> Key:
    return thing.layer, shelf(thing), thing.name


def _ranked(depths: list[dict[Key, int]], keys: list[Key]) -> list[tuple[int, int, int]]:
    """For each key that a passage reaches: how far down, which key, and which passage. The least is the best place."""
    return [(own[key], rank, place) for place, own in enumerate(depths) for rank, key in enumerate(keys) if key in own]


def _run_on(items: Sequence[Item]) -> str | None:
    """As a paragraph, unless something follows a line that has others under it."""
    if any(item.under for item in items[:-1]) or (rest := _run_on(items[-1].under) if items else "") is None:
        return None
    text = " ".join(item.text for item in items)
    return joined(text, rest[:1].lower() + rest[1:] if text.endswith(":") else rest)


def _as_text(block: Block) -> str | None:
    return block.text if isinstance(block, Paragraph) else _run_on(block.items) if isinstance(block, Outline) else None


def lacks_its_figures(thing: s.Declaration) -> bool:
    """Whether it is a few modifiers, with a description that gives no figure at all: one that only says why."""
    body = getattr(thing, "body", ())
    lines = [line.then[0] if isinstance(line, s.If) and len(line.then) == 1 else line for line in body]
    amounts = [getattr(line, "amount", None) for line in lines]
    return bool(lines) and all(isinstance(it, LITERALS) for it in amounts) and not _ANY_FIGURE.search(thing.prose)


class HouseRules:
    """`passages` are those that are printed, in order, in the book or on a `sheet`."""

    def __init__(self, edition: Edition, generator: Generator, passages: Sequence[p.Passage], sheet: str = "") -> None:
        self.edition, self.generator, self.printing = edition, generator, generator.printing
        self.touching: dict[p.Passage, list[Change]] = defaultdict(list)
        self.changes: list[Change] = []
        self._sheet = sheet  # which must have every figure, and so sums nothing up
        self._introduced: set[int] = set()
        self._told: dict[Key, p.Passage] = {}  # by a passage of the pack's own
        self._covered: set[Key] = set()  # what packs add, and explain in their own chapters
        if len(self.printing.layers) > 1:
            self._reaches = [Reach(it.loaded.checker.effects) for it in (edition, edition.unpacked) if it]
            self._in_game = [it for it in self.printing.ruleset.symbols if not it.layer]
            self._gather()
            self._place(passages, sheet)

    def _gather(self) -> None:
        things = [it for it in self.printing.declared if it.layer or it.edited_by]
        things = [it for it in things if not (it.layer and it.removed) and not self._is_machinery(it)]
        terms = {it.name: it for it in things if it.layer and it.noun not in _TELLING}
        for thing in (it for it in things if it.noun in _TELLING or not it.layer):
            pack = max((thing.layer, *thing.edited_by))
            self.changes.append(change := Change(thing, pack, [*self._altered(thing)], [*self._like(thing)]))
            used = reachable(mentions(thing), lambda name: mentions(terms.get(name)))
            needed = (it for it in terms.values() if used & {it.name, *getattr(it, "columns", ())})
            change.terms = [it for it in needed if self._is_needed(it, thing)]
            for told in change.terms:
                del terms[told.name]
        spoken_for = reachable(mentions(tuple(it.thing for it in self.changes)), lambda name: mentions(terms.get(name)))
        alone = (it for name, it in terms.items() if name not in spoken_for or it.noun in _ALWAYS_TOLD)
        self.changes += [Change(it, it.layer, [], [*self._like(it)]) for it in alone]
        self.changes.sort(key=lambda change: change.pack)

    def _is_needed(self, term: s.Declaration, user: s.Declaration) -> bool:
        """A rule that is only summed up needs the pieces that it uses, but none of its workings."""
        if term.noun in _ALWAYS_TOLD or user.prose:
            return term.noun in _ALWAYS_TOLD
        is_working = isinstance(term, s.Value | s.Procedure | s.Condition) and not term.prose
        return not (is_working and not self._sheet and self.generator.sums_up(user))

    def _is_machinery(self, thing: s.Declaration) -> bool:
        return self.generator.is_machinery(thing) and not (thing.removed and thing.noun in ("rule", "victory"))

    def _altered(self, thing: s.Declaration) -> Iterator[Key]:
        if thing.edited_by:
            yield _key(thing)
        if thing.noun == "rule":
            yield from (key_of(host) for reach in self._reaches for host, _ in reach.clauses(_key(thing)))
        if isinstance(thing, s.Chart) and thing.edited_by:
            yield from ((thing.layer, "name", column) for column in thing.columns)
        if isinstance(thing, s.Data) and thing.edited_by:
            known = self.printing.loaded.checker.names.stats
            changed = [it.name for it in thing.fields if it.layer or thing.replaced]
            yield from (key_of(known[name]) for name in changed if name in known)
        if symbol := self.printing.symbol(thing):
            written = (it.data for it in m.walk(self._reaches[0].terms(symbol)) if ops.Aspect.NAMED in it.op.writes)
            tracks = (
                it for it in written if isinstance(it, m.Track) and it.layer != max((thing.layer, *thing.edited_by))
            )
            yield from ((track.layer, "written", track.name) for track in tracks)

    def _like(self, thing: s.Declaration) -> Iterator[Key]:
        ruleset = self.printing.ruleset
        if thing.noun in ("unit", "terrain", "option"):  # which a table may list
            yield _key(thing)
        if thing.noun == "action":
            offering = (it for it in ruleset.procedures if any(term.op is ops.ACT for term in it.body.walk()))
            yield from map(key_of, offering)
        yield from ((0, "name", parent) for parent in getattr(thing, "parents", ()))
        yield from (key_of(it) for it in reversed(self._in_game) if it.noun == thing.noun)

    def _depths(self, passage: p.Passage, bounds: Container[Key] = ()) -> dict[Key, int]:
        resolved = self.edition.manuscript.resolved[passage]
        uses = resolved.uses
        if not resolved.covers and any(bare_figures(passage)):  # its author does not say what it is about, so guess
            text = " ".join(piece.text for words in passage.wording() for piece in words).lower()
            uses = [*uses, *(it for it in self.printing.ruleset.symbols if spaced(it.name).lower() in text)]
        depths = self._reaches[0].depths(resolved.covers, uses, bounds)
        if (before := self.edition.unpacked) and (twin := before.twin(passage)):  # a pack may have cut a way down
            was = before.manuscript.resolved[twin]
            depths = self._reaches[1].depths(was.covers, was.uses, bounds) | depths
        # That a pack writes to a track matters only where the track itself is explained.
        return depths | {(layer, "written", name): 3 for (layer, _, name), depth in depths.items() if not depth}

    def _place(self, passages: Sequence[p.Passage], sheet: str) -> None:
        depths = {passage: self._depths(passage) for passage in passages}
        # A step or a condition that has a passage of its own is marked there, and not wherever play may lead to it.
        explaining = (*passages, *(self.edition.manuscript.passages() if sheet else ()))
        whole = sheet in ("", p.REFERENCE)  # which tell every house rule, where the others only point to some
        covered = (symbol for it in explaining for symbol in self.edition.manuscript.resolved[it].covers)
        bounds = {key_of(it) for it in covered if isinstance(it, m.Procedure) or it.noun == "condition"}
        near = {it: depths[it] if it.scene else self._depths(it, bounds) for it in passages}
        own_words = (depths[it] for it in passages if it.layer)
        self._covered = {key for found in own_words for key, depth in found.items() if not depth and key[0]}
        for change in self.changes:
            own = (it for it in passages if it.layer == change.pack and depths[it].get(_key(change.thing)) == 0)
            if told := next(own, None):
                self._told[_key(change.thing)] = told
            earlier = [it for it in passages if it.layer < change.pack]
            altered, alike = (_ranked([depths[it] for it in earlier], keys) for keys in (change.alters, change.beside))
            nearby = _ranked([near[it] for it in earlier], change.alters)
            for place in sorted({place for _, _, place in (*nearby, *(sorted(altered)[:1] if whole else ()))}):
                self.touching[earlier[place]].append(change)
            added = change.thing.layer == change.pack and change.thing.noun != "rule"
            if whole and (ranks := (alike or altered) if added else (altered or alike)):
                change.home = earlier[min(ranks)[2]]

    def told_in(self, change: Change) -> p.Passage | None:
        """The pack's own passage on it, if it has one."""
        return self._told.get(_key(change.thing))

    def notes(self, home: p.Passage | None) -> Iterator[Block]:
        """A box for each pack whose changes belong after a passage, or with none, belong nowhere."""
        packs: dict[int, list[Block]] = defaultdict(list)
        for change in (it for it in self.changes if it.home is home):
            packs[change.pack] += self._note(change)
        yield from (self.boxed(pack, blocks) for pack, blocks in packs.items() if blocks)

    def boxed(self, pack: int, blocks: list[Block]) -> Section:
        lead = "" if pack in self._introduced else plain(self.printing.layers[pack].prose)
        self._introduced.add(pack)
        return Section(
            "", [Paragraph(joined(mark(f"House rule: {self.printing.pack(pack)}"), lead)), *blocks], style="house"
        )

    def _note(self, change: Change) -> Iterator[Block]:
        told = (
            (change.thing, *change.terms)
            if not self.told_in(change)
            else (it for it in change.terms if it.noun in _ALWAYS_TOLD)
        )
        for thing in (it for it in told if _key(it) not in self._covered):
            title = (
                self.printing.title(thing) if isinstance(thing, s.Rule) else capital(self.edition.called(thing.name))
            )
            blocks, words = self._said(thing), []
            while blocks and (text := _as_text(blocks[0])) is not None:
                words += [text] if text else []
                del blocks[0]
            if words or blocks:
                yield from (Paragraph(joined(strong(title.rstrip(".") + "."), *words)), *blocks)

    def _said(self, thing: s.Declaration) -> list[Block]:
        printing, original = self.printing, self.printing.original(thing) if not thing.layer else None
        if thing.removed:
            return [Paragraph(f"This {thing.noun if thing.noun != 'victory' else 'way to win'} is not used.")]
        own = "" if original and original is not thing and original.prose == thing.prose else plain(thing.prose)
        if isinstance(thing, s.Data) and thing.kind in ("unit", "class"):
            return [Paragraph(joined(self._figures(thing, original), own))]
        if isinstance(thing, s.Option):
            return [Paragraph(joined(f"An option: {summary(printing, thing)}.", own))]
        if isinstance(thing, s.Data) and thing.kind == "terrain":
            return [Paragraph(joined(own, summary(printing, thing)))]
        if (
            isinstance(thing, s.Track | s.Marker)
            and not own
            and bare(summary(printing, thing)).endswith(("“no”.", "unit.", "at first."))
        ):
            return []  # a plain flag, which its name explains
        if not own or isinstance(thing, s.Chart | s.Data) or lacks_its_figures(thing):
            return [Paragraph(own), *self.generator.sentences(thing, brief=not (own or self._sheet))]
        when, options = getattr(thing, "when", None), {option.name for option in printing.ruleset.options}
        optional = when and mentions(when) & options and mentions(when) <= options | set(printing.ruleset.words)
        return [Paragraph(joined(f"Only if {Phrases(printing, thing).test(when)}." if when and optional else "", own))]

    def _figures(self, unit: s.Data, original: s.Declaration | None) -> str:
        now = stats(self.printing, unit, marking=False)
        was = stats(self.printing, original, marking=False) if isinstance(original, s.Data) else {}
        own = {name: text for name, text in traits(self.printing, unit).items() if was.get(name) != text}
        facts = [
            f"{self.edition.called(name)} {text}" + (f" (not {was[name]})" if was.get(name, text) != text else "")
            for name, text in now.items()
            if was.get(name) != text and name not in own
        ]
        kinds = [a(self.edition.called(it)) for it in unit.parents if it not in getattr(original, "parents", ())]
        parts = [f"counts as {listed(kinds)}" if kinds else "", f"has {listed(facts)}" if facts else ""]
        parts += (f"is {self.edition.called(name)} {text}" for name, text in own.items())
        return f"It {', and '.join(filter(None, parts))}." if any(parts) else ""
