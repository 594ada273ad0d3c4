"""The routes for a designer's questions. Each starts a job, which is followed as a comparison is."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from hulldown.frontends.http import models, routes
from hulldown.frontends.http.models import Count, Word
from hulldown.frontends.http.routes import Key, LastId, Server
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.questions import Question, ask
from hulldown.frontends.service.service import Service
from hulldown.frontends.service.wire import Json

router = APIRouter(prefix="/api/questions", tags=["questions"], responses=routes.router.responses)

Words = Annotated[list[Word], Field(max_length=100)]
Figure = Annotated[float, Field(ge=-1e6, le=1e6)]


class MatchupsRequest(models.SetupRequest):
    distance: Figure | Word | Annotated[list[Figure], Field(max_length=50)] | None = None
    facing: Literal["front", "side", "rear"] = "front"
    terrain: Words = Field([])
    attackers: Words = Field([])
    targets: Words = Field([])
    seed: Count = 0


class PlayedRequest(models.ArmiesRequest):
    games: int | None = Field(None, ge=1, le=100_000)
    seconds: float | None = Field(None, gt=0, le=1800)
    bots: list[Word] | None = Field(None, min_length=1, max_length=16)
    seed: Count = 0


class FairRequest(PlayedRequest):
    vary: Word = Field(description="An option, TYPE.STAT, or SIDE.TYPE for the number of such units.")
    low: Figure | Word | None = Field(None, alias="from")
    high: Figure | Word | None = Field(None, alias="to")


class PriceRequest(PlayedRequest):
    types: Words = Field([])
    against: Word | None = None
    most: int | None = Field(None, ge=2, le=100)


def _asked(service: Service, question: Question, body: models.SetupRequest) -> Json:
    arguments = body.model_dump(exclude=set(models.ArmiesRequest.model_fields), exclude_none=True)
    return ask(service, question, body.setup(service.workers), arguments).to_json()


@router.post("/matchups", response_model=models.Job, status_code=202)
def ask_matchups(body: MatchupsRequest, service: Server) -> Json:
    """What each type of unit does to each other."""
    return _asked(service, "matchups", body)


@router.post("/fair", response_model=models.Job, status_code=202)
def ask_fair(body: FairRequest, service: Server) -> Json:
    """The value at which the sides win equally."""
    return _asked(service, "fair", body)


@router.post("/price", response_model=models.Job, status_code=202)
def ask_price(body: PriceRequest, service: Server) -> Json:
    """How many of one type are worth one of another."""
    return _asked(service, "price", body)


@router.get("/jobs/{job}", response_model=models.Job)
def get_question(job: Key, service: Server) -> Json:
    return routes.get_comparison(job, service)


@router.post("/jobs/{job}/cancel", response_model=models.Job)
def cancel_question(job: Key, service: Server) -> Json:
    """The answer has the `result` of the games so far, if it plays any."""
    return routes.cancel_comparison(job, service)


@router.get("/jobs/{job}/events", **routes.STREAM)
def stream_question(job: Key, service: Server, last_event_id: LastId = "") -> Response:
    """Server-sent events: a `job` message for each step of progress, until it finishes."""
    return routes.stream_comparison(job, service, last_event_id)


@router.get("/jobs/{job}/report", response_class=HTMLResponse)
def get_heat_maps(job: Key, service: Server) -> Response:
    """Of matchups."""
    return routes.get_report(job, service)


@router.get("/jobs/{job}/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def get_table(job: Key, service: Server) -> Response:
    """Of matchups."""
    if (table := service.jobs.get(job).table) is None:
        raise Refused(409, "no-table", "only matchups that are done have a table")
    return Response(
        table, media_type="text/csv", headers={"Content-Disposition": 'attachment; filename="matchups.csv"'}
    )
