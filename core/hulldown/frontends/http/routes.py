"""The API's routes. Each is a plain function, and so runs in a thread, clear of the event loop."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

import hulldown
from hulldown.frontends.http import models, streams
from hulldown.frontends.service import tasks, wire
from hulldown.frontends.service.faults import Refused, bare, unknown
from hulldown.frontends.service.matches.registry import NewMatch
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.wire import Json

_bearer = HTTPBearer(auto_error=False, description="A seat's token or the host's. A spectator gives none.")
_ANYONE: dict[str, Any] = {"security": [{}]}
_MESSAGE = {"type": "object", "properties": {key: {"type": "string"} for key in ("event", "data", "id")}}
STREAM: dict[str, Any] = {
    "response_class": Response,
    "responses": {
        200: {"content": {"text/event-stream": {"schema": _MESSAGE}}},
        204: {"description": "`Last-Event-ID` is that of the last message. This stops EventSource from reconnecting."},
    },
}
router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {
            "description": "The request is refused, with problems in the form that `check` gives.",
            "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problems"}}},
        }
    },
)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _token(given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str | None:
    return given.credentials if given else None


Server = Annotated[Service, Depends(_service)]
Token = Annotated[str | None, Depends(_token)]
Key = Annotated[str, Path(max_length=100)]
ChoiceText = Annotated[str, Query(max_length=2000, description="A choice's text.")]
LastId = Annotated[str, Header(max_length=100)]
Cursor = Annotated[str, Query(max_length=100, description="From the last `log` that you were given.")]

Count = Annotated[int, Query(ge=0, le=models.LARGEST)]

# Rules


@router.get("/games", response_model=models.Games, tags=["rules"])
def list_games() -> Json:
    return {"games": hulldown.games(), "bots": list(hulldown.bots())}


@router.get("/games/{game}", response_model=models.Rules, tags=["rules"])
def describe_game(game: Key) -> Json:
    """Its sides, options, scenarios and packs, and every name that a house rule can attach to."""
    if game not in hulldown.games():
        raise unknown("game", game, hulldown.games(), 404)
    return wire.rules(Setup(game).load())


@router.post("/check", response_model=models.Problems, tags=["rules"])
def check(body: models.SetupRequest, service: Server) -> Json:
    """`rules` may be a game, a pack, a scenario, an export or a save. Finding problems is a success."""
    setup = body.setup(service.workers)
    return {"problems": wire.problems(service.workers.run(tasks.check, setup))}


# Matches


def _opened(opened: NewMatch) -> Json:
    tokens = {"host": opened.host, "seats": opened.seats}
    return {"id": opened.match.id, **tokens, "problems": wire.problems(opened.warnings)}


@router.post("/matches", response_model=models.Opened, status_code=201, tags=["matches"])
def start_match(body: models.StartRequest, service: Server) -> Json:
    """The tokens are given only this once."""
    setup = body.setup(service.workers)
    return _opened(service.matches.start(setup, body.bots, body.budget, body.seed, body.dice, body.series))


@router.post("/saves", response_model=models.Opened, status_code=201, tags=["matches"])
def import_save(body: models.ImportRequest, service: Server) -> Json:
    """Start a new match from a save."""
    return _opened(service.matches.resume(json.dumps(body.save, indent=1), body.bots, body.budget))


@router.get("/matches", response_model=models.Summaries, tags=["matches"])
def list_matches(service: Server, limit: Annotated[int, Query(ge=1, le=500)] = 100, offset: Count = 0) -> Json:
    """The most lately played first."""
    return {"matches": service.matches.summaries(limit, offset)}


@router.get("/matches/{match}", response_model=models.State, tags=["matches"], openapi_extra=_ANYONE)
def get_state(match: Key, service: Server, token: Token) -> Json:
    """A seat's view. The host and spectators get what is public."""
    return service.matches.get(match).state(token)


@router.delete("/matches/{match}", status_code=204, tags=["host"])
def delete_match(match: Key, service: Server, token: Token) -> None:
    service.matches.get(match).delete(token)


@router.get("/matches/{match}/log", response_model=models.Log, tags=["matches"], openapi_extra=_ANYONE)
def get_log(match: Key, service: Server, token: Token, cursor: Cursor = "") -> Json:
    return service.matches.get(match).log_after(token, cursor)


@router.get("/matches/{match}/replay", response_model=models.Replay, tags=["matches"], openapi_extra=_ANYONE)
def get_replay(match: Key, service: Server, token: Token, step: Count = 0) -> Json:
    """What the caller could see after so many choices. A step past the `last` gives the last."""
    earlier = service.matches.get(match).replay(token, step)
    return earlier | {"events": wire.events(earlier["events"])}


@router.get("/matches/{match}/events", tags=["matches"], openapi_extra=_ANYONE, **STREAM)
def stream_match(
    match: Key,
    service: Server,
    bearer: Token,
    cursor: Cursor = "",
    token: Annotated[str | None, Query(max_length=100, description="For EventSource, which sets no headers.")] = None,
    last_event_id: LastId = "",
) -> Response:
    """Server-sent events. Each `state` message is the viewer's state with a `log`. It ends when the match does."""
    hosted, token = service.matches.get(match), bearer or token
    hosted.side_of(token)
    if last_event_id and hosted.ended and hosted.log_after(token, last_event_id)["cursor"] == last_event_id:
        return Response(status_code=204)
    hosted.must_have_room()
    return _stream(streams.of_match(hosted, token, last_event_id or cursor, service.stopping))


