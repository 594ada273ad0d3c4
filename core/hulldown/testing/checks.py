"""What must hold at any decision. Each check leaves its game as it was, and raises FaultError."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from string import ascii_letters, digits
from typing import Any

from hulldown import Choice, Event, Game, IllegalChoice, RulesError, Text, Turn, resume
from hulldown.play.api import playthrough_of

MOST_CHOICES = 40  # of those listed, that are played at one decision
MUTATIONS = 12
FOLLOWED = 5  # turns for which a copy is followed; a save is followed to the end
TOLD_IN_FULL = 30  # turns


class FaultError(Exception):
    pass


def told(fault: RulesError) -> str:
    problem = fault.problems[0]
    return f"{problem.message} ({problem.file}:{problem.line})" if problem.file else problem.message


def play_listed(game: Game, choice: Choice) -> list[Event]:
    try:
        return game.play(str(choice), choice.side)
    except IllegalChoice as fault:
        raise FaultError(f"{choice} is listed for {choice.side}, but refused: {fault.message}") from None
    except RulesError as fault:
        raise FaultError(f"{choice} fails: {told(fault)}") from None


def views_are_json(game: Game) -> None:
    for side in (None, *game.sides):
        for what, data in ("view", game.view(side)), ("log", [event.to_json() for event in game.log(side)[-20:]]):
            try:
                whole = json.loads(json.dumps(data, allow_nan=False)) == data
            except (TypeError, ValueError):
                whole = False
            if not whole:
                raise FaultError(f"the {what} of {side or 'an onlooker'} is not plain JSON")


def listed_choices_are_accepted(game: Game, random: Random) -> None:
    if game.over and (game.to_act or game.choices()):
        raise FaultError("the game is over, but still offers choices")
    for side in game.to_act:
        choices = game.choices(side)
        if len(set(map(str, choices))) < len(choices):
            raise FaultError(f"a choice is listed twice for {side}")
        for choice in random.sample(choices, min(MOST_CHOICES, len(choices))):
            if refusal := game.why_not(choice):
                raise FaultError(f"{choice} is listed for {side}, but why_not says: {refusal.message}")
            play_listed(game.copy(), choice)


def _is_abridged(game: Game, text: str, side: str) -> bool:
    decision, cells = playthrough_of(game).accept(text, side)
    return any(argument.abridged for argument in decision.choice(cells).arguments)


def other_texts_follow_why_not(game: Game, words: Sequence[str], random: Random) -> None:
    before = _standing(game)
    side = random.choice(game.to_act or game.sides)
    choices = game.choices(side)
    listed = set(map(str, choices))
    tried = game.copy()
    for text in _mutations(sorted(listed), words, random):
        refusal = game.why_not(text, side)
        try:
            tried.play(text, side)
        except IllegalChoice as fault:
            if refusal != fault.refusal:
                raise FaultError(f'"{text}" is refused ({fault.message}), but why_not says: {refusal}') from None
            if _standing(tried) != before if random.random() < 0.25 else tried.history != game.history:
                raise FaultError(f'"{text}" is refused, but changes the game') from None
            continue
        if refusal:
            raise FaultError(f'"{text}" is accepted, but why_not says: {refusal.message}')
        if tried.history[-1].choice not in listed and not _is_abridged(game, text, side):
            raise FaultError(f'"{text}" is accepted, but not listed for {side}')
        tried = game.copy()
    if _standing(tried) != before:
        raise FaultError("a refused choice changes the game")


def _mutations(listed: Sequence[str], words: Sequence[str], random: Random) -> Iterator[str]:
    words = [*words, *sorted({word for text in listed for word in text.split()}), "0", "nonsense"]
    for _ in range(MUTATIONS):
        parts = random.choice(listed or words).split()
        at, word = random.randrange(len(parts)), random.choice(words)
        # A word that looks like the one it replaces is probably of its type, and so gets as far as the rules.
        alike = random.choice([other for other in words if _shape(other) == _shape(parts[at])])
        stem, figure = parts[at].rstrip(digits), parts[at].lstrip(ascii_letters)
        near = f"{stem}{int(figure) + random.choice((-1, 1))}" if figure.isdecimal() else alike
        swaps = [[alike], [alike], [near], [near], [word], [], [parts[at], word], [f"{parts[at]}+{alike}"]]
        yield " ".join([*parts[:at], *random.choice(swaps), *parts[at + 1 :]])


def _shape(word: str) -> tuple[bool, ...]:
    return word[0].isupper(), word[0].isdigit(), word[-1].isdigit(), "/" in word


def copy_and_undo_go_on_alike(game: Game, turns: Sequence[Turn], moments: Sequence[Game]) -> None:
    """`moments` are the game now and after each of `turns`."""
    before, twin, turns = _standing(game), game.copy(), turns[:FOLLOWED]
    _follow("a copy", twin, turns, moments)
    if _standing(game) != before:
        raise FaultError("playing a copy changes the original")
    for _ in turns:
        twin.undo()
    if _standing(twin) != before or twin.history != game.history:
        raise FaultError("undo does not bring the game back")
    _follow("a game that was undone", twin, turns, moments)


def a_position_goes_on_alike(game: Game, turns: Sequence[Turn], moments: Sequence[Game]) -> None:
    """With no history to replay, a save has only its position to go by."""
    twin = resume(Text("game.json", json.dumps(_saved(game) | {"history": []})))
    _follow_save("a save resumed from its position alone", twin, turns, moments)


def a_save_goes_on_alike(game: Game, turns: Sequence[Turn], moments: Sequence[Game]) -> None:
    twin = resume(Text("game.json", json.dumps(_saved(game))))
    if twin.notices or twin.history != game.history:
        raise FaultError("a save does not replay to the position that it holds")
    _follow_save("a resumed save", twin, turns, moments)


def _saved(game: Game) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        game.save(path := Path(folder, "game.json"))
        return dict(json.loads(path.read_text(encoding="utf-8")))


def _follow_save(name: str, twin: Game, turns: Sequence[Turn], moments: Sequence[Game]) -> None:
    if _standing(twin) != _standing(moments[0]):
        raise FaultError(f"{name} differs from the game that was saved")
    _follow(name, twin, turns, moments)


def _follow(name: str, twin: Game, turns: Sequence[Turn], moments: Sequence[Game]) -> None:
    for count, turn in enumerate(turns, 1):
        try:
            twin.play(turn.choice, turn.side)
        except IllegalChoice as fault:
            raise FaultError(f"{name} refuses {turn.choice}, {count} choices on: {fault.message}") from None
    alike = not turns or twin.history[-len(turns) :] == tuple(turns)
    if not alike or _standing(twin) != _standing(moments[len(turns)]):
        raise FaultError(f"{name} goes on differently within {len(turns)} choices")


def _standing(game: Game) -> list[Any]:
    return [game.view(), *((game.view(side), game.choices(side)) for side in game.to_act)]
