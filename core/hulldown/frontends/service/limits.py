"""How much a server will do for its callers."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    """How much a `Service` will do for its callers. [The HTTP API](http.md) gives the usual figures."""

    request_bytes: int = 4_000_000
    choice_seconds: float = 5  # playing a choice, listing choices, or making a view
    task_seconds: float = 20  # a check, the odds of a choice, or the trial of new rules
    bot_seconds: float = 60  # one choice
    job_seconds: float = 1800
    waiting_tasks: int = 64
    waiting_jobs: int = 8
    kept_jobs: int = 50
    matches: int = 10_000
    choices: int = 20_000  # in one game, so that two bots cannot play for ever
    watchers: int = 100  # of one match
