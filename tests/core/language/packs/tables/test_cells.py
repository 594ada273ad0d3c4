"""Cells as wargamers write them."""

import json

import pytest

import hulldown
from core.language.packs.tables.sheets import errors, field, figures, load, stats, warned
from hulldown import Text

ARMY = """Faction,Model,Type,Is a,Movement,Range,Damage,Save,Nation,Keywords,Base,Cost,Bands,Amphibious,Side,Lore
North,7th Hussars,Cavalry,soldier,4,,D6,4+,French,"Scout, Light",60mm,2.5,12/24,Y,Allies,"Raised in 1690. Never beaten!"
North,Pillbox,Fort,tank,-,3,2D6,2+,-,Armoured,1",1.2E+03,6,N,Axis,
South,88mm,Fort,,1,3,D3+1,–,German,Armoured; Flak 2,4 cm,10 pts,none,,Axis,Feared
"""
USES = """units from "x.csv"
track wounds: 0
rule "Profiles":
    set hit_number to target's save when attacker has scout and attacker is cavalry and attacker's nation is french
    after hit:
        roll harm: attacker's damage
        add harm to wounds
"""


def test_a_published_table_gives_each_figure_its_meaning():
    hussars, pillbox, flak = stats(load(ARMY), "7th Hussars", "pillbox", "88mm")
    assert hussars == {
        **{"movement": 4, "range": 1, "faction": "north", "damage": "D6", "save": 4, "nation": "french"},
        **{"keywords": ["scout", "light"], "base": 2.36, "cost": 2.5, "bands": [12, 24], "amphibious": True},
        "unit_side": "allies",
    }
    assert pillbox == {
        **{"movement": 0, "range": 3, "faction": "north", "damage": "2D6", "save": 2, "nation": None},
        **{"keywords": ["armoured"], "base": 1, "cost": 1200, "bands": [6], "amphibious": False, "unit_side": "axis"},
    }
    wanted = {"damage": "D3+1", "save": 0, "keywords": ["armoured", "flak_2"], "base": 1.57, "cost": 10, "bands": []}
    assert flak.items() >= wanted.items()


def test_rules_read_them_and_saves_and_exports_keep_them():
    rules = load(ARMY, USES)
    for again in (rules, hulldown.load(Text("e.json", json.dumps(rules.export())))):
        game = field(again, "7th_hussars", "88_mm", "pillbox", dice="manual")
        for choice in ("attack u0 u1", "roll 1"):  # which hits, since the gun's save is 0
            game.play(choice)
        game = hulldown.resume(Text("s.json", game.saved()))
        game.play("roll 5")
        assert game.view()["tracks"]["wounds"] == 5


def test_the_cards_print_them_as_the_table_did():
    book = hulldown.rulebook(load(ARMY), "md")
    for text in ("7th Hussars", "88mm", "4+", "2D6", "D3+1", "Scout, Light", "60mm", "12/24", "2.5", "Never beaten"):
        assert text in book.replace("\\", "")


def test_a_list_is_totalled_in_half_points():
    units = [{"type": "7th_hussars", "count": 3}, {"type": "88mm"}]
    audit = hulldown.audit(Text("a.json", json.dumps({"game": "tactical", "units": units})), load(ARMY))
    assert (audit.points, [line.cost for line in audit.lines], audit.problems) == (17.5, [7.5, 10], ())


NONE = {"nothing": []}


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *((dash, NONE) for dash in ("-", "–", "—", "--", "−", "None", "nil", "N/A")),
        *((cell, 1200) for cell in ("1.2E+03", "12e2", '"1,2E+03"', "1 200", '"1,200.00"', '"1.200,00"', "'1200")),
        *(
            (cell, {"decimal": "2.5"})
            for cell in ("2.5", '"2,50"', "2½", "2 1/2", "2.5000000000001", "2.5 pts", "£2.50")
        ),
        ('"1,234,567"', 1234567),
        ("50%", 50),
        ("−2", -2),
        ("4 +", {"target": [4]}),
        ("5++", {"target": [5]}),
        ("254 mm", {"length": "10"}),
        ("2d6 - 1", {"minus": [{"dice": {"count": 2, "faces": 6}}, 1]}),
        *((cell, {"wording": cell}) for cell in ("User", "3*", "D66", "2024-03-02", "#REF!", "1.250", "99999999999")),
    ],
)
def test_a_cell_among_numbers(cell, value):
    assert figures(load(f"Unit,Worth\nLancer,{cell}\nDragoon,3\nHussar,4"))["lancer"] == {"worth": value}


