"""What a view says of its units, wherever they are, and of the steps that are still to come."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from hulldown.documents.english import counted
from hulldown.play.engine.naming import written

_Seen = Mapping[str, Any]


def roll_call(view: _Seen) -> dict[str, _Seen]:
    """Every unit and every figure of a squad, by its id."""
    units = [unit for held in ("units", "reserves", "aside", "casualties") for unit in view.get(held, ())]
    figures = [figure for unit in units for held in ("figures", "fallen") for figure in unit.get(held, ())]
    return {unit["id"]: unit for unit in (*units, *figures)}


def strength(unit: _Seen) -> str:
    """Such as "7 of 10 figures". It is empty for a unit that is no squad."""
    standing, fallen = len(unit.get("figures", ())), len(unit.get("fallen", ()))
    if not standing:
        return ""
    return f"{standing} of {standing + fallen} figures" if fallen else counted(standing, "figure")


def to_come(view: _Seen) -> list[str]:
    def call(step: str, arguments: list[Any]) -> str:
        return " ".join([step, *map(written, arguments)])

    later = view.get("later", ())
    return [
        f"{call(it['step'], it['arguments'])} ({it['at']} of {call(it['of'], it['its_arguments'])})" for it in later
    ]
