"""Who can have a side, and which page a match belongs on."""

from __future__ import annotations

from collections.abc import Mapping

import hulldown
from hulldown.frontends.screen.vocabulary import headed
from hulldown.language.meanings import UMPIRE

HERE, FRIEND = "(here)", "(friend)"


def players() -> dict[str, str]:
    people = {HERE: "On this screen", FRIEND: "A friend, by link"}
    return people | {bot: f"{headed(bot)} bot" for bot in hulldown.bots()}


def bots_among(seats: Mapping[str, str]) -> dict[str, str]:
    return {side: who for side, who in seats.items() if who not in (HERE, FRIEND)}


def friends_among(seats: Mapping[str, str]) -> list[str]:
    return [side for side, who in seats.items() if who == FRIEND]


def is_umpired(options: Mapping[str, str]) -> bool:
    return options.get(UMPIRE.name, "no") != "no"


def page_of(options: Mapping[str, str]) -> str:
    return "/umpire" if is_umpired(options) else "/play"
