"""A campaign in progress: crews that carry what they have earned from game to game."""

from __future__ import annotations

import copy
import json
import os
import secrets
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from hulldown.campaigns.audit import rules_named
from hulldown.campaigns.plan import CampaignPlan, find_plan, read_plan
from hulldown.documents.files import write_atomically
from hulldown.documents.problems import Problem, RulesError, Span, gathering, raise_any, refusal, suggest
from hulldown.documents.texts import Name, Text
from hulldown.language import meanings, ops
from hulldown.language.model import Term, Value
from hulldown.language.types import SIDE, TRUTH, UNIT, Type
from hulldown.play.api import Game, Rules, configuration_of, playthrough_of
from hulldown.play.engine.runtime import State
from hulldown.play.interlude import StepCall, interlude
from hulldown.play.playthrough import Playthrough
from hulldown.play.prepared import Prepared
from hulldown.play.refusals import Refusal, refusal_from
from hulldown.play.saves.migrations import CAMPAIGN
from hulldown.play.saves.records import Binder, configuration_from, read_record, record_text, texts_from
from hulldown.play.scenarios.armies import find, refuse_empty_lists
from hulldown.play.scenarios.reading import Scalar
from hulldown.play.scenarios.scenario import Scenario, ScenarioBundle, scenario_from
from hulldown.play.views import StateReader

FORMAT = "hulldown-campaign"


