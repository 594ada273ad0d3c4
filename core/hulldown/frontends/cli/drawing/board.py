"""Prints what a side can see: the board, its key, the roster, tracks and cards."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

from rich.columns import Columns
from rich.text import Text

from hulldown.documents.english import possessive
from hulldown.frontends.cli import common
from hulldown.frontends.cli.drawing import grids
from hulldown.frontends.cli.drawing.legend import Legend, View
from hulldown.frontends.cli.drawing.tabletop import tabletop
from hulldown.frontends.screen.vocabulary import fact
from hulldown.frontends.wording import written
from hulldown.publish.narration.roll_call import strength, to_come

_SHAPES = {"squares": grids.squares, "hexes": grids.hexes, "table": tabletop}
_GAP = 4


def draw(view: View, legend: Legend, in_full: bool = False) -> None:
    """Without `in_full`, tracks that stand at no, 0, 00:00, none or nothing are left out."""
    screen = common.console()
    width = screen.width if sys.stdout.isatty() else max(screen.width, 200)
    if view["board"] and (shape := _SHAPES.get(view["board"]["shape"])):
        lines = shape(view, legend, width)
        # A board too wide for the terminal comes in strips, since wrapped lines could not be read.
        for left in range(0, max(map(len, lines), default=0), width):
            screen.print(Text("\n").join(line[left : left + width] for line in lines), soft_wrap=True)
        key = legend.key(view["sides"] if grids.has_army(view) or view["markers"] else ())
        if key:
            common.show(flow("Key:", key, screen.width))
    _roster(view, legend, in_full)
    for heading, items in _notes(view, legend, in_full):
        if items:
            common.show(flow(f"{heading}:", map(Text, map(common.printable, items)), screen.width))


def flow(heading: str, items: Iterable[Text], width: int) -> Text:
    """Items after a heading, wrapped between items and never inside one."""
    lines = [Text(common.one_line(heading))]
    for item in items:
        if len(lines[-1]) + 2 + len(item) > width and len(lines[-1]) > len(heading):
            lines.append(Text(" " * len(heading)))
        lines[-1].append("  ").append(common.printable(item.plain) if not item.plain.isprintable() else item)
    return Text("\n").join(lines)


def _settings(tracks: Mapping[str, object], legend: Legend, in_full: bool) -> list[str]:
    shown = ((name, value) for name, value in tracks.items() if in_full or (value and value not in ("00:00", "none")))
    return [legend.called(name) + ("" if value is True else f" {_worded(value, legend)}") for name, value in shown]


def _worded(value: object, legend: Legend) -> str:
    if isinstance(value, list | tuple) and all(isinstance(member, str) for member in value):
        return ",".join(map(legend.called, value))
    return legend.called(value) if isinstance(value, str) else written(value)


def _state(unit: View, legend: Legend, in_full: bool) -> list[str]:
    """A side is told which of its units the others cannot see."""
    hidden = ["hidden"] if unit.get("hidden") and unit["type"] else []
    return [*map(legend.called, unit.get("markers", ())), *_settings(unit.get("tracks", {}), legend, in_full), *hidden]


def _stats(unit: View, legend: Legend) -> list[str]:
    stats = unit.get("stats", {})
    inches = {name: f'{written(value)}"' for name, value in stats.items() if value and name in legend.lengths}
    return _settings(stats | inches, legend, False)


def _off_board(unit: View, legend: Legend, with_state: bool) -> str:
    state = [strength(unit), f"with {unit['carrier']}" if unit.get("carrier") else ""]
    state = [*filter(None, state), *_state(unit, legend, False)]
    name = f"{unit['id']} {legend.called(unit['type'] or '?')}"
    return f"{name} ({', '.join(state)})" if with_state and state else name


def _roster(view: View, legend: Legend, in_full: bool) -> None:
    units = view["units"]
    if not units:
        return
    columns = {
        "Type": [legend.called(unit["type"] or "?") for unit in units],
        "Figures": [strength(unit).rpartition(" ")[0] for unit in units],
        "At": [written(unit["at"]) if unit["at"] else "" for unit in units],
        "Facing": ["" if unit.get("facing") is None else written(unit["facing"]) for unit in units],
        "State": [", ".join(_state(unit, legend, in_full)) for unit in units],
        "Stats": [", ".join(_stats(unit, legend)) if in_full else "" for unit in units],
    }
    kept = {heading: cells for heading, cells in columns.items() if any(cells)}
    if set(kept) == {"Type", "At"} and len(set(kept["Type"])) == 1 and not in_full and _all_drawn(view):
        return  # the board has said it all
    armies = defaultdict(list)
    for unit, *cells in zip(units, *kept.values(), strict=True):
        armies[unit["side"]].append((legend.owned(unit["id"], unit["side"]), *cells))
    rows = [armies[side] for side in sorted(armies, key=lambda side: (*legend.sides, side).index(side))]
    tables = [common.table("Unit", *kept, rows=army) for army in rows]
    screen = common.console()
    # Side by side if they fit, so that a long roster does not push the board off the screen.
    if sum(screen.measure(table).maximum + _GAP for table in tables) <= screen.width:
        common.show(Columns(tables, padding=(0, _GAP)))
    else:
        common.show(common.table("Unit", *kept, rows=chain(*rows)))


def _all_drawn(view: View) -> bool:
    places = [unit["at"] for unit in view["units"]]
    return all(isinstance(place, str) for place in places) and len(set(places)) == len(places)


def _notes(view: View, legend: Legend, in_full: bool) -> Iterable[tuple[str, list[str]]]:
    for heading, key in (("In reserve", "reserves"), ("Set aside", "aside"), ("Lost", "casualties")):
        for side in view["sides"]:
            units = (unit for unit in view.get(key, ()) if unit["side"] == side)
            yield f"{heading}, {legend.called(side)}", [_off_board(unit, legend, key != "casualties") for unit in units]
    for side, state in view["sides"].items():
        facts = [*map(legend.called, state["markers"]), *_settings(state["tracks"], legend, in_full)]
        facts += [f"allied with {legend.called(ally)}" for ally in state.get("allies", ())]
        yield legend.called(side), [*facts, "beaten"] if state["beaten"] else facts
    places = view.get("places", {})
    if grids.has_army(view) or in_full or any("/" in place for place in places):
        yield "Places", [f"{place} ({', '.join(_settings(tracks, legend, False))})" for place, tracks in places.items()]
    yield from _piles(view, legend)
    yield "To come", [fact(it, legend.labels) for it in to_come(view)]
    phase = [f"phase {legend.called(view['phase'])}"] if view.get("phase") else []
    yield "Game", phase + _settings(view["tracks"], legend, in_full)


def _card(name: str, faces: str, legend: Legend) -> str:
    """A name is usually made of what is printed on the card, which then need not be said again."""
    if name and any(face in legend.labels for face in faces.split()):
        return f"{name} ({legend.called(faces.split())})"
    return " ".join([name, *(legend.called(face) for face in faces.split() if f"_{face}_" not in f"_{name}_")]).strip()


def _piles(view: View, legend: Legend) -> Iterable[tuple[str, list[str]]]:
    piles = defaultdict(list)
    for card in view.get("cards", ()):
        pile = legend.called(card["pile"])
        piles[f"{possessive(legend.called(card['side']))} {pile}" if card["side"] else pile].append(card)
    for pile, cards in piles.items():
        seen = [card for card in cards if card["type"]]
        items = [_card(card["id"] or "", card["type"], legend) for card in seen]
        if len(seen) > 12:
            items = [
                f"{number} {fact(kind, legend.labels)}" for kind, number in Counter(it["type"] for it in seen).items()
            ]
        if unseen := len(cards) - len(seen):
            items.append(f"{unseen} unseen")
        yield pile, items
