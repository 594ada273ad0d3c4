"""The clauses of a rule, and the declarations that the Builder can add to a file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from hulldown.authoring.builder import conditions as c
from hulldown.authoring.builder import deeds as d
from hulldown.authoring.builder.forms import Choice, Family, Form, Keyword, Part, Parts, Setting, Variable, Words
from hulldown.authoring.builder.scope import Offer, Scope, named
from hulldown.authoring.builder.stock import Thing
from hulldown.language import types as t
from hulldown.language.types import Type

_FIELDS = "unit home:\n    {}"
CLAUSES = Family("Add another effect", [], "\n", ". Also, ", d.BLOCK)
_STATS = Family("Add a stat", [], "\n", ", and ", _FIELDS, "{}: 0", spreads=True)
_COUNTS = _STATS._replace(add="Add a type", forms=[])
PIECES = Family("", [], "\n\n", " ", "{}")

_POOL = t.group_of(t.NUMBER)
_FIGURES = t.NUMBER, t.LENGTH, t.DECIMAL
_ABOUT = Words("Description, if you like")
_TITLE = Words("Title", "My rule", new=True)
_NOTE = '[\n    "{about}"]'


def _name(usual: str) -> Words:
    return Words("Name", usual, new=True, is_name=True)


def _hang(at: Scope, host: Offer) -> Scope:
    assert host.thing
    return at.under(host.thing)


def _hang_on_result(at: Scope, host: Offer) -> Scope:
    """A roll's own name is what it came to."""
    rolled = host.noun == "roll" and ("timing" not in at.said or at.said["timing"].text == "after")
    return _hang(at, host).binding(host.text, host.type) if rolled else _hang(at, host)


def _hosts(at: Scope, *nouns: str) -> list[Thing]:
    """Where two have one name, a clause could not say which it meant."""
    names = [it.name for it in at.stock.all("value", "stat", "condition", "roll", "step", "phase", "action", "choice")]
    return [it for it in at.stock.all(*nouns) if names.count(it.name) == 1 and not at.has(it.name)]


def _worded(thing: Thing) -> Offer:
    return named(thing, "the “{}” roll" if thing.noun == "roll" else "the {}" if thing.type in _FIGURES else "“{}”")


def _figures(at: Scope) -> list[Offer]:
    return [_worded(it) for it in _hosts(at, "value", "stat", "roll") if it.type in _FIGURES]


def _amount(at: Scope) -> Type:
    return t.DECIMAL if at.said["verb"].text.startswith("multiply") else at.said["figure"].type


def _rolls(at: Scope, *kinds: Type) -> list[Offer]:
    return [_worded(it) for it in _hosts(at, "roll") if it.type in kinds]


def _forbidden(at: Scope) -> list[Offer]:
    return [_worded(it) for it in (*_hosts(at, "action"), *_hosts(at, "choice", "condition", "step"))]


def _blows(at: Scope) -> list[Offer]:
    steps = (it for it in _hosts(at, "step") if t.UNIT in dict(it.takes).values())
    return [_worded(it) for it in sorted(steps, key=lambda it: not it.harms)]


def _moments(at: Scope) -> list[Offer]:
    rolls = ("roll",) if at.said["timing"].text != "instead of" else ()
    return [_worded(it) for it in _hosts(at, "step", "phase", "action", "choice", *rolls)]


def _altered(at: Scope, step: Thing) -> Iterator[Offer]:
    """The step again, with one of its numbers a little more or less."""
    names = [name for name, _ in step.takes]
    for name in (name for name, kind in step.takes if kind == t.NUMBER):
        for change in ("- 1", "- 2", "- 3", "+ 1", "+ 2", "+ 3", "* 2", "/ 2"):
            words = {"-": f"{change[2]} less", "+": f"{change[2]} more", "*": "doubled", "/": "halved"}[change[0]]
            arguments = ", ".join(f"{it} {change}" if it == name else it for it in names)
            yield Offer(f"{step.name}({arguments})", f"the {at.stock.called(name)} is", words)


