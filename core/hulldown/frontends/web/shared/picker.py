"""The drop-downs that show what is picked, and follow it when another tab changes it."""

from __future__ import annotations

import asyncio
import inspect
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from nicegui import ui

import hulldown
from hulldown.documents.english import capital
from hulldown.frontends.screen import vocabulary
from hulldown.frontends.screen.vocabulary import headed
from hulldown.frontends.service.setups import Setup
from hulldown.frontends.service.shelves.references import ARMY, RULES, SCENARIO, TABLE, stem_of
from hulldown.frontends.service.shelves.shelf import Shelf
from hulldown.frontends.web.shared.controls import FIELD, Button
from hulldown.frontends.web.shared.selection import MadeFrom, Picks, Selection, in_words
from hulldown.frontends.web.shared.setups import is_own, rules_of, sides_in_play, usual_lists, with_lists

_GLANCE = 0.3  # seconds between looks at whether the shelf has changed
Titles = dict[str, str]


def on_shelf_change(shelf: Shelf, react: Callable[[], Awaitable[None]]) -> None:
    """Soon after any tab changes a file or a note, while this page is open."""
    seen, client = shelf.changes, ui.context.client

    async def glance() -> None:
        nonlocal seen
        if seen != shelf.changes and client.has_socket_connection:
            seen = shelf.changes
            await react()

    ui.timer(_GLANCE, glance, immediate=False)


def titled(selection: Selection, names: Iterable[str | None]) -> Titles:
    """Where titles are alike, a file's name tells them apart. This blocks."""
    titles = {name: selection.title(name) for name in names if name}
    alike = Counter(titles.values())
    return {name: f"{title} ({name})" if alike[title] > 1 and is_own(name) else title for name, title in titles.items()}


def plainly(problem: hulldown.Problem) -> hulldown.Problem:
    """A broken limit, for someone who picks lists and reads no file: without its line and its rule's name."""
    return replace(problem, file="", quote="", hint=re.sub(r" \(\w+, \S+:\d+\)$", "", problem.hint))


def limit_in_words(problem: hulldown.Problem) -> str:
    return f"{problem.message}. {capital(plainly(problem).hint)}"


@dataclass
class _Offer:
    """All that a picker shows."""

    picks: Picks
    made_from: MadeFrom = field(default_factory=dict)
    games: Titles = field(default_factory=dict)
    scenarios: Titles = field(default_factory=dict)
    packs: Titles = field(default_factory=dict)
    lists: dict[str, Titles] = field(default_factory=dict)  # by side
    options: dict[str, tuple[str, ...]] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    list_faults: list[str] = field(default_factory=list)

    @property
    def drawn(self) -> object:
        """All but the fields' values."""
        return vars(self) | {"made_from": None, "picks": bool(self.picks.get("lists") and not self.lists)}


def _glimpse(selection: Selection) -> _Offer:
    """Enough for a folded picker, which must not compile a file at each pause in typing it."""
    with suppress(hulldown.RulesError):
        return _Offer(selection.picks, selection.made_from())
    return _Offer(selection.picks)


def _bringing_lists(selection: Selection) -> dict[str, str]:
    service, setup = selection.service, selection.without_lists()
    usual = usual_lists(service, setup)
    with suppress(hulldown.RulesError):  # a side must still be able to put away a list that is at fault
        playing = sides_in_play(service, with_lists(service, selection.shelf, setup, {})) if len(usual) > 2 else usual
        return {side: name for side, name in usual.items() if side in playing}
    return usual


def _list_faults(selection: Selection) -> list[str]:
    """The limits that the picked lists break, alone or between them."""
    try:
        if selection.lists:
            sides_in_play(selection.service, selection.unmustered())
    except hulldown.RulesError as fault:
        if all(problem.code == "check" for problem in fault.problems):
            return [limit_in_words(problem) for problem in fault.problems[:3]]
    return []


