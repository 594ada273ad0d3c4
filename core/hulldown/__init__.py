"""Hulldown: a rules framework for tabletop wargames.

The names listed here are the public API, with those that docs/api.md gives for `hulldown.frontends` and
`hulldown.testing`. Each is imported when it is first used, so that a command or a plugin pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hulldown.analysis.bots import Bot as Bot
    from hulldown.analysis.bots import bots as bots
    from hulldown.analysis.comparison import Comparison as Comparison
    from hulldown.analysis.comparison import compare as compare
    from hulldown.analysis.simulation import Simulation as Simulation
    from hulldown.analysis.simulation import simulate as simulate
    from hulldown.language.files import write_atomically as write_atomically
    from hulldown.language.problems import Problem as Problem
    from hulldown.language.problems import RulesError as RulesError
    from hulldown.play.armies_audit import Audit as Audit
    from hulldown.play.armies_audit import audit as audit
    from hulldown.play.campaign import Campaign as Campaign
    from hulldown.play.checking import check as check
    from hulldown.play.choices import Argument as Argument
    from hulldown.play.choices import Choice as Choice
    from hulldown.play.draft import Draft as Draft
    from hulldown.play.events import Event as Event
    from hulldown.play.examples import ExampleResult as ExampleResult
    from hulldown.play.examples import run_examples as run_examples
    from hulldown.play.game import Game as Game
    from hulldown.play.game import Turn as Turn
    from hulldown.play.hookspecs import Drawing as Drawing
    from hulldown.play.hookspecs import hookimpl as hookimpl
    from hulldown.play.index import Entry as Entry
    from hulldown.play.match import Match as Match
    from hulldown.play.odds import Modifier as Modifier
    from hulldown.play.odds import Odds as Odds
    from hulldown.play.odds import Outcome as Outcome
    from hulldown.play.refusals import IllegalChoice as IllegalChoice
    from hulldown.play.refusals import MalformedChoice as MalformedChoice
    from hulldown.play.refusals import Refusal as Refusal
    from hulldown.play.rules import Rules as Rules
    from hulldown.play.rules import load as load
    from hulldown.play.saves import resume as resume
    from hulldown.play.sources import Text as Text
    from hulldown.play.sources import games as games
    from hulldown.play.sources import recipes as recipes
    from hulldown.publish.picture import picture as picture
    from hulldown.publish.report import report as report
    from hulldown.publish.rulebook import rulebook as rulebook

_MODULES = {
    "analysis.bots": ("Bot", "bots"),
    "analysis.simulation": ("Simulation", "simulate"),
    "analysis.comparison": ("Comparison", "compare"),
    "publish.picture": ("picture",),
    "publish.rulebook": ("rulebook",),
    "publish.report": ("report",),
    "play.draft": ("Draft",),
    "language.files": ("write_atomically",),
    "language.problems": ("Problem", "RulesError"),
    "play.armies_audit": ("Audit", "audit"),
    "play.campaign": ("Campaign",),
    "play.checking": ("check",),
    "play.choices": ("Argument", "Choice"),
    "play.events": ("Event",),
    "play.examples": ("ExampleResult", "run_examples"),
    "play.game": ("Game", "Turn"),
    "play.hookspecs": ("Drawing", "hookimpl"),
    "play.index": ("Entry",),
    "play.match": ("Match",),
    "play.odds": ("Modifier", "Odds", "Outcome"),
    "play.refusals": ("IllegalChoice", "MalformedChoice", "Refusal"),
    "play.rules": ("Rules", "load"),
    "play.saves": ("resume",),
    "play.sources": ("Text", "games", "recipes"),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'hulldown' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"hulldown.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
