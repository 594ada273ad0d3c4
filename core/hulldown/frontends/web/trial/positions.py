"""A position on the Try page: a scenario as plain data, and the changes that can be made to it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import combinations, count
from typing import Any, NamedTuple

import yaml

import hulldown
from hulldown.frontends.service.setups import Setup, Source, deployed
from hulldown.frontends.wording import placed

Position = dict[str, Any]
Where = str | list[float]  # a square or a hex, or a point on a table

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_MAP = re.compile(r"(?m)^map:.*\n?(?:(?:[ \t#].*)?\n|[ \t#].*)*")
_COMPASS = {"hexes": ["N", "NE", "SE", "S", "SW", "NW"], "squares": ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]}
_USUAL_INCHES = 6  # across a feature whose terrain has no size of its own


def as_text(position: Position, file: str = "position.yaml") -> hulldown.Text:
    return hulldown.Text(file, yaml.safe_dump(position, sort_keys=False, default_flow_style=None, width=200))


def _read(scenario: str) -> Position:
    """Without its map, whose ragged rows only Hulldown can read. What else YAML balks at is taken from the view."""
    try:
        return dict(_plain(yaml.load(_MAP.sub("", scenario), yaml.BaseLoader) or {}))
    except yaml.YAMLError:
        return {}


def _plain(data: Any) -> Any:
    """Read as words, since YAML would take 12:30 for 750. Only what is plainly a number is made one."""
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items() if value not in ("", "~", "null")}
    if isinstance(data, list):
        return [_plain(item) for item in data]
    return json.loads(data) if _NUMBER.fullmatch(data or "") else data


def _new_id(position: Position, stem: str) -> str:
    taken = {str(piece.get("id")).lower() for part in ("units", "features") for piece in position.get(part, ())}
    return next(name for number in count(1) if (name := f"{stem}{number}").lower() not in taken)


# For a worker


def opening(setup: Setup) -> Position:
    """The scenario with every piece named and placed, and its terrain listed place by place."""
    game = setup.load().start(setup.scenario, seed=0)
    saved = json.loads(game.saved())
    written, armies = saved["scenario"]["text"], bool(saved.get("armies"))
    position: Position = {"game": game.rules.name, **_read(written)}
    view = game.view()
    for part in ("title", "description"):
        position.pop(part, None)
    if position.pop("map", None) or _MAP.search(written) or "terrain" in position:
        position["board"] = {side: view["board"][side] for side in ("columns", "rows")}
        position["terrain"] = view["terrain"]
    for side in position.get("sides", {}).values():
        side.pop("army", None)
    position["sides"] = {name: side for name, side in position.get("sides", {}).items() if side}
    if armies or not any("at" in unit for unit in position.get("units", ())):
        _muster(game, position, armies)
    for piece in (*position.get("units", ()), *position.get("features", ())):
        stem = str(piece["side"])[0] if "side" in piece else _names(piece["type"])[0]
        piece["id"] = piece.get("id") or _new_id(position, stem)
    return {part: value for part, value in position.items() if value not in ({}, [])}


def _muster(game: hulldown.Game, position: Position, armies: bool) -> None:
    """Take the units from a random deployment, with whatever tracks their army lists gave them."""
    listed = {unit["id"]: unit for part in ("units", "reserves") for unit in game.view()[part]}
    position["units"] = list(map(placed, deployed(game).view()["units"]))
    for unit in position["units"]:
        if markers := listed.get(unit["id"], {}).get("markers"):
            unit["markers"] = markers
    try:
        bare = game.rules.start(as_text(position), seed=0).view()["units"] if armies else []
    except hulldown.RulesError:
        return
    usual = {unit["id"]: unit["tracks"] for unit in bare}
    for unit in (unit for unit in position["units"] if unit["id"] in usual and unit["id"] in listed):
        own = listed[unit["id"]]["tracks"].items()
        if tracks := {name: value for name, value in own if value not in (None, usual[unit["id"]][name])}:
            unit["tracks"] = tracks


class Scene(NamedTuple):
    position: Position
    view: dict[str, Any]
    picture: str
    kinds: dict[str, list[str]]  # the names of the types of unit and of terrain
    labels: dict[str, str]


def first_sound(setup: Setup, positions: list[Position]) -> Scene:
    """The first that the rules accept. If none is, the first one's RulesError is raised."""
    rules, faults = setup.load(), []
    for position in positions:
        try:
            view = rules.start(as_text(position), seed=0).view()
        except hulldown.RulesError as fault:
            faults.append(fault)
            continue
        index = rules.index()
        kinds = {kind: [entry.name for entry in index if entry.kind == kind] for kind in ("unit", "terrain")}
        return Scene(position, view, hulldown.picture(view, rules.drawing, rules.labels), kinds, rules.labels)
    unwritten = partial(replace, file="", line=0, quote="")  # nobody has seen the position as text
    raise hulldown.RulesError(unwritten(it) if it.file == "position.yaml" else it for it in faults[0].problems)


