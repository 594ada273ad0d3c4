"""Tables laid over `tactical`, and what comes of them."""

import io
import json

import openpyxl
import pytest

import hulldown
from hulldown import Text


def given(table, rules="", file="x.csv", **others):
    pack = [Text("pack.rules", f'house rules "Pack" for tactical\n{rules}\n')] if rules else []
    return [*pack, Text(file, table), *(Text(f"{name}.csv", text) for name, text in others.items())]


def load(table, rules="", **others):
    return hulldown.load("tactical", *given(table, rules, **others), files=False)


def errors(table, rules="", **others):
    with pytest.raises(hulldown.RulesError) as caught:
        load(table, rules, **others)
    return [problem for problem in caught.value.problems if problem.severity == "error"]


def field(rules, *types, **settings):
    """Red has the first type and blue the rest, in a row."""
    units = [
        {"id": f"u{n}", "type": name, "side": "blue" if n else "red", "at": f"{'ABCDEFGH'[n]}4"}
        for n, name in enumerate((*types, "soldier"))
    ]
    return rules.start(Text("s.json", json.dumps({"game": "tactical", "first": "red", "units": units})), **settings)


def stats(rules, *types):
    return [unit["stats"] for unit in field(rules, *types).view()["units"][:-1]]


def figures(rules):
    """Each type's own lines, without compiling anything."""
    things = (next(iter(it.values())) for it in rules.export()["declarations"] if it.keys() & {"unit", "class"})
    return {it["name"]: {line["name"]: line["value"] for line in it.get("fields", ())} for it in things}


def warned(rules, code):
    return [problem for problem in rules.warnings if problem.code == code]


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
