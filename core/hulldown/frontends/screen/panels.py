"""The parts of a match that are only read, as HTML. Every name and sentence is escaped on its way in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import hulldown
from hulldown.frontends.screen.vocabulary import View, Vocabulary, headed, words
from hulldown.frontends.service.faults import bare, file_name
from hulldown.language.meanings import RESULT
from hulldown.publish.markup import block, safe, said
from hulldown.publish.narration.roll_call import strength, to_come

_WHERE = {"units": "in play", "reserves": "in reserve", "aside": "set aside", "casualties": "lost"}


def _facts(tracks: Mapping[str, Any], say: Vocabulary, zeros: bool = True) -> str:
    """Of those that have the same label, the last is shown."""
    shown = {say.words(name): value for name, value in tracks.items() if value or (zeros and type(value) is int)}
    figures = {name: "" if value is True else f" {said('', say.words(value), 'b')}" for name, value in shown.items()}
    return "".join(block("pl-fact", safe(name) + figure, "span") for name, figure in figures.items())


def _figures(tracks: Mapping[str, Any]) -> dict[str, Any]:
    """Yes-or-no tracks are the rules' bookkeeping."""
    return {name: value for name, value in tracks.items() if not isinstance(value, bool)}


def _score(state: View, view: View, side: str, say: Vocabulary) -> str:
    held, result = view["sides"][side], RESULT.name
    tracks = {name: value for name, value in _figures(held["tracks"]).items() if name not in say.list_limits}
    if result in held:
        tracks = {name: value for name, value in tracks.items() if say.words(name) != say.words(result)}
    facts = _facts({result: held.get(result)}, say) + _facts(tracks, say, zeros=False)
    if state["series"]:
        facts += _facts({"games won": sum(side in winners for winners in state["series"]["results"])}, say)
    return facts


def _standing(view: View, side: str, say: Vocabulary) -> str:
    held = view["sides"][side]
    counts = {name: sum(unit["side"] == side for unit in view.get(key, ())) for key, name in _WHERE.items()}
    forces = _facts(counts, say, zeros=False)
    if list(counts.values()) == [1, 0, 0, 0]:  # a side's only unit is the side
        (tracks,) = (unit["tracks"] for unit in view["units"] if unit["side"] == side)
        counted = {name: n for name, n in tracks.items() if type(n) is int and name not in say.bearings}
        forces = _facts(counted, say, zeros=False) or forces
    team = [other for other, its in view["sides"].items() if other != side and its["team"] == held["team"]]
    friends = ", ".join(map(say.headed, held.get("allies", team)))
    return forces + _facts(dict.fromkeys([*held["markers"], *([f"with {friends}"] if friends else [])], True), say)


def scoreboard(state: View, view: View, say: Vocabulary, own: str | None) -> str:
    sides = []
    for side in view["sides"]:
        seat = state["seats"].get(side, {})
        role = "you" if side == own else "seat empty" if seat.get("empty") else "" if seat else "no player"
        role = f"{seat['bot']} bot" if seat.get("bot") else role
        name = block("pl-name", say.badge[side] + said("", say.headed(side), "b") + said("hd-muted", role, "span"))
        facts = block("pl-score", _score(state, view, side, say)) + block("pl-facts", _standing(view, side, say))
        acting = side in view["to_act"] or side in view["winners"]
        sides.append(block("pl-side pl-acting" if acting else "pl-side", name + facts))
    title = said("pl-game", say.title)
    phase = said("pl-fact pl-phase", say.headed(view["phase"]), "span") if view["phase"] and not view["over"] else ""
    due = "".join(said("pl-fact", f"To come: {headed(say.fact(step))}", "span") for step in to_come(view))
    clock = block("pl-facts pl-clock", title + phase + _facts(_figures(view["tracks"]), say) + due)
    return block("pl-sides", "".join(sides)) + clock


