"""Looks on at real play, where a tournament's WITNESS setting is 1. What bots only imagine never comes here.

An array whose name begins with SEEN_ is summed over all the games, as the tallies are.
"""

from __future__ import annotations


def witness_opening() -> None:
    """Nothing has run yet."""


def witness_choice() -> None:
    """S[CHOICE] is about to be played."""


def witness_outcome() -> None:
    """It has been played, as far as the next decision."""


def witness_ending() -> None:
    """The game is over, or has been given up."""
