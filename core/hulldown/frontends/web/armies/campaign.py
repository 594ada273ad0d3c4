"""A campaign's roster: its games, the results of those played at a table, and its crews' training."""

from __future__ import annotations

import asyncio
import json
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import ui

import hulldown
from hulldown.frontends.screen.report import Report
from hulldown.frontends.screen.vocabulary import called, headed, words
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.setups import Setup, resume
from hulldown.frontends.service.shelves.references import ARMY, CAMPAIGN
from hulldown.frontends.service.shelves.shelf import File
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.web.match.keys import Keys
from hulldown.frontends.web.match.lobby import DICE, go_to
from hulldown.frontends.web.match.seats import HERE, bots_among, friends_among, players
from hulldown.frontends.web.shared import files
from hulldown.frontends.web.shared.controls import Button, file_button
from hulldown.frontends.web.shared.frame import FIELD, Selection, panel, show_problems
from hulldown.frontends.web.shared.picker import titled
from hulldown.frontends.web.shared.titles import title_of
from hulldown.language.meanings import TRAIN
from hulldown.publish.narration.excerpts import names_in

_SURVIVED, _LOST, _ABSENT = "(survived)", "(lost)", "(absent)"
_TRAINING_WAITS = "training waits until the game on screen is counted or given up"
_WHAT_IT_IS = (
    "A campaign is a run of games in which the crews that survive keep what they have learnt. "
    "Play each game on screen or at a table, and train the crews in between."
)


def _plain(name: str) -> str:
    """A skill and the rule that gives it its effect differ only in their spelling."""
    return "".join(filter(str.isalnum, name.lower()))


def _game_of(file: File) -> str:
    with suppress(ValueError, AttributeError):
        return str(json.loads(file.text).get("game", ""))
    return ""


def _entries(file: File) -> int:
    """How many results and trainings it has."""
    data = json.loads(file.text)
    return len(data["games"]) + len(data["training"])


