"""The page's Python, run here with no browser."""

import json
import random
import re

import pytest

import hulldown
from hulldown.frontends.site.visit import Visit
from hulldown.publish.site.edition import Edition

LONG_SHOTS = """house rules "Heads down" for tactical
rule "Heads down":
    add 1 to hit_number when target is soldier and distance from attacker to target is more than 1
"""


def visit(*rules, **options):
    page = Visit(Edition.of(hulldown.load(*rules, options=options)).written(), lambda news: None)

    def ask(*request):
        answer = json.loads(page.answer(json.dumps(request)))
        return answer.get("value", answer)

    return ask


def start(ask, scenario, side="", rule=""):
    return ask("start", {"scenario": scenario, "side": side, "dice": "seeded", "options": {}, "rule": rule})


def test_a_shared_screen_hides_one_sides_set_up_from_the_other():
    ask, whims = visit("tactical"), random.Random(0)
    parts = start(ask, "standard")
    copy = hulldown.resume(hulldown.Text("save.json", parts["save"]))
    parts = ask("sitting", "press", {"press": "lift", "decision": parts["decision"]})
    while "red" in copy.to_act:
        copy.play(choice := str(whims.choice(copy.choices("red"))), "red")
        parts = ask("sitting", "write", choice)
    assert ("I am Blue" in parts["controls"], parts["report"]) == (True, "")
    assert ask("sitting", "press", {"press": "lift", "decision": "an earlier one"}) == {}
    parts = ask("sitting", "press", {"press": "lift", "decision": parts["decision"]})
    assert 'data-side="red"' not in parts["picture"]
    assert "Deploy" not in ask("sitting", "tell", True)["report"]


def test_a_kept_game_is_followed_as_far_as_it_can_be():
    ask = visit("tactical")
    game = hulldown.load("tactical").start("duel", seed=7)
    game.play("move r1 C3")
    parts = ask("resume", game.saved(), "kept", "", [["red", "move r1 D3"], ["red", "dance"]])
    assert parts["history"] == [["red", "move r1 D3"]]
    assert "could be followed only to here" in parts["alert"]
    ask("sitting", "undo")
    assert "no choice of yours" in ask("sitting", "undo")["fault"]


def test_a_card_is_sketched():
    ask = visit("tank_by_committee")
    game = hulldown.load("tank_by_committee").start("proving_ground", seed=1)
    while game.choices()[0].name != "program":
        game.play(game.choices()[0])
    parts = ask("resume", game.saved(), "save.json", "red", None)
    assert any("pl-sketch" in ask("sitting", "plot", card) for card in parts["toPlot"])


@pytest.mark.parametrize("packs", [(), ("heavy_tanks",)])
def test_the_odds_show_only_what_the_typed_rule_changes(packs):
    """It does nothing at the usual distance of one square."""
    ask = visit("tactical", *(f"tests/samples/{pack}.rules" for pack in packs))
    rows = re.findall("<tr>(<td>.*?)</tr>", ask("odds", LONG_SHOTS, "")["answer"])
    assert rows
    assert all("<td>soldier</td><td>" in row and "16.7% (was 33.3%)" in row for row in rows)


def test_recipes_are_offered_for_this_game():
    beginnings = visit("pig")("aids")["beginnings"]
    assert len(beginnings) == len(hulldown.recipes()) + 1
    assert all(re.search(r'^house rules ".*" for pig$', each["text"], re.MULTILINE) for each in beginnings)
