"""When a rule applies."""

from __future__ import annotations

import re

from hulldown.authoring.builder.forms import Choice, Family, Form, Keyword, Parts, Setting
from hulldown.authoring.builder.scope import IT, Offer, Scope, a, named
from hulldown.language import types as t
from hulldown.language.types import Type

_HOME = "value home: {}"
CONDITIONS = Family("Add a condition", [], " and ", " and ", _HOME)
ALTERNATIVES = Family("Add an alternative", [], " or ", " or ", _HOME)
WHEN = Parts(CONDITIONS)
WHERE = Parts(CONDITIONS, about=t.UNIT)

_IS = Keyword("Is or is not", {"is": "is", "is not": "is not"})
_ANY = Keyword("Any or none", {"any": "at least one", "no": "none"})
_COMPARE = Keyword(
    "Comparison", {f"{way} ": way for way in ("at least", "at most", "more than", "less than")} | {"": "exactly"}
)
UNIT = Choice("Unit", lambda at: at.given(t.UNIT))
OTHER_UNIT = Choice("Other unit", lambda at: at.given(t.UNIT, but="unit"))
SIDE = Choice("Side", lambda at: at.of(t.SIDE))
GROUP = Choice("Units", lambda at: at.of(t.UNITS))
_ONE = Choice("From", lambda at: at.given(t.UNIT, t.PLACE))
_OTHER = Choice("To", lambda at: at.given(t.UNIT, t.PLACE, but="one"))
TERRAIN = Choice("Terrain", lambda at: [named(it) for it in at.stock.all("terrain")])
HOLDER = Choice("Holder", lambda at: _holders(at, at.said["marker"].type))


def on_grid(at: Scope) -> bool:
    return at.stock.shape in ("squares", "hexes")


def on_table(at: Scope) -> bool:
    return at.stock.shape == "table"


def kinds(at: Scope, *nouns: str) -> list[Offer]:
    """As in "a tank" and "an infantry unit"."""
    found = (named(it, "{} unit" if it.name.endswith(("ry", "our", "ed")) else "{}") for it in at.stock.all(*nouns))
    return [it._replace(words=a(it.words)) for it in found]


def _holders(at: Scope, kind: Type) -> list[Offer]:
    return at.given(kind) if kind == t.UNIT else at.of(kind)


def markers(at: Scope) -> list[Offer]:
    """Each has the type of what it is put on."""
    found = (it for it in at.stock.all("marker") if it.on and _holders(at, it.on))
    return [named(it, "“{}”")._replace(type=it.on or t.UNIT) for it in found]


def _marks(at: Scope) -> list[Offer]:
    """Markers, and the words that a unit can have in a track or a stat."""
    held = (it for it in at.stock.all("track", "stat") if it.on == t.UNIT and at.host not in it.reads)
    words = [word for it in held if at.given(t.UNIT) for word in it.type.member.words]
    return markers(at) + [Offer(it, f"“{at.stock.called(it)}”", type=t.UNIT) for it in words if words.count(it) == 1]


def _states(at: Scope) -> list[Offer]:
    found = (it for it in at.stock.all("track", "stat", "value", "condition") if at.host not in it.reads)
    return [named(it, "“{}”") for it in found if (it.on, it.type) == (t.UNIT, t.TRUTH) and not at.has(it.name)]


def _clocks(at: Scope) -> list[Offer]:
    """The game's own tracks that tell the time, or count rounds or turns."""
    tracks = (it for it in at.of(t.NUMBER, t.TIME) if it.thing and it.noun == "track" and not it.thing.on)
    return [
        it for it in tracks if it.type == t.TIME or re.search(r"(?:^|_)(?:round|turn)s?(?:_played|_number)?$", it.text)
    ]


def _kept(at: Scope) -> list[Offer]:
    return [it for it in at.terms if it.type.words or (it.noun == "track" and it.type in t.THINGS)]


def _facts(at: Scope) -> list[Offer]:
    plain = [it for it in at.of(t.TRUTH) if not (it.thing and it.thing.on == t.UNIT)]
    tests = (it for it in at.stock.all("condition") if len(it.takes) > 1 and at.host not in it.reads)
    calls = [call for it in tests for call in at.calls(it)]
    return [it for it in plain if all(it.text != call.text for call in calls)] + calls


def _compared(key: str, menu: str, number: Choice) -> Form:
    slots = {"number": number, "compare": _COMPARE, "amount": Setting("Amount", lambda at: at.said["number"].type)}
    return Form(key, menu, "{number} is {compare}{amount}", "{number} is {compare} {amount}", slots)  # type: ignore[arg-type]


