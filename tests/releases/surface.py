"""What Hulldown offers to programs and rule files, as facts of one line each.

A fact is worded so that it stays true through any change that breaks nobody, such as a new optional argument.
"""

from __future__ import annotations

import dataclasses
import inspect
import re
import tempfile
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import typer

import hulldown
from hulldown.frontends.cli import app
from hulldown.frontends.http import Service, create_app
from hulldown.play.plugins import hookspecs
from hulldown.play.plugins.catalogue import discover

MODULES = (
    "hulldown",
    "hulldown.testing",
    "hulldown.frontends.pettingzoo",
    "hulldown.frontends.openspiel",
    "hulldown.frontends.http",
)
_BY_POSITION = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def python() -> Iterator[str]:
    for module in map(import_module, MODULES):
        for name in module.__all__:
            path, thing = f"python {module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isclass(thing):
                yield from _class(path, thing)
            elif inspect.isfunction(thing):
                yield from _calls(path, thing)


def _class(path: str, kind: type) -> Iterator[str]:
    words = kind.__doc__ or ""
    if issubclass(kind, Exception):
        yield from (f"{path} is caught as {base.__name__}" for base in kind.__mro__[1:] if issubclass(base, Exception))
    elif "__init__" in vars(kind) and not dataclasses.is_dataclass(kind) and not re.search("[Mm]ade by `", words):
        yield from _calls(path, kind)
    if dataclasses.is_dataclass(kind):
        fields = [field.name for field in dataclasses.fields(kind)]
        yield from (f"{path}.{name}" for name in fields if name[0] != "_")
        if not any(name[0] == "_" for name in fields):
            yield from _calls(path, kind)
    elif constructor := getattr(vars(kind).get("__init__"), "__code__", None):
        # An attribute that only the constructor sets is public if the docstring speaks of it.
        spoken_of = set(re.findall(r"`([a-z]\w*)`", words)) & set(constructor.co_names)
        yield from (f"{path}.{name}" for name in spoken_of)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("hulldown")]
    for name, member in {name: member for base in reversed(ours) for name, member in vars(base).items()}.items():
        if name[0] == "_":
            continue
        if inspect.isclass(member):
            yield from (f"{path}.{name}", *_class(f"{path}.{name}", member))
        elif isinstance(member, property | cached_property):
            yield f"{path}.{name}"
        elif inspect.isfunction(function := getattr(member, "__func__", member)):
            yield from (f"{path}.{name}", *_calls(f"{path}.{name}", function))


def _calls(path: str, function: Any) -> Iterator[str]:
    parameters = [it for it in inspect.signature(function).parameters.values() if it.name not in ("self", "cls")]
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind in _BY_POSITION:
            yield f"{path} takes {parameter.name} in place {place}"
        elif parameter.kind is parameter.VAR_POSITIONAL:
            yield f"{path} takes any number from place {place}"
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            yield f"{path} takes {parameter.name} by name"
    named = [it for it in parameters if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]
    yield from _at_most(path, sum(it.default is it.empty for it in named), len(named))


def _at_most(path: str, required: int, offered: int) -> Iterator[str]:
    """These all stay true when an argument becomes optional, and one does not when a required one is added."""
    return (f"{path} needs at most {count}" for count in range(required, offered + 1))


def commands() -> Iterator[str]:
    def each(path: str, command: Any) -> Iterator[str]:
        yield path
        arguments = [it for it in command.params if it.param_type_name == "argument"]
        for place, argument in enumerate(arguments, 1):
            yield f"{path} takes argument {place}"
            if argument.nargs < 0:
                yield f"{path} takes any number from argument {place}"
        for option in (it for it in command.params if it.param_type_name == "option"):
            for flag in (*option.opts, *option.secondary_opts):
                yield f"{path} {flag}" if option.is_flag else f"{path} {flag} VALUE"
                if isinstance(option.default, Enum):
                    yield from (f"{path} {flag} {choice.value}" for choice in type(option.default))
                if option.multiple:
                    yield f"{path} {flag} can be repeated"
        required = sum(it.required for it in command.params)
        yield from _at_most(path, required, max(required, len(arguments)))
        for name, inner in getattr(command, "commands", {}).items():
            yield from each(f"{path} {name}", inner)

    return each("command hulldown", typer.main.get_command(app.build("")))


def routes() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        api = create_app(service).openapi()

    def fields(content: dict[str, Any]) -> dict[str, Any]:
        schema = content.get("content", {}).get("application/json", {}).get("schema", {})
        name = schema.get("items", schema).get("$ref", "").rpartition("/")[2]
        return api["components"]["schemas"].get(name, {})

    for address, methods in api["paths"].items():
        for method, operation in methods.items():
            yield (path := f"route {method} {address}")
            parameters, body = operation.get("parameters", []), fields(operation.get("requestBody", {}))
            yield from (f"{path} takes {it['name']} in its {it['in']}" for it in parameters)
            yield from (f"{path} takes {name} in its body" for name in body.get("properties", ()))
            required = sum(it.get("required", False) for it in parameters) + len(body.get("required", ()))
            yield from _at_most(path, required, len(parameters) + len(body.get("properties", ())))
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    yield from (f"{path} gives {name}" for name in fields(answer).get("properties", ()))


def hooks() -> Iterator[str]:
    for name, hook in vars(hookspecs).items():
        if name.startswith("hulldown_"):
            yield f"hook {name}"
            yield from (f"hook {name} is given {parameter}" for parameter in inspect.signature(hook).parameters)


def games() -> Iterator[str]:
    for game in hulldown.games():
        rules = hulldown.load(game)
        yield (path := f"game {game}")
        for entry in rules.index():
            yield (named := f"{path} {entry.kind} {entry.name}")
            yield from (f"{named} sees {name}" for name in entry.sees)
            if entry.kind in ("action", "step", "value", "condition", "path", "function"):
                yield f"{named} takes ({', '.join(entry.sees)})"
            if entry.on:
                yield f"{named} is on each {entry.on}"
        for option, alternatives in rules.options.items():
            yield from (f"{path} option {option} can be {alternative}" for alternative in alternatives)
        shipped = {
            "scenario": rules.scenarios,
            "army": rules.armies,
            "campaign": rules.campaigns,
            "pack": rules.shipped_packs,
            "plugin function": discover().functions(game),
        }
        yield from (f"{path} ships {noun} {name}" for noun, names in shipped.items() for name in names)


PARTS = {"python": python, "command": commands, "route": routes, "hook": hooks, "game": games}


def facts() -> set[str]:
    return {fact for part in PARTS.values() for fact in part()}
