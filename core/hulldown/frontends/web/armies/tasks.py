"""The sheets that are printed for the table, made in a worker."""

from __future__ import annotations

import hulldown
from hulldown.frontends.service.setups import Setup, Source


def list_sheet(army: Source, setup: Setup) -> str:
    return hulldown.roster(army, setup.load(), scenario=setup.scenario, files=False)


def campaign_sheet(campaign: hulldown.Text) -> str:
    return hulldown.roster(hulldown.Campaign.open(campaign, files=False))