def _once_each(at: Scope, offer: Offer) -> Scope:
    return replace(at, listed=(*at.listed, offer.text))


def _stats(at: Scope) -> list[Offer]:
    stats = (it for it in at.stock.all("stat") if it.name not in at.listed)
    return [named(it) for it in stats if it.type.words or it.type in (*_FIGURES, t.TRUTH)]


def _of_the_game(at: Scope, *nouns: str) -> list[Offer]:
    """A file cannot change or remove what it declares itself."""
    return [named(it) for it in at.stock.all(*nouns) if at.stock.is_pack and not it.line]


_VERB = Keyword(
    "Change",
    {
        "add {amount} to {figure}": "add| {amount} to {figure}",
        "subtract {amount} from {figure}": "subtract| {amount} from {figure}",
        "set {figure} to {amount}": "set| {figure} to {amount}",
        "multiply {figure} by {amount}": "multiply| {figure} by {amount}",
        "limit {figure} to at least {amount}": "put a floor of| {amount} under {figure}",
        "limit {figure} to at most {amount}": "put a ceiling of| {amount} on {figure}",
    },
)
_PER_UNIT = Keyword("Change", dict(list(_VERB.ways.items())[:2]))
_FIGURE = Choice("Figure or roll", _figures, _hang_on_result)
_AMOUNT = Setting("Amount", _amount)

CLAUSES.forms.extend(
    [
        Form(
            "modify",
            "Change a number",
            "{verb}[ when {when}]",
            "{verb}[ when {when}]",
            {
                "verb": _VERB,
                "figure": _FIGURE,
                "amount": _AMOUNT,
                "when": c.WHEN,
            },
        ),
        Form(
            "reroll",
            "Roll again",
            "reroll {roll}[ when {when}]",
            "make {roll} again, once[, when {when}]",
            {
                "roll": Choice("Roll", lambda at: _rolls(at, t.NUMBER, _POOL), _hang_on_result),
                "when": c.WHEN,
            },
        ),
        Form(
            "forbid",
            "Forbid something",
            'forbid {what}[ when {when}][, "{message}"]',
            "forbid {what}[ when {when}][, and say {message}]",
            {
                "what": Choice("What is forbidden", _forbidden, _hang),
                "when": c.WHEN,
                "message": Words("Reason, if you like"),
            },
        ),
        Form(
            "save",
            "Add a saving throw",
            "instead of {step}[ when {when}]:\n    roll {die} by {side}: {dice}\n    if {die} is less than {needs}:\n"
            "        as usual",
            "{side} rolls {dice} against {step}, and is spared it on {needs} or more[, when {when}]",
            {
                "step": Choice("Step", _blows, _hang),
                "when": c.WHEN,
                "side": Choice("Side", lambda at: [it for it in at.of(t.SIDE) if it.more == "side"][::-1]),
                "dice": d.DICE,
                "die": Variable(("saving_throw",), t.NUMBER),
                "needs": Setting("Score", lambda at: t.NUMBER, "5", 1),
            },
        ),
        Form(
            "soften",
            "Lessen or worsen a step",
            "instead of {step}[ when {when}]:\n    {again}",
            "in {step}, {again}[ when {when}]",
            {
                "step": Choice(
                    "Step",
                    lambda at: [_worded(it) for it in _hosts(at, "step") if t.NUMBER in dict(it.takes).values()],
                    _hang,
                ),
                "again": Choice("Number", lambda at: [*_altered(at, step)] if (step := at.said["step"].thing) else []),
                "when": c.WHEN,
            },
        ),
        Form(
            "pool",
            "Change every die of a pool",
            "after {roll}[ when {when}]:\n    set {roll} to ({roll} giving it {sign} {amount})",
            "{sign} {amount} on each die of {roll}[ when {when}]",
            {
                "roll": Choice("Roll", lambda at: _rolls(at, _POOL), _hang_on_result),
                "sign": Keyword("Change", {"+": "add", "-": "take away"}),
                "amount": Setting("Amount", lambda at: t.NUMBER),
                "when": c.WHEN,
            },
        ),
        Form(
            "trigger",
            "Do something after a step",
            "{timing} {step}[ when {when}]:\n    {then}",
            "{timing} {step}[, when {when}]: {then}",
            {
                "timing": Keyword("Timing", {it: it for it in ("after", "before", "instead of")}),
                "step": Choice("Step", _moments, _hang_on_result),
                "when": c.WHEN,
                "then": d.THEN,
            },
        ),
        Form(
            "tally",
            "Change a number for each friend or enemy",
            "for each {name} in {group}[ where {where}]:\n    {verb}",
            "{verb} for each of {group}[ for which {where}]",
            {
                "verb": _PER_UNIT,
                "figure": Choice("Figure or roll", _figures, _hang),
                "amount": _AMOUNT,
                "group": c.GROUP,
                "where": c.WHERE,
                "name": d.OTHER,
            },
        ),
        Form(
            "grant",
            "Give or take away an ability",
            "set {ability} to {value}[ when {when}]",
            "{ability} {value}[ when {when}]",
            {
                "ability": Choice(
                    "Ability",
                    lambda at: [_worded(it) for it in _hosts(at, "value", "stat") if it.type == t.TRUTH],
                    _hang,
                ),
                "value": Keyword("Holds or not", {"yes": "holds", "no": "does not hold"}),
                "when": c.WHEN,
            },
        ),
    ]
)

