"""What `check` says of a book: its faults, the figures in it that have drifted from the rules, and what it omits."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from hulldown.authoring.prose import passages as p
from hulldown.authoring.prose.gist import FOR_PROGRAMS, Scripted, is_tangled, without, without_lets
from hulldown.authoring.prose.manuscript import Manuscript, manuscript_of
from hulldown.authoring.prose.reach import Key, Reach, key_of
from hulldown.authoring.prose.references import Chance
from hulldown.authoring.prose.rolls import throws_in
from hulldown.authoring.prose.scenes import Stage
from hulldown.documents.problems import Problem, Span, gathering, warning
from hulldown.language import model as m
from hulldown.language.packs.layers import label, shelf
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import within
from hulldown.play.loading.loaded import LoadedRules

# Not part of a word, as in C4, 88mm and 2-pounder.
_FIGURE = re.compile(r"(?<![\w.:/])(?<!\w-)(\d{1,2}:\d\d|\d*[dD]\d+|\d+(?:\.\d+)?)(?![\w/]|[.:]\d|-[^\W\d])")


def book_problems(loaded: LoadedRules) -> list[Problem]:
    """Of the packs' chapters; or of the game's, if there are no packs."""
    layers = loaded.merged.layers
    checked = [number for number, layer in enumerate(layers) if layer.chapters and (number or len(layers) == 1)]
    if not checked:
        return []
    manuscript = manuscript_of(loaded)
    problems = [problem for layer in checked for problem in manuscript.faults(layer)]
    if all(problem.severity != "error" for problem in problems):  # a faulty line may be the one that covers it
        passages = [passage for passage in manuscript.resolved if passage.layer in checked]
        problems += _unfit_scenes(loaded, manuscript, passages)
        for sheet in dict.fromkeys(chapter.sheet for chapter in manuscript.chapters):
            whole = manuscript.passages(sheet)
            own = [passage for passage in whole if passage.layer in checked]
            problems += _Proofreader(loaded, manuscript, whole).doubts(own)
            if sheet in ("", p.REFERENCE):
                writing = {passage.layer for passage in own}
                problems += (_unreferenced if sheet else _uncovered)(loaded, manuscript, writing)
    return loaded.explain(problems)


def undescribed(loaded: LoadedRules) -> list[Problem]:
    """The house rules that a rulebook can only sum up."""
    things, manuscript, problems = loaded.merged.declarations, None, []
    for thing in (it for it in things if isinstance(it, Scripted) and not (it.prose or it.removed)):
        if not (author := max((thing.layer, *thing.edited_by))) or (
            thing.layer and thing.noun in ("step", "condition")
        ):
            continue  # the rule that uses a pack's own step speaks for it
        hidden = {it.name for it in things if isinstance(it, s.Track) and it.unlisted and it.layer == author}
        lines = without_lets(loaded.ruleset, without(thing.body, {*hidden, *FOR_PROGRAMS}))
        if lines and is_tangled(replace(thing, body=lines), hidden):
            manuscript = manuscript or manuscript_of(loaded)
            own = (manuscript.resolved[it].covers for it in manuscript.passages() if it.layer == author)
            if all(key_of(it) != (thing.layer, shelf(thing), thing.name) for covers in own for it in covers):
                message = f"the rulebook can only sum up {label(thing.noun, thing.name)}, which has no description"
                hint = 'say it in your own words, with its figures, on a line "in quotes" under its heading'
                problems.append(warning("undescribed", thing.at, message, hint))
    return loaded.explain(problems)


def _unfit_scenes(loaded: LoadedRules, manuscript: Manuscript, passages: list[p.Passage]) -> list[Problem]:
    problems: list[Problem] = []
    stage = Stage(loaded, {}, manuscript.scenes, manuscript.questions)
    for passage in passages:
        resolved, corners = manuscript.resolved[passage], getattr(passage, "corners", ())
        row = (resolved.rows or [resolved.own])[0]
        with gathering(problems):
            if passage.scene or corners:
                position = stage.position(row.scene)
                for corner in corners:
                    position.place(corner)
            for odds in (figure for figure in row.figures.values() if isinstance(figure, Chance)):
                stage.chance(row.scene, odds.plays, odds.question, row.unit)
    return problems


def _uncovered(loaded: LoadedRules, manuscript: Manuscript, layers: set[int]) -> Iterator[Problem]:
    covered = {key_of(symbol) for it in manuscript.passages() for symbol in manuscript.resolved[it].covers}
    for thing in loaded.merged.declarations:
        due = thing.noun in ("action", "victory") and thing.layer in layers and not thing.removed
        if due and (thing.layer, shelf(thing), thing.name) not in covered:
            name = f'"{thing.name}"' if thing.noun == "victory" else thing.name
            hint = f"explain it in a chapter, and under that paragraph write: covers {name}"
            yield warning("uncovered", thing.at, f"no paragraph covers {label(thing.noun, thing.name)}", hint)


def _unreferenced(loaded: LoadedRules, manuscript: Manuscript, layers: set[int]) -> Iterator[Problem]:
    """The rolls, their modifiers and the victories that a quick reference lacks."""
    told, throws = manuscript.named_on(p.REFERENCE), throws_in(loaded)
    due = {("roll", it.roll.name): it.roll.at for it in throws if it.owner.layer in layers}
    rules = [rule for it in throws for rule in it.modifiers]
    rules += (rule for rule in loaded.ruleset.rules if rule.noun == "victory" and not rule.removed)
    due |= {(rule.noun, rule.name): rule.at for rule in rules if rule.layer in layers}
    for noun, name in (key for key in due if key not in told):
        quoted = name if noun == "roll" else f'"{name}"'
        hint = f"give it a line there, and under that write: covers {quoted}"
        yield warning("uncovered", due[noun, name], f"the quick reference leaves out {label(noun, name)}", hint)


def bare_figures(passage: p.Passage) -> Iterator[p.Snippet]:
    """Those that its author typed, and the engine does not fill in."""
    for piece in _free_text(passage):
        for match in _FIGURE.finditer(piece.text):
            yield p.Snippet(match[0], _shifted(piece.at, match))


def _free_text(passage: p.Passage) -> Iterator[p.Snippet]:
    if not (isinstance(passage, p.Prose) and passage.style == "credit"):
        yield from (piece for words in passage.wording() for piece in words if not isinstance(piece, p.Reference))


def _shifted(at: Span, match: re.Match[str]) -> Span:
    return at._replace(column=at.column + match.start())


def _spelt(figure: str) -> str:
    """In one way, of the several in which a figure can be written."""
    if "d" in figure.lower():
        return re.sub("^d", "1d", figure.lower())
    return figure.zfill(5) if ":" in figure else f"{float(figure):g}"


def _figures_in(root: s.Node) -> Iterator[str]:
    for node in within(root):
        match node:
            case s.Number(value) | s.Limit(value):
                yield _spelt(str(abs(value)))
            case s.Decimal(text) | s.Length(text) | s.Time(text):
                yield _spelt(text)
            case s.Name(word) if re.fullmatch(r"d\d+", word):
                yield _spelt(word)
            case s.Dice(count, faces) | s.Roll(count=s.Number(count), faces=faces):
                yield from (f"{count}d{faces}", f"1d{faces}", str(faces))
            case s.Roll(faces=faces):
                yield from (f"1d{faces}", str(faces))


class _Proofreader:
    def __init__(self, loaded: LoadedRules, manuscript: Manuscript, whole: list[p.Passage]) -> None:
        self.manuscript, self.reach = manuscript, Reach(loaded.checker.effects)
        self.names = {symbol.name for symbol in loaded.ruleset.symbols} | set(loaded.ruleset.words)
        self.covered = {key_of(symbol) for it in whole for symbol in manuscript.resolved[it].covers}
        self.written: dict[Key, list[s.Node]] = defaultdict(list)
        for thing in loaded.merged.declarations:
            if not thing.removed and not isinstance(thing, s.Example):
                for name in (thing.name, *(thing.columns if isinstance(thing, s.Chart) else ())):
                    self.written[thing.layer, shelf(thing), name].append(thing)

    def doubts(self, passages: list[p.Passage]) -> Iterator[Problem]:
        for passage in passages:
            figures = list(bare_figures(passage))
            held = self._held(passage) if figures else set()
            for text, at in (figure for figure in figures if _spelt(figure.text) not in held):
                whose = "what this passage covers" if self.manuscript.resolved[passage].covers else "the rules"
                hint = f"refer to it by name, as in {{UNIT's STAT}}; or if it is none of the rules', write {{{text}}}"
                yield warning("stale-figure", at, f"the figure {text} is nowhere in {whose}", hint)
            for piece in _free_text(passage):
                for match in (it for it in re.finditer(r"\w+_\w+", piece.text) if it[0].lower() in self.names):
                    hint = f"say it in words; or for its figure, write {{{match[0]}}}"
                    yield warning(
                        "raw-name", _shifted(piece.at, match), f"players would read the name {match[0]}", hint
                    )

    def _held(self, passage: p.Passage) -> set[str]:
        """The figures of what it covers and refers to, down to where another passage takes over."""
        resolved = self.manuscript.resolved[passage]
        keys = self.reach.depths(resolved.covers, resolved.uses, self.covered) if resolved.covers else self.written
        nodes = [node for key in list(keys) for node in self.written.get(key, ())]
        nodes += (node for symbol in resolved.covers for node in self._parts(symbol))
        return {figure for node in nodes for figure in _figures_in(node)}

    def _parts(self, symbol: m.Symbol) -> Iterator[s.Node]:
        """Where a stat, a roll or a choice is written, since none is a declaration."""
        for thing in (thing for things in self.written.values() for thing in things):
            if symbol.noun == "stat":
                yield from (field for field in getattr(thing, "fields", ()) if field.name == symbol.name)
            elif symbol.noun in ("roll", "choice") and isinstance(thing, s.Procedure | s.Rule):
                parts = (part for part in within(thing) if isinstance(part, s.Roll | s.Offer))
                yield from [thing] if any(part.name == symbol.name for part in parts) else []
