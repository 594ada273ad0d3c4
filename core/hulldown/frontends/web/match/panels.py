"""Now in `frontends.screen`."""

from hulldown.frontends.screen.panels import badges, called, headed, words

__all__ = ["badges", "called", "headed", "words"]
