"""Saves: the text of the rules and the scenario, every choice and die, and the position itself."""

from __future__ import annotations

import json
from typing import Any

from hulldown.language.documents import Document, read_document
from hulldown.language.problems import RulesError, Span, quoted, refusal, warning
from hulldown.language.schemas import validate
from hulldown.play.book import Book, book_of
from hulldown.play.game import Game, Moment, Turn
from hulldown.play.match import Match
from hulldown.play.position import describe, restore
from hulldown.play.refusals import IllegalChoice
from hulldown.play.rules import Rules
from hulldown.play.sources import Dossier, Name, Source, Text, read

FORMAT = "hulldown-save"
VERSION = 1
_DAMAGED = "it was cut short or damaged; use an earlier copy"


def save_text(game: Game) -> str:
    return json.dumps(save_data(game), indent=1, ensure_ascii=False) + "\n"


def save_data(game: Game) -> dict[str, Any]:
    battle, match = game._battle, game._match
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": battle.book.name,
        "options": dict(game.rules._chosen),
        "seed": game.seed,
        "dice": "manual" if game._manual else "seeded",
        "match": {**vars(match), "results": [list(winners) for winners in match.results]} if match else None,
        "history": [{"side": turn.side, "choice": turn.choice, "dice": list(turn.dice)} for turn in game.history],
        "position": describe(battle, game._now.state),
        "scenario": {"file": battle.scenario.file, "text": battle.scenario.text},
        **({"armies": {side: vars(text) for side, text in battle.scenario.lists}} if battle.scenario.lists else {}),
        **({"campaign": json.loads(battle.scenario.campaign)} if battle.scenario.campaign else {}),
        "rules": rules_data(battle.book),
    }


def rules_data(book: Book) -> list[dict[str, Any]]:
    return [
        {"name": source.name, "needs": list(source.needs), "files": [vars(text) for text in source.texts]}
        | ({"tables": {name: vars(table) for name, table in source.tables}} if source.tables else {})
        for source in book.sources
    ]


def rules_from(document: Document, files: bool, noun: str = "save") -> Rules:
    data = document.data
    sources = [
        Source(s["name"], tuple(Text(**file) for file in s["files"]), tuple(s["needs"]), texts_from(s, "tables"))
        for s in data["rules"]
    ]
    if any(not 0 < need < place for place, source in enumerate(sources) for need in source.needs):
        raise refusal(f"damaged-{noun}", document.key_span("rules"), f"this {noun}'s packs are out of order", _DAMAGED)
    return Rules(book_of(sources, files), data["options"])


def texts_from(data: dict[str, Any], key: str = "armies") -> tuple[tuple[str, Text], ...]:
    return tuple((name, Text(**text)) for name, text in data.get(key, {}).items())


def resume(save: Name | Text, files: bool = True) -> Game:
    """Open a saved game. Raises RulesError if it is damaged, of a newer format, or needs a plugin that is missing.

    If its history no longer leads to the position that it holds, the game goes on from that position and says so in
    `notices`. `files` is as for `load`.
    """
    if not files and not isinstance(save, Text):
        raise refusal("wrong-file", Span(), "no file may be read here", "give the text of the save")
    text = save if isinstance(save, Text) else read(save)
    document = read_record(text)
    data = document.data
    rules = rules_from(document, files)
    campaign = json.dumps(data["campaign"]) if "campaign" in data else ""
    scenario = Dossier(**data["scenario"], lists=texts_from(data), campaign=campaign)
    match = data["match"] and Match(**data["match"] | {"results": tuple(map(tuple, data["match"]["results"]))})
    game = Game(rules, rules._battle(scenario), int(data["seed"]), data["dice"] == "manual", match)
    history = tuple(Turn(turn["side"], turn["choice"], tuple(turn["dice"])) for turn in data["history"])
    replayed = describe(game._battle, game._now.state) if _replays(game, history) else {}
    if replayed != data["position"] and not (history and _on_the_table(replayed) == _on_the_table(data["position"])):
        _take_up_position(game, history, document)
    return game


def read_record(text: Text, noun: str = "save") -> Document:
    """A save or a campaign file, valid against its schema."""
    try:
        document = read_document(text.text, text.file if text.file.lower().endswith(".json") else text.file + ".json")
    except RulesError as fault:
        first = fault.problems[0]
        at = Span(text.file, first.line, first.column)
        raise refusal(f"damaged-{noun}", at, f"this {noun} cannot be read: {first.message}", _DAMAGED) from None
    data = document.data
    if not isinstance(data, dict) or data.get("format") != f"hulldown-{noun}":
        what, writer = ("saved game", "save") if noun == "save" else ("campaign file", "campaign start")
        raise refusal("wrong-file", Span(text.file, 1, 1), f"this is not a {what}", f"give a file that {writer} wrote")
    if isinstance(version := data.get("version"), int) and version > VERSION:
        message = f"this {noun} is in format {version}, which is newer than this program: it reads {VERSION}"
        raise refusal("newer-format", document.span("version"), message, "install a newer release of Hulldown")
    if problems := validate(document, noun):
        raise RulesError(quoted(problems, {document.file: document.text}))
    return document


def _on_the_table(position: dict[str, Any]) -> dict[str, Any]:
    """Without the procedures under way, which a later compiler may cut up differently for the same play."""
    secrets = {side: _on_the_table(copy) for side, copy in position.get("secrets", {}).items()}
    return {key: value for key, value in position.items() if key not in ("stack", "counters")} | {"secrets": secrets}


def _replays(game: Game, history: tuple[Turn, ...]) -> bool:
    for turn in history:
        try:
            game.play(turn.choice, turn.side)
        except (IllegalChoice, RulesError):
            return False
        if game._now.turn != turn:
            return False
    return True


def _take_up_position(game: Game, history: tuple[Turn, ...], document: Document) -> None:
    try:
        game._now = Moment(restore(game._battle, document.data["position"], game._manual), (), {})
        game.view()
        game.choices()
    except (ValueError, LookupError, TypeError) as fault:
        message = f"this save's position does not fit its rules: {fault}"
        raise refusal("damaged-save", document.key_span("position"), message, _DAMAGED) from None
    game._earlier = history
    message = "this save's history now replays differently, so the game goes on from its saved position"
    game.notices = (
        warning("replay-differs", document.key_span("history"), message, "earlier choices cannot be undone"),
    )
