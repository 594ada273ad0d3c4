"""One browser's place at a match: what it shows of it, and the order that it is building."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from nicegui import background_tasks, ui

import hulldown
from hulldown.frontends.screen import panels
from hulldown.frontends.screen.controls import Controls, button, main_bar, pressed
from hulldown.frontends.screen.orders import Judge, Order, Reaction
from hulldown.frontends.screen.report import Report
from hulldown.frontends.screen.vocabulary import View, Vocabulary, headed
from hulldown.frontends.service.faults import Refused
from hulldown.frontends.service.matches.hosted import HostedMatch, Look
from hulldown.frontends.service.service import Service
from hulldown.frontends.web.match.elements import Pad, add_styles
from hulldown.frontends.web.match.keys import Keys, fits
from hulldown.frontends.web.match.saves import save_with_seats
from hulldown.frontends.web.shared.controls import FIELD, Button
from hulldown.language.meanings import PREVIEW

_MOST_NOTICES = 3
_FOR_RIVALS = ("save", "seed", "undo")


def _last_notice(look: Look) -> int:
    return max((notice["number"] for notice in look.state["notices"]), default=0)


def markup(classes: str = "") -> ui.html:
    """For HTML whose text has been escaped."""
    return ui.html("", sanitize=False).classes(classes)


class MatchView:
    """A page lays out the elements made by `make_parts`, and may extend `draw` and `draw_order`."""

    with_board = False

    def __init__(self, service: Service, hosted: HostedMatch, keys: Keys) -> None:
        self.service, self.hosted, self.keys = service, hosted, keys
        self.client = ui.context.client
        index = hosted.rules.index()
        self.plotted = any((entry.kind, entry.name) == (PREVIEW.noun, PREVIEW.name) for entry in index)
        self.in_full = False
        self._shown: str | None = None  # of several seats at this screen, the one that is shown
        self._lock, self._changed = asyncio.Lock(), asyncio.Event()
        self._decision: object = None
        self._reported: tuple[list[hulldown.Event], View] | None = None
        self.look = Look(None, {}, [], [], [])
        add_styles()

    # The parts

    def make_scoreboard(self) -> None:
        self.scores = markup("pl-scoreboard")

    def make_orders(self) -> None:
        self.requests = ui.element().classes("pl-request")
        self.prompt = markup("pl-prompt").props("role=status")
        self.controls = Pad(self._pressed, self.point)
        self.alert = markup("hd-problems").props("role=alert")

    def make_report(self) -> None:
        async def show_all(in_full: bool) -> None:
            self.in_full = in_full
            if self._reported:
                self.draw_report(*self._reported)

        with ui.element().classes("hd-row justify-between"):
            ui.label("Battle report").classes("hd-subtitle")
            ui.switch("Every detail", on_change=lambda event: show_all(bool(event.value))).props("dense size=sm")
        self.story = markup("pl-report").props("role=log")

    async def begin(self) -> None:
        async with self.guard():
            await self._refresh()
        watcher = background_tasks.create(self._watch(), name="match")
        self.client.on_delete(lambda: watcher.cancel())

    # Looking

    def _looked(self) -> Look:
        keys = self.keys
        keys.seats = {side: token for side, token in keys.seats.items() if fits(self.hosted, token)}
        look = self.hosted.look(keys.seats.values(), self._shown)
        self._shown = look.state["side"]
        return look

    async def _refresh(self) -> None:
        self._changed.clear()
        look = await asyncio.to_thread(self._looked)
        # Anything sent at another's secret choice would betray that it was made.
        if look == self.look:
            return
        if not self.look.state:
            self.say = Vocabulary(self.hosted.rules, look.view)
            if not (self.keys.seats or self.keys.host):  # what happened before an onlooker came is no news
                self.keys.noticed = _last_notice(look)
        if look.log != self.look.log:
            self.alert.set_content("")
        self.look, self.report = look, Report(look.log, look.view)
        decision = look.token, look.state["position"], look.curtain, look.choices, look.view["over"]
        self.draw()
        if decision != self._decision:
            self._decision = decision
            self.order = Order.of(look.view, look.choices, self.say.actions, self.report)
            self.draw_order()

    async def _watch(self) -> None:
        changed = self._changed
        try:
            with self.hosted.watched(changed):
                while not self.hosted.deleted:
                    await changed.wait()
                    async with self.guard():
                        if changed.is_set():  # unless it was this screen's own choice, which is drawn already
                            await self._refresh()
                    await asyncio.sleep(0.05)  # bots can play faster than anyone can watch
        except Refused as fault:
            self.alert.set_content(panels.problem_notes(fault))

    @asynccontextmanager
    async def guard(self) -> AsyncIterator[None]:
        """One thing at a time, and whatever is refused is said."""
        async with self._lock:
            with self.client:
                try:
                    yield
                except hulldown.IllegalChoice as fault:
                    self.alert.set_content(panels.refusal_note(fault.refusal))
                except hulldown.RulesError as fault:
                    self.alert.set_content(panels.problem_notes(fault))

    # Drawing

    def draw(self) -> None:
        look = self.look
        self.draw_scores(look.view)
        self.draw_report(look.log, look.view)
        self._draw_prompt()
        self._draw_requests()

    def draw_scores(self, view: View) -> None:
        own = view["side"] if len(self.keys.seats) == 1 else None  # on a shared screen, nobody is "you"
        self.scores.set_content(panels.scoreboard(self.look.state, view, self.say, own))

    def draw_report(self, log: list[hulldown.Event], view: View) -> None:
        self._reported = log, view
        self.story.set_content(Report(log, view, self.in_full).html(self.say.badge))

    def _draw_prompt(self) -> None:
        look, reminders = self.look, self.report.reminders()
        prompt = panels.prompt(look.view, self.say, bool(look.choices), look.curtain, look.state["learning"], reminders)
        self.prompt.set_content(prompt)

    def _draw_requests(self) -> None:
        state, seats = self.look.state, self.keys.seats
        news = [notice for notice in state["notices"] if notice["number"] > self.keys.noticed]
        if all(seat["bot"] or side in seats for side, seat in state["seats"].items()):  # nobody here needs warning
            news = [notice for notice in news if notice["kind"] not in _FOR_RIVALS]
        with self.requests.clear():
            for notice in news[-_MOST_NOTICES:]:
                with ui.element().classes("hd-problem hd-warning pl-notice"):
                    ui.label(headed(notice["text"]) + ".")
                    dismiss = Button(icon="close", on_click=partial(self._dismiss, _last_notice(self.look)))
                    dismiss.props("flat dense aria-label=Dismiss")
            if undo := state["undo"]:
                with ui.element().classes("hd-problem hd-warning hd-row"):
                    ui.label(f"{headed(undo['side'])} asks to take back a choice, but {undo['reason']}.")
                    if any(side in seats for side in undo["waiting"]):
                        Button("Allow", on_click=partial(self.consent, undo["number"], True))
                        Button("Refuse", on_click=partial(self.consent, undo["number"], False)).props("outline")
                    elif undo["side"] in seats:
                        Button("Withdraw", on_click=partial(self.consent, undo["number"], False)).props("outline")

    async def _dismiss(self, number: int) -> None:
        if number > self.keys.noticed:
            await asyncio.to_thread(self.keys.mark_read, self.service, number)
            self._draw_requests()

    def draw_order(self) -> None:
        look, controls = self.look, ""
        if look.curtain:
            controls = button(f"I am {self.say.headed(look.curtain)}", "lift")
        elif look.choices:
            controls = Controls(self.order, look.choices, self.say, self.with_board).html()
        elif look.view["over"] and not look.state["ended"] and (look.token or self.keys.host):
            controls = main_bar(button("Next game", "next"))
        self.controls.show(controls, f"{look.view['side']} {look.state['position']}")

    async def _pressed(self, sent: Mapping[str, object]) -> None:
        look = self.look
        if sent.get("press") == "lift" and look.curtain:
            await self._lift(look.curtain)
        elif sent.get("press") == "next":
            await self.ask(self.hosted.next_game, look.token or self.keys.host)
        else:
            await self.take(lambda judge: pressed(self.order, sent, judge), sent.get("decision"))

    async def point(self, word: str) -> None:
        """The pointer is on something that a choice can name, or with no word has left it."""

    # Acting

    async def ask(self, work: Callable[..., object], *arguments: object) -> None:
        async with self.guard():
            self.alert.set_content("")
            await asyncio.to_thread(work, *arguments)
            await self._refresh()

    async def _lift(self, side: str) -> None:
        def lift() -> None:
            self._shown = side

        await self.ask(lift)

    async def take(self, stepped: Callable[[Judge], Reaction], shown: object = None) -> None:
        """`shown` is the decision that a button was drawn for, since a second click may arrive after it has gone."""
        async with self.guard():
            look = self.look
            if not look.choices or shown not in (None, self.controls.decision):
                return
            step = await asyncio.to_thread(stepped, partial(self.hosted.why_not, look.token))
            self.alert.set_content(panels.refusal_notes(step.refusals, self.say))
            if step.back:
                await asyncio.to_thread(self._undo)
                await self._refresh()
            elif step.play:
                await asyncio.to_thread(self.hosted.play, look.token, look.state["position"], step.play)
                await self._dismiss(_last_notice(look))
                await self._refresh()
            elif step.order is not self.order:
                self.order = step.order
                self.draw_order()

    async def undo(self) -> None:
        await self.ask(self._undo)

    def _undo(self) -> None:
        hosted = self.hosted
        token = hosted.latest(self.keys.seats.values(), self._shown)
        hosted.undo(token, hosted.state(token)["position"])
        if (request := hosted.state(None)["undo"]) and request["side"] in self.keys.seats:
            self._consent(request["number"], True)

    async def consent(self, number: int, agree: bool) -> None:
        await self.ask(self._consent, number, agree)

    def _consent(self, number: int, agree: bool) -> None:
        """For every seat at this screen."""
        for token in self.keys.seats.values():
            if self.hosted.state(None)["undo"]:
                self.hosted.consent(token, number, agree)

    @property
    def may_save(self) -> bool:
        return bool(self.keys.host or (self.keys.seats and self.look.state["ended"]))

    async def save(self) -> None:
        async with self.guard():
            text = await asyncio.to_thread(save_with_seats, self.hosted, self.keys)
            ui.download.content(text, f"{self.look.state['game']}.json", "application/json")

    def save_report(self) -> None:
        text = Report(self.look.log, self.look.view, self.in_full).text()
        ui.download.content(f"{self.say.title}\n\n{text}", "battle-report.txt", "text/plain")

    def make_typing(self) -> ui.dialog:
        """For any choice at all, in the words that the terminal takes."""

        async def enter() -> None:
            dialog.close()
            await self.take(lambda _: Reaction(self.order, (field.value or "").strip()))

        with ui.dialog() as dialog, ui.card().classes("hd-card items-stretch"):
            field = ui.input("An order: its name, then what it names").props(f"{FIELD} autofocus")
            field.on("keydown.enter", enter)
            Button("Play it", on_click=enter)
        return dialog
