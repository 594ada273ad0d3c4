"""Tells the kinds of file apart, and says which command takes one that was given in place of another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

from hulldown.documents.document import read_document
from hulldown.documents.problems import RulesError, Span, refusal
from hulldown.documents.texts import Text, is_document, is_table


class FileKind(Enum):
    """Each with what it is called, and what to do with one."""

    GAME = "a game's rules", "to play it, run: hulldown play {file}"
    PACK = "a pack of house rules", "give it as --with {file}, or run: hulldown compare {file}"
    EXPORT = "an export of a game's rules", "to play it, run: hulldown play {file}"
    TABLE = "a table", "name its game, and give the table as a pack: GAME --with {file}"
    SCENARIO = "a scenario", "name its game, and give it as the scenario: hulldown play {game} --scenario {file}"
    ARMY = (
        "an army list",
        "to total it, run: hulldown check {file}; to field it, name it in a scenario",
    )
    PLAN = "the plan of a campaign", "to begin it, run: hulldown campaign start {file} NEW_FILE.json"
    CAMPAIGN = "a campaign file", "to go on with it, run: hulldown campaign play {file}"
    SAVE = "a saved game", "to go on with it, run: hulldown play {file}; to go through it: hulldown replay {file}"
    PAGE = "a page to read", "open it in a browser or an editor; hulldown rulebook prints one from a game's rules"


_FORMATS = {"hulldown-save": FileKind.SAVE, "hulldown-campaign": FileKind.CAMPAIGN, "hulldown-ruleset": FileKind.EXPORT}
_HEADING = re.compile(r"""^(?:(house rules)|game) +["“]""", re.IGNORECASE | re.MULTILINE)
_SCENERY = {"first", "board", "table", "options", "sides", "places", "map", "terrain", "edges", "features"}


def kind_of(text: Text) -> FileKind | None:
    """By what a file holds, since it may be misnamed."""
    if not is_document(text) and (heading := _HEADING.search(text.text)) and not _is_page(text):
        return FileKind.PACK if heading[1] else FileKind.GAME
    if is_table(text):
        return FileKind.TABLE
    if stated := re.search(r'"format"\s*:\s*"(hulldown-\w+)"', text.text[:200]):  # even if it is damaged
        return _FORMATS.get(stated[1])
    if not (keys := _keys(text)).keys() & {"game", "format", "declarations", "units", "scenarios"}:
        return FileKind.PAGE if _is_page(text) else None
    if "format" in keys or "declarations" in keys:
        return _FORMATS.get(str(keys.get("format", "hulldown-ruleset")))
    return FileKind.PLAN if "scenarios" in keys else FileKind.ARMY if _is_army(keys) else FileKind.SCENARIO


@contextmanager
def taken_for(text: Text, *kinds: FileKind) -> Iterator[None]:
    """If a file cannot be used because it is of another kind, that is said in place of all else."""
    try:
        yield
    except RulesError:
        # A list of units that lacks their sides may be a faulty scenario as well as an army list, and the reverse.
        alike = {FileKind.SCENARIO, FileKind.ARMY}
        if (kind := kind_of(text)) in (None, *kinds) or (kind in alike and alike & set(kinds) and _is_doubtful(text)):
            raise
        assert kind
        raise misplaced(text, kind, kinds[0].value[0]) from None


def misplaced(text: Text, kind: FileKind, wanted: str) -> RulesError:
    noun, advice = kind.value
    game = str(_keys(text).get("game", "GAME")) if kind is FileKind.SCENARIO else ""
    file, game = (word if re.fullmatch(r"[\w./\\:+-]+", word) else f'"{word}"' for word in (text.file, game))
    return refusal("wrong-file", Span(text.file), f"this is {noun}, not {wanted}", advice.format(file=file, game=game))


def _is_page(text: Text) -> bool:
    return text.file.lower().endswith((".html", ".htm", ".md", ".markdown"))


def _keys(text: Text) -> dict[str, Any]:
    try:
        data = read_document(text.text, text.file).data
    except RulesError:
        return {}
    return {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}


def _is_doubtful(text: Text) -> bool:
    keys = _keys(text)
    units = [unit for unit in keys["units"] if isinstance(unit, dict)] if isinstance(keys.get("units"), list) else []
    counted, placed = (any(key.lower() == word for unit in units for key in unit) for word in ("count", "at"))
    return bool(units) and not (counted or "side" in keys if _is_army(keys) else placed or keys.keys() & _SCENERY)


def _is_army(data: dict[str, Any]) -> bool:
    """A list has units and nothing that sets a scene. Unlike a scenario's, its units have no side and no place."""

    def has(entry: object, *keys: str) -> bool:
        return isinstance(entry, dict) and any(key.lower() in keys for key in entry)

    if data.keys() & _SCENERY:
        return False
    lists = {key: value for key, value in data.items() if isinstance(value, list) and key != "markers"}
    entries = [entry for value in lists.values() for entry in value]
    listing = bool(entries or lists.keys() - {"units"})  # only an army list has groups, be they empty
    return "side" in data or (listing and not any(has(entry, "side", "at") for entry in entries))