def _stream(messages: Any) -> Response:
    # A compressing middleware or proxy would hold messages back.
    return streams.EventStream(messages, headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"})


# A seat. The two busiest routes make their own responses, which saves checking them in a second thread.


@router.get("/matches/{match}/choices", response_model=models.Choices, tags=["seat"])
def list_choices(match: Key, service: Server, token: Token) -> Response:
    position, choices = service.matches.get(match).choices(token)
    return JSONResponse({"position": position, "choices": [wire.choice(choice) for choice in choices]})


@router.post("/matches/{match}/choices", response_model=models.Played, tags=["seat"])
def play(match: Key, body: models.ChoiceRequest, service: Server, token: Token) -> Response:
    """The choice is stored before this answers. It is safe to send again."""
    hosted = service.matches.get(match)
    events = hosted.play(token, body.position, body.choice)
    return JSONResponse(hosted.state(token) | {"events": wire.events(events or ()), "repeated": events is None})


@router.get("/matches/{match}/odds", response_model=models.Odds, tags=["seat"])
def get_odds(
    match: Key,
    choice: ChoiceText,
    service: Server,
    token: Token,
    of: Annotated[str | None, Query(max_length=500)] = None,
) -> Any:
    """`of` is any number in the rule language, whose mean and spread are wanted."""
    return bare(service.matches.get(match).odds(token, choice, of).to_json())


@router.get("/matches/{match}/preview", response_model=models.Preview, tags=["seat"])
def get_preview(
    match: Key, service: Server, token: Token, choice: Annotated[str | None, Query(max_length=2000)] = None
) -> Json:
    """Where the seat's plan leads. A `choice` is added to it, unless making it would roll or reveal something."""
    return {"stops": service.matches.get(match).preview(token, choice)}


@router.get("/matches/{match}/why-not", response_model=models.Verdict, tags=["seat"])
def why_not(match: Key, choice: ChoiceText, service: Server, token: Token) -> Json:
    """The `refusal` is null if the choice is legal."""
    return {"refusal": wire.refusal(service.matches.get(match).why_not(token, choice))}


@router.post("/matches/{match}/undo", response_model=models.State, tags=["seat"])
def undo(match: Key, body: models.UndoRequest, service: Server, token: Token) -> Json:
    """Take back the seat's last choice. If that needs consent, the state's `undo` says whose is awaited."""
    hosted = service.matches.get(match)
    hosted.undo(token, body.position)
    return hosted.state(token)


@router.post("/matches/{match}/consent", response_model=models.State, tags=["seat"])
def consent(match: Key, body: models.ConsentRequest, service: Server, token: Token) -> Json:
    """Answer the request to undo that has this `number`."""
    hosted = service.matches.get(match)
    hosted.consent(token, body.number, body.agree)
    return hosted.state(token)


@router.post("/matches/{match}/next-game", response_model=models.State, tags=["seat"])
def next_game(match: Key, service: Server, token: Token) -> Json:
    """Go on to the next game of a series."""
    hosted = service.matches.get(match)
    hosted.next_game(token)
    return hosted.state(token)


@router.post("/matches/{match}/seats/{side}/token", response_model=models.Token, tags=["seat"])
def reissue_token(match: Key, side: Key, service: Server, token: Token) -> Json:
    """Replace a seat's token. A seat does this to shut out the host; if the host does it, the seats are told."""
    return {"token": service.matches.get(match).reissue(token, side)}


# The host


@router.get("/matches/{match}/save", response_model=dict[str, Any], tags=["host"])
def export_save(match: Key, service: Server, token: Token) -> Response:
    """For the host, and for the seats once the match ends. The seats are told."""
    hosted = service.matches.get(match)
    headers = {"Content-Disposition": f'attachment; filename="{hosted.id}.json"', "Cache-Control": "no-store"}
    return Response(hosted.save(token), media_type="application/json", headers=headers)


@router.get("/matches/{match}/seed", response_model=models.Seed, tags=["host"])
def get_seed(match: Key, service: Server, token: Token) -> Json:
    """For the host, and for the seats once the match ends. The seats are told."""
    return {"seed": service.matches.get(match).seed(token)}


# Jobs


@router.post("/comparisons", response_model=models.Job, status_code=202, tags=["comparisons"])
def start_comparison(body: models.CompareRequest, service: Server) -> Json:
    """Have bots play the rules without and with the packs."""
    setup = body.setup(service.workers)
    return service.jobs.compare(setup, body.games, body.bots, body.seed, body.seconds, body.repeat).to_json()


@router.get("/comparisons/{job}", response_model=models.Job, tags=["comparisons"])
def get_comparison(job: Key, service: Server) -> Json:
    return service.jobs.get(job).to_json()


@router.post("/comparisons/{job}/cancel", response_model=models.Job, tags=["comparisons"])
def cancel_comparison(job: Key, service: Server) -> Json:
    """The answer has the `result` of the games so far, if there were any."""
    return service.jobs.cancel(job).to_json()


@router.get("/comparisons/{job}/events", tags=["comparisons"], **STREAM)
def stream_comparison(job: Key, service: Server, last_event_id: LastId = "") -> Response:
    """Server-sent events: a `job` message for each step of progress, until it finishes."""
    found = service.jobs.get(job)
    if found.finished and last_event_id == streams.FINISHED:
        return Response(status_code=204)
    return _stream(streams.of_job(found, service.stopping))


@router.get("/comparisons/{job}/report", response_class=HTMLResponse, tags=["comparisons"])
def get_report(job: Key, service: Server) -> Response:
    found = service.jobs.get(job)
    if found.report is None:
        raise Refused(409, "no-report", f"this job is {found.status}, and has no report")
    # It quotes users' rules, so it is kept apart from the pages that hold tokens.
    return HTMLResponse(found.report, headers={"Content-Security-Policy": "sandbox allow-scripts"})
