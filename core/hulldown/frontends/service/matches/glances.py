"""What tells one match from another in a list. It is stored with each change, so that a list opens none of them."""

from __future__ import annotations

from contextlib import suppress

import hulldown
from hulldown.frontends.service.matches.seating import Seating
from hulldown.frontends.service.wire import Json
from hulldown.language.meanings import RESULT
from hulldown.publish.narration.battle_report import latest_heading
from hulldown.publish.narration.titles import full_title

GLANCE = "glance"  # its key in a stored summary. A match that has not changed since the first release has none.


def glance(game: hulldown.Game, seating: Seating) -> Json:
    """No more than an onlooker sees. Where the rules keep no score, the units that are left stand for one."""
    told: Json = {"scenario": seating.scenario, "begun": seating.begun, "winners": list(game.winners)}
    told["title"] = full_title(game.rules)
    with suppress(hulldown.RulesError):
        view = game.view()
        units = [unit["side"] for held in ("units", "reserves", "aside") for unit in view.get(held, ())]
        results = [view["sides"][side].get(RESULT.name) for side in game.sides]
        score = ("units", list(map(units.count, game.sides))) if None in results else ("score", results)
        told |= {"score": score, "round": latest_heading(game.log(), view)}
    return told
