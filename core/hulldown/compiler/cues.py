"""What the learner can notice in a game, taken from what its rules declare. `kernel/learner` reads the tables."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from hulldown.compiler.ir.code import Code, X, all_of, cell
from hulldown.compiler.ir.routine import Pause
from hulldown.compiler.lower.context import Context
from hulldown.compiler.lower.expressions.grid import table
from hulldown.compiler.lower.menus import Menu
from hulldown.compiler.lower.terms import listing
from hulldown.kernel import memory
from hulldown.kernel.learner import scales
from hulldown.language import meanings, ops
from hulldown.language.model import Procedure, Term, Track, Value
from hulldown.language.types import (
    CARD,
    FEATURE,
    KIND,
    NUMBER,
    PLACE,
    SIDE,
    TIME,
    TRUTH,
    UNIT,
    Type,
    group_of,
)

# How the names of some cues begin.
TRACK_CUES = "track "
ONE_SIDED_CUES = ("side ", "zone ", "advance ")

_BAND_TOPS = (0, 1, 2, 3, 4, 5, 6, 8, 12, 18, 24, 36)
_BAND = [bisect_left(_BAND_TOPS, amount) for amount in range(scales.FURTHEST_BAND + 1)]
_MINUTES_A_DAY = 24 * 60
_PARAMETER_STYLES = {
    UNIT: scales.AS_UNIT,
    group_of(UNIT): scales.AS_UNITS,
    PLACE: scales.AS_PLACE,
    FEATURE: scales.AS_FEATURE,
}


class WeightNames(NamedTuple):
    """What each row and column of the learner's weights stands for. By these, a pack takes over its game's."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]


def write_cues(cx: Context, pauses: Sequence[Pause]) -> WeightNames:
    """Add the tables, constants and functions that the learner needs."""
    cues = _Cues(cx)
    _lay_out_board(cx, cues)
    _lay_out_tracks(cx, cues)
    rows = _lay_out_offers(cx, cues)
    _write_in_hand(cx, [pause for pause in pauses if isinstance(pause.subject, Menu)])
    _write_previews(cx)
    draws, steps = range(scales.GUMBEL_DRAWS), range(scales.DECAY_STEPS)
    cx.program.constants |= {"CUE_COUNT": len(cues.columns), "WEIGHT_COUNT": len(rows) * len(cues.columns)}
    cx.program.tables |= {
        "READINGS": [*cues.readings, 0],
        "CUES": [*cues.by_value, 0],
        "BAND": _BAND,
        "GUMBEL": [round(-scales.NAT * log(-log((draw + 0.5) / len(draws)))) for draw in draws],
        "DECAY": [round(exp(-step / 16) * (1 << 16)) for step in steps],
    }
    return WeightNames(tuple(rows), tuple(cues.columns))


