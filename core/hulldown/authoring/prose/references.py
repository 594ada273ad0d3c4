"""Holds what a book says in braces, and in its notes, against the rules. Every method raises RulesError."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from hulldown.authoring.examples.running import CHECKING
from hulldown.authoring.examples.scenarios import GIVEN_LINES, StartingPosition
from hulldown.authoring.prose.passages import Snippet
from hulldown.authoring.prose.scenes import Question, Scene
from hulldown.documents.problems import Span, either, raise_any, refusal, suggest
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.check.expressions.references import settle_allowances
from hulldown.language.check.names import Scope
from hulldown.language.syntax import nodes as s
from hulldown.language.syntax.nesting import moved, within
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.vocabulary import Name, Vocabulary, declared, outranking
from hulldown.language.types import FEATURE, NUMBER, SHAPE, TRUTH, UNIT, Type
from hulldown.play.loading.loaded import LoadedRules

_QUOTED = r'["“„](?P<quoted>[^"“”]*)["”“]'
_EITHER = re.compile(r'(?P<then>["“„][^"“”]*["”“]|[^"“”]+?) if (?P<test>.+?)(?: otherwise (?P<otherwise>.+))?')
_CHANCE = re.compile(r"(?:the )?chance that (?P<test>.+?)(?:(?<! is) after (?P<choice>.+))?")
_SIGNS = {"add": "+", "subtract": "−", "set": "", "floor": "", "ceiling": ""}
BOX = "☐"
LITERALS = (s.Number, s.Decimal, s.Length, s.Time, s.Dice)


@dataclass(frozen=True)
class Ours:
    """The sign of a ruling that the original does not make."""


@dataclass(frozen=True)
class Amount:
    question: Question
    sign: str = ""


@dataclass(frozen=True)
class Boxes:
    """To tick: so many, or one for each of a group."""

    question: Question


@dataclass(frozen=True)
class Chance:
    question: Question
    plays: tuple[s.Play, ...]


@dataclass(frozen=True)
class Either:
    question: Question
    then: Figure
    otherwise: Figure


Figure = str | Ours | Amount | Boxes | Chance | Either


def questions_in(figure: Figure) -> Iterator[Question]:
    if isinstance(figure, Amount | Boxes | Chance | Either):
        yield figure.question
    if isinstance(figure, Either):
        yield from (*questions_in(figure.then), *questions_in(figure.otherwise))


class Resolver:
    """`used` gathers what has been referred to. `it` is the type of that name, or the word that it stands for."""

    def __init__(self, loaded: LoadedRules) -> None:
        self.loaded, self.ruleset, self.names = loaded, loaded.ruleset, loaded.checker.names
        self.layer = 0
        self.used: list[m.Symbol] = []
        self.questions: dict[object, Question] = {}
        self.scenes: dict[object, Scene] = {}
        # In a book, `it` is the row, the card or the place, and never a pronoun for what the reference has named.
        names = outranking(declared(loaded.merged.declarations), loaded.edition)
        self._vocabulary = Vocabulary(names | {Name("it", "thing")})
        self._parsed: dict[str, Any] = {}

    @property
    def sees(self) -> tuple[int, ...]:
        return self.names.sees(self.layer)

    def _parse(self, source: str, written: Snippet) -> Any:
        if source not in self._parsed:
            file, problems = parse(source, "", self._vocabulary)
            if problems or len(file.items) != 1:
                hint = problems[0].hint if problems else ""
                raise refusal("syntax", written.at, f"“{written.text}” cannot be read", hint)
            self._parsed[source] = file.items[0]
        return moved(self._parsed[source], written.at)

    def expression(self, written: Snippet) -> s.Expression:
        value: s.Value = self._parse(f"value v: {written.text}", written)
        return value.base

    def _line(self, written: Snippet) -> s.ExampleLine:
        example: s.Example = self._parse(f'example "v":\n    {written.text}', written)
        if not isinstance(example.lines[0], (*GIVEN_LINES, s.Play)):
            raise refusal("misplaced", written.at, "a book cannot play on", "give each choice, with: when CHOICE")
        return example.lines[0]

    def named(self, name: Snippet) -> list[m.Symbol]:
        """A rule or a victory, by its title in quotation marks; or whatever has a name, with a chart's columns."""
        if title := re.fullmatch(_QUOTED, name.text):
            return [self._titled(title["quoted"], name.at)]
        word = name.text.lower()
        columns = [value for value, chart in self.names.columns.items() if chart.name == word]
        if found := [*self.names.find_all(word, self.sees), *columns]:
            return found
        known = [f'"{it.name}"' if isinstance(it, m.Rule) else it.name for it in self.names.visible(self.sees)]
        hint = suggest(word, known, "give names as the rules spell them, and titles in quotation marks")
        raise refusal("unknown-name", name.at, f"nothing is called {name.text}", hint)

    def _titled(self, title: str, at: Span) -> m.Rule:
        rules = [it for it in self.loaded.merged.declarations if isinstance(it, s.Rule)]
        for layer in self.sees:
            for rule in (it for it in rules if it.layer == layer and it.name.casefold() == title.casefold()):
                kept = (it for it in self.ruleset.rules if (it.layer, it.name) == (layer, rule.name))
                return next(kept, None) or m.Rule(rule.noun, rule.name, rule.at, layer, removed=True)
        hint = suggest(title, [rule.name for rule in rules], "give the title of a rule or a victory")
        raise refusal("unknown-name", at, f'there is no rule or victory called "{title}"', hint)

    def scene(self, notes: list[Snippet], it: str = "") -> Scene:
        notes = [Snippet(re.sub(r"\bit\b", it or "it", note.text), note.at) for note in notes]
        if (key := (self.layer, *(note.text for note in notes))) not in self.scenes:
            lines = tuple(map(self._line, notes))
            start = StartingPosition(self.loaded, s.Example("", lines, at=notes[0].at if notes else Span()))
            options = frozenset(line.name for line in lines if isinstance(line, s.GivenOption))
            scene = Scene(start, options, tuple(line for line in lines if isinstance(line, s.Play)))
            for line in (line for line in lines if isinstance(line, s.GivenFact)):
                start.take(self._term(line.fact, _pieces(scene), TRUTH), line)
            self.scenes[key] = scene
        self._playing(self.scenes[key].plays)
        return self.scenes[key]

    def _playing(self, plays: tuple[s.Play, ...]) -> None:
        for play in plays:
            if (name := play.choice.split()[0]) not in ("roll", "decline"):
                self.used += self.named(Snippet(name, play.at))

    def _term(self, node: s.Expression, variables: Mapping[str, Type], wanted: Type | None) -> m.Term:
        ids = frozenset(name for name, kind in variables.items() if kind == UNIT)
        scope = Scope(self.sees, "the book", in_example=True, piece_ids=ids)
        scope, expressions = (
            scope.having(*map(m.Variable, variables, variables.values())),
            self.loaded.checker.expressions,
        )
        with CHECKING:
            problems = self.names.problems = []
            term = expressions.want(node, scope, wanted) if wanted else expressions.term(node, scope)
            settle_allowances(expressions)
        raise_any([problem for problem in problems if problem.severity == "error"])
        return term

    def question(self, node: s.Expression, scene: Scene, it: Type | str = "", wanted: Type | None = None) -> Question:
        node = _renamed(node, it) if it and isinstance(it, str) else node
        variables = _pieces(scene) | ({} if isinstance(it, str) else {"it": it})
        words = {part.word for part in within(node) if isinstance(part, s.Name)}
        variables = {name: kind for name, kind in variables.items() if name in words}
        if (key := (node, self.layer, wanted, *sorted(variables.items()))) not in self.questions:
            samples = self._samples(node, variables)
            term = self._term(node, variables | dict.fromkeys(samples, UNIT), wanted)
            self.questions[key] = self._asking(term, node.at, samples)
        self._use(self.questions[key], node.at)
        return self.questions[key]

    def _asking(self, term: m.Term, at: Span, samples: dict[str, m.Kind]) -> Question:
        return Question(
            m.Value("value", "the book", at, parameters=tuple(term.variables()), type=term.type, base=term), samples
        )

    def _use(self, question: Question, at: Span) -> None:
        used = [term.data for term in question.probe.base.walk() if isinstance(term.data, m.Symbol)]
        self._in_force([*used, *question.samples.values()], at)

    def _in_force(self, symbols: list[m.Symbol], at: Span) -> None:
        self.used += symbols
        if gone := next((symbol for symbol in symbols if symbol.removed), None):
            raise refusal("conflict", at, f"the {gone.noun} {gone.name} has been removed", "refer to something else")

    def _samples(self, node: s.Expression, variables: Mapping[str, Type]) -> dict[str, m.Kind]:
        """A type stands for a unit of that type wherever a unit is needed, and a class for its first member."""
        found = {}
        for name in (name for part in within(node) for name in self._units_in(part)):
            if isinstance(name, s.Name) and name.word not in variables:
                kind = self.names.find(name.word, self.sees, m.Kind)
                if kind and kind.noun != "terrain" and (members := self.members(kind)):
                    found[name.word] = kind if kind.noun == "unit" else members[0]
        return dict(sorted(found.items()))

    def _units_in(self, node: s.Node) -> Iterator[s.Expression]:
        if isinstance(node, s.Owned):
            yield node.owner
        elif isinstance(node, s.Phrase) and node.form in (ops.IS, ops.HAS, ops.ONE_OF):
            yield node.operands[0]
        elif isinstance(node, s.Call) and (value := self.names.find(node.name, self.sees, m.Value)):
            yield from (given for given, it in zip(node.arguments, value.parameters, strict=False) if it.type == UNIT)

    def members(self, kind: m.Kind) -> list[m.Kind]:
        kinds = self.ruleset.terrains if kind.noun == "terrain" else self.ruleset.kinds
        return [it for it in kinds if it in kind.family and it.noun != "class" and not it.removed]

    def figure(self, reference: Snippet, scene: Scene, it: Type | str = "") -> Figure:
        text, at = reference.text.strip(), reference.at
        if text == "ours" and not self.names.find_all(text, self.sees):
            return Ours()
        if text == "box" and not self.names.find_all(text, self.sees):
            return BOX
        if re.fullmatch(r"\d[\d.,:]*\w*", text) and "_" not in text:  # a figure that is none of the rules' business
            return text
        if match := _EITHER.fullmatch(text):
            test = self.question(self.expression(Snippet(match["test"], at)), scene, it, TRUTH)
            then, otherwise = (self._branch(match[part] or '""', at, scene, it) for part in ("then", "otherwise"))
            return Either(test, then, otherwise)
        if match := re.fullmatch(r"boxes for (.+)", text):
            counted = self._written_in_rules(match[1], at) or self.expression(Snippet(match[1], at))
            return self._boxes(self.question(counted, scene, it), at)
        if match := _CHANCE.fullmatch(text):
            lines = [self._line(Snippet(f"when {match['choice']}", at))] if match["choice"] else []
            self._playing(plays := tuple(line for line in lines if isinstance(line, s.Play)))
            return Chance(self.question(self.expression(Snippet(match["test"], at)), scene, it, TRUTH), plays)
        if match := re.fullmatch(rf"{_QUOTED}(?: on (?P<host>\w+))?", text):
            return self._modifier(self._titled(match["quoted"], at), (match["host"] or "").lower(), at)
        if (roll := self.names.find(text.lower(), self.sees, m.Procedure)) and roll.noun == "roll":
            return self._dice(roll, at)
        question = self.question(self._written_in_rules(text, at) or self.expression(reference), scene, it)
        if SHAPE in (question.probe.type, question.probe.type.item):
            raise refusal("wrong-type", at, f"{text} is a shape, and has no words", "shade it in a diagram")
        return Amount(question)

    def _boxes(self, question: Question, at: Span) -> Boxes:
        if question.probe.type != NUMBER and question.probe.type.item in (None, SHAPE):
            raise refusal("wrong-type", at, "boxes are for a number or a group", "for just one, write {box}")
        return Boxes(question)

    def _branch(self, text: str, at: Span, scene: Scene, it: Type | str) -> Figure:
        quoted = re.fullmatch(_QUOTED, text)
        return quoted["quoted"] if quoted else self.figure(Snippet(text, at), scene, it)

    def _modifier(self, rule: m.Rule, host: str, at: Span) -> Amount:
        self._in_force([rule], at)
        hung = [(it, clause) for it in self.ruleset.hosts for clause in it.clauses if clause.rule is rule]
        hung = [(it, clause) for it, clause in hung if clause.verb in _SIGNS and clause.body.type != TRUTH]
        clauses = [clause for it, clause in hung if host in ("", it.name)]
        amounts = {(it.verb, *((term.op, term.data) for term in it.body.walk())) for it in clauses}
        if len(amounts) != 1 or clauses[0].body.variables():
            hosts = list(dict.fromkeys(it.name for it, _ in hung))
            hint = (
                f'say which, as in: {{"{rule.name}" on {hosts[0]}}}; it modifies {either(hosts, "and")}'
                if hosts[1:]
                else ""
            )
            message = f'"{rule.name}" does not modify {host or "anything"} by one fixed amount'
            raise refusal("wrong-kind", at, message, hint or f'pick one out, as in: {{figure 1 of "{rule.name}"}}')
        question = self.questions.setdefault(clauses[0], self._asking(clauses[0].body, at, {}))
        self._use(question, at)
        return Amount(question, _SIGNS[clauses[0].verb])

    def _dice(self, roll: m.Procedure, at: Span) -> str:
        self.used.append(roll)
        match next(term.data for term in roll.body.walk() if term.op is ops.THROW):
            case s.Roll(how="sum" | "pool", count=s.Number(count), faces=faces, bonus=None | s.Number() as bonus):
                return f"{count if count > 1 else ''}D{faces}" + (f"{bonus.value:+}".replace("-", "−") if bonus else "")
        raise refusal("wrong-kind", at, f"the dice of {roll.name} vary", "refer to the value that says how many")

    def _written_in_rules(self, text: str, at: Span) -> s.Expression | None:
        """A figure that has no name of its own: one that a roll must reach, the Nth in something, or one in a force."""
        found: list[s.Expression] = []
        if match := re.fullmatch(r"needed on (\w+)", text):
            roll = self.named(Snippet(match[1], at))[0]
            found = list(set(self._thresholds(roll.name)))
            self.used.append(roll)
            message = f"the rules do not say in just one way that {roll.name} is at least some figure"
        elif match := re.fullmatch(r"figure ([1-9]\d{0,3}) of (.+)", text):
            found = list(_literals(self._declaration(Snippet(match[2], at))))[int(match[1]) - 1 :][:1]
            message = f"{match[2]} has no figure {match[1]}"
        elif (match := re.fullmatch(r"(\w+)['’]s? (\w+)", text.lower())) and self._has_fields(match[1]):
            fields = getattr(self._declaration(Snippet(match[1], at)), "fields", ())
            found = [field.value for field in fields if field.name == match[2]]
            message = f"{match[1]} has no line for {match[2]}"
        else:
            return None
        if len(found) != 1:
            raise refusal(
                "wrong-kind", at, message, "give the figure a name in the rules, as a value, and refer to that"
            )
        placed: s.Expression = moved(found[0], at)
        return placed

    def _thresholds(self, roll: str) -> Iterator[s.Expression]:
        things = (
            it for it in self.loaded.merged.declarations if isinstance(it, s.Procedure | s.Rule) and not it.removed
        )
        for part in (part for thing in things for part in within(thing)):
            if isinstance(part, s.Phrase) and part.form is ops.AT_LEAST and part.operands[0] == s.Name(roll):
                yield part.operands[1]

    def _has_fields(self, name: str) -> bool:
        return any(symbol.noun in ("force", "match", "terrain") for symbol in self.names.find_all(name, self.sees))

    def _declaration(self, name: Snippet) -> s.Declaration:
        symbol = self.named(name)[0]
        self._in_force([symbol], name.at)
        for thing in self.loaded.merged.declarations:
            if (thing.layer, thing.noun, thing.name) == (symbol.layer, symbol.noun, symbol.name):
                return thing
        raise refusal("wrong-kind", name.at, f"{name.text} is only part of something", "name the whole declaration")


def _pieces(scene: Scene) -> dict[str, Type]:
    return dict.fromkeys(filter(None, scene.start.ids), UNIT) | dict.fromkeys(scene.start.feature_ids, FEATURE)


def _literals(node: s.Node) -> Iterator[s.Expression]:
    """In the order in which they are written. The 2 of 2d6 is none, and nor is the 1 that d6 implies."""
    dice = {id(part.count) for part in within(node) if isinstance(part, s.Roll) and part.how == "sum"}
    found = (part for part in within(node) if isinstance(part, LITERALS) and part.at.line and id(part) not in dice)
    return iter(sorted(found, key=lambda part: part.at))


def _renamed(node: Any, word: str) -> Any:
    """With a word for `it`, but for the `it` of a `where` or the like."""
    if node == s.Name("it"):
        return replace(node, word=word)
    if isinstance(node, s.Select) and node.alias == "it":
        return replace(node, group=_renamed(node.group, word))
    if isinstance(node, s.Node):
        return replace(node, **{name: _renamed(part, word) for name, part in vars(node).items() if name != "at"})
    return tuple(_renamed(part, word) for part in node) if type(node) is tuple else node
