"""The Builder's model: the cookbook made from its forms, and whatever it offers in any game."""

import os
import random
import re
from dataclasses import replace
from functools import cache

import pytest

import hulldown
from hulldown.authoring.builder.filling import fill, openings
from hulldown.authoring.builder.forms import Part
from hulldown.authoring.builder.reopening import reopen
from hulldown.authoring.builder.stock import stock_of

FILE = "built.rules"
GAMES = "tactical", "western_desert", "tank_war", "tank_battles", "tank_by_committee", "blocks", "hexes", "squads"


def part(form, **slots):
    """A slot that is a Python keyword ends in an underscore."""
    slots = {key.removesuffix("_"): it for key, it in slots.items()}
    lists = {key: it for key, it in slots.items() if isinstance(it, list)}
    return Part(form, {key: str(it) for key, it in slots.items() if key not in lists}, lists)


def asked_for(piece):
    rows = (row for rows in piece.lists.values() for row in rows)
    return [(piece, dict(piece.values), {key: list(it) for key, it in piece.lists.items()})] + [
        each for row in rows for each in asked_for(row)
    ]


def loaded(game, body=""):
    pack = hulldown.Text(FILE, f'house rules "Built" for {game}\n\n{body}\n')
    if game in hulldown.games():
        return hulldown.load(game, pack, files=False)
    rules, *others = hulldown.starters()[game]
    return hulldown.load(rules, *(it for it in others if it.file.endswith(".csv")), pack, files=False)


@cache
def plain(game):
    return stock_of(loaded(game), FILE)


def rule(title, *clauses):
    return part("rule", title=title, clauses=list(clauses))


def modify(verb, amount, figure, *when):
    verbs = {
        "add": "add {amount} to {figure}",
        "subtract": "subtract {amount} from {figure}",
        "at least": "limit {figure} to at least {amount}",
        "at most": "limit {figure} to at most {amount}",
    }
    return part("modify", verb=verbs[verb], amount=amount, figure=figure, when=list(when))


def typed(unit, kind, is_="is"):
    return part("type", unit=unit, kind=kind, is_=is_)


def number(name, compare, amount, form="number"):
    return part(form, number=name, compare=compare and f"{compare} ", amount=amount)


def forbid(what, *when):
    return part("forbid", what=what, when=list(when))


def after(step, when, *then, timing="after"):
    return part("trigger", timing=timing, step=step, when=when, then=list(then))


def roll(needs, *then, way="at least"):
    return part("roll", dice="d6", needs=needs, way=way, then=list(then))


def put(track, value):
    return part("set", track=track, value=value)


def beside(one, other):
    return part("next", one=one, other=other)


def stats(**figures):
    return [part("stat", stat=stat, value=value) for stat, value in figures.items()]