_STATS.forms.append(
    Form(
        "stat",
        "A stat",
        "{stat}: {value}",
        "{stat} is {value}",
        {
            "stat": Choice("Stat", _stats, _once_each),
            "value": Setting("Value", lambda at: at.said["stat"].type, "3"),
        },
    )
)
_COUNTS.forms.append(
    Form(
        "number",
        "A type",
        "{kind}: {count}",
        "{count} of {kind}",
        {
            "kind": Choice(
                "Type", lambda at: [named(it) for it in at.stock.all("unit") if it.name not in at.listed], _once_each
            ),
            "count": Setting("How many", lambda at: t.NUMBER, most=99),
        },
    )
)

_OWNER = Keyword("Kept for", {" on each unit": "each unit", " on each side": "each side", "": "the whole game"})
_RESET = Keyword("Reset", {"": "is never reset", ", reset each {period}": "is reset each| {period}"})
_TWO_WORDS = {
    "first": Words("First word", "usual", is_name=True),
    "second": Words("Second word", "special", is_name=True),
}

PIECES.forms.extend(
    [
        Form(
            "rule",
            "A rule",
            'rule "{title}":' + _NOTE + "\n    {clauses}",
            "{clauses}",
            {
                "title": _TITLE,
                "about": _ABOUT,
                "clauses": Parts(CLAUSES, 1),
            },
        ),
        Form(
            "stats",
            "Change a unit’s stats",
            "change unit {kind}:\n    {stats}",
            "for every {kind}, {stats}",
            {
                "kind": Choice("Type", lambda at: _of_the_game(at, "unit")),
                "stats": Parts(_STATS, 1),
            },
        ),
        Form(
            "unit",
            "Add a type of unit",
            "unit {name} is a {kind}:" + _NOTE + "\n    {stats}",
            "the new type {name} is like {kind}, but its {stats}",
            {
                "name": _name("elite"),
                "about": _ABOUT,
                "kind": Choice("Type", lambda at: c.kinds(at, "unit")),
                "stats": Parts(_STATS, 1),
            },
        ),
        Form(
            "action",
            "Add an action",
            "action {name}[({picks})]{often}:" + _NOTE + "[\n    require {needs}]\n    {then}",
            "a side may choose {name} {often}[, picking {picks}][, provided that {needs}]; if it does: {then}",
            {"name": _name("special_order"), "about": _ABOUT, "side": Variable(("side",), t.SIDE), **d.OFFERED},
            lambda at: at.stock.has_actions,
        ),
        Form(
            "victory",
            "Add a way to win",
            'victory "{title}":' + _NOTE + "\n    side {wins} when {when}",
            "a side {wins} when {when}",
            {
                "title": _TITLE._replace(usual="My victory"),
                "about": _ABOUT,
                "side": Variable(("side",), t.SIDE),
                "wins": d.WINS,
                "when": c.WHEN._replace(least=1),
            },
        ),
        Form(
            "force",
            "Change an army",
            "change force {force}:\n    {counts}",
            "the {force} army has {counts}",
            {
                "force": Choice("Army", lambda at: _of_the_game(at, "force")),
                "counts": Parts(_COUNTS, 1),
            },
        ),
        Form(
            "drop",
            "Drop a rule of the game",
            'remove rule "{title}"',
            "the rule “{title}” no longer applies",
            {
                "title": Choice("Rule", lambda at: _of_the_game(at, "rule")),
            },
        ),
        Form(
            "unwin",
            "Drop a way to win",
            'remove victory "{title}"',
            "“{title}” no longer ends the game",
            {
                "title": Choice("Victory", lambda at: _of_the_game(at, "victory")),
            },
        ),
        Form(
            "marker",
            "Add a marker",
            "marker {name} on each {on}{until}" + _NOTE,
            "{name} is a marker for a {on}, which {until}",
            {
                "name": _name("marked"),
                "about": _ABOUT,
                "on": Choice(
                    "Put on",
                    lambda at: [Offer(it, it) for it in ("unit", "side", "place") if it != "place" or c.on_grid(at)],
                ),
                "until": Keyword(
                    "Lasts",
                    {
                        "": "stays until it is taken off",
                        ", until next {period}": "lasts until the next| {period}",
                        ", until its side's next {turn}": "lasts until its side’s next| {turn}",
                    },
                ),
                "period": d.PERIOD,
                "turn": Choice("Period", lambda at: [it for it in d.PERIOD.offers(at) if it.thing and it.thing.takes]),
            },
        ),
        Form(
            "counter",
            "Add a counter",
            "track {name}{owner}: {start}{reset}" + _NOTE,
            "{name} is counted for {owner}, starts at {start}, and {reset}",
            {
                "name": _name("supplies"),
                "about": _ABOUT,
                "owner": _OWNER,
                "start": Setting("Start", lambda at: t.NUMBER, "0"),
                "reset": _RESET,
                "period": d.PERIOD,
            },
        ),
        Form(
            "switch",
            "Add a state, such as the weather",
            "track {name}{owner}: {first} or {second}{reset}" + _NOTE,
            "{name} is kept for {owner}, starts as {first}, can become {second}, and {reset}",
            {
                "name": _name("mood"),
                "about": _ABOUT,
                "owner": _OWNER,
                **_TWO_WORDS,
                "reset": _RESET,
                "period": d.PERIOD,
            },
        ),
        Form(
            "terrain",
            "Add a terrain",
            'terrain {name}[:\n    "{about}"]',
            "{name} is a new terrain",
            {
                "name": _name("rubble"),
                "about": _ABOUT,
            },
            lambda at: at.stock.shape,
        ),
        Form(
            "option",
            "Add an option",
            "option {name}: {first} or {second}" + _NOTE,
            "before play, {name} is left as {first} or set to {second}",
            {
                "name": _name("variant"),
                "about": _ABOUT,
                **_TWO_WORDS,
            },
        ),
    ]
)

# Where the first thing that fits would make a silly start.
USUAL = {
    "action": Part("action", {"often": " once per {period}"}, {"picks": [Part("enemy")], "then": [Part("roll")]}),
    "victory": Part("victory", {"wins": "loses"}, {"when": [Part("count", {"group": "side's casualties"})]}),
}
