"""The guides to embedding, plugins and editors run as they are printed, and the API reference is current."""

import json
import re
import runpy
import subprocess
import sys
import types
from importlib import resources
from pathlib import Path

import pytest

import hulldown
from hulldown.play.plugins.catalogue import HOOKS, PluginCatalogue

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language="python"):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


(FRONT_END,) = [block for block in blocks("embedding.md") if "__main__" in block]
SNIPPETS = [block for page in ("embedding.md", "editors.md") for block in blocks(page) if block != FRONT_END]


@pytest.mark.parametrize("code", SNIPPETS, ids=range(len(SNIPPETS)))
def test_a_snippet_runs(code):
    if "pettingzoo" in code or "open_spiel" in code:
        pytest.importorskip("pyspiel")
    exec(code, {})


def test_the_front_end_is_short_and_plays_a_game_to_its_end():
    assert len(FRONT_END.splitlines()) < 60
    command = [sys.executable, "-c", FRONT_END, "tactical", "dig_in"]
    done = subprocess.run(command, input="dance\n? 1\n" + "1\n" * 5000, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert 'refused: there is no choice called "dance"' in done.stdout
    assert "the game is over" in done.stdout.splitlines()[-1]


def test_every_hook_has_a_section_with_an_example_that_loads():
    assert re.findall("^### (.*)", (DOCS / "plugins.md").read_text(encoding="utf-8"), re.MULTILINE) == list(HOOKS)
    plugin = types.ModuleType("skirmish")
    plugin.__file__ = __file__
    exec("\n".join(blocks("plugins.md")), vars(plugin))
    assert set(HOOKS) <= set(vars(plugin))
    catalogue = PluginCatalogue({"skirmish": plugin})
    assert (catalogue.problems, catalogue.games) == ((), ("skirmish",))
    assert catalogue.functions("skirmish")["crow_flies"][-1](3, 4) == 5


def test_the_editor_settings_name_files_that_are_shipped():
    manifest, settings = map(json.loads, blocks("editors.md", "json"))
    (grammar,) = manifest["contributes"]["grammars"]
    shipped = json.loads((resources.files("hulldown.grammars") / grammar["path"]).read_text(encoding="utf-8"))
    assert shipped["scopeName"] == grammar["scopeName"]
    (schema,) = settings["yaml.schemas"]
    assert (resources.files("hulldown.schemas") / Path(schema).name).is_file()


def test_the_api_reference_is_current():
    pytest.importorskip("pyspiel")
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    current = page == runpy.run_path(str(DOCS / "write_api.py"))["page"]()
    assert current, "run: python docs/write_api.py"
    assert all(f"\n### {name}\n" in page for name in hulldown.__all__)


def test_the_package_is_marked_as_typed():
    assert (resources.files("hulldown") / "py.typed").is_file()
