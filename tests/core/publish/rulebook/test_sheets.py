import re
from functools import cache
from pathlib import Path

import pytest

import hulldown
from hulldown import Text

ROOT = Path(__file__).parents[4]
GAME = """game "Ambush"
needs alternating_turns, round_limit
sides: red, blue
board: 6 by 6 squares
terrain woods
unit rifleman:
    movement: 1
    gun: rifle
    price: 5
unit armoured_car:
    movement: 3
    gun: light_cannon
    price: 20
chart guns(gun_type): range, power
    rifle: 3, 0
    light_cannon: 4, 1
value cost(unit: unit): 2 * unit's price
track wounds on each unit: 0, from 0 to (3 + unit's gun's power)
track troop on each unit: 0
track acted on each unit: no, reset each turn
marker pinned_down on each unit
check few(side: side):
    require number of side's reserves is at most 2, "there are too many"
step game:
    play_rounds
step sequence_of_play:
    take_turns
value to_hit(firer: unit, target: unit): 4
action shoot(firer: friendly unit, target: enemy unit):
    require firer is not acted, "it has acted"
    require distance from firer to target is at most firer's gun's range + firer's movement, "too far"
    set firer's acted to yes
    roll shot: d6
    if shot is at least to_hit:
        roll harm: d8 + firer's gun's power
        add 1 to target's wounds when harm is at least 7
        put pinned_down on target
rule "Cover":
    subtract 2 from shot when target is in woods
rule "Big target":
    subtract 1 from to_hit when target is armoured_car
victory "Wiped out":
    side loses when no side's units
value score(side: side): 77 * number of side's units
"""
WRITTEN = """
chapter "Quick reference":
    section "Firing"

    Roll a {shot}, needing {to_hit(rifleman, rifleman)}. Woods give {"Cover"}.
        covers "Wiped out"
chapter "Unit cards":
    table:
        Move | Points
        {its movement} | {cost(it)}
    when its gun's power is more than 0:
        Its {its gun} is heavy.{" It is fast." if its movement is more than 2}
chapter "Roster":
    table of each unit:
        Hurt: {boxes for its movement}
        covers wounds
"""
ARMY = Text(
    "a.yaml",
    "game: ambush\ntitle: <i>Ours\ntroops:\n- title: Scouts\n  units: [{type: armoured_car, id: ace}]\n"
    "- units: [{type: rifleman, count: 2}]",
)


@cache
def ambush(more="", pack=""):
    packs = [Text("club.rules", f'house rules "Club" for ambush\n{pack}')] if pack else []
    return hulldown.load(Text("ambush.rules", GAME + more), *packs)


def words(markdown):
    return " ".join(re.sub(r"[*\\]|\]\(#.*?\)|\[", "", markdown).split())


def sheet(rules, part):
    return words(hulldown.rulebook(rules, "md", part))


def test_a_game_with_no_prose_has_every_roll_and_no_machinery():
    text = sheet(ambush(), "reference")
    for fact in ("Roll D6", "To hit. 4.", "subtract 2", "subtract 1", "D8 + the firer’s gun’s power", "at least 7"):
        assert fact in text
    assert "Round limit: 6" in text and "Wiped out" in text and "Grounds for refusal: “it has acted”." in text
    assert not re.search(r"77|_|rounds played|Count round|Mark the firer", text)


def test_a_generated_card_has_move_points_weapon_and_abilities():
    card = sheet(ambush(), "units").partition("Armoured car")[2]
    assert "| 3 | light cannon | 20 | 40 |" in card and "Light cannon: range 4, power 1." in card
    assert "Big target" in card and "Cover" not in card


def test_check_names_what_a_written_reference_leaves_out_and_the_roll_still_prints():
    found = {it.message for it in hulldown.check(Text("ambush.rules", GAME + WRITTEN)) if it.code == "uncovered"}
    lacking = "the roll harm", 'the rule "Big target"', 'the victory "Out of time"'
    assert found == {f"the quick reference leaves out {it}" for it in lacking}
    text = sheet(ambush(WRITTEN), "reference")
    assert re.search("Roll a D6, needing 4. Woods give −2.*Other rolls.*D8", text)
    book = sheet(ambush(WRITTEN), "rules")
    assert "Woods give" not in book and "Turn order" in book  # with no other chapter, the book is still generated


