"""Every block of rules in the README and the docs loads, passes its examples and can be played.

A block with no heading is a pack for the game named after ```rules, or else for tactical.
"""

import re
from pathlib import Path

import pytest

import hulldown

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```rules *(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
BLOCKS = [
    pytest.param(match[1] or "tactical", match[2], id=f"{page.stem}-{number}")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
    if page.name != "own_game.md"  # whose blocks add up to one file, as test_tutorial.py follows it
    for number, match in enumerate(BLOCK.finditer(page.read_text(encoding="utf-8")), 1)
]


@pytest.mark.parametrize(("game", "text"), BLOCKS)
def test_a_block_of_rules(game, text):
    if not text.startswith(("game ", "house rules ")):
        text = f'house rules "From the docs" for {game}\n{text}'
    file = hulldown.Text("block.rules", text)
    assert [str(problem) for problem in hulldown.check(file) if problem.severity == "error"] == []
    rules = hulldown.load(file)
    if "\nexample " in text:
        results = hulldown.run_examples(rules, packs_only=bool(rules.packs))  # a game's own never see a pack
        assert [result.problems for result in results if not result.passed] == []
    if rules.packs:
        assert hulldown.simulate(rules, games=1, jobs=1, engine="python").to_json()["unfinished"] == 0


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for target in re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


@pytest.mark.parametrize("text", re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text(), re.DOTALL))
def test_a_scenario(text):
    assert [str(problem) for problem in hulldown.check(hulldown.Text("block.yaml", text))] == []


def test_the_readme_prints_what_it_says(capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out.splitlines()[:2] == re.findall(r"  # (.*)", code)
