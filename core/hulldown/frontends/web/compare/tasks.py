"""A worker's part of the Compare page. Nothing here may import NiceGUI."""

from __future__ import annotations

import hulldown
from hulldown.frontends.service.setups import Setup


def sample_game(setup: Setup, bot: str) -> str:
    """The save of a game in which a house rule fires, if one is soon found."""
    before = setup.without_packs()
    return hulldown.compare(before, setup.load(), setup.scenario, games=1, bots=[bot], jobs=1).sample_game().saved()
