"""Saves: the text of the rules and the scenario, every choice and die, and the position itself."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from hulldown.documents.document import Document
from hulldown.documents.problems import RulesError, Span, refusal, warning
from hulldown.language.editions import LATEST
from hulldown.play.game import Game, Moment, Turn
from hulldown.play.loading.sources import Dossier, Name, Text, read
from hulldown.play.match import Match
from hulldown.play.refusals import IllegalChoice
from hulldown.play.saves.migrations import SAVE
from hulldown.play.saves.position import agrees, describe, restore
from hulldown.play.saves.records import DAMAGED, Binder, read_record, record_text, rules_from, texts_from

FORMAT = "hulldown-save"


def save_text(game: Game) -> str:
    return record_text(save_data(game))


def save_data(game: Game) -> dict[str, Any]:
    prepared, match, binder = game._prepared, game._match, Binder()
    rules, scenario = binder.rules(prepared.loaded), prepared.scenario
    return {
        "format": FORMAT,
        "version": SAVE.version,
        "game": prepared.loaded.name,
        "options": dict(game.rules._chosen),
        "seed": game.seed if abs(game.seed) < 1 << 64 else str(game.seed),
        "dice": "manual" if game._manual else "seeded",
        "match": {**vars(match), "results": [list(winners) for winners in match.results]} if match else None,
        "history": [{"side": turn.side, "choice": turn.choice, "dice": list(turn.dice)} for turn in game.history],
        "position": describe(prepared, game._now.state),
        "scenario": binder.text(Text(scenario.file, scenario.text)),
        **({"armies": binder.texts(scenario.lists)} if scenario.lists else {}),
        **({"campaign": json.loads(scenario.campaign)} if scenario.campaign else {}),
        "rules": rules,
    }


def resume(save: Name | Text, files: bool = True) -> Game:
    """Open a saved game. Raises RulesError if it is damaged, of a newer format, or needs a plugin that is missing.

    If its history no longer leads to the position that it holds, the game goes on from that position and says so in
    `notices`. `files` is as for `load`.
    """
    if not files and not isinstance(save, Text):
        raise refusal("wrong-file", Span(), "no file may be read here", "give the text of the save")
    document = read_record(save if isinstance(save, Text) else read(save), SAVE)
    history = tuple(Turn(turn["side"], turn["choice"], tuple(turn["dice"])) for turn in document.data["history"])
    edition = document.data["rules"][0].get("edition", LATEST)
    # A game gains the language's corrections, unless it was played by a mistake that they have put right.
    if edition < LATEST:
        with suppress(RulesError):
            if _replays(game := _begun(document, files, LATEST), history, document.data["position"]):
                return game
    if not _replays(game := _begun(document, files, edition), history, document.data["position"]):
        _take_up_position(game, history, document)
    return game


def _begun(document: Document, files: bool, edition: int) -> Game:
    data, rules = document.data, rules_from(document, files, "save", edition)
    campaign = json.dumps(data["campaign"]) if "campaign" in data else ""
    scenario = Dossier(**data["scenario"], lists=texts_from(data), campaign=campaign)
    match = data["match"] and Match(**data["match"] | {"results": tuple(map(tuple, data["match"]["results"]))})
    return Game(rules, rules._prepared(scenario), int(data["seed"]), data["dice"] == "manual", match)


def _replays(game: Game, history: tuple[Turn, ...], position: dict[str, Any]) -> bool:
    for turn in history:
        try:
            game.play(turn.choice, turn.side)
        except (IllegalChoice, RulesError):
            return False
        if game._now.turn != turn:
            return False
    return agrees(position, describe(game._prepared, game._now.state), stack_too=not history)


def _take_up_position(game: Game, history: tuple[Turn, ...], document: Document) -> None:
    try:
        game._now = Moment(restore(game._prepared, document.data["position"], game._manual), (), {})
        game.view()
        game.choices()
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as fault:
        message = f"this save's position does not fit its rules: {fault}"
        raise refusal("damaged-save", document.key_span("position"), message, DAMAGED) from None
    game._earlier = history
    message = "this save's history now replays differently, so the game goes on from its saved position"
    game.notices = (
        warning("replay-differs", document.key_span("history"), message, "earlier choices cannot be undone"),
    )
