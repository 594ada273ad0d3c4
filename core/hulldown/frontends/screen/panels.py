"""The parts of a match that are only read, as HTML. Every name and sentence is escaped on its way in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

import hulldown
from hulldown.frontends.service.faults import bare, file_name
from hulldown.publish.markup import block, safe, said, tag
from hulldown.publish.narration.roll_call import strength, to_come

View = Mapping[str, Any]

_BADGE = {"class": "pl-badge", "viewBox": "-23 -23 46 46"}
_OUTLINE = {"stroke": "#23261f", "stroke_width": 2}
_WHERE = {"units": "in play", "reserves": "in reserve", "aside": "set aside", "casualties": "lost"}


def words(name: object) -> str:
    if isinstance(name, list | tuple):
        return ", ".join(map(words, name))
    return f"{name:g}" if isinstance(name, float) else str(name).replace("_", " ")


def headed(name: object) -> str:
    text = words(name)
    return text[:1].upper() + text[1:]


def called(unit: View) -> str:
    return f"{headed(unit['type'] or 'hidden unit')} ({unit['id']})"


def badges(view: View, drawing: Mapping[str, hulldown.Drawing]) -> dict[str, str]:
    """Each side's counter, in the shape and colour that it has on the board."""
    roster = hulldown.picture({**view, "board": None, "units": []}, drawing)
    counters = ElementTree.fromstring(roster).iterfind(".//*[@class='counter']")
    return {
        side: tag("svg", tag("path", d=shape.get("d"), fill=shape.get("fill"), **_OUTLINE), **_BADGE)
        for side, shape in zip(view["sides"], counters, strict=False)
    }


def _facts(tracks: Mapping[str, Any], zeros: bool = True) -> str:
    shown = {name: value for name, value in tracks.items() if value or (zeros and type(value) is int)}
    figures = {name: "" if value is True else f" {said('', words(value), 'b')}" for name, value in shown.items()}
    return "".join(block("pl-fact", safe(words(name)) + figure, "span") for name, figure in figures.items())


def _figures(tracks: Mapping[str, Any]) -> dict[str, Any]:
    """Yes-or-no tracks are the rules' bookkeeping."""
    return {name: value for name, value in tracks.items() if not isinstance(value, bool)}


def scoreboard(
    state: View, view: View, badge: Mapping[str, str], bearings: Container[str], own: str | None, zeros: bool
) -> str:
    """`bearings` are the tracks that hold directions, which a view gives as numbers."""
    sides = []
    for side, held in view["sides"].items():
        bot = side in state["seats"] and state["seats"][side]["bot"]
        role = f"{bot} bot" if bot else "you" if side == own else "" if held.get("player", True) else "no player"
        counts = {name: sum(unit["side"] == side for unit in view.get(key, ())) for key, name in _WHERE.items()}
        facts = _facts(_figures(held["tracks"]), zeros) + _facts(dict.fromkeys(held["markers"], True))
        facts += _facts({f"allied with {ally}": True for ally in held.get("allies", ())})
        if state["series"]:
            facts += _facts({"games won": sum(side in winners for winners in state["series"]["results"])})
        forces = _facts(counts, zeros=False)
        if list(counts.values()) == [1, 0, 0, 0]:  # a side's only unit is the side
            (tracks,) = (unit["tracks"] for unit in view["units"] if unit["side"] == side)
            counted = {name: n for name, n in tracks.items() if type(n) is int and name not in bearings}
            forces = _facts(counted, zeros=False) or forces
        name = block("pl-name", badge[side] + said("", headed(side), "b") + said("hd-muted", role, "span"))
        acting = " pl-acting" if side in view["to_act"] or side in view["winners"] else ""
        sides.append(block(f"pl-side{acting}", name + block("pl-score", facts) + block("pl-facts", forces)))
    title = said("pl-game", " + ".join([state["title"], *map(headed, state["packs"])]))
    phase = said("pl-fact pl-phase", headed(view["phase"]), "span") if view["phase"] and not view["over"] else ""
    due = "".join(said("pl-fact", f"To come: {headed(step)}", "span") for step in to_come(view))
    clock = block("pl-facts pl-clock", title + phase + _facts(_figures(view["tracks"])) + due)
    return block("pl-sides", "".join(sides)) + clock


