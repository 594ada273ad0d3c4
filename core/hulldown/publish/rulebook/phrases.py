"""Expressions as English, for people who will never see the rule files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from hulldown.documents.english import indefinite, is_uncounted, plural, without_s
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.dice import FACE_WORDS, MISSES
from hulldown.language.ops import Level
from hulldown.language.registry import Registry
from hulldown.language.syntax import nodes as s
from hulldown.language.types import NUMBER, UNIT
from hulldown.publish.rulebook.page import SPAN, bare, joined, listed, plain, term
from hulldown.publish.rulebook.printing import is_a_sentence
from hulldown.publish.rulebook.vocabulary import Vocabulary

# A form's English is in its record. Where that will not always do, a function here is asked first, and may give None.
_NounRule = Callable[["Phrases", s.Phrase], tuple[str, Level] | None]
_ClauseRule = Callable[["Phrases", s.Phrase, bool, Level], str | None]
NOUNS: Registry[_NounRule] = Registry()
CLAUSES: Registry[_ClauseRule] = Registry()

_OPPOSITES = {ops.AT_LEAST: ops.LESS_THAN, ops.AT_MOST: ops.MORE_THAN}
_OPPOSITES |= {opposite: form for form, opposite in _OPPOSITES.items()}


def a(noun: str) -> str:
    return f"{indefinite(bare(noun))} {noun}"


def _only_subject(clause: str) -> bool:
    return not re.search(r" (and|or) |\(", bare(clause))


class Phrases(Vocabulary):
    """Says the expressions of one declaration."""

    def arguments(self, call: s.Call) -> str:
        """Those that are passed on under their own names go without saying."""
        if not call.arguments:
            return ""
        names = [parameter.name for parameter in getattr(self.find(call.name), "parameters", ())]
        pairs = [(name, given) for name, given in zip(names, call.arguments, strict=False) if given != s.Name(name)]
        if len(names) == 1 or len(names) < len(call.arguments):
            return f" for {listed(self.say(given, Level.PREFIX) for given in call.arguments)}"
        if [given for _, given in pairs] == [s.Name("it")]:
            return " for it"
        return self._named(pairs)

    def say(self, node: s.Expression, level: Level = Level.LOOSE) -> str:
        """In brackets if it is looser than `level`."""
        text, own = self.said(node)
        return f"({text})" if own < level else text

    def said(self, node: s.Expression) -> tuple[str, Level]:
        """Its words, and how tightly they hold together."""
        match node:
            case s.Truth(value):
                return "yes" if value else "no", Level.ATOM
            case s.Number(value):
                return str(value).replace("-", "−"), Level.ATOM
            case s.Decimal(text) | s.Time(text):
                return text, Level.ATOM
            case s.Length(inches):
                return f"{inches}″", Level.ATOM
            case s.Dice(count, faces):
                return f"{count if count > 1 else ''}D{faces}", Level.ATOM
            case s.Wording(text):
                return plain(text), Level.ATOM
            case s.Name(word):
                return self.name(word), Level.ATOM
            case s.Call(name):
                return self.name(name) + self.arguments(node), Level.AREA
            case s.Owned(owner, name):
                whose = self.say(owner, Level.PREFIX)
                if self.said(owner)[1] < Level.ATOM or whose.endswith("”"):
                    return f"the {self.attribute(name)} of {whose}", Level.AREA
                whose = "its" if whose == "it" else whose + ("’" if bare(whose).endswith("s") else "’s")
                return f"{whose} {self.attribute(name)}", Level.ATOM
            case s.Select():
                return self._selection(node)
        assert isinstance(node, s.Phrase)
        form = node.form
        if form in NOUNS and (said := NOUNS[form](self, node)):
            return said
        if self.is_test(node):
            return self.test(node), form.level
        levels = [Level.PREFIX for _ in form.gaps]
        if form.level in (Level.SUM, Level.PRODUCT):
            levels = [ops.LEVELS[gap] for gap in form.gaps]
        if form.level is Level.SUM:
            levels = [Level.AREA if isinstance(x, s.Select) else n for x, n in zip(node.operands, levels, strict=True)]
        assert form.english
        return form.english.format(*map(self.say, node.operands, levels)), form.level

    def whole(self, group: s.Expression) -> str:
        """Joined groups are bracketed, or what is said of them would seem to be of the nearest alone."""
        joined = isinstance(group, s.Phrase) and group.form.level is Level.SUM
        return self.say(group, Level.PREFIX if joined else Level.TEST)

    def among(self, group: s.Expression, select: s.Select) -> str:
        alias = "" if select.alias in ("it", s.SUBJECT) else f" (call it “{self.printing.called(select.alias)}”)"
        return self.whole(group) + alias

    def _selection(self, node: s.Select) -> tuple[str, Level]:
        group = self.among(node.group, node)
        if node.how in ("where", "while"):
            match node.how, node.body:
                case "where", s.Phrase(ops.NOT, (s.Phrase(ops.AND) as both,)):
                    return f"{group}, except where {self.test(both)}", Level.TEST
                case "where", s.Phrase(ops.IS, (s.Name(subject), s.Name(word))) if subject == node.alias:
                    if isinstance(kind := self.find(word), m.Kind) and kind.noun == "unit":
                        kinds = plural(self.printing.called(word))
                        return f"the {kinds}" if group == "the units" else f"{group} that are {kinds}", Level.GROUP
            test = self.test(node.body)
            if node.how == "where" and node.alias == s.SUBJECT and test.startswith(("it is ", "it has ")):
                rest = re.sub("^it is (?!(next to|within|in|other than|wholly in|overlapping) )", "that are ", test)
                return f"{group} {re.sub('^it has', 'with', rest.removeprefix('it is '))}", Level.GROUP
            if node.how == "where" and _only_subject(test):
                if test.startswith("its "):
                    return f"{group} whose {test.removeprefix('its ')}", Level.TEST
                if test.startswith(("it is ", "it has ")) and " its " not in test:
                    return f"{group} {re.sub('^it is', 'that are', re.sub('^it has', 'with', test))}", Level.TEST
                if test.startswith("it is within its "):
                    return f"{group} that are within their {test.removeprefix('it is within its ')}", Level.TEST
            if node.how == "where" and (deed := re.fullmatch(f"it {SPAN.pattern}", test)):
                verb, _, rest = deed[3].partition(" ")
                verb = "are" if verb == "is" else without_s(verb)
                return f"{group} that {term(joined(verb, rest), deed[2])}", Level.TEST
            if node.how == "where" and re.fullmatch(f"{SPAN.pattern} applies to it", test):
                return f"{group} to which {test.removesuffix(' to it')}", Level.TEST
            return f"{group} {'for which' if node.how == 'where' else 'for as long as'} {test}", Level.TEST
        if node.how == "giving":
            return f"{self.say(node.body, Level.SUM)}, for each of {group}", Level.TEST
        again = isinstance(node.group, s.Select) and node.group.how == node.how
        order = {"sorted by": "sorted, least first, by", "ranked by": "sorted, most first, by"}.get(node.how)
        how = "then sorted again by" if order and again else order or node.how
        return f"{group}, {how} {self.say(node.body, Level.SUM)}", Level.TEST

    def test(self, node: s.Expression, holds: bool = True, level: Level = Level.LOOSE) -> str:
        """A clause that says that a condition is so, or is not."""
        node, applies = self.stated(node), "applies" if holds else "does not apply"
        if sentence := self.as_written(node, holds):
            return sentence
        if ability := self.ability(node):
            return f"{ability[0]} {'can' if holds else 'cannot'} {ability[1]}"
        match node:
            case s.Phrase(form) if form in CLAUSES and (clause := CLAUSES[form](self, node, holds, level)):
                return clause
            case s.Phrase(form, (subject, *_)) if self.is_test(node):
                having = form is ops.HAS and not self.is_marking(node)
                verb = ("has" if holds else "has no") if having else joined(self._be(subject), "" if holds else "not")
                return f"{self.say(subject, Level.SUM)} {verb} {self.predicate(node)}"
            case s.Name("game_over"):
                return f"the game is {'over' if holds else 'not over'}"
            case s.Name(word) if isinstance(self.find(word), m.Option) and word not in self.variables:
                return f"{self.name(word)} is {'on' if holds else 'off'}"
            case s.Owned(owner, name):
                return f"{self.term(name)} {applies} to {self.say(owner, Level.PREFIX)}"
            case s.Call(name):
                return f"{self.term(name)} {applies}{self.arguments(node)}"
            case s.Name(word):
                if word in self.variables:
                    return f"“{self.printing.called(word)}” is {'yes' if holds else 'no'}"
                return f"{self.term(word)} {applies}"
        return f"the answer to this is {'yes' if holds else 'no'}: {self.say(node, Level.OR)}"

    def _be(self, subject: s.Expression) -> str:
        """A figure with a name such as wounds is plural."""
        words = bare(self.attribute(subject.name)) if isinstance(subject, s.Owned) else ""
        return "are" if re.search(r"[^aisu]s$", words) and " of " not in words else "is"

    def majority(self, node: s.Expression) -> tuple[str, str] | None:
        """The group and what is said of its members, if the test is written with `most of`."""
        match node:
            case s.Phrase(ops.MORE_THAN, (s.Phrase(ops.COUNT, (s.Select() as those,)), s.Phrase(ops.HALF, (whole,)))):
                if those.alias == s.SUBJECT and whole == s.Phrase(ops.COUNT, (those.group,)):
                    return f"more than half of {self.whole(those.group)}", self.test(those.body)
        return None

    def as_written(self, node: s.Expression, holds: bool = True) -> str:
        """A step or a test that its author said as a sentence, as in "the attacker harries the target with 2"."""
        if not (isinstance(node, s.Call) and is_a_sentence(node)):
            return ""
        verb, _, rest = self.printing.called(node.name).partition(" ")
        if verb in ("is", "can", "may", "must"):
            verb += "" if holds else "not" if verb == "can" else " not"
        elif not verb.endswith("s"):
            return ""
        elif not holds:
            verb = f"does not {without_s(verb)}"
        subject = self._party(node.arguments[0])
        return joined(
            subject, term(joined(verb, rest), self.printing.anchor(self.find(node.name))), self._objects(node)
        )

    def _objects(self, sentence: s.Call) -> str:
        return " with ".join(map(self._party, sentence.arguments[1:]))

    def _party(self, node: s.Expression) -> str:
        """A type stands for any unit of it, as in "a spy beats a marshal"."""
        kind = self.find(node.word) if isinstance(node, s.Name) and node.word not in self.variables else None
        is_a_type = isinstance(kind, m.Kind) and kind.noun != "terrain"
        return self._description(node, node) if is_a_type else self.say(node, Level.SUM)

    def is_marking(self, node: s.Phrase) -> bool:
        """Whether it asks if a unit has a marker, whose name is seldom a noun."""
        marker = self.find(getattr(node.operands[-1], "word", "")) if node.form is ops.HAS else None
        return isinstance(marker, m.Track) and (marker.noun, marker.on) == ("marker", UNIT)

    def ability(self, node: s.Expression) -> tuple[str, str] | None:
        """Who can do what, by a name such as can_fire that is asked of a unit."""
        match node:
            case s.Name(name) | s.Call(name) | s.Owned(name=name) if name not in self.variables:
                symbol, words = self.find(name), self.printing.called(name)
            case _:
                return None
        parameters = symbol.parameters if isinstance(symbol, m.Value) and words.startswith("can ") else ()
        given = (node.owner,) if isinstance(node, s.Owned) else getattr(node, "arguments", ())
        if not parameters or parameters[0].type != UNIT or not (given or parameters[0].name in self.variables):
            return None
        pairs = [(it.name, value) for it, value in zip(parameters, given, strict=False)][1:]
        deed = term(words.removeprefix("can "), self.printing.anchor(symbol))
        deed = (
            joined(deed, self._objects(node))
            if isinstance(node, s.Call) and is_a_sentence(node)
            else deed + self._named(pairs)
        )
        return self._party(given[0]) if given else self.name(parameters[0].name), deed

    def _named(self, pairs: Iterable[tuple[str, s.Expression]]) -> str:
        own = ((name, given) for name, given in pairs if given != s.Name(name))
        named = "; ".join(f"{self.printing.called(name)}: {self.say(given, Level.OR)}" for name, given in own)
        return f" ({named})" if named else ""

    def predicate(self, node: s.Phrase) -> str:
        """What follows "is" or "has"."""
        subject, *rest = node.operands
        match node.form, rest:
            case ops.HAS, [s.Name(marker)] if self.is_marking(node):
                return f"marked {self.term(marker)}"
            case ops.HAS, [what]:
                return self.term(what.word) if isinstance(what, s.Name) else self.say(what)
            case ops.IS, [what]:
                return self._description(subject, what)
            case ops.IN, [s.Phrase(ops.LIST, alternatives)] if not all(map(self._is_word, alternatives)):
                return f"in {listed((self.say(each, Level.SUM) for each in alternatives), 'or')}"
            case ops.ONE_OF | ops.IN, [s.Phrase(ops.LIST, alternatives)]:
                return listed((self._description(subject, each) for each in alternatives), "or")
        assert node.form.english
        return node.form.english.removeprefix("{} is ").format(*(self.say(operand, Level.SUM) for operand in rest))

    def _is_word(self, node: s.Expression) -> bool:
        return isinstance(node, s.Name) and node.word in self.printing.ruleset.words

    def _description(self, subject: s.Expression, what: s.Expression) -> str:
        if not isinstance(what, s.Name) or what.word in self.variables:
            return self.say(what, Level.SUM)
        symbol = self.find(what.word)
        asked = self.printing.declaration(found) if (found := self.find(getattr(subject, "word", ""))) else None
        if isinstance(asked, s.Option) or (isinstance(asked, s.Chart) and self._is_word(what)):
            return f"“{self.printing.called(what.word)}”"
        if isinstance(symbol, m.Kind) and symbol.noun == "terrain":
            of_unit = isinstance(subject, s.Name) and subject.word in self.printing.unit_names
            return f"in {self.printing.called(what.word)}" if of_unit else self.printing.called(what.word)
        if isinstance(symbol, m.Kind):
            return a(
                self.printing.called(what.word)
                + (" unit" if symbol.noun == "class" or is_uncounted(self.printing.called(what.word)) else "")
            )
        return self.term(what.word) if self.is_test(what) else self.say(what)


@NOUNS(*ops.THROWING_MORE)
def _throwing_more(voice: Phrases, node: s.Phrase) -> tuple[str, Level]:
    faces = node.operands[0]
    word = (
        faces.word
        if isinstance(faces, s.Name) and not (faces.word in voice.variables or voice.find(faces.word))
        else ""
    )
    if word == MISSES:
        which = "misses"
    elif isinstance(faces, s.Phrase) and faces.form is ops.LIST:
        which = f"shows {' or '.join(map(voice.say, faces.operands))}"
    else:
        which = f"shows {FACE_WORDS.get(word) or voice.say(faces, Level.PREFIX)}"
    if node.form is ops.REROLLING:
        return f"rerolling once each die that {which}", Level.LOOSE
    return f"adding another die whenever one {which}", Level.LOOSE


@NOUNS(ops.PLACES_IN_ROW, ops.PLACES_IN_COLUMN)
def _last_line(voice: Phrases, node: s.Phrase) -> tuple[str, Level] | None:
    line = node.form.tag
    return (f"the last {line}", Level.ATOM) if node.operands == (s.Name(f"{line}s"),) else None


@NOUNS(ops.PLACE_AT)
def _place_at(voice: Phrases, node: s.Phrase) -> tuple[str, Level]:
    return f"the place at ({', '.join(map(voice.say, node.operands))})", Level.ATOM


@NOUNS(ops.PRINTED)
def _printed(voice: Phrases, node: s.Phrase) -> tuple[str, Level]:
    owner, name = node.operands
    return f"{voice.say(s.Owned(owner, getattr(name, 'word', '')))} as printed", Level.AREA


@NOUNS(ops.LIST)
def _list(voice: Phrases, node: s.Phrase) -> tuple[str, Level]:
    members = [voice.say(operand, Level.SUM) for operand in node.operands]
    return listed(members), Level.ATOM if len(members) == 1 else Level.GROUP


@NOUNS(ops.IF)
def _if(voice: Phrases, node: s.Phrase) -> tuple[str, Level]:
    first, condition, second = node.operands
    return f"{voice.say(first, Level.OR)} if {voice.test(condition)}; otherwise {voice.say(second)}", Level.LOOSE


@NOUNS(ops.TOTAL, ops.HIGHEST, ops.LOWEST)
def _over(voice: Phrases, node: s.Phrase) -> tuple[str, Level] | None:
    match node.operands:
        case (s.Phrase(ops.LIST, (_, _)) as pair,) if node.form is not ops.TOTAL:
            return f"the {'lower' if node.form is ops.LOWEST else 'higher'} of {voice.say(pair)}", Level.PREFIX
        case (s.Select(group, "giving", body) as select,):
            each = voice.say(body, Level.PREFIX)
            if isinstance(body, s.Call) and voice.arguments(body) == " for it":
                return f"the {node.form.name} {voice.term(body.name)} of {voice.whole(group)}", Level.PREFIX
            return f"the {node.form.name} of {each}, over {voice.among(group, select)}", Level.TEST
    return None


@NOUNS(ops.FIRST)
def _first(voice: Phrases, node: s.Phrase) -> tuple[str, Level] | None:
    match node.operands:
        case (s.Select(group, "sorted by" | "ranked by" as how, s.Owned(s.Name("it"), name)),):
            extreme = "lowest" if how == "sorted by" else "highest"
            if not (isinstance(group, s.Select) and group.how.endswith(" by")):  # which breaks ties
                return f"the first of {voice.whole(group)} with the {extreme} {voice.term(name)}", Level.TEST
    return None


@NOUNS(ops.COUNT)
def _count(voice: Phrases, node: s.Phrase) -> tuple[str, Level]:
    source = group = node.operands[0]
    if isinstance(group, s.Owned) and getattr(voice.find(group.name), "type", None) == NUMBER:
        return voice.said(group)
    while isinstance(source, s.Select):
        source = source.group
    counted = voice.whole(group).removeprefix("the ") if isinstance(source, s.Name) else voice.whole(group)
    if isinstance(source, s.Name) and isinstance(voice.find(source.word), m.Kind):
        counted = counted.replace(kind := voice.printing.called(source.word), plural(kind), 1)
    return f"the number of {counted}", min(Level.PREFIX, voice.said(group)[1])


@CLAUSES(ops.RAN)
def _ran(voice: Phrases, node: s.Phrase, holds: bool, level: Level) -> str:
    return f"{voice.say(node.operands[0])} has {'' if holds else 'not '}taken place"


@CLAUSES(ops.NOT)
def _not(voice: Phrases, node: s.Phrase, holds: bool, level: Level) -> str:
    return voice.test(node.operands[0], not holds, level)


@CLAUSES(ops.AND, ops.OR)
def _junction(voice: Phrases, node: s.Phrase, holds: bool, level: Level) -> str:
    """If every test that it joins is of the same thing, that need be said only once."""

    def subjects(part: s.Expression) -> set[s.Expression | None]:
        if not isinstance(part, s.Phrase):
            return {None}
        if part.form in (node.form, ops.NOT):
            return {subject for operand in part.operands for subject in subjects(operand)}
        return {part.operands[0] if part.form.level is Level.TEST and len(part.operands) > 1 else None}

    joint, own = ("and", Level.AND) if (node.form is ops.AND) == holds else ("or", Level.OR)
    first, second = (voice.test(operand, holds, own) for operand in node.operands)
    subject, *others = subjects(node)
    shared = f"{voice.say(subject, Level.SUM)} " if subject and not others else ""
    text = f"{first} {joint} {second.removeprefix(shared) if first.startswith(shared) else second}"
    return text if level in (Level.LOOSE, own) else f"({text})"


@CLAUSES(ops.IS)
def _is(voice: Phrases, node: s.Phrase, holds: bool, level: Level) -> str | None:
    amount = "no" if holds else "some"
    match node.operands:
        case s.Owned(owner, name), s.Phrase(ops.NOTHING):
            return f"{voice.say(owner, Level.PREFIX)} has {amount} {voice.term(name)}"
        case s.Name(word), s.Phrase(ops.NOTHING):
            return f"there is {amount} {voice.term(word)}"
        case subject, s.Name(word) if voice.is_verb(word):
            if holds:
                return f"{voice.say(subject, Level.SUM)} {voice.term(word)}"
            return voice.test(s.Owned(subject, word), False)
    return None


@CLAUSES(*_OPPOSITES)
def _comparison(voice: Phrases, node: s.Phrase, holds: bool, level: Level) -> str | None:
    if most := voice.majority(node):
        those, said = joined("" if holds else "no", most[0]), most[1]
        if said.startswith(("it is ", "it has ")) and _only_subject(said) and " its " not in said:
            return those + re.sub("^it is", " are", re.sub("^it has", " have", said))
        return f"it is true of {those} that {said if _only_subject(said) else f'({said})'}"
    match node.form, node.operands:
        case ops.MORE_THAN, (s.Phrase(ops.COUNT, (s.Owned() as one,)), s.Phrase(ops.COUNT, (s.Owned() as other,))):
            if one.name == other.name:
                more = f"{'more' if holds else 'no more'} {voice.term(one.name)}"
                return f"{voice.say(one.owner, Level.SUM)} has {more} than {voice.say(other.owner, Level.SUM)}"
    return None if holds else voice.test(s.Phrase(_OPPOSITES[node.form], node.operands))


@CLAUSES(ops.ANY, ops.NONE)
def _existence(voice: Phrases, node: s.Phrase, holds: bool, level: Level) -> str:
    group, some = node.operands[0], (node.form is ops.ANY) == holds
    match group:
        case s.Select(among, "where", test):
            many, passing = "any" if some else "none", True
            if isinstance(test, s.Phrase) and test.form is ops.NOT and not some:
                many, passing = "every one", False
            those, said = f"{many} of {voice.among(among, group)}", voice.test(test, passing)
            if (
                isinstance(among, s.Name)
                and group.alias in ("it", s.SUBJECT)
                and isinstance(voice.find(among.word), m.Kind)
            ):
                those = f"{many.replace('none', 'no').removesuffix(' one')} {voice.printing.called(among.word)}"
            subjects = re.findall(r"(?:^|and |or |\()(?:it|its|the|there)\b|applies|apply", bare(said))
            if len(subjects) == 1 and said.startswith("it "):
                return those + said.removeprefix("it")
            if re.fullmatch(f"{SPAN.pattern} applies to it", said):
                return said.removesuffix("it") + those
            those = those.replace("any", "at least one", 1) if some else those
            if said.startswith("its ") and _only_subject(said) and many != "every one":
                return f"there is {those} whose {said.removeprefix('its ')}"
            return (
                f"for {those}, {voice.test(test, passing, Level.TEST)}"
                if some
                else f"it is true of {those} that {voice.test(test, passing, Level.TEST)}"
            )
        case s.Owned(owner, name):
            return f"{voice.say(owner, Level.PREFIX)} has {'any' if some else 'no'} {voice.term(name)}"
        case s.Name(word):
            return f"there are {'any' if some else 'no'} {voice.term(word)}"
    return f"there is {'at least one' if some else 'none'} of {voice.say(group, Level.SUM)}"
