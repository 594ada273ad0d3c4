"""Tables in .xlsx files."""

import datetime
import json
import sys

import pytest

import hulldown
from core.language.packs.tables.sheets import field, figures, stats, workbook
from hulldown import Text

UNITS = [["Club figures"], [], ["Unit", "Movement", "Gun"], ["Tank", 4.0, "Long 75"], ["Lancer", 5, None]]
GUNS = [["Weapon", "Reach"], ["Long 75", 6]]
PACK = """house rules "Pack" for tactical
units from "army.xlsx"
chart guns(weapon) from sheet "big guns" of "army.xlsx"
rule "Guns":
    add unit's gun's reach to range
"""


@pytest.fixture
def load(tmp_path):
    def load(raw, pack=""):
        (tmp_path / "army.xlsx").write_bytes(raw)
        (tmp_path / "pack.rules").write_text(pack)
        return hulldown.load("tactical", tmp_path / ("pack.rules" if pack else "army.xlsx"))

    return load


def test_saves_and_exports_need_neither_the_file_nor_the_library(load, tmp_path, monkeypatch):
    rules = load(workbook(**{"Big guns": GUNS, "Read me": [["Hello"]], "Roster": UNITS}), PACK)
    saved, export = field(rules, "tank").saved(), json.dumps(rules.export())
    (tmp_path / "army.xlsx").unlink()
    monkeypatch.setitem(sys.modules, "hulldown.documents.xlsx", None)
    for again in (rules, hulldown.resume(Text("s.json", saved)).rules, hulldown.load(Text("e.json", export))):
        assert stats(again, "tank") == [{"movement": 4, "range": 2 + 6, "gun": "long_75"}]


def test_cells_are_read_as_they_are_shown(load):
    def change(book):
        book["Units"].merge_cells("B2:B3")
        book["Units"]["C2"].number_format, book["Units"]["D2"].number_format = '0"+"', "0%"
        book["Units"]["A900"].number_format = "0.0"

    rows = [
        ["Unit", "Movement", "Save", "Luck", "Brave", "Dawn", "Keywords"],
        ["Lancer", 5, 4, 0.5, True, datetime.time(6, 30), "Fast\nLight"],
        ["#1 Section", None, "3+", 0.1 + 0.2],
    ]
    found = figures(load(workbook(change, Units=rows)))
    assert found["lancer"] == {
        **{"movement": 5, "save": {"target": [4]}, "luck": 50, "brave": True, "dawn": {"time": "06:30"}},
        "keywords": {"list": ["fast", "light"]},
    }
    assert found["1_section"] == {"movement": 5, "save": {"target": [3]}, "luck": {"decimal": "0.3"}}


@pytest.mark.parametrize(
    ("value", "hint"),
    [("=1+1", "formula"), ("#DIV/0!", "formula"), (datetime.date(2024, 3, 2), "date"), ("far", "dash")],
)
def test_a_fault_is_reported_at_its_sheet_and_cell(load, value, hint):
    rows = [[], [None, "Unit", "Notes", "Range"], [None, "Tank", 'a, "b"\nc', 2], [None, "Lancer", "x, y", value]]
    with pytest.raises(hulldown.RulesError) as caught:
        load(workbook(Guns=GUNS, Units=rows))
    problem, remark = caught.value.problems
    assert (problem.line, problem.message[:22], hint in problem.hint) == (4, "sheet Units, cell D4: ", True)
    assert remark.message == "the sheet Units is read, and not Guns"


@pytest.mark.parametrize(
    ("raw", "pack", "said"),
    [
        (workbook(Allies=UNITS, Axis=UNITS), "", "the sheets Allies and Axis could each be"),
        (workbook(Units=UNITS, Guns=GUNS), PACK, "no sheet called big guns"),
        (workbook(Units=[]), "", "no headings"),
        (workbook(Units=UNITS)[:900], "", "cannot be read as a workbook"),
        (b"Unit,Movement\nTank,4\n", "", "cannot be read as a workbook"),
        (workbook(lambda book: book["Units"].cell(500_000, 1, "x"), Units=UNITS), "", "too large"),
    ],
    ids=["two sheets", "no such sheet", "empty", "cut short", "misnamed", "vast"],
)
def test_a_workbook_that_cannot_be_used_says_why(load, raw, pack, said):
    with pytest.raises(hulldown.RulesError) as caught:
        load(raw, pack)
    (problem,) = caught.value.problems
    assert problem.file.endswith("army.xlsx") and said in problem.message and problem.hint