ALTERNATIVES.forms.extend(
    [
        Form(
            "type",
            "A unit’s type",
            "{unit} {is} {kind}",
            "{unit} {is} {kind}",
            {"unit": UNIT, "is": _IS, "kind": Choice("Type", lambda at: kinds(at, "unit", "class"))},
        ),
        Form(
            "side",
            "The side",
            "{side} {is} {other}",
            "{side} {is} {other}",
            {
                "side": SIDE,
                "is": _IS,
                "other": Choice(
                    "Other side", lambda at: sorted(at.of(t.SIDE, but="side"), key=lambda it: it.noun != "side")
                ),
            },
        ),
        Form(
            "distance",
            "The distance",
            "distance from {one} to {other} is {compare}{amount}",
            "the distance from {one} to {other} is {compare} {amount}",
            {
                "one": _ONE,
                "other": _OTHER,
                "compare": _COMPARE,
                "amount": Setting("Distance", lambda at: t.LENGTH if on_table(at) else t.NUMBER, "2"),
            },
            lambda at: at.stock.shape,
        ),
        Form(
            "next",
            "Being next to another",
            "{one} {is} next to {other}",
            "{one} {is} next to {other}",
            {"one": _ONE, "is": _IS, "other": _OTHER},
            lambda at: at.stock.shape,
        ),
        Form(
            "terrain",
            "The terrain",
            "{one} {is} {terrain}",
            "{one} {is} in {terrain}",
            {"one": _ONE._replace(label="Unit or place"), "is": _IS, "terrain": TERRAIN},
        ),
        Form(
            "facing",
            "The facing: front, flank or rear",
            "angle from {unit} to {other} is {compare}{amount}",
            "{other} is {compare} {amount} degrees round from the front of {unit}",
            {
                "unit": Choice("Unit", lambda at: at.given(t.UNIT)[::-1]),
                "other": OTHER_UNIT,
                "compare": _COMPARE,
                "amount": Setting("Degrees", lambda at: t.NUMBER, "135", most=180),
            },
            lambda at: at.stock.shape and at.stock.has_facing,
        ),
        Form(
            "marker",
            "A marker or a trait",
            "{holder} {has} {marker}",
            "{holder} {has} {marker}",
            {
                "marker": Choice("Marker", _marks),
                "holder": HOLDER,
                "has": Keyword("Has or has not", {"has": "has", "has no": "does not have"}),
            },
        ),
        Form(
            "state",
            "A unit’s state",
            "{unit} {is} {state}",
            "{unit} {is} {state}",
            {"unit": UNIT, "is": _IS, "state": Choice("State", _states)},
        ),
        _compared("round", "The round or the time", Choice("Count", _clocks)),
        _compared("number", "A track, a stat or a die", Choice("Number", lambda at: at.of(*t.AMOUNTS))),
        Form(
            "word",
            "What a track or an option says",
            "{kept} {is} {value}",
            "{kept} {is} {value}",
            {"kept": Choice("Track", _kept), "is": _IS, "value": Setting("Value", lambda at: at.said["kept"].type)},
        ),
        Form(
            "fact",
            "Something else that the game knows",
            "{so}{fact}",
            "{fact} {so}",
            {"fact": Choice("Fact", _facts), "so": Keyword("Holds or not", {"": "holds", "not ": "does not hold"})},
        ),
        Form(
            "same",
            "Which unit it is",
            "{unit} {is} {other}",
            "{unit} {is} {other}",
            {
                "unit": UNIT,
                "is": _IS,
                # After "is", the name of a type means the type.
                "other": Choice(
                    "Other unit",
                    lambda at: [
                        it for it in at.given(t.UNIT, but="unit") if all(it.text != name for name, _ in at.stock.names)
                    ],
                ),
            },
        ),
        Form(
            "empty",
            "An empty place",
            "{place} {is} empty",
            "{place} {is} empty",
            {"place": Choice("Place", lambda at: at.given(t.PLACE)), "is": _IS},
            on_grid,
        ),
        Form(
            "screen",
            "What lies between",
            "{any} places between {one} and {other} that are {what}",
            "{any} of the places between {one} and {other} is {what}",
            {
                "any": _ANY,
                "one": _ONE,
                "other": _OTHER,
                "what": Keyword("What", {"not empty": "occupied", "{terrain}": "of the terrain| {terrain}"}),
                "terrain": TERRAIN,
            },
            on_grid,
        ),
        Form(
            "line",
            "What lies between",
            "{any} {terrain} overlapping line from {one} to {other}",
            "the line from {one} to {other} {any} {terrain}",
            {
                "one": _ONE,
                "other": _OTHER,
                "terrain": TERRAIN,
                "any": Keyword("Crosses or not", {"any": "crosses", "no": "does not cross"}),
            },
            on_table,
        ),
        Form(
            "any",
            "Other units: any or none",
            "{any} {group} where {where}",
            "for {any} of {group}, {where}",
            {"any": _ANY, "group": GROUP, "where": WHERE._replace(least=1)},
            lambda at: not at.has(IT),
            loose=True,
        ),
        Form(
            "count",
            "Other units: how many",
            "number of ({group}[ where {where}]) is {compare}{amount}",
            "there are {compare} {amount} of {group}[ for which {where}]",
            {
                "group": GROUP,
                "where": WHERE,
                "compare": _COMPARE,
                "amount": Setting("Amount", lambda at: t.NUMBER, "2"),
            },
            lambda at: not at.has(IT),
        ),
    ]
)
CONDITIONS.forms.extend(ALTERNATIVES.forms)
CONDITIONS.forms.append(
    Form("either", "One thing or another", "{ways}", "either {ways}", {"ways": Parts(ALTERNATIVES, 2)}, loose=True)
)
