"""Writes how a side imagines the tracks and markers that it cannot see, and how hidden units change numbers."""

from __future__ import annotations

from collections.abc import Iterator

from hulldown.compiler.ir.code import Code, X, all_of, any_of, cell, pick, x
from hulldown.compiler.lower.context import Context, Env
from hulldown.compiler.lower.expressions.sight import seers
from hulldown.compiler.lower.state import every_unit, has_status, roster, track_cell
from hulldown.compiler.lower.statements.tracks import start_track
from hulldown.compiler.lower.terms import expression
from hulldown.kernel import memory
from hulldown.language import ops
from hulldown.language.model import Track
from hulldown.language.types import AMOUNTS, DIRECTION, FEATURE, KIND, PLACE, SIDE, TRUTH, UNIT, Type


def write_guessing(cx: Context) -> None:
    """Add `guess_secrets(viewer, under_way)`, and what `kernel.hidden` needs. Nothing unseen has a part in a guess."""
    code, ruleset = Code("guess_secrets"), cx.ruleset
    viewer, under_way = code.parameter(), code.parameter()
    cx.program.constants["SECRETS"] = 1
    if None in ruleset.secrets:
        _write_hidden_units(cx)
        code.do(cx.kernel("hidden", "guess_types", viewer))
    secrets = [track for track in ruleset.secrets if track]
    for track in (track for track in secrets if track.noun == "track"):
        _guess_track(cx, code, track, viewer, under_way)
    markers = [track for track in secrets if track.noun == "marker"]
    for on in dict.fromkeys(marker.on for marker in markers):
        _guess_markers(cx, code, [marker for marker in markers if marker.on == on], viewer)
    cx.add(code)


def _holders(cx: Context, code: Code, on: Type | None) -> Iterator[X | None]:
    if on is None:
        return iter([None])
    last = cell(cx.layout.feature_count) if on == FEATURE else x(cx.layout.population(on))
    holders = every_unit(cx, code) if on == UNIT else code.count(1, last + 1)
    return (cx.typed(holder, on, present=True) for holder in holders)


def _guess_track(cx: Context, code: Code, track: Track, viewer: X, under_way: X) -> None:
    """As it was last seen; or else anything that it could be, unless its start follows from the rest of the game."""
    _, knew, known = cx.ruleset.secrets[track]
    for holder in _holders(cx, code, track.on):
        for _ in code.when(~(seers(cx, track, holder) >> viewer & 1)):
            held = track_cell(cx, track, holder)
            for remembered in code.either(track_cell(cx, knew, holder) >> viewer & 1):
                if remembered:
                    code.assign(held, track_cell(cx, known, holder))
                    continue
                start_track(cx, code, track, holder)
                # A casualty's secret has had its say already.
                gone = has_status(cx, holder, memory.REMOVED) if holder is not None and track.on == UNIT else x(0)
                if track.start.op in (ops.CONST, ops.OPTION):
                    for _ in code.when(all_of([under_way, ~gone])):
                        _draw(cx, code, track, holder)


def _draw(cx: Context, code: Code, track: Track, holder: X | None) -> None:
    held, kind, layout = track_cell(cx, track, holder), track.type, cx.layout

    def one_in(count: X | int) -> X:
        return code.let(cx.kernel("dice", "whim", count))

    if kind.words:
        code.assign(held, cx.look_up([*map(cx.ruleset.word, kind.words)], one_in(len(kind.words))))
    elif kind == TRUTH:
        code.assign(held, one_in(2))
    elif kind in AMOUNTS and track.bounds:
        env: Env = {track.owner: holder} if track.owner and holder is not None else {}
        low, high = (code.let(expression(cx, bound, env)) for bound in track.bounds)
        for _ in code.when(high > low):
            code.assign(held, low + one_in(high - low + 1))
    elif kind == UNIT and holder is not None and track.on in (UNIT, SIDE):
        units = code.let(roster(cx, holder if track.on == SIDE else cell(holder + layout.side)))
        for _ in code.when(cell(units)):
            code.assign(held, cell(units + 1 + one_in(cell(units))))
    elif kind == UNIT:
        for _ in code.when(cell(layout.unit_count)):
            code.assign(held, one_in(cell(layout.unit_count)) + 1)
    elif kind == KIND and (kinds := [it.number for it in cx.ruleset.kinds if it.noun == "unit" and not it.removed]):
        code.assign(held, cx.look_up(kinds, one_in(len(kinds))))
    elif kind in (SIDE, PLACE, DIRECTION) and layout.population(kind):
        code.assign(held, one_in(layout.population(kind)) + 1)


def _guess_markers(cx: Context, code: Code, markers: list[Track], viewer: X) -> None:
    """Each side keeps as many face down on each holder, but they may be any that are not seen to be there."""
    for holder in _holders(cx, code, markers[0].on):
        held = [track_cell(cx, marker, holder) for marker in markers]
        shown = [track_cell(cx, cx.ruleset.secrets[marker].shown, holder) for marker in markers]
        for _ in code.when(any_of(held)):
            for side in code.count(0, cx.layout.all_sides + 1):
                own = all_of([side.equals(viewer), side.differs(0)])
                unseen = [
                    code.let(~any_of([all_of([bits, faces >> viewer & 1]), own if it.seen_by == "its side" else x(0)]))
                    for it, bits, faces in zip(markers, held, shown, strict=True)
                ]
                left = code.variable(sum(unseen, x(0)))
                backs = code.variable(sum((it & bits >> side for it, bits in zip(unseen, held, strict=True)), x(0)))
                for _ in code.when(backs):
                    for it, bits, faces in zip(unseen, held, shown, strict=True):
                        for _ in code.when(it):
                            taken = code.let(pick(cx.kernel("dice", "whim", left) < backs, 1, 0))
                            code.assign(bits, bits & (x(-1) ^ x(1) << side) | taken << side)
                            code.assign(faces, 0)
                            code.assign(backs, backs - taken)
                            code.assign(left, left - 1)


def _write_hidden_units(cx: Context) -> None:
    layout, ruleset = cx.layout, cx.ruleset
    _, knew, known = (layout.tracks[track] for track in ruleset.secrets[None])
    units = [kind for kind in ruleset.kinds if kind.noun == "unit" and not kind.removed and not kind.members]
    likely = [kind.number for kind in [kind for kind in units if kind.seen_by != "all"] or units] or [0]
    columns = [layout.kind, layout.status, layout.place, layout.facing, *filter(None, [layout.carrier])]
    columns += [layout.tracks[track] for track in ruleset.tracks if track.on == UNIT]
    naming_units = [
        layout.tracks[track] + holder
        for track in ruleset.tracks
        if track.type == UNIT
        for holder in range(layout.population(track.on) + 1 if track.on else 1)
    ]
    naming_units += range(layout.carrier, layout.carrier + layout.population(UNIT) + 1) if layout.carrier else ()
    cx.program.constants |= {"UNIT_KNEW": knew, "UNIT_KNOWN": known, "LIKELY_COUNT": len(likely)}
    cx.program.constants |= {"UNIT_COLUMN_COUNT": len(columns), "UNIT_NAMING_COUNT": len(naming_units)}
    cx.program.tables |= {"LIKELY_KINDS": likely, "UNIT_COLUMNS": columns, "UNIT_NAMINGS": [*naming_units, 0]}
    code = Code("unit_seers")
    code.give(seers(cx, None, code.parameter()))
    cx.add(code)