ONCE = " once per {period}"
# Of the first release's 30 recipes, these are all but damage_chart, army_limit and hand_of_cards.
RECIPES = {
    "harder_to_hit": [rule("Gun shields", modify("add", 1, "hit_number", typed("target", "artillery")))],
    "help_from_friends": [
        rule(
            "Crossfire",
            part(
                "tally",
                verb="subtract {amount} from {figure}",
                figure="hit_number",
                group="attacker's friends",
                where=[beside("it", "target")],
            ),
            modify("at least", 2, "hit_number"),
        )
    ],
    "rear_armour": [
        rule(
            "Thin rear armour",
            modify(
                "add",
                1,
                "shot",
                typed("target", "tank"),
                part(
                    "any",
                    group="firers",
                    where=[part("facing", unit="target", other="it", compare="at least ", amount=150)],
                ),
            ),
        )
    ],
    "reroll_a_die": [
        rule("Ranging shots", part("reroll", roll="shot", when=[typed("attacker", "artillery"), number("shot", "", 1)]))
    ],
    "boost_a_pool": [
        rule(
            "Behind the sandbags",
            part(
                "pool",
                roll="defence",
                sign="+",
                amount=1,
                when=[
                    part(
                        "any",
                        group="defender's fighters",
                        where=[part("word", kept="its post", is_="is not", value="nothing")],
                    )
                ],
            ),
        )
    ],
    "block_fire": [
        rule(
            "No shooting through",
            forbid(
                "attack",
                typed("attacker", "artillery", "is not"),
                part("screen", one="attacker", other="target", what="not empty"),
            ),
        )
    ],
    "saving_throw": [
        rule("Armour save", part("save", step="hit", side="target's side", needs=5, when=[typed("target", "tank")]))
    ],
    "less_damage": [
        rule("Padded hulls", part("soften", step="collision_damage", again="collision_damage(tank, amount - 1)"))
    ],
    "blast": [
        rule(
            "Shell splinters",
            after(
                "hit",
                [typed("attacker", "artillery")],
                part(
                    "each",
                    group="units",
                    where=[beside("it", "target"), part("same", unit="it", is_="is not", other="target")],
                    then=[roll(6, part("remove", unit="other"))],
                ),
            ),
        )
    ],
    "pin_a_unit": [
        part("marker", name="pinned", on="unit", until=", until its side's next {turn}", turn="turn"),
        rule(
            "Near misses pin",
            after(
                "miss",
                [typed("target", "soldier")],
                part("put", marker="pinned", holder="target", whose=" for {side}", side="attacker's side"),
            ),
            forbid("move", part("marker", holder="mover", marker="pinned")),
        ),
    ],
    "change_a_stat": [part("stats", kind="artillery", stats=stats(movement=1, range=4))],
    "new_unit": [
        part("unit", name="sniper", kind="soldier", stats=stats(range=3)),
        part("force", force="mixed", counts=[part("number", kind=it, count=1) for it in ("soldier", "sniper")]),
    ],
    "limited_ammunition": [
        part("counter", name="shells", owner=" on each unit", start=4),
        rule(
            "Four shells a gun",
            after(
                "attack",
                [typed("attacker", "artillery")],
                part("count", verb="subtract {amount} from {track}", track="attacker's shells", amount=1),
                timing="before",
            ),
            forbid("attack", typed("attacker", "artillery"), number("attacker's shells", "", 0)),
        ),
    ],
    "reinforcements": [
        rule(
            "Fresh troops",
            after(
                "turn",
                [number("rounds_played", "", 2, "round")],
                part(
                    "offer",
                    side="side",
                    name="bring on",
                    picks=[part("place", among="side's back_row")],
                    needs=[part("empty", place="spot")],
                    then=[part("create", kind="soldier", side="side", place="spot")],
                ),
                timing="before",
            ),
        )
    ],
    "forbid_something": [
        rule("Rifles cannot harm tanks", forbid("attack", typed("attacker", "soldier"), typed("target", "tank")))
    ],
    "new_action": [
        part(
            "action",
            name="change places",
            picks=[part("friendly"), part("friendly")],
            often=ONCE,
            period="turn",
            needs=[beside("partner", "actor"), *(part("state", unit=it, state="ready") for it in ("actor", "partner"))],
            then=[
                part("swap", unit="actor", other="partner"),
                put("actor's ready", "no"),
                put("partner's ready", "no"),
            ],
        )
    ],
    "new_order": [
        part(
            "action",
            name="repair",
            picks=[part("friendly")],
            needs=[
                part("fact", fact="can_be_ordered(actor, busy)"),
                part("marker", holder="actor", marker="immobilised"),
            ],
            then=[
                part("run", step="give_order(actor, busy)"),
                part(
                    "if",
                    when=[part("word", kept="actor's order", value="busy")],
                    then=[roll(5, part("take", marker="immobilised", holder="actor"))],
                ),
            ],
        )
    ],
    "once_a_game": [
        part(
            "action",
            name="air raid",
            picks=[part("enemy")],
            often=ONCE,
            period="game",
            then=[roll(4, part("remove", unit="target"))],
        )
    ],
    "act_again": [
        rule("Press the attack", after("knock_out", [typed("attacker", "soldier")], put("attacker's ready", "yes")))
    ],
    "react": [
        rule(
            "Snap shots",
            after(
                "move",
                [],
                part(
                    "offer",
                    side="mover's side's opponent",
                    name="snap shot",
                    picks=[part("friendly")],
                    often=ONCE,
                    period="turn",
                    needs=[beside("actor", "mover")],
                    then=[roll(6, part("run", step="hit(actor, mover)"))],
                ),
            ),
        )
    ],
    "add_terrain": [
        part("terrain", name="woods"),
        rule(
            "Woods",
            after(
                "deployment",
                [],
                *(part("lay", terrain="woods", place=it) for it in ("b4", "c4", "e5", "f5")),
                timing="before",
            ),
            modify("add", 1, "hit_number", part("terrain", one="target", terrain="woods")),
            forbid("can_enter", typed("mover", "artillery"), part("terrain", one="there", terrain="woods")),
        ),
    ],
    "measure_a_distance": [
        rule(
            "Wingmen",
            modify(
                "add",
                1,
                "to_hit",
                part(
                    "any",
                    group="firer's friends",
                    where=[part("distance", one="it", other="firer", compare="at most ", amount=6)],
                ),
            ),
        ),
        rule("Wrecks", modify("subtract", 1, "to_hit", part("line", one="firer", other="target", terrain="wreck"))),
    ],
    "weather": [
        part("switch", name="weather", owner="", first="clear", second="fog"),
        rule(
            "Fog",
            after("round", [], put("weather", "clear"), roll(1, put("weather", "fog"), way="at most"), timing="before"),
            modify("at most", 1, "range", part("word", kept="weather", value="fog")),
        ),
    ],
    "initiative": [rule("Initiative", after("round", [], put("first_side", "nothing"), part("run", step="roll_off")))],
    "new_victory": [
        part(
            "victory",
            title="Heavy losses",
            wins="loses",
            when=[part("count", group="side's casualties", compare="at least ", amount=3)],
        )
    ],
    "drop_a_rule": [part("drop", title="Tanks fire and move")],
    "optional_rule": [
        part("option", name="turns", first="full", second="short"),
        part("counter", name="orders given", owner="", start=0, reset=", reset each {period}", period="turn"),
        rule(
            "Two moves a turn",
            after("move", [], part("count", verb="add {amount} to {track}", track="orders_given", amount=1)),
            forbid("move", part("word", kept="turns", value="short"), number("orders_given", "", 2)),
        ),
    ],
}


