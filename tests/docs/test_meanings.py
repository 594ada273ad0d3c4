import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_page_of_names_with_a_meaning_is_current():
    page = runpy.run_path(str(DOCS / "write_meanings.py"))["page"]()
    assert (DOCS / "meanings.md").read_text(encoding="utf-8") == page, "run: python docs/write_meanings.py"
