"""Shows the shots that a rule changes, without it and with it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from nicegui import ui

from hulldown.authoring.builder.staging import Staging
from hulldown.authoring.builder.stock import Stock
from hulldown.documents.english import capital
from hulldown.frontends import chances
from hulldown.frontends.web.write.bearing import Bearing, Row
from hulldown.publish.percent import digits

_MOST_MEASURES = 2
_SHORT = 100  # the largest denominator that is easily taken in
_UNITS = {"squares": ("square", "squares"), "hexes": ("hex", "hexes")}


def show_bearing(found: Bearing, staging: Staging, stock: Stock) -> None:
    if not found.shots:
        none = (
            f"It changes none of the {found.tried} lone shots that were tried" if found.tried else "No shot was found"
        )
        ui.label(f"{none}. Try sets up any position, and Compare plays whole games.").classes("hd-muted")
        return
    for was, now in found.shots:
        ui.label(_shot(now, staging, stock)).classes("bd-shot")
        for name, figures in list(_measures(was, now, stock))[:_MOST_MEASURES]:
            ui.label(name).classes("hd-muted")
            for tone, row, (words, share) in zip(("Without", "With"), (was, now), figures, strict=True):
                with ui.element().classes(f"bd-chance hd-{'old' if tone == 'Without' else 'new'}"):
                    ui.label(tone)
                    with ui.element().classes("hd-track"):
                        ui.element().classes("hd-bar").style(f"width: {float(share):.1%}")
                    ui.label("no such shot" if not row else "not allowed" if row.refused else words)
    note = f"It changes {found.changed} of the {found.tried} lone shots that were tried"
    ui.label(
        f"{note}, if it is granted that {' and '.join(staging.supposed)}." if found.supposed else f"{note}."
    ).classes("hd-muted")


def _shot(row: Row, staging: Staging, stock: Stock) -> str:
    action = " ".join(map(stock.called, row.action.split()))
    text = f"{stock.called(row.attacker)} against {stock.called(row.target)}"
    text += "".join(f" in {stock.called(name)}" for name in staging.terrain) + f": {action}"
    if row.distance is not None:
        unit = f" {_UNITS[stock.shape][row.distance != 1]}" if stock.shape in _UNITS else "″"
        text += f" at {row.distance:g}{unit}"
    return capital(text) + ("" if staging.facing == "front" else f", from the {staging.facing}")


def _measures(was: Row | None, now: Row, stock: Stock) -> Iterator[tuple[str, list[tuple[str, Fraction]]]]:
    """Those that differ, each as words and as the share of a bar; or the chance of a kill, if none does."""
    shares, means = ([_shares(it, stock) for it in (was, now)], [it.effects if it else {} for it in (was, now)])
    differing = [name for name in shares[0] | shares[1] if shares[0].get(name, 0) != shares[1].get(name, 0)]
    averages = [name for name in {**means[0], **means[1]} if means[0].get(name, 0) != means[1].get(name, 0)]
    for name in differing if differing or averages else list(shares[1])[:1]:
        pair = [side.get(name, Fraction(0)) for side in shares]
        yield name, [(_chance(share, row), share) for share, row in zip(pair, (was, now), strict=True)]
    for name in averages:
        pair = [side.get(name, Fraction(0)) for side in means]
        most = max(map(abs, pair))
        yield f"The target’s {stock.called(name)}, on average", [(chances.figure(it), abs(it) / most) for it in pair]


def _shares(row: Row | None, stock: Stock) -> dict[str, Fraction]:
    if not row:
        return {}
    marks = {f"The target ends up “{stock.called(name)}”": share for name, share in row.marks.items()}
    return {"The target is removed": row.removed, "The attacker is removed": row.lost, **marks}


def _chance(share: Fraction, row: Row | None) -> str:
    if row and not row.exact:
        return f"about {digits(share)}"
    return f"{digits(share)} ({share})" if 1 < share.denominator < _SHORT else digits(share)
