"""Charts with two keys, written out and from spreadsheets."""

import pytest

import hulldown
from core.play.proving import FIELD, after, failures, problem, rule, track, yard
from hulldown import Text

WOUNDS = """chart wound(power: number, hide: number): 3 or less, 4 to 5, 6
    3: 4+, 5+, 6+
    4 or more: 1+, 2+, 3+
"""
FROM_TABLE = 'chart wound(power: number, hide: number) from "wound.csv"\n'
READINGS = {(3, -1): 4, (3, 5): 5, (3, 6): 6, (9, 3): 1, (4, 4): 2, (4, 6): 3, (2, 4): 0, (4, 7): 0}


def example(*tests):
    return "\n    ".join(['example "Reading":', "given red tank r1 at A1", *(f"then {it}" for it in tests)]) + "\n"


def reads(figures):
    return example(*(f"wound({power}, {hide}) is {entry}" for (power, hide), entry in figures.items()))


def test_the_first_row_and_column_that_fit_are_used():
    assert failures(yard(WOUNDS + reads(READINGS))) == []


@pytest.mark.parametrize(
    "text",
    [
        ",<4,4-5,6\n3,4+,5+,6+\n4+,1+,2+,3+\n",
        "To wound\n;Toughness\nS \\ T;up to 3;4 to 5;6\n# a remark\n3;4;5;6\n4 or more;1;2;3\n",
    ],
)
def test_a_spreadsheet_says_the_same(text):
    rules = yard(FROM_TABLE + reads(READINGS), Text("wound.csv", text))
    assert (failures(rules), list(rules.warnings)) == ([], [])


def test_keys_and_entries_may_be_new_words_lists_or_dice():
    charts = """
chart outcome(ground, weapon): sword, bow
    firm: slain, hurt
    soft: hurt, nothing
chart effects(pips: number, kind: type): soldier, tank
    1: [burnt, shaken], shaken
    2: nothing, [burnt]
chart harm(pips: number, hide: number): 1, 2
    1: 2d1, 3d1 + 1
action blast:
    roll pips: harm(1, 2)
    set result to pips
"""
    tests = ["outcome(firm, bow) is hurt", "outcome(firm, sword) is slain", "outcome(soft, bow) is nothing"]
    tests += ["number of effects(1, soldier) is 2", "burnt is in effects(2, tank)", "no effects(2, soldier)"]
    rules = yard(charts + example(*tests, "no effects(3, tank)"))
    assert failures(rules) == []
    assert track(after(rules.start(FIELD), "blast"), "result") == 4


def test_packs_change_rows_and_cells_and_modify_the_value():
    change = "needs pack1\nchange " + WOUNDS.splitlines()[0] + "\n    3: 7, 8, 9\n"
    house = change + rule("add 10 to wound when hide is 6") + reads({(3, 3): 7, (3, 6): 19, (4, 4): 2})
    assert failures(yard(WOUNDS, house)) == []
    table = "needs pack1\n" + FROM_TABLE + reads({(3, 3): 4, (3, 6): 9, (4, 6): 3})
    assert failures(yard(WOUNDS, table, Text("wound.csv", "power,6\n3,9\n"))) == []


def test_it_is_printed_as_a_grid():
    book = hulldown.rulebook(yard(WOUNDS + rule("set figure to wound(3, 3)")), "md")
    assert "| Power ↓ hide → | 3 or less | 4 to 5 | 6 |" in book


@pytest.mark.parametrize(
    ("text", "table", "said", "line"),
    [
        (WOUNDS + "    2: 1, 2\n", "", "2 entries", 5),
        (WOUNDS.replace("4 to 5", "6"), "", "same heading", 2),
        (WOUNDS.replace("4 to 5", "3 to 1"), "", "no number is from 3 to 1", 2),
        (WOUNDS.replace("hide", "power"), "", "both keys", 2),
        (WOUNDS.replace("hide: number", "hide"), "", "one word", 2),
        (FROM_TABLE, "power,1:2,3\n1,2,3\n", "not a number", 1),
        (FROM_TABLE, "power,1,2\n1,2,3\n2,2,3,4\n3,1,1\n", "no heading", 3),
        (FROM_TABLE, "power,1,1\n1,2,3\n", "heading", 1),
        (FROM_TABLE, "hide,1,2\n1,2,3\n", "down the side", 1),
        (FROM_TABLE, "power,1,2\n", "needs headings and rows", 1),
    ],
)
def test_mistakes_are_explained(text, table, said, line):
    found = problem(yard, text, *([Text("wound.csv", table)] if table else []))
    assert (said in found.message, found.line, bool(found.hint)) == (True, line, True), found