def verdict(view: View) -> str:
    winners = " and ".join(map(headed, view["winners"]))
    verb = "wins" if len(view["winners"]) == 1 else "win"
    return f"{winners} {verb}" if winners else "A draw"


def prompt(view: View, badge: Mapping[str, str], to_play: bool, curtain: str = "", learnt: float | None = None) -> str:
    """Whose move it is. `learnt` is how far a bot has got with learning the game, while it is."""
    if view["over"]:
        sides, text = view["winners"], f"{verdict(view)}: {view['ending']}"
    elif curtain:
        sides, text = [curtain], f"Pass the screen to {headed(curtain)}"
    elif to_play:
        sides, text = [view["side"]], f"{headed(view['side'])} to play"
    elif learnt is not None:
        sides, text = view["to_act"], f"The bot is learning this game, just this once: {learnt:.0%}"
    else:
        sides, text = view["to_act"], f"Waiting for {' and '.join(map(headed, view['to_act']))}"
    return "".join(badge[side] for side in sides) + said("", text, "span")


def unit_card(unit: View, badge: Mapping[str, str]) -> str:
    name = badge.get(unit["side"], "") + said("", called(unit), "b") + said("hd-muted", strength(unit), "span")
    hidden = {"hidden": True} if unit.get("hidden") and unit["type"] else {}
    state = _facts(dict.fromkeys(unit["markers"], True) | unit["tracks"] | hidden, zeros=False)
    stats = _facts(unit["stats"], zeros=False)
    return block("pl-name", name) + block("pl-facts", stats) + block("pl-facts hd-muted", state)


def card_face(card: View) -> str:
    lines = [said("", headed(value), "span" if n else "b") for n, value in enumerate(card["faces"].values())]
    return "".join(lines) or said("", headed(card["id"]), "b")


def piles(view: View, offered: Iterable[str]) -> str:
    """The cards that can be seen, but for those on offer, which have buttons."""
    held, skipped = defaultdict[tuple[str, str], str](str), {None, *offered}
    for card in view["cards"]:
        if card["id"] not in skipped:
            held[card["side"], card["pile"]] += block("pl-card", card_face(card))
    own_first = sorted(held.items(), key=lambda pile: pile[0][0] != view["side"])
    return "".join(
        block("pl-pile", said("pl-label", headed(f"{side}'s {pile}" if side else pile)) + block("pl-cards", cards))
        for (side, pile), cards in own_first
    )


def refusal_notes(refusals: Sequence[tuple[str, hulldown.Refusal]]) -> str:
    return "".join(refusal_note(*refusal) for refusal in refusals[:3])


def refusal_note(action: str, refusal: hulldown.Refusal) -> str:
    where = f", {file_name(refusal.file)}:{refusal.line}" if refusal.file else ""
    rule = said("pl-small", f"Rule: {words(refusal.rule)}{where}") if refusal.rule else ""
    message = f"{headed(action)}: {refusal.message}" if action else refusal.message
    return _note(message, rule)


def problem_notes(fault: hulldown.RulesError) -> str:
    told = (bare(problem.to_json()) for problem in fault.problems[:3])
    return "".join(_note(it["message"], said("pl-small", it["hint"]) + said("hd-where", _where(it))) for it in told)


def _note(message: str, details: str) -> str:
    return block("hd-problem hd-error", block("", said("hd-message", message) + details))


def _where(problem: Mapping[str, Any]) -> str:
    return f"{problem['file']}:{problem['line']}" if problem["line"] else ""
