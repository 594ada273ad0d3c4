"""A game with its packs: read, layered and checked, and compiled for each set-up that is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from hulldown.compiler.layout import Specialisation
from hulldown.documents.problems import Problem, RulesError, Span, either, error, quoted, refusal, suggest
from hulldown.documents.texts import Name, Text, names_a_file, read
from hulldown.language import ops
from hulldown.language.check.checker import Checker
from hulldown.language.model import Option, Track, Value
from hulldown.language.packs import precedence
from hulldown.language.packs.layers import lay_over, upsets
from hulldown.language.syntax import nodes as syntax
from hulldown.language.syntax.lexer import Contest
from hulldown.language.syntax.parser import parse
from hulldown.language.syntax.prose import BOOK_FILES
from hulldown.language.syntax.vocabulary import Vocabulary
from hulldown.language.types import Type
from hulldown.play.engine.naming import written
from hulldown.play.engine.runtime import Runtime
from hulldown.play.loading.sources import Source, parts
from hulldown.play.plugins.catalogue import discover
from hulldown.play.scenarios.armies import find, find_army
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import ScenarioBundle, scenario_from

_MOST_RUNTIMES = 16
_IN_USE: WeakValueDictionary[object, LoadedRules] = WeakValueDictionary()


class _Checked(NamedTuple):
    checker: Checker
    problems: list[Problem]
    contests: tuple[Contest, ...]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]


class LoadedRules:
    """Raises RulesError if the rules have an error. `warnings` holds the lesser problems."""

    def __init__(self, sources: Sequence[Source], files: bool = True, blaming: bool = True) -> None:
        self.files = files  # whether any that are not shipped may be read
        self.sources = tuple(sources)
        self.name, self.edition = sources[0].name, sources[0].edition
        self.texts = {text.file: text.text for source in sources for text in source.texts}
        self.texts |= {table.file: table.text for source in sources for _, table in source.tables}
        self.exported_options: dict[str, str] = {}
        self._exported_scenarios: dict[str, Text] | None = None
        self._runtimes: dict[object, Runtime] = {}
        problems: list[Problem] = []
        try:
            problems = self._check()
        except RecursionError:
            hint = "use fewer values that are defined by other values"
            problems.append(error("too-large", Span(sources[-1].texts[0].file), "these rules nest too deeply", hint))
        else:
            problems += self._blame(problems) if blaming else ()
        # Whoever needs a part need not use all of it.
        problems = [it for it in problems if it.code != "unused" or Path(it.file) not in parts().values()]
        self.warnings = self.explain([*sources[0].warnings, *problems])
        if any(problem.severity == "error" for problem in problems):
            raise RulesError(self.warnings)
        self.ruleset = self.checker.ruleset

    def _blame(self, problems: list[Problem]) -> Iterator[Problem]:
        """Point to each pack that has no error of its own, and without which there would be none at all."""
        errors = [problem for problem in problems if problem.severity == "error"]
        if not errors or any(problem.code in ("conflict", "syntax") for problem in errors):
            return
        needed = {place for source in self.sources for place in source.needs}
        for place, source in enumerate(self.sources):
            own = {text.file for text in (*source.texts, *dict(source.tables).values())}
            if place and place not in needed and not any(problem.file in own for problem in errors):
                with suppress(RulesError):
                    LoadedRules(
                        part_of(self.sources, [n for n in range(len(self.sources)) if n != place]), self.files, False
                    )
                    yield from upsets(self.merged, place + len(self.merged.layers) - len(self.sources))

    def _check(self) -> list[Problem]:
        """A declared name beats a keyword. But where only the keyword makes sense, the rules still load."""
        best = first = self._reading(())
        if first.errors and first.contests:
            for yielding in dict.fromkeys((tuple(precedence.at_fault(first.contests, first.errors)), first.contests)):
                if yielding and best.errors and len((other := self._reading(yielding)).errors) < len(best.errors):
                    best = other
        self.checker, self.merged = best.checker, best.checker.ruleset.merged
        return best.problems

    def _reading(self, yielding: tuple[Contest, ...]) -> _Checked:
        problems, contests = list(precedence.yielded(yielding)), list[Contest]()
        merged = self._merge(precedence.lines_of(yielding), problems, contests)
        return _Checked(Checker(merged, problems, self.edition), problems, tuple(contests))

    def _merge(
        self, yielding: frozenset[tuple[str, int]], problems: list[Problem], contests: list[Contest]
    ) -> syntax.Merged:
        merged, extra = syntax.Merged((), ()), 0
        for source in self.sources:
            if source.exported:
                from hulldown.play.loading.exports import read_export

                merged, self.exported_options, self._exported_scenarios, *_ = read_export(source.texts[0])
                extra = len(merged.layers) - 1
                continue
            files = [source.built or parse(text.text, text.file)[0] for text in source.texts]
            header = files[0].header or syntax.Header(source.name, at=Span(files[0].file, 1, 1))
            needs = (*range(1, extra + 1), *(place + extra for place in source.needs))
            chapters = tuple(chapter for file in files for chapter in file.chapters)
            labels = tuple(label for file in files for label in file.labels)
            layer = syntax.Layer(source.name, header.title, header.prose, needs, chapters, labels, at=header.at)
            if any(file.sheets for file in files):
                files += self._tables(
                    source, files, [it for it in merged.declarations if it.layer in (0, *needs)], problems
                )
            names, wider = precedence.names_for(merged, needs, files, self.edition)
            for place, text in enumerate(() if source.built else source.texts):
                files[place], found = parse(text.text, text.file, Vocabulary(names, yielding))
                problems += found
                contests += files[place].contests
                if wider != names:
                    others = parse(text.text, text.file, Vocabulary(wider, yielding))[0].contests
                    problems += precedence.overlooked(it for it in others if it not in files[place].contests)
            merged = lay_over(merged, layer, files, problems)
        return merged

    def _tables(
        self, source: Source, files: list[syntax.RuleFile], earlier: list[syntax.Declaration], problems: list[Problem]
    ) -> list[syntax.RuleFile]:
        from hulldown.language.packs.tables.reading import declarations

        tables = dict(source.tables)
        for sheet in (sheet for file in files for sheet in file.sheets if sheet.file not in tables):
            hint = "put it in the same folder as this file" if self.files else "give its text along with the packs"
            problems.append(error("missing-file", sheet.at, f"there is no table called {sheet.file}", hint))
        return declarations(files, tables, earlier, source.table_edition, problems)

    def explain(self, problems: Iterable[Problem], *more: Text) -> list[Problem]:
        """The problems errors first, in the order of their files, each with its line quoted."""
        return _explained(self.texts | {text.file: text.text for text in more}, problems)

    def option(self, name: str, value: object, at: Span, value_at: Span | None = None) -> tuple[Option, str]:
        """An option, and one of its alternatives as the rules spell it. Raises RulesError."""
        options = {option.key: option for option in self.ruleset.options if not option.removed}
        if (option := options.get(name.strip().lower())) is None:
            hint = suggest(name, options) if options else f"{self.name} has no options"
            raise refusal("unknown-option", at, f"there is no option called {name}", hint)
        text = written(value).lower()
        for spelling in (
            text,
            {"true": "yes", "false": "no", "on": "yes", "off": "no"}.get(text),
            text.lstrip("0"),
            f"0{text}",
        ):
            if spelling in option.alternatives:
                return option, spelling
        hint = f"it can be {either(option.alternatives)}"
        raise refusal("bad-option", value_at or at, f"the option {option.key} cannot be {written(value)}", hint)

    @cached_property
    def scenarios(self) -> Mapping[str, Path | Text]:
        """The game's own by name, the default first. A rule file that only shares a game's name has not that game's."""
        if self._exported_scenarios is not None:
            return self._exported_scenarios
        return discover().scenarios(self.name) if self.installed else dict(self.sources[0].scenarios)

    @cached_property
    def armies(self) -> Mapping[str, Path | Text]:
        """The game's own army lists by name."""
        if self.sources[0].exported:
            from hulldown.play.loading.exports import read_export

            return read_export(self.sources[0].texts[0]).armies
        return discover().armies(self.name) if self.installed else dict(self.sources[0].armies)

    @cached_property
    def listed_tracks(self) -> Mapping[tuple[str, Type | None], Sequence[Track]]:
        """The tracks and markers that players see, by their noun and what they are kept on."""
        listed: dict[tuple[str, Type | None], list[Track]] = {}
        for track in (*self.ruleset.tracks, *self.ruleset.lists):
            if not track.removed and not track.unlisted:
                listed.setdefault(("list" if track.ordered else track.noun, track.on), []).append(track)
        return listed

    @property
    def function_versions(self) -> dict[str, int]:
        """Of the plugin's functions, those that these rules take in a later version than the first."""
        latest = {name: len(versions) for name, versions in discover().functions(self.name).items()}
        return {name: version for name, version in (latest | dict(self.sources[0].functions)).items() if version > 1}

    @property
    def installed(self) -> bool:
        own = [Path(text.file).name for text in self.sources[0].texts]
        shipped = [path.name for path in discover().rule_files(self.name)]
        shipped = [name for name in shipped if name not in BOOK_FILES or name in own]  # an older save has no book
        return bool(shipped) and own[: len(shipped)] == shipped  # any after those are files that it needs

    @property
    def _begins_bare(self) -> bool:
        """A folder of scenarios does not alter how a game begins, unless it would otherwise have no units."""
        if self.installed or not self.sources[0].scenarios:
            return False
        creates = any(term.op is ops.CREATE for term in self.checker.effects.all_terms())
        return creates or not any(kind.noun == "unit" for kind in self.ruleset.kinds)

    def scenario(self, name: Name | Text | None) -> Text:
        """With the army lists that it names. Raises RulesError."""
        text = self.bare_scenario(name)
        if isinstance(text, ScenarioBundle) or "army" not in text.text.lower():
            return text
        lists = self.lists_for(text)
        return ScenarioBundle(text.file, text.text, tuple(lists.items())) if lists else text

    def with_armies(self, name: Name | Text | None, armies: Mapping[str, Name | Text]) -> Text:
        """A scenario in which some sides bring other lists. Raises RulesError."""
        text = self.bare_scenario(name)
        given = {self.side(Scalar(side, Span())): self.army(army) for side, army in armies.items()}
        lists, order = self.lists_for(text, given), [side.name for side in self.ruleset.sides]
        # In the order of the sides, so that ids do not depend on which lists were given.
        ranked = sorted(lists.items(), key=lambda pair: order.index(pair[0]) if pair[0] in order else len(order))
        return ScenarioBundle(text.file, text.text, tuple(ranked))

    def side(self, name: Scalar) -> str:
        sides = [side.name for side in self.ruleset.sides]
        if (side := name.value.strip().lower()) not in sides:
            raise refusal("unknown-side", name.at, f"there is no side called {name.value}", suggest(side, sides))
        return side

    def army(self, name: Name | Text) -> Text:
        return find_army(name, self.armies, self.files)

    def lists_for(self, text: Text, given: Mapping[str, Text] | None = None) -> dict[str, Text]:
        """Each side's army list in a scenario. Those that are `given` take the place of the ones that it names."""
        lists, problems = dict(given or {}), []
        for side, name in scenario_from(text).armies:
            try:
                if side.value.lower() not in lists:
                    lists[side.value.lower()] = find(name, self.armies, self.files)
            except RulesError as fault:
                problems += fault.problems
        if problems:
            raise RulesError(self.explain(problems, text))
        return lists

    def bare_scenario(self, name: Name | Text | None) -> Text:
        if isinstance(name, Text):
            return name
        if name is None:
            found = next(iter(() if self._begins_bare else self.scenarios.values()), Text("", ""))
        elif isinstance(name, str) and name.lower() in self.scenarios:
            found = self.scenarios[name.lower()]
        elif self.files and (names_a_file(name) or Path(name).is_file()):
            return read(name)
        else:
            hint = suggest(str(name), self.scenarios) if self.scenarios else "give the path of its file"
            raise refusal("unknown-scenario", Span(), f"{self.name} has no scenario called {name}", hint)
        return found if isinstance(found, Text) else read(found)

    def runtime(self, setup: Specialisation, probes: tuple[Value, ...] = ()) -> Runtime:
        if (runtime := self._runtimes.get((setup, probes))) is None:
            if len(self._runtimes) >= _MOST_RUNTIMES:
                self._runtimes.clear()
            explain = partial(_explained, self.texts)  # not a method: with no cycle, programs are freed at once
            runtime = Runtime(self.checker.effects, setup, probes, self.name, self.function_versions, explain)
            self._runtimes[setup, probes] = runtime
        return runtime


def _explained(texts: dict[str, str], problems: Iterable[Problem]) -> list[Problem]:
    order = {file: place for place, file in enumerate(texts)}
    return quoted(
        sorted(problems, key=lambda p: (p.severity != "error", order.get(p.file, -1), p.line, p.column)), texts
    )


def part_of(sources: Sequence[Source], kept: list[int]) -> list[Source]:
    """Those at the places `kept`, which must take in all that they need."""
    return [replace(sources[place], needs=tuple(map(kept.index, sources[place].needs))) for place in kept]


def load_sources(sources: Sequence[Source], files: bool) -> LoadedRules:
    """Rules of the same texts that are recent or still in use are used again, with all that is compiled from them."""
    return _recently_loaded(tuple(sources), files, discover())


@lru_cache(maxsize=4)
def _recently_loaded(sources: tuple[Source, ...], files: bool, plugins: object) -> LoadedRules:
    key = sources, files, plugins
    return _IN_USE.get(key) or _IN_USE.setdefault(key, LoadedRules(sources, files))
