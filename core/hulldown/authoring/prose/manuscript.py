"""The chapters of a game and its packs in reading order, with every reference resolved."""

from __future__ import annotations

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.reading import read_chapter
from hulldown.authoring.prose.references import Figure, Resolver
from hulldown.authoring.prose.scenes import Question, Scene
from hulldown.documents.problems import Problem, error, gathering, refusal, suggest
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.types import PLACE, PLACES, SHAPE, TRUTH, UNIT, Type
from hulldown.play.loading.loaded import LoadedRules

_READ: WeakKeyDictionary[LoadedRules, Manuscript] = WeakKeyDictionary()


@dataclass(eq=False)
class Row:
    """The figures of a passage, or of one row of a table. `kind` is the type of unit or the terrain that it is for."""

    scene: Scene
    name: str = ""
    kind: m.Kind | None = None
    figures: dict[p.Snippet, Figure] = field(default_factory=dict)

    @property
    def unit(self) -> m.Kind | None:
        """The type of the unit that is `it` here."""
        return self.kind if self.kind and self.kind.noun == "unit" else None


@dataclass(eq=False)
class Region:
    """Where an overlay lies: on the answers to `places`, or wherever `test` holds."""

    places: list[Question]
    test: Question | None


@dataclass(eq=False)
class Resolved:
    """What a passage means. `own` has the figures that stand in no row."""

    own: Row
    rows: list[Row] = field(default_factory=list)
    provisos: list[tuple[Question, bool]] = field(default_factory=list)
    regions: dict[p.Overlay, Region] = field(default_factory=dict)
    covers: list[m.Symbol] = field(default_factory=list)
    uses: list[m.Symbol] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


@dataclass(eq=False)
class Manuscript:
    """`problems` are those of each layer's chapters that belong to no one passage."""

    chapters: list[p.Chapter]
    resolved: dict[p.Passage, Resolved]
    problems: list[list[Problem]]
    bare: Scene
    scenes: list[Scene]
    questions: list[Question]

    def passages(self, sheet: str = "") -> list[p.Passage]:
        """Of a sheet, or else of the book."""
        return [passage for chapter in self.chapters if chapter.sheet == sheet for passage in chapter.passages]

    def named_on(self, sheet: str) -> set[tuple[str, str]]:
        """The noun and name of all that it covers or refers to."""
        meant = (self.resolved[passage] for passage in self.passages(sheet))
        return {(symbol.noun, symbol.name) for it in meant for symbol in (*it.covers, *it.uses)}

    def faults(self, layer: int) -> list[Problem]:
        own = (resolved for passage, resolved in self.resolved.items() if passage.layer == layer)
        return [*self.problems[layer], *(problem for resolved in own for problem in resolved.problems)]


def manuscript_of(loaded: LoadedRules) -> Manuscript:
    """It is kept, so that its questions are compiled once for any number of printings."""
    if loaded not in _READ:
        _READ[loaded] = _Editor(loaded).manuscript()
    return _READ[loaded]


