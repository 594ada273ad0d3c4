"""What happens in an action, or before or after a step."""

from __future__ import annotations

from hulldown.authoring.builder import conditions as c
from hulldown.authoring.builder.forms import Choice, Family, Form, Keyword, Parts, Setting, Slot, Variable, Words
from hulldown.authoring.builder.scope import FIRST_SIDE, IT, Offer, Scope, named
from hulldown.language import types as t

BLOCK = "step home:\n    {}"
DEEDS = Family("Add something that happens", [], "\n", ", then ", BLOCK)
PICKS = Family("Add something to pick", [], ", ", " and ", "step home({}):\n    stop", "{}: unit", spreads=True)
THEN = Parts(DEEDS, 1)

DICE = Keyword("Dice", {it: it.upper() for it in ("d6", "2d6", "3d6", "d3", "d4", "d8", "d10", "d12", "d20", "d100")})
PERIOD = Choice("Period", lambda at: [*_periods(at), Offer("game", "game")])
OFTEN = Keyword(
    "How often",
    {"": "as often as it likes"}
    | {f" {times} per {{period}}": f"{times} per| {{period}}" for times in ("once", "twice", "3 times")},
)
OFFERED: dict[str, Slot] = {
    "picks": Parts(PICKS),
    "often": OFTEN,
    "period": PERIOD,
    "needs": c.WHEN,
    "then": THEN,
}
OTHER = Variable(("other", "another"), t.UNIT)
WINS = Keyword("Wins or loses", {"wins": "wins", "loses": "loses"})


def _periods(at: Scope) -> list[Offer]:
    """The steps that are about no unit: the turn, the round and their like."""
    steps = [it for it in at.stock.all("step", "phase") if all(kind == t.SIDE for _, kind in it.takes)]
    return [named(it) for it in sorted(steps, key=lambda it: it.name not in ("turn", "round"))]


def _tracks(at: Scope) -> list[Offer]:
    tracks = (it for it in at.terms if it.noun == "track" or it.text == FIRST_SIDE)
    return [it for it in tracks if it.type.words or it.type in (*t.AMOUNTS, t.TRUTH, t.UNIT, t.SIDE)]


def _places(at: Scope) -> list[Offer]:
    board = [
        Offer(it.lower(), f"column {it.rstrip('0123456789')},", f"row {it.lstrip(_LETTERS)}") for it in at.stock.places
    ]
    return at.of(t.PLACE) + board


_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PLACE = Choice("Place", _places)
_MARKER = Choice("Marker", c.markers)


def _pick(allegiance: str, article: str, *stems: str) -> Form:
    kind = Choice("Type", lambda at: [Offer("unit", "unit"), *map(named, at.stock.all("unit", "class"))])
    return Form(
        allegiance,
        f"{article.capitalize()} {allegiance} unit",
        f"{{name}}: {allegiance} {{kind}}",
        f"{article} {allegiance} {{kind}} ({{name}})",
        {"kind": kind, "name": Variable(stems, t.UNIT)},
    )


PICKS.forms.extend(
    [
        _pick("friendly", "a", "actor", "partner"),
        _pick("enemy", "an", "target", "victim"),
        Form(
            "place",
            "A place",
            "{name}: place in {among}",
            "a place among {among} ({name})",
            {
                "among": Choice("Places", lambda at: [*at.of(t.PLACES), Offer("places", "all the places")]),
                "name": Variable(("spot", "goal"), t.PLACE),
            },
            c.on_grid,
        ),
    ]
)

