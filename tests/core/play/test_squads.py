"""Units that are made of figures."""

import json
import math
from itertools import combinations

import pytest

import hulldown
from core.play.proving import after, failures, listed, pack, problem, track, units
from hulldown import Text

RULES = """game "Drill"
sides: red, blue
board: 48" by 48" table
terrain woods
class infantry
unit private:
    diameter: 1"
    armour: 3
    cost: 5
unit corporal is a private:
    armour: 4
    cost: 9
unit section is a infantry:
    made of a corporal and 2 to 19 privates
    cost: 1
unit tank:
    length: 4"
    width: 2"
    cost: 50
track wounds on each figure: 0, reset each round
track full_size on each squad: number of unit's figures
track result: 0
track gap: 0"
step game:
    repeat 50 times:
        round
step round:
    red takes an action
action march(squad: friendly unit, goal: point suggesting [place at (20", 20")]):
    move squad to goal
action stray(man: friendly figure, goal: point suggesting [place at (20", 20")]):
    move man to goal
action shoot(man: enemy figure):
    remove man
action wound(man: enemy figure):
    add 1 to man's wounds
    red takes an action
action rout(squad: enemy unit):
    remove squad
action gather(squad: friendly unit):
    form up squad
action measure(one: unit, other: unit):
    set gap to distance from one to other
"""


def drill(*packs, board='48" by 48" table'):
    text = RULES.replace('48" by 48" table', board)
    return hulldown.load(Text("drill.rules", text), *(pack(it, game="drill") for it in packs))


def field(*lines):
    lines = lines or ("type: section, side: red, at: [10, 10]", "type: section, side: blue, at: [30, 10]")
    return Text("field.yaml", "game: drill\nunits:\n" + "".join(f"  - {{{line}}}\n" for line in lines))


def places(game, squad):
    return {figure["id"]: tuple(figure["at"]) for figure in units(game)[squad]["figures"]}


@pytest.fixture
def game():
    return drill().start(field(), seed=1)


def test_a_squad_is_listed_and_targeted_as_one(game):
    assert list(units(game)) == ["r1", "b1"]
    assert listed(game, "rout") == ["rout b1"]
    assert listed(game, "shoot") == ["shoot b1_1", "shoot b1_2", "shoot b1_3"]
    assert [figure["type"] for figure in units(game)["b1"]["figures"]] == ["corporal", "private", "private"]
    assert "b1_1 is not an enemy unit" in game.why_not("rout b1_1").message


def test_twenty_figures_form_up_close_and_clear_of_one_another():
    game = drill().start(field("type: section, side: red, at: [10, 10], figures: 20"))
    spots = list(places(game, "r1").values())
    assert (len(spots), spots[0]) == (20, (10, 10))
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 1
    assert all(min(math.dist(one, other) for other in spots if other != one) < 2 for one in spots)


def test_a_squad_moves_in_formation_and_is_logged_once(game):
    before = places(after(game, "stray r1_3 10,15"), "r1")
    assert [event.kind for event in game.play("march r1 13,14")] == ["choice", "move"]
    assert places(game, "r1") == {name: pytest.approx((x + 3, y + 4)) for name, (x, y) in before.items()}
    assert math.dist(places(after(game, "gather r1"), "r1")["r1_3"], (13, 14)) == pytest.approx(1.25, abs=0.02)


def test_squads_are_measured_between_their_nearest_figures(game):
    after(game, "stray r1_3 20,10", "measure r1 b1")
    assert track(game, "gap") == 30 - 20 - 1


def test_the_next_figure_leads_when_the_leader_falls(game):
    second = places(game, "b1")["b1_2"]
    squad = units(after(game, "shoot b1_1"))["b1"]
    assert (tuple(squad["at"]), [it["id"] for it in squad["fallen"]]) == (second, ["b1_1"])


def test_a_squad_falls_with_its_last_figure_and_takes_them_all_with_it(game):
    gone = [event.details["unit"] for event in after(game, "shoot b1_3", "shoot b1_1").play("shoot b1_2")[1:]]
    assert (gone, list(units(game))) == (["b1_2", "b1"], ["r1"])
    (routed,) = after(drill().start(field()), "rout b1").view()["casualties"]
    assert (routed["figures"], len(routed["fallen"])) == ([], 3)


def test_figures_have_tracks_of_their_own(game):
    def wounds():
        return [figure["tracks"]["wounds"] for figure in units(game)["b1"]["figures"]]

    after(game, "wound b1_2")
    assert (wounds(), units(game)["b1"]["tracks"]["full_size"]) == ([0, 1, 0], 3)
    after(game, "gather r1")
    assert wounds() == [0, 0, 0]


def test_a_squad_costs_its_own_price_and_its_figures():
    army = "game: drill\nunits:\n  - {type: section, figures: {Privates: 9}, count: 2}\n  - {type: tank}\n"
    rules = drill('rule "Dear":\n    add 2 to cost when unit is corporal')
    found = hulldown.audit(Text("army.yaml", army), rules)
    assert [line.cost for line in found.lines] == [2 * (1 + 11 + 9 * 5), 50]