class _Editor:
    def __init__(self, loaded: LoadedRules) -> None:
        self.loaded, self.resolver = loaded, Resolver(loaded)
        self.bare = self.resolver.scene([])
        self.chapters: list[p.Chapter] = []

    def manuscript(self) -> Manuscript:
        problems, resolver = list[list[Problem]](), self.resolver
        for resolver.layer, layer in enumerate(self.loaded.merged.layers):
            problems.append(own := list[Problem]())
            for written in layer.chapters:
                self._bind(read_chapter(written, resolver.layer, own), own)
        resolved = {
            it: self._resolve(it, chapter.sheet == p.CARDS) for chapter in self.chapters for it in chapter.passages
        }
        scenes, asked = list(resolver.scenes.values()), resolver.questions.values()
        questions = [it for it in asked if SHAPE not in (it.probe.type, it.probe.type.item) and _in_force(it)]
        return Manuscript(self.chapters, resolved, problems, self.bare, scenes, questions)

    def _bind(self, chapter: p.Chapter, problems: list[Problem]) -> None:
        """A chapter with a title that is already there goes on from it, unless it replaces or removes it."""
        old = next((it for it in self.chapters if it.title.casefold() == chapter.title.casefold()), None)
        if old and chapter.verb:
            old.passages, old.layer = chapter.passages, chapter.layer
        elif old:
            old.passages += chapter.passages
        elif chapter.verb:
            hint = suggest(chapter.title, [it.title for it in self.chapters], f"leave out the word {chapter.verb}")
            problems.append(error("unknown-name", chapter.at, f'there is no chapter called "{chapter.title}"', hint))
        else:
            self.chapters.append(chapter)

    def _resolve(self, passage: p.Passage, on_card: bool) -> Resolved:
        """On a card, `it` is the unit."""
        resolver, resolved = self.resolver, Resolved(Row(self.bare))
        resolver.layer, resolver.used = passage.layer, []
        for test, holds in passage.provisos:
            with gathering(resolved.problems):
                resolved.provisos.append((self._proviso(test, on_card), holds))
        resolver.used = resolved.uses
        for name in passage.covers:
            with gathering(resolved.problems):
                resolved.covers += resolver.named(name)
        with gathering(resolved.problems):
            if on_card and not isinstance(passage, p.Prose | p.WrittenTable):
                hint = "write paragraphs, or table: with references such as {its range}"
                raise refusal("misplaced", passage.at, "this cannot stand on a unit's card", hint)
            if isinstance(passage, p.Listing):
                self._listing(passage, resolved)
            elif isinstance(passage, p.Display):
                resolved.covers += self._displayed(passage)
            else:
                resolved.own.scene = resolver.scene(passage.scene)
                it: Type | str = UNIT if on_card else PLACE if isinstance(passage, p.Diagram) else ""
                self._fill(resolved.own, passage.wording(), resolved, it)
            if isinstance(passage, p.Diagram):
                self._diagram(passage, resolved)
        resolved.problems = list(dict.fromkeys(resolved.problems))
        return resolved

    def _proviso(self, test: p.Snippet | s.Expression, on_card: bool) -> Question:
        if not isinstance(test, p.Snippet):
            return self.resolver.question(test, self.bare, wanted=TRUTH)
        question = self.resolver.question(self.resolver.expression(test), self.bare, UNIT if on_card else "", TRUTH)
        reads = () if on_card else self.loaded.checker.effects.reads(question.probe.base)
        if track := next((it for it in reads if isinstance(it, m.Track)), None):
            message = f"{track.name} changes in play, and a book is printed beforehand"
            raise refusal("wrong-kind", test.at, message, "ask about an option, or say the condition in words")
        return question

    def _fill(self, row: Row, wording: list[p.Words], resolved: Resolved, it: Type | str) -> None:
        for piece in (piece for words in wording for piece in words if isinstance(piece, p.Reference)):
            with gathering(resolved.problems):
                row.figures[piece] = self.resolver.figure(piece, row.scene, it)

    def _listing(self, listing: p.Listing, resolved: Resolved) -> None:
        self._fill(resolved.own, [column.heading for column in listing.columns], resolved, "")
        cells = [column.cell for column in listing.columns]
        if not isinstance(listing, p.Survey):
            self._fill(resolved.own, cells, resolved, UNIT)
            for wanted, at in (it for it in listing.subjects if it.text not in self.loaded.scenarios):
                hint = suggest(wanted, self.loaded.scenarios, "write show scenarios, for all of them")
                raise refusal("unknown-scenario", at, f"there is no scenario called {wanted}", hint)
            return
        excepted = {name for subject in listing.excepted for name in self._subjects(subject)}
        for name, kind in {name: kind for it in listing.subjects for name, kind in self._subjects(it).items()}.items():
            if name not in excepted:
                self.resolver.layer = max(
                    listing.layer, kind.layer if kind else 0
                )  # which can see a pack's own terrain
                resolved.rows.append(row := Row(self.resolver.scene(listing.scene, name), name, kind))
                resolved.uses += [kind] if kind else []
                self._fill(row, cells, resolved, UNIT if row.unit else name)

    def _subjects(self, name: p.Snippet) -> dict[str, m.Kind | None]:
        resolver, ruleset, word = self.resolver, self.loaded.ruleset, name.text.lower()
        symbol = resolver.names.find(word, resolver.sees, m.Symbol)
        families = (resolver.names.families.get((layer, word)) for layer in resolver.sees)
        if family := next(filter(None, families), None) or resolver.names.stat_words.get(word):
            return dict.fromkeys(family.words)
        if isinstance(symbol, m.Kind):
            return {it.name: it for it in resolver.members(symbol)}
        if word in ("unit", "terrain"):
            return {it.name: it for it in (*ruleset.kinds, *ruleset.terrains) if it.noun == word and not it.removed}
        if word in ruleset.words:
            return {word: None}
        hint = "write unit, terrain, a class, or the key of a chart; or list some, with commas"
        raise refusal("unknown-name", name.at, f"a table cannot have a row for each {name.text}", hint)

    def _displayed(self, display: p.Display) -> list[m.Symbol]:
        ruleset = self.loaded.ruleset
        if display.scene:
            raise refusal("misplaced", display.scene[0].at, "nothing here is worked out in a scene", "take this out")
        if display.what == "options":
            return [*ruleset.options]
        if display.what == "units":
            return [kind for kind in ruleset.kinds if kind.noun == "unit"]
        charts = [thing.name for thing in self.loaded.merged.declarations if isinstance(thing, s.Chart)]
        if display.name not in charts:
            hint = suggest(display.name, charts, "name a chart of the rules")
            raise refusal("unknown-name", display.at, f"there is no chart called {display.name}", hint)
        return self.resolver.named(p.Snippet(display.name, display.at))

    def _diagram(self, diagram: p.Diagram, resolved: Resolved) -> None:
        if not self.loaded.ruleset.shape:
            raise refusal("misplaced", diagram.at, "this game has no board to draw", "take the diagram out")
        for overlay in diagram.overlays:
            with gathering(resolved.problems):
                resolved.regions[overlay] = self._region(overlay, resolved.own.scene)

    def _region(self, overlay: p.Overlay, scene: Scene) -> Region:
        resolver, ids = self.resolver, list(filter(None, scene.start.ids))
        if overlay.mover and overlay.mover not in ids:
            hint = suggest(overlay.mover, ids, "field one, with: given SIDE TYPE ID at PLACE")
            raise refusal("unknown-name", overlay.at, f"this diagram has no unit called {overlay.mover}", hint)
        places = [resolver.expression(written) for written in overlay.places]
        test = resolver.question(resolver.expression(overlay.test), scene, PLACE, TRUTH) if overlay.test else None
        if overlay.kind == "line" or test:
            region = Region([resolver.question(place, scene, wanted=PLACE) for place in places], test)
        elif (kind := resolver.question(places[0], scene).probe.type) in (PLACE, UNIT, PLACES):
            region = Region([resolver.question(places[0], scene, wanted=PLACES if kind.item else PLACE)], None)
        else:
            inside = s.Phrase(ops.IN, (s.Name("it", at=overlay.at), places[0]), at=overlay.at)
            region = Region([], resolver.question(inside, scene, PLACE, TRUTH))
        if overlay.kind == "label" and region.test and self.loaded.ruleset.shape == "table":
            raise refusal("wrong-type", overlay.at, "on a table, a label needs a unit or a point", "shade it instead")
        return region


def _in_force(question: Question) -> bool:
    return not any(isinstance(term.data, m.Symbol) and term.data.removed for term in question.probe.base.walk())
