"""Prints what a side can see: the board, its key, the roster, tracks and cards."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

from rich.columns import Columns
from rich.text import Text

from hulldown.frontends.cli import common
from hulldown.frontends.cli.drawing import grids
from hulldown.frontends.cli.drawing.legend import Legend, View
from hulldown.frontends.cli.drawing.tabletop import tabletop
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
    for heading, items in _notes(view, in_full):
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


def _settings(tracks: Mapping[str, object], in_full: bool) -> list[str]:
    shown = ((name, value) for name, value in tracks.items() if in_full or (value and value not in ("00:00", "none")))
    return [name if value is True else f"{name} {written(value)}" for name, value in shown]


def _state(unit: View, in_full: bool) -> list[str]:
    """A side is told which of its units the others cannot see."""
    hidden = ["hidden"] if unit.get("hidden") and unit["type"] else []
    return [*unit.get("markers", ()), *_settings(unit.get("tracks", {}), in_full), *hidden]


def _stats(unit: View, legend: Legend) -> list[str]:
    stats = unit.get("stats", {})
    inches = {name: f'{written(value)}"' for name, value in stats.items() if value and name in legend.lengths}
    return _settings(stats | inches, False)


def _off_board(unit: View, with_state: bool) -> str:
    state = [strength(unit), f"with {unit['carrier']}" if unit.get("carrier") else ""]
    state = [*filter(None, state), *_state(unit, False)]
    name = f"{unit['id']} {unit['type'] or '?'}"
    return f"{name} ({', '.join(state)})" if with_state and state else name


def _roster(view: View, legend: Legend, in_full: bool) -> None:
    units = view["units"]
    if not units:
        return
    columns = {
        "Type": [unit["type"] or "?" for unit in units],
        "Figures": [strength(unit).rpartition(" ")[0] for unit in units],
        "At": [written(unit["at"]) if unit["at"] else "" for unit in units],
        "Facing": ["" if unit.get("facing") is None else written(unit["facing"]) for unit in units],
        "State": [", ".join(_state(unit, in_full)) for unit in units],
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


def _notes(view: View, in_full: bool) -> Iterable[tuple[str, list[str]]]:
    for heading, key in (("In reserve", "reserves"), ("Set aside", "aside"), ("Lost", "casualties")):
        for side in view["sides"]:
            units = (unit for unit in view.get(key, ()) if unit["side"] == side)
            yield f"{heading}, {side}", [_off_board(unit, key != "casualties") for unit in units]
    for side, state in view["sides"].items():
        facts = [*state["markers"], *_settings(state["tracks"], in_full)]
        facts += [f"allied with {ally}" for ally in state.get("allies", ())]
        yield side, [*facts, "beaten"] if state["beaten"] else facts
    places = view.get("places", {})
    if grids.has_army(view) or in_full or any("/" in place for place in places):
        yield "Places", [f"{place} ({', '.join(_settings(tracks, False))})" for place, tracks in places.items()]
    yield from _piles(view)
    yield "To come", to_come(view)
    phase = [f"phase {view['phase']}"] if view.get("phase") else []
    yield "Game", phase + _settings(view["tracks"], in_full)


def _card(name: str, faces: str) -> str:
    """A name is usually made of what is printed on the card, which then need not be said again."""
    return " ".join([name, *(face for face in faces.split() if f"_{face}_" not in f"_{name}_")]).strip()


def _piles(view: View) -> Iterable[tuple[str, list[str]]]:
    piles = defaultdict(list)
    for card in view.get("cards", ()):
        piles[f"{card['side']}'s {card['pile']}" if card["side"] else str(card["pile"])].append(card)
    for pile, cards in piles.items():
        seen = [card for card in cards if card["type"]]
        items = [_card(card["id"] or "", card["type"]) for card in seen]
        if len(seen) > 12:
            items = [f"{number} {kind}" for kind, number in Counter(card["type"] for card in seen).items()]
        if unseen := len(cards) - len(seen):
            items.append(f"{unseen} unseen")
        yield pile, items
