"""Stats that are dice, decimals, target numbers, words, lists or text."""

from fractions import Fraction

import pytest

import hulldown
from core.play.proving import FIELD, after, listed, rule, track, yard

PROFILES = """
chart arms(weapon): punch, traits
    rifle: d3, nothing
    cannon: 2d6 - 1, [blast, heavy_gun]
change unit soldier:
    harm: 2
    price: 2.5
    save: 5+
    weapons: rifle
    base: "25mm, round"
change unit tank:
    harm: d3 + 1
    price: 10
    weapons: [rifle, cannon]
    traits: [tracked, open_topped]
value man: first of red's units
value van: item 2 of red's units
"""


@pytest.mark.parametrize(
    ("dice", "rolled", "total"),
    [
        ("van's harm", [3], 4),
        ("van's harm - 3 + 1", [3], 2),
        ("man's harm", [], 2),
        ("man's strength + 1", [], 2),
        ("cannon's punch", [6, 5], 10),
        ("rifle's punch", [2], 2),
    ],
)
def test_dice_are_rolled(dice, rolled, total):
    rules = yard(PROFILES + rule("after go:", f"    roll got: {dice}", "    set result to got"))
    game = after(rules.start(FIELD, dice="manual"), "go", *(f"roll {face}" for face in rolled))
    assert track(game, "result") == total


def test_a_rule_can_give_other_dice_and_the_odds_follow():
    lines = "instead of hit:", "    roll got: striker's harm", "    remove target when got is 4"
    game = yard(PROFILES + rule("set harm to 2d4 when unit is heavy", *lines)).start(FIELD)
    chances = [game.odds(f"strike {unit} b1").removed.get("b1", 0) for unit in ("r1", "r2", "r3")]
    assert chances == [0, Fraction(1, 3), Fraction(3, 16)]
    assert sum("2d4" in event.text for event in game.play("strike r3 b1")) == 1


def test_a_modifier_adds_to_the_dices_bonus():
    game = yard(PROFILES + rule("add unit's strength to harm", "subtract 7 from harm when unit is heavy")).start(FIELD)
    assert [unit["stats"]["harm"] for unit in game.view()["units"][:3]] == [2 + 1, "D3+4", "D3-1"]
    with pytest.raises(hulldown.RulesError, match="large"):
        yard(PROFILES + rule("add 5000 to harm")).start(FIELD).view()


def test_dice_decimals_and_lists_outlast_a_pause():
    lines = "let bag be van's weapons", "let due be man's price", "let big be cannon's punch", "roll got: big"
    lines += ("set result to got * 100 + due * 4 / 1 + number of bag",)
    rules = yard(PROFILES + rule("after go:", *(f"    {line}" for line in lines)))
    game = after(rules.start(FIELD, dice="manual"), "go", "roll 6")
    game = after(hulldown.resume(hulldown.Text("s.json", game.saved())), "roll 2")
    assert track(game, "result") == 700 + 10 + 2


def test_what_the_figures_come_to():
    facts = [
        "man's save is 5 and van's save is 0",
        "total of red's units' price is 22.5",
        "2 is less than man's price and man's price is at most 2.5 and 10 is van's price",
        "man's price * man's price is 6.25 and 1 - man's price is -1.5",
        "man's price / 1 is 2 and man's price / 1 rounded up is 3 and van's price / man's price is 4",
        "van has tracked and van has cannon and man has no cannon and man has rifle",
        "cannon has blast and rifle has no blast and no man's traits",
        "number of (van's weapons where it has heavy_gun) is 1",
        "(first of (item 3 of red's units)'s weapons) is rifle",
        "van's harm is d3 + 1 and man has open_topped",
    ]
    checks = (f"    add {2**n} to result when {fact}" for n, fact in enumerate(facts))
    rules = yard(
        PROFILES + rule("add open_topped to traits when unit is soldier and result is 511", "after go:", *checks)
    )
    assert f"{track(after(rules.start(FIELD), 'go'), 'result'):b}" == "1" * len(facts)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set result to van's harm", "dice must be rolled first"),
        ("roll got: van's harm dice", "dice must be rolled first"),
        ("roll got: 3", "3d6"),
        ("roll got: van", "write dice as"),
        ("set result to man's price", "to round it down"),
        ("set result to man's base", "is not a figure"),
        ("stop when van has trakced", "did you mean tracked?"),
    ],
)
def test_a_slip_is_explained(line, said):
    with pytest.raises(hulldown.RulesError) as caught:
        yard(PROFILES + rule("after go:", f"    {line}"))
    assert said in str(caught.value.problems[0])


