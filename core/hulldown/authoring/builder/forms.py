"""A form is a wording of the rule language and its English, with slots for what is picked.

In both, `{name}` is a slot, and what is in square brackets is left out while its slot is empty. Writing, the sentence,
the page and reopening all read the same record.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hulldown.authoring.builder.scope import Offer, Scope
from hulldown.language.types import Type

SLOT = re.compile(r"{(\w+)}")
OPTIONAL = re.compile(r"\[([^]]*?{(\w+)}[^]]*)]")


@dataclass
class Part:
    """A form, filled in. It may be changed at will, since `fill` makes it whole again."""

    form: str
    values: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[Part]] = field(default_factory=dict)


class Keyword(NamedTuple):
    """`ways` maps each wording to its English. Both may have slots, which in the English come after a bar."""

    label: str
    ways: Mapping[str, str]


class Choice(NamedTuple):
    """`then` gives the scope of the slots that follow."""

    label: str
    offers: Callable[[Scope], Sequence[Offer]]
    then: Callable[[Scope, Offer], Scope] | None = None


class Setting(NamedTuple):
    """A figure, a word or a thing, according to its type."""

    label: str
    type: Callable[[Scope], Type]
    usual: str = "1"
    least: int = 0
    most: int = 9999


class Words(NamedTuple):
    """Free text. A `new` name or title is one that nothing has yet."""

    label: str
    usual: str = ""
    new: bool = False
    is_name: bool = False


class Variable(NamedTuple):
    """A name that the Builder thinks of itself."""

    stems: tuple[str, ...]
    type: Type


class Family(NamedTuple):
    """Forms that can stand in a list. `home` is a declaration with room for one, and `stand_in` any one at all."""

    add: str
    forms: list[Form]
    joint: str
    spoken_joint: str
    home: str
    stand_in: str = "{}"
    spreads: bool = False  # what one names is in scope for the rest, and after the list


class Parts(NamedTuple):
    """`about` is the type of "it" inside them, if they are about each member of a group."""

    family: Family
    least: int = 0
    about: Type | None = None


Slot = Keyword | Choice | Setting | Words | Variable | Parts


@dataclass(frozen=True, eq=False)
class Form:
    """Its `slots` are filled in order. One that is `loose` needs brackets beside others."""

    key: str
    menu: str
    text: str
    english: str
    slots: Mapping[str, Slot]
    needs: Callable[[Scope], object] = lambda scope: True
    loose: bool = False


def trimmed(template: str, filled: Callable[[str], object]) -> str:
    return OPTIONAL.sub(lambda found: found[1] if filled(found[2]) else "", template)


def written(template: str, values: Mapping[str, str]) -> str:
    """A value of several lines keeps the indent of its slot."""

    def line_of(line: str) -> str:
        margin = "\n" + line[: len(line) - len(line.lstrip())]
        return SLOT.sub(lambda found: values[found[1]].replace("\n", margin), line)

    return "\n".join(map(line_of, trimmed(template, values.get).split("\n")))
