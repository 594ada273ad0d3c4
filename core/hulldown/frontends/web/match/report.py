"""Now in `frontends.screen`."""

from hulldown.frontends.screen.report import Report

__all__ = ["Report"]
