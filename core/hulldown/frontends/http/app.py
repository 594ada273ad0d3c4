"""Puts the routes behind the guard, and gives every refusal the one form."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

import hulldown
from hulldown.frontends.http import questions
from hulldown.frontends.http.guard import Guard
from hulldown.frontends.http.routes import router
from hulldown.frontends.service import wire
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.service import Service

OPENAPI = "/api/openapi.json"
_SOURCES = {"File", "Upload", "constrained-str"}  # as pydantic calls the forms that a source may take
_HINT = f"see {OPENAPI}"


def build(service: Service, hosts: Sequence[str], origins: Sequence[str]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # Requests that wait for a worker each hold a thread, and must not use up those that choices need.
        to_thread.current_default_thread_limiter().total_tokens = service.limits.waiting_tasks + 64
        yield

    app = FastAPI(
        title="Hulldown",
        summary="Check rules, play matches and compare house rules.",
        version=version("hulldown"),
        openapi_url=OPENAPI,
        docs_url=None,  # both pages load their scripts from the internet
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.include_router(router)
    app.include_router(questions.router)
    origins = [origin.lower().rstrip("/") for origin in origins]
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"])
    app.add_middleware(Guard, hosts=hosts, origins=origins, most_bytes=service.limits.request_bytes)
    for kind in (hulldown.RulesError, hulldown.IllegalChoice, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, fault: Exception) -> Response:
    if isinstance(fault, Refused):
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(fault.status)
        return JSONResponse(_told(fault.problems) | fault.more, fault.status, headers)
    if isinstance(fault, hulldown.RulesError):
        return JSONResponse(_told(fault.problems), 422)
    if isinstance(fault, hulldown.IllegalChoice):
        refusal = fault.refusal
        problem = hulldown.Problem("error", "illegal-choice", refusal.file, refusal.line, 0, refusal.message)
        return JSONResponse(_told([problem]) | {"refusal": wire.refusal(refusal)}, 422)
    if isinstance(fault, RequestValidationError):
        return JSONResponse(_told(dict.fromkeys(map(_bad_field, _telling(fault.errors())[:20]))), 422)
    assert isinstance(fault, HTTPException)
    problems = Refused(fault.status_code, "bad-request", str(fault.detail).lower(), _HINT).problems
    return JSONResponse(_told(problems), fault.status_code, fault.headers)


def _telling(errors: Sequence[Any]) -> list[Any]:
    """A source is a name, a file or an upload. Only the errors of the one that the caller meant are worth telling."""
    sources = [error for error in errors if _SOURCES & set(map(_step, error["loc"]))]
    mistaken = [error for error in sources if error["type"] in ("model_type", "model_attributes_type")]
    mistaken += [error for error in sources if error["type"] == "string_type" and isinstance(error["input"], dict)]
    uploads = {error["loc"][:-2] for error in sources if [*map(_step, error["loc"][-2:])] == ["File", "base64"]}
    for error in sources:
        at = next(place for place, step in enumerate(error["loc"]) if _step(step) in _SOURCES)
        if _step(error["loc"][at]) == ("File" if error["loc"][:at] in uploads else "Upload"):
            mistaken.append(error)
    return [error for error in errors if error not in mistaken] or list(errors)


def _step(step: object) -> str:
    return next((name for name in ("File", "Upload") if f"{name}]" in str(step)), str(step))


def _bad_field(error: Any) -> hulldown.Problem:
    steps = [step for step in map(_step, error["loc"]) if step not in _SOURCES]
    message, hint = f"{'.'.join(steps[1:] or steps)}: {error['msg']}", _HINT
    if error["type"] == "json_invalid":
        message = f"the body is not JSON: {error['ctx']['error']}"
    elif error["type"] == "string_pattern_mismatch" and steps[-1] == "base64":
        message, hint = f"{'.'.join(steps[1:])}: this is not base64", "use the standard alphabet, with no line breaks"
    elif error["type"] == "string_pattern_mismatch":
        message = f"{'.'.join(steps[1:])}: this must be a plain name, and cannot name a file on the server"
        hint = 'give a shipped name, or the text itself as {"file": "mine.rules", "text": "..."}'
    return hulldown.Problem("error", "bad-request", "", 0, 0, message.encode(errors="replace").decode(), hint)


def _told(problems: Iterable[hulldown.Problem]) -> wire.Json:
    return {"problems": wire.problems(problems)}
