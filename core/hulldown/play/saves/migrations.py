"""The formats of saves and campaign files, with the way from each of its versions to the next.

A migration knows only the two versions that it joins, and is never changed once it is released.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any

from hulldown.documents.formats import Format

Data = dict[str, Any]


def _texts(data: Data) -> Iterator[Data]:
    for source in data["rules"]:
        yield from (*source["files"], *source.get("tables", {}).values())
    for holder in (data, *data.get("scenarios", ())):
        yield from holder.get("armies", {}).values()
    yield from data["scenarios"] if "scenarios" in data else [data["scenario"]]


def _names_and_versions(data: Data) -> None:
    """Files lose their folders, and the rules say which edition and which functions they were played with."""
    names: dict[str, str] = {}
    for text in _texts(data):
        text["file"] = distinct_name(text["file"], names)
    data["rules"][0] |= {"edition": 1, "functions": {}}


def distinct_name(file: str, names: dict[str, str]) -> str:
    """A file's name without its folder. `names` holds those given so far, by path."""
    if file not in names:
        name, count = PureWindowsPath(file), 1  # which takes either kind of slash
        bare = name.name
        while bare and bare in names.values():
            count += 1
            bare = f"{name.stem} ({count}){name.suffix}"
        names[file] = bare
    return names[file]


def _frames_in_the_languages_terms(position: Data) -> None:
    """The compiler's own variables are sorted into loops, rolls and so on, or dropped where they can be worked out."""
    ids = [unit["id"] for unit in position["units"]]

    def actor(number: int) -> Data:
        return {"abandoned": True} if number < 0 else {"actor": ids[number - 1]} if number else {}

    position |= actor(position["counters"].pop("actor", 0))
    for frame in position["stack"]:
        old, frame["variables"] = frame["variables"], {}
        for key, value in old.items():
            name = key.partition("#")[0]
            if name.startswith("each "):
                frame.setdefault("loops", []).append({"over": value, "done": old[key.replace("each", "done", 1)]})
            elif name == "repeats left":
                frame.setdefault("loops", []).append({"left": value})
            elif name == "the chooser":
                frame["chooser"] = value
            elif name == "actor before" or (name == "actor" and isinstance(value, int)):
                frame |= actor(value)
            elif name.startswith("rerolled by ") and value:
                frame.setdefault("rerolled_by", []).append(key.removeprefix("rerolled by "))
            elif name in ("dice left", "drawn from") or _holds_sizes(frame, list(old), key):
                frame[{"dice": "dice_sizes"}.get(name, name.replace(" ", "_"))] = value
            elif name not in ("acting before", "phase before") and not name.startswith(("done ", "rerolled by ")):
                frame["variables"][key] = value
    for copy in position.get("secrets", {}).values():
        _frames_in_the_languages_terms(copy)


def _holds_sizes(frame: Data, keys: list[str], key: str) -> bool:
    """A roll of mixed dice kept their sizes just before its count. Any other `dice` is the rules' own."""
    is_result = key == "dice" and frame["in"].partition(",")[0] == "roll dice"
    return key.partition("#")[0] == "dice" and keys[-2:] == [key, "dice left"] and not is_result


POSITION = Format("save", (_frames_in_the_languages_terms,))
SAVE = Format("save", (_names_and_versions,))
CAMPAIGN = Format("campaign", (_names_and_versions,))