@pytest.mark.parametrize(
    ("cell", "said", "hint"),
    [
        ("User", '"User" is not a figure that the rules can use (and 2 more like it), and range is a', "a dash"),
        ("D6", "1d6 makes range dice, but", "roll NAME"),
        ("2.5", "2.5 makes range a decimal, but", "/ 1"),
        ("1/2", "makes range a list, but", "a whole number"),
        ('6"', "is unlike the rest of its column", "write a number"),
        ("02-Mar", "is not a figure", "for a date"),
    ],
)
def test_a_column_that_a_rule_cannot_use_gets_one_error(cell, said, hint):
    (problem,) = errors(f"Unit,Range\nTank,2\nLancer,{cell}\nDragoon,{cell}\nHussar,{cell}")
    assert (problem.file, problem.line) == ("x.csv", 3)
    assert said in problem.message and hint in problem.hint, problem


def test_a_column_that_no_rule_reads_gets_one_warning_even_in_an_export():
    rules = load("Unit,Movment,Strength\nTank,3,4\nSoldier,4,5")
    for again in (rules, hulldown.load(Text("e.json", json.dumps(rules.export())))):
        assert [problem.hint for problem in again.warnings] == [
            "did you mean movement?",
            "the stats in use are movement and range",
        ]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("85mm", "85_mm"),
        ("7.5cm KwK 40", "7_5cm_kwk_40"),
        ("Waaagh!", "waaagh"),
        ('"Pistol (12, AP(1)), Tough(3)"', {"list": ["pistol_12_ap_1", {"call": {"name": "tough", "arguments": [3]}}]}),
        ('"Fast\nLight"', {"list": ["fast", "light"]}),
        *((cell, {"wording": cell}) for cell in ("https://example.org/a", "May dig in at night.", "12")),
    ],
)
def test_a_cell_among_words(cell, value):
    assert figures(load(f"Unit,Gear\nLancer,{cell}\nDragoon,Carbine\nHussar,Sabre"))["lancer"] == {"gear": value}


def test_thousands_are_told_from_decimals_or_else_the_cell_is_named():
    assert figures(load('Unit,Cost\nTank,"1,200"\nSoldier,2.5'))["tank"]["cost"] == 1200
    (problem,) = load('Unit,Cost\nSoldier,2\nTank,"1,200"').warnings
    assert problem.message == "1,200 could have a decimal mark or a thousands mark, so army lists have no total"
    assert (problem.line, problem.hint) == (3, "write 1200 or 1.2")


def test_what_may_not_be_meant_is_pointed_out():
    rules = load("Unit,Type,Movement,Worth\nTank,,n/a,0.333333\nLancer,Soldeir,n/a,1")
    assert (figures(rules)["tank"]["movement"], figures(rules)["lancer"]["movement"]) == (2, NONE)
    assert [[it.line for it in warned(rules, code)] for code in ("ambiguous", "rounding", "new-unit")] == [
        [2],
        [2],
        [3],
    ]


def test_a_square_that_a_rule_reads_is_still_a_square():
    rule = 'units from "x.csv"\nrule "Home":\n    add 5 to range when unit is at unit\'s home'
    assert (
        stats(load("Unit,Home\nTank,D4\nArtillery,D6", rule), "soldier", "soldier", "soldier", "tank")[3]["range"] == 7
    )


GUNS = """Faction,Name,Range,Damage,Keywords,Strength,Notes
North,75mm gun,3,D3+1,"Blast, Heavy",7,Slow to load
North,Rifle,1,1,,User,
South,88,4,2D6,Heavy,9,
"""
ARMED = """units from "x.csv"
chart arms(weapon) from "guns.csv"
rule "Armed":
    set range to highest of unit's weapons' range when any unit's weapons
    add number of unit's weapons where it has heavy to movement
    add 10 to movement when unit has rifle and unit has tracked
"""


def test_a_unit_lists_rows_of_a_chart():
    table = 'Unit,Weapons,Keywords\nTank,"75mm gun, Rifle",Tracked\nArtillery,88,Towed'
    rules = load(table, ARMED, guns=GUNS)
    found = [(unit["range"], unit["movement"]) for unit in stats(rules, "tank", "artillery", "soldier")]
    assert found == [(3, 2 + 1 + 10), (4, 2 + 1), (1, 2)]
    assert "Slow to load" in (book := hulldown.rulebook(rules, "md")) and "User" in book


