"""The quick reference of a game whose author wrote none: its descriptions, and short sentences where it has none."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from hulldown.authoring.prose.gist import mentions, nodes
from hulldown.authoring.prose.rolls import Throw, throws_in
from hulldown.authoring.prose.scenes import Question, Stage
from hulldown.documents.problems import RulesError
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.syntax import nodes as s
from hulldown.language.types import LENGTH, NUMBER
from hulldown.publish.rulebook import entries, sentences
from hulldown.publish.rulebook.order import concerns_a_unit, endings_in, is_a_frame, led_by, only_leads_on
from hulldown.publish.rulebook.page import (
    Block,
    Item,
    Outline,
    Paragraph,
    Section,
    anchors,
    bare,
    capital,
    in_one_line,
    joined,
    listed,
    plain,
    reword,
    strong,
)
from hulldown.publish.rulebook.printing import Printing
from hulldown.publish.rulebook.prose.figures import Edition
from hulldown.publish.rulebook.prose.generated import Generator
from hulldown.publish.rulebook.prose.house_rules import lacks_its_figures
from hulldown.publish.rulebook.prose.plain import PlainPhrases, one_sentence
from hulldown.publish.rulebook.sentences import sentence
from hulldown.publish.rulebook.sheets.units import made_of, profiles

_LONGEST = 240  # letters of generated English, beyond which a crowded page leaves a rule to the book
_SIMPLEST = 4  # parts of an expression that still reads well beside a description
_DEFINING = re.compile(r"(How|Wh\w+) ")  # a description that says what a value is for, and gives no rule
_NEEDS = {
    ops.IS: "{}",
    ops.AT_LEAST: "{} or more",
    ops.AT_MOST: "{} or less",
    ops.MORE_THAN: "over {}",
    ops.LESS_THAN: "under {}",
}


class Summary:
    def __init__(self, printing: Printing, edition: Edition, crowded: bool = False) -> None:
        self.crowded = crowded
        self.printing, self.edition, self.generator = printing, edition, Generator(printing)
        self.throws = throws_in(printing.loaded)
        self._told: set[int] = set()
        self._modifying = {id(printing.declaration(rule)) for it in self.throws for rule in it.modifiers}

    def sections(self) -> list[Section]:
        """Those most needed come first, since the last may find no room."""
        found = [*self._sections()]
        return found if self.crowded else [*found, Section("Terms", [*self._defined(found)])]

    def _defined(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """The steps, conditions and values that the generated sentences name, and those that these name in turn."""
        printing = self.printing
        things = {printing.anchor(it): it for it in printing.each(s.Declaration, "step", "condition", "value")}
        assumed = [value for it in printing.in_force if id(it) in self._told for value in printing.taken_as_read(it)]
        while named := [*self._untold([*map(things.get, anchors(Section("", [*blocks]))), *assumed])]:
            blocks = [
                block
                for it in named
                if not (isinstance(it, s.Procedure) and _keeps_count(it))
                for block in self._entry(it)
            ]
            yield from blocks

    def _sections(self) -> Iterator[Section]:
        printing = self.printing
        game = printing.declaration(printing.ruleset.entry) if printing.ruleset.entry else None
        yield Section("Order of play", [Outline([*self._step(game)], True)] if isinstance(game, s.Procedure) else [])
        yield Section("Actions", [block for it in printing.each(s.Procedure, "action") for block in self._entry(it)])
        yield Section("Dice", [*self.dice(self.throws)])
        yield from (self._chart(it) for it in printing.each(s.Chart) if it.type)
        figures, victories = [*self._fixed_figures()], printing.each(s.Rule, "victory")
        endings = [(it, line) for it in printing.each(s.Procedure) for line in endings_in(it)]
        read = mentions((*victories, *(line for _, line in endings)))
        others = (one_sentence(PlainPhrases(printing, it), s.Rule("", "victory", (line,))) for it, line in endings)
        judged = (it for it in printing.ruleset.values if it.name in read and it.noun == "value")
        judged = (it for it in judged if it.clauses or it.base.op is not ops.CONST)
        yield Section("Winning", [*map(self._line, victories), *map(Paragraph, others), *self._terms(judged)])
        yield Section("Rules", [*figures, *map(self._line, self._untold(self._other_rules()))])
        yield Section("Units", [*self._units()])
        yield from (self._chart(it) for it in printing.each(s.Chart) if not it.type)

    def _untold(self, things: Iterable[s.Declaration | None]) -> Iterator[s.Declaration]:
        for thing in things:
            if thing and id(thing) not in self._told and not self.generator.is_machinery(thing):
                self._told.add(id(thing))
                yield thing

    def _heading(self, thing: s.Declaration) -> str:
        title = re.sub(r"(?<![.!?])$", ".", self.printing.title(thing), count=1)
        return joined(strong(title, self.printing.anchor(thing)), self.printing.flag(thing))

    def _entry(self, thing: s.Declaration) -> list[Block]:
        """As `_line`, but lines that stand under others keep their places."""
        if isinstance(thing, s.Value) and thing.prose:
            said = self.generator.sentences(thing) if len([*nodes(thing.base)]) <= _SIMPLEST else []
            return [Paragraph(joined(self._heading(thing), plain(thing.prose), in_one_line(said)))]
        if thing.prose or self.crowded:
            return [self._line(thing)]
        self._told.add(id(thing))
        said = self._gist(thing) if isinstance(thing, s.Procedure) else self.generator.sentences(thing)
        nested = [it for it in said if isinstance(it, Outline) and any(item.under for item in it.items)]
        return [Paragraph(joined(self._heading(thing), in_one_line([it for it in said if it not in nested]))), *nested]

    def _line(self, thing: s.Declaration) -> Paragraph:
        """Its description, or else what it says. A modifier always has its figure."""
        self._told.add(id(thing))
        words = plain(thing.prose)
        if isinstance(thing, s.Option):
            words = joined(sentence(entries.summary(self.printing, thing)), words)
        elif not words or lacks_its_figures(thing):
            said = in_one_line(self._gist(thing) if isinstance(thing, s.Procedure) else self.generator.sentences(thing))
            is_left = self.crowded and len(bare(said)) > _LONGEST and id(thing) not in self._modifying
            words = joined(words, "See the rulebook." if is_left else said)
        # The name of a value or a path is the program's, and is wanted only if its description defines it.
        unnamed = thing.noun in ("value", "path") and not (words.startswith("The ") or self.printing.flag(thing))
        return Paragraph(words if unnamed else joined(self._heading(thing), words))

    def _gist(self, step: s.Procedure) -> list[Block]:
        """Less its rolls, which are told with the dice, and the flags that count what has been done.

        What those bar is told in the words of its refusal, so a flag stays if any requirement on it has none.
        """
        flags = {it.name for it in self.printing.each(s.Track) if it.reset and it.alternatives[:1] == (s.Truth(False),)}
        body = step.body[: _first_roll(step.body)]
        flags -= mentions(tuple(it for it in nodes(body) if isinstance(it, s.Require) and not it.message))
        # An action's picks are wanted if they are limited, as a move is by its length.
        limited = step.limit or step.during or any(it.among for it in step.parameters)
        return self.generator.sentences(replace(step, kind=step.kind if limited else "step", body=body), flags)

    # The order of play

    def _step(self, step: s.Procedure) -> Iterator[Item]:
        if step.removed or _keeps_count(step) or not [*self._untold([step])]:
            return
        under = [] if concerns_a_unit(self.printing, step) else [*self._steps(step, step.body)]
        if only_leads_on(self.printing, step) or (under and is_a_frame(self.printing, step)):
            yield from under
        elif step.prose and len(under) == 1:
            yield Item(joined(plain(step.prose), self.printing.flag(step), under[0].text), under[0].under)
        elif step.prose:
            yield Item(joined(plain(step.prose), self.printing.flag(step)), under)
        else:
            yield from under or [Item(self._line(step).text)]

    def _steps(self, owner: s.Procedure, statements: Sequence[s.Statement]) -> Iterator[Item]:
        """A description stands for the loops and tests of its step."""
        words = PlainPhrases(self.printing, owner)

        def led(lead: str, body: Sequence[s.Statement]) -> list[Item]:
            under = [*self._steps(owner, body)]
            if owner.prose or not under:
                return under
            lead = lead.removeprefix("over and over ")
            return [*led_by(lead, under)]

        for node in statements:
            match node:
                case s.Perform(s.Name(name) | s.Call(name)) if symbol := words.find(name):
                    if isinstance(step := self.printing.declaration(symbol), s.Procedure):
                        yield from self._step(step)
                case s.If(condition, then, otherwise):
                    yield from led(f"if {words.test(condition)}", then)
                    yield from led(f"if {words.test(condition, False)}", otherwise)
                case s.ForEach(body=inner) | s.Repeat(body=inner) | s.Together(inner):
                    yield from led(sentences.loop(words, node), inner)
                case s.Choose() if not owner.prose:
                    yield Item(sentence(sentences.choosing(words, node)))
                case s.Order(ops.ACT | ops.MUSTER) if not owner.prose:
                    yield Item(sentence(sentences.simple(words, node)))

    # Dice

    def dice(self, throws: Sequence[Throw]) -> Iterator[Block]:
        for owner in {id(it.owner): it.owner for it in throws}.values():
            own, body = [it for it in throws if it.owner is owner], getattr(owner, "body", ())
            described = "" if id(owner) in self._told else plain(owner.prose)
            self._told.add(id(owner))
            said: list[Block]
            if owner.prose:
                said = [Outline(rolls)] if (rolls := [Item(self._throw(it)) for it in own if not is_told(it)]) else []
            elif isinstance(owner, s.Procedure):
                said = self.generator.sentences(replace(owner, kind="step", body=body[_first_roll(body) :]))
            else:
                said = self.generator.sentences(owner)
            yield from [Paragraph(joined(self._heading(owner), described)), *said] if described or said else []
            figures = [figure for it in own for figure in it.figures]
            on_figures = [clause.rule for it in figures for clause in it.clauses]
            yield from self._modifiers(rule for it in own for rule in it.modifiers if rule not in on_figures)
            yield from self._terms(figures)

    def _throw(self, throw: Throw) -> str:
        words, roll = PlainPhrases(self.printing, throw.owner), throw.roll
        noted = {it.name for it in nodes(throw.owner) if isinstance(it, s.Let)}  # which the page never explains
        has_room = not (self.crowded or mentions(roll.count) & noted)
        plain_count = roll.how != "pool" or has_room or len([*nodes(roll.count)]) <= _SIMPLEST
        dice = sentences.dice(words, roll) if plain_count else f"D{roll.faces}s"
        needs = (
            _NEEDS[it.form].format(words.say(it.operands[1]))
            for it in throw.tests
            if isinstance(it, s.Phrase) and it.form in _NEEDS and it.operands[0] == s.Name(roll.name)
        )
        tested = f"looking for {needed}" if (needed := listed(dict.fromkeys(needs), "or")) else ""
        ways = (
            f"needing {words.say(it.operands[0])} or more"
            if isinstance(it, s.Phrase) and it.form is ops.NEEDING
            else words.say(it)
            for it in roll.manners
        )
        manners = ", ".join(filter(None, (dice, *ways, tested)))
        return f"{capital(self.printing.called(roll.name))}: {manners}."

    def _terms(self, values: Iterable[m.Value]) -> Iterator[Block]:
        for value in values:
            for thing in self._untold([self.printing.declaration(value)]):
                if isinstance(thing, s.Value):
                    overruled = any(it.verb == "set" and not it.context for it in value.clauses)
                    wordy = thing.prose and len([*nodes(thing.base)]) > _SIMPLEST
                    voice = PlainPhrases(self.printing, thing)
                    said = entries.summary(self.printing, thing, voice).removeprefix("It is ")
                    said = "" if overruled or wordy else capital(said)
                    if said or value.clauses or not _DEFINING.match(thing.prose):
                        yield Paragraph(joined(self._heading(thing), said, plain(thing.prose)))
                    yield from self._modifiers(clause.rule for clause in value.clauses)

    def _modifiers(self, rules: Iterable[m.Rule]) -> list[Block]:
        items = [Item(self._line(it).text) for it in self._untold(map(self.printing.declaration, rules))]
        return [Outline(items)] if items else []

    # The rest

    def _fixed_figures(self) -> Iterator[Block]:
        """Numbers and lengths that play never changes, such as how many rounds there are."""
        printing, edition, reads = self.printing, self.edition, self.printing.loaded.checker.effects.reads
        values = (it for it in printing.ruleset.values if it.noun == "value" and it.type in (NUMBER, LENGTH))
        fixed = (it for it in values if not (it.parameters or it.removed or any(map(reads, it.terms()))))
        asked = {Question(it): thing for it in fixed for thing in self._untold([printing.declaration(it)])}
        stage = Stage(printing.loaded, printing.chosen, (), [*asked])
        for question, thing in asked.items():
            with suppress(RulesError):
                position = stage.position(edition.manuscript.bare, question)
                figure = edition.spoken(position, question.probe.type, position.ask(question)[0])
                changed = next(filter(None, map(printing.flag, (thing, *printing.hung_on([question.probe])))), "")
                yield Paragraph(joined(strong(f"{printing.title(thing)}: {figure}."), changed, plain(thing.prose)))

    def _other_rules(self) -> Iterator[s.Declaration]:
        printing = self.printing
        yield from (it for it in printing.each(s.Option) if it.name in printing.chosen)
        yield from printing.each(s.Rule, "rule")
        for thing in printing.each(s.Declaration, "terrain", "class", "unit", "path", "value", "step", "phase"):
            defines = thing.noun == "value" and _DEFINING.match(thing.prose)
            if thing.prose and not defines and not (isinstance(thing, s.Procedure) and _keeps_count(thing)):
                yield thing

    def _units(self) -> Iterator[Block]:
        printing, units = self.printing, self.printing.each(s.Data, "unit")
        yield from profiles(printing, units)
        yield from (Paragraph(joined(self._heading(it), men)) for it in units if (men := made_of(printing, it)))

    def _chart(self, thing: s.Chart) -> Section:
        reword(table := entries.chart(self.printing, thing), lambda cell: "–" if cell == "nothing" else cell)
        blocks: list[Block] = [Paragraph(plain(thing.prose)), table]
        return Section(self.printing.title(thing), blocks, marked=self.printing.marked(thing))


def is_told(throw: Throw) -> bool:
    """Whether its description speaks of the dice, and has every figure that the roll is given or held against."""
    prose, written = throw.owner.prose, (*throw.tests, *throw.roll.manners, throw.roll.bonus)
    figures = {str(it.value) for it in nodes(written) if isinstance(it, s.Number)}
    dice = r"\b(die|dice|\d*d6)\b" if throw.roll.faces == 6 else rf"d{throw.roll.faces}\b"
    return bool(re.search(dice, prose, re.IGNORECASE)) and figures <= set(re.findall(r"\d+", prose))


def _first_roll(body: Sequence[s.Statement]) -> int:
    rolling = (n for n, line in enumerate(body) for it in nodes(line) if isinstance(it, s.Roll) and it.how != "pick")
    return next(rolling, len(body))


def _keeps_count(step: s.Procedure) -> bool:
    """Whether it only ticks something off."""
    lines = (line for line in step.body if not s.only_tells(line))
    return all(
        isinstance(it, s.Adjust)
        and (isinstance(it.amount, s.Truth) or (it.amount, type(it.target)) == (s.Number(1), s.Name))
        for it in lines
    )
