"""Finding the installed plugins, and what they offer."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import pluggy

from hulldown.documents.files import shipped
from hulldown.documents.problems import Problem, Span, suggest, warning
from hulldown.play.plugins import hookspecs
from hulldown.play.plugins.hookspecs import Drawing, hookimpl

GROUP = "hulldown"
HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("hulldown_"))

T = TypeVar("T")


class _ShippedPacks:
    """The built-in plugin, which offers the packs in rules/GAME/."""

    @hookimpl
    def hulldown_packs(self, game: str) -> Sequence[Path]:
        return sorted((shipped("rules") / game).glob("*.rules"))


class _ContractError(Exception):
    """A plugin broke the contract of a hook. The arguments are what it did, and a hint."""


class _Contribution:
    """All that one plugin supplies. Raises _ContractError."""

    def __init__(self, name: str, plugin: object) -> None:
        self.name, self._manager = name, _manager(name, plugin)
        functions = self._named("hulldown_functions", "functions", lambda it: all(map(callable, _versions(it))))
        self.functions = {name: _versions(function) for name, function in functions.items()}
        self.rule_files = self._paths("hulldown_rule_files")
        self.scenarios = self.by_stem("hulldown_scenarios")
        self.armies = self.by_stem("hulldown_armies")
        self.campaigns = self.by_stem("hulldown_campaigns")
        self.bots = self._named("hulldown_bots", "functions", callable)
        self.drawing = self._named("hulldown_drawing", "Drawings", lambda value: isinstance(value, Drawing))
        self.packs: dict[str, dict[str, Path]] = {}  # by game, once all the games are known

    def by_stem(self, hook: str, **arguments: str) -> dict[str, Path]:
        named: dict[str, Path] = {}
        for path in self._paths(hook, **arguments):
            if named.setdefault(path.stem, path) != path:
                raise _ContractError(f'{hook} returned two files called "{path.stem}"', "rename one of them")
        return named

    def _paths(self, hook: str, **arguments: str) -> tuple[Path, ...]:
        def fits(answer: object) -> bool:
            listed = isinstance(answer, Sequence) and not isinstance(answer, str)
            return listed and all(isinstance(path, (str, os.PathLike)) for path in cast(Sequence[object], answer))

        return tuple(Path(path) for answer in self._call(hook, "a list of paths", fits, **arguments) for path in answer)

    def _named(self, hook: str, kind: str, suits: Callable[[Any], bool]) -> dict[str, Any]:
        def fits(answer: object) -> bool:
            return isinstance(answer, Mapping) and all(isinstance(k, str) and suits(v) for k, v in answer.items())

        answers = self._call(hook, f"a dict of names to {kind}", fits)
        return {name: thing for answer in answers for name, thing in answer.items()}

    def _call(self, hook: str, wanted: str, fits: Callable[[object], bool], **arguments: str) -> list[Any]:
        try:
            answers = list(getattr(self._manager.hook, hook)(**arguments))
        except (Exception, SystemExit) as fault:
            raise _ContractError(f"{hook} raised {type(fault).__name__}: {fault}", "tell its author") from None
        for answer in answers:
            if not fits(answer):
                raise _ContractError(f"{hook} returned {answer!r:.100}", f"it should return {wanted}")
        return answers


class PluginCatalogue:
    """What some plugins offer. A faulty one is left out whole, with a warning in `problems`.

    `plugins` maps each name to a module or other object with hooks, and their order means nothing. A game that is not
    known has no files, packs or anything else.
    """

    def __init__(self, plugins: Mapping[str, object], problems: Iterable[Problem] = ()) -> None:
        found = list(problems)
        offers = []
        for name, plugin in [(GROUP, _ShippedPacks()), *sorted(plugins.items())]:
            try:
                offers.append(_Contribution(name, plugin))
            except _ContractError as fault:
                found.append(_left_out(name, *fault.args))
        names = sorted({offer.name for offer in offers if offer.rule_files} | set(self.classics()))
        for offer in list(offers):
            try:
                offer.packs = {game: offer.by_stem("hulldown_packs", game=game) for game in names}
            except _ContractError as fault:
                found.append(_left_out(offer.name, *fault.args))
                offers.remove(offer)

        self._games = {offer.name: offer for offer in offers if offer.rule_files}
        self._bots = _merge("a bot", [(offer.name, offer.bots) for offer in offers], found)
        self._packs = {}
        for game in sorted({*self._games, *self.classics()}):
            ranked = sorted(offers, key=lambda offer: offer.name != game)
            self._packs[game] = _merge(f"a pack for {game}", [(o.name, o.packs[game]) for o in ranked], found)
        self.games: tuple[str, ...] = tuple(self._games)
        self.problems: tuple[Problem, ...] = tuple(sorted(found, key=lambda problem: problem.message))

    def rule_files(self, game: str) -> tuple[Path, ...]:
        """In the order in which they are layered."""
        return self._games[game].rule_files if game in self._games else ()

    def scenarios(self, game: str) -> dict[str, Path]:
        """By name, with the default first."""
        return dict(self._games[game].scenarios) if game in self._games else {}

    def armies(self, game: str) -> dict[str, Path]:
        return dict(self._games[game].armies) if game in self._games else {}

    def campaigns(self, game: str) -> dict[str, Path]:
        return dict(self._games[game].campaigns) if game in self._games else {}

    def packs(self, game: str) -> dict[str, Path]:
        """From every plugin, sorted by name. `game` may also be one of the classics."""
        return dict(self._packs.get(game, {}))

    def drawing(self, game: str) -> dict[str, Drawing]:
        """By the name of a unit type, a terrain or a marker."""
        return dict(self._games[game].drawing) if game in self._games else {}

    def functions(self, game: str) -> dict[str, tuple[Callable[..., int], ...]]:
        """What the game's rule files can call, each in all its versions, oldest first."""
        return dict(self._games[game].functions) if game in self._games else {}

    def pinned(self, game: str, stored: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
        """Where the versions that a file stores, with 1 for any that it leaves out, are not the latest."""
        latest = {name: len(versions) for name, versions in self.functions(game).items()}
        versions = dict.fromkeys(latest, 1) | dict(stored)
        return tuple((name, int(version)) for name, version in versions.items() if version != latest.get(name))

    def bots(self) -> dict[str, Callable[[Any], object]]:
        """From every plugin, sorted by name."""
        return dict(self._bots)

    def classics(self) -> dict[str, Path]:
        """The shipped games that are a single rule file and need no plugin."""
        return {path.stem: path for path in sorted((shipped("rules") / "classics").glob("*.rules"))}


@cache
def discover() -> PluginCatalogue:
    """The catalogue of the installed plugins. They are looked for once, until `discover.cache_clear()`."""
    from importlib.metadata import entry_points

    plugins: dict[str, object] = {}
    problems = []
    points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value))
    for point in points:
        modules = sorted({other.value for other in points if other.name == point.name})
        if point.value != modules[0]:
            reason = f"{point.value} has the same name as {modules[0]}, which is used"
            problems.append(_left_out(point.name, reason, "uninstall one of them"))
            continue
        try:
            with redirect_stdout(sys.stderr):  # what it prints must not spoil a command's JSON
                plugins[point.name] = point.load()
        except (Exception, SystemExit) as fault:
            reason = f"importing {point.value} raised {type(fault).__name__}: {fault}"
            problems.append(_left_out(point.name, reason, "install it again, or tell its author"))
    return PluginCatalogue(plugins, problems)


