"""The drop-downs in which a visitor picks a game, its scenario, packs and options."""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from nicegui import ui

import hulldown
from hulldown.frontends.web.shared.selection import RULES, SCENARIO, TABLE, Selection, is_draft, rules_of

FIELD = "outlined dense options-dense bg-color=white"


def spoken(name: str) -> str:
    """A name as a heading: heads_down is "Heads down". A draft goes by its file name."""
    words = name.replace("_", " ")
    return name if is_draft(name) else words[:1].upper() + words[1:]


@dataclass
class _Offer:
    games: list[str]
    scenarios: list[str]
    packs: list[str]
    options: dict[str, tuple[str, ...]]
    meanings: dict[str, str] = field(default_factory=dict)


def _offer(selection: Selection) -> _Offer:
    """What can be picked, even while a picked pack is broken. Drops options that the rules no longer have."""
    tables = selection.service.store.draft_names(TABLE)
    offer = _Offer(selection.games(), selection.drafts(SCENARIO), [*selection.drafts(RULES), *tables], {})
    with suppress(hulldown.RulesError):
        plain = rules_of(selection.service, selection.game_alone(selection.game))
        offer.scenarios[:0] = plain.scenarios
        offer.packs += plain.shipped_packs
        offer.options = plain.options
        rules = rules_of(selection.service, replace(selection.setup(), options=(), scenario=None))
        offer.options = rules.options
        offer.meanings = {entry.name.lower(): entry.prose for entry in rules.index() if entry.kind == "option"}
        selection.options = {key: word for key, word in selection.options.items() if word in offer.options.get(key, ())}
    offer.packs += [name for name in selection.packs if name not in offer.packs]
    offer.scenarios += [name for name in [selection.scenario] if name and name not in offer.scenarios]
    return offer


class Picker(ui.element):
    """Made by `picker`. After changing the selection some other way, await `refresh`."""

    def __init__(self, selection: Selection, on_change: Callable[[], object] | None, game: bool) -> None:
        super().__init__()
        self.classes("hd-picker")
        self._selection, self._on_change, self._with_game = selection, on_change, game
        self._busy = asyncio.Lock()

    async def refresh(self) -> None:
        selection = self._selection
        offer = await asyncio.to_thread(_offer, selection)
        self.clear()
        with self:
            if self._with_game:
                self._select("Game", offer.games, selection.game, selection.choose_game)
            if offer.scenarios:
                scenario = selection.scenario or next((name for name in offer.scenarios if not is_draft(name)), None)
                self._select("Scenario", offer.scenarios, scenario, partial(setattr, selection, "scenario"))
            if offer.packs:
                packs = self._select("House rules", offer.packs, selection.packs, partial(setattr, selection, "packs"))
                packs.props("use-chips").classes("hd-wide")
            if offer.options:
                self._options(offer)

    def _select(self, label: str, names: list[str], value: Any, take: Callable[[Any], object]) -> ui.select:
        several = isinstance(value, list)
        select = ui.select({name: spoken(name) for name in names}, label=label, value=value, multiple=several)
        return select.props(FIELD).on_value_change(lambda event: self._changed(take, event.value, redraw=True))

    def _options(self, offer: _Offer) -> None:
        with ui.button("Options", icon="tune").props("outline"), ui.menu(), ui.column().classes("hd-options"):
            for key, words in offer.options.items():
                shown = {"": "As usual"} | {word: word for word in words}
                select = ui.select(shown, label=spoken(key), value=self._selection.options.get(key, "")).props(FIELD)
                take = partial(self._take_option, key)
                select.on_value_change(lambda event, take=take: self._changed(take, event.value, redraw=False))
                ui.label(f"{offer.meanings.get(key, '')} Usually {words[0]}.").classes("hd-muted hd-meaning")

    def _take_option(self, key: str, word: str) -> None:
        self._selection.options.pop(key, None)
        if word:
            self._selection.options[key] = word

    async def _changed(self, take: Callable[[Any], object], value: object, redraw: bool) -> None:
        with self:
            async with self._busy:
                take(value)
                if redraw:
                    await self.refresh()
                await self._selection.keep()
                if self._on_change and inspect.isawaitable(result := self._on_change()):
                    await result


async def picker(selection: Selection, on_change: Callable[[], object] | None = None, game: bool = True) -> Picker:
    """Each change is kept, and then `on_change` is called, and awaited if need be."""
    made = Picker(selection, on_change, game)
    await made.refresh()
    return made
