"""Puts packs in order over a game: each once, after those that it needs, and with the tables that it names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hulldown.documents.problems import RulesError, Span, quoted, refusal, suggest
from hulldown.documents.texts import Name, Text, beside, is_document, is_table, names_a_file, read
from hulldown.language.syntax.parser import parse
from hulldown.play.loading.sources import (
    Source,
    header_of,
    local_paths,
    name_of,
    parts,
    read_or_hint,
)
from hulldown.play.plugins.catalogue import discover


class PackStack:
    def __init__(self, game: Source, files: bool) -> None:
        self.files = files
        self.sources = [game]
        self.shipped = discover().packs(game.name)

    def find(self, name: Name, at: Span, files: bool) -> Text:
        if files and names_a_file(name):
            return read_or_hint(name, self.shipped)
        for path in (self.shipped.get(str(name).lower()), *local_paths(name, files)):
            if path and path.is_file():
                return read(path)
        hint = suggest(str(name), self.shipped) if self.shipped else "give the path of its file"
        raise refusal("unknown-pack", at, f"{self.sources[0].name} has no pack called {name}", hint)

    def add(self, text: Text, trail: Sequence[str]) -> int:
        """Returns its place. A copy of a pack under another name is the same pack."""
        for place, source in enumerate(self.sources[1:], 1):
            if source.texts[0].text == text.text:
                return place
        if text.text in (needed.text for needed in self.sources[0].texts[1:]):
            return 0
        if self.sources[0].exported:
            from hulldown.play.loading.exports import holds_pack

            if holds_pack(self.sources[0].texts[0], text):
                return 0
        try:
            if Path(text.file) not in parts().values():
                self._check_header(text)
            needs = [
                self._needed(text, name, line.at, trail)
                for line in parse(text.text, text.file)[0].needs
                for name in line.packs
            ]
        except RulesError as fault:
            raise RulesError(quoted(fault.problems, {text.file: text.text})) from None
        everything = {deeper for place in needs for deeper in (place, *self.sources[place].needs)} - {0}
        self.sources.append(Source(name_of(text), (text,), tuple(sorted(everything))))
        return len(self.sources) - 1

    def with_tables(self, given: Sequence[Text]) -> tuple[Source, ...]:
        """A table that is given stands in for any file of its name. If no line names it, it is a pack of units."""
        sources = [replace(source, tables=tuple(self._tables(source, given).items())) for source in self.sources]
        for table in dict.fromkeys(given):
            if not any(table == used for source in sources for _, used in source.tables):
                name = re.sub(r"[^\w. -]", "_", Path(table.file).name)
                pack = Text(f"{table.file} (as a pack)", f'house rules "{name}" for game\nunits from "{name}"\n')
                sources.append(Source(Path(name).stem, (pack,), tuple(range(1, len(self.sources))), ((name, table),)))
        return tuple(sources)

    def _tables(self, source: Source, given: Sequence[Text]) -> dict[str, Text]:
        """Those that are missing are reported when the rules are loaded."""
        tables: dict[str, Text] = {}
        for text in source.texts if not source.exported else ():
            for sheet in parse(text.text, text.file)[0].sheets:
                try:
                    table = self._table(text, sheet.file, sheet.at, given)
                    if table and tables.setdefault(sheet.file, table) != table:
                        raise refusal("duplicate", sheet.at, f"two tables are called {sheet.file}", "rename one")
                except RulesError as fault:
                    raise RulesError(quoted(fault.problems, {text.file: text.text})) from None
        return tables

    def _table(self, naming_it: Text, name: str, at: Span, given: Sequence[Text]) -> Text | None:
        shipped = Path(naming_it.file) in (*self.shipped.values(), *discover().rule_files(self.sources[0].name))
        if table := next((it for it in given if Path(it.file).name.lower() == Path(name).name.lower()), None):
            return table
        if not is_table(name):
            hint = "save it from its spreadsheet with a name that ends in .xlsx or .csv"
            raise refusal("wrong-file", at, f"{name} is not a CSV file or a workbook", hint)
        path = beside(naming_it.file, name, at, "") if self.files or shipped else None
        return read(path) if path else None

    def _check_header(self, text: Text) -> None:
        game = self.sources[0]
        if is_document(text):
            raise refusal("wrong-file", Span(text.file), "this is not a pack of house rules", "give a .rules file")
        header = header_of(text)
        if not header.game:
            hint = f'start it with: house rules "{header.title}" for {game.name}'
            raise refusal("wrong-game", header.at, "this is a whole game, not a pack of house rules", hint)
        if Path(header.game).stem.casefold() not in (game.name.casefold(), Path(game.texts[0].file).stem.casefold()):
            message = f"this pack is for {header.game}, but the game is {game.name}"
            raise refusal("wrong-game", header.at, message, f"if it suits this game, write: for {game.name}")

    def _needed(self, text: Text, name: str, at: Span, trail: Sequence[str]) -> int:
        for place, source in enumerate(self.sources[1:], 1):
            if source.name == name:
                return place
        path = beside(text.file, name, at) if self.files else None
        path = path or (parts().get(name.lower()) if name.lower() not in self.shipped else None)
        needed = read(path) if path else self.find(name, at, files=False)
        if needed.text in (*trail, text.text):
            raise refusal("cycle", at, f"{name} needs this pack in its turn", "merge the two, or drop one needs line")
        return self.add(needed, (*trail, text.text))
