"""The balance report's sample game: a board and a log that can be stepped through."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from xml.etree.ElementTree import Element, fromstring, tostring

from hulldown.documents.problems import one_line
from hulldown.play.api import Game, playthrough_of
from hulldown.play.events.event import Event
from hulldown.publish.markup import safe, tag
from hulldown.publish.picture.drawing import picture

_MOST_STEPS = 300  # a longer game takes several choices to a step


def sample_section(game: Game) -> str:
    """Without scripts it shows the last position and the whole log."""
    positions = game.replay()
    stride = ceil(len(positions) / _MOST_STEPS)
    steps = [positions[:1], *(positions[at : at + stride] for at in range(1, len(positions), stride))]
    log = []
    for number, step in enumerate(steps):
        now = ' class="now"' if step is steps[-1] else ""
        events = [event for position in step for event in _as_its_chooser_saw(position) if event.kind != "track"]
        told = "<br>".join(map(_line, events)) or "The game begins."
        log.append(f'<li value="{number}"{now}>{told}</li>')
    board = _overlaid([picture(step[-1].view(), game.rules.drawing) for step in steps])
    return (
        f'<div class="sample">{board}<ol id="log">{"".join(log)}</ol></div>'
        '<p id="controls" hidden><button id="back">Back</button>'
        f'<input id="step" type="range" min="0" max="{len(steps) - 1}" value="0" aria-label="Step of the game">'
        '<button id="next">Next</button></p>'
    )


def _as_its_chooser_saw(position: Game) -> tuple[Event, ...]:
    """Bots have nobody to keep secrets from."""
    now = playthrough_of(position).now
    return now.told_to(position.sides.index(now.turn.side) + 1 if now.turn else 0)


def _line(event: Event) -> str:
    text = safe(one_line(event.text))
    if event.kind in ("choice", "end"):
        return tag("b", text)
    return f"{text} {tag('small', safe(one_line(event.rule)))}" if event.kind == "modifier" else text


def _overlaid(pictures: Sequence[str]) -> str:
    """Little changes in a step, so each piece is drawn once. Its `data-steps` has a bit for each step that shows it."""
    layers: dict[tuple[tuple[str, str], ...], dict[str, int]] = defaultdict(lambda: defaultdict(int))
    frames = []
    for step, text in enumerate(pictures):
        svg = fromstring(text.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1))  # HTML supplies the namespace
        frames.append(svg.attrib)
        for part in svg:
            is_layer = part.tag == "g" and part.find("title") is None
            for piece in part if is_layer else [part]:
                layers[tuple(part.items()) if is_layer else ()][tostring(piece, "unicode")] |= 1 << step
    board = Element("svg", max(frames, key=lambda frame: float(frame["height"])), id="board")
    for attributes, pieces in layers.items():
        board.append(layer := Element("g", dict(attributes)))
        for text, shown in pieces.items():
            layer.append(piece := fromstring(text))
            if shown.bit_count() < len(pictures):
                piece.set("data-steps", hex(shown))
                piece.set("display", "inline" if shown >> len(pictures) - 1 else "none")
    return tostring(board, "unicode")
