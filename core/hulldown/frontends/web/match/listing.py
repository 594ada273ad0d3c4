"""Your games."""

from __future__ import annotations

import asyncio
from datetime import datetime
from functools import partial

from nicegui import ui

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.matches.glances import GLANCE
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.shelves.shelf import Shelf
from hulldown.frontends.service.wire import Json
from hulldown.frontends.web.match.keys import Keys, give_up
from hulldown.frontends.web.match.seats import page_of
from hulldown.frontends.web.shared.controls import Button, asking
from hulldown.frontends.web.shared.frame import panel
from hulldown.frontends.web.shared.titles import title_of

_ENDED = 12  # the most that are listed


def _title(summary: Json) -> str:
    called, scenario = partial(title_of, summary["game"]), summary[GLANCE].get("scenario")
    rules = summary[GLANCE].get("title") or " + ".join([summary["title"], *map(called, summary["packs"])])
    return f"{rules}: {called(scenario)}" if scenario else rules


def _seats(summary: Json, keys: Keys) -> str:
    own = list(keys.seats) if len(keys.seats) < len(summary["seats"]) else []
    roles = {side: " (bot)" if it["bot"] else " (you)" if side in own else "" for side, it in summary["seats"].items()}
    return " v ".join(headed(side) + role for side, role in roles.items())


def _standing(summary: Json) -> list[str]:
    glance, series = summary[GLANCE], summary["series"]
    parts = [glance["round"]] if glance.get("round") else []
    if score := glance.get("score"):
        parts.append(f"{score[0]} {'–'.join(map(str, score[1]))}")
    if series:
        won = (sum(side in winners for winners in series["results"]) for side in summary["seats"])
        parts.append(f"games {'–'.join(map(str, won))}")
    if summary["to_act"]:
        state = f"{' and '.join(map(headed, summary['to_act']))} to play"
    elif not summary["ended"]:
        state = "With a game to come"
    elif "winners" in glance:
        state = f"Won by {' and '.join(map(headed, glance['winners']))}" if glance["winners"] else "Drawn"
    else:
        state = "Finished"
    return [state, *parts]


def _own(service: Service, visitor: str, page: str) -> list[tuple[Json, Keys, str]]:
    """Each with its campaign's title. Those that go on come first, and then the most lately played."""
    shelf = Shelf(service.store, visitor)
    own = shelf.matches()
    found = [it for it in (service.matches.glances(own) if own else ()) if page_of(it["options"]) == page]
    listed = []
    for summary in [it for it in found if not it["ended"]] + [it for it in found if it["ended"]][:_ENDED]:
        keys = Keys(visitor, summary["id"], **shelf.seats(summary["id"]))
        campaign = shelf.named(keys.campaign) if keys.campaign else None
        listed.append((summary, keys, campaign.title if campaign else ""))
    return listed


async def list_matches(service: Service, visitor: str, page: str) -> None:
    def ask(summary: Json, keys: Keys, row: ui.element) -> None:
        async def act() -> None:
            await asyncio.to_thread(give_up, service, visitor, keys.match)
            row.delete()

        if keys.host:
            verb, meaning = "Delete it for good", "It is gone for everyone who plays in it, and cannot be brought back."
        elif summary["ended"]:
            verb, meaning = "Take it off my list", "The host still has it."
        else:
            verb, meaning = "Give up my seat", "The host keeps the game, and is told. To come back you need a new link."
        with asking(_title(summary), verb, act):
            ui.label(meaning)

    found = await asyncio.to_thread(_own, service, visitor, page)
    with panel("Your games"):
        if not found:
            ui.label("Games that you start or join are kept here.").classes("hd-muted")
        for summary, keys, campaign in found:
            with ui.element().classes("pl-listed") as row:
                with ui.link(target=f"{page}/{keys.match}").props("data-control=listed"):
                    ui.label(_title(summary)).classes("hd-message")
                    with ui.element().classes("pl-standing"):
                        for part in _standing(summary):
                            ui.label(part)
                    begun = summary[GLANCE].get("begun")
                    date = begun and f"begun {datetime.fromtimestamp(begun):%d %b %Y, %H:%M}"
                    facts = _seats(summary, keys), campaign and f"in the campaign {campaign}", date
                    ui.label(" · ".join(filter(None, facts))).classes("pl-small")
                away = Button(icon="delete" if keys.host else "logout", on_click=partial(ask, summary, keys, row))
                away.props(f"flat aria-label={'Delete' if keys.host else 'Leave'}")
