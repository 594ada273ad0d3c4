"""Expressions as English, for people who will never see the rule files."""

from __future__ import annotations

import re

from hulldown.language import model as m
from hulldown.language.phrases import (
    AND,
    AREA,
    ATOM,
    ATTRIBUTES,
    COMPASS,
    GROUP,
    LOOSE,
    OR,
    PHRASES,
    PREFIX,
    PRODUCT,
    SUM,
    TEST,
)
from hulldown.language.syntax import nodes as s
from hulldown.language.types import TRUTH
from hulldown.publish.rulebook.edition import Edition, spaced
from hulldown.publish.rulebook.page import SPAN, bare, listed, plain, term

_WORDINGS = {
    "plus": "{} + {}",
    "minus": "{} − {}",
    "times": "{} × {}",
    "divide": "{} ÷ {}",
    "divide_up": "{} ÷ {}, rounded up",
    "negative": "−{}",
    "natural": "{} as rolled",
    "angle": "the angle from the facing of {} to {}",
    "row": "row {}",
    "column": "column {}",
    "item": "number {} of {}",
    "outline": "the outline of {} if it stood at {} facing {}",
    "sweep": "the ground that {} covers on its way to {}",
    "cone": "a cone from {} toward {}, {} long and {}° wide",
    "circle": "the circle of radius {} around {}",
    "nothing": "nothing",
}
_ADJECTIVES = {"allowed", *(name for each in ATTRIBUTES.values() for name, kind in each.items() if kind == TRUTH)}
_OPPOSITES = {"at_least": "less_than", "less_than": "at_least", "at_most": "more_than", "more_than": "at_most"}
_UNARTICLED = ("it", "turn_order")
_GLOBALS = {s.SUBJECT: "it", "columns": "the number of columns", "rows": "the number of rows"}


def a(noun: str) -> str:
    return f"{'an' if re.match('(?!uni|us)[aeiou]', bare(noun).lower()) else 'a'} {noun}"


