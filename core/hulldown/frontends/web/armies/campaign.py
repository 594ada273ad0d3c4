"""A campaign's roster: its games, the results of those played at a table, and its crews' training."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import ui

import hulldown
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.setups import Setup, resume
from hulldown.frontends.service.watchdog import within
from hulldown.frontends.web.armies.builder import free_name
from hulldown.frontends.web.match.forces import own_lists
from hulldown.frontends.web.match.keys import Keys
from hulldown.frontends.web.match.lobby import DICE, FRIEND, HERE, bots_among, file_button, go_to, players
from hulldown.frontends.web.match.panels import called, headed, words
from hulldown.frontends.web.shared.frame import FIELD, Selection, panel, show_problems, spoken
from hulldown.language.meanings import TRAIN
from hulldown.publish.narration.excerpts import about

CAMPAIGN = "campaign"  # the kind of draft
_SURVIVED, _LOST, _ABSENT = "(survived)", "(lost)", "(absent)"
_WHAT_IT_IS = (
    "A campaign is a run of games in which the crews that survive keep what they have learnt. "
    "Play each game on screen or at a table, and train the crews in between."
)


class Roster:
    def __init__(self, selection: Selection, rules: hulldown.Rules, setup: Setup) -> None:
        self.selection, self.rules, self.setup, self.service = selection, rules, setup, selection.service
        self.kind = f"{CAMPAIGN} of {rules.name}"
        self.name, self.version = "", 0
        self.campaign: hulldown.Campaign | None = None
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        self.faults = ui.element()
        self.body = ui.element().classes("hd-stack")
        self.dialog = ui.dialog()
        await self._do(self._take_up, self.selection.notes.get("campaign", ""))

    # These block

    def _limited(self, work: Callable[..., Any], *arguments: object) -> Any:
        return within(self.service.limits.task_seconds, work, *arguments)

    def _take_up(self, name: str) -> None:
        names = self.service.store.draft_names(self.kind)
        self.name, self.campaign = name if name in names else next(iter(names), ""), None
        if draft := self.service.store.draft(self.kind, self.name):
            self.version = draft.version
            self.campaign = self._opened(self.name, draft.text)

    def _opened(self, name: str, text: str) -> Any:
        return self._limited(partial(hulldown.Campaign.open, hulldown.Text(name, text), files=False))

    def _adopt(self, make: Callable[[], hulldown.Campaign]) -> None:
        campaign = make()
        name = free_name(self.selection, self.kind, campaign.title, ".json")
        draft = self.service.store.put_draft(self.kind, name, campaign.saved())
        self.name, self.version, self.campaign = name, draft.version, campaign

    def _enter(self, change: Callable[[hulldown.Campaign], object]) -> None:
        """Another browser may have entered a result meanwhile, and then this one is shown that instead."""
        if campaign := self.campaign:
            self._limited(change, campaign)
            try:
                draft = self.service.store.put_draft(self.kind, self.name, campaign.saved(), self.version)
                self.version = draft.version
            except Refused:
                self._take_up(self.name)
                raise

    def _take_back(self) -> None:
        try:
            self.service.store.take_back_draft(self.kind, self.name, self.version)
        finally:
            self._take_up(self.name)

    def _delete(self) -> None:
        self.service.store.delete_draft(self.kind, self.name)
        self._take_up("")

    def _finished_game(self) -> tuple[str, bool]:
        """The match in which the next game is being played, if any, and whether it is over."""
        key = self.selection.notes.get(self._game_note(), "")
        with suppress(hulldown.RulesError):
            return key, self.service.matches.get(key).state(None)["ended"]
        return "", False

    def _game_note(self) -> str:
        return f"{self.kind} {self.name} {self.campaign.played if self.campaign else 0}"

    def _count(self, key: str) -> None:
        hosted, keys = Keys.held(self.service, self.selection.visitor, key)
        game = resume(hosted.save(keys.host))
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
                await self.selection.keep(campaign=self.name)
                await self._draw()

    async def _draw(self) -> None:
        names = await asyncio.to_thread(self.service.store.draft_names, self.kind)
        match = await asyncio.to_thread(self._finished_game)
        versions = len(await asyncio.to_thread(self.service.store.draft_versions, self.kind, self.name))
        with self.body.clear():
            with ui.element().classes("hd-picker"):
                if names:
                    titles = {name: headed(name.removesuffix(".json")) for name in names}
                    which = ui.select(titles, label="Campaign", value=self.name).props(FIELD).classes("hd-wide")
                    which.on_value_change(lambda event: self._do(self._take_up, event.value))
                ui.button("New campaign", icon="add", on_click=self._ask_new).props("outline" if names else "")
                if campaign := self.campaign:
                    download = ui.button("Download", icon="download").props("outline")
                    download.on_click(lambda: ui.download.content(campaign.saved(), self.name, "application/json"))
                file_button("Open", ".json", lambda *file: self._do(self._adopt, partial(self._opened, *file)))
                if versions > 1:
                    with ui.button("Undo", icon="undo").props("outline"), ui.menu():
                        ui.menu_item("Take back the last result or training", partial(self._do, self._take_back))
                if self.name:
                    with ui.button(icon="delete").props("outline aria-label=Delete"), ui.menu():
                        ui.menu_item("Delete this campaign for good", partial(self._do, self._delete))
            if not campaign:
                with panel():
                    ui.label(_WHAT_IT_IS)
            else:
                roster = campaign.roster()
                self._games(roster, *match)
                with ui.element().classes("ar-rosters"):
                    for side in roster["sides"]:
                        self._crews(roster, side)

    def _games(self, roster: dict[str, Any], match: str, ended: bool) -> None:
        with panel(roster["title"]):
            with ui.element().classes("ar-games"):
                for number, scenario in enumerate(roster["scenarios"]):
                    game = next(iter(roster["games"][number:]), None)
                    with ui.element().classes("ar-game ar-due" if number == len(roster["games"]) else "ar-game"):
                        ui.label(f"{number + 1}. {headed(scenario)}").classes("font-bold")
                        if game:
                            ui.label(f"Won by {words(game['winners'])}" if game["winners"] else "Drawn")
                            lost = words(game["lost"]) or "none"
                            ui.label(f"Played {game['played']}. Lost: {lost}").classes("hd-muted")
                        else:
                            ui.label("Not played yet").classes("hd-muted")
            with ui.element().classes("hd-row"):
                if roster["over"]:
                    ui.label("The campaign is over.")
                    return
                if ended:
                    ui.button("Count the game just played", on_click=partial(self._do, self._count, match))
                ui.button("Enter a result from the table", icon="edit", on_click=partial(self._ask_result, roster))
                play = "Play it afresh" if match else "Play it on screen"
                ui.button(play, on_click=partial(self._ask_players, roster)).props("outline")
                if match:
                    ui.link("Go to the game on screen", f"/play/{match}")

    def _crews(self, roster: dict[str, Any], side: str) -> None:
        assert self.campaign
        trains = any((entry.kind, entry.name) == (TRAIN.noun, TRAIN.name) for entry in self.campaign.rules.index())
        with panel(side):
            if tracks := roster["sides"][side]:
                ui.label(" · ".join(f"{words(name)} {words(value)}" for name, value in tracks.items()))
            for crew in (crew for crew in roster["crews"] if crew["side"] == side):
                with ui.element().classes("ar-crew") as row:
                    with ui.element():
                        ui.label(called(crew)).classes("font-bold")
                        held = (f"{words(name)}: {words(value)}" for name, value in crew["tracks"].items() if value)
                        ui.label(" · ".join(held)).classes("hd-muted")
                    if trains:
                        ui.button("Train", on_click=partial(self._train, crew["id"])).props("flat")
                row.props["data-crew"] = crew["id"]

    # Dialogs

    def _asking(self, heading: str) -> ui.card:
        self.dialog.open()
        with self.dialog.clear(), ui.card().classes("ar-dialog") as card:
            ui.label(heading).classes("hd-subtitle")
        return card

    def _buttons(self, label: str, act: Callable[[ui.element], object]) -> None:
        faults = ui.element()
        with ui.element().classes("hd-row justify-end"):
            ui.button("Cancel", on_click=self.dialog.close).props("flat")
            if label:
                ui.button(label, on_click=lambda: act(faults))

    async def _ask_new(self) -> None:
        own = await asyncio.to_thread(own_lists, self.selection, self.rules.name)
        lists = {"": "As the campaign says"} | {name: spoken(name) for name in (*own, *self.rules.armies)}

        def start() -> Any:
            named = {side: str(army.value) for side, army in armies.items() if army.value}
            given = {side: hulldown.Text(name, own[name]) if name in own else name for side, name in named.items()}
            begin = partial(hulldown.Campaign.start, options=dict(self.setup.options), armies=given, files=False)
            return self._limited(begin, plan.value, *self.setup.packs)

        with self._asking("New campaign"):
            plans = {name: spoken(name) for name in self.rules.campaigns}
            plan = ui.select(plans, label="Campaign", value=next(iter(plans))).props(FIELD)
            armies = {side: ui.select(lists, label=headed(side), value="").props(FIELD) for side in self.rules.sides}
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

        names = {crew["id"]: called(crew) for crew in roster["crews"]}
        side_of = {crew["id"]: crew["side"] for crew in roster["crews"]}
        usual = {_SURVIVED: "Survived", _LOST: "Lost, with no killer", _ABSENT: "Did not take part"}
        with self._asking(f"Game {len(roster['games']) + 1}"):
            sides = {"": "Nobody: a draw"} | {side: headed(side) for side in roster["sides"]}
            winner = ui.select(sides, label="Winner", value="").props(FIELD)
            fates = {}
            with ui.element().classes("ar-fates"):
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
            friends = [side for side, who in seats.items() if who == FRIEND]
            return Keys.issued(self.service, self.selection.visitor, opened, friends)

        loop = asyncio.get_running_loop()
        with self._asking("Who plays?"):
            chosen = {s: ui.select(players(), label=headed(s), value=HERE).props(FIELD) for s in roster["sides"]}
            dice = ui.select(dict(DICE), label="Dice", value="seeded").props(FIELD)
            self._buttons("Start the game", partial(go_to, "/play", start))

    async def _train(self, crew: str, game: hulldown.Game | None = None, choice: str = "") -> None:
        """Training is a short game, which counts only once it is over."""
        campaign = self.campaign
        assert campaign
        heading = f"Training {next(called(each) for each in campaign.roster()['crews'] if each['id'] == crew)}"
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
                for event in game.log():
                    if told := about(crew, event):
                        ui.label(headed(told))
                if game.over and not game.history:
                    ui.label("This crew has nothing to spend its experience on yet.")
                if rolling := choices and choices[0].name == "roll":
                    ui.label(f"Roll a d{len(choices)} for {words(choices[0].arguments[0].name)}.").classes("font-bold")
                with ui.element().classes("hd-row"):
                    for offered in choices:
                        label = " ".join(word for word in str(offered).split() if word not in (crew, "roll"))
                        button = ui.button(headed(label), on_click=partial(self._train, crew, game, str(offered)))
                        button.props("outline").props["title"] = offered.prose
                    if rolling:
                        ui.button("Roll for me", on_click=partial(self._train, crew, game, str(random.choice(choices))))
                record = partial(self._do, self._enter, lambda campaign: campaign.record(game))
                self._buttons("Keep this" if game.over and game.history else "", lambda faults: record(faults=faults))
