"""Matchups, what is fair, and prices, as background jobs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

import hulldown
from hulldown.analysis.questions.subjects import Subjects as Subjects
from hulldown.analysis.questions.subjects import subjects_of
from hulldown.frontends.service import tasks
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.matches.registry import must_be_bot
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.wire import Json
from hulldown.frontends.service.workers import stop_signal, tell_progress

Question = Literal["matchups", "fair", "price"]


def ask(service: Service, question: Question, setup: Setup, arguments: Mapping[str, Any]) -> Job:
    """`arguments` are those of the function of that name. Faulty rules are refused at once."""
    for bot in arguments.get("bots") or ():
        must_be_bot(bot)
    service.workers.run(subjects, setup)
    if question == "matchups":
        return service.jobs.start(_matchups, setup, dict(arguments))
    return service.jobs.start(_played, getattr(hulldown, question), setup, dict(arguments))


# The rest is run in a worker.


def subjects(setup: Setup) -> Subjects:
    return subjects_of(setup.load())


def _matchups(setup: Setup, arguments: Json) -> Json:
    def advance(done: int, total: int) -> None:
        if stop_signal().is_set():
            raise hulldown.RulesError(Refused(409, "stopped", "it was stopped").problems)
        if total and not done % 10:
            tell_progress(done, total)

    found = hulldown.matchups(setup.load(), **arguments, scenario=setup.scenario, progress=advance)
    return {"result": found.to_json(), "report": hulldown.report(found), "table": found.to_csv()}


def _played(question: Callable[..., Any], setup: Setup, arguments: Json) -> Json:
    advance = tasks.staged_progress()
    told = {"progress": partial(advance, "playing"), "learning": partial(advance, "learning"), "stop": stop_signal()}
    found = question(setup.load(), **arguments, scenario=setup.scenario, armies=dict(setup.armies), jobs=2, **told)
    return {"result": found.to_json()}
