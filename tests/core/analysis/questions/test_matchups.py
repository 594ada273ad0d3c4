import csv
import io
from fractions import Fraction as F
from functools import cache
from math import comb
from pathlib import Path

import pytest

import hulldown
from hulldown import Text

STARTERS = Path(__file__).parents[4] / "rules" / "starters"


@cache
def asked(game, *packs, **how):
    return hulldown.matchups(hulldown.load(game, *packs), **how)


def row(found, *key):
    (only,) = (it for it in found.rows if it.key[: len(key)] == key)
    return only


def test_a_sherman_fires_at_a_panzer_as_in_the_worked_case():
    found = asked("tank_war", distance=(20, 40, 61), attackers="sherman", targets="panzer_4g")
    near, far, beyond = (row(found, "sherman", "fire", "panzer_4g", at) for at in (20, 40, 61))
    assert (near.removed, near.exact, near.cost) == (F(29, 216), True, 195)
    assert near.per_point["removed"] == F(29, 216) / 195
    # At long range it hits on 4+, and pen 4 equals armour 9 on a 5 and beats it on a 6. A fire is fatal 5 times in 12
    # after the hit's pin and its own: 2d6 over 7.
    superficial, full = F(1, 6) * F(5, 12), F(1, 2) + F(1, 6) * F(5, 12)
    assert near.removed == F(2, 3) * (superficial + 2 * full) / 6
    assert far.removed == F(1, 2) * (superficial + full) / 6
    assert beyond.removed == 0 and 'the range is 60"' in beyond.refused


def test_facing_and_terrain_are_those_of_the_target():
    found = asked("tank_war", distance=20, facing="side", terrain="woods", attackers="sherman", targets="tiger")
    # Soft cover makes it 4+, and the side of armour 10 is as the front of armour 9.
    assert row(found, "sherman", "fire").removed == F(29, 216) / F(2, 3) * F(1, 2)


def test_a_matilda_is_harder_to_hit_in_rough_ground():
    how = {"attackers": "pak_38", "targets": "matilda"}
    assert row(asked("western_desert", **how), "pak_38", "fire").removed == F(1, 12)
    assert row(asked("western_desert", terrain="rough", **how), "pak_38", "fire").removed == F(1, 36)


def test_a_skirmish_of_one_against_one_goes_to_the_defender_on_a_tie():
    fight = row(asked("tank_battles", attackers="trooper", targets="trooper"), "trooper", "skirmish")
    assert (fight.removed, fight.lost, fight.distance) == (F(5, 12), F(7, 12), 0)


def test_cards_are_the_attackers_where_cards_shoot():
    found = asked("tank_by_committee")
    assert {"ray_centre", "cone_left", "attack_sphere"} <= {it.attacker for it in found.rows}
    assert row(found, "ray_centre", "repel").marks == {"moved": 1}
    assert not any(it.removed for it in found.rows)
    assert row(found, "ray_centre", "d3_damage").effects == {"damage": 2}


def test_terrain_that_stops_every_attack_gives_noughts():
    found = asked("tank_by_committee", terrain="tall_grass", attackers="ray_centre")
    assert row(found, "ray_centre", "d3_damage").effects == {}


def test_a_squad_fires_each_of_its_weapons():
    found = asked(str(STARTERS / "squads" / "squads.rules"), attackers="raiding_party", targets="rifle_squad")
    # Only the launcher reaches 12 inches: 2 shots, on 4+ and 3+, and no save.
    assert row(found, "raiding_party", "fire").effects == {"figures lost": 2 * F(1, 2) * F(2, 3)}


def test_a_block_loses_steps_by_the_binomial():
    found = asked(str(STARTERS / "blocks" / "blocks.rules"), attackers="guard")
    assert row(found, "guard", "attack", "guard").removed == F(1, 2) ** 4
    assert row(found, "guard", "attack", "foot").removed == F(comb(4, 3) + 1, 16)


def test_what_a_pack_changed_is_marked_everywhere():
    found = asked("tactical", "thick_armour", distance="1..2")
    assert {it.target for it in found.rows if it.changed} == {"tank"}
    shot = row(found, "tank", "attack", "tank", 2)
    assert (shot.removed, shot.effects, shot.before.removed) == (0, {"damage": F(1, 3)}, F(1, 3))
    assert row(found, "soldier", "attack", "tank", 2).refused
    page = hulldown.report(found)
    assert "was 33" in page and "<script" not in page and "http" not in page.replace("http-equiv", "")
    lines = list(csv.DictReader(io.StringIO(found.to_csv())))
    assert [line["changed"] == "yes" for line in lines] == [it.changed for it in found.rows]


def test_types_with_the_same_figures_differ_once_a_rule_tells_them_apart():
    units = "".join(f"unit {name}:\n    movement: 1\n    range: 1\n\n" for name in ("scout", "sapper", "cook"))
    rules = 'rule "Kin":\n    subtract 1 from hit_number when target is attacker\'s type\n\n'
    rules += 'rule "Cooks":\n    add 1 to hit_number when attacker is cook\n'
    pack = Text("more.rules", f'house rules "More" for tactical\n\n{units}{rules}')
    found = hulldown.matchups(hulldown.load("tactical", pack))
    chances = [row(found, attacker, "attack", "sapper").removed for attacker in ("scout", "sapper", "cook")]
    assert chances == [F(4, 6), F(5, 6), F(3, 6)]


def test_a_users_words_stay_text():
    pack = 'house rules "<b>Bold</b>" for tactical\n\nrule "No":\n    forbid attack when target is tank, "=<i>1+1"\n'
    found = hulldown.matchups(hulldown.load("tactical", Text("no.rules", pack)), attackers="tank")
    assert "'=<i>1+1" in found.to_csv()
    assert "<i>" not in hulldown.report(found) and "=&lt;i&gt;1+1" in hulldown.report(found)


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ({"distance": 1.5}, "whole squares"),
        ({"distance": "3..1"}, "holds nothing"),
        ({"distance": "1..9999"}, "too many values"),
        ({"distance": "far"}, "not a number or a range"),
        ({"facing": "top"}, "front, side or rear"),
        ({"terrain": "swamp"}, "no terrain called swamp"),
        ({"attackers": "tnak"}, "did you mean tank"),
    ],
)
def test_a_faulty_question_is_refused_with_a_hint(how, told):
    with pytest.raises(hulldown.RulesError, match=told):
        asked("tactical", **how)


def test_a_game_with_no_attacks_says_so():
    with pytest.raises(hulldown.RulesError, match="no matchups"):
        asked("pig")
