"""What saves and campaign files share: how they are written and read, and the rules that they hold."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from hulldown.documents.document import Document, read_document
from hulldown.documents.formats import Format
from hulldown.documents.kinds import FileKind, taken_for
from hulldown.documents.problems import RulesError, Span, raise_any, refusal
from hulldown.documents.schemas import validate
from hulldown.documents.texts import Name, Text, read
from hulldown.language.editions import FIRST, LATEST, LATEST_TABLES
from hulldown.play.configuration import Configuration
from hulldown.play.loading.loaded import LoadedRules, load_sources
from hulldown.play.loading.sources import Source, parts
from hulldown.play.plugins.catalogue import discover
from hulldown.play.saves.migrations import POSITION, SAVE, distinct_name

DAMAGED = "it was cut short or damaged; use an earlier copy"


def record_text(data: dict[str, Any]) -> str:
    """In ASCII, so that nothing between here and the next reading can change a character."""
    # A name that was not UTF-8 on its disk holds halves of characters, which JSON cannot.
    return json.dumps(json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace")), indent=1) + "\n"


def read_record(file: Name | Text, kind: Format, files: bool = True) -> Document:
    """A save or a campaign file, brought up to date and valid against its schema."""
    if not files and not isinstance(file, Text):
        raise refusal("wrong-file", Span(), "no file may be read here", f"give the text of the {kind.noun}")
    text = read(file)
    with taken_for(text, FileKind.SAVE if kind is SAVE else FileKind.CAMPAIGN):
        document = _document(text, kind.noun)
    kind.upgrade(document)
    POSITION.upgrade(document, "position")
    # Nobody types these files, so whatever is wrong is damage.
    raise_any([replace(it, code=f"damaged-{kind.noun}", hint=DAMAGED) for it in validate(document, kind.noun)])
    return document


def _document(text: Text, noun: str) -> Document:
    try:
        document = read_document(text.text, text.file if text.file.lower().endswith(".json") else text.file + ".json")
    except RulesError as fault:
        first = fault.problems[0]
        at = Span(text.file, first.line, first.column)
        raise refusal(f"damaged-{noun}", at, f"this {noun} cannot be read: {first.message}", DAMAGED) from None
    if not isinstance(document.data, dict) or document.data.get("format") != f"hulldown-{noun}":
        what, writer = ("saved game", "save") if noun == "save" else ("campaign file", "campaign start")
        raise refusal("wrong-file", Span(text.file, 1, 1), f"this is not a {what}", f"give a file that {writer} wrote")
    return document


class Binder:
    """Puts files into one record, each under its name alone: a folder's name can tell who its owner is."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def text(self, text: Text) -> dict[str, Any]:
        return {"file": distinct_name(text.file, self._names), "text": text.text}

    def texts(self, named: Iterable[tuple[str, Text]]) -> dict[str, Any]:
        return {name: self.text(text) for name, text in named}

    def rules(self, loaded: LoadedRules) -> list[dict[str, Any]]:
        sources: list[dict[str, Any]] = [
            {"name": source.name, "needs": list(source.needs), "files": list(map(self.text, source.texts))}
            | ({"tables": self.texts(source.tables), "table_edition": source.table_edition} if source.tables else {})
            for source in loaded.sources
            if not source.built
        ]
        sources[0] |= {"edition": loaded.edition, "functions": loaded.function_versions}
        return sources


def texts_from(data: dict[str, Any], key: str = "armies") -> tuple[tuple[str, Text], ...]:
    return tuple((name, Text(**text)) for name, text in data.get(key, {}).items())


def configuration_from(document: Document, files: bool, noun: str, edition: int = LATEST) -> Configuration:
    entries, at = document.data["rules"], document.key_span("rules")
    game = entries[0]["name"]
    if entries[0].get("edition", LATEST) > LATEST or any(it.get("table_edition", 0) > LATEST_TABLES for it in entries):
        message = f"this {noun}'s rules are in a newer edition of the language than this program reads"
        raise refusal("newer-format", at, message, "install a newer release of Hulldown")
    shipped = [*discover().rule_files(game), *discover().packs(game).values(), *parts().values()]
    shipped += (path for name, path in discover().classics().items() if name == game)

    def located(text: Text) -> Text:
        """One that is still shipped is that file, and so is compiled only once. Several may have its name."""
        name = re.sub(r" \(\d+\)(?=\.\w+$)", "", text.file)  # without what `distinct_name` added
        twins = (read(path) for path in shipped if path.name == name and path.is_file())
        return next((twin for twin in twins if twin.text == text.text), text)

    sources = []
    for entry in entries:
        texts = tuple(located(Text(**file)) for file in entry["files"])
        source = Source(entry["name"], texts, tuple(entry["needs"]), texts_from(entry, "tables"))
        sources.append(replace(source, table_edition=entry.get("table_edition", FIRST)) if source.tables else source)
    if any(not 0 < need < place for place, source in enumerate(sources) for need in source.needs):
        raise refusal(f"damaged-{noun}", at, f"this {noun}'s packs are out of order", DAMAGED)
    pinned = discover().pinned(game, entries[0].get("functions", {}))
    sources[0] = replace(sources[0], edition=edition, functions=pinned)
    return Configuration(load_sources(sources, files), document.data["options"])