class _Cues:
    """The columns so far, and the readings that lead to them."""

    def __init__(self, cx: Context) -> None:
        self.cx = cx
        self.columns: dict[str, int] = {}
        self.readings: list[int] = []
        self.by_value: list[int] = []

    def column(self, name: str) -> int:
        return self.columns.setdefault(name, len(self.columns))

    def block(self, constant: str, names: Iterable[object]) -> None:
        self.cx.program.constants[constant] = len(self.columns)
        for name in _told_apart(map(str, names)):
            self.column(f"{constant.removesuffix('_CUE').lower()} {name}")

    def read(self, at: int, style: int, names: Sequence[str] = (), most: int | None = None, degree: str = "") -> None:
        most = len(names) - 1 if most is None else most
        self.readings += [at, style, most, len(self.by_value), self.column(degree) if degree else 0]
        self.by_value += map(self.column, names)

    def read_value(self, at: int, name: str, kind: Type, style: int = scales.AS_VALUE) -> None:
        ruleset = self.cx.ruleset
        values: Sequence[object] = ("no", "yes")
        if kind == SIDE:
            style, values = scales.AS_OWNER, ("nobody's", "ours", "theirs")
        elif kind == NUMBER:
            values = _BAND
        elif kind == TIME:
            values = [minute // 30 for minute in range(_MINUTES_A_DAY + 1)]
        elif kind == KIND:
            values = ["", *(each.key for each in ruleset.kinds)]
        elif kind.words:
            values = ["", *(word if word in kind.words else "" for word in ruleset.words)]
        self.read(at, style, [f"{name} = {value}" for value in values], degree=f"{name} *" if kind == NUMBER else "")


def _told_apart(names: Iterable[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _lay_out_board(cx: Context, cues: _Cues) -> None:
    layout, ruleset = cx.layout, cx.ruleset
    if layout.table:
        east, north, zones = layout.table.width, layout.table.depth, (8, 6)
        span, close, near = max(east, north) // 100, 200**2, 1200**2
    else:
        east, north, zones = 2 * cx.grid.columns, 2 * cx.grid.rows, (min(cx.grid.columns, 12), min(cx.grid.rows, 12))
        span, close, near = max(cx.grid.columns, cx.grid.rows), 1, 3
        for name in ("key", "distance", "bearing", "column", "row") if cx.grid.size else ():
            table(cx, name)
    ground = _shown(cx, FEATURE if layout.table else PLACE)
    terrains = {terrain.number: terrain.key for terrain in ruleset.terrains}
    by_number = [terrains.get(number, "") for number in range(max(terrains, default=-1) + 1)]
    markers = [] if layout.table else [track for track in ground if track.noun == "marker" or track.type == TRUTH]
    landmarks = by_number if layout.table else [track.key for track in markers]
    cx.program.tables["LANDMARK_TRACKS"] = [*(layout.tracks[track] for track in markers), 0]
    cx.program.constants |= {
        "UNIT_FACING": layout.facing,
        "FACING_STEP": 360 // layout.directions,
        "ON_TABLE": int(bool(layout.table)),
        "GROUND_TERRAIN": layout.terrain.get(FEATURE if layout.table else PLACE, 0),
        "GROUND_OWNER": next((layout.tracks[track] for track in ground if track.type == SIDE), 0),
        "FEATURE_COUNT": layout.feature_count,
        "FEATURE_PLACE": layout.feature.get("place", 0),
        "FEATURE_REMOVED": layout.feature.get("removed", 0),
        "LANDMARK_KINDS": len(landmarks),
        "KEY_ORIGIN": cx.grid.origin,
        "EAST_SCALE": (1 << 28) // max(east, 1),
        "NORTH_SCALE": (1 << 28) // max(north, 1),
        "ZONES_EAST": zones[0],
        "ZONES_NORTH": zones[1],
        "SPAN": max(span, 1),
        "CLOSE": close,
        "NEAR": near,
    }
    sides, kinds = range(1, layout.all_sides + 1), ["", *(kind.key for kind in ruleset.kinds)]
    bands, arcs = range(scales.BANDS), range(scales.ARCS)
    crowds = ("friends close", "friends near", "enemies close", "enemies near")
    passes = [f"passed {ring}" for ring in range(scales.RINGS)]
    at_landmarks = [*bands, *(f"ring {ring} arc {arc}" for ring in range(scales.RINGS) for arc in arcs), "*", *passes]
    blocks: dict[str, Iterable[object]] = {
        "PRESENCE_CUE": [""],
        "TRY_CUE": ["wins", "worth", "score"],
        "CLOSING_CUE": [""],
        "BRINK_CUE": [""],
        "SIDE_CUE": [0, *sides],
        "KIND_CUE": kinds,
        "KIND_GAP_CUE": (f"{kind} {band}" for kind in kinds for band in bands),
        "THREAT_CUE": [] if layout.table else (f"{kind} {band}" for kind in kinds for band in bands),
        "KIN_CUE": range(scales.CROWDS),
        "ZONE_CUE": (f"{side} {zone}" for side in sides for zone in range(zones[0] * zones[1])),
        "ADVANCE_CUE": (f"{side} {way}" for side in sides for way in ("east", "north")),
        "TERRAIN_CUE": [] if layout.table else by_number,
        "CROWD_CUE": (f"{crowd} {count}" for crowd in crowds for count in range(scales.CROWDS)),
        "LANDMARK_CUE": (f"{a} {b} {c}" for a in landmarks for b in ("free", "ours") for c in at_landmarks),
    }
    blocks |= dict.fromkeys(("ENEMY_GAP_CUE", "REACH_CUE", "GROUP_CUE"), (*bands, "*"))
    blocks |= dict.fromkeys(("FACING_CUE", "FACED_CUE", "EXPOSURE_CUE"), arcs)
    for constant, names in blocks.items():
        cues.block(constant, names)


def _shown(cx: Context, holder: Type | None) -> list[Track]:
    """Those of one kind of thing that a view may show. A secret one is guessed afresh before the learner looks.

    Of a pile, only the size is noticed.
    """
    return [track for track in cx.ruleset.tracks if track.on == holder and not (track.unlisted or track.removed)]


def _lay_out_tracks(cx: Context, cues: _Cues) -> None:
    holders = {"SIDE_READINGS": None, "UNIT_READINGS": SIDE, "GROUND_READINGS": UNIT, "OFFER_READINGS": PLACE}
    for following, holder in holders.items():
        for track in _shown(cx, holder):
            at, name = cx.layout.tracks[track], TRACK_CUES + track.key
            if track.holds_cards:
                cues.read_value(at, name, NUMBER, scales.AS_PILE)
            else:
                cues.read_value(at, name, TRUTH if track.type.item else track.type)
        if holder == UNIT and (secret := cx.ruleset.secrets.get(None)):
            cues.read_value(cx.layout.tracks[secret.shown], "revealed", TRUTH)
        cx.program.constants[following] = len(cues.readings)


def _lay_out_offers(cx: Context, cues: _Cues) -> list[str]:
    """Returns the names of all the rows."""
    rows = ["sides", "reserves", "units", "casualties", "holdings", "lead", "any try"]
    firsts, parameters = [], []
    names = _told_apart([*(offer.key or offer.name for offer in cx.layout.offers), "decline"])
    for offer, name in zip([*cx.layout.offers, None], names, strict=True):
        firsts.append(len(rows))
        parameters.append(len(cues.readings))
        ways = ("before", "after", "target", "goal") if offer and offer.parameters else ("before", "after")
        rows += [f"{name}: {way}" for way in ways]
        if offer:
            _read_parameters(cx, cues, offer)
    layers = sorted({0, *(offer.layer for offer in cx.layout.offers)})
    cx.program.constants["LAYERS"] = len(layers)
    cx.program.tables["OFFER_LAYERS"] = [*(layers.index(offer.layer) for offer in cx.layout.offers), 0]
    cx.program.tables["PARAMETERS"] = [*parameters, len(cues.readings)]
    cx.program.tables["OFFER_ROWS"] = [first * len(cues.columns) for first in firsts]
    return rows


def _read_parameters(cx: Context, cues: _Cues, offer: Procedure) -> None:
    at = 1
    for position, parameter in enumerate(offer.parameters):
        kind = parameter.type
        if kind in _PARAMETER_STYLES:
            cues.read(at, _PARAMETER_STYLES[kind])
        elif CARD in (kind, kind.item):
            faces = [[_face(cx, *face) for face in card.faces.items()] for card in cx.ruleset.cards]
            most = max(map(len, faces), default=0)
            names = [name for card in ([], *faces) for name in (card + ["no face"] * most)[:most]]
            cues.read(at, scales.AS_CARDS if kind.item else scales.AS_CARD, names, most)
        elif kind in (NUMBER, TRUTH, SIDE, KIND) or kind.words:
            cues.read_value(at, f"argument {position}", kind)
        at += cx.layout.cells(kind)


def _face(cx: Context, face: Value, value: int) -> str:
    return f"face {face.key} {cx.ruleset.words[value - 1] if face.type.words and value else value}"


def _write_in_hand(cx: Context, pauses: Sequence[Pause]) -> None:
    """A choice such as `go(spot)` does not name the unit that goes, but the step that waits for it does."""

    def in_reach(code: Code, kind: Type) -> Iterator[X]:
        frame = code.let(cell(memory.FRAME))
        for pause in pauses:
            if offsets := [offset for variable, offset in pause.subject.offsets.items() if variable.type == kind]:
                for _ in code.when(cell(frame).equals(pause.number)):
                    yield from (code.let(cell(frame + offset)) for offset in dict.fromkeys(offsets))

    code = Code("unit_in_hand")
    side = code.parameter()
    for unit in in_reach(code, UNIT):
        code.give_if(all_of([unit > 0, cell(unit + cx.layout.side).equals(side)]), unit)
    cx.add(code)
    code = Code("place_in_hand")
    for place in in_reach(code, PLACE):
        code.give_if(place, place)
    cx.add(code)


def _write_previews(cx: Context) -> None:
    def listed(code: Code, value: Value) -> X:
        (side,) = value.parameters
        term = Term(ops.VALUE, value.type, (side.term,), value)
        return code.let(listing(cx, term, {side: cx.typed(code.parameter(), SIDE, present=True)}))

    path, bearings = meanings.PREVIEW.value(cx.ruleset), meanings.PREVIEW_BEARINGS.value(cx.ruleset)
    cx.program.constants["PREVIEWS"] = int(bool(path))
    if not path:
        return
    code = Code("previewed_path")
    code.give(listed(code, path))
    cx.add(code)
    code = Code("previewed_facing")
    if bearings:
        found = listed(code, bearings)
        code.give_if(cell(found), cell(found + cell(found)) % 360 // (360 // cx.layout.directions) + 1)
    else:
        code.parameter()
    cx.add(code)
