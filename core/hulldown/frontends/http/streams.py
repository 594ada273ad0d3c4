"""Server-sent events for matches and jobs."""

from __future__ import annotations

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

import hulldown
from hulldown.frontends.service import wire
from hulldown.frontends.service.jobs import Job
from hulldown.frontends.service.matches.hosted import HostedMatch

_GLANCE = 0.25  # seconds between looks at a job
_DOZE = 1  # and at whether the server is stopping
_HEARTBEAT = 15
FINISHED = "finished"  # the id of a job's last message


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


def _message(kind: str, data: wire.Json, cursor: str = "") -> str:
    return (f"id: {cursor}\n" if cursor else "") + f"event: {kind}\ndata: {json.dumps(data)}\n\n"


async def of_match(
    hosted: HostedMatch, token: str | None, cursor: str, stopping: threading.Event
) -> AsyncIterator[str]:
    """A message at once, and then whenever this viewer has something new to see, until the match ends."""
    changed, seen, spoke = asyncio.Event(), None, time.monotonic()
    try:
        with hosted.watched(changed):
            while not stopping.is_set():
                if changed.is_set():
                    changed.clear()
                    state = await run_in_threadpool(hosted.state, token, cursor)
                    cursor = state["log"]["cursor"]
                    if seen != (seen := state | {"log": cursor}):
                        yield _message("state", state, cursor)
                    if state["ended"]:
                        return
                if time.monotonic() - spoke > _HEARTBEAT:
                    spoke = time.monotonic()
                    yield ":\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _DOZE)
    except hulldown.RulesError as fault:
        yield _message("problems", {"problems": wire.problems(fault.problems)})


async def of_job(job: Job, stopping: threading.Event) -> AsyncIterator[str]:
    seen = None
    while not stopping.is_set():
        if job.finished:
            yield _message("job", job.to_json(), FINISHED)
            return
        if seen != (seen := job.to_json()):
            yield _message("job", seen)
        await asyncio.sleep(_GLANCE)
