"""Draws a filled-in form as a sentence whose words are drop-downs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from hulldown.authoring.builder.filling import Field, Filled, Listing
from hulldown.authoring.builder.forms import Part
from hulldown.authoring.builder.scope import Offer
from hulldown.frontends.web.shared.controls import FIELD, Button


class Slots:
    """It alters the form's parts. `picked` follows a change that may alter the other slots, and `typed` any other."""

    def __init__(self, picked: Callable[[], None], typed: Callable[[], None]) -> None:
        self._picked, self._typed = picked, typed

    def draw(self, piece: Filled) -> None:
        self._form(piece)
        with ui.element().classes("bd-aside"):
            for field in piece.aside:
                self._words(piece.part, field)

    def _form(self, row: Filled) -> None:
        with ui.element().classes("bd-line"):
            for item in row.line:
                if isinstance(item, str):
                    ui.label(item).classes("bd-word")
                elif isinstance(item, Listing):
                    self._listing(row.part, item)
                elif item.offers:
                    self._choice(row.part, item)
                elif item.step:
                    self._figure(row.part, item)
                else:
                    self._words(row.part, item)

    def _listing(self, part: Part, listing: Listing) -> None:
        parts, menu = part.lists[listing.key], {form.key: form.menu for form in listing.menu()}

        def put(start: int, stop: int, *forms: str) -> None:
            parts[start:stop] = map(Part, forms)
            self._picked()

        with ui.element().classes("bd-list"):
            for place, row in enumerate(listing.rows):
                with ui.element().classes("bd-row"):
                    if lead := listing.family.spoken_joint.strip(" .,").lower() if place else listing.lead:
                        ui.label(lead).classes("bd-lead")
                    self._form(row)
                    if len(parts) > listing.least:
                        out = Button(icon="close", on_click=partial(put, place, place + 1), color="secondary")
                        out.props("flat round dense data-control=take-out").props["aria-label"] = (
                            f"Take out: {row.english}"
                        )
                    elif len(menu) > 1:
                        swap = _select("Something else instead", "", menu, None, partial(put, place, place + 1))
                        swap.props("borderless dropdown-icon=swap_horiz", remove="outlined bg-color")
                        swap.classes("bd-swap").tooltip("Something else instead")
            if menu:
                add = _select(
                    listing.family.add, f"+ {listing.family.add}", menu, None, partial(put, len(parts), len(parts))
                )
                add.props("borderless hide-dropdown-icon", remove="outlined bg-color").classes("bd-add")

    def _choice(self, part: Part, field: Field) -> None:
        """Where offers begin alike, one drop-down has the beginnings and a second has the rest."""

        def pick(text: str) -> None:
            part.values[field.key] = text
            self._picked()

        now, groups = field.picked, dict[str, list[Offer]]()
        for offer in field.offers:
            groups.setdefault(offer.words, []).append(offer)
        heads = {}
        for alike in groups.values():
            first = next((it for it in alike if it.more == now.more), alike[0])
            about = first.about if all(it.about == first.about for it in alike) else ""
            heads[first.text] = f"{first.phrase if len(alike) == 1 else first.words}\n{about}"
        alike = groups[now.words]
        _select(field.label, heads[now.text].partition("\n")[0], heads, now.text, pick)
        if len(alike) > 1:
            told = heads[now.text].partition("\n")[2]
            rests = {it.text: f"{it.more}\n{'' if told else it.about}" for it in alike}
            _select(f"{field.label}: which", now.more, rests, now.text, pick)

    def _figure(self, part: Part, field: Field) -> None:
        def keep() -> None:
            part.values[field.key] = "" if box.value is None else str(box.value).removesuffix(".0")
            self._typed()

        def step(by: int) -> None:
            box.value = max(0, round((box.value or 0) + by, 2))

        def stepper(icon: str, name: str, by: int) -> None:
            button = Button(icon=icon, repeats=True, on_click=lambda: step(by))
            button.props(f"flat dense data-control={icon}-one").props["aria-label"] = f"{field.label}: {name}"

        with ui.element().classes("bd-figure"):
            stepper("remove", "less", -1)
            box = ui.number(value=float(digits) if (digits := part.values[field.key]) else None, on_change=keep)
            box.props("borderless dense step=any").props["aria-label"] = field.label
            box.props["suffix"] = field.unit
            stepper("add", "more", 1)

    def _words(self, part: Part, field: Field) -> None:
        def keep() -> None:
            part.values[field.key] = box.value or ""
            self._typed()

        box = ui.input(field.label, value=part.values[field.key], on_change=keep)
        box.props(f"{FIELD} maxlength=200").classes("bd-words")


def _select(
    label: str, shown: str, options: Mapping[str, str], now: str | None, pick: Callable[[str], None]
) -> ui.select:
    """An option's second line is its description."""
    lines = {key: text.strip() for key, text in options.items()}
    select = ui.select(lines, value=now, on_change=lambda event: pick(event.value))
    select.props(f"{FIELD} popup-content-class=bd-menu virtual-scroll-slice-size=60", remove="options-dense")
    select.props.update({"aria-label": label, "display-value": shown})
    return select
