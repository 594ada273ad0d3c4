"""Now in `frontends.screen`."""

from hulldown.frontends.screen.odds import odds_card

__all__ = ["odds_card"]
