"""A rulebook's scenarios, with their maps, and its examples."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from hulldown.authoring.examples.running import Examiner
from hulldown.authoring.prose.gist import mentions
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
from hulldown.publish.rulebook.printing import Printing, spaced
from hulldown.publish.rulebook.sentences import sentence
from hulldown.publish.rulebook.sketches import sketch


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
    facts = [f"{printing.called(scenario.first.value)} goes first"] if scenario.first else []
    settings = [("the option ", x) for x in scenario.options] + [("", x) for x in scenario.tracks]
    settings += [(f"for {side.value}, ", x) for side, x in scenario.side_tracks]
    settings += [(f"at {place.value}, ", x) for place, x in scenario.place_tracks]
    for whose, setting in settings:
        value = playthrough_of(game).prepared.options.get(setting.name.value, setting.value.value)
        facts.append(spaced(f"{whose}{printing.called(setting.name.value)} is {printing.called(str(value))}"))
    tracks = {unit.id.value: unit.tracks for unit in scenario.units if unit.id}
    units = sorted((*view["units"], *view["reserves"]), key=lambda unit: game.sides.index(unit["side"]))
    blocks: list[Block] = [
        Paragraph(plain(scenario.description), "prose"),
        Paragraph(sentence("; ".join(facts)) if facts else ""),
        Figure(picture(view, drawing), sketch(view, Ink(game.sides, drawing), printing.called))
        if view["board"]
        else Paragraph(""),
        filled(("Side", "Unit", "Type", "At", "Facing", "Notes"), _forces(printing, units, tracks)),
        filled(("Feature", "Terrain", "At", "Size", "Facing"), [_feature(printing, it) for it in view["features"]]),
    ]
    title = plain(scenario.title) or capital(spaced(PurePath(scenario.file).stem))
    return Section(title, blocks, style="scenario")


def _forces(
    printing: Printing, units: list[dict[str, Any]], tracks: Mapping[str, Sequence[Setting]]
) -> list[list[str]]:
    """Units that are alike in all but name share a row."""
    names, called = defaultdict(list), printing.called
    for unit in units:
        at = written(unit["at"]) if unit["at"] else "off the board"
        facing = written(unit["facing"]) if unit["at"] and unit["facing"] is not None else ""
        given = (f"{called(x.name.value)} {called(str(x.value.value))}" for x in tracks.get(unit["id"], ()))
        notes = ", ".join([*map(called, unit["markers"]), *given])
        names[capital(called(unit["side"])), called(unit["type"]), at, facing, notes].append(plain(unit["id"]))
    shown = (", ".join(ids) if len(ids) < 4 else f"{len(ids)} of them" for ids in names.values())
    return [[side, ids, *rest] for (side, *rest), ids in zip(names, shown, strict=True)]


def _feature(printing: Printing, piece: Mapping[str, Any]) -> list[str]:
    terrain = ", ".join(map(printing.called, piece["terrain"]))
    return [plain(piece["id"]), terrain, written(piece["at"]), size_of(piece), written(piece["facing"] or 0)]


def size_of(piece: Mapping[str, Any]) -> str:
    if piece["length"] or piece["width"]:
        return " by ".join(f"{written(piece[name] + piece['diameter'])}″" for name in ("length", "width"))
    return f"{written(piece['diameter'])}″ across"
