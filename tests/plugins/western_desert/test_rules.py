"""The game through the public API: its examples, odds, refusals and scenario checks."""

from fractions import Fraction
from pathlib import Path

import pytest

import hulldown
from hulldown import RulesError, Text

RIDGE = Path(__file__).parents[2] / "samples" / "ridge.yaml"
PACKS = ("base_game_extras", "crew_quality", "drifting_smoke", "event_deck", "overwatch")

# Range, defence and movement, in the open and outside an HQ move.
FIGURES = """
matilda 2 12 1, valentine 2 11 2, cruiser 2 10 2, crusader 2 10 3, crusader_3 3 11 3, stuart 2 10 3, grant 3 11 2,
sherman 3 11 2, panzer_1 1 9 2, panzer_2 1 10 2, panzer_3 2 11 2, panzer_4 3 11 2, stug_3 3 11 2, m13_40 2 10 2,
sdkfz_222 1 9 3, humber 1 9 3, wespe 6 9 2, marder 3 9 2, gun_2pdr 2 8 1, gun_6pdr 3 8 1, pak_38 2 8 1, flak_88 4 8 1,
field_gun 6 8 1, portee 2 8 2, armoured_at 2 9 2, motorised_infantry 1 8 1, armoured_infantry 1 9 2,
portee_6pdr 3 8 2
"""
TYPES = {name: tuple(map(int, figures)) for name, *figures in map(str.split, FIGURES.split(","))}
SOFT = {"gun_2pdr", "gun_6pdr", "pak_38", "flak_88", "field_gun", "portee", "armoured_at"}
SOFT |= {"portee_6pdr", "motorised_infantry", "armoured_infantry"}


@pytest.fixture(scope="module")
def rules():
    return hulldown.load("western_desert")


def battle(*lines):
    return Text("battle.yaml", "\n".join(["game: western_desert", "first: axis", *lines, ""]))


def test_every_pack_has_examples():
    """test_conformance.py runs them."""
    folder = Path(__file__).parents[3] / "rules" / "western_desert"
    assert [pack for pack in PACKS if "\nexample " not in (folder / f"{pack}.rules").read_text(encoding="utf-8")] == []


@pytest.mark.parametrize("terrain", ["clear", "rough"])
def test_unit_figures(rules, terrain):
    hexes = [f"{column}{row}" for column in "ABCD" for row in range(1, 8)]
    units = [f"  - {{type: {name}, side: axis, at: {at}}}" for name, at in zip(TYPES, hexes, strict=True)]
    ground = "terrain: {" + ", ".join(f"{at}: {terrain}" for at in hexes) + "}"
    for unit in rules.start(battle(ground, "units:", *units)).view()["units"]:
        reach, defence, movement = TYPES[unit["type"]]
        defence = 10 if terrain == "rough" and unit["type"] in SOFT else defence
        assert [unit["stats"][name] for name in ("range", "defence", "movement")] == [reach, defence, movement]


def test_the_sample_scenario(rules):
    game = rules.start(RIDGE, seed=1)
    chances = [game.odds(f"fire {firers} b1").removed["b1"] for firers in ("a1", "a2", "a1+a2")]
    assert chances == [Fraction(1, 6), Fraction(5, 12), Fraction(7, 12)]


@pytest.mark.parametrize(
    ("edge", "east", "west"),
    [
        ("right", {"G5", "G4", "H5"}, {"C5"}),
        ("left", {"C5"}, {"G5", "G4", "H5"}),
        ("top", {"E3", "G4"}, {"E7", "H5"}),
        ("bottom", {"E7", "H5"}, {"E3", "G4"}),
    ],
)
def test_the_sun_rises_over_the_chosen_edge(rules, edge, east, west):
    """H5 is to the right of E5, and half a hex lower."""
    hexes = ["C5", "G5", "G4", "E3", "E7", "H5"]
    units = [f"  - {{id: at_{at}, type: stuart, side: allies, at: {at}}}" for at in hexes]
    gun = "  - {id: x1, type: flak_88, side: axis, at: E5}"  # in a town, to fire all round
    for clock, dazzling in (("07:00", east), ("18:00", west)):
        setting = [f"options: {{east_edge: {edge}}}", f"tracks: {{clock: {clock}}}", "terrain: {E5: town}"]
        game = rules.start(battle(*setting, "units:", gun, *units))
        covered = {at for at in hexes if any(m.rule == "Cover" for m in game.odds(f"fire x1 at_{at}").modifiers)}
        assert covered == dazzling
        assert not any("days" in figure for figure in game.odds("fire x1 at_C5").figures)


