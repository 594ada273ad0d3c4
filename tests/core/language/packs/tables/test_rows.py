"""Finding a table's headings, and the names of its rows."""

import json

import pytest

import hulldown
from core.language.packs.tables.sheets import errors, field, figures, load, warned
from hulldown import Text


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("Faction,Model,Movement\nNorth,Tank,4", "Model"),
        ("Maker,Thing,Movement\nKrupp,Tank,4\nKrupp,Lancer,5", "Thing"),
        ("Maker,Thing,Movement\nKrupp,Tank,4", "Thing"),
        ("ID,Designation,Movement\n17,Tank,4\n18,Lancer,5", "Designation"),
        ("Type,Unit name,Movement\nArmour,Tank,4\nHorse,Lancer,5", "Unit name"),
        ("Unit,Model,Movement\nTroop,Tank,4\nTroop,Lancer,5", "Model"),
    ],
)
def test_the_names_are_found_and_their_column_is_told(table, column):
    rules = load(table)
    assert figures(rules)["tank"]["movement"] == 4
    assert [it.message for it in warned(rules, "names-column")] == [f'the rows are named by the column "{column}"']


@pytest.mark.parametrize(
    "table",
    [
        "#,Name,Movement\n1,Lancer,4",
        "#,Name,Movement\n#1,Lancer,4",
        "No.,Name,Movement\n1,Lancer,4",
        ",Name,Movement\n0,Lancer,4",
        "# Unit,Movement\nLancer,4",
        "# unit, then movement, in squares\nWho,Movement\n# horse, of all sorts\nLancer,4",
        "| Unit | Movement |\n|---|:---:|\n| Lancer | 4 |",
        "Unit,Movement\n,squares\nLancer,4",
        "Foot,Movement\nSoldier,2\nHorse,Movement\nLancer,4",
        "Unit,Movement,2nd weapon\nLancer,4,Sabre",
        "Unit,Movement,\nLancer,4,check this",
    ],
)
def test_a_lancer_moves_4(table):
    found = figures(load(table))
    assert (found["lancer"]["movement"], len(found)) == (4, 3 + 1)


def test_no_row_is_dropped_in_silence():
    rules = load("Unit,Movement\n#1 Section,3\n# Tank,9\n# a remark\nHorse\nSubtotal,3\nLancer,4\nLancer,4\nTotal,7")
    assert {name: it["movement"] for name, it in figures(rules).items()} == {
        **dict.fromkeys(("soldier", "tank", "artillery"), 2),
        **{"1_section": 3, "lancer": 4},
    }
    assert [(it.code, it.line) for it in rules.warnings] == [
        *(("remark", 3), ("empty-row", 5), ("totals", 6), ("duplicate", 8))
    ]


def test_headings_in_two_rows_are_joined_and_repeated_ones_numbered():
    rules = load("Unit,Armour,,Shots,Shots\n,Front,Rear,,\nLancer,5,2,3,1")
    assert figures(rules)["lancer"] == {"armour_front": 5, "armour_rear": 2, "shots": 3, "shots_2": 1}


@pytest.mark.parametrize(
    ("table", "line", "said"),
    [
        ("Stat,Tank,Lancer\nMovement,3,4\nRange,2,1", 2, "down the side"),
        ("Unit,Crew,Cost\nTank,3,4\n\nName,Cost,Punch\nRifle,1,2", 4, "a second table"),
    ],
)
def test_a_layout_that_cannot_be_read_is_named(table, line, said):
    (problem,) = errors(table)
    assert (problem.line, said in problem.message) == (line, True)


def test_repeated_names_get_one_error():
    (problem,) = errors("Unit,Crew,Movement\nTank,Ann,1\nTank,Bob,2\nTank,Cy,3")
    assert (problem.line, problem.message) == (3, '"Tank" also has a row on line 2 (and 1 more like it)')


def test_a_games_own_columns_give_way_to_its_other_names():
    game = """game "Duel"
sides: red, blue
units from "x.csv"
chart guns(weapon) from "guns.csv"
track sum: 0
step move(unit: unit):
    set sum to unit's unit_move * 100 + unit's points * 10 + unit's gun's points
step game:
    create lancer for red as rider
    move(rider)
"""
    tables = Text("x.csv", "Unit,Move,Points,Gun\nLancer,1,2,Pistol"), Text("guns.csv", "Weapon,Points\nPistol,3")
    rules = hulldown.load(Text("duel.rules", game), *tables, files=False)
    assert (rules.start().view()["tracks"]["sum"], len(warned(rules, "renamed"))) == (123, 1)


def test_a_chart_of_a_thousand_names():
    rule = 'chart guns(weapon) from "x.csv"\nrule "R":\n    set range to gun_700\'s reach'
    rules = load("Weapon,Reach,Sort\n" + "".join(f'Gun {n},{n},"A, B"\n' for n in range(1000)), rule)
    assert field(rules, "tank").view()["units"][0]["stats"]["range"] == 700


def test_a_table_that_was_stored_by_the_first_release_is_read_as_it_was():
    """Then a dash was an empty cell, the first column held the names, and any row with a # was a remark."""
    save = json.loads(field(load("Unit,Is a,Range\nPillbox,tank,3"), "pillbox").saved())
    pack = save["rules"][-1]
    del pack["table_edition"]
    pack["tables"]["x.csv"]["text"] = "Kind,Is a,Movement,Range\nPillbox,tank,-,3\n#1 Section,,4,1\n"
    game = hulldown.resume(Text("s.json", json.dumps(save)))
    for again in (game, hulldown.resume(Text("s.json", game.saved()))):
        assert again.view()["units"][0]["stats"] == {"movement": 2, "range": 3}
        assert list(figures(again.rules)) == ["soldier", "tank", "artillery", "pillbox"]