def test_prose_among_keywords_is_reported_when_a_rule_asks_for_one():
    table = 'Unit,Keywords\nTank,Tracked\nSoldier,"May dig in, if it has not moved. See page 4!"'
    (problem,) = errors(table, 'units from "x.csv"\nrule "R":\n    add 1 to range when unit has tracked')
    assert (problem.file, problem.line, "a rule reads keywords" in problem.message) == ("x.csv", 3, True)


def test_rows_that_the_chart_lacks_get_one_error():
    table = 'Unit,Weapons,Keywords\nTank,"Rifel, Laser",Tracked\nArtillery,Sling,Towed'
    (problem,) = errors(table, ARMED, guns=GUNS)
    assert (problem.line, problem.message) == (2, "weapons cannot be rifel, laser or sling")
    assert problem.hint == "did you mean rifle?"


KIT = """Weapon,Range,Attacks,AP,Special
Machine Gun,4,A3,-,-
Cannon,6,A1,2,"Blast(3), Deadly (6)"
CCW,Melee,A2,-,Rending
"""
FIRED = """units from "x.csv"
chart arms(weapon) from "guns.csv"
rule "Armed":
    set range to total of unit's weapons' attacks
    set movement to 0
    for each weapon in unit's weapons:
        add weapon's blast to movement when weapon has blast
        add 10 to movement when weapon's range is melee
"""


def test_a_weapon_table_is_read_as_it_was_published():
    table = 'Unit,Weapons\nTank,"2x Machine Gun, Cannon"\nSoldier,"CCW, CCW"\nArtillery,"Cannon (x2), 3 Machine Guns"'
    rules = load(table, FIRED, guns=KIT)
    for again in (rules, hulldown.load(Text("e.json", json.dumps(rules.export())))):
        found = [(unit["range"], unit["movement"]) for unit in stats(again, "tank", "soldier", "artillery")]
        assert found == [(3 + 3 + 1, 3), (2 + 2, 20), (2 + 9, 6)]
    book = hulldown.rulebook(again, "md")
    assert "| Weapon | Range | Attacks | AP | Special |" in book and "| **CCW** | Melee | A2 | – | Rending |" in book


def test_a_column_of_single_weapons_is_a_list_too():
    warnings = load("Unit,Weapons\nTank,Cannon\nSoldier,CCW", FIRED, guns=KIT).warnings
    assert [it.file for it in warnings] == ["guns.csv"]  # of the keywords that these rules leave out


def test_results_that_rules_name_stay_words():
    rules = 'chart luck(total: number) from "x.csv"\nrule "R":\n    add 1 to range when result(1) is r1'
    load("Total,Result,Effect\n1,R1,Retreat (2)\n2,R2,Rout", rules + " and effect(1) is retreat_2")


def test_a_fault_in_a_column_is_not_blamed_on_the_rule_that_reads_it():
    rules = FIRED + "    add 1 to hit_number when highest of attacker's weapons' range is at least 2"
    (problem,) = errors("Unit,Weapons\nTank,Cannon", rules, guns=KIT.replace("Melee", "See text"))
    assert (problem.file, problem.line) == ("guns.csv", 4)


def test_melee_is_a_word_where_there_are_no_figures():
    assert figures(load("Unit,Role\nTank,Melee\nSoldier,Melee"))["tank"]["role"] == "melee"


def test_squares_may_follow_a_count():
    assert figures(load("Unit,Movement\nTank,4 squares\nSoldier,1 square"))["tank"]["movement"] == 4


@pytest.mark.parametrize(
    ("table", "line", "said"),
    [
        ("Unit,Movement\nTank,4 leagues\nSoldier,2 leagues", 2, "4 leagues"),
        ("Unit,Movement,Range\nTank,4,2\n\nWeapon,Shots,AP\nRifle,1,0", 4, "a second table"),
        ("Unit,Movement\nPanzer IV,2\nPanzer IV+,3", 3, "names drop punctuation"),
    ],
)
def test_an_error_names_its_cause(table, line, said):
    (problem,) = errors(table)
    assert (problem.line, said in problem.message) == (line, True)


def test_a_keyword_that_does_nothing_is_pointed_out():
    rules = 'units from "x.csv"\nrule "Blast":\n    subtract attacker\'s blast from hit_number'
    table = 'Unit,Keywords\nTank,Blast(1)\nArtillery,"Blsat(2), Range(3)"\n'
    found = {(it.line, it.hint) for it in warned(load(table, rules), "unused")}
    assert found == {(3, "did you mean blast?"), (3, "put the figure under range")}
