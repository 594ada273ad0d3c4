"""House rules that reach into the middle of an attack, or into one another, in the duel."""

import json
from fractions import Fraction
from textwrap import dedent

import pytest

import hulldown
from hulldown import Text


def pack(text, name="mine"):
    return Text(f"{name}.rules", f'house rules "{name}" for tactical\n{dedent(text)}')


def removed(*packs):
    return hulldown.load("tactical", *packs).start("duel").odds("attack r1 b1").removed


@pytest.mark.parametrize("moment", ["before attack", "before shoot", "before shot", "after shot", "before hit"])
def test_an_attacker_that_is_removed_does_not_go_on_to_kill(moment):
    ambush = f"""
    rule "Ambush":
        {moment}:
            roll ambush: d6
            remove attacker when ambush is at least 4
    """
    assert removed(pack(ambush))["b1"] == Fraction(1, 2) * Fraction(1, 3)


def test_the_rule_that_removes_the_attacker_runs_to_its_end():
    mine = """
    step blow_up(victim: unit):
        remove victim
        remove victim's friends that are artillery
    rule "Mine":
        before shot:
            blow_up(attacker)
            remove target's friends that are tank
    """
    assert removed(pack(mine)) == dict.fromkeys(["r1", "r2", "b2", "b4"], 1)


@pytest.mark.parametrize(
    "replaced",
    ["step shoot(attacker: unit, target: unit)", "action attack(attacker: friendly unit, target: enemy unit)"],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_replacement_keeps_the_games_roll_within_reach(replaced, order):
    bigger_die = f"""
    replace {replaced}:
        roll shot: d8
        hit(attacker, target) when shot is at least hit_number
    """
    assert removed(*[pack(bigger_die), "veteran_gunners"][::order]) == {"b1": 1 - Fraction(4, 8) ** 2}


def test_a_pack_can_use_and_alter_one_given_before_it():
    mine = """
    remove rule "Soldiers keep their heads down"
    rule "Dented":
        subtract 1 from hit_number when target's damage is 0
    example "It is easier":
        given red tank r1 at C2
        given blue soldier b1 at C4
        when attack r1 b1
        then the chance that b1 is removed is 1/2
    """
    rules = hulldown.load("tactical", "heads_down", "thick_armour", pack(mine))
    assert [result.passed for result in hulldown.run_examples(rules, packs_only=True)] == [True] * 3


def test_the_odds_of_an_exploding_die_are_sampled():
    boom = """
    step boom(victim: unit):
        roll blast: d6
        boom(victim) when blast is 6
        remove victim when blast is 1
    rule "Boom":
        after miss:
            boom(attacker)
    """
    assert removed(pack(boom))["r1"] == pytest.approx(2 / 3 * 1 / 5, abs=0.015)


def test_a_scenario_keeps_ids_as_written_and_one_unit_to_a_square():
    units = "game: tactical\nunits:\n- {id: 045, type: tank, side: red, at: C2}\n- {type: tank, side: blue, at: C4}"
    rules = hulldown.load("tactical")
    assert rules.start(Text("s.yaml", units)).view()["units"][0]["id"] == "045"
    assert [problem.line for problem in hulldown.check(Text("s.yaml", units.replace("C4", "C2")))] == [4]


def test_a_rule_fires_only_when_it_does_something():
    idle = """
    rule "Idle":
        after move:
            set mover's ready to no
            if mover's row is 99:
                remove mover
    """
    never = hulldown.simulate(
        hulldown.load("tactical", pack(idle)), games=50, jobs=1, engine="python"
    ).rules_never_fired
    assert "Idle" in never and "Long shots" not in never


def test_an_export_does_not_hang_on_the_order_of_its_keys_or_take_its_pack_twice():
    export = Text("e.json", json.dumps(hulldown.load("heads_down").export(), sort_keys=True))
    rules = hulldown.load(export, "heads_down")
    assert rules.scenarios[0] == "standard"
    assert rules.start("duel").odds("attack r1 b1").removed == {"b1": Fraction(1, 6)}


@pytest.mark.parametrize(("depth", "codes"), [(14, []), (40, ["too-large"])])
def test_values_that_double_at_each_step_load_or_are_refused(depth, codes):
    chain = "".join(f"value v{n}(u: unit): v{n + 1}(u) + v{n + 1}(u)\n" for n in range(depth))
    text = f'{chain}value v{depth}(u: unit): u\'s attacks_made\nrule "A":\n    add v0(target) to hit_number'
    assert [problem.code for problem in hulldown.check(pack(text))] == codes
