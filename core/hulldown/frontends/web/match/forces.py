"""The rules and the opening position of a new game."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from typing import Any

import hulldown
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.web.shared.selection import Selection


@dataclass(frozen=True)
class Forces:
    """`view` is the scenario's opening, with the army lists that are picked."""

    rules: hulldown.Rules
    view: dict[str, Any]
    options: dict[str, str]

    @classmethod
    async def open(cls, selection: Selection) -> Forces:
        """Raises RulesError, as for a list that breaks a limit."""
        rules, setup = await selection.load()
        seconds = selection.service.limits.task_seconds
        game = await asyncio.to_thread(within, seconds, rules.start, setup.scenario, 0)
        return cls(rules, await asyncio.to_thread(within, seconds, game.view), game.options)
