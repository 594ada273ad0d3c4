"""House rules that hang on the steps that each game keeps for the purpose."""

import pytest

import hulldown
from core.play.proving import failures, pack

TANK_WAR = """
track finished_orders on each unit: 0
track dusk_has_fallen: no

rule "Breakdowns":
    "A vehicle that has run may throw a track."
    after end_order:
        add 1 to vehicle's finished_orders
        if vehicle's order is run:
            roll breakdown: d6
            put immobilised on vehicle when breakdown is 1

change chart special_dice(special_die): copies
    barrage: 2
    dusk: 1

option events: no or yes

rule "Dice of fortune":
    set copies to 0 unless events
    after draw_special_die when die is barrage:
        for each vehicle in units:
            pin(vehicle)
    after draw_special_die when die is dusk:
        set dusk_has_fallen to yes
        cancel empty_the_bag

example "An order ends after its move, and only once":
    given allies sherman a1 at 30,10
    given axis tiger x1 at 30,40 facing 180
    when run a1
    when drive 30,14
    then a1's finished_orders is 0
    when halt
    then a1's finished_orders is 1 and x1's finished_orders is 0
    then the chance that a1 has immobilised is 1/6

example "So does one that fails its test":
    given allies sherman a1 at 30,10
    given axis tiger x1 at 30,40 facing 180
    given a1's pins is 2
    when run a1 rolling 5, 5
    then a1's order is down and a1's finished_orders is 1

example "Buying a skill is no order":
    given allies sherman a1 at 30,10
    given axis tiger x1 at 30,40 facing 180
    given a1's xp is 50
    when buy_skill a1
    then end_order did not run

example "Two barrages are drawn and stay out, and then comes an order die":
    given option events is yes
    given allies sherman a1 at 30,10
    given axis tiger x1 at 30,40 facing 180
    when roll 2
    when roll 1
    when roll 3
    then a1's pins is 2 and x1's pins is 2 and number of specials_in_bag is 1
    then down a1 is allowed

example "Dusk ends the turn, and the bag is filled again":
    given option events is yes
    given allies sherman a1 at 30,10
    given axis tiger x1 at 30,40 facing 180
    when roll 3
    when roll 4
    then dusk_has_fallen and turns_played is 1 and number of specials_in_bag is 3
"""

TANK_BATTLES = """
rule "Both fall on a tie":
    before compare_pair when attack_die is defence_die:
        add 1 to defender's losses

rule "Tanks stay dead":
    set respawns to no when piece is tank

example "A tie in the second pair costs each side a trooper":
    given scenario close_quarters
    when skirmish r1
    when attack_with 2
    when defend_with 2 rolling 6, 3, 5, 3
    then blue's losses is 2 and red's losses is 1

example "The trooper comes back, and the tank does not":
    given red trooper r1 at 10,10
    given blue trooper b1 at 90,10
    given blue trooper b2 at 90,20
    given blue tank_1 b3 at 90,30
    given b2 is removed
    given b3 is removed
    when end_movement
    then b2 is waiting and b3 is removed
"""

TANK_BY_COMMITTEE = """
marker stalled on each unit
marker ghost on each unit

rule "A stalled tank spends its card, and goes nowhere":
    forbid drive when tank has stalled

rule "Ghosts":
    set solid to no when tank has ghost

example "The card is spent, and the tank stays put":
    given scenario proving_ground
    given red tank r1 at 18,10 facing 0 with stalled
    given blue tank b1 at 5,30 facing 0
    given lunge_right_ray_left is in red's plan
    then red's latest_card is lunge_right_ray_left and r1 is at place at (18", 10")

example "A ghost drives into another tank, and neither is hurt or moved":
    given scenario proving_ground
    given red tank r1 at 18,10 facing 0 with ghost
    given blue tank b1 at 18.5,15.5 facing 0
    given lunge_right_ray_left is in red's plan
    then r1 is at place at (18.5", 12.5") and b1 is at place at (18.5", 15.5")
    then r1 is not collided and b1 is not collided

example "The edge of the table still stops it":
    given scenario proving_ground
    given red tank r1 at 18,33 facing 0 with ghost
    given blue tank b1 at 5,5 facing 0
    given lunge_right_ray_left is in red's plan
    then r1 is collided and r1's y is 36" - 1.75"
"""


PACKS = {"tank_war": TANK_WAR, "tank_battles": TANK_BATTLES, "tank_by_committee": TANK_BY_COMMITTEE}


@pytest.mark.parametrize("game", PACKS)
def test_a_house_rule_hangs_on_each(game):
    assert failures(hulldown.load(game, pack(PACKS[game], game=game))) == []