def _named(sides: Iterable[str], say: Vocabulary) -> str:
    return " and ".join(map(say.headed, sides))


def prompt(
    view: View,
    say: Vocabulary,
    to_play: bool,
    curtain: str = "",
    learnt: float | None = None,
    reminders: Sequence[str] = (),
) -> str:
    """Whose move it is. `learnt` is how far a bot has got with learning the game, while it is."""
    if view["over"]:
        sides = view["winners"]
        verdict = f"{_named(sides, say)} {'wins' if len(sides) == 1 else 'win'}" if sides else "A draw"
        text = f"{verdict}: {view['ending']}"
    elif curtain:
        sides, text = [curtain], f"Pass the screen to {say.headed(curtain)}"
    elif to_play:
        sides, text = [view["side"]], f"{say.headed(view['side'])} to play"
    elif learnt is not None:
        sides, text = view["to_act"], f"The bot is learning this game, just this once: {learnt:.0%}"
    else:
        sides, text = view["to_act"], f"Waiting for {_named(view['to_act'], say)}"
    notes = "".join(said("", reminder, "span") for reminder in reminders if to_play)
    return "".join(say.badge[side] for side in sides) + said("", text, "span") + block("pl-reminders", notes)


def unit_card(unit: View, say: Vocabulary) -> str:
    name = say.badge.get(unit["side"], "") + said("", say.called(unit), "b") + said("hd-muted", strength(unit), "span")
    hidden = {"hidden": True} if unit.get("hidden") and unit["type"] else {}
    state = _facts(dict.fromkeys(unit["markers"], True) | unit["tracks"] | hidden, say, zeros=False)
    stats = _facts(unit["stats"], say, zeros=False)
    return block("pl-name", name) + block("pl-facts", stats) + block("pl-facts hd-muted", state)


def card_face(card: View, say: Vocabulary) -> str:
    lines = [said("", say.headed(value), "span" if n else "b") for n, value in enumerate(card["faces"].values())]
    return "".join(lines) or said("", say.headed(card["id"]), "b")


def piles(view: View, offered: Iterable[str], say: Vocabulary) -> str:
    """The cards that can be seen, but for those on offer, which have buttons."""
    held, skipped = defaultdict[tuple[str, str], str](str), {None, *offered}
    for card in view["cards"]:
        if card["id"] not in skipped:
            held[card["side"], card["pile"]] += block("pl-card", card_face(card, say))
    shown = ""
    for (side, pile), cards in sorted(held.items(), key=lambda pile: pile[0][0] != view["side"]):
        name = f"{say.headed(side)}'s {say.words(pile)}" if side else say.headed(pile)
        shown += block("pl-pile", said("pl-label", name) + block("pl-cards", cards))
    return shown


def refusal_notes(refusals: Sequence[tuple[str, hulldown.Refusal]], say: Vocabulary) -> str:
    return "".join(
        _note(f"{say.headed(action)}: {say.sentence(refusal.message)}", _source(refusal))
        for action, refusal in refusals[:3]
    )


def refusal_note(refusal: hulldown.Refusal) -> str:
    """For an order that was typed, so that names stay as they must be typed."""
    return _note(refusal.message, _source(refusal))


def _source(refusal: hulldown.Refusal) -> str:
    where = f", {file_name(refusal.file)}:{refusal.line}" if refusal.file else ""
    return said("pl-small", f"Rule: {words(refusal.rule)}{where}") if refusal.rule else ""


def problem_notes(fault: hulldown.RulesError) -> str:
    told = (bare(problem.to_json()) for problem in fault.problems[:3])
    return "".join(_note(it["message"], said("pl-small", it["hint"]) + said("hd-where", _where(it))) for it in told)


def _note(message: str, details: str) -> str:
    return block("hd-problem hd-error", block("", said("hd-message", message) + details))


def _where(problem: Mapping[str, Any]) -> str:
    return f"{problem['file']}:{problem['line']}" if problem["line"] else ""
