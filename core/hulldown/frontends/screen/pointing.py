"""What is shown of an order while it is being given: the board's marks, a unit's card, and which odds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from hulldown.frontends.screen import panels
from hulldown.frontends.screen.orders import Order
from hulldown.frontends.screen.plan import Stop, plan_marks
from hulldown.frontends.screen.vocabulary import Vocabulary
from hulldown.publish.markup import said

WORKING = said("hd-muted", "Working out the odds…")

_MOST_ODDS = 2


def marks(
    order: Order, settled: Sequence[Stop], stops: Sequence[Stop], trails: Sequence[tuple[str, str]]
) -> dict[str, Any]:
    """For board.js. `settled` is the side's plan so far, and `stops` is that with the card under the pointer."""
    units, chosen = order.open_to("unit", "group"), order.chosen
    measuring = any(draft.wants in ("place", "direction") for draft in order.drafts)
    return {
        "units": [unit for unit in units if not order.hostile(unit) and unit not in chosen],
        "targets": list(filter(order.hostile, units)),
        "places": order.with_first_waiting().open_to("place", "edge"),
        "features": order.open_to("feature", "group"),
        "chosen": chosen or ([order.actor] if (measuring or order.in_hand) and order.actor else []),
        "plan": plan_marks(order.view, settled, stops),
        "trails": trails,
        "ruler": order.origin if measuring else "",
    }


def unit_card(order: Order, word: str, say: Vocabulary) -> str:
    """Of the unit that is pointed at, or else of one that is chosen."""
    units = {name: unit for name, unit in order.units.items() if "stats" in unit}  # a fallen figure has none
    shown = next((units[name] for name in (word, *order.chosen) if name in units), None)
    return panels.unit_card(shown, say) if shown else ""


def follows(order: Order, word: str) -> bool:
    """Whether the notes change as the pointer comes to `word`. Those of a choice that awaits its button stay."""
    return bool(word) or not any(draft.words and not draft.wants for draft in order.drafts)


def shots_at(order: Order, word: str) -> list[str]:
    """The choices whose odds are shown while the pointer is on `word`."""
    target = word in order.open_to("unit", "feature") and (order.hostile(word) or word not in order.units)
    return order.aimed_at(word)[:_MOST_ODDS] if target else []


def unconfirmed(order: Order) -> list[str]:
    """A finger cannot point, so the odds of these are shown while their target waits to be confirmed."""
    whole = (draft for draft in order.drafts if draft.words and not draft.wants)
    return [str(draft) for draft in whole if order.hostile(draft.words[-1])][:_MOST_ODDS]


def cards_to_plot(order: Order) -> dict[str, str]:
    """The choice that each card's button would make. The button gets a sketch of where that leads."""
    cards = order.focus.options if order.focus and order.focus.wants == "card" else []
    return {card: choice for card in cards for choice in order.aimed_at(card)[:1]}