class Phrases:
    """Says the expressions of one declaration."""

    def __init__(self, edition: Edition, thing: s.Declaration) -> None:
        self.edition, self.names = edition, edition.loaded.checker.names
        self.sees = self.names.sees(*reversed(thing.edited_by), thing.layer)
        self.variables = edition.variables(thing)
        parts = edition.parts(thing)
        self.ids = {x.id for x in parts if isinstance(x, s.GivenUnit | s.GivenFeature)}
        self._knows_every_id = not any(isinstance(x, s.GivenScenario) for x in parts)

    def spot(self, word: str) -> str:
        """A square or hex is in capitals, where it cannot be a unit."""
        place = self._knows_every_id and word not in self.ids and re.fullmatch(r"[a-z]{1,2}\d+", word)
        return word.upper() if place else spaced(word)

    def find(self, name: str) -> m.Symbol | None:
        return next(iter(self.names.find_all(name, self.sees)), None)

    def term(self, name: str) -> str:
        symbol = self.find(name)
        return term(spaced(name), self.edition.anchor(symbol)) if symbol else spaced(name)

    def is_test(self, node: s.Expression) -> bool:
        match node:
            case s.Phrase(form):
                return OR <= PHRASES[form].level <= TEST
            case s.Name(name) if name in self.variables:
                return False
            case s.Name(name) | s.Call(name) | s.Owned(name=name):
                return name in (*_ADJECTIVES, "game_over") or getattr(self.find(name), "type", None) == TRUTH
        return False

    def is_verb(self, name: str) -> bool:
        """Whether a yes-or-no name says what a thing does, as can_fire and blocks_sight do, and so needs no "is"."""
        return self.is_test(s.Name(name)) and bool(re.match(r"(can|may|must|is|[a-z]*[^_aisu]s|has)_", name))

    def name(self, word: str) -> str:
        symbol = None if word in self.variables else self.find(word)
        if word in _GLOBALS:
            return _GLOBALS[word]
        if word in ("here", "there"):
            return f"the place “{word}”"
        if word in self.ids or word in _UNARTICLED or (len(word) == 1 and word in self.variables):
            return plain(word) if word in self.ids else spaced(word)
        if word not in self.variables:
            if word in COMPASS.get(self.edition.ruleset.shape, ()):
                return word.upper()
            if isinstance(symbol, m.Side | m.Kind) or word in self.edition.ruleset.words:
                return spaced(word)
            if isinstance(symbol, m.Option):
                return f"the option {self.term(word)}"
            if symbol and symbol.noun == "roll" and word.startswith("to_"):
                return f"the roll {self.term(word)}"
            if symbol:
                articled = symbol.noun not in ("marker", "action", "step", "phase", "choice") and word[:4] != "the_"
                return "the " * (articled and getattr(symbol, "type", None) != TRUTH) + self.term(word)
            if re.search(r"\d", word):  # a place, a card or a unit of a scenario
                return self.spot(word)
        return f"the {spaced(word).removeprefix('the ')}"

    def arguments(self, call: s.Call) -> str:
        """Those that are passed on under their own names go without saying."""
        names = [parameter.name for parameter in getattr(self.find(call.name), "parameters", ())]
        pairs = [(name, given) for name, given in zip(names, call.arguments, strict=False) if given != s.Name(name)]
        if len(names) == 1 or len(names) < len(call.arguments):
            return f" for {listed(self.say(given, PREFIX) for given in call.arguments)}" * bool(call.arguments)
        return f" ({'; '.join(f'{spaced(name)}: {self.say(given, OR)}' for name, given in pairs)})" * bool(pairs)

    def say(self, node: s.Expression, level: int = LOOSE) -> str:
        """In brackets if it is looser than `level`."""
        text, own = self._said(node)
        return f"({text})" if own < level else text

    def _said(self, node: s.Expression) -> tuple[str, int]:
        match node:
            case s.Truth(value):
                return "yes" if value else "no", ATOM
            case s.Number(value):
                return str(value).replace("-", "−"), ATOM
            case s.Decimal(text) | s.Time(text):
                return text, ATOM
            case s.Length(inches):
                return f"{inches}″", ATOM
            case s.Name(word):
                return self.name(word), ATOM
            case s.Call(name):
                return self.name(name) + self.arguments(node), AREA
            case s.Owned(owner, name):
                whose = self.say(owner, PREFIX)
                if self._said(owner)[1] < ATOM or whose.endswith("”"):
                    return f"the {self.term(name)} of {whose}", AREA
                whose = "its" if whose == "it" else whose + ("’" if bare(whose).endswith("s") else "’s")
                return f"{whose} {self.term(name)}", ATOM
            case s.Select():
                return self._selection(node)
            case s.Phrase("row" | "column" as line, (s.Name("rows" | "columns" as all_),)) if all_ == f"{line}s":
                return f"the last {line}", ATOM
            case s.Phrase("place_at", (across, up)):
                return f"the place at ({self.say(across)}, {self.say(up)})", ATOM
            case s.Phrase("list", operands):
                return listed(self.say(operand, SUM) for operand in operands), ATOM if len(operands) == 1 else GROUP
            case s.Phrase("if", (first, condition, second)):
                return f"{self.say(first, OR)} if {self.test(condition)}; otherwise {self.say(second)}", LOOSE
            case s.Phrase("total" | "highest" | "lowest" as which, (s.Select(group, "giving", body) as select,)):
                return f"the {which} of {self.say(body, PREFIX)}, over {self._among(group, select)}", TEST
            case s.Phrase("count", (group,)):
                return f"the number of {self._whole(group).removeprefix('the ' * self._is_global(group))}", min(
                    PREFIX, self._said(group)[1]
                )
        assert isinstance(node, s.Phrase)
        form = PHRASES[node.form]
        if self.is_test(node):
            return self.test(node), form.level
        levels = (form.level, form.level + 1) if form.level in (SUM, PRODUCT) else (PREFIX,) * form.operands
        if form.level == SUM:
            levels = tuple(AREA if isinstance(x, s.Select) else n for x, n in zip(node.operands, levels, strict=True))
        wording = _WORDINGS.get(node.form, f"the {form.wording}")
        return wording.format(*map(self.say, node.operands, levels)), min(form.level, ATOM)

    def _is_global(self, group: s.Expression) -> bool:
        return self._is_global(group.group) if isinstance(group, s.Select) else isinstance(group, s.Name)

    def _whole(self, group: s.Expression) -> str:
        """Joined groups are bracketed, or what is said of them would seem to be of the nearest alone."""
        joined = isinstance(group, s.Phrase) and PHRASES[group.form].level == SUM
        return self.say(group, PREFIX if joined else TEST)

    def _among(self, group: s.Expression, select: s.Select) -> str:
        return self._whole(group) + f" (call it “{spaced(select.alias)}”)" * (select.alias not in ("it", s.SUBJECT))

    def _selection(self, node: s.Select) -> tuple[str, int]:
        group = self._among(node.group, node)
        if node.how in ("where", "while"):
            test = self.test(node.body)
            if node.how == "where" and node.alias == s.SUBJECT and test.startswith(("it is ", "it has ")):
                rest = re.sub("^it is (?!(next to|within|in|other than|wholly in|overlapping) )", "that are ", test)
                return f"{group} {re.sub('^it has', 'with', rest.removeprefix('it is '))}", GROUP
            if node.how == "where" and re.fullmatch(f"{SPAN.pattern} applies to it", test):
                return f"{group} to which {test.removesuffix(' to it')}", TEST
            return f"{group} {'for which' if node.how == 'where' else 'for as long as'} {test}", TEST
        if node.how == "giving":
            return f"{self.say(node.body, SUM)}, for each of {group}", TEST
        again = isinstance(node.group, s.Select) and node.group.how == node.how
        how = ("then sorted again by" if again else "sorted, least first, by") if node.how == "sorted by" else node.how
        return f"{group}, {how} {self.say(node.body, SUM)}", TEST

    def test(self, node: s.Expression, holds: bool = True, level: int = LOOSE) -> str:
        """A clause that says that a condition is so, or is not."""
        match node:
            case s.Phrase("not", (inner,)):
                return self.test(inner, not holds, level)
            case s.Phrase("and" | "or" as form, operands):
                joint, own = ("and", AND) if (form == "and") == holds else ("or", OR)
                first, second = (self.test(operand, holds, own) for operand in operands)
                shared = self._shared_subject(node)
                text = f"{first} {joint} {second.removeprefix(shared) if first.startswith(shared) else second}"
                return f"({text})" if level not in (LOOSE, own) else text
            case s.Phrase("any" | "none" as form, (group,)):
                return self._existence(group, (form == "any") == holds)
            case s.Phrase("is", (s.Name() | s.Owned() as subject, s.Phrase("nothing"))):
                if isinstance(subject, s.Owned):
                    return (
                        f"{self.say(subject.owner, PREFIX)} has {'no' if holds else 'some'} {self.term(subject.name)}"
                    )
                return f"there is {'no' if holds else 'some'} {self.term(subject.word)}"
            case s.Phrase("is", (subject, s.Name(word))) if self.is_verb(word):
                return (
                    f"{self.say(subject, SUM)} {self.term(word)}" if holds else self.test(s.Owned(subject, word), False)
                )
            case s.Phrase(form, operands) if form in _OPPOSITES and not holds:
                return self.test(s.Phrase(_OPPOSITES[form], operands))
            case s.Phrase(form, (subject, *_)) if self.is_test(node):
                verb = ("has" if holds else "has no") if form == "has" else "is" if holds else "is not"
                return f"{self.say(subject, SUM)} {verb} {self.predicate(node)}"
            case s.Name("game_over"):
                return f"the game is {'over' if holds else 'not over'}"
            case s.Name(word) if isinstance(self.find(word), m.Option) and word not in self.variables:
                return f"{self.name(word)} is {'on' if holds else 'off'}"
            case s.Owned(owner, name):
                return f"{self.term(name)} {'applies' if holds else 'does not apply'} to {self.say(owner, PREFIX)}"
            case s.Call(name):
                return f"{self.term(name)} {'applies' if holds else 'does not apply'}{self.arguments(node)}"
            case s.Name(word):
                what = f"“{spaced(word)}”" if word in self.variables else self.term(word)
                return f"{what} {'applies' if holds else 'does not apply'}"
        return f"the answer to this is {'yes' if holds else 'no'}: {self.say(node, OR)}"

    def _shared_subject(self, node: s.Phrase) -> str:
        """If every test that it joins is of the same thing, that need be said only once."""

        def subjects(part: s.Expression) -> set[s.Expression | None]:
            if not isinstance(part, s.Phrase):
                return {None}
            if part.form in (node.form, "not"):
                return {subject for operand in part.operands for subject in subjects(operand)}
            return {part.operands[0] if PHRASES[part.form].level == TEST and len(part.operands) > 1 else None}

        subject, *others = subjects(node)
        return f"{self.say(subject, SUM)} " if subject and not others else ""

    def predicate(self, node: s.Phrase) -> str:
        """What follows "is" or "has"."""
        (subject, *rest), words = node.operands, set(self.edition.ruleset.words)
        match node.form, rest:
            case "has", [what]:
                return self.term(what.word) if isinstance(what, s.Name) else self.say(what)
            case "is", [what]:
                return self._description(subject, what)
            case "in", [s.Phrase("list", alternatives)] if not {getattr(x, "word", "") for x in alternatives} <= words:
                return f"in {listed((self.say(each, SUM) for each in alternatives), 'or')}"
            case "one_of" | "in", [s.Phrase("list", alternatives)]:
                return listed((self._description(subject, each) for each in alternatives), "or")
        wording = PHRASES[node.form].wording.removeprefix("{} is ")
        return wording.format(*(self.say(operand, SUM) for operand in rest))

    def _description(self, subject: s.Expression, what: s.Expression) -> str:
        if not isinstance(what, s.Name) or what.word in self.variables:
            return self.say(what, SUM)
        symbol = self.find(what.word)
        if isinstance(subject, s.Name) and isinstance(self.find(subject.word), m.Option):
            return f"“{spaced(what.word)}”"
        if isinstance(symbol, m.Kind) and symbol.noun == "terrain":
            return "in " * (isinstance(subject, s.Name) and subject.word in self.edition.unit_names) + spaced(what.word)
        if isinstance(symbol, m.Kind):
            return a(spaced(what.word) + " unit" * (symbol.noun == "class" or what.word.endswith("ry")))
        return self.term(what.word) if self.is_test(what) else self.say(what)

    def _existence(self, group: s.Expression, some: bool) -> str:
        match group:
            case s.Select(among, "where", test):
                many, holds = "any" if some else "none", True
                if isinstance(test, s.Phrase) and test.form == "not" and not some:
                    many, holds = "every one", False
                those, said = f"{many} of {self._among(among, group)}", self.test(test, holds)
                subjects = re.findall(r"(?:^|and |or |\()(?:it|its|the|there)\b|applies|apply", bare(said))
                if len(subjects) == 1 and said.startswith("it "):
                    return those + said.removeprefix("it")
                if re.fullmatch(f"{SPAN.pattern} applies to it", said):
                    return said.removesuffix("it") + those
                those = those.replace("any", "at least one", 1) if some else those
                return f"it is true of {those} that {self.test(test, holds, TEST)}"
            case s.Owned(owner, name):
                return f"{self.say(owner, PREFIX)} has {'any' if some else 'no'} {self.term(name)}"
            case s.Name(word):
                return f"there are {'any' if some else 'no'} {self.term(word)}"
        return f"there is {'at least one' if some else 'none'} of {self.say(group, SUM)}"
