"""A worker's part of the Compare page. Nothing here may import NiceGUI."""

from __future__ import annotations

from typing import Any

from hulldown.frontends.service.setups import Setup
from hulldown.publish.report.maps import ground


def grounds(setup: Setup) -> dict[str, Any]:
    """What the maps are drawn on."""
    return {"before": ground(setup.without_packs(), setup.scenario), "after": ground(setup.load(), setup.scenario)}
