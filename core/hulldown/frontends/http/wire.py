"""The public API's values as JSON."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import hulldown
from hulldown.frontends.http.faults import bare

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


def log_after(log: Sequence[hulldown.Event], cursor: str) -> Json:
    """What a reader lacks: it should replace its log from `start` onward with `events`.

    A log does not only grow: an undo cuts it, and the end of a secret step puts others' events among one's own. So a
    cursor is a digest of the settled part that the reader has, and if that no longer holds, it gets the whole log.
    """
    count = cursor.partition("-")[0]
    start = int(count) if count.isascii() and count.isdigit() and len(count) < 10 else 0
    if _cursor(log[:start]) != cursor:
        start = 0
    settled = next((place for place, event in enumerate(log) if event.secret), len(log))
    return {"start": start, "events": events(log[start:]), "cursor": _cursor(log[:settled])}


def _cursor(log: Sequence[hulldown.Event]) -> str:
    digest = hashlib.blake2b("\n".join(event.text for event in log).encode(), digest_size=8)
    return f"{len(log)}-{digest.hexdigest()}"