def test_odds_list_all_that_a_player_would_count(rules):
    game = rules.start(
        battle(
            "terrain: {E5: minefield}",
            "units:",
            "  - {id: x1, type: panzer_3, side: axis, at: E3, facing: S}",
            "  - {id: x2, type: panzer_3, side: axis, at: E7, facing: N}",
            "  - {id: a1, type: gun_2pdr, side: allies, at: E5, facing: N, markers: [improved_position]}",
        )
    )
    odds = game.odds("fire x1+x2 a1")
    assert sorted(modifier.rule for modifier in odds.modifiers) == [
        "Caught in a minefield",
        "Cover",
        "Cover in an improved position",
        "Each firer",
        "Each firer",
        "Flank",
        "Second defence number",
    ]
    assert "a1's defence is 10" in odds.figures
    assert odds.removed == {"a1": Fraction(21, 36)}  # 2d6 + 2 + 1 + 1 - 1 against 10


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("at: E7, facing: S", ["x2", "arc"]),
        ("at: E9, facing: N", ["x2", "range"]),
        ("at: G4, facing: SW", ["x2", "F4"]),
    ],
)
def test_a_refusal_names_the_firer_and_the_cause(rules, second, words):
    game = rules.start(
        battle(
            "terrain: {F4: town}",
            "units:",
            "  - {id: x1, type: panzer_3, side: axis, at: E3, facing: S}",
            f"  - {{id: x2, type: panzer_3, side: axis, {second}}}",
            "  - {id: a1, type: cruiser, side: allies, at: E5, facing: N}",
        )
    )
    message = game.why_not("fire x1+x2 a1").message
    assert all(word in message for word in words) and "x1" not in message


def test_many_firers_are_not_listed_in_every_combination(rules):
    guns = [f"  - {{id: x{n}, type: field_gun, side: axis, at: {c}1, facing: S}}" for n, c in enumerate("ABCDEFGHIJK")]
    game = rules.start(battle("units:", *guns, "  - {id: a1, type: matilda, side: allies, at: F4, facing: N}"))
    listed = [str(choice) for choice in game.choices() if choice.name == "fire"]
    assert 11 < len(listed) < 50
    assert "fire x0+x3+x9 a1" not in listed
    assert game.odds("fire x0+x3+x9 a1").removed == {"a1": Fraction(10, 36)}


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        (["units:", "  - {type: stuart, side: allies, at: M1}"], "M1"),
        (["terrain: {B2: salt_marsh}", "units:", "  - {type: stuart, side: allies, at: B2}"], "impassable"),
        (["units:", "  - {type: stuart, side: allies, at: B2}", "  - {type: wespe, side: axis, at: B2}"], "both"),
        (["terrain:", "  A1: hill", "  B2: [rough, minefield]"], "clear"),
        (["terrain:", "  A1: hill", "  B2: [road, minefield]"], "clear"),
        (["terrain:", "  A1: hill", "  B2: jungle"], "jungle"),
        (["edges:", "  - {type: cliff, at: B2, facing: N}"], "escarpment"),
        (["units:", "  - {type: stuart, side: allies, at: B2}", "tracks: {clock: 12:00, ends_at: 11:00}"], "11:00"),
        (["units:", "  - {type: stuart, side: allies, at: B2}", "sides: {allies: {tracks: {must_exit: 2}}}"], "fewer"),
    ],
)
def test_a_faulty_scenario_is_refused_at_its_line(rules, lines, word):
    with pytest.raises(RulesError) as caught:
        rules.start(battle(*lines))
    (problem,) = caught.value.problems
    assert (problem.file, problem.line) == ("battle.yaml", 2 + len(lines))
    assert word in problem.message


def test_everything_on_the_table_has_its_own_symbol(rules):
    ground = ["clear", "road", "town", "hill", "dune", "wadi", "salt_marsh", "escarpment", "rough", "minefield"]
    names = [*TYPES, *ground, "cliff", "hq", "leader", "improved_position", "smoke", "dust", "wreck", "objective"]
    assert len({rules.drawing[name].symbol for name in names}) == len(names)


@pytest.mark.parametrize(("die", "picker"), [(3, "allies"), (4, "axis")])
def test_who_picks_the_next_air_run(rules, die, picker):
    units = ["  - {type: panzer_3, side: axis, at: A1, markers: [hq]}", "  - {type: stuart, side: allies, at: L9}"]
    game = rules.start(battle("sides: {axis: {tracks: {airstrikes: 1}}}", "units:", *units), dice="manual")
    game.play("airstrike E5")
    game.play(f"roll {die}")
    assert {(choice.side, choice.name) for choice in game.choices()} == {(picker, "strike")}


@pytest.mark.parametrize(("dice", "first"), [((5, 2), "allies"), ((2, 5), "axis"), ((4, 4, 1, 2), "axis")])
def test_the_higher_die_starts_and_a_tie_is_rolled_again(rules, dice, first):
    game = rules.start("dawn_encounter", dice="manual")
    for die in dice:
        game.play(f"roll {die}")
    assert {choice.side for choice in game.choices() if choice.name == "pass"} == {first}


def test_the_page_lists_every_shipped_pack(rules):
    page = (Path(__file__).parents[3] / "docs" / "games" / "western_desert.md").read_text(encoding="utf-8")
    assert [pack for pack in rules.shipped_packs if f"| `{pack}` |" not in page] == []