def _left_out(name: str, reason: str, hint: str) -> Problem:
    return warning("broken-plugin", Span(), f'the plugin "{name}" was left out: {reason}', hint)


def _versions(function: Any) -> tuple[Any, ...]:
    return tuple(function) if isinstance(function, list | tuple) and function else (function,)


def _manager(name: str, plugin: object) -> pluggy.PluginManager:
    """Each plugin has a manager of its own, so that every answer and every fault has a known author."""
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(hookspecs)
    try:
        manager.register(plugin, name)
        manager.check_pending()
    except Exception as fault:
        for hook, caller in vars(manager.hook).items():
            if hook not in HOOKS and not all(found.optionalhook for found in caller.get_hookimpls()):
                raise _ContractError(f"there is no hook called {hook}", suggest(hook, HOOKS)) from None
        hint = "give each hook the parameters that it is documented with"
        raise _ContractError(" ".join(str(fault).split()), hint) from None
    for hook in HOOKS:
        if hook in dir(plugin) and not getattr(manager.hook, hook).get_hookimpls():
            raise _ContractError(f"{hook} is not marked as a hook", "put @hulldown.hookimpl above it")
    return manager


def _merge(kind: str, offered: list[tuple[str, dict[str, T]]], problems: list[Problem]) -> dict[str, T]:
    """Everything by name. The first plugin to offer a name keeps it."""
    merged: dict[str, tuple[str, T]] = {}
    for plugin, things in offered:
        for name, thing in things.items():
            owner, kept = merged.setdefault(name, (plugin, thing))
            if kept != thing:
                message = f'the plugins "{owner}" and "{plugin}" both offer {kind} called "{name}"'
                problems.append(warning("plugin-clash", Span(), message, f'that of "{owner}" is used'))
    return {name: merged[name][1] for name in sorted(merged)}
