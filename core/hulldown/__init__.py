"""Hulldown: a rules framework for tabletop wargames.

The names listed here are the public API, with those that docs/api.md gives for `hulldown.frontends` and
`hulldown.testing`. Each is imported when it is first used, so that a command or a plugin pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hulldown.analysis.bots.players import Bot as Bot
    from hulldown.analysis.bots.players import bots as bots
    from hulldown.analysis.questions.fairness import Fairness as Fairness
    from hulldown.analysis.questions.fairness import fair as fair
    from hulldown.analysis.questions.matchups import Matchups as Matchups
    from hulldown.analysis.questions.matchups import matchups as matchups
    from hulldown.analysis.questions.prices import Prices as Prices
    from hulldown.analysis.questions.prices import price as price
    from hulldown.analysis.simulation.simulation import Simulation as Simulation
    from hulldown.analysis.simulation.simulation import simulate as simulate
    from hulldown.analysis.verdict.comparing import compare as compare
    from hulldown.analysis.verdict.comparison import Comparison as Comparison
    from hulldown.authoring.checking import check as check
    from hulldown.authoring.drafts.draft import Draft as Draft
    from hulldown.authoring.examples.running import ExampleResult as ExampleResult
    from hulldown.authoring.examples.running import run_examples as run_examples
    from hulldown.authoring.starters import starters as starters
    from hulldown.campaigns.audit import Audit as Audit
    from hulldown.campaigns.audit import audit as audit
    from hulldown.campaigns.campaign import Campaign as Campaign
    from hulldown.documents.problems import Problem as Problem
    from hulldown.documents.problems import RulesError as RulesError
    from hulldown.documents.texts import Text as Text
    from hulldown.play.api import Game as Game
    from hulldown.play.api import Rules as Rules
    from hulldown.play.api import load as load
    from hulldown.play.api import resume as resume
    from hulldown.play.choices import Argument as Argument
    from hulldown.play.choices import Choice as Choice
    from hulldown.play.events.event import Event as Event
    from hulldown.play.loading.index import Entry as Entry
    from hulldown.play.loading.sources import games as games
    from hulldown.play.loading.sources import recipes as recipes
    from hulldown.play.match import Match as Match
    from hulldown.play.moments import Turn as Turn
    from hulldown.play.odds.outcomes import Modifier as Modifier
    from hulldown.play.odds.outcomes import Odds as Odds
    from hulldown.play.odds.outcomes import Outcome as Outcome
    from hulldown.play.odds.quantities import Quantity as Quantity
    from hulldown.play.plugins.hookspecs import Drawing as Drawing
    from hulldown.play.plugins.hookspecs import hookimpl as hookimpl
    from hulldown.play.refusals import IllegalChoice as IllegalChoice
    from hulldown.play.refusals import MalformedChoice as MalformedChoice
    from hulldown.play.refusals import Refusal as Refusal
    from hulldown.publish.narration.battle_report import battle_report as battle_report
    from hulldown.publish.picture.drawing import picture as picture
    from hulldown.publish.report.page import report as report
    from hulldown.publish.rulebook.book import rulebook as rulebook
    from hulldown.publish.rulebook.sheets.roster import roster as roster
    from hulldown.publish.site.building import Site as Site
    from hulldown.publish.site.building import publish as publish

_MODULES = {
    "analysis.bots.players": ("Bot", "bots"),
    "analysis.questions.fairness": ("Fairness", "fair"),
    "analysis.questions.matchups": ("Matchups", "matchups"),
    "analysis.questions.prices": ("Prices", "price"),
    "analysis.simulation.simulation": ("Simulation", "simulate"),
    "analysis.verdict.comparing": ("compare",),
    "analysis.verdict.comparison": ("Comparison",),
    "publish.picture.drawing": ("picture",),
    "publish.narration.battle_report": ("battle_report",),
    "publish.rulebook.book": ("rulebook",),
    "publish.rulebook.sheets.roster": ("roster",),
    "publish.site.building": ("Site", "publish"),
    "publish.report.page": ("report",),
    "authoring.drafts.draft": ("Draft",),
    "documents.problems": ("Problem", "RulesError"),
    "campaigns.audit": ("Audit", "audit"),
    "campaigns.campaign": ("Campaign",),
    "authoring.checking": ("check",),
    "authoring.starters": ("starters",),
    "play.choices": ("Argument", "Choice"),
    "play.events.event": ("Event",),
    "authoring.examples.running": ("ExampleResult", "run_examples"),
    "play.moments": ("Turn",),
    "play.plugins.hookspecs": ("Drawing", "hookimpl"),
    "play.loading.index": ("Entry",),
    "play.match": ("Match",),
    "play.odds.outcomes": ("Modifier", "Odds", "Outcome"),
    "play.odds.quantities": ("Quantity",),
    "play.refusals": ("IllegalChoice", "MalformedChoice", "Refusal"),
    "play.api": ("Game", "Rules", "load", "resume"),
    "play.loading.sources": ("games", "recipes"),
    "documents.texts": ("Text",),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'hulldown' has no attribute {name!r}")
        found = getattr(import_module(f"hulldown.{_HOMES[name]}"), name)
        return globals().setdefault(name, found)  # `publish` is by now the package, which can be called

    def __dir__() -> list[str]:
        return __all__
