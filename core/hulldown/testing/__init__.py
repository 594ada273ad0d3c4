"""The conformance suite: what must hold of any game, with any house rules. A plugin's own tests can call `conform`."""

from hulldown.testing.suite import SelfPlay, conform, self_play

__all__ = ["SelfPlay", "conform", "self_play"]
