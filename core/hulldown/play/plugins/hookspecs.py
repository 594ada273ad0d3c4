"""The hooks that a plugin may implement, each marked with `@hulldown.hookimpl`.

A plugin is a module named in the entry-point group "hulldown". If it supplies rule files it is a game, and the entry
point's name is the game's name. Every hook is optional. Hooks are called when plugins are discovered, so they should
be quick. A plugin whose hook raises, or returns anything but what is stated here, is left out with a warning.
"""

# A specification is a signature and a contract, with no body.
# mypy: disable-error-code="empty-body"

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pluggy

hookspec = pluggy.HookspecMarker("hulldown")
hookimpl = pluggy.HookimplMarker("hulldown")


@dataclass(frozen=True)
class Drawing:
    """How a thing is shown: one to three characters for the terminal, and a colour as #rrggbb if it has one.

    Raises ValueError for anything else.
    """

    symbol: str
    colour: str = ""

    def __post_init__(self) -> None:
        if not (isinstance(self.symbol, str) and 1 <= len(self.symbol) <= 3 and self.symbol.isprintable()):
            raise ValueError(f"a symbol is one to three printable characters, not {self.symbol!r}")
        if not (isinstance(self.colour, str) and re.fullmatch("(#[0-9a-fA-F]{6})?", self.colour)):
            raise ValueError(f"a colour is written #rrggbb, not {self.colour!r}")


@hookspec
def hulldown_rule_files() -> Sequence[Path]:
    """The rule files of this plugin's game, in the order in which they are layered."""


@hookspec
def hulldown_scenarios() -> Sequence[Path]:
    """The scenarios of this plugin's game. Each is named by its file's stem, and the first is the default."""


@hookspec
def hulldown_armies() -> Sequence[Path]:
    """The army lists of this plugin's game. Scenarios and campaigns name each by its file's stem."""


@hookspec
def hulldown_campaigns() -> Sequence[Path]:
    """The campaigns of this plugin's game, each named by its file's stem."""


@hookspec
def hulldown_packs(game: str) -> Sequence[Path]:
    """Packs of house rules for `game`, each named by its file's stem.

    Every plugin is asked about every game, so one can offer packs for another's. Of two packs with one name, the
    game's own plugin wins, then Hulldown's own, then the plugin whose name sorts first.
    """


@hookspec
def hulldown_bots() -> Mapping[str, Callable[[Any], object]]:
    """Bots by name, offered for every game. Of two with one name, that of the plugin whose name sorts first wins.

    A bot is given a Game as its side could imagine it, with whatever is hidden from that side dealt afresh. It returns
    one of that game's choices, or the text of one.
    """


@hookspec
def hulldown_drawing() -> Mapping[str, Drawing]:
    """How this plugin's game is shown, by the name of a unit type, a terrain or a marker."""


@hookspec
def hulldown_functions() -> Mapping[str, Callable[..., object] | Sequence[Callable[..., object]]]:
    """Functions that the rule files of this plugin's game, and packs for it, can call by name.

    Numbers, lengths (in hundredths of an inch), yes or no, and directions (in degrees) are integers. A place is (x, y),
    a shape is (x, y, facing, length, width, radius), and a group is a list. A function may return any of these but a
    shape. It must be pure: the same arguments always give the same result, and it never sees or changes the game.

    Saves, campaigns and exports go on calling the version that they were made with. So to change what a function
    gives, keep the old one, and offer a list of its versions, oldest first.
    """
