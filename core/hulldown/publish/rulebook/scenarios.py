"""A rulebook's scenarios, with their maps, and its examples."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from hulldown.authoring.examples.running import Examiner
from hulldown.compiler.board.grid import column_name
from hulldown.documents.problems import RulesError
from hulldown.documents.texts import Name, Text
from hulldown.language.syntax import nodes as s
from hulldown.play.api import playthrough_of
from hulldown.play.engine.naming import written
from hulldown.play.scenarios.reading import Setting
from hulldown.publish.picture.drawing import picture
from hulldown.publish.picture.ink import Ink
from hulldown.publish.rulebook import sentences
from hulldown.publish.rulebook.page import (
    Block,
    Figure,
    Paragraph,
    Section,
    capital,
    filled,
    joined,
    mark,
    plain,
    strong,
)
from hulldown.publish.rulebook.phrases import Phrases
from hulldown.publish.rulebook.printing import Printing, mentions, spaced
from hulldown.publish.rulebook.sentences import sentence

_SKETCH_WIDTH = 72


def examples(printing: Printing) -> list[Block]:
    """Packs can make an example untrue, so under packs each is played, and only those that hold are printed."""
    shown = every = printing.each(s.Example)
    if len(printing.layers) > 1:
        by_author = defaultdict(list)
        gone = {thing.name for thing in printing.declared if thing.removed and not isinstance(thing, s.Example)}
        for example in every:
            if example.name not in gone and not mentions(example) & gone:
                by_author[max((example.layer, *example.edited_by))].append(example)
        shown = []
        for layer, own in by_author.items():
            results = Examiner(printing.loaded, own, layer).results(play=True)
            shown += [example for example, result in zip(own, results, strict=True) if result.passed]
    if not shown:
        return []
    paragraphs: list[Block] = [_example(printing, example) for example in shown]
    lead = "Each uses the game’s usual options, unless it gives others. Units go by short names, such as r1."
    if len(shown) < len(every):
        lead += " Any that these house rules make untrue are left out."
    return [Paragraph(lead), Section("", paragraphs, style="examples")]


def _example(printing: Printing, example: s.Example) -> Paragraph:
    title = strong(printing.title(example).rstrip(".") + ".")
    told = sentences.example(Phrases(printing, example), example)
    return Paragraph(joined(title, mark(printing.marked(example)), plain(example.prose), told))


def scenarios(printing: Printing, chosen: Name | Text | None) -> Iterator[Block]:
    """Raises RulesError for a fault in the chosen one."""
    if chosen is not None:
        yield _scenario(printing, chosen)
        return
    for name in printing.rules.scenarios:
        try:
            yield _scenario(printing, name)
        except RulesError:
            yield Section(capital(spaced(name)), [Paragraph("It cannot be played with these house rules and options.")])


def _scenario(printing: Printing, name: Name | Text) -> Section:
    """As it stands before the first die is rolled or the first choice made."""
    game = printing.rules.start(name, seed=0, dice="manual")
    view, scenario, drawing = game.view(), playthrough_of(game).prepared.scenario, printing.rules.drawing
    facts = [f"{spaced(scenario.first.value)} goes first"] if scenario.first else []
    settings = [("the option ", x) for x in scenario.options] + [("", x) for x in scenario.tracks]
    settings += [(f"for {side.value}, ", x) for side, x in scenario.side_tracks]
    settings += [(f"at {place.value}, ", x) for place, x in scenario.place_tracks]
    for whose, setting in settings:
        value = playthrough_of(game).prepared.options.get(setting.name.value, setting.value.value)
        facts.append(spaced(f"{whose}{setting.name.value} is {value}"))
    tracks = {unit.id.value: unit.tracks for unit in scenario.units if unit.id}
    units = sorted((*view["units"], *view["reserves"]), key=lambda unit: game.sides.index(unit["side"]))
    blocks: list[Block] = [
        Paragraph(plain(scenario.description), "prose"),
        Paragraph(sentence("; ".join(facts)) if facts else ""),
        Figure(picture(view, drawing), sketch(view, Ink(game.sides, drawing))) if view["board"] else Paragraph(""),
        filled(("Side", "Unit", "Type", "At", "Facing", "Notes"), _forces(units, tracks)),
        filled(("Feature", "Terrain", "At", "Size", "Facing"), list(map(_feature, view["features"]))),
    ]
    title = plain(scenario.title) or capital(spaced(PurePath(scenario.file).stem))
    return Section(title, blocks, style="scenario")


def _forces(units: list[dict[str, Any]], tracks: Mapping[str, Sequence[Setting]]) -> list[list[str]]:
    """Units that are alike in all but name share a row."""
    names = defaultdict(list)
    for unit in units:
        at = written(unit["at"]) if unit["at"] else "off the board"
        facing = written(unit["facing"]) if unit["at"] and unit["facing"] is not None else ""
        notes = ", ".join([*unit["markers"], *(f"{x.name.value} {x.value.value}" for x in tracks.get(unit["id"], ()))])
        names[capital(spaced(unit["side"])), spaced(unit["type"]), at, facing, spaced(notes)].append(plain(unit["id"]))
    called = (", ".join(ids) if len(ids) < 4 else f"{len(ids)} of them" for ids in names.values())
    return [[side, ids, *rest] for (side, *rest), ids in zip(names, called, strict=True)]


def _feature(piece: Mapping[str, Any]) -> list[str]:
    terrain = spaced(", ".join(piece["terrain"]))
    return [plain(piece["id"]), terrain, written(piece["at"]), _size(piece), written(piece["facing"] or 0)]


def _size(piece: Mapping[str, Any]) -> str:
    if piece["length"] or piece["width"]:
        return " by ".join(f"{written(piece[name] + piece['diameter'])}″" for name in ("length", "width"))
    return f"{written(piece['diameter'])}″ across"


def sketch(view: Mapping[str, Any], ink: Ink) -> str:
    """A map in characters, with its key."""
    used = [*view["terrain"].values(), *(piece["terrain"] for piece in view["features"])]
    signs: dict[str, str] = {}
    for kind in dict.fromkeys(kind for kinds in used for kind in kinds):
        tries = (ink.terrain_symbol(kind)[:1], *kind, *"123456789")
        signs[kind] = next((sign for sign in tries if sign not in (*signs.values(), ".")), "?")
    lines = (_table if view["board"]["shape"] == "table" else _grid)(view, signs)
    notes = [", ".join(f"{sign} {spaced(kind)}" for kind, sign in signs.items())]
    notes += [f"{spaced(', '.join(kinds))} along {edge}" for edge, kinds in view["edges"].items()]
    notes += [f"{spaced(marker['type'])} at {marker['at']}" for marker in view["markers"]]
    return "\n".join(plain(line).rstrip() for line in (*lines, "", *filter(None, notes))).rstrip()


def _grid(view: Mapping[str, Any], signs: Mapping[str, str]) -> Iterator[str]:
    board = view["board"]
    cells = {place: "".join(signs[kind] for kind in kinds) for place, kinds in view["terrain"].items()}
    for unit in (unit for unit in view["units"] if unit["at"]):
        cells[unit["at"]] = cells.get(unit["at"], "") + f"[{unit['id']}]"
    width = max(map(len, (*cells.values(), "AA"))) + 1
    letters = [column_name(column + 1) for column in range(board["columns"])]
    yield "    " + "".join(letter.center(width) for letter in letters)
    hexes, rows = board["shape"] == "hexes", range(1, board["rows"] + 1)
    for row in rows if hexes else reversed(rows):
        for half in range(1 + hexes):  # every other column of hexes lies half a row lower
            shown = (cells.get(f"{x}{row}", ".") if not hexes or n % 2 == half else "" for n, x in enumerate(letters))
            yield f"{'' if half else row:>3} " + "".join(cell.center(width) for cell in shown)


def _table(view: Mapping[str, Any], signs: Mapping[str, str]) -> Iterator[str]:
    inches = view["board"]["width"], view["board"]["depth"]
    across = max(inches) / _SKETCH_WIDTH  # a character is about twice as high as it is wide
    columns, rows = math.ceil(inches[0] / across), math.ceil(inches[1] / across / 2)
    cells = [[" "] * columns for _ in range(rows)]

    def write(at: list[float], words: str) -> None:
        column = max(0, min(columns - len(words), int(at[0] / across) - len(words) // 2))
        cells[max(0, min(rows - 1, int(at[1] / across / 2)))][column : column + len(words)] = words

    for piece in (piece for piece in view["features"] if piece["terrain"] and piece["at"]):
        corners, sign = piece["outline"], signs[piece["terrain"][0]]
        sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
        for x, y in ((across * (c + 0.5), across * (2 * r + 1)) for r in range(rows) for c in range(columns)):
            if all((b[0] - a[0]) * (y - a[1]) < (b[1] - a[1]) * (x - a[0]) for a, b in sides):
                write([x, y], sign)
        write(piece["at"], sign)
    for unit in (unit for unit in view["units"] if unit["at"]):
        write(unit["at"], f"[{unit['id']}]")
    yield f"+{'-' * columns}+ {written(inches[0])},{written(inches[1])}"
    yield from (f"|{''.join(row)}|" for row in reversed(cells))
    yield from (f"+{'-' * columns}+", "0,0")
