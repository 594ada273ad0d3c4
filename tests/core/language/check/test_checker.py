import pytest

from core.language.front_end import EVERY_FORM, PACKS, TACTICAL, check, named, sound
from hulldown.language import types as t
from hulldown.language.types import group_of


def value(text):
    return named(sound(EVERY_FORM, f"value v(u: unit, p: place, s: side): {text}"), "v")


@pytest.mark.parametrize("texts", [[EVERY_FORM], [TACTICAL], *([TACTICAL, pack] for pack in PACKS.values())])
def test_the_samples_have_no_problems(texts):
    assert check(*texts)[1] == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("u's speed + s's supply", t.NUMBER),
        ("u's row", t.NUMBER),
        ("u's smoke", t.TRUTH),
        ("u is tracked and u is woods and u is red and u is p", t.TRUTH),
        ("clock + 90 minutes", t.TIME),
        ("clock - 06:00", t.NUMBER),
        ("u's facing - 1", t.DIRECTION),
        ("u's side's opponent", t.SIDE),
        ("p's holder", t.SIDE),
        ("u's type", t.KIND),
        ("u's stance", t.one_of(("steady", "shaken", "broken"))),
        ("u if night otherwise nothing", t.UNIT),
        ("u if night otherwise p", t.PLACE),
        ("d6", t.PLACE),
        ("crossing", t.EDGE),
        ("nearest of woods to u", t.PLACE),
        ("river", group_of(t.EDGE)),
        ("u's reach - p", group_of(t.PLACE)),
        ("s's units' speed", group_of(t.NUMBER)),
        ("units' neighbours", group_of(t.PLACE)),
        ("units with spotted", group_of(t.UNIT)),
        ("[red, s]", group_of(t.SIDE)),
        ("cost(u, u)", t.NUMBER),
    ],
    ids=str,
)
def test_the_type_of_an_expression(text, kind):
    assert value(text).type == kind


def test_a_decimal_is_exact():
    ruleset = sound(EVERY_FORM, 'rule "R":\n    multiply cost by 4.02')
    top, bottom = (term.data for term in named(ruleset, "cost").clauses[-1].body.args)
    assert top * 100 == bottom * 402


def test_a_bare_name_passes_on_the_variables_in_reach():
    use = named(sound(EVERY_FORM, "value v(there: place, mover: unit): cost"), "v").base
    assert [argument.data.name for argument in use.args] == ["mover", "there"]


def test_a_kind_has_the_stats_and_the_family_of_its_parents():
    ruleset = sound(TACTICAL, "unit heavy is a tank:\n    movement: 1")
    heavy = named(ruleset, "heavy")
    assert {stat.name: figure.data for stat, figure in heavy.stats.items()} == {"movement": 1, "range": 2}
    assert heavy in named(ruleset, "tank").family and heavy not in named(ruleset, "soldier").family


def test_an_options_first_alternative_comes_first():
    assert named(sound(EVERY_FORM), "width").alternatives == {"12": 12, "10": 10}
    assert list(named(sound(EVERY_FORM), "weather").alternatives) == ["clear", "rain", "fog"]


def test_clauses_hang_on_what_they_name():
    ruleset = sound(EVERY_FORM)
    hung = {name: [clause.verb for clause in named(ruleset, name).clauses] for name in ("cost", "luck", "march")}
    assert hung == {"cost": ["add", "ceiling"], "luck": ["floor", "reroll", "after"], "march": ["forbid", "before"]}
    assert ruleset.endings == ["Last standing", "Dusk"]


def test_actions_know_their_phase_their_actor_and_their_group():
    ruleset = sound(EVERY_FORM)
    march, volley = named(ruleset, "march"), named(ruleset, "volley")
    assert (march.phase.name, march.actor.name) == ("manoeuvre", "mover")
    assert [parameter.type for parameter in volley.parameters] == [group_of(t.UNIT), t.UNIT]
    assert named(ruleset, "uses of volley").on == t.UNIT
    assert named(ruleset, "uses of march").on == t.SIDE


def test_what_each_sort_of_roll_gives():
    ruleset = sound(EVERY_FORM)
    kinds = [named(ruleset, name).results[0].type for name in ("luck", "shots", "victim")]
    assert kinds == [t.NUMBER, group_of(t.NUMBER), t.UNIT]


def test_a_rule_can_hang_on_a_roll_that_a_later_rule_makes():
    pack = 'rule "A":\n    add 1 to save\nrule "B":\n    after hit:\n        roll save: d6'
    assert [clause.verb for clause in named(sound(TACTICAL, pack), "save").clauses] == ["add"]


@pytest.mark.parametrize(
    "pack",
    [
        "track t: a later\ntrack later: calm or wild",
        "value w(x: t): x is 1\ntrack t: v(1)\nvalue v(n: number): n",
        "function f: later\ntrack later: 0",
    ],
)
def test_the_order_of_declarations_does_not_matter(pack):
    sound(TACTICAL, pack)
