"""How odds give a paused roll all its dice at once, where a player gives them one by one."""

from __future__ import annotations

from typing import NamedTuple

from hulldown.compiler.ir.code import Late
from hulldown.compiler.odds.readings import Fold

ALL_GIVEN = 0  # in place of a face: the dice are in the frame already


class FaceFunction(NamedTuple):
    """It takes a face and some variables of the frame that makes the roll, and gives the address of some cells."""

    name: str
    variables: tuple[str, ...]
    cells: int


class Readings(NamedTuple):
    """What is still to be read of a pool. For each of `folds`, `figures` gives a test and then so many figures."""

    pool: str
    faces: int
    figures: FaceFunction
    folds: tuple[tuple[Fold, int], ...]


class Throw(NamedTuple):
    """The frame that makes the roll waits for the routine `caller`. Offsets are in the roll's own frame."""

    caller: str
    manners: FaceFunction  # whether a face is rerolled, whether it explodes, its worth, and how many dice are kept
    keeping: Fold | None
    own: Readings | None  # unless the roll gives a number
    earlier: tuple[Readings, ...]  # of the pools that outlast it
    end: Late  # the block that follows the last die
    result: int  # the offset of the list of dice, or of their total
    listed: bool  # which of the two that is
    left: int | None  # the offset of the count of first throws to come, unless there is only one
    owed: int | None  # and that of the rerolled and added dice
    first: bool = True  # whether the die that is awaited is a first throw
