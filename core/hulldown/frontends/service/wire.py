"""The public API's values as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import hulldown
from hulldown.frontends.service.faults import bare

Json = dict[str, Any]


def problems(found: Iterable[hulldown.Problem]) -> list[Json]:
    return [bare(problem.to_json()) for problem in found]


def events(happened: Iterable[hulldown.Event]) -> list[Json]:
    return [bare(event.to_json()) for event in happened]


def choice(offered: hulldown.Choice) -> Json:
    arguments = [{**vars(argument), "text": str(argument)} for argument in offered.arguments]
    return {"text": str(offered), "name": offered.name, "prose": offered.prose, "arguments": arguments}


def refusal(refused: hulldown.Refusal | None) -> Json | None:
    return bare(asdict(refused)) if refused else None


def rules(loaded: hulldown.Rules) -> Json:
    return {
        "name": loaded.name,
        "title": loaded.title,
        "sides": loaded.sides,
        "options": loaded.options,
        "scenarios": loaded.scenarios,
        "packs": loaded.shipped_packs,
        "drawing": {name: asdict(drawing) for name, drawing in loaded.drawing.items()},
        "names": [bare(asdict(entry)) for entry in loaded.index()],
    }