def _offer(selection: Selection) -> _Offer:
    """What can be picked, even while a picked pack is broken. Drops options that the rules no longer have."""
    service, offer = selection.service, _Offer({})
    scenarios, packs, lists = ([file.name for file in selection.own(kind)] for kind in (SCENARIO, RULES, ARMY))
    packs += [file.name for file in selection.shelf.files(TABLE)]
    with suppress(hulldown.RulesError):
        plain = rules_of(service, selection.game_alone(selection.game))
        scenarios[:0], offer.options = plain.scenarios, plain.options
        packs += plain.shipped_packs
        lists += plain.armies
        setup = selection.without_lists()
        rules = rules_of(service, Setup(setup.rules, setup.packs))
        offer.options, offer.labels = rules.options, rules.labels
        offer.meanings = {entry.name.lower(): entry.prose for entry in rules.index() if entry.kind == "option"}
        with selection.saying("These rules lack an option that was set."):
            selection.options = {k: word for k, word in selection.options.items() if word in offer.options.get(k, ())}
        for side, usual in _bringing_lists(selection).items() if lists else ():
            others = titled(selection, [*(name for name in lists if name != usual), selection.lists.get(side)])
            offer.lists[side] = {"": selection.title(stem_of(usual)) if usual else "As in the scenario"} | others
        offer.list_faults = _list_faults(selection) if offer.lists else []
    offer.picks, offer.made_from = selection.picks, _glimpse(selection).made_from
    offer.games = titled(selection, selection.games())
    offer.scenarios = titled(selection, [*scenarios, selection.scenario])
    offer.packs = titled(selection, [*packs, *selection.packs])
    return offer


