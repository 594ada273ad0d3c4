"""What the translator knows of a hook's values. Each stands for text in the kernel subset that has no effects."""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

LOWEST, HIGHEST = -(1 << 63), (1 << 63) - 1
ROOM = 1024  # items in a list
FUEL = 5_000_000  # turns of all loops together, in one call


class Packing(NamedTuple):
    """What a hook takes or gives."""

    width: int = 0  # 0 for an int, else a tuple of that many ints
    room: int = 0  # if not 0, a list of at most that many of them


class Untranslatable(Exception):
    """The hook does something that cannot be translated. The message follows the word "it"."""


@dataclass(frozen=True)
class Int:
    text: str
    low: int = LOWEST
    high: int = HIGHEST
    known: int | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Tupled:
    """A tuple. It is never in memory as a whole: each of its items has locals of its own."""

    items: tuple[Value, ...]
    names: tuple[str, ...] = ()


@dataclass(eq=False)
class Family:
    """Lists that may meet in one variable, and so have items of one shape."""

    item: Value | None = None
    holders: list[str] = field(default_factory=list)  # the locals that may hold the address of one
    merged: Family | None = None

    @property
    def root(self) -> Family:
        return self.merged.root if self.merged else self


@dataclass(frozen=True)
class Listed:
    """A list: the address of a count, which the items' cells follow."""

    address: str
    family: Family


Value = Int | Tupled | Listed | None


def number(value: int) -> Int:
    if not LOWEST <= value <= HIGHEST:
        raise Untranslatable("uses a number that does not fit 64 bits")
    return Int(f"({int(value)})", int(value), int(value), int(value))


def flag(text: str) -> Int:
    return Int(f"({text})", 0, 1)


def constant(value: object) -> Value:
    if type(value) in (int, bool):
        return number(typing.cast(int, value))
    if isinstance(value, tuple) and (type(value) is tuple or "_fields" in vars(type(value))):
        return Tupled(tuple(map(constant, value)), getattr(value, "_fields", ()))
    raise Untranslatable(f"uses a {type(value).__name__}, where only integers and tuples can be constants")


def integer(value: Value) -> Int:
    if not isinstance(value, Int):
        raise Untranslatable("uses something other than an integer as one")
    return value


def cells(value: Value) -> Iterator[Int]:
    if isinstance(value, Tupled):
        for item in value.items:
            yield from cells(item)
    elif isinstance(value, Int):
        yield value
    else:
        raise Untranslatable("has a list of something other than integers or tuples of them")


def width(value: Value) -> int:
    return len(list(cells(value)))


def rebuild(shape: Value, cell: Callable[[], Int]) -> Value:
    return (
        Tupled(tuple(rebuild(item, cell) for item in shape.items), shape.names) if isinstance(shape, Tupled) else cell()
    )


def alike(one: Value, other: Value) -> bool:
    if isinstance(one, Tupled) and isinstance(other, Tupled):
        return len(one.items) == len(other.items) and all(map(alike, one.items, other.items))
    return type(one) is type(other)


def admit(family: Family, item: Value) -> None:
    family = family.root
    if not width(item):
        raise Untranslatable("has a list of empty tuples")
    if family.item is None:
        family.item = item
    elif not alike(family.item, item):
        raise Untranslatable("has a list whose items differ in shape")


def merge(one: Family, other: Family) -> None:
    one, other = one.root, other.root
    if one is not other:
        if other.item is not None:
            admit(one, other.item)
        one.holders += other.holders
        other.merged = one


def shape_of(hint: object) -> Value:
    """The shape of the integer or tuple that an annotation describes, if it does."""
    if hint in (int, bool):
        return Int("")
    if names := getattr(hint, "_fields", ()):
        parts = tuple(typing.get_type_hints(hint).values()) or (int,) * len(names)
    elif typing.get_origin(hint) is tuple:
        parts = typing.get_args(hint)
    else:
        return None
    items = tuple(map(shape_of, parts))
    return None if None in items else Tupled(items, names)
