"""The `hulldown` command."""

from hulldown.frontends.cli.app import main

__all__ = ["main"]
