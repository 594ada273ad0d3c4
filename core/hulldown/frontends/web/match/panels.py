"""The parts of a match that are only read, as HTML. Every name and sentence is escaped on its way in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from html import escape
from typing import Any
from xml.etree import ElementTree

import hulldown
from hulldown.frontends.service.faults import bare

View = Mapping[str, Any]


def words(name: object) -> str:
    if isinstance(name, list | tuple):
        return ", ".join(map(words, name))
    return f"{name:g}" if isinstance(name, float) else str(name).replace("_", " ")


def headed(name: object) -> str:
    text = words(name)
    return text[:1].upper() + text[1:]


def called(unit: View) -> str:
    return f"{headed(unit['type'])} ({unit['id']})"


def tag(kind: str, inner: str, name: str = "div") -> str:
    """`inner` is markup. With none there is no element."""
    return f'<{name} class="{kind}">{inner}</{name}>' if inner else ""


def said(kind: str, text: object, name: str = "div") -> str:
    return tag(kind, escape(str(text)), name)


def badges(view: View, drawing: Mapping[str, hulldown.Drawing]) -> dict[str, str]:
    """Each side's counter, in the shape and colour that it has on the board."""
    roster = hulldown.picture({**view, "board": None, "units": []}, drawing)
    counters = ElementTree.fromstring(roster).iterfind(".//*[@class='counter']")
    return {
        side: f'<svg class="pl-badge" viewBox="-23 -23 46 46"><path d="{escape(shape.attrib["d"])}" '
        f'fill="{escape(shape.attrib["fill"])}" stroke="#23261f" stroke-width="2"/></svg>'
        for side, shape in zip(view["sides"], counters, strict=False)
    }


def _facts(tracks: Mapping[str, Any], zeros: bool = True) -> str:
    shown = {name: value for name, value in tracks.items() if value or (zeros and type(value) is int)}
    return "".join(
        tag("pl-fact", escape(words(name)) + ("" if value is True else " " + said("", words(value), "b")), "span")
        for name, value in shown.items()
    )


def _figures(tracks: Mapping[str, Any]) -> dict[str, Any]:
    """Yes-or-no tracks are the rules' bookkeeping."""
    return {name: value for name, value in tracks.items() if not isinstance(value, bool)}


def scoreboard(
    state: View, view: View, badge: Mapping[str, str], bearings: Container[str], own: str | None, zeros: bool
) -> str:
    """`bearings` are the tracks that hold directions, which a view gives as numbers."""
    sides = []
    for side, held in view["sides"].items():
        bot = state["seats"][side]["bot"]
        role = f"{bot} bot" if bot else "you" * (side == own)
        counts = {key: sum(unit["side"] == side for unit in view[key]) for key in ("units", "reserves", "casualties")}
        facts = _facts(_figures(held["tracks"]), zeros) + _facts(dict.fromkeys(held["markers"], True))
        if state["series"]:
            facts += _facts({"games won": sum(side in winners for winners in state["series"]["results"])})
        forces = _facts(dict(zip(("in play", "in reserve", "lost"), counts.values(), strict=True)), zeros=False)
        if list(counts.values()) == [1, 0, 0]:  # a side's only unit is the side
            (tracks,) = (unit["tracks"] for unit in view["units"] if unit["side"] == side)
            counted = {name: n for name, n in tracks.items() if type(n) is int and name not in bearings}
            forces = _facts(counted, zeros=False) or forces
        name = tag("pl-name", badge[side] + said("", headed(side), "b") + said("hd-muted", role, "span"))
        acting = " pl-acting" * (side in view["to_act"] or side in view["winners"])
        sides.append(tag(f"pl-side{acting}", name + tag("pl-score", facts) + tag("pl-facts", forces)))
    title = said("pl-game", " + ".join([state["title"], *map(headed, state["packs"])]))
    phase = said("pl-fact pl-phase", headed(view["phase"]), "span") if view["phase"] and not view["over"] else ""
    return tag("pl-sides", "".join(sides)) + tag("pl-facts pl-clock", title + phase + _facts(_figures(view["tracks"])))


