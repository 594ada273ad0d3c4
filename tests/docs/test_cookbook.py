"""The cookbook is current. test_rule_examples.py runs the recipes that it prints."""

import runpy
from pathlib import Path

import hulldown

DOCS = Path(__file__).parents[2] / "docs"
WRITER = runpy.run_path(str(DOCS / "write_cookbook.py"))


def test_the_cookbook_is_current():
    current = (DOCS / "cookbook.md").read_text(encoding="utf-8") == WRITER["page"]()
    assert current, "run: python docs/write_cookbook.py"


def test_every_recipe_is_in_one_chapter():
    listed = [f"{name}.rules" for names in WRITER["CHAPTERS"].values() for name in names]
    assert sorted(listed) == sorted(recipe.file for recipe in hulldown.recipes())


def test_every_recipe_has_an_example():
    assert [recipe.file for recipe in hulldown.recipes() if "\nexample " not in recipe.text] == []
