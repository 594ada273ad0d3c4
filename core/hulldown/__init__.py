"""Hulldown: a rules framework for tabletop wargames."""

from hulldown.play.hookspecs import Drawing, hookimpl

__all__ = ["Drawing", "hookimpl"]
