import runpy
from pathlib import Path

import pytest

import hulldown

DOCS = Path(__file__).parents[2] / "docs"
page = runpy.run_path(str(DOCS / "write_names.py"))["page"]


@pytest.mark.parametrize("game", hulldown.games())
def test_each_games_names_are_current(game):
    path = DOCS / "games" / f"{game}_names.md"
    current = path.is_file() and path.read_text(encoding="utf-8") == page(game)
    assert current, "run: python docs/write_names.py"


def test_no_page_outlives_its_game():
    assert {path.stem.removesuffix("_names") for path in DOCS.glob("games/*_names.md")} <= set(hulldown.games())


def test_a_name_comes_with_its_parameters_and_description():
    row = "| `hit_number` | `attacker` (unit), `target` (unit) | number | The least that the shot must roll. |"
    assert row in page("tactical").splitlines()
