"""Units and charts from CSV files."""

import json

import pytest

import hulldown
from hulldown import Text

GAME = Text(
    "range.rules",
    """game "Range"
sides: red, blue
board: 36" by 24" table
unit tank:
    speed: 9"
    armour: 8
    gun: light
chart guns(weapon): reach, punch
    light: 48", 4
chart luck(total: number):
    6 or less: 0
    7 or more: 1
track readings: 0
step game:
    repeat 9 times:
        red chooses:
            test(n: number from 0 to 20):
                set readings to luck(n)
    for each u in reserves:
        add u's armour + u's gun's punch + u's speed / 1" + u's gun's reach / 1" to readings
    nobody wins
""",
)
TANKS = "unit,is a,speed,armour\ntank,,6.5,\nBig Tank,tank,4,10\n"


def load(table, line='units from "x.csv"'):
    pack = Text("pack.rules", f'house rules "Pack" for range\n{line}\n')
    return hulldown.load(GAME, pack, Text("x.csv", table), files=False)


def stats(rules, *types):
    units = [{"type": name, "side": "red"} for name in types]
    game = rules.start(Text("s.json", json.dumps({"game": "range", "units": units})))
    return [unit["stats"] for unit in game.view()["reserves"]]


@pytest.mark.parametrize(
    "table",
    [
        TANKS,
        '"unit","is a","speed","armour"\n"tank","","6.5",""\n"big tank","tank","4","10"\n"Total","","10.5","10"\n',
        "\ufeffFigures, draft 3;;;\r\n;;;\r\nUNIT;Is A;Speed;ARMOUR\r\nTANK;;6,5;\r\n\r\nbig-tank;Tank;4,0;10,00",
        'sep=,\nunit,is a,speed (inches),armour,\n"tank",,"6,5",,\n# heavy\nbig_tank, tank, 4, +10,\n',
        '\tArmour\tSpeed\tType\tIs a\tNotes\n\t\t6.5"\ttank\n\t10\t4 in\tbig tank\ttank\t"Slow,\nbut thick"\n',
        'Printed,today\n,is a,speed,armour\ntank,,"6.5""",\nbig tank,tank,4,10\n',
    ],
)
def test_an_old_unit_is_changed_and_a_new_one_added(table):
    rules = load(table)
    assert stats(rules, "tank", "big_tank") == [
        {"speed": 6.5, "armour": 8, "gun": "light"},
        {"speed": 4, "armour": 10, "gun": "light"},
    ]
    assert not rules.warnings


def test_beside_a_column_of_names_the_type_is_the_parent():
    named = load("Name,Type,Speed,Armour\nTank,,6.5,\nBig Tank,tank,4,10\n")
    assert stats(named, "tank", "big_tank") == stats(load(TANKS), "tank", "big_tank")


def test_a_chart_keeps_what_the_table_leaves_out():
    rule = "rule \"Show\":\n    set armour to unit's gun's punch + unit's gun's reach / 1\""
    lines = f'chart guns(weapon) from "x.csv"\nunit big is a tank:\n    gun: very_heavy\n{rule}'
    rules = load("punch;Weapon;reach\n5;Light;\n7;Very heavy;84\n", lines)
    assert [unit["armour"] for unit in stats(rules, "tank", "big")] == [48 + 5, 84 + 7]


@pytest.mark.parametrize("verb", ["", "replace "])
def test_rows_can_be_ranges(verb):
    game = load("total,luck\nup to 2,-1\n3-4,5\n12+,9\n", f'{verb}chart luck(total: number) from "x.csv"').start()
    found = []
    for total in (0, 2, 3, 4, 6, 7, 12):
        game.play(f"test {total}")
        found.append(game.view()["tracks"]["readings"])
    assert found == [-1, -1, 5, 5, 0, 0 if verb else 1, 9]


@pytest.mark.parametrize(
    ("table", "line", "said"),
    [
        ("unit,armour\n\ntank,1.000", 3, "decimal mark or a thousands mark"),
        ("unit,armour\ntank,3*", 2, "not a figure"),
        ("unit,armour\ntank,8,5", 2, "under no heading"),
        ("unit,armour\ntank,8\nTANK,9", 3, "also has a row on line 2"),
        ("unit,armour,Armour\ntank,8,9", 1, "two columns"),
        ("unit,armour\n,8", 2, "no name"),
        ("unit,armour\n", 1, "no rows"),
        ("tank,8\n", 1, "no headings"),
        ('unit,armour\n"tank,8\nbig,9\n', 2, "never ends"),
        ("unit,speed\ntank,yes", 2, "speed is a number"),
        ("unit,gun\ntank,lihgt", 2, "lihgt"),
        ("unit,is a,armour\nbig,tnak,3", 2, "tnak"),
    ],
)
def test_a_slip_is_reported_at_the_tables_line(table, line, said):
    with pytest.raises(hulldown.RulesError) as caught:
        load(table)
    problem = next(problem for problem in caught.value.problems if problem.file != GAME.file)
    assert (problem.file, problem.line, said in problem.message) == ("x.csv", line, True), problem
    assert problem.quote == table.split("\n")[line - 1]


def test_a_misspelt_heading_is_pointed_out():
    (problem,) = hulldown.check(GAME, Text("x.csv", "unit,armuor\ntank,9"))
    assert (problem.file, "armour" in problem.hint) == ("x.csv", True)


def test_saves_and_exports_outlive_the_table(tmp_path):
    (tmp_path / "range.rules").write_text(GAME.text + 'units from "tanks.csv"\n')
    (tmp_path / "tanks.csv").write_text(TANKS, encoding="utf-16")
    rules = hulldown.load(tmp_path / "range.rules")
    assert hulldown.check(tmp_path / "tanks.csv") == []
    saved, export = rules.start().saved(), json.dumps(rules.export())
    (tmp_path / "tanks.csv").unlink()
    for again in (hulldown.resume(Text("s.json", saved)).rules, hulldown.load(Text("e.json", export))):
        assert stats(again, "big_tank")[0]["armour"] == 10
    with pytest.raises(hulldown.RulesError, match=r"no table called tanks\.csv"):
        hulldown.load(tmp_path / "range.rules")


def test_no_table_is_read_outside_the_folder_nor_any_without_files(tmp_path):
    (tmp_path / "tanks.csv").write_text(TANKS)
    inner = Text(str(tmp_path / "inner" / "range.rules"), GAME.text + 'units from "../tanks.csv"\n')
    with pytest.raises(hulldown.RulesError, match="outside this file's folder"):
        hulldown.load(inner)
    with pytest.raises(hulldown.RulesError, match="no table called"):
        hulldown.load(Text(str(tmp_path / "range.rules"), GAME.text + 'units from "tanks.csv"\n'), files=False)


def test_a_table_alone_is_a_pack_of_units():
    assert stats(hulldown.load(GAME, Text("x.csv", TANKS), files=False), "tank")[0]["speed"] == 6.5
    (problem,) = hulldown.check(Text("x.csv", TANKS), files=False)
    assert (problem.severity, "2 rows of is_a, speed and armour" in problem.message) == ("warning", True)