def test_a_squad_lacking_a_stat_has_that_of_its_commonest_figure(game):
    assert units(game)["r1"]["stats"]["armour"] == 3


def test_what_rules_can_ask_of_a_squad():
    examples = """
    example "Asking":
        given red section r1 at 10,10
        given blue section b1 at 14,10
        given blue tank b2 at 30,30
        given woods w1 at 10,10 size 1.5"
        given b1_1 is removed
        given b1_2's wounds is 2
        then b1's leader is b1_2 and b1_3's squad is b1 and first of b1's fallen is b1_1 and b1_2's wounds is 2
        then b2's leader is b2 and number of blue's units' figures is 3 and number of units is 3
        then b1_2 is not in units and b1_2 is in b1's figures and r1_1 is not in b1's figures
        then r1 is overlapping w1 and r1 is not wholly in w1 and r1_1 is wholly in w1 and r1 is wholly in table
        then r1 is within 3.1" of b1 and r1 is not within 2.5" of b1 and nearest of blue's units to r1 is b1
    """
    assert failures(drill(examples)) == []


def test_rules_raise_squads_whole_and_a_casualty_returns_whole():
    actions = """
    action recruit:
        create section for red at place at (40", 40")
    action revive:
        for each squad in casualties:
            withdraw squad
            move squad to place at (30", 30")
            set squad's side to red
    """
    game = after(drill(actions).start(field()), "recruit", "shoot b1_2", "rout b1", "revive")
    assert list(places(game, "r2")) == ["r2_1", "r2_2", "r2_3"]
    assert [figure["side"] for figure in units(game)["b1"]["figures"]] == ["red"] * 3


def test_on_a_grid_a_squad_has_one_place():
    text = RULES[: RULES.index("track gap")].replace('48" by 48" table', "5 by 5 squares")
    text += "step game:\n    repeat 9 times:\n        round\nstep round:\n    red takes an action\n"
    text += "action march(squad: friendly unit, goal: place):\n    move squad to goal\n    remove squad's leader\n"
    game = after(
        hulldown.load(Text("drill.rules", text)).start(field("type: section, side: red, at: A1")), "march r1 C3"
    )
    assert [it["at"] for it in (units(game)["r1"], *units(game)["r1"]["figures"])] == ["C3"] * 3
    assert "×2" in hulldown.picture(game.view())


def test_a_save_keeps_every_figure_even_without_its_history(game):
    after(game, "stray r1_2 11,15", "shoot b1_1", "wound b1_3")
    save = json.loads(game.saved()) | {"history": []}
    resumed = hulldown.resume(Text("save.json", json.dumps(save)))
    assert (resumed.view(), listed(resumed)) == (game.view(), listed(game))


def test_an_export_keeps_what_a_squad_is_made_of():
    again = hulldown.load(Text("drill.json", json.dumps(drill().export())))
    assert len(places(again.start(field("type: section, side: red, at: [9, 9], figures: 8")), "r1")) == 8


def test_a_pack_can_change_what_a_squad_is_made_of():
    game = drill("change unit section:\n    made of 2 corporals, 3 privates").start(field())
    assert len(places(game, "r1")) == 5


def test_the_new_words_give_way_to_a_game_s_own():
    text = """
    change unit tank:
        figures: 4
        keywords: [passengers]
    track leader: a unit
    example "Own words":
        given red tank r1 at 10,10
        given leader is r1
        then r1's figures is 4 and r1 is leader and r1 has passengers
    """
    plain = RULES[: RULES.index("track wounds")] + "step game:\n    red takes an action\naction wait:\n    stop\n"
    assert failures(hulldown.load(Text("drill.rules", plain), pack(text, game="drill"))) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("made of 3 privats", "did you mean private?"),
        ("made of 2 sections", "is itself a squad"),
        ("made of 5 to 2 privates", "2 to 5"),
        ("made of 101 privates", "from 1 to 100 figures"),
        ("made of a private and 2 privates", "listed twice"),
        ("made of 3 infantry", "a unit is needed"),
    ],
)
def test_a_squad_that_cannot_be_made(line, said):
    found = problem(drill, f"unit mob:\n    {line}")
    assert (found.line, said in str(found)) == (3, True), found


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("type: section, at: [9, 9], figures: 21", "from 3 to 20"),
        ("type: section, at: [9, 9], figures: {corporal: 2}", "there must be 1"),
        ("type: section, at: [9, 9], figures: {privet: 2}", "did you mean private?"),
        ("type: tank, at: [9, 9], figures: 2", "is not a squad"),
    ],
)
def test_a_squad_that_cannot_be_fielded(entry, said):
    found = problem(drill().start, field(f"side: red, {entry}"))
    assert (found.line, said in str(found)) == (3, True), found
