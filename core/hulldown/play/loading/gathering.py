"""Gathers all that a game is made of: its files and those that they need, its scenarios, army lists and packs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hulldown.documents.document import read_document
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.problems import Problem, RulesError, Span, quoted, refusal, suggest, warning
from hulldown.documents.texts import Name, Text, beside, is_document, is_table, read
from hulldown.language.syntax.parser import parse
from hulldown.play.loading.loaded import load_sources
from hulldown.play.loading.packs import PackStack
from hulldown.play.loading.sources import (
    Source,
    find_game,
    find_rules,
    game_of,
    header_of,
    parts,
)
from hulldown.play.plugins.catalogue import discover

_NEEDS = re.compile(r"^[^\w\n]*needs\b", re.IGNORECASE | re.MULTILINE)


def gather(rules: Name | Text | Source, packs: Iterable[Name | Text], files: bool = True) -> tuple[Source, ...]:
    """The game, then each pack once, after those that it needs. Without `files`, only what is shipped is read."""
    first = rules if isinstance(rules, Text | Source) else find_rules(rules, files)
    if isinstance(first, Text) and is_table(first):
        hint = f"name its game, and give the table as a pack: GAME --with {first.file}"
        raise refusal("wrong-file", Span(first.file), "a table does not say which game it is for", hint)
    if isinstance(first, Text):
        with taken_for(first, FileKind.GAME, FileKind.PACK, FileKind.EXPORT):
            if not is_document(first) and (header := header_of(first)).game:
                packs, first = (first, *packs), find_game(header.game, header.at, first, files)
            else:
                first = game_of(first)
    stack = PackStack(first if first.exported else _complete(first, files), files)
    problems, tables = [], []
    for pack in packs:
        try:
            if is_table(text := pack if isinstance(pack, Text) else stack.find(pack, Span(), files)):
                tables.append(text)
            else:
                with taken_for(text, FileKind.PACK, FileKind.GAME):
                    stack.add(text, ())
        except RulesError as fault:
            problems += fault.problems
    if problems:
        raise RulesError(problems)
    return stack.with_tables(tables)


def installed_game(text: Text, files: bool) -> Source | None:
    """The installed game that this file is part of, with this text in place of the saved one."""
    for game in discover().games if files and "\0" not in text.file else ():
        mine = [path for path in discover().rule_files(game) if os.path.realpath(path) == os.path.realpath(text.file)]
        if mine:
            saved = gather(game, ())[0]
            return replace(saved, texts=tuple(text if Path(old.file) in mine else old for old in saved.texts))
    return None


def _complete(game: Source, files: bool) -> Source:
    """The game with all that belongs to it. Whatever cannot be used is left out, with a warning."""
    shipped = Path(game.texts[0].file) in (*discover().rule_files(game.name), discover().classics().get(game.name))
    problems: list[Problem] = []
    game = _with_needed(game, shipped, files, problems)
    if files and not shipped:
        scenarios, armies = (tuple(_kept_in(folder, game, problems)) for folder in ("scenarios", "armies"))
        game = replace(game, scenarios=scenarios, armies=armies)
    return replace(game, warnings=tuple(quoted(problems, {text.file: text.text for text in game.texts})))


def _with_needed(game: Source, shipped: bool, files: bool, problems: list[Problem]) -> Source:
    """Needed files become part of the game, so that each can use the others' names."""
    texts, lines = list(game.texts), dict[str, tuple[str, Span]]()
    for text in texts:  # which grows, as needed files need others
        for line in parse(text.text, text.file)[0].needs if _NEEDS.search(text.text) else ():
            for name in line.packs:
                try:
                    if (needed := _needed(game, text, name, line.at, files or shipped)).text not in (
                        it.text for it in texts
                    ):
                        texts.append(needed)
                        lines[needed.file] = name, line.at
                except RulesError as fault:
                    problems += (replace(problem, severity="warning") for problem in fault.problems)
    whole = replace(game, texts=tuple(texts))
    if not lines or shipped or not (errors := _errors(whole, files)) or _errors(game, files):
        return whole
    first = errors[0]
    name, at = lines.get(first.file) or next(iter(lines.values()))
    message = f"the game is loaded without the files that it needs, since {name} does not fit it: {first.message}"
    problems.append(warning("unusable-need", at, message, f"see {Span(first.file, first.line)}: {first.hint}"))
    return game


def _needed(game: Source, text: Text, name: str, at: Span, reading: bool) -> Text:
    packs = parts() | discover().packs(game.name)
    if not (path := (beside(text.file, name, at) if reading else None) or packs.get(name.lower())):
        near = [path.name for path in Path(text.file).parent.glob("*.rules")] if reading else []
        hint = suggest(name, [*near, *packs], "put it in the same folder as this file, or take this line out")
        raise refusal("missing-file", at, f"there is no file called {name}, so the game is loaded without it", hint)
    if is_table(needed := read(path)) or is_document(needed):
        hint = f'write: units from "{name}"' if is_table(needed) else "put it in a folder called scenarios or armies"
        raise refusal("wrong-file", at, f"{name} is not a rule file, so the game is loaded without it", hint)
    return needed


def _errors(game: Source, files: bool) -> list[Problem]:
    try:
        load_sources(PackStack(game, files).with_tables(()), files)
    except RulesError as fault:
        return [problem for problem in fault.problems if problem.severity == "error"]
    return []


def _kept_in(folder: str, game: Source, problems: list[Problem]) -> Iterator[tuple[str, Text]]:
    """The files of a folder beside the game, by name. Several games may share it, so only those that name this one."""
    file, found = game.texts[0].file, set[str]()
    paths = sorted((Path(file).parent / folder).glob("[!.]*"), key=lambda path: (path.stem.lower(), path.name))
    for path in (path for path in paths if path.suffix.lower() in (".yaml", ".yml", ".json")):
        try:
            beside(file, f"{folder}/{path.name}", Span(str(path)))
            if not _is_for(game, text := read(path)):
                continue
            if (name := path.stem.lower()) in found:
                raise refusal("duplicate", Span(text.file), f"another file here is also called {name}", "rename one")
            found.add(name)
            yield name, text
        except RulesError as fault:
            first = fault.problems[0]
            problems.append(replace(first, severity="warning", message=f"this file is left out: {first.message}"))


def _is_for(game: Source, text: Text) -> bool:
    data = read_document(text.text, text.file).data
    named = [str(value) for key, value in data.items() if key.lower() == "game"] if isinstance(data, dict) else []
    if not named:
        raise refusal("no-game", Span(text.file, 1, 1), "it names no game", f"add a line: game: {game.name}")
    return Path(named[0].strip()).stem.casefold() in (game.name.casefold(), Path(game.texts[0].file).stem.casefold())