DEEDS.forms.extend(
    [
        Form(
            "remove",
            "Remove a unit",
            "remove {unit}",
            "remove {unit}",
            {
                "unit": Choice("Unit", lambda at: at.given(t.UNIT)[::-1]),
            },
        ),
        Form(
            "put",
            "Put a marker on",
            "put {marker} on {holder}{whose}",
            "put {marker} on {holder} {whose}",
            {
                "marker": _MARKER,
                "holder": c.HOLDER,
                "whose": Keyword("Whose", {"": "as its own", " for {side}": "on behalf of| {side}"}),
                "side": c.SIDE,
            },
        ),
        Form(
            "take",
            "Take a marker off",
            "take {marker} from {holder}",
            "take {marker} off {holder}",
            {
                "marker": _MARKER,
                "holder": c.HOLDER,
            },
        ),
        Form(
            "count",
            "Count a track up or down",
            "{verb}",
            "{verb}",
            {
                "verb": Keyword(
                    "Change",
                    {
                        "add {amount} to {track}": "add| {amount} to {track}",
                        "subtract {amount} from {track}": "subtract| {amount} from {track}",
                    },
                ),
                "track": Choice("Track", lambda at: [it for it in _tracks(at) if it.type in t.AMOUNTS]),
                "amount": Setting(
                    "Amount", lambda at: t.NUMBER if at.said["track"].type == t.TIME else at.said["track"].type
                ),
            },
        ),
        Form(
            "set",
            "Set a track or a state",
            "set {track} to {value}",
            "set {track} to {value}",
            {
                "track": Choice("Track", _tracks),
                "value": Setting("Value", lambda at: at.said["track"].type),
            },
        ),
        Form(
            "roll",
            "Roll dice for something",
            "roll {die}: {dice}\nif {die} is {way} {needs}:\n    {then}",
            "roll {dice}, and on {needs} {way}: {then}",
            {
                "dice": DICE,
                "die": Variable(("luck",), t.NUMBER),
                "needs": Setting("Score", lambda at: t.NUMBER, "4", 1),
                "way": Keyword("Or more or less", {"at least": "or more", "at most": "or less"}),
                "then": THEN,
            },
        ),
        Form(
            "if",
            "Do something only if…",
            "if {when}:\n    {then}",
            "if {when}: {then}",
            {
                "when": c.WHEN._replace(least=1),
                "then": THEN,
            },
        ),
        Form(
            "each",
            "Do something to several units",
            "for each {name} in {group}[ where {where}]:\n    {then}",
            "for each of {group} ({name})[ for which {where}]: {then}",
            {"group": c.GROUP, "where": c.WHERE, "name": OTHER, "then": THEN},
            lambda at: not at.has(IT),
        ),
        Form(
            "run",
            "Carry out a step of the game",
            "{step}",
            "carry out {step}",
            {
                "step": Choice("Step", lambda at: [call for it in at.stock.all("step") for call in at.calls(it)]),
            },
        ),
        Form(
            "move", "Move a unit", "move {unit} to {place}", "move {unit} to {place}", {"unit": c.UNIT, "place": _PLACE}
        ),
        Form(
            "swap",
            "Have two units change places",
            "let {spot} be {unit}'s place\nmove {unit} to {other}'s place\nmove {other} to {spot}",
            "{unit} and {other} change places",
            {"unit": c.UNIT, "other": c.OTHER_UNIT, "spot": Variable(("vacated",), t.NOTHING)},
            lambda at: at.stock.shape,
        ),
        Form(
            "create",
            "Bring on a new unit",
            "create {kind} for {side} at {place}",
            "{side} gets {kind} at {place}",
            {
                "kind": Choice("Type", lambda at: [it for it in c.kinds(at, "unit") if not at.has(it.text)]),
                "side": c.SIDE,
                "place": _PLACE,
            },
        ),
        Form(
            "lay",
            "Lay terrain",
            "put {terrain} on {place}",
            "lay {terrain} at {place}",
            {
                "terrain": c.TERRAIN,
                "place": _PLACE,
            },
            c.on_grid,
        ),
        Form(
            "offer",
            "Give a player a choice",
            "{side} may {name}[({picks})]{often}:[\n    require {needs}]\n    {then}",
            "{side} may choose {name} {often}[, picking {picks}][, provided that {needs}]; if it does: {then}",
            {"side": c.SIDE, "name": Words("Name of the choice", "react", new=True, is_name=True), **OFFERED},
        ),
        Form("end", "End the game", "{side} {wins}", "{side} {wins}", {"side": c.SIDE, "wins": WINS}),
    ]
)
