"""What every page calls a shipped game, and the things that come with it."""

from __future__ import annotations

from functools import lru_cache

from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.shelves.references import title_in
from hulldown.play.loading.shipped import shipped_text


@lru_cache(maxsize=1024)
def title_of(game: str, name: str = "") -> str:
    """The title in its own file, as for a member's. With no `name`, the game's."""
    return title_in(shipped_text(game, name or game)) or headed(name or game)
