"""Games small enough to work out by hand, and a plugin's bots, for the tests of simulations."""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import hulldown
from hulldown.play.plugins.catalogue import PluginCatalogue, discover

# Red goes first, and wins on a 4 or more: half of the time. Blue only watches.
WAGER = hulldown.Text(
    "wager.rules",
    """game "Wager"
sides: red, blue
option stakes: 0 or 1 or 2
track thrown: no
track made_it: no
value needed: 4 + stakes

step game:
    repeat until game_over:
        red takes an action

action throw:
    roll pips: d6
    set made_it to pips is at least needed
    set thrown to yes

victory "Made it":
    side wins when side is red and made_it

victory "Fell short":
    side wins when side is blue and thrown and not made_it
""",
)


def pack(body, title="House rules", file="house.rules"):
    return hulldown.Text(file, f'house rules "{title}" for wager\n\n{body}\n')


EASIER = pack('rule "Easier":\n    subtract 1 from needed', "An easier throw", "easier.rules")


def wager(*packs, **options):
    return hulldown.load(WAGER, *packs, options=options)


def figures(simulation):
    """All that should be the same however the games were played."""
    return {
        key: value
        for key, value in simulation.to_json().items()
        if key not in ("seconds", "learning_seconds", "engine")
    }


@contextmanager
def plugin_bots(**bots):
    plugin = SimpleNamespace(hulldown_bots=hulldown.hookimpl(lambda: bots))
    with mock.patch.object(discover(), "bots", PluginCatalogue({"extras": plugin}).bots):
        yield
