"""What the terminal and the workbench both say of views, choices and chances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import hulldown


def written(value: object) -> str:
    """A value from a view, as a player would write it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(map(written, value))
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def percent(share: Fraction) -> str:
    return "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else f"{float(share):.1%}"


def units_named(choice: hulldown.Choice) -> list[str]:
    named = (argument.value for argument in choice.arguments if argument.type in ("unit", "group"))
    return [str(unit) for value in named for unit in (value if isinstance(value, tuple) else [value])]


def placed(unit: Mapping[str, Any]) -> dict[str, Any]:
    """A unit from a view, as a scenario would list it."""
    listed = {key: unit[key] for key in ("id", "type", "side", "at", "facing") if unit[key] is not None}
    figures = Counter(figure["type"] for held in ("figures", "fallen") for figure in unit.get(held, ()))
    return listed | {"figures": dict(figures)} if figures else listed