def built(piece, stock):
    """`fill` puts something else in place of whatever is not offered, so nothing may have been changed."""
    asked, filled = asked_for(piece), fill(piece, stock)
    for each, values, lists in asked:
        assert values.items() <= each.values.items()
        assert all(each.lists[key] == rows for key, rows in lists.items())
    assert not filled.faults
    return filled


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_made_in_the_builder_passes_that_recipes_examples(name):
    recipe = next(it.text for it in hulldown.recipes() if it.file == f"{name}.rules")
    game, texts = re.search(r'" for (\w+)', recipe)[1], []
    for piece in RECIPES[name]:
        stock = stock_of(loaded(game, "\n".join(texts)), FILE) if texts else plain(game)
        texts.append(built(piece, stock).text)
    rules = loaded(game, "\n".join([*texts, recipe[recipe.index('\nexample "') :]]))
    results = hulldown.run_examples(rules, packs_only=True)
    assert results
    assert [problem.message for result in results for problem in result.problems] == []


def test_the_readmes_rule_is_made_and_said():
    far = part("distance", one="attacker", other="target", compare="more than ", amount=1)
    filled = built(
        rule("Heads down", modify("add", 1, "hit_number", typed("target", "soldier"), far)), plain("tactical")
    )
    assert filled.text == (
        'rule "Heads down":\n'
        "    add 1 to hit_number when target is soldier and distance from attacker to target is more than 1"
    )
    assert filled.sentence == (
        "Add 1 to the hit number when the target is a soldier and the distance from the attacker to the target is more "
        "than 1."
    )