class Picker(ui.element):
    """Made by `picker`. `made_from` is what it shows, and `sides` are those that can bring an army list."""

    def __init__(self, selection: Selection, on_change: Callable[[], object] | None, game: bool, folded: bool) -> None:
        super().__init__()
        self.classes("hd-picking hd-folding" if folded else "hd-picking").props["data-control"] = "picker"
        self._selection, self._on_change, self._with_game = selection, on_change, game
        self._busy, self._offer = asyncio.Lock(), _Offer({})
        self._told: object = None
        self._waiting = 0  # changes that the fields show, but that are not yet made
        self._relabel: Callable[[], object] = lambda: None  # the button of the options
        self._values: dict[ui.select, Callable[[], object]] = {}  # what each field should show
        with self:
            self._summary = Button(on_click=self._fold).props(
                "flat align=left icon-right=expand_more aria-expanded=false"
            )
            self._summary.classes("hd-summary").set_visibility(folded)
            self._fields = ui.element().classes("hd-picker")
            self._fields.set_visibility(not folded)
            self._notice = ui.element().classes("hd-told").props("aria-live=polite")
            on_shelf_change(selection.shelf, self.refresh)

    @property
    def made_from(self) -> MadeFrom:
        return self._offer.made_from

    @property
    def sides(self) -> list[str]:
        return list(self._offer.lists)

    @property
    def lists_at_fault(self) -> bool:
        """It has then said why no game can start, and the page need not."""
        return bool(self._offer.list_faults)

    async def settled(self) -> None:
        """Waits for what has just been picked, so that a quick hand cannot start anything without it."""
        async with self._busy:
            pass

    async def _fold(self) -> None:
        self._fields.visible = not self._fields.visible
        self._summary.props(f"aria-expanded={str(self._fields.visible).lower()}")
        await self.refresh()

    async def refresh(self, change: Callable[[], object] | None = None) -> None:
        """Make a `change`, keep the selection and show it. If it or its files have changed, the page is told."""
        selection = self._selection
        self._waiting += bool(change)
        with self:
            async with self._busy:
                self._waiting -= bool(change)
                if change:
                    await selection.keep(told=None)
                    await asyncio.to_thread(change)
                await selection.keep()
                look = _offer if self._fields.visible else _glimpse
                old, self._offer = self._offer, await asyncio.to_thread(look, selection)
                await selection.keep()
                if self.is_deleted:
                    return
                self._summary.text = in_words(self.made_from) or selection.game
                self._tell(selection.notes.get("told"))
                # A field that is drawn afresh shuts, and the member may have opened the next already.
                behind = not self._waiting and any(select.value != value() for select, value in self._values.items())
                if look is _offer and (behind or old.drawn != self._offer.drawn):
                    self._draw(self._offer)
                self._relabel()
                changed = old.picks and (old.picks, old.made_from) != (self._offer.picks, self.made_from)
                if changed and self._on_change and inspect.iscoroutine(result := self._on_change()):
                    await result

    def _tell(self, told: dict[str, Any] | None) -> None:
        if told == self._told:
            return
        self._told = told
        with self._notice.clear():
            if told:
                with ui.element().classes("hd-problem hd-fine"):
                    ui.label(told["text"])
                    if "before" in told:
                        back = partial(self.refresh, partial(self._selection.take, told["before"]))
                        Button("Put it back", on_click=back).props("flat dense no-wrap")
                    dismiss = Button(icon="close", on_click=partial(self.refresh, lambda: None))
                    dismiss.props("flat dense aria-label=Dismiss")

    def _draw(self, offer: _Offer) -> None:
        selection, self._values, self._relabel = self._selection, {}, lambda: None
        with self._fields.clear():
            if self._with_game:
                self._select("Game", offer.games, lambda: selection.game, selection.choose_game)
            if offer.scenarios:
                usual = next((name for name in offer.scenarios if not is_own(name)), None)
                self._select(
                    "Scenario", offer.scenarios, lambda: selection.scenario or usual, selection.choose_scenario
                )
            if offer.packs:
                packs = self._select("House rules", offer.packs, lambda: list(selection.packs), self._take_packs)
                packs.props("use-chips").classes("hd-wide")
            for side, lists in offer.lists.items():
                self._entry(f"{headed(side)} army", lists, "lists", side)
            if offer.options:
                self._options(offer)
            if offer.list_faults:
                said = ui.label(f"No game can start with these lists: {' Also, '.join(offer.list_faults)}")
                said.classes("hd-problem hd-error hd-unplayable").props("role=alert")
            if selection.lists and not offer.lists:
                unused = "The army lists that you picked are not used: this scenario sets out its own units."
                ui.label(unused).classes("hd-muted hd-unused")

    def _select(self, label: str, titles: Titles, value: Callable[[], Any], take: Callable[[Any], object]) -> ui.select:
        select = ui.select(titles, label=label, value=value(), multiple=isinstance(value(), list)).props(FIELD)
        self._values[select] = value
        return select.on_value_change(lambda event: self.refresh(partial(take, event.value)))

    def _entry(self, label: str, titles: Titles, part: str, key: str) -> None:
        """For one side's list, or one option."""

        def value() -> str:
            return word if (word := getattr(self._selection, part).get(key)) in titles else ""

        self._select(label, titles, value, partial(self._take, part, key))

    def _options(self, offer: _Offer) -> None:
        def called(word: str) -> str:
            return vocabulary.words(word, offer.labels)

        def label(options: dict[str, str]) -> str:
            return ", ".join(f"{headed(key)}: {called(word)}" for key, word in options.items()) or "Options"

        button = Button(icon="tune").props("outline aria-label=Options")
        self._relabel = lambda: button.set_text(label(self._selection.options))
        with button, ui.menu(), ui.column().classes("hd-options").props("data-control=picker"):
            for key, words in offer.options.items():
                self._entry(headed(key), {"": "As usual"} | {word: called(word) for word in words}, "options", key)
                ui.label(f"{offer.meanings.get(key, '')} Usually {called(words[0])}.").classes("hd-muted hd-meaning")

    def _take_packs(self, packs: list[str]) -> None:
        """Once the member has picked among them, none is put aside for the next one that is written."""
        self._selection.packs, self._selection.notes["adopted"] = list(packs), []

    def _take(self, part: str, key: str, word: str) -> None:
        held = getattr(self._selection, part)
        held.pop(key, None)
        if word:
            held[key] = word


async def picker(
    selection: Selection, on_change: Callable[[], object] | None = None, game: bool = True, folded: bool = False
) -> Picker:
    """`on_change` is called, and awaited if need be, when any tab picks something else or edits a picked file.

    One that is `folded` is a single line until it is pressed.
    """
    made = Picker(selection, on_change, game, folded)
    await made.refresh()
    return made
