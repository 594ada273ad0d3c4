"""The army list that each side brings to a new game."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from nicegui import events, ui

import hulldown
from hulldown.frontends.screen.panels import headed
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.web.shared.frame import FIELD, Selection, spoken
from hulldown.frontends.web.shared.selection import game_named_in

ARMY = "army"  # the kind of draft


def own_lists(selection: Selection, game: str) -> dict[str, str]:
    drafts = selection.service.store.drafts(ARMY)
    return {draft.name: draft.text for draft in drafts if game_named_in(draft.text) in (game.lower(), None)}


@dataclass(frozen=True)
class Forces:
    """`usual` has the list that the scenario names for each side, and `view` is its opening with those."""

    selection: Selection
    rules: hulldown.Rules
    view: dict[str, Any]
    usual: dict[str, str]
    own: dict[str, str]

    @classmethod
    async def open(cls, selection: Selection) -> Forces:
        """Raises RulesError."""
        rules, setup = await selection.load()

        def look() -> Forces:
            game = within(selection.service.limits.task_seconds, rules.start, setup.scenario, 0)
            named = json.loads(game.saved()).get("armies", {})
            usual = {side: PurePath(named[side]["file"]).stem for side in game.sides if side in named}
            return cls(selection, rules, game.view(), usual, own_lists(selection, rules.name))

        return await asyncio.to_thread(look)

    def picked(self) -> dict[str, str]:
        """Leaves out a list that has since been deleted, and a side to which this scenario gives none."""
        wished = self.selection.notes.get(f"armies of {self.rules.name}", {})
        return {side: wished[side] for side in self.usual if wished.get(side) in (*self.own, *self.rules.armies)}

    async def pick(self, side: str, name: str) -> None:
        self.selection.notes.setdefault(f"armies of {self.rules.name}", {})[side] = name
        await self.selection.keep()

    def setup(self) -> Setup:
        """With each list as it is now. This blocks."""
        own, picked = own_lists(self.selection, self.rules.name), self.picked().items()
        armies = ((side, hulldown.Text(name, own[name]) if name in own else name) for side, name in picked)
        return replace(self.selection.setup(), armies=tuple(armies))

    def select(self, side: str, changed: Callable[[], Awaitable[None]] | None = None) -> None:
        async def picked(event: events.ValueChangeEventArguments[Any]) -> None:
            await self.pick(side, event.value)
            if changed:
                await changed()

        if side not in self.usual:
            return
        others = (name for name in (*self.own, *self.rules.armies) if name != self.usual[side])
        lists = {"": spoken(self.usual[side])} | {name: spoken(name) for name in others}
        value = name if (name := self.picked().get(side)) in lists else ""
        select = ui.select(lists, label=f"{headed(side)} army", value=value).props(FIELD)
        select.on_value_change(picked)