def packs_needed(setup: Setup, position: Position) -> list[str]:
    """The names of the packs without which the position cannot be set out."""
    own = setup.game_alone.packs

    def sound(packs: Iterable[Source]) -> bool:
        try:
            Setup(setup.rules, tuple(packs)).load().start(as_text(position), seed=0)
        except hulldown.RulesError:
            return False
        return True

    picked = [] if sound(own) else [pack for pack in setup.packs if pack not in own]
    packs = (pack for pack in picked if not sound(other for other in setup.packs if other != pack))
    return [pack.file if isinstance(pack, hulldown.Text) else pack for pack in packs]


# Each change gives the positions that it might mean, the likeliest first, and leaves its argument as it was.


def _names(terrain: object) -> list[str]:
    return [str(name) for name in (terrain if isinstance(terrain, list) else [terrain])]


def _pieces(position: Position, name: str) -> Iterator[dict[str, Any]]:
    every = (piece for part in ("units", "features") for piece in position.get(part, ()))
    return (piece for piece in every if str(piece["id"]).lower() == name.lower())


def moved(position: Position, name: str, to: Where) -> Iterator[Position]:
    for piece in _pieces(changed := deepcopy(position), name):
        piece["at"] = to
        yield changed


def turned(position: Position, name: str, view: Mapping[str, Any]) -> Iterator[Position]:
    """One step clockwise."""
    facings = {piece["id"]: piece["facing"] for part in ("units", "features") for piece in view[part]}
    ways, facing = _COMPASS.get(view["board"]["shape"]), facings.get(name)
    for piece in _pieces(changed := deepcopy(position), name):
        if ways:
            piece["facing"] = ways[(ways.index(facing.upper()) + 1) % len(ways) if facing else 0]
        else:
            piece["facing"] = ((facing or 0) + 45) % 360
        yield changed


def removed(position: Position, name: str) -> Iterator[Position]:
    gone = list(_pieces(position, name))
    if gone:
        parts = (part for part in ("units", "features") if part in position)
        left = position | {part: [piece for piece in position[part] if piece not in gone] for part in parts}
        yield left
        yield from _disbanded(left, gone[0].get("side"))


def _disbanded(position: Position, side: object) -> Iterator[Position]:
    """An army's limits hang on tracks that its list gave it, such as each unit's platoon. So without some of those."""
    own = [unit for unit in position.get("units", ()) if unit["side"] == side]
    names = list(dict.fromkeys(name for unit in own for name in unit.get("tracks", {})))
    for dropped in dict.fromkeys([*combinations(names, 1), *combinations(names, 2), tuple(names)]):
        changed = deepcopy(position)
        for unit in (unit for unit in changed["units"] if unit["side"] == side and "tracks" in unit):
            unit["tracks"] = {name: value for name, value in unit["tracks"].items() if name not in dropped}
            if not unit["tracks"]:
                del unit["tracks"]
        yield changed


def tracks_dropped(before: Position, after: Position) -> list[tuple[str, str]]:
    """Each side and track that a change took from units which are still there."""
    now = {unit["id"]: unit.get("tracks", {}) for unit in after.get("units", ())}
    left = (unit for unit in before.get("units", ()) if unit["id"] in now)
    return sorted(
        {(unit["side"], name) for unit in left for name in unit.get("tracks", {}) if name not in now[unit["id"]]}
    )


def cleared(position: Position, place: str) -> Iterator[Position]:
    if place in (terrain := position.get("terrain", {})):
        yield position | {"terrain": {other: names for other, names in terrain.items() if other != place}}


def with_unit(position: Position, kind: str, side: str, at: Where) -> Iterator[Position]:
    """It faces as its friends do, and if the rules insist it joins one of their groups, such as a platoon."""
    units = position.get("units", [])
    facing = next(({"facing": unit["facing"]} for unit in units if unit["side"] == side and "facing" in unit), {})
    unit = {"id": _new_id(position, side[0]), "type": kind, "side": side, "at": at, **facing}
    yield (alone := position | {"units": [*units, unit]})
    held = (pair for friend in units if friend["side"] == side for pair in friend.get("tracks", {}).items())
    for name, value in dict.fromkeys(pair for pair in held if isinstance(pair[1], int)):
        yield position | {"units": [*units, unit | {"tracks": {name: value}}]}
    yield from _disbanded(alone, side)


def painted(position: Position, terrain: str, at: Where, edge: str, over: bool) -> Iterator[Position]:
    """In place of what is there, or `over` it. A second coat takes it off. An edge's terrain goes on the nearest."""
    if isinstance(at, list):
        feature = {"id": _new_id(position, terrain), "type": terrain, "at": at}
        for size in ({}, {"diameter": _USUAL_INCHES}):
            yield position | {"features": [*position.get("features", ()), feature | size]}
        return
    there = _names(position.get("terrain", {}).get(at, []))
    if there == [terrain]:
        yield from cleared(position, at)
    names = [name for name in there if name != terrain] if terrain in there else [*there, terrain]
    yield position | {"terrain": position.get("terrain", {}) | {at: names if over else [terrain]}}
    line, edges = {"type": terrain, "at": at, "facing": edge.rpartition("/")[2]}, position.get("edges", [])
    yield position | {"edges": [other for other in edges if other != line] if line in edges else [*edges, line]}