def test_they_are_printed():
    book = hulldown.rulebook(yard(PROFILES + rule("after go:", "    roll got: van's harm + 1")), "md").replace("\\", "")
    for text in ("D3+1", "2D6−1", "5+", "2.5", "25mm, round", "rifle, cannon", "harm + 1"):
        assert text in book


@pytest.mark.parametrize(
    ("line", "word"), [("    add 1 to range when unit has ", "tracked"), ("step hurt(n: ", "dice")]
)
def test_an_editor_offers_them(line, word):
    lines = ['house rules "P" for tactical', "change unit tank:", "    traits: [tracked, open_topped]", 'rule "R":']
    lines += ["    add 1 to range when unit has open_topped", line]
    draft = hulldown.Draft(hulldown.Text("p.rules", "\n".join(lines)), files=False)
    assert word in [topic.name for topic in draft.completions(len(lines), len(line) + 1)]


KIT = """
chart arms(weapon): shots, traits
    gun: 3, nothing
    cannon: 1, [blast(3), deadly(d3 + 1), piercing(-1)]
    mortar: 2, [blast, piercing(1)]
change unit soldier:
    weapons: [6 * gun]
    keywords: tough(2)
    sidearm: gun
change unit tank:
    weapons: [gun, cannon, gun]
    keywords: [tough(6), slow]
value man: first of red's units
value van: item 2 of red's units
value big: item 3 of red's units
action fire(weapon: weapon in van's weapons):
    set result to weapon's shots
rule "Refit":
    add [gun, mortar] to weapons when unit is heavy
    subtract gun from weapons when unit is heavy
    set weapons to [mortar, mortar] when unit is soldier and unit is blue
    add 4 to strength
rule "Volley":
    after go:
        for each weapon in man's weapons:
            roll aim: d6
            add weapon's shots to result
"""
SAID = [
    "total of man's weapons' shots is 18 and total of van's weapons' shots is 7",
    "total of big's weapons' shots is 9 and total of (first of blue's units)'s weapons' shots is 4",
    "number of (van's weapons where it is gun) is 2 and number of red's units' weapons is 3",
    "number of man's sidearm is 1 and no van's sidearm",
    "cannon has blast and mortar has blast and gun has no blast and cannon has blast_3",
    "cannon's blast is 3 and mortar's blast is 0 and cannon's piercing is -1 and mortar's piercing is 1",
    "man has tough and man's tough is 2 and big's tough is 6 and total of red's units' tough is 14",
    "van's strength is 7 and van's printed strength is 3 and total of red's units' printed strength is 9",
    "number of big's printed weapons is 3",
]


def test_lists_keep_their_repeats_keywords_their_figures_and_stats_their_printed_values():
    tests = "".join(f"    add {1 << place} to figure when {test}\n" for place, test in enumerate(SAID))
    harm = rule("after throw:", "    roll harm: cannon's deadly", "    set trail to harm", title="Harm")
    rules = yard(KIT + harm + 'rule "Said":\n    set figure to 0\n' + tests)
    found = track(after(rules.start(FIELD), "read"), "result")
    assert [test for place, test in enumerate(SAID) if not found >> place & 1] == []
    game = after(rules.start(FIELD, dice="manual"), "go", *["roll 1"] * 6)
    assert (track(game, "result"), listed(game, "fire")) == (18, ["fire gun", "fire cannon"])
    assert track(after(game, "throw", "roll 1", "roll 3"), "trail") == 4
    assert game.view()["units"][1]["stats"]["weapons"] == ["gun", "cannon", "gun"]
    assert "*strength* as printed" in hulldown.rulebook(rules, "md")