def verdict(view: View) -> str:
    winners = " and ".join(map(headed, view["winners"]))
    return f"{winners} win{'s' * (len(view['winners']) == 1)}" if winners else "A draw"


def unit_card(unit: View, badge: Mapping[str, str]) -> str:
    name = badge.get(unit["side"], "") + said("", called(unit), "b")
    state = _facts(dict.fromkeys(unit["markers"], True) | unit["tracks"], zeros=False)
    return tag("pl-name", name) + tag("pl-facts", _facts(unit["stats"], zeros=False)) + tag("pl-facts hd-muted", state)


def card_face(card: View) -> str:
    lines = [said("", headed(value), "span" if n else "b") for n, value in enumerate(card["faces"].values())]
    return "".join(lines) or said("", headed(card["id"]), "b")


def piles(view: View, offered: Iterable[str]) -> str:
    """The cards that can be seen, but for those on offer, which have buttons."""
    held, skipped = defaultdict(list), {None, *offered}
    for card in view["cards"]:
        if card["id"] not in skipped:
            held[card["side"], card["pile"]].append(tag("pl-card", card_face(card)))
    own_first = sorted(held.items(), key=lambda pile: pile[0][0] != view["side"])
    return "".join(
        tag("pl-pile", said("pl-label", headed(f"{side}'s {pile}" if side else pile)) + tag("pl-cards", "".join(cards)))
        for (side, pile), cards in own_first
    )


def _chance(chance: Fraction, text: str, exact: bool, kind: str = "") -> str:
    share = f"{float(chance):.0%}" if chance in (0, 1) or 0.01 <= chance <= 0.99 else f"{float(chance):.2%}"
    fraction = f" ({chance})" * (exact and 1 < chance.denominator < 10_000)
    line = said("", "≈" * (not exact) + share, "b") + said("", words(text) + fraction, "span")
    return f'<div class="pl-chance {kind}" style="--share: {float(chance):.1%}">{line}</div>'


def odds_card(odds: hulldown.Odds) -> str:
    lines = [_chance(chance, f"{unit} is removed", odds.exact, "pl-kill") for unit, chance in odds.removed.items()]
    if not lines or len(odds.outcomes) > 2:
        spared = (o for o in odds.outcomes if not any(change.endswith(" is removed") for change in o.changes))
        for outcome in list(spared)[:3]:
            changes = outcome.changes or odds.certain * (len(odds.outcomes) == 1) or ["no further effect"]
            lines.append(_chance(outcome.chance, "; ".join(changes), odds.exact))
    reasons = [*odds.figures, *(f"{modifier.rule}: {modifier.text}" for modifier in odds.modifiers)]
    reasons += [f"Assuming {assumption}" for assumption in odds.assumptions]
    small = said("pl-small", " · ".join(map(words, reasons)))
    return tag("pl-odds", said("pl-label", headed(odds.choice)) + "".join(lines) + small)


def refusal_note(action: str, refusal: hulldown.Refusal) -> str:
    where = f", {bare({'file': refusal.file})['file']}:{refusal.line}" * bool(refusal.file)
    rule = said("pl-small", f"Rule: {words(refusal.rule)}{where}") if refusal.rule else ""
    message = f"{headed(action)}: {refusal.message}" if action else refusal.message
    return tag("hd-problem hd-error", tag("", said("hd-message", message) + rule))


def problem_notes(fault: hulldown.RulesError) -> str:
    told = (bare(problem.to_json()) for problem in fault.problems[:3])
    return "".join(
        tag(
            "hd-problem hd-error",
            tag("", said("hd-message", it["message"]) + said("pl-small", it["hint"]) + said("hd-where", _where(it))),
        )
        for it in told
    )


def _where(problem: Mapping[str, Any]) -> str:
    return f"{problem['file']}:{problem['line']}" * bool(problem["line"])
