"""The learner's lessons for some rules: remembered, found in the cache, or learnt."""

from __future__ import annotations

import json
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import resources
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hulldown.analysis.bots.course import PUPILS, Course, Pupil, plan_course
from hulldown.analysis.bots.lessons import Lessons, unpacked
from hulldown.compiler.engines import cache as disk
from hulldown.documents.problems import RulesError
from hulldown.language.exports.data import to_json
from hulldown.language.syntax.prose import without_prose
from hulldown.play.configuration import first_layers
from hulldown.play.prepared import Prepared

Progress = Callable[[int, int], None]

_KNOWN: WeakKeyDictionary[Prepared, dict[Lessons | None, Lessons]] = WeakKeyDictionary()


def lessons_for(
    prepared: Prepared,
    start: Lessons | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    rounds: int | None = None,
) -> Lessons:
    """Lessons for a scenario. Rules with packs start from their lessons without the last, or else from `start`.

    They depend on nothing but these. `progress(done, total)` is in rounds. Once `stop` is set, the lessons so far are
    returned, and the next call goes on from there; their `rounds` gives the same again. Raises RulesError.
    """
    known, given = _KNOWN.setdefault(prepared, {}), start
    if (found := known.get(given)) and (rounds is None or rounds >= found.rounds):
        return found
    earlier = 0.0
    if not start and (plainer := _without_last_pack(prepared)):
        start = lessons_for(plainer, None, jobs, progress, stop, rounds)
        earlier = start.seconds
    if start and not start.complete:
        return replace(start, seconds=earlier)
    lessons = _study(prepared, start, jobs, progress or (lambda done, total: None), stop, rounds)
    if lessons.complete:
        known[given] = replace(lessons, seconds=0.0)
    return replace(lessons, seconds=lessons.seconds + earlier)


class Cached(NamedTuple):
    """All that has been learnt for a scenario, with the cache's `files` of it by name. They serve on any machine."""

    lessons: Lessons | None
    files: dict[str, bytes]

    @property
    def complete(self) -> bool:
        return bool(self.lessons and self.lessons.complete)


def cached_for(prepared: Prepared) -> Cached:
    start = cached_for(plainer) if (plainer := _without_last_pack(prepared)) else Cached(None, {})
    if plainer and not start.complete:
        return Cached(None, start.files)
    key = _key(prepared, start.lessons)
    return Cached(_fetch(key)[0], start.files | disk.as_file(key))


def _without_last_pack(prepared: Prepared) -> Prepared | None:
    """None if there is no pack, or the scenario needs it."""
    if prepared.loaded.sources[1:]:
        with suppress(RulesError):
            plainer = first_layers(prepared.loaded, -1, prepared.options)
            return Prepared(plainer.loaded, plainer.chosen, prepared.scenario)
    return None


def _study(
    prepared: Prepared,
    start: Lessons | None,
    jobs: int | None,
    progress: Progress,
    stop: threading.Event | None,
    rounds: int | None,
) -> Lessons:
    key, before = _key(prepared, start), start.rounds if start else 0
    kept, pupils = _fetch(key)
    further = kept and rounds is not None and kept.rounds > rounds  # than is asked for, so it is neither used nor lost
    if kept and kept.complete and not further:
        return kept
    began, course = time.perf_counter(), plan_course(prepared, start)
    if kept and not further:
        course.weights, course.pupils, course.done = unpacked(kept.weights), pupils, kept.rounds - before
    until = course.rounds if rounds is None else min(course.rounds, rounds - before)
    try:
        if course.done < until:
            progress(course.done, until)
            course.practise(until, min(jobs or PUPILS, PUPILS), stop, lambda: progress(course.done, until))
    finally:
        lessons = course.lessons()
        if not further:
            _keep(key, lessons, course)
    return replace(lessons, seconds=time.perf_counter() - began)


def _key(prepared: Prepared, start: Lessons | None) -> str:
    """By content, so that no file's name, comment, description or chapter matters, nor a scenario's wording."""
    merged = prepared.loaded.merged
    rules = [without_prose(to_json(merged)["declarations"]), [layer.needs for layer in merged.layers]]
    facts = [rules, prepared.loaded.edition, repr(prepared.runtime.setup), prepared.opening]
    return disk.key(json.dumps([*facts, start and start.to_json()]).encode(), *_method())


@cache
def _method() -> list[bytes]:
    """The source of all that decides what is learnt, so that another release learns afresh."""
    root = resources.files("hulldown")
    files = [*root.joinpath("kernel/learner").iterdir(), root / "compiler/cues.py", root / "analysis/bots/course.py"]
    return sorted(file.read_bytes() for file in files if file.name.endswith(".py"))


def _fetch(key: str) -> tuple[Lessons | None, list[Pupil]]:
    if (stored := disk.load(key)) is None:
        return None, []
    lessons, pupils = json.loads(zlib.decompress(stored))
    return Lessons.from_json(lessons), [Pupil(*pupil) for pupil in pupils]


def _keep(key: str, lessons: Lessons, course: Course) -> None:
    document = [lessons.to_json(), [] if lessons.complete else course.pupils]
    disk.store(key, zlib.compress(json.dumps(document).encode(), 1))