def test_written_sheets_follow_a_pack_and_mark_only_what_it_changes():
    pack = "change unit armoured_car:\n    movement: 4\n    crew: 2\ntrack fuel on each unit: 7, from 0 to 7\n"
    rules = ambush(WRITTEN, pack + 'rule "Thirst":\n    after shoot:\n        subtract 1 from firer\'s fuel\n')
    rifleman, car = sheet(rules, "units").split("Armoured car")
    assert "| 1 | 10 |" in rifleman and "heavy" not in rifleman
    assert "| 4 (was 3) | 40 |" in car and "Its light cannon is heavy. It is fast. | Crew |" in car
    assert re.search("House rule: Club.*Thirst", sheet(rules, "reference"))
    roster = words(hulldown.roster(ARMY, rules, "md"))
    assert "| Unit | Hurt | Fuel | Points | Lost |" in roster and "ace | ☐☐☐☐ | ☐☐☐☐☐ ☐☐ | 40 | ☐ |" in roster


@pytest.mark.parametrize(
    ("chapter", "message"),
    [
        ('chapter "Unit cards":\n    show units', "cannot stand on a unit's card"),
        ('chapter "Unit cards":\n    Tick {boxes for its gun}.', "a number or a group"),
    ],
)
def test_a_faulty_sheet_is_reported_at_its_line(chapter, message):
    (problem,) = [it for it in hulldown.check(Text("ambush.rules", GAME + chapter)) if it.severity == "error"]
    assert message in problem.message and problem.line == GAME.count("\n") + 2


def test_a_rosters_boxes_come_from_the_tracks():
    text = words(hulldown.roster(ARMY, ambush(), "md"))
    assert "| Scouts | Armoured car ace | ☐☐☐☐ | ☐ pinned down | 40 | ☐ |" in text
    assert re.search(r"\| Troop 2 \| Rifleman \w+ \| ☐☐☐ \|", text) and "3 units · 60 points" in text
    assert "(Breaks a limit) there are too many" in text and "acted" not in text.lower()
    assert "<i>Ours" not in hulldown.roster(ARMY, ambush())


def test_what_does_not_fit_the_page_is_named():
    rows = "".join(f"unit model_{n}:\n    movement: 1\n" for n in range(200))
    text = sheet(ambush(rows), "reference")
    assert "See the rulebook for units." in text and "Roll D6" in text and "Model 7" not in text


def test_a_squad_has_a_box_for_each_figure():
    squads = ROOT / "rules" / "starters" / "squads"
    text = words(hulldown.roster(squads / "armies" / "platoon.yaml", hulldown.load(squads / "squads.rules"), "md"))
    assert f"Sergeant ☐ Gunner ☐ Rifleman ☐☐☐☐☐ ☐☐☐ | ☐ broken | {12 + 20 + 8 * 8} |" in text
    assert "Machine gun: range 24″, shots 4" in text


def test_a_campaigns_roster_has_its_crews_as_they_now_are():
    campaign = hulldown.Campaign.start(ROOT / "tests" / "samples" / "convoy" / "long_haul.yaml")
    prey = next(crew for crew in campaign.roster()["crews"] if (crew["side"], crew["type"]) == ("blue", "car"))
    campaign.record_table(1, [("boss", prey["id"])], winners=["red"])
    red, blue = words(hulldown.roster(campaign, form="md")).split("## Blue")
    assert f"| Won by Red | {prey['id']} |" in blue and "fame 1" in red and "fame 0" in blue
    assert re.search(rf"boss, leader \| {30 + 40 // 10 + 20} ___", red) and "boss" not in blue
    with pytest.raises(ValueError, match="its own rules"):
        hulldown.roster(campaign, ambush())


def test_tank_wars_roster_ticks_only_the_skills_that_are_spent():
    unit = "{type: stug_3g, tracks: {quality: veteran, skills: [lead_foot, lucky]}}"
    text = words(hulldown.roster(Text("a.yaml", f"game: tank_war\nunits: [{unit}]"), form="md"))
    assert "veteran, morale 10 | ☐☐☐☐☐ ☐☐☐☐☐ | ☐ immobilised | Lead Foot ☐ Lucky" in text
    assert "heavy anti-tank gun, 72″, 1 shot, penetration +6" in text and "Hull gun" in text
