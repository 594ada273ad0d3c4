import re
from dataclasses import replace

import pytest

import hulldown
from hulldown.analysis.simulation.series import Series
from hulldown.analysis.simulation.simulation import Simulation
from hulldown.analysis.verdict.causes.english import chances, counted_deed, with_ing
from hulldown.analysis.verdict.causes.evidence import Figure
from hulldown.analysis.verdict.maps import maps_of
from hulldown.analysis.verdict.rolls import odds_findings, witnessed
from hulldown.analysis.verdict.scrutiny import Scrutiny
from wagers import EASIER, figures, pack, wager

BAR = Scrutiny().bar("odds")
TACTICAL = hulldown.load("tactical")


def house(body):
    return hulldown.load(hulldown.Text("house.rules", f'house rules "House rules" for tactical\n{body}\n'))


def series(after, before=TACTICAL, bot="random", engine="wasm", scenario=None):
    return witnessed(*(Series.of(rules, scenario, [bot], 0, engine, None) for rules in (before, after)))


def played(pair, games):
    return [Simulation(each, each.play(0, games), games) for each in pair]


def told(after, before=TACTICAL, games=10_000):
    texts = [finding.text for finding in odds_findings(*played(series(after, before), games), BAR)]
    assert not any("_" in text for text in texts)
    return texts


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


@pytest.fixture(scope="module")
def heads_down():
    return hulldown.load("tactical", "heads_down")


def test_a_comparison_names_the_roll_and_where_the_rule_bites(heads_down):
    comparison = hulldown.compare(TACTICAL, heads_down, games=600, bots=["greedy"], jobs=1)
    (finding,) = [each for each in comparison.findings if each.subject == "shot"]
    assert finding.kind == "odds"
    assert finding.text.startswith("A long shot at a soldier now hits 1 time in 6, not 1 in 3. That comes up")
    assert [bar.value.estimate for bar in finding.bars] == pytest.approx([1 / 3, 1 / 6], abs=0.02)
    # The bots imagine far more shots than they take.
    times, share = numbers(finding.text)[-2:]
    assert times / share * 100 == pytest.approx(
        comparison.leading.after.figures["actions"]["attack"].estimate, rel=0.03
    )


def test_rerolls_states_and_other_conditions_are_each_told_apart():
    texts = told(
        house("""
track dazed on each unit: no
rule "Second try":
    reroll shot when attacker is tank and shot is less than hit_number
rule "Dazed":
    after miss when target is artillery:
        set target's dazed to yes
    add 1 to hit_number when attacker is dazed
rule "High ground":
    subtract 1 from hit_number when attacker is soldier and attacker's row is 4
""")
    )
    assert {text.split(" That")[0] for text in texts} == {
        "A long shot by a tank now hits 5 times in 9, not 1 in 3.",
        "A long shot by dazed artillery now hits 1 time in 6, not 1 in 3.",
        'Where "High ground" applies, a shot by a soldier now hits 5 times in 6, not 2 in 3.',
    }


def test_a_move_a_range_and_a_new_roll_are_told_and_the_odds_are_not_blamed():
    texts = told(
        house("""
change unit tank:
    movement: 1
rule "No point-blank":
    forbid attack when attacker is artillery and target is next to attacker
rule "Ricochet":
    after miss:
        roll bounce: d6
        remove attacker when bounce is 1
""")
    )
    assert any(text.startswith("A tank now moves 1.0 squares on average, not 1.") for text in texts)
    assert any(text.startswith("Artillery no longer attacks from the next square, as it did") for text in texts)
    assert any(re.match("A (miss now|bounce roll) removes the attacker 1 time in 6", text) for text in texts)
    assert not any("hits" in text for text in texts)


def test_a_rule_that_is_reworded_is_told_where_it_now_differs():
    body = 'replace rule "Long shots":\n    set hit_number to 5 when distance from attacker to target is more than 2'
    assert told(house(body), games=3000)[0].startswith("A shot from 2 squares now hits 2 times in 3, not 1 in 3.")


def test_a_game_with_no_units_has_odds_but_no_map():
    both = played(series(wager(EASIER), wager()), 4000)
    (finding,) = odds_findings(*both, BAR)
    assert finding.text == 'A pips roll now sets "made it" 2 times in 3, not 1 in 2. That comes up about once a game.'
    assert maps_of(*both) is None


@pytest.mark.parametrize("sequel", ["", "add luck to cheers", "cheer when luck is 6"])
def test_a_roll_that_nothing_goes_by_raises_no_question(sequel):
    books = "track cheers: 0\nstep cheer:\n    add 1 to cheers\n"
    idle = wager(pack(f'{books}rule "A die for luck":\n    after throw:\n        roll luck: d6\n        {sequel}'))
    assert odds_findings(*played(series(idle, wager()), 500), z=0.01) == []


def test_rules_that_fire_and_change_nothing_seldom_get_a_finding():
    """On other dice, and at a bar that luck would pass one time in ten."""
    nothing = house("""
rule "Nothing":
    add 0 to hit_number when target is tank
    add 0 to movement
    add 0 to range
    after hit:
        move attacker to attacker's place
""")
    old, new = series(nothing)
    runs = [played([old.reseeded(seed), new.reseeded(1000 + seed)], 150) for seed in range(60)]
    assert sum(bool(odds_findings(*both, z=1.645)) for both in runs) <= 6


def test_a_witness_changes_no_game_and_both_engines_see_the_same(heads_down):
    _, watched = series(heads_down)
    with_it, without, in_python = played([watched, replace(watched, docket=()), replace(watched, engine="python")], 10)
    assert figures(with_it) == figures(without) == figures(in_python)
    whole, halves = replace(watched, engine="python").play(0, 10), watched.play(0, 4) + watched.play(4, 6)
    assert whole.testimony == halves.testimony != {}


def test_the_maps_hold_every_casualty_and_every_move(heads_down):
    both = played(series(heads_down), 300)
    maps = maps_of(*both)
    assert (maps["columns"], maps["rows"], maps["inches"]) == (8, 8, None)
    for when, run in zip(("before", "after"), both, strict=True):
        fielded, left = (
            sum(each.estimate for each in run.figures[topic].values()) for topic in ("fielded", "survivors")
        )
        moves = sum(run.figures["actions"][name].estimate for name in ("move", "push"))
        assert sum(maps["falls"][when]) == pytest.approx(fielded - left, abs=0.01)
        assert sum(maps["moves"][when]) == pytest.approx(moves, abs=0.01)


@pytest.mark.parametrize(
    ("new", "old", "scenes", "expected"),
    [
        (0.17, 0.33, 3000, ("1 time in 6", "1 in 3")),
        (0.17, 0.33, 40, ("17% (±12) of the time", "33% (±15)")),  # too few to say
        (0.277, 0.333, 100_000, ("28% of the time", "33%")),
        (1, 0.5, 3000, ("every time", "1 time in 2")),
        (0.5, 1, 3000, ("1 time in 2", "every time")),
    ],
)
def test_a_simple_fraction_is_used_only_where_the_games_bear_it_out(new, old, scenes, expected):
    assert chances(*(Figure(chance, chance * (1 - chance), 1 / scenes) for chance in (new, old))) == expected


def test_names_are_inflected():
    assert [counted_deed(name) for name in ("hits scored", "turns played", "pins")] == [
        "scores a hit",
        "plays a turn",
        None,
    ]
    assert [with_ing(word) for word in ("hit", "take", "flee", "open")] == ["hitting", "taking", "fleeing", "opening"]