class Roster:
    def __init__(self, selection: Selection, rules: hulldown.Rules, setup: Setup) -> None:
        self.selection, self.rules, self.setup, self.service = selection, rules, setup, selection.service
        self.shelf = selection.shelf
        self.file: File | None = None
        self.campaign: hulldown.Campaign | None = None
        self.meanings: dict[str, str] = {}  # of the names in the rules, such as a skill's
        self.labels: dict[str, str] = {}
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        self.faults = ui.element().classes("hd-problems")
        self.body = ui.element().classes("hd-stack")
        self.dialog = ui.dialog()
        await self._do(self._take_up, self.selection.notes.get(CAMPAIGN, ""))

    # These block

    def _limited(self, work: Callable[..., Any], *arguments: object) -> Any:
        return within(self.service.limits.task_seconds, work, *arguments)

    def _files(self) -> list[File]:
        """This game's first. Each holds its own rules, so any can be opened here."""
        return sorted(self.shelf.files(CAMPAIGN), key=lambda file: _game_of(file) != self.rules.name)

    def _take_up(self, wanted: str) -> None:
        own, self.campaign = self._files(), None
        self.file = next((file for file in own if wanted in (file.id, file.name)), next(iter(own), None))
        if self.file:
            self.campaign = campaign = self._opened(self.file.name, self.file.text)
            self.labels = campaign.rules.labels
            entries = sorted(campaign.rules.index(), key=lambda entry: entry.kind == "rule")
            self.meanings = {_plain(entry.name): entry.prose for entry in entries if entry.prose}

    def _opened(self, name: str, text: str) -> Any:
        return self._limited(partial(hulldown.Campaign.open, hulldown.Text(name, text), files=False))

    def _adopt(self, make: Callable[[], hulldown.Campaign]) -> None:
        campaign = make()
        name = f"{campaign.title.replace('/', ' ')}.json"
        self._take_up(self.shelf.add(CAMPAIGN, name, campaign.saved(), campaign.title).id)

    def _revise(self, text: str) -> None:
        """Another window may have entered a result meanwhile, and then this one is shown that instead."""
        assert self.file
        try:
            self.shelf.revise(self.file.id, text, self.file.version)
        finally:
            self._take_up(self.file.id)

    def _enter(self, change: Callable[[hulldown.Campaign], object]) -> None:
        if campaign := self.campaign:
            self._limited(change, campaign)
            self._revise(campaign.saved())

    def _before(self) -> File | None:
        """The version from before the last result or training."""
        versions = self.shelf.versions(self.file.id) if self.file and self.campaign else []
        return next((file for file in versions if _entries(file) == _entries(versions[0]) - 1), None)

    def _take_back(self) -> None:
        if before := self._before():
            self._revise(before.text)

    def _finished_game(self) -> tuple[str, bool]:
        """The match in which the next game is being played, if any, and whether it is over."""
        key = self.selection.notes.get(self._game_note(), "")
        with suppress(hulldown.RulesError):
            return key, self.service.matches.get(key).state(None)["ended"]
        return "", False

    def _game_note(self) -> str:
        return f"campaign {self.file and self.file.id} {self.campaign.played if self.campaign else 0}"

    def _forget_game(self) -> None:
        self.selection.notes[self._game_note()] = ""

    def _count(self, key: str) -> None:
        hosted, keys = Keys.held(self.service, self.selection.visitor, key)
        game = resume(hosted.save(keys.host))
        self._enter(lambda campaign: campaign.record(game))

    def _record_training(self, game: hulldown.Game) -> None:
        if self._finished_game()[0]:
            raise Refused(409, "game-under-way", _TRAINING_WAITS)
        self._enter(lambda campaign: campaign.record(game))

    # The page

    async def _do(self, work: Callable[..., object], *arguments: object, faults: ui.element | None = None) -> None:
        """With `faults`, which lies in the dialog, a refusal leaves the dialog open."""
        with self.body.client:
            async with self._lock:
                (place := faults or self.faults).clear()
                try:
                    await asyncio.to_thread(work, *arguments)
                except hulldown.RulesError as fault:
                    with place:
                        show_problems(fault.problems)
                    if faults:
                        return
                self.dialog.close()
                await self.selection.keep(campaign=self.file and self.file.id)
                await self._draw()

    async def _draw(self) -> None:
        async def current() -> File | None:
            return self.file

        titles = await asyncio.to_thread(lambda: titled(self.selection, [file.name for file in self._files()]))
        match, ended = await asyncio.to_thread(self._finished_game)
        undoable = await asyncio.to_thread(self._before) and not match
        with self.body.clear():
            with ui.element().classes("hd-picker ar-files"):
                if self.file:
                    which = ui.select(titles, label="Campaign", value=self.file.name).props(FIELD).classes("hd-wide")
                    which.on_value_change(lambda event: self._do(self._take_up, event.value))
                if self.rules.campaigns:
                    Button("New campaign", icon="add", on_click=self._ask_new).props("flat" if titles else "")
                file_button("Open", lambda *file: self._do(self._adopt, partial(self._opened, *file)), props="flat")
                if file := self.file:
                    download = Button("Download", icon="download").props("flat")
                    download.on_click(lambda: ui.download.content(file.text, file.name, "application/json"))
                    ui.button("Print", icon="print").props(f'flat target=_blank href="/armies/sheet?name={file.id}"')
                    if undoable:
                        with Button("Undo", icon="undo").props("flat"), ui.menu():
                            ui.menu_item("Take back the last result or training", partial(self._do, self._take_back))
                    files.file_menu(self.shelf, current, lambda changed: self._do(self._take_up, changed.id))
            if not (self.file and self.campaign):
                with panel():
                    ui.label(_WHAT_IT_IS)
            else:
                roster = self.campaign.roster() | {"title": self.file.title}
                self._games(roster, match, ended)
                with ui.element().classes("ar-rosters"):
                    for side in roster["sides"]:
                        self._crews(roster, side, waiting=bool(match))

    def _games(self, roster: dict[str, Any], match: str, ended: bool) -> None:
        with panel(roster["title"]):
            with ui.element().classes("ar-games"):
                for number, scenario in enumerate(roster["scenarios"]):
                    game = next(iter(roster["games"][number:]), None)
                    with ui.element().classes("ar-game ar-due" if number == len(roster["games"]) else "ar-game"):
                        ui.label(f"{number + 1}. {headed(scenario)}").classes("hd-message")
                        if game:
                            ui.label(
                                f"Won by {' and '.join(headed(side, self.labels) for side in game['winners'])}"
                                if game["winners"]
                                else "Drawn"
                            )
                            lost = words(game["lost"]) or "none"
                            ui.label(f"Played {game['played']}. Lost: {lost}").classes("hd-muted")
                        else:
                            ui.label("Not played yet").classes("hd-muted")
            with ui.element().classes("hd-row"):
                if roster["over"]:
                    ui.label("The campaign is over.")
                    return
                if ended:
                    Button("Count the game just played", on_click=partial(self._do, self._count, match))
                Button("Enter a result from the table", icon="edit", on_click=partial(self._ask_result, roster))
                play = "Play it afresh" if match else "Play it on screen"
                Button(play, on_click=partial(self._ask_players, roster)).props("outline")
                if match:
                    Button("Give up that game", on_click=partial(self._do, self._forget_game)).props("flat")
                    ui.link("Go to the game on screen", f"/play/{match}")
            if match:
                ui.label(f"{headed(_TRAINING_WAITS)}.").classes("hd-muted")

    def _crews(self, roster: dict[str, Any], side: str, waiting: bool) -> None:
        assert self.campaign
        trains = any((entry.kind, entry.name) == (TRAIN.noun, TRAIN.name) for entry in self.campaign.rules.index())
        with panel(side):
            if tracks := roster["sides"][side]:
                ui.label(
                    " · ".join(
                        f"{words(name, self.labels)} {words(value, self.labels)}" for name, value in tracks.items()
                    )
                )
            for crew in (crew for crew in roster["crews"] if crew["side"] == side):
                with ui.element().classes("ar-crew") as row:
                    with ui.element():
                        ui.label(called(crew, self.labels)).classes("hd-message")
                        held = (
                            f"{words(name, self.labels)}: {words(value, self.labels)}"
                            for name, value in crew["tracks"].items()
                            if value
                        )
                        ui.label(" · ".join(held)).classes("hd-muted")
                        self._explain(it for held in crew["tracks"].values() if isinstance(held, list) for it in held)
                    if trains:
                        Button("Train", on_click=partial(self._train, crew["id"])).props("flat").set_enabled(
                            not waiting
                        )
                row.props["data-crew"] = crew["id"]

    def _explain(self, names: Iterable[object]) -> None:
        for name in dict.fromkeys(map(str, names)):
            if meaning := self.meanings.get(_plain(name)):
                ui.label(f"{headed(name, self.labels)}: {meaning}").classes("ar-meaning")

    # Dialogs

    def _asking(self, heading: str) -> ui.card:
        self.dialog.open()
        with self.dialog.clear(), ui.card().classes("ar-dialog") as card:
            ui.label(heading).classes("hd-subtitle")
        return card

    def _buttons(self, label: str, act: Callable[[ui.element], object]) -> None:
        faults = ui.element()
        with ui.element().classes("hd-row justify-end"):
            Button("Cancel", on_click=self.dialog.close).props("flat data-control=cancel")
            if label:
                Button(label, on_click=lambda: act(faults))

    async def _ask_new(self) -> None:
        own = [file.name for file in await asyncio.to_thread(self.selection.own, ARMY)]
        lists = {"": "As the campaign says"} | await asyncio.to_thread(
            titled, self.selection, [*own, *self.rules.armies]
        )

        def start() -> Any:
            named = {side: str(army.value) for side, army in armies.items() if army.value}
            given = {side: self.selection.source(name) for side, name in named.items()}
            begin = partial(hulldown.Campaign.start, options=dict(self.setup.options), armies=given, files=False)
            return self._limited(begin, plan.value, *self.setup.packs)

        with self._asking("New campaign"):
            plans = {name: title_of(self.rules.name, name) for name in self.rules.campaigns}
            plan = ui.select(plans, label="Campaign", value=next(iter(plans))).props(FIELD)
            picked = {side: name for side, name in self.selection.lists.items() if name in lists}
            armies = {
                s: ui.select(lists, label=headed(s), value=picked.get(s, "")).props(FIELD) for s in self.rules.sides
            }
            self._buttons("Begin", lambda faults: self._do(self._adopt, start, faults=faults))

    def _ask_result(self, roster: dict[str, Any]) -> None:
        def record(campaign: hulldown.Campaign) -> None:
            told = {crew: fate.value for crew, fate in fates.items()}
            campaign.record_table(
                len(roster["games"]) + 1,
                kills=[(fate, crew) for crew, fate in told.items() if fate not in (_SURVIVED, _LOST, _ABSENT)],
                lost=[crew for crew, fate in told.items() if fate == _LOST],
                survivors=[crew for crew, fate in told.items() if fate == _SURVIVED],
                winners=[winner.value] if winner.value else [],
            )

        names = {crew["id"]: called(crew, self.labels) for crew in roster["crews"]}
        side_of = {crew["id"]: crew["side"] for crew in roster["crews"]}
        usual = {_SURVIVED: "Survived", _LOST: "Lost, with no killer", _ABSENT: "Did not take part"}
        with self._asking(f"Game {len(roster['games']) + 1}"):
            sides = {"": "Nobody: a draw"} | {side: headed(side) for side in roster["sides"]}
            winner = ui.select(sides, label="Winner", value="").props(FIELD)
            fates = {}
            with ui.element().classes("ar-fates").props("data-control=fate"):
                for crew, name in names.items():
                    foes_first = sorted(names, key=lambda other: side_of[other] == side_of[crew])
                    killers = {other: f"Killed by {names[other]}" for other in foes_first if other != crew}
                    fates[crew] = ui.select(usual | killers, label=name, value=_SURVIVED).props(FIELD)
            self._buttons("Count this game", lambda faults: self._do(self._enter, record, faults=faults))

    def _ask_players(self, roster: dict[str, Any]) -> None:
        def start() -> Keys:
            assert self.campaign
            seats = {side: str(who.value) for side, who in chosen.items()}
            opened = self.service.matches.host(partial(self.campaign.next_game, dice=dice.value), bots_among(seats))
            self.selection.notes[self._game_note()] = opened.match.id
            asyncio.run_coroutine_threadsafe(self.selection.keep(), loop).result()
            keys = Keys.issued(self.service, self.selection.visitor, opened, friends_among(seats))
            keys.campaign = self.file.id if self.file else ""
            keys.keep(self.service)
            return keys

        loop = asyncio.get_running_loop()
        with self._asking("Who plays?"):
            chosen = {s: ui.select(players(), label=headed(s), value=HERE).props(FIELD) for s in roster["sides"]}
            dice = ui.select(dict(DICE), label="Dice", value="seeded").props(FIELD)
            self._buttons("Start the game", partial(go_to, "/play", start))

    async def _train(self, crew: str, game: hulldown.Game | None = None, choice: str = "") -> None:
        """Training is a short game, which counts only once it is over."""
        campaign = self.campaign
        assert campaign
        heading = (
            f"Training {next(called(each, self.labels) for each in campaign.roster()['crews'] if each['id'] == crew)}"
        )
        with self.body.client:
            try:
                game = game.copy() if game else await asyncio.to_thread(self._limited, campaign.training, crew)
                assert game
                if choice:
                    await asyncio.to_thread(self._limited, game.play, choice)
                choices = await asyncio.to_thread(self._limited, game.choices)
            except hulldown.RulesError as fault:
                with self._asking(heading):
                    show_problems(fault.problems)
                return
            with self._asking(heading):
                for entry in Report(game.log(), game.view()).entries():
                    for line in (line for line in entry.lines if line.style not in ("result", "small")):
                        ui.label(str(line))
                changes = (event for event in game.log() if event.kind in ("track", "list") and crew in names_in(event))
                self._explain(name for event in changes for name in names_in(event))
                if game.over and not game.history:
                    ui.label("This crew has nothing to spend its experience on yet.")
                if rolling := choices and choices[0].name == "roll":
                    die = headed(choices[0].arguments[0].name, self.labels)
                    ui.label(f"{die}: roll a d{len(choices)}.").classes("hd-message")
                self._explain(it.value for offered in choices for it in offered.arguments if it.type != "unit")
                with ui.element().classes("hd-row").props("data-control=training"):
                    for offered in choices:
                        label = " ".join(word for word in str(offered).split()[1:] if word != crew) or offered.name
                        button = Button(
                            headed(label, self.labels), on_click=partial(self._train, crew, game, str(offered))
                        )
                        button.props("outline").props["title"] = offered.prose
                    if rolling:
                        Button("Roll for me", on_click=partial(self._train, crew, game, str(random.choice(choices))))
                record = partial(self._do, self._record_training, game)
                self._buttons("Keep this" if game.over and game.history else "", lambda faults: record(faults=faults))