@pytest.mark.parametrize("amount", ["-1", "0.5", "", "1e9", "10000"])
def test_an_amount_that_cannot_be_written_is_refused(amount):
    filled = fill(rule("Odd", modify("add", amount, "hit_number")), plain("tactical"))
    assert filled.faults == ["Amount: give a whole number from 0 to 9999."]


@pytest.mark.parametrize("title", ["", "Long shots", 'A "good" rule'])
def test_a_title_that_cannot_be_written_is_refused(title):
    assert len(fill(rule(title, modify("add", 1, "hit_number")), plain("tactical")).faults) == 1


def test_bots_workings_and_bookkeeping_are_not_offered_and_labels_are_used():
    offered = {thing.name for thing in plain("tactical").things}
    assert {"hit_number", "range", "round_limit", "ready", "hit", "rounds_played"} <= offered
    assert not {"score", "worth", "danger", "threat", "progress", "move_spent", "attacks_spent"} & offered
    types = fill(part("stats"), plain("tank_war")).fields["kind"].offers
    assert "T-34/76" in [offer.words for offer in types]


def test_a_rule_is_reopened_from_its_syntax_and_keeps_its_comments():
    body = 'rule "Mine #1":  # by Tuesday\n    # far shots\n'
    body += "    ADD 1 to hit_number when target is a tank and\n        attacker's range >= 2"
    beyond = 'rule "Beyond it":\n    add attacker\'s range * 2 to hit_number'
    rules = loaded("tactical", f"{body}\n\n# the next\n{beyond}")
    (found,) = reopen(rules, FILE, stock := stock_of(rules, FILE))
    assert found.source == body
    found.part.lists["clauses"][0].values["amount"] = "2"
    assert found.rewritten(fill(found.part, stock.without(found.lines)).text) == (
        '# by Tuesday\n# far shots\nrule "Mine #1":\n'
        "    add 2 to hit_number when target is tank and attacker's range is at least 2"
    )


def fiddled(piece, stock, chance):
    """As by someone who presses things at random."""
    for _ in range(chance.randrange(1, 12)):
        row = chance.choice(list(fill(piece, stock).walk()))
        item = chance.choice([*row.fields.values(), *row.listings.values(), *row.listings.values()])
        if item.key in row.listings:
            if menu := item.menu():
                row.part.lists[item.key].append(Part(chance.choice(menu).key))
        elif item.offers:
            row.part.values[item.key] = chance.choice(item.offers).text
        elif item.step:
            row.part.values[item.key] = str(chance.randrange(1, 7))
        elif not item.picked.text:
            row.part.values[item.key] = "It is 2, so #1"
    return fill(piece, stock)


def errors(game, body):
    try:
        loaded(game, body)
    except hulldown.RulesError as fault:
        return [problem for problem in fault.problems if problem.severity == "error"]
    return []


@pytest.mark.parametrize("seed", range(8 if os.environ.get("HULLDOWN_EXHAUSTIVE") else 1))
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_offered_checks_and_reopens(game, seed):
    """The pieces share a file, to save time. One that clashes with another there must be sound alone."""
    chance, stock, texts = random.Random(f"{game} {seed}"), plain(game), []
    for _, piece in [*openings(stock), *openings(stock)[:9]]:
        filled = fiddled(piece, stock, chance)
        assert not filled.faults
        assert "_" not in filled.sentence
        texts.append(filled.text)
        said = (value for row in filled.walk() for value in row.part.values.values())
        stock = replace(
            stock, names=(*stock.names, *((name, 0) for value in said for name in (value, value.replace(" ", "_"))))
        )
    while found := errors(game, "\n".join(texts)):
        owners = [text for text in texts for _ in text.split("\n")]
        assert found[0].file == FILE, found[0]
        texts.remove(text := owners[found[0].line - 3])
        assert not [it.message for it in errors(game, text)], text
    rules = loaded(game, "\n".join(texts))
    stock = stock_of(rules, FILE)
    assert [fill(it.part, stock.without(it.lines)).text for it in reopen(rules, FILE, stock)] == texts