class Campaign:
    """A series of games whose crews keep their `carried over` tracks, made by `Campaign.start` or `Campaign.open`.

    A method that raises RulesError leaves the campaign as it was. Nothing is written until `save`.
    """

    def __init__(self, rules: Rules, data: dict[str, Any], file: str = "") -> None:
        self.rules, self._configuration = rules, configuration_of(rules)
        self._data, self._at = data, Span(file)

    def __repr__(self) -> str:
        return f"<Campaign {self.title}: {self.played} of {len(self.scenarios)} games played>"

    @classmethod
    def start(
        cls,
        campaign: Name | Text,
        *packs: Name | Text,
        options: Mapping[str, object] | None = None,
        armies: Mapping[str, Name | Text] | None = None,
        files: bool = True,
    ) -> Campaign:
        """Begin from a shipped name or a YAML file. `armies` gives sides other lists than those that it names.

        Raises RulesError unless every scenario can be played with these armies. `files` is as for `load`.
        """
        text = find_plan(campaign, files)
        plan = read_plan(text)
        rules = rules_named(plan.game, text, packs, files)
        loaded = configuration_of(rules).loaded
        try:
            chosen = (loaded.option(name.value, value.value, name.at, value.at) for name, value in plan.options)
            rules = rules.with_options({option.key: value for option, value in chosen}).with_options(options or {})
            return cls(rules, _first_data(rules, plan, armies or {}))
        except RulesError as fault:
            raise RulesError(loaded.explain(fault.problems, text)) from None

    @classmethod
    def open(cls, file: Name | Text, files: bool = True) -> Campaign:
        """Take up what `save` wrote. Raises RulesError if it is damaged, or of a newer format."""
        document = read_record(file, CAMPAIGN, files)
        data = document.data
        now, fresh = ([crew["id"] for crew in data[key]["crews"]] for key in ("carried", "fresh"))
        if now != fresh or len(data["games"]) > len(data["scenarios"]):
            message = "this campaign's crews or games are not those that it began with"
            raise refusal("damaged-campaign", document.key_span("carried"), message, "use an earlier copy")
        return cls(
            Rules(configuration_from(document, files, "campaign")),
            data,
            file.file if isinstance(file, Text) else os.fspath(file),
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the campaign and all its rules to a file, wholly or not at all. Raises RulesError if that fails."""
        write_atomically(Path(path), self.saved())

    def saved(self) -> str:
        """The text of its file, which `open` takes back as a `Text`."""
        return record_text(self._data)

    # Where things stand

    @property
    def title(self) -> str:
        return str(self._data["title"])

    @property
    def scenarios(self) -> tuple[str, ...]:
        """The title of each game's scenario."""
        texts = (Text(scenario["file"], scenario["text"]) for scenario in self._data["scenarios"])
        return tuple(scenario_from(text).title or Path(text.file).stem for text in texts)

    @property
    def played(self) -> int:
        """How many games have been counted."""
        return len(self._data["games"])

    @property
    def over(self) -> bool:
        return self.played == len(self._data["scenarios"])

    def roster(self) -> dict[str, Any]:
        """For JSON: the `crews` and `sides` with their carried tracks, the `games` counted, and all `training`."""
        standing = {"title": self.title, "game": self.rules.name, "scenarios": list(self.scenarios), "over": self.over}
        records = {key: self._data[key] for key in ("games", "training")}
        return copy.deepcopy({**standing, **self._data["carried"], **records})

    # Games

    def next_game(self, seed: int | None = None, dice: Literal["seeded", "manual"] = "seeded") -> Game:
        """Begin the next game with the crews as they now are. It counts once it is given to `record`."""
        self._check_due(self.played + 1)
        return self.rules.start(self._bundle(number=self.played + 1), seed, dice)

    def record(self, game: Game) -> None:
        """Take up a finished game from `next_game` or `training`, or one resumed from its save.

        Raises RulesError if it is unfinished, has been counted, or did not begin with the crews as they now are.
        """
        stamp = json.loads(playthrough_of(game).prepared.scenario.campaign or "{}")
        if stamp.get("id") != self._data["id"]:
            raise self._refusal("this game is not part of this campaign", "begin its games with: campaign play")
        if "crew" not in stamp:
            self._check_due(stamp["number"])
        if not game.over:
            raise self._refusal("this game is not over", "play it to its end, and then record it")
        if stamp["carried"] != self._data["carried"]:
            message = "the crews have changed since this game began, and counting it would undo that"
            raise self._refusal(message, "enter its kills and survivors instead, or play it again")
        lost = self._take_up(game, [unit["id"] for unit in game.view()["casualties"]])
        if "crew" in stamp:
            choices = [turn.choice for turn in game.history]
            self._data["training"].append({"crew": stamp["crew"], "after_game": self.played, "choices": choices})
        else:
            self._count("on screen", game.winners, lost)

    def record_table(
        self,
        number: int,
        kills: Iterable[tuple[str, str]] = (),
        lost: Iterable[str] = (),
        survivors: Iterable[str] | None = None,
        winners: Iterable[str] = (),
        seed: int | None = None,
    ) -> None:
        """Count game `number`, played at a real table, by the rules' steps `record_kill` and `record_survivor`.

        `kills` are pairs of ids, the killer first. `lost` are the units destroyed by nobody. Unless `survivors` are
        given, every other crew is one; if they are, the rest sat the game out. Raises RulesError.
        """
        self._check_due(number)
        pairs = [(killer.strip(), victim.strip()) for killer, victim in kills]
        fallen = [*(victim for _, victim in pairs), *(name.strip() for name in lost)]
        gone = {name.casefold() for name in fallen}
        spared = (crew["id"] for crew in self._data["carried"]["crews"] if crew["id"].casefold() not in gone)
        living = [name.strip() for name in (spared if survivors is None else survivors)]
        seen = set()
        for name in (*fallen, *living):
            if name.casefold() in seen:
                raise self._refusal(f"{name} is accounted for twice", "a unit is destroyed once, or else it survives")
            seen.add(name.casefold())
        if suicide := next((killer for killer, victim in pairs if killer.casefold() == victim.casefold()), None):
            raise self._refusal(f"{suicide} cannot be its own killer", "list it as lost")
        absent = {crew["id"].casefold() for crew in self._data["carried"]["crews"]} - seen
        if idle := next((killer for killer, _ in pairs if killer.casefold() in absent), None):
            raise self._refusal(f"{idle} has a kill, but took no part", "list it as a survivor, or as destroyed")
        won = list(dict.fromkeys(self._configuration.loaded.side(Scalar(side, self._at)) for side in winners))
        calls = [self._call(meanings.RECORD_KILL, *pair) for pair in pairs]
        calls += (self._call(meanings.RECORD_SURVIVOR, name) for name in living)
        game = self._between([*calls, self._call(None, *fallen)], seed, manual=False)
        if not game.over:
            raise self._refusal("the rules ask for a decision while a game is recorded", "move it into the step train")
        played = playthrough_of(game)
        ids = {name.casefold(): name for name in played.prepared.naming(played.state).things[UNIT]}
        spelt = [[ids[name.casefold()] for name in pair] for pair in pairs]
        crews = self._take_up(game, [ids[name] for name in gone])
        self._count("at a table", won, crews, spelt)

    def training(self, crew: str, seed: int | None = None, dice: Literal["seeded", "manual"] = "manual") -> Game:
        """The rules' step `train` for one crew, as a short game. Make its choices and rolls, then `record` it.

        Raises RulesError, with the rule's reason, if the rules forbid the step.
        """
        ids = {each["id"].casefold(): each["id"] for each in self._data["carried"]["crews"]}
        if not (name := ids.get(crew.strip().casefold())):
            raise self._refusal(f"there is no crew called {crew}", suggest(crew, ids.values()))
        if not meanings.TRAIN.step(self._configuration.loaded.ruleset):
            raise self._refusal("these rules have no training", f"a pack can declare: {meanings.TRAIN.heading}")
        game = self._between([self._call(meanings.TRAIN, name)], seed, dice == "manual", crew=name)
        if reason := _why_untrained(game, name):
            raise self._refusal(reason.message, f"the rule is {reason.rule}, at {Path(reason.file).name}:{reason.line}")
        return game

    def _refusal(self, message: str, hint: str) -> RulesError:
        return refusal("campaign", self._at, message, hint)

    def _count(self, played: str, winners: Iterable[str], lost: list[str], kills: Iterable[list[str]] = ()) -> None:
        self._data["games"].append({"played": played, "winners": list(winners), "lost": lost, "kills": list(kills)})

    def _check_due(self, number: int) -> None:
        due = "the campaign is over" if self.over else f"the next is game {self.played + 1}"
        if 1 <= number <= self.played:
            raise refusal("already-counted", self._at, f"game {number} has already been counted", due)
        if self.over:
            raise self._refusal(f"all {self.played} games have been played", "start another campaign")
        if number != self.played + 1:
            raise self._refusal(f"it is not the turn of game {number}", due)

    def _bundle(self, number: int = 0, **more: str) -> ScenarioBundle:
        data = self._data
        scenario = data["scenarios"][min(self.played, len(data["scenarios"]) - 1)]
        stamp = {"id": data["id"], "number": number, "carried": data["carried"], **more}
        lists = texts_from(data) + texts_from(scenario)
        return ScenarioBundle(scenario["file"], scenario["text"], lists, json.dumps(stamp))

    def _call(self, step: meanings.Meaning | None, *ids: str) -> StepCall:
        return StepCall(step, [Scalar(name, self._at) for name in ids])

    def _between(self, calls: Sequence[StepCall], seed: int | None, manual: bool, **more: str) -> Game:
        configuration, prepared = interlude(self._configuration, scenario_from(self._bundle(0, **more)), calls)
        seed = secrets.randbelow(1 << 31) if seed is None else seed
        return Game(Rules(configuration), Playthrough.begin(prepared, seed, manual))

    def _take_up(self, game: Game, lost: Sequence[str]) -> list[str]:
        """Returns the crews among the lost, which start afresh."""
        played = playthrough_of(game)
        carried = _carried(played.prepared, played.state)
        tracks = {crew["id"]: crew["tracks"] for crew in carried["crews"] if crew["id"] not in lost}
        crews = [crew | {"tracks": tracks.get(crew["id"], crew["tracks"])} for crew in self._data["fresh"]["crews"]]
        self._data["carried"] = carried | {"crews": crews}
        return [crew["id"] for crew in crews if crew["id"] in lost]


def mustering(campaign: Campaign) -> Scenario:
    """Of the next game, or else the last, with the crews as they now are."""
    return scenario_from(campaign._bundle())


def _carried(prepared: Prepared, state: State) -> dict[str, Any]:
    table = StateReader(prepared, state)

    def kept(kind: Type | None, holder: int) -> dict[str, Any]:
        tracks = (track for track in table.declared("track", kind) if track.carried)
        return {track.key: table.naming.plain(track.type, table.held(track, holder)) for track in tracks}

    return {
        "tracks": kept(None, 0),
        "sides": {name: kept(SIDE, side) for side, name in enumerate(prepared.sides, 1)},
        "crews": [
            {key: table.unit(unit)[key] for key in ("id", "side", "type")} | {"tracks": kept(UNIT, unit)}
            for unit in table.units
        ],
    }


def _why_untrained(game: Game, crew: str) -> Refusal | None:
    """Why training was passed over, if it was: a `require` of the step's own, or a rule that forbids it."""
    played = playthrough_of(game)
    begun = played.prepared
    if not game.over or _carried(begun, played.state) != _carried(begun, begun.opening):
        return None
    if not (step := meanings.TRAIN.step(begun.ruleset)) or not (conditions := tuple(step.conditions())):
        return None
    allowed = Value("condition", f"{step.name} is allowed", step.at, type=TRUTH)
    allowed.parameters, allowed.base = step.parameters, Term(ops.AND, TRUTH, conditions)
    prepared = Prepared(begun.loaded, configuration_of(game.rules).chosen, begun.scenario, (allowed,))
    runtime, naming = prepared.runtime, prepared.naming(prepared.opening)
    with runtime.running(prepared.opening):
        notes = runtime.explain(runtime.traced.probes[allowed], naming.things[UNIT].index(crew) + 1)
    return None if notes is None else refusal_from(notes, naming)


def _first_data(rules: Rules, plan: CampaignPlan, others: Mapping[str, Name | Text]) -> dict[str, Any]:
    configuration = configuration_of(rules)
    loaded = configuration.loaded
    given = {loaded.side(Scalar(side, Span())): loaded.army(name) for side, name in others.items()}
    named = {loaded.side(side): name for side, name in plan.armies}
    given |= {side: find(name, loaded.armies, loaded.files) for side, name in named.items() if side not in given}
    armies = {side: given[side] for side in rules.sides if side in given}
    texts = [find(name, loaded.scenarios, loaded.files, "scenario") for name in plan.scenarios]
    lists = [loaded.lists_for(text, armies) for text in texts]
    alone = replace(scenario_from(texts[0]), units=(), lists=tuple(armies.items()), unchecked=True)
    prepared = Prepared(loaded, configuration.chosen, alone)
    fresh = _carried(prepared, prepared.opening)
    stamp = json.dumps({"carried": fresh})
    problems: list[Problem] = []
    for text, own in zip(texts, lists, strict=True):
        with gathering(problems):
            prepared = configuration.prepared(ScenarioBundle(text.file, text.text, tuple(own.items()), stamp))
            refuse_empty_lists(prepared.scenario, prepared.layout)
    raise_any(list(dict.fromkeys(problems)))
    binder = Binder()
    sources = binder.rules(loaded)
    return {
        "format": FORMAT,
        "version": CAMPAIGN.version,
        "id": str(uuid.uuid4()),
        "game": loaded.name,
        "title": plan.title,
        "options": dict(configuration.chosen),
        "carried": fresh,
        "games": [],
        "training": [],
        "fresh": fresh,
        "armies": binder.texts(armies.items()),
        "scenarios": [
            binder.text(text) | {"armies": binder.texts(pair for pair in own.items() if pair[0] not in armies)}
            for text, own in zip(texts, lists, strict=True)
        ],
        "rules": sources,
    }
