"""The rules that are to be printed: what is in force, where each thing stood, and which pack changed it."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePath
from typing import TypeVar

from hulldown.authoring.prose.gist import FOR_PROGRAMS, mentions, nodes
from hulldown.documents.english import plural
from hulldown.language import model as m
from hulldown.language import ops
from hulldown.language.effects import reachable
from hulldown.language.packs.layers import shelf
from hulldown.language.packs.tables.records import as_name
from hulldown.language.syntax import nodes as s
from hulldown.language.types import UNIT
from hulldown.play.api import Rules, configuration_of
from hulldown.play.loading.loaded import LoadedRules, load_sources
from hulldown.play.loading.sources import parts as shipped_parts
from hulldown.publish.rulebook.page import capital, joined, listed, mark, plain, term

D = TypeVar("D", bound=s.Declaration)
_HEADING = re.compile(r"([^.]{2,50})(?:\. (.+))?")  # a few words, which a remark may follow
_INITIALS = re.compile(r"\b[A-Z]{2,}(?= ?\(\d)")  # of a trait, such as AP(2)


def is_a_sentence(call: s.Call) -> bool:
    """Then it begins where its subject does."""
    return bool(call.arguments) and call.at == call.arguments[0].at


def spaced(name: str) -> str:
    return plain(name).replace("_", " ")


def labels_of(loaded: LoadedRules) -> dict[str, str]:
    """What players read in place of names: a `call` line's words, or else those of a spreadsheet's row."""
    things = loaded.merged.declarations
    charts = [thing for thing in things if isinstance(thing, s.Chart)]
    tabled = {as_name(title): title for chart in charts for title in chart.titles}
    keys = (
        (row.low.word, row.printed[0])
        for it in charts
        for row in it.rows
        if row.printed and isinstance(row.low, s.Name)
    )
    tabled |= {word: printed for word, printed in keys if printed[1:] != word[1:].replace("_", " ") and printed}
    tabled |= {it.name: printed for it in things if (printed := getattr(it, "printed", ""))}
    cells = [text for it in charts for row in it.rows for text in row.printed]
    cells += [field.printed for it in things if isinstance(it, s.Data) for field in it.fields]
    tabled = {it.lower(): it for it in _INITIALS.findall(" ".join(cells))} | tabled
    return {name: plain(words) for name, words in (tabled | loaded.ruleset.labels).items()}


def ours(prose: str) -> str:
    """What an author owns up to having added, which is kept even where the rest of the prose is not."""
    return " ".join(x for x in re.split(r"(?<=\.) ", plain(prose)) if re.search(r"(?i)\bours?\b", x))


def _key(thing: s.Declaration) -> tuple[int, str, str]:
    return thing.layer, shelf(thing), thing.name


class Printing:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.loaded = rules, configuration_of(rules).loaded
        self.ruleset, self.layers = self.loaded.ruleset, self.loaded.merged.layers
        self.declared = self.loaded.merged.declarations
        self.in_force = [thing for thing in self.declared if not thing.removed]
        self.chosen = configuration_of(rules).chosen
        self.options = {name: self.chosen.get(name, each[0]) for name, each in rules.options.items()}
        self._shipped_parts = {str(path) for path in shipped_parts().values()}
        self._labels = labels_of(self.loaded)
        self._things = {_key(thing): thing for thing in self.declared}
        self._parts: dict[int, list[s.Node]] = {}
        self._anchors, seen = {}, Counter[str]()
        for thing in self.declared:
            letters = unicodedata.normalize("NFKD", thing.name.lower()).encode("ascii", "ignore").decode()
            slug = "-".join((thing.noun, *re.findall("[a-z0-9]+", letters)))
            self._anchors[_key(thing)] = slug + (f"--{seen[slug]}" if seen[slug] else "")
            seen[slug] += 1
        self._symbols = {(x.layer, x.noun, x.name): x for x in self.ruleset.symbols}
        procedures = self.ruleset.procedures
        self.unit_names = {name.name for each in procedures for name in each.parameters if name.type == UNIT}

    def each(self, kind: type[D], *nouns: str) -> list[D]:
        return [x for x in self.in_force if isinstance(x, kind) and (not nouns or x.noun in nouns)]

    def anchor(self, thing: s.Declaration | m.Symbol | None) -> str:
        declared = self.declaration(thing) if isinstance(thing, m.Symbol) else thing
        return self._anchors[_key(declared)] if declared else ""

    def declaration(self, symbol: m.Symbol) -> s.Declaration | None:
        return self._things.get((symbol.layer, "rule" if isinstance(symbol, m.Rule) else "name", symbol.name))

    def symbol(self, thing: s.Declaration) -> m.Symbol | None:
        return self._symbols.get((thing.layer, thing.noun, thing.name))

    def called(self, name: str) -> str:
        return self._labels.get(name) or spaced(name)

    def title(self, thing: s.Declaration) -> str:
        return plain(thing.name) if isinstance(thing, s.Rule | s.Example) else capital(self.called(thing.name))

    def pack(self, layer: int) -> str:
        return plain(self.layers[layer].title or self.layers[layer].name)

    def marked(self, thing: s.Declaration) -> str:
        """Which packs added or changed it."""
        notes = [f"House rule: {self.pack(thing.layer)}"] if thing.layer else []
        if thing.edited_by:
            notes.append(f"{'replaced' if thing.replaced else 'changed'} by {listed(map(self.pack, thing.edited_by))}")
        return capital("; ".join(notes))

    def flag(self, thing: s.Declaration) -> str:
        """A short mark, if any pack added or changed it."""
        return mark("house rule" if self.marked(thing) else "")

    def cite(self, thing: s.Declaration) -> str:
        return joined(term(self.title(thing), self.anchor(thing)), self.flag(thing))

    def hung_on(self, hosts: Iterable[m.Symbol | None], *verbs: str) -> list[s.Declaration]:
        """The rules with clauses on any of these."""
        clauses = (clause for host in hosts if isinstance(host, m.Value | m.Procedure) for clause in host.clauses)
        rules = dict.fromkeys(clause.rule for clause in clauses if not verbs or clause.verb in verbs)
        found = (self.declaration(rule) for rule in rules)
        return [rule for rule in found if rule and not rule.removed and _key(rule) not in self._for_programs]

    def hosts_of(self, rule: s.Declaration) -> list[m.Value | m.Procedure]:
        """What a rule's clauses hang on."""
        return self._hosts.get(_key(rule), [])

    @cached_property
    def _hosts(self) -> dict[tuple[int, str, str], list[m.Value | m.Procedure]]:
        hosts = defaultdict(list)
        for host in self.ruleset.hosts:
            for rule in dict.fromkeys(clause.rule for clause in host.clauses):
                hosts[rule.layer, "rule", rule.name].append(host)
        return hosts

    def parts(self, thing: s.Declaration) -> list[s.Node]:
        """It and all within it. A type of unit is asked about once for each of its heirs."""
        if id(thing) not in self._parts:
            self._parts[id(thing)] = list(nodes(thing))  # which keeps it alive, and so its id its own
        return self._parts[id(thing)]

    def variables(self, thing: s.Declaration) -> set[str]:
        """The names that stand for something else in it, such as a parameter that is called tank."""
        parts = self.parts(thing)
        names = {x.name for x in parts if isinstance(x, s.Parameter | s.Let | s.ForEach | s.Create)}
        names |= {x.alias for x in parts if isinstance(x, s.Select)} | {getattr(thing, "key", "")}
        for host in self.hosts_of(thing):
            inherited = host.inherited if isinstance(host, m.Procedure) else ()
            names |= {x.name for x in (*host.parameters, *inherited)} - {x.name for x in getattr(host, "results", ())}
        return names

    @cached_property
    def callers(self) -> dict[str, list[s.Declaration]]:
        """What runs each step, by the step's name."""
        found = defaultdict(list)
        for thing in self.in_force:
            for step in (it.step for it in self.parts(thing) if isinstance(it, s.Perform)):
                if isinstance(step, s.Name | s.Call):
                    found[step.word if isinstance(step, s.Name) else step.name].append(thing)
        return found

    @cached_property
    def verbs(self) -> set[str]:
        """The names that some line uses as one, as in `the attacker beats the defender`."""
        return {x.name for it in self.in_force for x in self.parts(it) if isinstance(x, s.Call) and is_a_sentence(x)}

    @cached_property
    def adjectives(self) -> set[str]:
        """The names that some line puts after `is`."""
        tests = (x for it in self.in_force for x in self.parts(it) if isinstance(x, s.Phrase) and x.form is ops.IS)
        return {it.operands[1].word for it in tests if isinstance(it.operands[1], s.Name)}

    def hosts_in(self, thing: s.Declaration) -> list[m.Symbol | None]:
        """Itself, and the rolls and choices in it."""
        spots = {(part.name, part.at) for part in nodes(thing) if isinstance(part, s.Roll | s.Offer)}
        return [self.symbol(thing), *(x for x in self.ruleset.procedures if spots and (x.name, x.at) in spots)]

    def naming(self, thing: s.Declaration) -> list[s.Declaration]:
        """The rules and definitions that speak of a class, a terrain or a type of unit by name."""
        if thing.noun not in ("unit", "class", "terrain"):
            return []
        return [*{id(it): it for name in (thing.name, plural(thing.name)) for it in self._mentioned[name]}.values()]

    def taken_as_read(self, thing: s.Declaration) -> list[s.Value]:
        """The values with no description that it reads, and that its own speaks of, as in "at half strength"."""
        if not thing.prose:
            return []
        read = (self._undescribed[name] for name in sorted(mentions(thing) & self._undescribed.keys()))
        return [it for it in read if re.search(rf"\b{re.escape(self.called(it.name))}\b", thing.prose, re.IGNORECASE)]

    @cached_property
    def _undescribed(self) -> dict[str, s.Value]:
        return {it.name: it for it in self.each(s.Value) if not (it.prose or self.is_for_programs(it))}

    def reading(self, keyword: str) -> list[s.Declaration]:
        """The rules and definitions that ask after a word such as fearless, which nothing declares."""
        is_keyword = keyword in self.ruleset.words or keyword in self.loaded.checker.names.rated
        return self._mentioned[keyword] if is_keyword else []

    @cached_property
    def _mentioned(self) -> dict[str, list[s.Declaration]]:
        found = defaultdict[str, list[s.Declaration]](list)
        for thing in self.in_force:
            if isinstance(thing, s.Rule | s.Value | s.Condition) and _key(thing) not in self._for_programs:
                for name in mentions(thing) - self.variables(thing):
                    found[name].append(thing)
        return found

    @cached_property
    def columns(self) -> dict[str, int]:
        """The place of each figure of units. A change moves a figure to the end, but these keep the game's order."""
        kinds = (*self.each(s.Data, "unit"), *self.each(s.Data, "class"), *self.declared)
        versions = (x for each in kinds for x in (self.original(each), each) if isinstance(x, s.Data))
        names = dict.fromkeys(field.name for each in versions for field in each.fields)
        return {name: place for place, name in enumerate(names)}

    def original(self, thing: s.Declaration) -> s.Declaration | None:
        """As the game has it, without the packs."""
        return self._originals.get(_key(thing)) if thing.edited_by else thing

    @cached_property
    def _originals(self) -> dict[tuple[int, str, str], s.Declaration]:
        game = load_sources(self.loaded.sources[:1], self.loaded.files)
        return {_key(thing): thing for thing in game.merged.declarations if not thing.edited_by}

    def is_described_part(self, thing: s.Declaration) -> bool:
        """Whether it comes unaltered from a shipped part, whose descriptions say all that a player needs."""
        return bool(thing.prose) and not thing.edited_by and thing.at.file in self._shipped_parts

    def is_for_programs(self, thing: s.Declaration) -> bool:
        return _key(thing) in self._for_programs

    @cached_property
    def _for_programs(self) -> set[tuple[int, str, str]]:
        """What only guides bots: no rule of play leads to it."""
        # Each name's definition, and the rules that modify nothing but values.
        values = defaultdict[str, list[s.Declaration]](list)
        for thing in self.in_force:
            if isinstance(thing, s.Value | s.Function):
                values[thing.name].append(thing)
            elif thing.noun == "rule" and all(x.noun == "value" for x in self.hosts_of(thing)):
                for host in self.hosts_of(thing):
                    values[host.name].append(thing)

        def reach(names: set[str], skip: str) -> set[str]:
            return reachable(names, lambda name: mentions(tuple(values.get(name, ())), skip))

        defining = {_key(thing) for things in values.values() for thing in things}
        play = tuple(x for x in self.in_force if not isinstance(x, s.Example) and _key(x) not in defining)
        suggested = tuple(part.suggested for part in nodes(play) if isinstance(part, s.Parameter))
        unread = reach({*FOR_PROGRAMS, *mentions(suggested)}, "") - reach(mentions(play, "suggested"), "suggested")
        return defining - {_key(thing) for name, things in values.items() if name not in unread for thing in things}

    def chapters(self, things: Iterable[s.Declaration]) -> dict[str, tuple[str, list[s.Declaration]]]:
        """Each with its opening words, in the author's order and under the author's headings. Each pack is one."""
        files = list(self.loaded.texts)
        stood = [((self.original(x) or x).at, x) for x in things if _key(x) not in self._for_programs]
        stood.sort(key=lambda x: (x[1].layer, files.index(x[0].file) if x[0].file in files else len(files), x[0].line))
        chapters: dict[str, tuple[str, list[s.Declaration]]] = {}
        for at, thing in stood:
            above = [comment for line, comment in self._comments.get(at.file, ()) if line < at.line]
            headings = [found for comment in above if (found := _HEADING.fullmatch(comment))]
            if thing.layer:
                title, lead = f"House rules: {self.pack(thing.layer)}", plain(self.layers[thing.layer].prose)
            elif headings:
                title, lead = headings[-1][1], ours(headings[-1][2] or "")
            else:
                own_file = at.file in files[1 : len(self.loaded.sources[0].texts)]
                title = capital(spaced(PurePath(at.file).stem)) if own_file else "The rules"
                lead = ours(" ".join(above))
            chapters.setdefault(title, (lead, []))[1].append(thing)
        return chapters

    @cached_property
    def _comments(self) -> dict[str, list[tuple[int, str]]]:
        """Those of each file that stand alone between blank lines."""
        comments = defaultdict(list)
        for file, text in self.loaded.texts.items():
            lines = ["", *text.splitlines(), ""]
            for number, line in enumerate(lines):
                if line.startswith("# ") and not (lines[number - 1] + lines[number + 1]).strip():
                    comments[file].append((number, plain(line[2:]).strip()))
        return comments
