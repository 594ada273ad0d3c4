"""What a file says of itself and of other files, however broken the rest of it may be."""

from __future__ import annotations

import json
import re
from pathlib import PurePosixPath

from hulldown.documents.files import TABLES

RULES, SCENARIO, TABLE, ARMY, CAMPAIGN, COMPARISON = "rules", "scenario", "table", "army", "campaign", "comparison"

_GAME = re.compile(r"(?im)^game +[\"“]")
_FOR = re.compile(r'(?im)^house +rules\b.*\bfor +"?([\w-]+)')
_DOCUMENT_FOR = re.compile(r"""(?im)^["']?game["']? *: *["']?([\w-]+)""")
_TABLE = re.compile(r'(?im)^(?:(?:chart|replace)\b[^#\n]*|\w+ +)\bfrom\b.*["“]([^"“”\n]+)["”]')
_NEEDS = re.compile(r"(?im)^(?:[ \t]*needs +|# needs: *)([^#\n]*)")  # a scenario says it in a comment
_ARMY = re.compile(r"""(?im)^[^#\n]*?\barmy["']? *: *["']?([\w.-]+)""")
_TITLE = re.compile(r"""(?im)^(?:(?:game|house +rules) +["“]([^"”\n]+)|title *: *(.+))""")
_WORD = re.compile(r"[\w.-]+")


def plain_name(wanted: str, kind: str) -> tuple[str, str]:
    """The stem and the suffix that a file of this kind would have on a shelf."""
    path = PurePosixPath(wanted.replace("\\", "/"))
    stem = "_".join(re.findall(r"[^\W_]+", path.stem.lower()))[:60] or "untitled"
    return stem, {RULES: ".rules", SCENARIO: ".yaml", ARMY: ".yaml", TABLE: path.suffix.lower()}.get(kind, ".json")


def stem_of(name: str) -> str:
    return PurePosixPath(name).stem


def title_in(text: str) -> str:
    found = _TITLE.search(text)
    return (found[1] or found[2].partition(" #")[0].strip().strip("\"'")).strip()[:100] if found else ""


def retitled(text: str, title: str) -> str:
    if not (found := _TITLE.search(text)):
        return _DOCUMENT_FOR.sub(lambda game: f"title: {json.dumps(title, ensure_ascii=False)}\n{game[0]}", text, 1)
    written = re.sub('["“”„]', "'", title) if found[1] else json.dumps(title, ensure_ascii=False)
    start, end = found.span(1 if found[1] else 2)
    return text[:start] + written + text[end:]


def is_whole_game(text: str) -> bool:
    return bool(_GAME.search(text)) and not _FOR.search(text)


def game_named_in(text: str) -> str | None:
    """The game that a pack, a scenario or a list says it is for."""
    found = _FOR.search(text) or _DOCUMENT_FOR.search(text)
    return found[1].lower() if found else None


def tables_in(text: str) -> dict[str, str]:
    """Each one's name on a shelf, and as the text spells it."""
    return {"".join(plain_name(name, TABLE)): name for name in _TABLE.findall(text)}


def needs_in(text: str) -> list[str]:
    """Packs and parts, as the text spells them."""
    return [name for name in _WORD.findall(" ".join(_NEEDS.findall(text))) if name.lower() != "and"]


def as_file(need: str) -> str:
    return need.lower() if need.lower().endswith((".rules", *TABLES)) else f"{need.lower()}.rules"


def files_named(text: str) -> list[str]:
    """The names that the files which it leans on would have on a shelf."""
    game = [f"{name}.rules"] if (name := game_named_in(text)) else []
    lists = (f"{stem_of(name).lower()}.yaml" for name in _ARMY.findall(text))
    return [*game, *map(as_file, needs_in(text)), *tables_in(text), *lists]


def renamed(text: str, names: dict[str, str]) -> str:
    """With each file that it leans on called by its new name."""

    def word(spelt: str, suffix: str) -> str:
        new = names.get(spelt.lower() + suffix)
        return stem_of(new) if new else names.get(spelt.lower(), spelt)

    def respelt(found: re.Match[str]) -> str:
        if found.re is _TABLE:
            new = names.get("".join(plain_name(found[1], TABLE)), found[1])
        else:
            new = _WORD.sub(lambda it: word(it[0], ".yaml" if found.re is _ARMY else ".rules"), found[1])
        return found.string[found.start() : found.start(1)] + new + found.string[found.end(1) : found.end()]

    for pattern in (_FOR, _DOCUMENT_FOR, _NEEDS, _TABLE, _ARMY):
        text = pattern.sub(respelt, text)
    return text
