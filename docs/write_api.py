"""Writes api.md from the docstrings of the public API. Run it as: python docs/write_api.py"""

from __future__ import annotations

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

PAGE = Path(__file__).with_name("api.md")
MODULES = (
    "hulldown",
    "hulldown.testing",
    "hulldown.frontends.pettingzoo",
    "hulldown.frontends.openspiel",
    "hulldown.frontends.http",
)
INTRODUCTION = """# API reference

`python docs/write_api.py` makes this page from the docstrings. [Embedding](embedding.md) shows the API in use.
What it lists is kept in every later release. Other modules and names are internal, and may change.
In a signature, `Name` is a shipped name or a path: `str | os.PathLike[str]`."""
OWN = ("self", "cls")
HOOKIMPL = "Marks a function as one of a plugin's hooks: see [Plugins](plugins.md)."


class Written(str):
    """An annotation as it stands in the source."""

    def __repr__(self) -> str:
        return str(self)


def signature(function: Callable[..., Any]) -> str:
    def written(annotation: object) -> object:
        return Written(annotation) if isinstance(annotation, str) else annotation

    found = inspect.signature(function)
    parameters = [p.replace(annotation=written(p.annotation)) for p in found.parameters.values() if p.name not in OWN]
    return str(found.replace(parameters=parameters, return_annotation=written(found.return_annotation)))


def own_words(thing: Any) -> str:
    """A dataclass with no docstring is given its signature for one."""
    words = inspect.cleandoc(thing.__doc__ or "")
    return "" if inspect.isclass(thing) and words.startswith(f"{thing.__name__}(") else words


def members(kind: type) -> Iterator[tuple[str, str]]:
    if dataclasses.is_dataclass(kind):
        yield from ((f"{it.name}: {it.type}", "") for it in dataclasses.fields(kind) if it.name[0] != "_")
    for name, member in vars(kind).items():
        if name[0] == "_":
            continue
        if isinstance(member, property | cached_property):
            getter: Any = member.fget if isinstance(member, property) else member.func
            yield f"{name}: {getter.__annotations__['return']}", own_words(getter)
        elif inspect.isfunction(function := getattr(member, "__func__", member)):
            yield (
                f"{kind.__name__}." * isinstance(member, classmethod) + name + signature(function),
                own_words(function),
            )


def section(name: str, thing: Any) -> Iterator[str]:
    yield f"### {name}"
    if inspect.isfunction(thing):
        yield from (f"```python\n{name}{signature(thing)}\n```", own_words(thing))
    elif inspect.isclass(thing):
        words = own_words(thing)
        handed_out = dataclasses.is_dataclass(thing) or re.search("[Mm]ade by `", words)
        if issubclass(thing, Exception):
            yield f"```python\nclass {name}({thing.__bases__[0].__name__})\n```"
        elif "__init__" in vars(thing) and not handed_out:
            yield f"```python\n{name}{signature(vars(thing)['__init__']).removesuffix(' -> None')}\n```"
        yield words
        yield "\n".join(f"- `{form}`" + f": {' '.join(told.split())}" * bool(told) for form, told in members(thing))
        for inner, member in vars(thing).items():
            if inspect.isclass(member) and inner[0] != "_":
                yield from section(f"{name}.{inner}", member)
    else:
        yield HOOKIMPL if name == "hookimpl" else f"`{thing!r}`"


def page() -> str:
    paragraphs = [INTRODUCTION]
    for module in map(import_module, MODULES):
        paragraphs.append(f"## {module.__name__}")
        for name in sorted(module.__all__, key=lambda name: (name.lower(), name)):
            paragraphs += section(name, inspect.unwrap(getattr(module, name)))
    return "\n\n".join(filter(None, paragraphs)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
