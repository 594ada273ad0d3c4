"""Saves: the text of the rules and the scenario, every choice and die, and the position itself."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from hulldown.documents.document import Document
from hulldown.documents.problems import Problem, RulesError, refusal, warning
from hulldown.documents.texts import Name, Text
from hulldown.language import meanings
from hulldown.language.editions import LATEST
from hulldown.play.configuration import Configuration
from hulldown.play.interlude import FILE, StepCall, interlude
from hulldown.play.match import Match
from hulldown.play.moments import Moment, Turn
from hulldown.play.playthrough import Playthrough
from hulldown.play.refusals import IllegalChoice
from hulldown.play.saves.migrations import SAVE
from hulldown.play.saves.position import agrees, describe, restore
from hulldown.play.saves.records import DAMAGED, Binder, configuration_from, read_record, record_text, texts_from
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import ScenarioBundle, scenario_from

FORMAT = "hulldown-save"


class Reopened(NamedTuple):
    configuration: Configuration
    playthrough: Playthrough
    notices: tuple[Problem, ...] = ()


def save_text(configuration: Configuration, game: Playthrough) -> str:
    prepared, match, binder = game.prepared, game.match, Binder()
    rules, scenario = binder.rules(prepared.loaded), prepared.scenario
    data = {
        "format": FORMAT,
        "version": SAVE.version,
        "game": prepared.loaded.name,
        "options": dict(configuration.chosen),
        "seed": game.seed if abs(game.seed) < 1 << 64 else str(game.seed),
        "dice": "manual" if game.manual else "seeded",
        "match": {**vars(match), "results": [list(winners) for winners in match.results]} if match else None,
        "history": [{"side": turn.side, "choice": turn.choice, "dice": list(turn.dice)} for turn in game.history],
        "position": describe(prepared, game.state),
        "scenario": binder.text(Text(scenario.file, scenario.text)),
        **({"armies": binder.texts(scenario.lists)} if scenario.lists else {}),
        **({"campaign": json.loads(scenario.campaign)} if scenario.campaign else {}),
        "rules": rules,
    }
    return record_text(data)


def reopen(save: Name | Text, files: bool) -> Reopened:
    """Raises RulesError."""
    document = read_record(save, SAVE, files)
    if "crew" in document.data.get("campaign", {}) and document.data["rules"][-1]["files"][0]["file"] == FILE:
        del document.data["rules"][-1]  # the first release kept as text the layer that is built anew below
    history = tuple(Turn(turn["side"], turn["choice"], tuple(turn["dice"])) for turn in document.data["history"])
    edition = document.data["rules"][0].get("edition", LATEST)
    # A game gains the language's corrections, unless it was played by a mistake that they have put right.
    if edition < LATEST:
        with suppress(RulesError):
            configuration, begun = _begun(document, files, LATEST)
            if game := _replayed(begun, history, document.data["position"]):
                return Reopened(configuration, game)
    configuration, begun = _begun(document, files, edition)
    if game := _replayed(begun, history, document.data["position"]):
        return Reopened(configuration, game)
    message = "this save's history now replays differently, so the game goes on from its saved position"
    notice = warning("replay-differs", document.key_span("history"), message, "earlier choices cannot be undone")
    return Reopened(configuration, _at_saved_position(begun, history, document), (notice,))


def _begun(document: Document, files: bool, edition: int) -> tuple[Configuration, Playthrough]:
    data, configuration = document.data, configuration_from(document, files, "save", edition)
    campaign = json.dumps(data["campaign"]) if "campaign" in data else ""
    scenario = ScenarioBundle(**data["scenario"], lists=texts_from(data), campaign=campaign)
    match = data["match"] and Match(**data["match"] | {"results": tuple(map(tuple, data["match"]["results"]))})
    if crew := data.get("campaign", {}).get("crew"):
        training = StepCall(meanings.TRAIN, [Scalar(crew, document.key_span("campaign"))])
        configuration, prepared = interlude(configuration, scenario_from(scenario), [training])
    else:
        prepared = configuration.prepared(scenario)
    return configuration, Playthrough.begin(prepared, int(data["seed"]), data["dice"] == "manual", match)


def _replayed(game: Playthrough, history: tuple[Turn, ...], position: dict[str, Any]) -> Playthrough | None:
    """None unless the history leads to the position."""
    for turn in history:
        try:
            game = game.after(*game.accept(turn.choice, turn.side))
        except (IllegalChoice, RulesError):
            return None
        if game.now.turn != turn:
            return None
    return game if agrees(position, describe(game.prepared, game.state), stack_too=not history) else None


def _at_saved_position(game: Playthrough, history: tuple[Turn, ...], document: Document) -> Playthrough:
    try:
        state = restore(game.prepared, document.data["position"], game.manual)
        game = replace(game, now=Moment(state, (), {}), earlier=history)
        game.view(None)
        for decision in game.decisions()[:1]:
            for cells in decision.listed():
                decision.choice(cells)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as fault:
        message = f"this save's position does not fit its rules: {fault}"
        raise refusal("damaged-save", document.key_span("position"), message, DAMAGED) from None
    return game
