"""The bodies of requests and answers, from which the OpenAPI document is made."""

from __future__ import annotations

import base64
import json
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

import hulldown
from hulldown.documents.files import decode
from hulldown.frontends.service.setups import Setup, Source
from hulldown.frontends.service.workers import WorkerPool

LARGEST = 2**53 - 1
Word = Annotated[str, Field(max_length=100)]
Name = Annotated[
    str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_-]*$", max_length=100, description="A shipped name, never a path.")
]
Count = Annotated[int, Field(ge=0, le=LARGEST)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _is_text(cls, data: object) -> object:
        try:
            json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, TypeError, RecursionError):
            raise ValueError("it must be well-formed JSON in UTF-8, sent as application/json") from None
        return data


class File(Request):
    """A file's contents, and what to call it in messages."""

    file: str = Field(pattern=r"^[^/\\:\x00-\x1f]+$", max_length=100, examples=["mine.rules"])
    text: str = Field(max_length=1_000_000)


class Upload(Request):
    """A file's bytes, as for a workbook."""

    file: str = Field(pattern=r"^[^/\\:\x00-\x1f]+$", max_length=100, examples=["army.xlsx"])
    base64: str = Field(pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$", max_length=1_000_000)


def _source(given: str | File | Upload, workers: WorkerPool) -> Source:
    """Raises RulesError."""
    if isinstance(given, Upload):  # a large workbook takes seconds to read
        return hulldown.Text(given.file, workers.run(decode, base64.b64decode(given.base64), given.file))
    return given if isinstance(given, str) else hulldown.Text(given.file, given.text)


class SetupRequest(Request):
    rules: Name | File | Upload
    packs: list[Name | File | Upload] = Field([], max_length=32)
    options: dict[Word, Word | bool | int] = Field({}, max_length=64)
    scenario: Name | File | None = None

    def setup(self, workers: WorkerPool) -> Setup:
        # As text, since True and 1 are one key to a cache.
        options = tuple((name, str(value).lower()) for name, value in self.options.items())
        scenario = None if self.scenario is None else _source(self.scenario, workers)
        packs = tuple(_source(pack, workers) for pack in self.packs)
        return Setup(_source(self.rules, workers), packs, options, scenario)


class ArmiesRequest(SetupRequest):
    armies: dict[Word, Name | File] = Field({}, max_length=16, description="Lists in place of the scenario's, by side.")

    def setup(self, workers: WorkerPool) -> Setup:
        armies = tuple((side, _source(army, workers)) for side, army in self.armies.items())
        return replace(super().setup(workers), armies=armies)


class BotsRequest(Request):
    bots: dict[Word, Word] = Field({}, max_length=16, description="The bot for each side that no person plays.")
    budget: int | None = Field(None, ge=1, le=100_000, description="How hard the bots think about each choice.")


class StartRequest(ArmiesRequest, BotsRequest):
    seed: Count | None = None
    dice: Literal["seeded", "manual"] = "seeded"
    series: Name | None = Field(None, description="One of the rules' matches of several games.")


class ImportRequest(BotsRequest):
    save: dict[str, Any]


class CompareRequest(ArmiesRequest):
    games: int | None = Field(None, ge=1, le=100_000)
    bots: list[Word] = Field([], max_length=4)
    seed: Count = 0
    seconds: float | None = Field(None, gt=0, le=1800)
    repeat: str | None = Field(None, max_length=200, pattern=r"^[0-9]{1,6}s?(-[0-9]{1,6})*$")


class UndoRequest(Request):
    position: Count


class ChoiceRequest(UndoRequest):
    choice: str = Field(max_length=2000)


class ConsentRequest(Request):
    number: Count
    agree: bool


class Answer(BaseModel):
    """Later releases may add fields."""

    model_config = ConfigDict(extra="allow")


class Problem(Answer):
    severity: Literal["error", "warning"]
    code: str
    file: str
    line: int
    column: int
    message: str
    hint: str


class Problems(Answer):
    problems: list[Problem]


class Games(Answer):
    games: list[str]
    bots: list[str]


class Rules(Answer):
    name: str
    title: str
    sides: list[str]
    options: dict[str, list[str]]
    scenarios: list[str]
    packs: list[str]
    drawing: dict[str, dict[str, Any]]
    names: list[dict[str, Any]]


class Event(Answer):
    kind: str
    text: str
    rule: str
    file: str
    line: int
    dice: list[int]
    details: dict[str, Any]


class Log(Answer):
    """Replace your log from `start` onward with `events`, and give the `cursor` next time."""

    start: int
    events: list[Event]
    cursor: str


class Replay(Answer):
    step: int
    last: int
    view: dict[str, Any]
    events: list[Event]


class Stop(Answer):
    at: Any = Field(description="The name of a place, or on a table [x, y].")
    facing: int | None = Field(description="In degrees clockwise from north, if the rules say.")


class Preview(Answer):
    stops: list[Stop] = Field(description="Empty if the rules have no preview.")


class Summary(Answer):
    id: str
    game: str
    title: str
    packs: list[str]
    options: dict[str, str]
    seats: dict[str, dict[str, Any]]
    to_act: list[str]
    series: dict[str, Any] | None
    ended: bool


class Summaries(Answer):
    matches: list[Summary]


class Notice(Answer):
    number: int
    kind: str
    text: str


class PendingUndo(Answer):
    number: int
    side: str
    reason: str
    waiting: list[str]


class State(Summary):
    side: str | None
    position: int | None
    view: dict[str, Any]
    undo: PendingUndo | None
    notices: list[Notice]
    learning: float | None = Field(None, description="While a bot is learning the game, the share that it has learnt.")


class Played(State):
    events: list[Event]
    repeated: bool = Field(description="This choice had been taken already, and was not played again.")


class Opened(Problems):
    id: str
    host: str = Field(description="The host's token.")
    seats: dict[str, str] = Field(description="A token for each side that no bot plays.")


class Argument(Answer):
    name: str
    type: str
    value: Any
    text: str


class Choice(Answer):
    text: str
    name: str
    prose: str
    arguments: list[Argument]


class Choices(Answer):
    position: int
    choices: list[Choice]


class Refusal(Answer):
    rule: str
    message: str
    file: str
    line: int
    because: list[dict[str, Any]]


class Verdict(Answer):
    refusal: Refusal | None


class Odds(Answer):
    choice: str
    exact: bool
    removed: dict[str, str]
    outcomes: list[dict[str, Any]]
    modifiers: list[dict[str, Any]]


class Seed(Answer):
    seed: int


class Token(Answer):
    token: str


class Job(Problems):
    id: str
    status: Literal["waiting", "running", "done", "failed", "cancelled"]
    stage: Literal["learning", "playing"]
    done: int
    total: int
    so_far: dict[str, Any] | None
    result: dict[str, Any] | None
